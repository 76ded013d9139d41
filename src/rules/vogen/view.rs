//! Vogen as front ends see it.

use super::{
    Vogen, World,
    battles::Battle,
    state::{Location, Size},
};
use crate::{
    engine::{
        BattleId, BattleView, Depicting, FactionId, FactionView, Focus, Look, Marks, Named, OrderView, Page, Panes,
        Rival, Scenery, SectionView, Site, Subject, Symbol, Terms, say,
    },
    map::SectionId,
    text::{and_list, count},
};
use itertools::Itertools;
use serde_json::{Map, Value as Json, json};
use std::cmp::Reverse;

const POINTS_A_DOT: u32 = 100;

/// `placer` is who would place a pin there, if anyone.
pub fn square_hint(state: &Vogen, world: World, at: SectionId, placer: Option<FactionId>) -> String {
    let (location, pins, dots) = (&world.board.locations[at], &state.squares[at].pins, state.dots(world.board, at));
    let against = placer.zip(state.holder(at)).filter(|(placer, holder)| placer != holder).map(<[FactionId; 2]>::from);
    let words = [
        Some(if pins.is_empty() { "empty".into() } else { pins.name(world.names) }),
        against.filter(|&pair| state.allied(pair)).map(|_| "ends the alliance".into()),
        against.and_then(|pair| state.battle_between(&pair)).map(|battle| format!("joins battle {battle}")),
        (location.vp > 0).then(|| format!("{} VP", location.vp)),
        (dots > 0).then(|| count(dots.into(), "dot")),
        location.mission.clone(),
    ];
    words.into_iter().flatten().join("; ")
}

fn armoury(state: &Vogen, world: World, battle: &Battle) -> u32 {
    u32::from(state.dots(world.board, battle.squares[0])) * POINTS_A_DOT
}

fn status(world: World, battle: &Battle) -> String {
    match battle.age(world.turn) {
        0 => "new".into(),
        age => count(age as usize, "turn") + if battle.is_stale(world.turn) { ", stale" } else { " old" },
    }
}

impl Depicting for Vogen {
    const LOOK: Look = Look { scenery: Scenery::City, score: "Victory Points", ..Look::PLAIN };

    fn marks(location: &Location) -> Marks {
        let special = location.rule.is_some() || location.mission.is_some() || location.assassins;
        let sites = special.then_some(Site { symbol: Symbol::Notice, name: "Location rule" }).into_iter().collect();
        Marks { sites, worth: location.vp, dots: location.dots, ..Marks::default() }
    }
}

pub fn panes(state: &Vogen, world: World) -> Panes {
    let (names, board) = (world.names, world.board);
    let tag = |player: &FactionId| &names.faction(*player).tag;
    let section = |id: SectionId| {
        let location = &board.locations[id];
        let vp = if location.vp > 0 { format!("{}VP", location.vp) } else { String::new() };
        let marks =
            Marks { pins: state.squares[id].pins.clone(), dots: state.dots(board, id), ..Vogen::marks(location) };
        let special = if marks.sites.is_empty() { "" } else { "!" };
        SectionView {
            id,
            ground: vp + &"*".repeat(marks.dots.into()) + special,
            owner: state.holder(id),
            pieces: Vec::new(),
            here: state.squares[id].pins.iter().map(tag).join("/"),
            borders: world.map.neighbours(id).map(|to| ("", to)).collect(),
            marks,
        }
    };
    let faction = |(&id, player): (&FactionId, &super::state::Player)| FactionView {
        id,
        army: player.army.clone().unwrap_or_default(),
        score: state.score(board, id).into(),
        strength: format!("VP {:>2}p", state.pins_of(id).count()),
        allies: player.allies.iter().copied().collect(),
        out: player.out,
        pieces: Vec::new(),
    };
    let go = |&id: &FactionId| {
        let (player, now) = (&state.players[&id], world.turn > 0 && state.whose_go() == Some(id));
        let note = match (now, &player.absence) {
            (true, _) => format!("! {}", state.placements(world.map, id).iter().map(|at| at.name(names)).join(" ")),
            (_, Some(_)) => "absent".into(),
            _ => String::new(),
        };
        OrderView {
            subject: Subject::Faction(id),
            order: Some(player.went.clone().unwrap_or_else(|| (if now { "to go" } else { "waits" }).into())),
            note,
        }
    };
    let battle = |(&number, battle): (&u32, &Battle)| {
        let [defender, attacker] = battle.sides(state);
        let points = battle.size.map_or_else(String::new, |size| format!(" {}", size.points));
        let sides = format!("{} v {}{points}", tag(&attacker), tag(&defender));
        let rival = |side, extra| Rival {
            factions: vec![side],
            points: battle.size.map_or(1, |size| size.points.saturating_add(extra)),
        };
        BattleView {
            id: BattleId::Numbered(number),
            at: battle.squares.first().copied(),
            factions: vec![attacker, defender],
            rivals: vec![rival(attacker, 0), rival(defender, armoury(state, world, battle))],
            sides,
            status: status(world, battle),
        }
    };
    Panes {
        period: String::new(),
        sections: world.map.ids().map(section).collect(),
        factions: state.players.iter().map(faction).collect(),
        orders: state.order.iter().map(go).collect(),
        battles: state.battles.iter().map(battle).collect(),
        to_play: state.battles.keys().copied().map(BattleId::Numbered).collect(),
        routes: Vec::new(),
        look: Vogen::LOOK,
    }
}

pub fn page(state: &Vogen, world: World, focus: Focus) -> Option<Page> {
    match focus {
        Focus::Section(at) => Some(square(state, world, at)),
        Focus::Subject(subject) => Some(player(state, world, subject.faction())),
        Focus::Battle(BattleId::Numbered(number)) => {
            state.battles.get(&number).map(|battle| sheet(state, world, number, battle))
        }
        Focus::Battle(BattleId::At(_)) => None,
        Focus::Standings => Some(standings(state, world)),
    }
}

fn sheet(state: &Vogen, world: World, number: u32, battle: &Battle) -> Page {
    let (names, first, [defender, attacker]) = (world.names, battle.squares[0], battle.sides(state));
    let location = &world.board.locations[first];
    let mut page = Page::new(say!(names, "Battle {number}: {} attacks {}", attacker, defender));
    let house = if world.board.house { " (house table)" } else { "" };
    let format = match battle.size {
        Some(Size { apocalypse: true, .. }) => {
            "6' x 4', random game length. An ally may field a share of the points, but brings no strategic asset; it moves in a short turn after its partner's, and may treat anyone as a foe."
        }
        _ => "Deployment and mission as in the rulebook.",
    };
    let (armoury, at_risk) = (armoury(state, world, battle), battle.at_risk(state));
    page.facts([
        ("For", and_list(battle.squares.iter().map(|&at| world.map.title(at)))),
        ("Size", battle.size.map_or("not rolled yet".into(), |size| size.words() + house)),
        ("Game", format!("Write the lists before the mission is known. {format}")),
        (
            "Armoury",
            say!(names, "{} has {armoury} points for the Defender's Armoury (Codex Cityfight, p. 21)", defender),
        ),
        ("Mission", location.mission.clone().unwrap_or_default()),
        ("Location", location.rule.clone().unwrap_or_default()),
        ("Assassins", (if location.assassins { "allowed" } else { "barred" }).into()),
        ("Age", status(world, battle)),
        ("Warning", at_risk.iter().map(|player| say!(names, "A loss puts {} out.", player)).join(" ")),
    ]);
    page
}

fn square(state: &Vogen, world: World, at: SectionId) -> Page {
    let location = &world.board.locations[at];
    let mut page = Page::new(world.map.title(at));
    page.facts([
        ("Here", square_hint(state, world, at, None)),
        ("Printed dots", if location.dots > 0 { location.dots.to_string() } else { String::new() }),
        ("Rule", location.rule.clone().unwrap_or_default()),
        ("Assassins", (if location.assassins { "allowed" } else { "" }).into()),
    ]);
    page.table(
        &["Borders", "There"],
        world.map.neighbours(at).map(|to| vec![world.map.title(to), square_hint(state, world, to, None)]),
    );
    page
}

fn player(state: &Vogen, world: World, id: FactionId) -> Page {
    let (names, player) = (world.names, &state.players[&id]);
    let mut page = Page::new(id.name(names));
    let absence = player
        .absence
        .as_ref()
        .map(|standing| if standing.is_empty() { "passes".into() } else { say!(names, "fortifies {}", standing) });
    page.facts([
        ("Army", player.army.clone().unwrap_or_default()),
        ("Victory Points", state.score(world.board, id).to_string()),
        ("Holds", state.held_by(id).collect_vec().name(names)),
        ("Contests", state.pins_of(id).filter(|&at| state.holder(at).is_none()).collect_vec().name(names)),
        ("Can place in", state.placements(world.map, id).name(names)),
        ("Allies", player.allies.iter().copied().collect_vec().name(names)),
        ("Absent", absence.unwrap_or_default()),
    ]);
    page
}

fn standings(state: &Vogen, world: World) -> Page {
    let rank = |id: FactionId| (state.players[&id].out, Reverse(state.score(world.board, id)));
    let mut page = Page::standings(world.names, rank, &["Victory Points", "Held", "Pins"], |id| {
        let pins = if state.players[&id].out { "out".into() } else { state.pins_of(id).count().to_string() };
        vec![state.score(world.board, id).to_string(), state.held_by(id).count().to_string(), pins]
    });
    page.text(format!("Scoring is \"{}\": {}.", state.scoring.id(), state.scoring.term().help));
    page
}

/// Scripts rely on these keys: add, but never rename.
pub fn json(state: &Vogen, world: World) -> Json {
    let (names, board) = (world.names, world.board);
    let squares = state.squares.iter().map(|(at, square)| {
        (at.name(names), json!({ "owner": state.holder(at), "pins": square.pins, "dots": state.dots(board, at), "vp": board.locations[at].vp }))
    });
    let factions = state.players.iter().map(|(&id, player)| {
        let fields = json!({
            "name": names.faction(id).name, "tag": names.faction(id).tag, "army": player.army, "score": state.score(board, id), "allies": player.allies,
            "out": player.out, "absent": player.absence.is_some(), "can_place": state.placements(world.map, id),
        });
        (names.faction(id).id.clone(), fields)
    });
    let battles = state.battles.iter().map(|(number, battle)| {
        let (first, [defender, attacker]) = (battle.squares[0], battle.sides(state));
        let location = &board.locations[first];
        let fields = json!({
            "squares": battle.squares, "defender": defender, "attacker": attacker, "points": battle.size.map(|size| size.points),
            "apocalypse": battle.size.is_some_and(|size| size.apocalypse), "armoury": armoury(state, world, battle),
            "mission": location.mission, "rule": location.rule, "assassins": location.assassins,
            "age": battle.age(world.turn), "stale": battle.is_stale(world.turn), "at_risk": battle.at_risk(state),
        });
        (number.to_string(), fields)
    });
    json!({ "order": state.order, "squares": Map::from_iter(squares), "factions": Map::from_iter(factions), "battles": Map::from_iter(battles) })
}
