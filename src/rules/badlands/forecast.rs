//! The forecast: where the plans that a viewer knows may lead.

use super::{Badlands, Game, Phase, guard::Guard, marches::covered, plans};
use crate::{
    rules::tiles::{
        forecast::{Whereabouts, follow, standing},
        movement::Movement,
        prelude::*,
        view,
    },
    text::or_list,
};

impl Forecasts for Game {
    fn forecast(&self, world: World<Badlands>, stage: &Stage) -> Forecast {
        let (mut forecast, mut ends) = (Forecast::default(), standing(self));
        let marched = matches!(stage, Stage::Resolved) || *stage == Stage::Resolving("capitals".into());
        if world.phase == Phase::Plans || world.phase == Phase::Moves && !marched {
            for faction in self.empires.living().filter(|&faction| world.knows(faction)) {
                capital(self, world, faction, &mut forecast);
                for (army, _) in self.empires.fielded_of(faction) {
                    march(self, world, army, &mut ends, &mut forecast);
                }
                warn(self, world, faction, &ends, &mut forecast);
            }
            if self.empires.living().any(|faction| !world.knows(faction)) {
                forecast.remark("Armies whose plans are secret are taken to stay.");
            }
        }
        follow(self, world, &ends, &mut forecast);
        forecast
    }
}

/// Lists the tiles that the die can lead `who` to, and returns them with their chances. `stop` is where so many steps end.
fn add_stops(
    game: &Game,
    names: &Names,
    who: &str,
    movement: &Movement,
    stop: impl Fn(i32) -> SectionId,
    forecast: &mut Forecast,
) -> Vec<(SectionId, f64)> {
    let ends = (1..=6).map(|face| stop(movement.steps(movement.pace.on(face)))).unique();
    let stops = ends.map(|at| (at, movement.chance(|steps| stop(steps) == at))).collect_vec();
    for &(to, chance) in &stops {
        forecast.add_move(who.into(), say!(names, "ends in {}", to), chance, view::tile_hint(game, names, to));
    }
    movement.explain(who, forecast);
    stops
}

/// B4.
fn march(game: &Game, world: World<Badlands>, army: PieceId, ends: &mut Whereabouts, forecast: &mut Forecast) {
    let Some((from, path)) = plans::route(game, world, Subject::Piece(army)) else { return };
    let movement = game.movement(world, Subject::Piece(army));
    let stop = |steps: i32| covered(path, steps).last().copied().unwrap_or(from);
    let stops = add_stops(game, world.names, &army.name(world.names), &movement, stop, forecast);
    ends.remove(&(from, army));
    ends.extend(stops.into_iter().map(|(to, chance)| ((to, army), chance)));
}

/// B8.
fn capital(game: &Game, world: World<Badlands>, faction: FactionId, forecast: &mut Forecast) {
    let Some((from, path)) = plans::route(game, world, Subject::Faction(faction)) else { return };
    let is_site = |at: SectionId| at == from || game.empires.tiles[at].building.is_none();
    let movement = game.movement(world, Subject::Faction(faction));
    let stop = |steps: i32| covered(path, steps).iter().copied().rfind(|&at| is_site(at)).unwrap_or(from);
    add_stops(game, world.names, &say!(world.names, "{}'s capital", faction), &movement, stop, forecast);
    forecast.remark("A capital stops short of a tile that an enemy army has reached.");
}

/// Of plans that keep no home guard, or that may waste an army by sending two to one tile.
fn warn(game: &Game, world: World<Badlands>, faction: FactionId, ends: &Whereabouts, forecast: &mut Forecast) {
    let names = world.names;
    if !Guard::of(game, world, faction).to_recall().is_empty() {
        let warning = say!(names, "No plan of {} keeps the home guard, so one army will be sent home (T4).", faction);
        forecast.warn(warning);
    }
    for [(first, from), (second, other_from)] in
        game.empires.fielded_of(faction).collect_vec().into_iter().array_combinations()
    {
        let goals = ends.iter().filter(|((at, army), _)| *army == first && ![from, other_from].contains(at));
        let (tiles, chances): (Vec<SectionId>, Vec<f64>) =
            goals.filter_map(|(&(at, _), chance)| Some((at, chance * ends.get(&(at, second))?))).unzip();
        if !tiles.is_empty() {
            let (tiles, both) = (or_list(tiles.iter().map(|at| at.name(names))), percent(chances.iter().sum()));
            forecast.warn(say!(names, "{} may end in one tile, {tiles} ({both}).", [first, second]));
        }
    }
}
