//! The forecast: what each army that is still to move could reach. Nothing in Planetary Empires is secret.

use crate::{
    dice::Face,
    engine::{
        Label, Named, PieceId, Subject, say,
        umpire::{Outlook, Prospect, Stage, percent},
    },
    map::SectionId,
    rules::{
        planetary::{Game, Phase, Planetary, fixtures, moves},
        tiles::{
            World,
            umpire::forecast::{follow, standing},
            view,
            vocabulary::Roll,
        },
    },
};
use itertools::Itertools;

/// How many of an army's nearest targets are listed.
const TARGETS: usize = 3;

pub fn outlook(game: &Game, world: World<Planetary>, stage: &Stage) -> Outlook {
    let mut outlook = Outlook::default();
    if world.phase == Phase::Move && *stage != Stage::Resolved {
        let unrolled =
            |army: PieceId| !game.own.turn.done.contains_key(&army) && !world.has_rolled(&Label::new(Roll::Move, army));
        for (army, from) in game.empires.fielded().filter(|(army, _)| unrolled(*army)) {
            targets(game, world, army, from, &mut outlook);
        }
        if !outlook.moves.is_empty() {
            outlook.remarks.push("A move's chance is that of rolling far enough for a near enemy, or its land.".into());
        }
    }
    for (number, fixture) in fixtures::unplayed(game) {
        let what = say!(world.names, "{} v {}", fixture.sides[0], fixture.sides[1]);
        outlook.battles.push(Prospect {
            subject: format!("game {number}"),
            what,
            chance: 1.0,
            note: fixture.kind.title().into(),
        });
    }
    follow(game, world, &standing(game), &mut outlook);
    outlook
}

/// The nearest enemies and enemy tiles that a roll could bring it to, and any HQ among them that has no army.
fn targets(game: &Game, world: World<Planetary>, army: PieceId, from: SectionId, outlook: &mut Outlook) {
    let (empires, steps) = (&game.empires, world.map.distances([from]));
    let chance = |to: SectionId| {
        let gets_there = |&face: &Face| {
            let reach =
                moves::range(empires, army, from, face).saturating_add(empires.movement_bonus(Subject::Piece(army)));
            steps[to].is_some_and(|steps| i64::from(steps) <= reach.into())
        };
        (1..=6).filter(gets_there).count() as f64 / 6.0
    };
    let enemy_owner = |to: SectionId| empires.enemy_owner(army.faction, to);
    let is_hostile = |to: SectionId| enemy_owner(to).is_some() || empires.enemies_in(army.faction, to).next().is_some();
    let reachable = world.map.ids().filter(|&to| to != from && chance(to) > 0.0 && is_hostile(to));
    let reachable = reachable.filter(|&to| empires.guard_allows(army, to)).sorted_by_key(|&to| steps[to]).collect_vec();
    for &to in reachable.iter().take(TARGETS) {
        let (what, note) = (say!(world.names, "can reach {}", to), view::tile_hint(game, world.names, to));
        outlook.moves.push(Prospect { subject: army.name(world.names), what, chance: chance(to), note });
    }
    for to in reachable {
        let is_open = |owner: &_| empires.is_capital(to) && empires.armies_in(to).all(|guard| guard.faction != *owner);
        if let Some(owner) = enemy_owner(to).filter(is_open) {
            let odds = percent(chance(to));
            outlook.warnings.push(say!(world.names, "{} can reach the open HQ of {}, {} ({odds}).", army, owner, to));
        }
    }
}
