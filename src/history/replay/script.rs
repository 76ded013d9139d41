//! The commands to be given again, each with what it meant when it was first given.
//!
//! Words alone are not enough. In the new line of play "battle 3" or "the battle in 37" may be between other sides,
//! and the game that was played may have another number.

use crate::{
    club::ClubGame,
    engine::{BattleView, Question, Viewer},
    form::{Issued, Refusal, STEP, Sequel, Word},
    history::{
        Campaign, Direction, Entry,
        past::{Date, HistoryCursor},
    },
    names::{Named, Names},
};
use itertools::Itertools;
use std::collections::BTreeMap;

pub struct Script {
    pub cues: Vec<Cue>,
    /// Where the campaign stands now.
    pub end: Date,
    /// The labels of the questions that are open now.
    pub unanswered: Vec<String>,
}

pub struct Cue {
    pub number: usize,
    pub turn: u32,
    pub date: Date,
    pub text: String,
    pub issued: Issued,
    /// The number of the first command of its batch.
    pub batch: usize,
    /// The number that it got as a proposal.
    pub proposal: Option<u64>,
    words: Vec<Word>,
    meaning: Meaning,
}

enum Meaning {
    Plain,
    Answer(Question),
    /// The word at this index names the battle.
    Battle(usize, Fight),
    /// It settles several of these at once.
    Battles(Vec<Fight>),
    /// The second word is a proposal's number.
    Verdict,
}

/// What makes a battle the same one in two lines of play. Its points may differ, since the game has been played.
#[derive(PartialEq)]
struct Fight {
    at: Option<crate::map::SectionId>,
    sides: Vec<String>,
}

impl Fight {
    fn of(battle: &BattleView) -> Self {
        let named = battle.sides.split(' ').filter(|word| word.contains(char::is_alphabetic));
        Self { at: battle.at, sides: named.map(String::from).sorted().collect() }
    }
}

fn battles(game: &ClubGame) -> Vec<BattleView> {
    game.view(Viewer::Organizer).game.panes.battles
}

impl Script {
    /// The commands after the first `skipped`.
    pub fn read(campaign: &Campaign, skipped: usize) -> Result<Self, Refusal> {
        let (start, now) = (campaign.after(skipped)?, campaign.game());
        let (mut cursor, mut cues) = (HistoryCursor::at(start.game()), Vec::<Cue>::new());
        for (number, line) in (1..).zip(campaign.history.done()).skip(skipped) {
            let (entry, date) = (line.entry()?, cursor.date());
            let words = Word::split(&entry.command);
            cues.push(Cue {
                number,
                turn: line.turn,
                date,
                issued: entry.issued(now.names()).map_err(Refusal::Damaged)?,
                batch: if entry.joined { cues.last().map_or(skipped, |last| last.batch) } else { number },
                proposal: entry.events.iter().find_map(|event| event["club"]["proposed"]["number"].as_u64()),
                meaning: Meaning::of(&entry, &words, &cursor)?,
                words,
                text: entry.command,
            });
            cursor.wind(line, Direction::Forward)?;
        }
        let unanswered = now.questions().iter().map(|question| question.label.clone()).collect();
        Ok(Self { cues, end: Date::of(now), unanswered })
    }
}

impl Meaning {
    /// `before` is the position in which the command was given.
    fn of(entry: &Entry, words: &[Word], before: &HistoryCursor) -> Result<Self, Refusal> {
        let word = |index: usize| words.get(index).map_or("", |word| word.text.as_str());
        let index = match (word(0), word(1)) {
            (STEP | "order" | "roll", _) => None,
            ("confirm" | "decline", _) => return Ok(Self::Verdict),
            ("answer", label) => {
                let game = before.game()?;
                let reworded = if is_counted(label) { game.questions_afresh() } else { Vec::new() };
                let asked = reworded.iter().chain(game.questions()).find(|asked| asked.label == label).cloned();
                return Ok(asked.map_or(Self::Plain, Self::Answer));
            }
            ("settle", "all" | "overdue") => {
                return Ok(Self::Battles(battles(&before.game()?).iter().map(Fight::of).collect()));
            }
            ("result" | "settle" | "fixture", _) => Some(1),
            ("overrule", matter) => (before.game()?.sequel_of(matter) == Sequel::Battle).then_some(2),
            // A rule set's own command about a battle, whose event tells the number.
            _ => {
                let number = entry.events.first().and_then(Entry::battle_in).map(|number| number.to_string());
                words.iter().position(|word| Some(&word.text) == number.as_ref())
            }
        };
        let Some(index) = index else { return Ok(Self::Plain) };
        let game = before.game()?;
        let battle = battles(&game).into_iter().find(|battle| battle.id.name(game.names()) == word(index));
        Ok(battle.map_or(Self::Plain, |battle| Self::Battle(index, Fight::of(&battle))))
    }
}

impl Cue {
    pub fn is_step(&self) -> bool {
        self.text == STEP
    }

    /// It means something only in its own phase.
    pub fn is_bound(&self) -> bool {
        !matches!(self.meaning, Meaning::Plain) || self.text.starts_with("order ")
    }

    /// What it is for may come up later in its phase than it did.
    pub fn can_wait(&self) -> bool {
        matches!(self.meaning, Meaning::Answer(_) | Meaning::Battle(..) | Meaning::Verdict)
    }

    pub fn question(&self) -> Option<&str> {
        if let Meaning::Answer(asked) = &self.meaning { Some(&asked.label) } else { None }
    }

    /// The words that mean the same in `game`, or `None` if what it was for is not there.
    /// `proposals` has their new numbers by their old.
    pub fn words_in(&self, game: &ClubGame, proposals: &BTreeMap<u64, u32>) -> Option<Vec<Word>> {
        let with = |index: usize, text: String| {
            let mut words = self.words.clone();
            words.get_mut(index)?.text = text;
            Some(words)
        };
        match &self.meaning {
            Meaning::Plain => Some(self.words.clone()),
            Meaning::Answer(asked) => {
                game.questions().iter().any(|open| is_same(asked, open)).then(|| self.words.clone())
            }
            Meaning::Battle(index, fight) => {
                with(*index, twin(fight, &self.words[*index].text, battles(game), game.names())?)
            }
            Meaning::Battles(known) => {
                battles(game).iter().all(|battle| known.contains(&Fight::of(battle))).then(|| self.words.clone())
            }
            Meaning::Verdict => with(1, proposals.get(&self.words.get(1)?.text.parse().ok()?)?.to_string()),
        }
    }

    /// Why [`Self::words_in`] found none.
    pub fn lack(&self) -> &'static str {
        match self.meaning {
            Meaning::Plain => "its phase is not played",
            Meaning::Answer(_) => "this question is not asked",
            Meaning::Battle(..) => "these sides do not fight this battle",
            Meaning::Battles(_) => "other games are waiting",
            Meaning::Verdict => "this was not proposed",
        }
    }
}

/// A label that ends in a number may only count its faction's questions, and so not say what one is about.
fn is_counted(label: &str) -> bool {
    label.split('/').nth(2).is_some_and(|last| last.parse::<u32>().is_ok())
}

fn is_same(asked: &Question, open: &Question) -> bool {
    (&asked.label, asked.faction, &asked.rule) == (&open.label, open.faction, &open.rule)
        && (!is_counted(&asked.label) || asked.text == open.text)
}

/// The id of the battle that is `fight`. Of two alike, only the one that still has `id` can be.
fn twin(fight: &Fight, id: &str, battles: Vec<BattleView>, names: &Names) -> Option<String> {
    let ids = battles.iter().filter(|battle| Fight::of(battle) == *fight).map(|battle| battle.id.name(names));
    ids.exactly_one().map_or_else(|mut ids| ids.find(|own| own == id), Some)
}
