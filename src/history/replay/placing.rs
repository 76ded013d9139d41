//! Finds the point in the history that a correction is meant for.

use crate::{
    club::{ClubGame, read_command},
    engine::Viewer,
    form::{BattleId, ClubCommand, Command, FormId, Pick, Refusal, Word, not_now, print_command, unreadable},
    history::{Amendment, Campaign, Direction, Entry, EntryForm, Target, past::HistoryCursor},
    names::{FactionId, Id, Named, Names, Subject},
    text::or_list,
};
use itertools::Itertools;

pub struct Place {
    /// How many commands stay as they are.
    pub kept: usize,
    pub turn: u32,
    /// The command that stands there now, if there is one.
    pub next: Option<Entry>,
    /// That command goes. Otherwise the new one is put before it.
    pub replaces: bool,
    pub command: Option<Command>,
}

impl Place {
    /// How many commands come before the first that is played again.
    pub fn following(&self) -> usize {
        self.kept + usize::from(self.replaces)
    }
}

/// A point at which the new words can be given.
struct Fit {
    kept: usize,
    command: Command,
    /// How many words it has in common with the command that stands there, from the first on.
    likeness: usize,
    /// Nothing more was entered before the phase was stepped.
    closes: bool,
    takes_orders: bool,
    /// The game of the same two sides to which the command that stands there gave a result.
    same_game: Option<BattleId>,
}

impl Campaign {
    pub(super) fn place(&self, Amendment { target, words, .. }: &Amendment) -> Result<Place, Refusal> {
        let place = match *target {
            Target::Command(number) => self.place_by_number(number, words)?,
            Target::Turn(turn) => self.place_in_turn(turn, words)?,
        };
        let steps = |entry: &Entry| entry.form.moves_on();
        if matches!(place.command, Some(Command::Step | Command::End)) || place.replaces && place.next.iter().any(steps)
        {
            return not_now("`step` and `end` cannot be corrected or put in; undo takes them back");
        }
        Ok(place)
    }

    /// Reads `words` in the `earlier` position, under today's seal. Orders that have been carried out are no secret.
    fn read_in(&self, earlier: &ClubGame, words: &[Word]) -> Result<Command, Refusal> {
        let viewer = self.game.club().organizer();
        let command = read_command(&earlier.redacted(viewer), words)?;
        let are_sealed = earlier.turn() == self.game.turn() && !self.game().hidden_orders(viewer).is_empty();
        if are_sealed { Ok(command) } else { read_command(earlier, words) }
    }

    fn place_by_number(&self, number: usize, words: &[Word]) -> Result<Place, Refusal> {
        let done = self.history.done();
        let unknown = || Refusal::NotNow(format!("there is no command {number}; the last is {}", done.len()));
        let line = number.checked_sub(1).and_then(|index| done.get(index)).ok_or_else(unknown)?;
        let command = (!words.is_empty()).then(|| self.read_in(self.after(number - 1)?.game(), words)).transpose()?;
        Ok(Place { kept: number - 1, turn: line.turn, next: Some(line.entry()?), replaces: true, command })
    }

    fn place_in_turn(&self, turn: u32, words: &[Word]) -> Result<Place, Refusal> {
        let fits = self.fits(turn, words)?;
        // The verb and its subject: a piece, a question, a battle or a roll.
        let alike = || fits.iter().filter(|fit| fit.likeness >= 2);
        let closing = || fits.iter().find(|fit| fit.closes);
        let (fit, replaces) = match &fits[0].command {
            // A question may come up several times in a turn.
            Command::Enter { form: FormId::Answer(label), .. } => {
                match alike().max_set_by_key(|fit| fit.likeness)[..] {
                    [] => (closing(), false),
                    [fit] => (Some(fit), true),
                    ref several => {
                        let numbers = or_list(several.iter().map(|fit| fit.kept + 1));
                        return unreadable(format!(
                            "{label} was answered more than once in turn {turn}; say which by its number: {numbers}"
                        ));
                    }
                }
            }
            // Of several, the last one counted.
            Command::Enter { form: FormId::Order(Subject::Piece(_)) | FormId::Result(_) | FormId::Roll, .. } => {
                alike().next_back().map_or((closing(), false), |fit| (Some(fit), true))
            }
            // A forgotten game comes after the others, so that it changes neither their draw nor what they earn.
            Command::Enter { form, .. } if form.records_game() => {
                match fits.iter().filter(|fit| fit.same_game.is_some()).collect_vec()[..] {
                    [] => (fits.iter().find(|fit| fit.closes && fit.takes_orders).or_else(closing), false),
                    [fit] => (Some(fit), true),
                    ref several => {
                        let ids = several.iter().filter_map(|fit| fit.same_game).map(|id| id.name(self.game.names()));
                        return unreadable(format!(
                            "more than one result was entered for them in turn {turn}; name the battle ({}), as in `result ID winner NAME`",
                            or_list(ids.unique())
                        ));
                    }
                }
            }
            // A faction's orders add up or replace each other as its rules say, if the new one comes last.
            _ => closing().map_or((alike().max_by_key(|fit| fit.likeness), true), |fit| (Some(fit), false)),
        };
        let (Fit { kept, command, .. }, replaces) = fit.map_or((&fits[0], false), |fit| (fit, replaces));
        let next = self.history.done().get(*kept).map(|line| line.entry()).transpose()?;
        Ok(Place { kept: *kept, turn, next, replaces, command: Some(command.clone()) })
    }

    /// Every point of `turn` at which `words` can be given. There is at least one, or the refusal says why not.
    fn fits(&self, turn: u32, words: &[Word]) -> Result<Vec<Fit>, Refusal> {
        if words.is_empty() {
            return unreadable("say what should have been entered; to drop a command, give its number");
        }
        let start = self.at_start_of(turn)?;
        let mut cursor = HistoryCursor::at(start.game());
        let mut fits = Vec::new();
        let mut refusals = Vec::new();
        let lines = self.history.done().iter().map(Some).chain([None]).enumerate().skip(start.history.lines.len());
        for (kept, line) in lines {
            let game = cursor.game()?;
            if game.turn() != turn {
                break;
            }
            let old = line.map(|line| cursor.wind(line, Direction::Forward)).transpose()?;
            match self.read_in(&game, words) {
                Ok(command) => {
                    let likeness = old.as_ref().map_or(0, |old| likeness(&command, old, game.names()));
                    let same_game = old.as_ref().and_then(|old| result_of_pair(&game, &command, old));
                    let closes = old.is_none_or(|old| old.form.moves_on());
                    let takes_orders = !game.subjects().is_empty();
                    fits.push(Fit { kept, command, likeness, closes, takes_orders, same_game });
                }
                Err(refusal) => refusals.push(refusal),
            }
        }
        // What the rules say where the command belongs tells more than that this is not the time for it.
        let rank = |refusal: &Refusal| matches!(refusal, Refusal::NotNow(_) | Refusal::Over);
        match refusals.into_iter().min_by_key(rank) {
            Some(refusal) if fits.is_empty() => not_now(format!("in turn {turn}: {refusal}")),
            None if fits.is_empty() => not_now(format!("nothing was played in turn {turn}")),
            _ => Ok(fits),
        }
    }
}

/// The battle to which `old` gave a result, if `new` records a game between the same two.
fn result_of_pair(game: &ClubGame, new: &Command, old: &Entry) -> Option<BattleId> {
    let Command::Enter { form, values } = new else { return None };
    let pair = values.iter().filter_map(FactionId::from_value).map(Id::Faction);
    let told =
        old.events.iter().filter(|_| form.records_game()).filter_map(|event| game.tell(event, Viewer::Public).ok()?);
    told.filter(|told| pair.clone().all(|side| told.about.contains(&side))).find_map(|told| Some(told.result?.0))
}

fn likeness(new: &Command, old: &Entry, names: &Names) -> usize {
    let form = EntryForm::of(new, names);
    // Settling a game is one way to give its result.
    let settles = matches!(form, EntryForm::Result(_)) && old.form == EntryForm::Club(ClubCommand::Settle);
    if form != old.form && !settles {
        return 0;
    }
    let pairs = Word::split(&print_command(new, names)).into_iter().zip(Word::split(&old.command));
    1 + pairs.skip(1).take_while(|(new, old)| new.text == old.text).count()
}
