//! A game's result as people write it: "Red beat Blue", "Blue lost at C3", "Red v Blue draw".
//!
//! Every word must be known, and all must fit one outcome of one battle. Anything else is refused, with no guess.

mod claims;
mod grading;
mod parts;
mod repeats;

pub use parts::speaks_of_outcome;
pub use repeats::{Recorded, recorded};

use super::{unreadable, words::Scene};
use crate::{
    club::ClubGame,
    engine::{BEAT, BattleView, DREW, Manner, Outcome, Rival},
    form::{Command, FormId, Pick, Refusal, Terms},
    names::{FactionId, Named, Names},
    sorting::Ordered,
    text::{and_list, or_list, quoted},
};
use claims::{claims, is_on, winner};
use grading::{Grading, grades};
use itertools::Itertools;
use parts::{Part, Side, Vocabulary};

/// No longer line is taken for a result.
const MOST_BYTES: usize = 400;

/// A line that speaks of how a game ended.
pub struct ResultLine {
    parts: Vec<Part>,
    grades: Vec<String>,
}

/// What it says, of which battle.
pub struct GameResult {
    pub form: FormId,
    outcome: Outcome,
    grade: Option<String>,
    notes: Vec<String>,
    played: Option<Played>,
    names_battle: bool,
}

/// Whose game it was, where games need no announcing.
#[derive(Clone, Copy)]
struct Played {
    /// In faction order.
    pair: [FactionId; 2],
    nth: Option<usize>,
}

impl ResultLine {
    /// `None` unless `text` has a word for an outcome, and names a side or a battle.
    pub fn read(text: &str, scene: &Scene, game: &ClubGame, writer: Option<FactionId>) -> Option<Self> {
        if text.len() > MOST_BYTES || !speaks_of_outcome(text) {
            return None;
        }
        let grades = grades(scene, game);
        let read = |names_first| Vocabulary { scene, grades: &grades, writer, names_first }.parts(text);
        // "Drew beat Ann" names a player, and "Drew with Ann" does not.
        let mut parts =
            Some(read(true)).filter(|parts| parts.iter().any(Part::is_outcome)).unwrap_or_else(|| read(false));
        // "Lost to Blue" leaves out the "I".
        if let [Part::Beats | Part::Beaten | Part::Lost | Part::Draw, ..] | [Part::Won, Part::Versus, ..] = parts[..]
            && scene.view.takes_any_game()
            && parts.iter().filter(|part| matches!(part, Part::Side(_))).count() == 1
        {
            parts.splice(..0, writer.map(|writer| Part::Side(Side::Faction(writer))));
        }
        let tells = parts.iter().any(|part| part.is_outcome() || matches!(part, Part::Manner(_) | Part::Grade(_)));
        let names = parts.iter().any(|part| matches!(part, Part::Side(_) | Part::Battle(..)));
        (tells && names).then_some(Self { parts, grades })
    }

    pub fn has_unknown_word(&self) -> bool {
        self.parts.iter().any(|part| matches!(part, Part::Unknown(_)))
    }

    /// The word that stands where a side should, as in "Red beat Pink".
    pub fn stranger(&self) -> Option<&str> {
        match &self.parts[..] {
            [Part::Side(_), Part::Beats, Part::Unknown(word), ..]
            | [Part::Unknown(word), Part::Beats, Part::Side(_), ..] => Some(word),
            _ => None,
        }
    }

    pub fn sides(&self) -> impl Iterator<Item = Side> {
        self.parts.iter().filter_map(|part| if let Part::Side(side) = part { Some(*side) } else { None })
    }

    /// The factions that it names, each once and in their order.
    pub fn factions(&self) -> Vec<FactionId> {
        let faction = |side| if let Side::Faction(faction) = side { Some(faction) } else { None };
        self.sides().filter_map(faction).sorted().dedup().collect()
    }

    pub fn resolve(&self, scene: &Scene) -> Result<GameResult, Refusal> {
        let takes_any_game = scene.view.takes_any_game();
        self.refuse_doubts(if takes_any_game { "" } else { ", or enter this with `result`" })?;
        let names_battle = self.parts.iter().any(|part| matches!(part, Part::Battle(..)));
        let is_unplayed = self.parts.iter().any(|it| matches!(it, Part::Postponed | Part::Manner(Manner::Forfeit)));
        let (battle, rivals) = match self.factions()[..] {
            [first, second] if takes_any_game && !names_battle && !is_unplayed => {
                (None, [first, second].map(|it| Rival { factions: vec![it], piece: None, points: 0 }).into())
            }
            _ => self.battle(scene, is_unplayed).map(|battle| (Some(battle.id), battle.rivals.clone()))?,
        };
        let manners = self.parts.iter().filter_map(|part| if let Part::Manner(by) = part { Some(*by) } else { None });
        let grades = self.parts.iter().filter_map(|part| if let Part::Grade(name) = part { Some(name) } else { None });
        let (Ok(by), Ok(grade)) = (manners.dedup().at_most_one(), grades.dedup().at_most_one()) else {
            return unreadable("this names two kinds of win; keep one");
        };
        let claims = claims(&self.parts)?;
        let says_more = !claims.is_empty() || by.is_some() || grade.is_some();
        let outcome = match (self.parts.contains(&Part::Draw), self.parts.contains(&Part::Postponed)) {
            (false, false) => Outcome::Won { winner: winner(&rivals, &claims)?, by },
            (true, false) if !says_more => Outcome::Drawn,
            (false, true) if !says_more => Outcome::Postponed,
            _ => return unreadable("this tells of two outcomes; write one result on a line"),
        };
        let mut notes = Vec::new();
        let degree = self.parts.iter().find_map(|part| if let Part::Degree(word) = part { Some(word) } else { None });
        if let (Some(word), Outcome::Won { by: None, .. }, None) = (degree, outcome, grade) {
            if !self.grades.is_empty() {
                let grades = or_list(self.grades.iter().map(|grade| quoted(grade)));
                return unreadable(format!(
                    "{} is no grade of the club's; write {grades}, or leave it out",
                    quoted(word)
                ));
            }
            notes.push(format!("a plain win, as {} is no grade of the club's", quoted(word)));
        }
        if takes_any_game && by == Some(Manner::Massacre) && grade.is_none() && !self.grades.is_empty() {
            return unreadable(format!("write {} for that", or_list(self.grades.iter().map(|grade| quoted(grade)))));
        }
        if battle.is_some_and(|id| !scene.view.unplayed.contains(&id) && !scene.view.panes.to_play.contains(&id)) {
            notes.push("in place of the result that it had".into());
        }
        let action = if outcome == Outcome::Drawn { &DREW } else { &BEAT };
        let nth = self.parts.iter().find_map(|part| if let Part::Nth(nth) = part { Some(*nth) } else { None });
        let pair = rivals.iter().flat_map(|rival| rival.factions.clone()).sorted().collect_array();
        Ok(GameResult {
            form: battle.map_or(FormId::Action(action), FormId::Result),
            outcome,
            grade: grade.cloned(),
            notes,
            played: pair.filter(|_| takes_any_game).map(|pair| Played { pair, nth }),
            names_battle,
        })
    }

    fn refuse_doubts(&self, other_way: &str) -> Result<(), Refusal> {
        let hedge = self.parts.iter().find_map(|part| if let Part::Hedge(word) = part { Some(word) } else { None });
        let unknown = self.parts.iter().find_map(|part| if let Part::Unknown(word) = part { Some(word) } else { None });
        match (hedge, unknown) {
            (Some(word), _) => {
                unreadable(format!("{} puts this result in doubt; write only what happened", quoted(word)))
            }
            (_, Some(word)) => {
                unreadable(format!("{} is no side, battle or word of a result; leave it out{other_way}", quoted(word)))
            }
            _ => Ok(()),
        }
    }

    /// The only open battle that has all the sides and places that are named.
    fn battle<'s>(&self, scene: &'s Scene, is_unplayed: bool) -> Result<&'s BattleView, Refusal> {
        let names = scene.names();
        // Where two may meet again, a line could be about another game than the one that has its result.
        let takes_any_game = scene.view.takes_any_game();
        let is_open = |battle: &&BattleView| {
            scene.view.forms.contains(&FormId::Result(battle.id))
                && (!takes_any_game || scene.view.panes.to_play.contains(&battle.id))
        };
        let open = scene.view.panes.battles.iter().filter(is_open).collect_vec();
        let fits = |battle: &&BattleView| {
            self.parts.iter().all(|part| match part {
                Part::Side(side) => battle.rivals.iter().any(|rival| is_on(*side, rival)),
                Part::Battle(battles, _) => battles.contains(&battle.id),
                _ => true,
            })
        };
        let list = |battles: &[&BattleView]| {
            or_list(battles.iter().map(|battle| format!("{} ({})", battle.id.name(names), battle.sides)))
        };
        match open.iter().copied().filter(fits).collect_vec()[..] {
            [only] => Ok(only),
            [] if takes_any_game && is_unplayed => unreadable("no such game is announced and still to be played"),
            [] if takes_any_game => unreadable("name just the two who played, as in \"Red beat Blue\""),
            [] => {
                let named = self.parts.iter().filter_map(|part| match part {
                    Part::Side(side) => Some(side_name(*side, names)),
                    Part::Battle(_, words) => Some(words.clone()),
                    _ => None,
                });
                let named = and_list(named.unique());
                unreadable(format!("no one battle has {named}; write one result on a line, for {}", list(&open)))
            }
            ref several => unreadable(format!("which battle: {}? Add its id", list(several))),
        }
    }
}

fn side_name(side: Side, names: &Names) -> String {
    match side {
        Side::Faction(faction) => faction.name(names),
        Side::Piece(piece) => piece.name(names),
        Side::Garrison => "a garrison".into(),
    }
}

impl GameResult {
    /// The command, with what was assumed for it.
    pub fn command(&self, game: &ClubGame) -> Result<(Command, Vec<String>), Refusal> {
        let (form, outcome, mut notes) = (self.form.clone(), self.outcome, self.notes.clone());
        let mut grading = Grading { grade: self.grade.as_deref(), ..Grading::default() };
        match (&form, self.played) {
            (FormId::Action(_), Some(Played { pair, .. })) => {
                grading.sides = pair.into_iter().ordered_by_key(|&side| outcome.winner() != Some(side)).collect();
            }
            _ => grading.outcome = Some(outcome),
        }
        let values = game.fill(&form, &mut grading)?;
        if let Some(grade) = self.grade.as_ref().filter(|grade| !values.contains(&grade.value())) {
            return unreadable(format!("this result cannot be a {}", quoted(grade)));
        }
        if let Outcome::Won { by: Some(by), .. } = outcome
            && !values.iter().any(|value| Manner::from_value(value) == Some(by))
        {
            notes.push(format!("a plain win, as these rules know no {}", by.id()));
        }
        Ok((Command::Enter { form, values }, notes))
    }

    /// What later lines must know of it, where games need no announcing.
    pub fn as_recorded(&self, line: usize) -> Option<Recorded> {
        let Played { pair, .. } = self.played.filter(|_| self.outcome != Outcome::Postponed)?;
        Some(Recorded { pair, outcome: self.outcome, grade: self.grade.clone(), line: Some(line) })
    }
}
