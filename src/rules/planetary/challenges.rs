//! P3 and P4: who challenges whom, three-way battles, and extra games.

use super::{Game, Own, Planetary, missions::may_assault};
use crate::{
    engine::{Choice, FactionId, Flow, Form, Halt, PieceId, Refusal, Wait},
    map::SectionId,
    rules::tiles::{
        Step, Task, World,
        results::{choose_battle, in_battles_phase},
        view,
        war::{Battle, Duty, Target},
    },
};
use itertools::Itertools;

/// The player's armies that have jumped onto an enemy's tile this turn.
pub fn strikers(game: &Game, faction: FactionId) -> impl Iterator<Item = (PieceId, SectionId)> {
    game.empires.fielded_of(faction).filter(|(army, _)| game.own.turn.strikes.contains_key(army))
}

pub fn line_up(game: &mut Game, step: &mut Step<Planetary>) -> Result<Flow, Wait> {
    game.line_up(step, |_, faction| [Task::Challenge(faction)])?;
    let mut agenda = std::mem::take(&mut game.agenda);
    agenda.sort_by_key(|task| !matches!(task, Task::Challenge(faction) if strikers(game, *faction).next().is_some()));
    game.agenda = agenda;
    Ok(Flow::Done)
}

/// Planetstrikes, then the three criteria of T6. No special tile is attacked in turn 1.
fn causes(game: &Game, world: World<Planetary>, faction: FactionId) -> Vec<Vec<Target>> {
    let strikes =
        strikers(game, faction).filter_map(|(_, at)| Some(Target { foe: Some(game.empires.tiles[at].owner?), at }));
    let mut causes: Vec<Vec<Target>> =
        std::iter::once(strikes.sorted().dedup().collect()).chain(game.empires.causes_of_war(faction)).collect();
    let attacks_special = |target: &Target| {
        game.empires.tiles[target.at].special.is_some() && game.empires.tiles[target.at].owner == target.foe
    };
    causes.iter_mut().for_each(|targets| targets.retain(|target| world.turn > 1 || !attacks_special(target)));
    causes
}

pub fn duty(game: &Game, world: World<Planetary>, faction: FactionId) -> Duty {
    let empires = &game.empires;
    let at_stake = |at| strikers(game, faction).any(|(_, there)| there == at) || may_assault(game, world, faction, at);
    let open = |target: &Target| {
        !empires.is_challenged(faction)
            && empires.can_meet(faction, *target, at_stake(target.at))
            && target.foe.is_none_or(|foe| !empires.is_challenged(foe))
    };
    let compulsory = causes(game, world, faction)
        .into_iter()
        .map(|targets| targets.into_iter().filter(open).collect_vec())
        .find(|targets| !targets.is_empty());
    let unfought =
        |at: &SectionId| empires.tiles[*at].owner.is_none() && empires.battles.values().all(|battle| battle.at != *at);
    let garrisons = empires
        .fielded_of(faction)
        .map(|(_, at)| at)
        .filter(|at| unfought(at) && may_assault(game, world, faction, *at));
    Duty {
        compulsory: compulsory.is_some(),
        targets: compulsory
            .unwrap_or_else(|| garrisons.map(|at| Target { foe: None, at }).filter(open).sorted().dedup().collect()),
    }
}

fn is_fighting(game: &Game, army: PieceId) -> bool {
    game.empires.battles.values().any(|battle| battle.sides.contains(&army))
}

/// The armies that could be a battle's third: not yet fighting, hostile to both sides, with a cause against one.
fn thirds(game: &Game, battle: &Battle) -> Vec<PieceId> {
    let empires = &game.empires;
    let has_cause = |faction| {
        empires.causes_of_war(faction).concat().iter().any(|target| target.foe.is_some_and(|foe| battle.has(foe)))
    };
    let fit = |army: &PieceId| {
        !is_fighting(game, *army)
            && battle.sides.iter().all(|side| empires.hostile(army.faction, side.faction))
            && has_cause(army.faction)
    };
    empires.fielded().map(|(army, _)| army).filter(|army| battle.sides.len() == 2 && fit(army)).collect()
}

pub fn joinable(game: &Game) -> impl Iterator<Item = u32> {
    game.empires.battles.iter().filter(|(_, battle)| !thirds(game, battle).is_empty()).map(|(&number, _)| number)
}

pub fn join_form(game: &Game, world: World<Planetary>, form: &mut Form) -> Result<Own, Halt> {
    in_battles_phase(world)?;
    if joinable(game).next().is_none() {
        return Err(Refusal::Illegal {
            rule: "P3",
            reason: "no third player has a cause against a side of a battle, and a free army".into(),
        }
        .into());
    }
    let number = choose_battle(&game.empires, joinable(game), form)?;
    let armies = thirds(game, &game.empires.battles[&number]);
    Ok(Own::Join(
        number,
        form.choose(
            Choice::new("the third army", armies).hint(&|&army| view::army_hint(&game.empires, world.map, army)),
        )?,
    ))
}

/// Each second game that could be agreed: its tile, the challenger and the other army. Neither has fought.
pub fn extra_games(game: &Game, world: World<Planetary>) -> Vec<(SectionId, [PieceId; 2])> {
    let empires = &game.empires;
    let free = |faction: FactionId, at: SectionId| -> Vec<PieceId> {
        let fresh = empires
            .fielded_of(faction)
            .filter(|(army, _)| !is_fighting(game, *army) && !game.own.turn.extras.contains(&faction));
        fresh.max_set_by_key(|(_, there)| *there == at).into_iter().map(|(army, _)| army).collect()
    };
    let targets = empires.living().flat_map(|faction| {
        causes(game, world, faction).concat().into_iter().sorted().dedup().map(move |target| (faction, target))
    });
    let games = targets.filter_map(|(faction, Target { foe, at })| {
        Some((at, free(faction, at), free(foe.filter(|&foe| empires.hostile(faction, foe))?, at)))
    });
    let pairs = games.flat_map(|(at, ours, theirs)| {
        ours.into_iter().cartesian_product(theirs).map(move |pair| (at, <[PieceId; 2]>::from(pair)))
    });
    pairs.filter(|(at, pair)| pair.iter().any(|&army| empires.at(army) == Some(*at))).collect()
}

/// `extra red-2 blue-3 14`.
pub fn extra_form(game: &Game, world: World<Planetary>, form: &mut Form) -> Result<Own, Halt> {
    in_battles_phase(world)?;
    let mut games = extra_games(game, world);
    let reason =
        "an extra game needs a cause of war, two armies that have not fought, and players who have had no extra game";
    let barred = || Refusal::Illegal { rule: "P3", reason: reason.into() };
    let mut pair = Vec::new();
    for (side, prompt) in ["the challenging army", "the other army"].into_iter().enumerate() {
        let hint = |&army: &PieceId| view::army_hint(&game.empires, world.map, army);
        let army = form.choose(
            Choice::new(prompt, games.iter().map(|(_, pair)| pair[side]).sorted().dedup())
                .hint(&hint)
                .otherwise(&|_| Err(barred())),
        )?;
        games.retain(|(_, pair)| pair[side] == army);
        pair.push(army);
    }
    let at = form.settle(
        Choice::new("the tile", games.iter().map(|(at, _)| *at).sorted().dedup())
            .hint(&|&at| view::tile_hint(game, world, at)),
    )?;
    Ok(Own::Extra(at, [pair[0], pair[1]]))
}
