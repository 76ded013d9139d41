//! The forecast: what each army that is still to move could reach. Nothing in Planetary Empires is secret.

use super::{Game, Phase, Planetary, fixtures};
use crate::rules::tiles::{
    forecast::{follow, standing},
    movement::Movement,
    prelude::*,
    view,
};
use std::collections::BTreeMap;

/// How many of an army's nearest targets are listed.
const TARGETS: usize = 3;

impl Forecasts for Game {
    fn forecast(&self, world: World<Planetary>, stage: &Stage) -> Forecast {
        let mut forecast = Forecast::default();
        if world.phase == Phase::Move && *stage != Stage::Resolved {
            let unrolled = |army: PieceId| {
                !self.own.turn.done.contains_key(&army) && !world.has_rolled(&Label::new(Roll::Move, army))
            };
            // Armies that stand together and move alike share their rows.
            let mut groups: BTreeMap<_, Vec<PieceId>> = BTreeMap::new();
            for (army, from) in self.empires.fielded().filter(|(army, _)| unrolled(*army)) {
                groups.entry((army.faction, from, self.movement(world, Subject::Piece(army)))).or_default().push(army);
            }
            for ((_, from, movement), armies) in groups {
                targets(self, world, &armies, from, &movement, &mut forecast);
            }
        }
        for (number, fixture) in fixtures::unplayed(self) {
            let what = say!(world.names, "{} v {}", fixture.sides[0], fixture.sides[1]);
            forecast.add_battle(format!("battle {number}"), what, 1.0, fixture.kind.title().into());
        }
        follow(self, world, &standing(self), &mut forecast);
        forecast
    }
}

/// The nearest enemies and enemy tiles that a roll could bring these armies to, and any HQ among them that has no army.
fn targets(
    game: &Game,
    world: World<Planetary>,
    armies: &[PieceId],
    from: SectionId,
    movement: &Movement,
    forecast: &mut Forecast,
) {
    let &[army, ..] = armies else { return };
    let (empires, steps) = (&game.empires, world.map.distances([from]));
    let chance =
        |to: SectionId| movement.chance(|reach| steps[to].is_some_and(|steps| i64::from(steps) <= reach.into()));
    movement.explain(&armies.name(world.names), forecast);
    let enemy_owner = |to: SectionId| empires.enemy_owner(army.faction, to);
    let is_hostile = |to: SectionId| enemy_owner(to).is_some() || empires.enemies_in(army.faction, to).next().is_some();
    let reachable = world.map.ids().filter(|&to| to != from && chance(to) > 0.0 && is_hostile(to));
    let reachable =
        reachable.filter(|&to| empires.guard_allows(army, to)).ordered_by_key(|&to| steps[to]).collect_vec();
    for &to in reachable.iter().take(TARGETS) {
        let (what, note) = (say!(world.names, "can reach {}", to), view::tile_hint(game, world.names, to));
        forecast.add_move(armies.name(world.names), what, chance(to), note);
        forecast.remark("A move's chance is that of rolling far enough for a near enemy, or its land.");
    }
    for to in reachable {
        let is_open = |owner: &_| empires.is_capital(to) && empires.armies_in(to).all(|guard| guard.faction != *owner);
        if let Some(owner) = enemy_owner(to).filter(is_open) {
            let odds = percent(chance(to));
            forecast.warn(say!(world.names, "{} can reach the open HQ of {}, {} ({odds}).", armies, owner, to));
        }
    }
}
