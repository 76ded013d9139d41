//! The forecast: where the plans that a viewer knows may lead.

use crate::{
    rules::{
        badlands::{Badlands, Game, Phase, guard::Guard, marches::covered, plans},
        prelude::*,
        tiles::{
            World,
            forecast::{Whereabouts, follow, standing},
            movement::Movement,
            view,
        },
    },
    text::or_list,
};

pub fn forecast(game: &Game, world: World<Badlands>, stage: &Stage) -> Forecast {
    let (mut forecast, mut ends) = (Forecast::default(), standing(game));
    let marched = matches!(stage, Stage::Resolved) || *stage == Stage::Resolving("capitals".into());
    if world.phase == Phase::Plans || world.phase == Phase::Moves && !marched {
        for faction in game.empires.living().filter(|&faction| world.knows(faction)) {
            capital(game, world, faction, &mut forecast);
            for (army, from) in game.empires.fielded_of(faction) {
                let path = plans::plan(game, Subject::Piece(army)).unwrap_or_default();
                if !path.is_empty() {
                    march(game, world, (army, from), path, &mut ends, &mut forecast);
                }
            }
            warn(game, world, faction, &ends, &mut forecast);
        }
        if game.empires.living().any(|faction| !world.knows(faction)) {
            forecast.remark("Armies whose plans are secret are taken to stay.");
        }
    }
    follow(game, world, &ends, &mut forecast);

    forecast
}

/// The tiles that the die can lead to, with their chances. `stop` is where so many steps end.
fn stops(movement: &Movement, stop: impl Fn(i32) -> SectionId) -> Vec<(SectionId, f64)> {
    let ends = (1..=6).map(|face| stop(movement.steps(movement.pace.on(face)))).unique();
    ends.map(|at| (at, movement.chance(|steps| stop(steps) == at))).collect()
}

/// B4.
fn march(
    game: &Game,
    world: World<Badlands>,
    (army, from): (PieceId, SectionId),
    path: &[SectionId],
    ends: &mut Whereabouts,
    forecast: &mut Forecast,
) {
    let movement = game.movement(world, Subject::Piece(army));
    let stop = |steps: i32| covered(path, steps).last().copied().unwrap_or(from);
    ends.remove(&(from, army));
    for (to, chance) in stops(&movement, stop) {
        ends.insert((to, army), chance);
        forecast.add_move(
            army.name(world.names),
            say!(world.names, "ends in {}", to),
            chance,
            view::tile_hint(game, world.names, to),
        );
    }
    movement.explain(&army.name(world.names), forecast);
}

/// B8.
fn capital(game: &Game, world: World<Badlands>, faction: FactionId, forecast: &mut Forecast) {
    let path = plans::plan(game, Subject::Faction(faction)).filter(|path| !path.is_empty());
    let Some((from, path)) = plans::start(game, world, Subject::Faction(faction)).zip(path) else { return };
    let is_site = |at: SectionId| at == from || game.empires.tiles[at].building.is_none();
    let movement = game.movement(world, Subject::Faction(faction));
    let stop = |steps: i32| covered(path, steps).iter().copied().rfind(|&at| is_site(at)).unwrap_or(from);
    for (to, chance) in stops(&movement, stop) {
        forecast.add_move(
            say!(world.names, "{}'s capital", faction),
            say!(world.names, "ends in {}", to),
            chance,
            view::tile_hint(game, world.names, to),
        );
    }
    movement.explain(&say!(world.names, "{}'s capital", faction), forecast);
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
