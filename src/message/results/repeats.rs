//! Where any two may play any number of games, a second report of one game must not make two.

use super::{GameResult, Played};
use crate::{
    engine::{Outcome, Viewer},
    form::Refusal,
    history::Campaign,
    message::{
        unreadable,
        words::{ORDINALS, Scene},
    },
    names::{FactionId, Id, say},
};
use itertools::Itertools;

/// A game that has its result.
#[derive(Clone)]
pub struct Recorded {
    pub pair: [FactionId; 2],
    pub outcome: Outcome,
    /// Known only for a line of this message.
    pub grade: Option<String>,
    pub line: Option<usize>,
}

/// The games of this turn, and those that came too late for the last, each with its last result.
pub fn recorded(campaign: &Campaign, scene: &Scene) -> Vec<Recorded> {
    let (game, turn) = (campaign.game(), campaign.game().turn());
    let mut results = Vec::new();
    for earlier in turn.saturating_sub(1)..=turn {
        let events = campaign.entries(earlier).unwrap_or_default().into_iter().flat_map(|entry| entry.events);
        for told in events.filter_map(|event| game.tell(&event, Viewer::Public).ok()?) {
            let factions = told.about.iter().filter_map(|id| if let Id::Faction(id) = id { Some(*id) } else { None });
            let result = told.result.filter(|(battle, _)| scene.view.battle(*battle).is_some());
            if let Some(((battle, outcome), pair)) = result.zip(factions.sorted().dedup().collect_array()) {
                results.retain(|(other, _)| *other != battle);
                results.push((battle, Recorded { pair, outcome, grade: None, line: None }));
            }
        }
    }
    results.into_iter().map(|(_, game)| game).filter(|game| game.outcome != Outcome::Postponed).collect()
}

impl GameResult {
    /// The line that has told of this game already, if one has. What may be an earlier game is refused.
    pub fn repeats(&self, recorded: &[Recorded], scene: &Scene) -> Result<Option<usize>, Refusal> {
        let Some(Played { pair, nth }) = self.played.filter(|_| self.outcome != Outcome::Postponed) else {
            return Ok(None);
        };
        let theirs = recorded.iter().filter(|game| game.pair == pair).collect_vec();
        let (names, next) = (scene.names(), ORDINALS.get(theirs.len()).unwrap_or(&ORDINALS[0]));
        let meant = match nth {
            Some(nth) if nth > theirs.len() => {
                let mend = if theirs.is_empty() { "leave out" } else { "fix" };
                return unreadable(say!(names, "this would be the {next} game of {}; {mend} its number", pair));
            }
            Some(nth) => theirs.get(nth..=nth).unwrap_or_default(),
            // A game that was announced is known by its id.
            None if self.names_battle => &[],
            None => &theirs[..],
        };
        let is_same =
            |game: &Recorded| game.outcome == self.outcome && (self.grade.is_none() || self.grade == game.grade);
        let earlier = match meant.iter().filter(|game| is_same(game)).find_map(|game| game.line).ok_or(meant.last()) {
            Ok(line) => return Ok(Some(line)),
            Err(None) => return Ok(None),
            Err(Some(Recorded { line: Some(line), .. })) => format!("line {line} gives their game another result"),
            Err(Some(game)) => {
                say!(names, "{} have a result in this turn already: ", pair) + &game.outcome.words(names)
            }
        };
        unreadable(format!("{earlier}; if they played again, add \"{next} game\""))
    }
}
