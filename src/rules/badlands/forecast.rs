//! The forecast: where the plans that a viewer knows may lead.

use crate::{
    rules::tiles::vocabulary::half,
    rules::{
        badlands::{Badlands, Game, Phase, Race, guard::Guard, marches::covered, plans},
        prelude::*,
        tiles::{
            World,
            forecast::{Whereabouts, follow, standing},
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

/// The chances of a 1, a 2 and a 3.
fn d3(game: &Game, subject: Subject) -> [f64; 3] {
    [1, 2, 3].map(|result| game.empires.move_dice(subject).chance(|face| half(face) == result))
}

fn ones_again([one, two, three]: [f64; 3]) -> [f64; 3] {
    [one * one, two * (1.0 + one), three * (1.0 + one)]
}

/// The tiles that a D3 can lead to, with their chances.
fn stops(die: [f64; 3], stop: impl Fn(i32) -> SectionId) -> Vec<(SectionId, f64)> {
    let chance = |at: SectionId| (1..).zip(die).filter(|(rolled, _)| stop(*rolled) == at).map(|(_, odds)| odds).sum();
    (1..=3).map(&stop).unique().map(|at| (at, chance(at))).collect()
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
    let (bonus, rerolls) =
        (game.empires.movement_bonus(Subject::Piece(army)), Race::HighElves.is_played_by(&game.empires, army.faction));
    let stop = |rolled: i32| covered(path, rolled, bonus).last().copied().unwrap_or(from);
    ends.remove(&(from, army));
    let die = d3(game, Subject::Piece(army));
    for (to, chance) in stops(if rerolls { ones_again(die) } else { die }, stop) {
        ends.insert((to, army), chance);
        forecast.add_move(
            army.name(world.names),
            say!(world.names, "ends in {}", to),
            chance,
            view::tile_hint(game, world.names, to),
        );
    }
    if rerolls {
        forecast.remark("High Elves are taken to roll a move of 1 again.");
    }
}

/// B8.
fn capital(game: &Game, world: World<Badlands>, faction: FactionId, forecast: &mut Forecast) {
    let path = plans::plan(game, Subject::Faction(faction)).filter(|path| !path.is_empty());
    let Some((from, path)) = game.empires.capital(faction).zip(path) else { return };
    let is_site = |at: SectionId| at == from || game.empires.tiles[at].building.is_none();
    let bonus = game.empires.movement_bonus(Subject::Faction(faction));
    let stop = |rolled: i32| covered(path, rolled, bonus).iter().copied().rfind(|&at| is_site(at)).unwrap_or(from);
    for (to, chance) in stops(d3(game, Subject::Faction(faction)), stop) {
        forecast.add_move(
            say!(world.names, "{}'s capital", faction),
            say!(world.names, "ends in {}", to),
            chance,
            view::tile_hint(game, world.names, to),
        );
    }
    forecast.remark("A capital stops short of a tile that an enemy army has reached.");
}

/// Of plans that keep no home guard, or that may waste an army by sending two to one tile.
fn warn(game: &Game, world: World<Badlands>, faction: FactionId, ends: &Whereabouts, forecast: &mut Forecast) {
    let names = world.names;
    if !Guard::of(game, world.map, faction).to_recall().is_empty() {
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
