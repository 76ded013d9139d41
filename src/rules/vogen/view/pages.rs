//! The pages of a square, a player and a battle, and the standings.

use super::{age, square_hint};
use crate::{
    rules::{
        prelude::*,
        vogen::{Vogen, World, battles::Battle, house::ASSASSINS},
    },
    text::and_list,
};
use std::cmp::Reverse;

const STANDARD: &str = "Deployment and mission as in the rulebook.";
const APOCALYPSE: &str = "6' x 4', random game length. An ally may field a share of the points, but brings no strategic \
    asset; it moves in a short turn after its partner's, and may treat anyone as a foe.";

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
    let (names, [defender, attacker]) = (world.names, battle.sides(state));
    let brief = battle.brief(state, world);
    let mut page = Page::new(say!(names, "Battle {number}: {} attacks {}", attacker, defender));
    let house = if world.board.house { " (house table)" } else { "" };
    let format = if battle.size.is_some_and(|size| size.apocalypse) { APOCALYPSE } else { STANDARD };
    let armoury = match battle.advantages(state, world, &brief, defender).0 {
        0 if state.dots(world.board, battle.ground()) > 0 => "none".into(),
        0 => "none, since the square has no dots".into(),
        points => say!(names, "{} has {points} points for the Defender's Armoury (Codex Cityfight, p. 21)", defender),
    };
    let house_rules = |side| {
        state
            .events
            .added_to(battle.advantages(state, world, &brief, side).1, number, side)
            .words(battle.size.map(|size| size.points))
    };
    let assassins = match battle.sides(state).into_iter().filter(|&side| brief.lends(side, ASSASSINS)).collect_vec()[..]
    {
        [] => "barred".into(),
        [only] => say!(names, "allowed for {}", only),
        _ => "allowed".into(),
    };
    page.facts([
        ("For", and_list(battle.squares.iter().map(|&at| world.map.title(at)))),
        ("Size", battle.size.map_or("not rolled yet".into(), |size| size.words() + house)),
        ("Game", format!("Write the lists before the mission is known. {format}")),
        ("Armoury", armoury),
        ("Mission", brief.mission.clone().unwrap_or_default()),
        ("Location", brief.rule.clone().unwrap_or_default()),
        ("For the attacker", house_rules(attacker)),
        ("For the defender", house_rules(defender)),
        ("Assassins", assassins),
        ("Contest", age(state, world, battle)),
        ("Level games", if battle.level_games > 0 { battle.level_games.to_string() } else { String::new() }),
        ("Warning", battle.at_risk(state).iter().map(|player| say!(names, "A loss puts {} out.", player)).join(" ")),
    ]);
    page
}

fn square(state: &Vogen, world: World, at: SectionId) -> Page {
    let location = &world.board.locations[at];
    let admits = |rule: &crate::house::Rule| !rule.ability.is_empty() && !rule.when.within.is_empty();
    let mut page = Page::new(world.map.title(at));
    page.facts([
        ("Here", square_hint(state, world, at, None)),
        ("Mission", world.place(at).mission.clone().or(location.mission.clone()).unwrap_or_default()),
        ("Printed dots", if location.dots > 0 { location.dots.to_string() } else { String::new() }),
        ("Rule", world.place(at).rule.clone().or(location.rule.clone()).unwrap_or_default()),
        ("Tags", world.place(at).tags.join(", ")),
        ("Assassins", (if world.house.rules_of_section(at).any(admits) { "allowed" } else { "" }).into()),
    ]);
    page.borders(world.map, at, |to| square_hint(state, world, to, None));
    page
}

fn player(state: &Vogen, world: World, id: FactionId) -> Page {
    let (names, player) = (world.names, &state.players[&id]);
    let mut page = Page::new(id.name(names));
    page.facts([
        ("Army", player.army.clone().unwrap_or_default()),
        ("Victory Points", state.score(world, id).to_string()),
        ("Holds", state.held_by(id).collect_vec().name(names)),
        ("Contests", state.pins_of(id).filter(|&at| state.holder(at).is_none()).collect_vec().name(names)),
        ("Can place in", state.placements(world.names, id).name(names)),
        ("Allies", player.allies.iter().copied().collect_vec().name(names)),
    ]);
    page
}

fn standings(state: &Vogen, world: World) -> Page {
    let rank = |id: FactionId| (state.players[&id].out, Reverse(state.score(world, id)));
    let mut page = Page::standings(world.names, rank, &["Victory Points", "Held", "Pins"], |id| {
        let pins = if state.players[&id].out { "out".into() } else { state.pins_of(id).count().to_string() };
        vec![state.score(world, id).to_string(), state.held_by(id).count().to_string(), pins]
    });
    page.text(format!("Scoring is \"{}\": {}.", state.scoring.id(), state.scoring.term().help));
    page
}
