//! P11: arranging the event after a season.

use super::{
    Event, Game, Planetary, Shared,
    fixtures::{self, Kind, Measure},
};
use crate::{
    engine::{Ask, Choice, FactionId, Flow, Form, Halt, Label, Term, Terms, Wait, terms},
    rules::tiles::{
        Step,
        seasons::Season,
        vocabulary::{Query, Roll, half},
    },
    text::capitalised,
};
use itertools::Itertools;
use std::cmp::Reverse;

terms! {
    enum Plan {
        Play => Term::new("play", "choose the sides, and play it").key('p'),
        Skip => Term::new("skip", "no event, and no rewards").key('s'),
    }
}

/// All of `players`, one at a time. The default keeps their order.
pub fn order(form: &mut Form, prompt: impl Fn(usize) -> String, players: &[FactionId]) -> Result<Vec<FactionId>, Halt> {
    let (mut left, mut ordered) = (players.to_vec(), Vec::new());
    while !left.is_empty() {
        let next = form.settle(Choice::new(&prompt(ordered.len()), left.clone()))?;
        left.retain(|&player| player != next);
        ordered.push(next);
    }
    Ok(ordered)
}

/// The first team's players; the rest are the second. By default, every other one by size.
fn team(form: &mut Form, players: &[FactionId]) -> Result<Vec<FactionId>, Halt> {
    let mut team = Vec::new();
    loop {
        let left: Vec<FactionId> = players.iter().copied().filter(|player| !team.contains(player)).collect();
        let suggested = players.iter().copied().step_by(2).nth(team.len()).filter(|player| left.contains(player));
        let choice = Choice::new("a player of the first team", left.iter().copied().filter(|_| left.len() > 1))
            .default(suggested.filter(|_| left.len() > 1));
        let picked = match team[..] {
            [] => Some(form.choose(choice)?),
            _ => form.maybe("the rest are the second team", choice)?,
        };
        let Some(player) = picked else { return Ok(team) };
        team.push(player);
    }
}

pub fn arrange(game: &mut Game, step: &mut Step<Planetary>) -> Result<Flow, Wait> {
    if game.own.contenders.len() > 1 {
        return pair_knockout(game, step);
    }
    let season = game.empires.options.season(step.world.turn);
    let players = game.empires.living().sorted_by_key(|&faction| Reverse(game.empires.size(faction))).collect_vec();
    if players.len() < 2 {
        return Ok(Flow::Done);
    }
    let Some(named) = ask_sides(step, season, &players)? else {
        step.emit(Shared::Own(Event::Skipped));
        return Ok(Flow::Done);
    };
    let (first, second) = game.empires.living().partition(|player| named.contains(player));
    match season {
        Season::Spring => fixtures::arrange(game, step, Kind::Alliances, [first, second]),
        Season::Summer => return pair_off(game, step, &named, |_, _| Ok(Kind::KillTeam)),
        Season::Autumn => fixtures::arrange(game, step, Kind::Apocalypse, [first, second]),
        Season::Winter => {
            game.own.contenders = named;
            game.own.rounds_won.clear();
            return pair_knockout(game, step);
        }
    }
    Ok(Flow::Done)
}

/// The first team, or all players pair by pair. `None` if the event is skipped.
fn ask_sides(
    step: &mut Step<Planetary>,
    season: Season,
    players: &[FactionId],
) -> Result<Option<Vec<FactionId>>, Wait> {
    let in_teams = matches!(season, Season::Spring | Season::Autumn);
    let sides = if in_teams { "the players of one team" } else { "the players pair by pair" };
    let text = &|| format!("Is the event of {} played? If so, name {sides}.", capitalised(season.id()));
    let seat = |place: usize| format!("the {} of pair {}", ["first", "second"][place % 2], place / 2 + 1);
    step.ask(Ask { label: Label::general(Query::Event), rule: "P11", text }, |form| {
        match form.choose(Choice::<Plan>::any("the event"))? {
            Plan::Skip => Ok(None),
            Plan::Play if in_teams => team(form, players).map(Some),
            Plan::Play => order(form, seat, players).map(Some),
        }
    })
}

/// A game of `kind` for each two of `players`. One who is left over has a bye.
fn pair_off(
    game: &mut Game,
    step: &mut Step<Planetary>,
    players: &[FactionId],
    kind: impl Fn(&mut Step<Planetary>, [FactionId; 2]) -> Result<Kind, Wait>,
) -> Result<Flow, Wait> {
    step.each(players.chunks(2), |step, pair| {
        if let [first, second] = *pair {
            let kind = kind(step, [first, second])?;
            fixtures::arrange(game, step, kind, [vec![first], vec![second]]);
        } else {
            step.emit(Shared::Own(Event::Bye(pair[0])));
        }
        Ok(())
    })?;
    Ok(Flow::Done)
}

fn pair_knockout(game: &mut Game, step: &mut Step<Planetary>) -> Result<Flow, Wait> {
    let (contenders, chart) = (game.own.contenders.clone(), [Measure::KillPoints, Measure::Objectives, Measure::Both]);
    pair_off(game, step, &contenders, |step, pair| roll_measure(step, pair, chart).map(Kind::Knockout))
}

/// `chart` is for 1-2, 3-4 and 5-6; Spring's and Winter's differ.
pub fn roll_measure(
    step: &mut Step<Planetary>,
    [first, second]: [FactionId; 2],
    chart: [Measure; 3],
) -> Result<Measure, Wait> {
    let rolled = step.d6(&Label::new(Roll::Measure, first).and(second))?;
    let measure = chart[half(rolled) as usize - 1];
    step.emit(Shared::Own(Event::Measured { rolled, measure }));
    Ok(measure)
}
