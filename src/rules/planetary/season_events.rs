//! P11: arranging the event after a season.

use super::{
    Event, Game, Planetary,
    fixtures::{self, Kind, Measure},
    house::{Measures, WINTER_MEASURES},
};
use crate::{
    rules::tiles::{prelude::*, seasons::Season, vocabulary::half},
    text::capitalised,
};
use std::cmp::Reverse;

terms! {
    enum Plan {
        Play => Term::new("play", "choose the sides, and play it").key('p'),
        Skip => Term::new("skip", "no event, and no rewards").key('s'),
        Without => Term::new("without", "first, leave a player out").key('o'),
        With => Term::new("with", "first, take a player in who is absent or left out").key('i'),
    }
}

/// All of `players`, one at a time. The default keeps their order.
pub fn order(form: &mut Form, prompt: impl Fn(usize) -> String, players: &[FactionId]) -> Result<Vec<FactionId>, Halt> {
    let (mut left, mut ordered) = (players.to_vec(), Vec::new());
    while !left.is_empty() {
        let next = form.settle_last(Choice::new(&prompt(ordered.len()), left.clone()))?;
        left.retain(|&player| player != next);
        ordered.push(next);
    }
    Ok(ordered)
}

/// The players who are still in the campaign, largest first, and those of them who come to the event.
struct Turnout<'a> {
    players: &'a [FactionId],
    coming: Vec<FactionId>,
}

/// Those who take part, and of them the first team, or all pair by pair.
struct Sides {
    coming: Vec<FactionId>,
    named: Vec<FactionId>,
}

impl Turnout<'_> {
    fn unnamed(&self, named: &[FactionId]) -> Vec<FactionId> {
        self.coming.iter().copied().filter(|player| !named.contains(player)).collect()
    }

    /// Whether the event is played, after any players have been left out or taken in.
    fn is_played(&mut self, form: &mut Form) -> Result<bool, Halt> {
        loop {
            let away = self.players.iter().copied().filter(|player| !self.coming.contains(player)).collect_vec();
            let plans = Plan::ALL.iter().copied().filter(|plan| match plan {
                Plan::Play => self.coming.len() >= 2,
                Plan::Skip => true,
                Plan::Without => self.coming.len() > 2,
                Plan::With => !away.is_empty(),
            });
            match form.choose(Choice::new("the event", plans))? {
                Plan::Play => return Ok(true),
                Plan::Skip => return Ok(false),
                Plan::Without => {
                    let out = form.choose(Choice::new("the player who is left out", self.coming.clone()))?;
                    self.coming.retain(|&player| player != out);
                }
                Plan::With => self.coming.push(form.choose(Choice::new("the player who takes part", away))?),
            }
        }
    }

    /// Names players until the rest can be told. A player who is named takes part, absent or not.
    fn name(mut self, form: &mut Form, in_teams: bool) -> Result<Sides, Halt> {
        let mut named: Vec<FactionId> = Vec::new();
        loop {
            let (left, place, names) = (self.unnamed(&named), named.len(), form.names);
            let judge = |player: &FactionId| {
                let why = match () {
                    _ if named.contains(player) => "is named twice",
                    _ if !self.players.contains(player) => "is out of the campaign",
                    _ if in_teams && left == [*player] => "is needed for the second team",
                    _ => return Ok(()),
                };
                illegal("P11", say!(names, "{} {why}", player))
            };
            // Teams take every other player by size.
            let (prompt, usual, least, rest) = if in_teams {
                let usual = self.coming.iter().step_by(2).nth(place).filter(|player| left.contains(player));
                ("a player of the first team".into(), usual, 1, "the rest are the second team")
            } else {
                let seat = format!("the {} of pair {}", ["first", "second"][place % 2], place / 2 + 1);
                (seat, left.first(), 2, "the rest are left out")
            };
            let is_choice = left.len() > 1;
            let choice = Choice::new(&prompt, left.iter().copied().filter(|_| is_choice))
                .default(usual.copied().filter(|_| is_choice))
                .otherwise(&judge);
            let picked =
                if is_choice && place < least { Some(form.choose(choice)?) } else { form.maybe(rest, choice)? };
            let Some(player) = picked else {
                named.extend(left.into_iter().filter(|_| !in_teams && !is_choice));
                return Ok(Sides { coming: self.coming, named });
            };
            named.push(player);
            if !self.coming.contains(&player) {
                self.coming.push(player);
            }
        }
    }
}

pub fn arrange(game: &mut Game, step: &mut Step<Planetary>) -> Result<Flow, Wait> {
    if game.own.contenders.len() > 1 {
        return pair_knockout(game, step);
    }
    let season = game.empires.options.season(step.world.turn);
    let players = game.empires.living().ordered_by_key(|&faction| Reverse(game.empires.size(faction))).collect_vec();
    if players.len() < 2 {
        return Ok(Flow::Done);
    }
    let Some(Sides { coming, named }) = ask_sides(step, season, &players)? else {
        step.emit(Event::Skipped.into());
        return Ok(Flow::Done);
    };
    let (first, second) = coming.into_iter().sorted().partition(|player| named.contains(player));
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

/// `None` if the event is skipped.
fn ask_sides(step: &mut Step<Planetary>, season: Season, players: &[FactionId]) -> Result<Option<Sides>, Wait> {
    let (names, in_teams) = (step.world.names, matches!(season, Season::Spring | Season::Autumn));
    let (absent, present): (Vec<FactionId>, Vec<FactionId>) =
        players.iter().partition(|&&player| step.is_absent(player));
    let text = &|| {
        let sides = if in_teams { "the players of one team" } else { "the players pair by pair" };
        let absent =
            if absent.is_empty() { String::new() } else { say!(names, " Absent, and so left out: {}.", absent) };
        format!("Is the event of {} played? If so, name {sides}.{absent}", capitalised(season.id()))
    };
    step.ask(Ask { label: Label::general(Query::Event), rule: "P11", text }, |form| {
        let mut turnout = Turnout { players, coming: present.clone() };
        turnout.is_played(form)?.then(|| turnout.name(form, in_teams)).transpose()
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
            step.emit(Event::Bye(pair[0]).into());
        }
        Ok(())
    })?;
    Ok(Flow::Done)
}

fn pair_knockout(game: &mut Game, step: &mut Step<Planetary>) -> Result<Flow, Wait> {
    let (contenders, chart) =
        (game.own.contenders.clone(), game.own.numbers.winter_measures.unwrap_or(WINTER_MEASURES));
    pair_off(game, step, &contenders, |step, pair| roll_measure(step, pair, chart).map(Kind::Knockout))
}

pub fn roll_measure(
    step: &mut Step<Planetary>,
    [first, second]: [FactionId; 2],
    chart: Measures,
) -> Result<Measure, Wait> {
    let rolled = step.d6(&Label::new(Roll::Measure, first).and(second))?;
    let measure = chart[half(rolled) as usize - 1];
    step.emit(Event::Measured { rolled, measure }.into());
    Ok(measure)
}
