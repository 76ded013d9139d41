//! P11: what the winners of a season's event get.

use super::{
    Event, Game, Go, Planetary, Shared,
    fixtures::{Kind, Measure},
    own,
    season_events::{order, roll_measure},
};
use crate::{
    engine::{Ask, Choice, FactionId, Flow, Label, Terms, Wait, say},
    map::SectionId,
    rules::tiles::{
        Step, Variant,
        empires::{ARMIES, Army, Special},
        view,
        vocabulary::{Query, Roll},
    },
};
use itertools::Itertools;

pub fn line_up(game: &mut Game, step: &mut Step<Planetary>) -> Result<Flow, Wait> {
    if game.own.fixtures.values().any(|fixture| matches!(fixture.kind, Kind::Knockout(_))) {
        return next_round(game, step);
    }
    for (&number, fixture) in &game.own.fixtures {
        let Some((winners, losers)) = fixture.outcome() else { continue };
        match fixture.kind {
            Kind::Alliances => {
                for army in winners.iter().map(|winner| winner.piece(ARMIES + 1)) {
                    game.empires.armies.insert(army, Army::default());
                    step.emit(Shared::Own(Event::ExtraArmy(army)));
                }
                game.agenda.push(own(Go::Best(number)));
            }
            Kind::KillTeam => {
                game.own.sways.insert(winners[0], losers[0]);
                step.emit(Shared::Own(Event::Sways { winner: winners[0], loser: losers[0] }));
            }
            _ => game.agenda.extend(
                winners
                    .iter()
                    .sorted_by_key(|&&winner| game.empires.size(winner))
                    .map(|&winner| own(Go::Annex(number, winner))),
            ),
        }
    }
    Ok(Flow::Done)
}

/// Winners are paired in the order in which they finished. One who had a bye goes first, and so plays next.
fn next_round(game: &mut Game, step: &mut Step<Planetary>) -> Result<Flow, Wait> {
    let winners = step.each(game.own.fixtures.values(), |step, fixture| {
        let pair = [fixture.sides[0][0], fixture.sides[1][0]];
        if let Some((winners, _)) = fixture.outcome() {
            return Ok(winners[0]);
        }
        let ranking =
            step.roll_off(&pair, |player| Label::new(Roll::Decider, player).and(pair[usize::from(player == pair[0])]))?;
        step.emit(Shared::Own(Event::Decided { winner: ranking[0].0, loser: ranking[1].0 }));
        Ok(ranking[0].0)
    })?;
    let plays = |player: &FactionId| game.own.fixtures.values().any(|fixture| fixture.sides.concat().contains(player));
    let bye: Vec<FactionId> = game.own.contenders.iter().copied().filter(|player| !plays(player)).collect();
    let names = step.world.names;
    let text = &|| say!(names, "In which order did {} finish their games?", winners);
    let finished = match winners.len() + bye.len() {
        ..=2 => winners.clone(),
        _ => step.ask(Ask { label: Label::general(Query::Finished), rule: "P11", text }, |form| {
            order(form, |place| format!("winner number {}", place + 1), &winners)
        })?,
    };
    game.own.contenders = [bye, finished].concat();
    game.own.contenders.iter().for_each(|&player| *game.own.rounds_won.entry(player).or_default() += 1);
    game.own.champion().into_iter().for_each(|champion| step.emit(Shared::Own(Event::Champion(champion))));
    Ok(Flow::Done)
}

/// Spring: a D6 picks the measure, and the best winner by it places a free building.
pub fn best_builds(game: &mut Game, step: &mut Step<Planetary>, number: u32) -> Result<(), Wait> {
    let (empires, world) = (&game.empires, step.world);
    let Some((winners, losers)) = game.own.fixtures.get(&number).and_then(|fixture| fixture.outcome()) else {
        return Ok(());
    };
    let mut best = winners[0];
    if winners.len() > 1 {
        let measure =
            roll_measure(step, [winners[0], losers[0]], [Measure::Objectives, Measure::KillPoints, Measure::Both])?;
        let text = &|| format!("The measure is {}. Which winner had the most?", measure.term().help);
        best = step.choose(Ask { label: Label::general(Query::Best), rule: "P11", text }, || {
            Choice::new("the best winner", winners.to_vec())
        })?;
    }
    let sites: Vec<SectionId> =
        empires.tiles_of(best).filter(|&at| !Planetary::buildable(empires, at).is_empty()).collect();
    if !sites.is_empty() {
        let text = &|| say!(world.names, "Which free building does {} place, and where?", best);
        let (building, at) = step.ask(Ask { label: Label::new(Query::Reward, best), rule: "P11", text }, |form| {
            let building = form.choose(Choice::new("the building", Planetary::BUILDINGS.iter().copied()))?;
            Ok((
                building,
                form.choose(Choice::new("the tile", sites.clone()).hint(&|&at| view::tile_hint(game, world, at)))?,
            ))
        })?;
        step.emit(game.empires.build(best, at, building));
    }
    Ok(())
}

/// Autumn: one adjacent tile, from a loser who has given up the fewest so far.
pub fn annex(game: &mut Game, step: &mut Step<Planetary>, number: u32, winner: FactionId) -> Result<(), Wait> {
    let (empires, world) = (&game.empires, step.world);
    let Some((fixture, (_, losers))) =
        game.own.fixtures.get(&number).and_then(|fixture| Some((fixture, fixture.outcome()?)))
    else {
        return Ok(());
    };
    let prizes = losers.iter().flat_map(|&loser| empires.tiles_of(loser).map(move |at| (loser, at)));
    let prizes = prizes
        .filter(|&(_, at)| empires.tiles[at].special != Some(Special::Hive) && empires.borders(world.map, winner, at));
    let tiles: Vec<SectionId> = prizes
        .min_set_by_key(|(loser, _)| fixture.ceded.iter().filter(|ceded| *ceded == loser).count())
        .into_iter()
        .map(|(_, at)| at)
        .sorted()
        .collect();
    let ask = Ask {
        label: Label::new(Query::Reward, winner),
        rule: "P11",
        text: &|| say!(world.names, "Which tile does {} take as its prize?", winner),
    };
    if let Some(at) = step.pick(ask, "the tile", &tiles, &|&at| view::tile_hint(game, world, at))? {
        game.own.fixtures.entry(number).and_modify(|fixture| fixture.ceded.extend(game.empires.tiles[at].owner));
        step.emit(game.empires.annex(winner, at));
    }
    Ok(())
}
