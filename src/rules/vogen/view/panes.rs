//! The rows of the four panes, and the marks of a drawn map.

use super::age;
use crate::{
    engine::Site,
    rules::{
        prelude::*,
        vogen::{Vogen, World, battles::Battle, board::Location},
    },
};

impl MapStyle for Vogen {
    const LOOK: Look = Look { scenery: Scenery::City, section: "Square", score: "Victory Points", ..Look::PLAIN };

    fn marks(location: &Location) -> Marks {
        let special = location.rule.is_some() || location.mission.is_some() || location.assassins;
        let sites =
            special.then_some(Site { symbol: Symbol::Notice, name: "Location rule".into() }).into_iter().collect();
        Marks { sites, worth: location.vp, dots: location.dots, ..Marks::default() }
    }
}

pub fn panes(state: &Vogen, world: World) -> Panes {
    Panes {
        sections: world.map.ids().map(|id| square(state, world, id)).collect(),
        factions: state.players.keys().map(|&id| player(state, world, id)).collect(),
        battles: state.battles.iter().map(|(&number, fight)| battle(state, world, number, fight)).collect(),
        to_play: state.battles.keys().copied().map(BattleId::Numbered).collect(),
        strength_title: "Pins",
        look: Vogen::LOOK,
        ..Panes::default()
    }
}

pub fn orders(state: &Vogen, world: World) -> Vec<OrderView> {
    state.order.iter().map(|&id| go(state, world, id)).collect()
}

fn square(state: &Vogen, world: World, id: SectionId) -> SectionView {
    let (location, pins) = (&world.board.locations[id], &state.squares[id].pins);
    let marks =
        Marks { pins: pins.clone(), worth: world.vp(id), dots: state.dots(world.board, id), ..Vogen::marks(location) };
    let vp = if marks.worth > 0 { format!("{}VP", marks.worth) } else { String::new() };
    let special = if marks.sites.is_empty() { "" } else { "§" };
    SectionView {
        ground: vp + &"*".repeat(marks.dots.into()) + special,
        here: pins.iter().map(|&pin| &world.names.faction(pin).tag).join("/"),
        marks,
        ..SectionView::new(world.map, id, state.holder(id))
    }
}

fn player(state: &Vogen, world: World, id: FactionId) -> FactionView {
    let player = &state.players[&id];
    FactionView {
        id,
        army: player.army.clone().unwrap_or_default(),
        score: state.score(world, id).into(),
        strength: state.pins_of(id).count().to_string(),
        allies: player.allies.iter().copied().collect(),
        out: player.out,
        pieces: Vec::new(),
    }
}

fn go(state: &Vogen, world: World, id: FactionId) -> OrderView {
    let player = &state.players[&id];
    let wait = if world.turn > 0 && state.whose_go() == Some(id) { "to go now" } else { "yet to go" };
    let not_yet = player.went.is_none().then_some(wait);
    OrderView { not_yet, ..OrderView::new(Subject::Faction(id), player.went.clone(), "") }
}

fn battle(state: &Vogen, world: World, number: u32, battle: &Battle) -> BattleView {
    let [defender, attacker] = battle.sides(state);
    let tag = |player| &world.names.faction(player).tag;
    let points = battle.size.map_or_else(String::new, |size| format!(" {} pts", size.points));
    let brief = battle.brief(state, world);
    let rival = |side| {
        let advantages =
            state.events.added_to(brief.advantages(side, state.dots(world.board, battle.ground())), number, side);
        Rival { piece: None, factions: vec![side], points: battle.size.map_or(1, |size| advantages.total(size.points)) }
    };
    BattleView {
        id: BattleId::Numbered(number),
        at: Some(battle.ground()),
        factions: vec![attacker, defender],
        rivals: vec![rival(attacker), rival(defender)],
        sides: format!("{} v {}{points}", tag(attacker), tag(defender)),
        status: age(state, world, battle),
    }
}
