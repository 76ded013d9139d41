//! P11: what the winners of a season's event get.

use super::{
    Event, Game, Go, Planetary,
    fixtures::{Fixture, Kind},
    house::SPRING_MEASURES,
    season_events::{order, roll_measure},
};
use crate::rules::tiles::{armies::Army, house::modifiers, prelude::*, view::army_hint};

pub fn line_up(game: &mut Game, step: &mut Step<Planetary>) -> Result<Flow, Wait> {
    if game.own.fixtures.values().any(|fixture| matches!(fixture.kind, Kind::Knockout(_))) {
        return next_round(game, step);
    }
    for (&number, fixture) in &game.own.fixtures {
        let Some((winners, losers)) = fixture.outcome() else { continue };
        match fixture.kind {
            Kind::Alliances => {
                let extra = game.empires.figures.armies + 1;
                for army in winners.iter().map(|winner| winner.piece(extra)) {
                    game.empires.armies.insert(army, Army::default());
                    step.emit(Event::ExtraArmy(army).into());
                }
                game.agenda.push(Task::Own(Go::Best(number)));
            }
            Kind::KillTeam => {
                game.own.sways.insert(winners[0], losers[0]);
                step.emit(Event::Sways { winner: winners[0], loser: losers[0] }.into());
            }
            Kind::Apocalypse => {
                let smallest_first = winners.iter().ordered_by_key(|&&winner| game.empires.size(winner));
                game.agenda.extend(smallest_first.map(|&winner| Task::Own(Go::Annex(number, winner))));
            }
            Kind::Rescue(_) | Kind::Knockout(_) => {}
        }
    }
    Ok(Flow::Done)
}

/// A knockout game without a winner goes to a roll-off.
fn who_goes_through(step: &mut Step<Planetary>, fixture: &Fixture) -> Result<FactionId, Wait> {
    if let Some((winners, _)) = fixture.outcome() {
        return Ok(winners[0]);
    }
    let [first, second] = fixture.pair();
    let label = |player| Label::new(Roll::Decider, player).and(if player == first { second } else { first });
    let ranking = step.roll_off(&[first, second], label)?;
    let (winner, loser) = (ranking[0].0, ranking[1].0);
    step.emit(Event::Decided { winner, loser }.into());
    Ok(winner)
}

/// Winners are paired in the order in which they finished. One who had a bye goes first, and so plays next.
fn next_round(game: &mut Game, step: &mut Step<Planetary>) -> Result<Flow, Wait> {
    let winners = step.each(game.own.fixtures.values(), who_goes_through)?;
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
    if let Some(champion) = game.own.champion() {
        step.emit(Event::Champion(champion).into());
    }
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
            roll_measure(step, [winners[0], losers[0]], game.own.numbers.spring_measures.unwrap_or(SPRING_MEASURES))?;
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
            Ok((building, game.choose(form, "the tile", &sites)?))
        })?;
        step.emit(game.empires.build(best, at, building));
    }
    Ok(())
}

/// Autumn: one adjacent tile, from a loser who has given up the fewest so far.
pub fn annex(game: &mut Game, step: &mut Step<Planetary>, number: u32, winner: FactionId) -> Result<(), Wait> {
    let (empires, world) = (&game.empires, step.world);
    let Some(fixture) = game.own.fixtures.get(&number) else { return Ok(()) };
    let Some((_, losers)) = fixture.outcome() else { return Ok(()) };
    let is_prize = |&at: &SectionId| {
        empires.tiles[at].owner.is_some_and(|owner| losers.contains(&owner))
            && empires.tiles[at].special != Some(Special::Hive)
            && empires.borders(world.map, winner, at)
    };
    let ceded_by_owner = |&at: &SectionId| fixture.ceded.iter().filter(|&&loser| empires.owns(loser, at)).count();
    let tiles = world.map.ids().filter(is_prize).min_set_by_key(ceded_by_owner);
    let text = &|| say!(world.names, "Which tile does {} take as its prize?", winner);
    let ask = Ask { label: Label::new(Query::Reward, winner), rule: "P11", text };
    if let Some(at) = game.pick(step, ask, "the tile", &tiles)? {
        game.own.fixtures.entry(number).and_modify(|fixture| fixture.ceded.extend(game.empires.tiles[at].owner));
        step.emit(game.empires.annex(winner, at));
    }
    Ok(())
}

/// Summer: in each turn of the next season, a winner moves one of its loser's armies.
pub fn sway(game: &mut Game, step: &mut Step<Planetary>, winner: FactionId) -> Result<(), Wait> {
    let (empires, world) = (&game.empires, step.world);
    let Some(&loser) = game.own.sways.get(&winner).filter(|&&loser| empires.has_fielded(loser)) else { return Ok(()) };
    let armies = empires.fielded_of(loser).map(|(army, _)| army).collect_vec();
    let (by, added): (Vec<String>, Vec<i32>) = modifiers(&game.changing(world, Roll::Sway, winner, None)).unzip();
    let face = step.d6(&Label::new(Roll::Sway, winner))?;
    let rolled = (game.own.numbers.sway_die.on(face) + added.iter().sum::<i32>()).max(0);
    let text =
        &|| say!(world.names, "{} may send one of {} up to {rolled} tiles astray. Which, and where?", winner, armies);
    let hint = |&army: &PieceId| army_hint(empires, world.map, army);
    let misled = step.ask(Ask { label: Label::new(Query::Sway, winner), rule: "P11", text }, |form| {
        let Some(army) = form.maybe("none", Choice::new("the army", armies.clone()).hint(&hint))? else {
            return Ok(None);
        };
        Ok(Some((army, game.choose(form, "the tile", &empires.within_reach(world.map, army, rolled))?)))
    })?;
    if let Some(event) = misled.and_then(|(army, to)| game.empires.march(army, to, Default::default())) {
        step.emit(Event::Misled { winner, rolled, by }.into());
        step.emit(event);
    }
    Ok(())
}
