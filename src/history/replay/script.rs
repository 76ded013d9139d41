//! The commands to be given again, each with what it meant when it was first given.
//!
//! Words alone are not enough. In the new line of play "battle 3" or "the battle in 37" may be between other sides,
//! and the game that was played may have another number.

use crate::{
    club::ClubGame,
    engine::{BattleView, Question, Viewer},
    form::{ClubCommand, Field, Filler, FormId, Halt, Issued, Label, Refusal, Value, Word},
    history::{
        Campaign, Direction, Entry, EntryForm,
        past::{Date, HistoryCursor},
    },
    map::SectionId,
    names::{FactionId, Named, Names, PieceId},
};
use itertools::Itertools;
use std::collections::BTreeMap;

pub struct Script {
    pub commands: Vec<OldCommand>,
    /// Where the campaign stands now.
    pub end: Date,
    /// The labels of the questions that are open now.
    pub unanswered: Vec<String>,
    /// By turn, the closed orders that a witness has given a word for.
    pub witnessed: BTreeMap<u32, Vec<String>>,
}

pub struct OldCommand {
    pub number: usize,
    pub turn: u32,
    pub date: Date,
    /// Without its patch and events.
    pub entry: Entry,
    pub issued: Issued,
    /// The number of the first command of its batch.
    pub batch: usize,
    /// The number that it got as a proposal.
    pub proposal: Option<u32>,
    words: Vec<Word>,
    meaning: Meaning,
}

enum Meaning {
    Plain,
    Answer(QuestionKey),
    /// The word at this index names the battle.
    Battle(usize, BattleKey),
    /// It settles several of these at once.
    Battles(Vec<BattleKey>),
    /// The second word is a proposal's number.
    Verdict,
}

/// What makes a battle the same one in two lines of play. Its points may differ, since the game has been played.
#[derive(PartialEq)]
struct BattleKey {
    at: Option<SectionId>,
    sides: Vec<(Vec<FactionId>, Option<PieceId>)>,
}

impl BattleKey {
    fn of(battle: &BattleView) -> Self {
        let sides = battle.rivals.iter().map(|rival| (rival.factions.iter().copied().sorted().collect(), rival.piece));
        Self { at: battle.at, sides: sides.sorted().collect() }
    }
}

/// What makes a question the same one in two lines of play, however it is worded.
struct QuestionKey {
    label: String,
    rule: String,
    /// See [`Label::numbered`].
    key: Option<String>,
}

impl QuestionKey {
    fn of(question: &Question, game: &ClubGame) -> Self {
        let mut listener = KeyListener(None);
        let _ = game.fill(&FormId::Answer(question.label.clone()), &mut listener);
        Self { label: question.label.clone(), rule: question.rule.clone(), key: listener.0 }
    }

    fn fits(&self, open: &Question, game: &ClubGame) -> bool {
        self.label == open.label
            && self.rule == open.rule
            && (self.key.is_none() || self.key == Self::of(open, game).key)
    }
}

/// Stops a question's form once it has heard the key.
struct KeyListener(Option<String>);

impl Filler for KeyListener {
    fn hear(&mut self, question: &Label) {
        self.0.clone_from(&question.key);
    }

    fn fill(&mut self, _: &Field, _: &Names) -> Result<Value, Halt> {
        Err(Halt::Paused)
    }
}

/// With what is secret of them, unlike [`ClubGame::battles`].
fn battles(game: &ClubGame) -> Vec<BattleView> {
    game.view(Viewer::Organizer).game.panes.battles
}

impl Script {
    /// The commands after the first `skipped`.
    pub fn read(campaign: &Campaign, skipped: usize) -> Result<Self, Refusal> {
        let start = campaign.after(skipped)?;
        let now = campaign.game();
        let mut cursor = HistoryCursor::at(start.game());
        let mut commands = Vec::<OldCommand>::new();
        let mut witnessed = BTreeMap::new();
        for (number, line) in (1..).zip(campaign.history.done()).skip(skipped) {
            let entry = line.entry()?;
            let date = cursor.date();
            let words = Word::split(&entry.command);
            let meaning = Meaning::of(&entry, &words, &cursor)?;
            cursor.apply(line.turn, &entry, Direction::Forward)?;
            if entry.form == EntryForm::Club(ClubCommand::Word) {
                witnessed.extend(cursor.game()?.witnessing().closing.clone().map(|it| (it.turn, it.orders)));
            }
            commands.push(OldCommand {
                number,
                turn: line.turn,
                date,
                issued: entry.issued(now.names()).map_err(Refusal::Damaged)?,
                batch: if entry.joined { commands.last().map_or(skipped, |last| last.batch) } else { number },
                proposal: entry.events.iter().find_map(|event| now.proposal_in(event)),
                meaning,
                words,
                entry: Entry { patch: Vec::new(), events: Vec::new(), ..entry },
            });
        }
        let unanswered = now.questions().iter().map(|question| question.label.clone()).collect();
        Ok(Self { commands, end: Date::of(now), unanswered, witnessed })
    }
}

impl Meaning {
    /// `before` is the position in which the command was given.
    fn of(entry: &Entry, words: &[Word], before: &HistoryCursor) -> Result<Self, Refusal> {
        Ok(match (&entry.form, entry.battle.and_then(|index| Some((index, words.get(index)?)))) {
            (EntryForm::Club(ClubCommand::Confirm | ClubCommand::Decline), _) => Self::Verdict,
            (EntryForm::Answer(label), _) => {
                let game = before.game()?;
                let asked = game.questions().iter().find(|asked| asked.label == *label);
                asked.map_or(Self::Plain, |asked| Self::Answer(QuestionKey::of(asked, &game)))
            }
            (form, Some((index, id))) => {
                let game = before.game()?;
                let battles = battles(&game);
                match battles.iter().find(|battle| battle.id.name(game.names()) == id.text) {
                    Some(battle) => Self::Battle(index, BattleKey::of(battle)),
                    None if *form == EntryForm::Club(ClubCommand::Settle) => {
                        Self::Battles(battles.iter().map(BattleKey::of).collect())
                    }
                    None => Self::Plain,
                }
            }
            _ => Self::Plain,
        })
    }
}

impl OldCommand {
    pub fn is_step(&self) -> bool {
        self.entry.form == EntryForm::Step
    }

    /// It means something only in its own phase.
    pub fn is_bound(&self) -> bool {
        !matches!(self.meaning, Meaning::Plain) || matches!(self.entry.form, EntryForm::Order(_))
    }

    /// What it is for may come up later in its phase than it did.
    pub fn can_wait(&self) -> bool {
        matches!(self.meaning, Meaning::Answer(_) | Meaning::Battle(..) | Meaning::Verdict)
            || self.entry.form == EntryForm::Club(ClubCommand::Word)
    }

    pub fn question(&self) -> Option<&str> {
        if let Meaning::Answer(asked) = &self.meaning { Some(&asked.label) } else { None }
    }

    /// The words that mean the same in `game`, or `None` if what it was for is not there.
    /// `proposals` has their new numbers by their old.
    pub fn words_in(&self, game: &ClubGame, proposals: &BTreeMap<u32, u32>) -> Option<Vec<Word>> {
        let with = |index: usize, text: String| {
            let mut words = self.words.clone();
            words.get_mut(index)?.text = text;
            Some(words)
        };
        match &self.meaning {
            Meaning::Plain => Some(self.words.clone()),
            Meaning::Answer(asked) => {
                game.questions().iter().any(|open| asked.fits(open, game)).then(|| self.words.clone())
            }
            Meaning::Battle(index, key) => {
                with(*index, same_battle(key, &self.words[*index].text, battles(game), game.names())?)
            }
            Meaning::Battles(known) => {
                battles(game).iter().all(|battle| known.contains(&BattleKey::of(battle))).then(|| self.words.clone())
            }
            Meaning::Verdict => with(1, proposals.get(&self.words.get(1)?.text.parse().ok()?)?.to_string()),
        }
    }

    /// Why [`Self::words_in`] found none.
    pub fn why_not(&self) -> &'static str {
        match self.meaning {
            Meaning::Plain => "its phase is not played",
            Meaning::Answer(_) => "this question is not asked",
            Meaning::Battle(..) => "these sides do not fight this battle",
            Meaning::Battles(_) => "other games are waiting",
            Meaning::Verdict => "this was not proposed",
        }
    }
}

/// The id of the battle that is `key`. Of two alike, only the one that still has `id` can be.
fn same_battle(key: &BattleKey, id: &str, battles: Vec<BattleView>, names: &Names) -> Option<String> {
    let ids = battles.iter().filter(|battle| BattleKey::of(battle) == *key).map(|battle| battle.id.name(names));
    ids.exactly_one().map_or_else(|mut ids| ids.find(|own| own == id), Some)
}
