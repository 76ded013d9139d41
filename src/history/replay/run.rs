//! Gives a script's commands again, each in its own turn and phase.

use super::{
    placing::Place,
    preview,
    script::{OldCommand, Script},
};
use crate::{
    club::{read_command, read_command_as},
    form::{Actor, ClubCommand, Command, FormId, Issued, Moment, Refusal, Status, Word, not_now, print_command},
    history::{Amendment, AuditEntry, Awaited, Campaign, Entry, past::Date},
    sorting::{OrderBy, Ordered},
};
use std::collections::{BTreeMap, VecDeque};

/// A command that could not be given again.
pub struct Misfit<'a> {
    pub given: &'a OldCommand,
    /// `None` if what it was for did not come up.
    pub refusal: Option<Refusal>,
}

pub struct Replay<'a> {
    pub campaign: Campaign,
    /// The corrected command, in canonical words.
    pub amended: Option<String>,
    pub misfits: Vec<Misfit<'a>>,
    /// What was supplied or took its default, with its turn.
    pub additions: Vec<(u32, Entry)>,
    /// The commands that the replay did not get to.
    pub unreached: Vec<&'a OldCommand>,
    pub stopped: bool,
    /// The commands of this phase that do not fit yet: questions and battles may come in another order.
    waiting: Vec<Misfit<'a>>,
    supplied: VecDeque<&'a str>,
    /// Why the first of those has not been taken.
    objection: Option<Refusal>,
    defaults: bool,
    /// The new numbers of proposals, by their old.
    proposals: BTreeMap<u32, u32>,
    /// The old batch that the last line belongs to.
    batch: Option<usize>,
    /// See [`Script::witnessed`].
    witnessed: BTreeMap<u32, Vec<String>>,
}

impl<'a> Replay<'a> {
    pub fn of(
        old: &Campaign,
        place: &Place,
        script: &'a Script,
        amendment: &'a Amendment,
        now: Moment,
    ) -> Result<Self, Refusal> {
        let mut replay = Self::start(old, place, amendment, now)?;
        replay.witnessed.clone_from(&script.witnessed);
        replay.play(script)?;
        for note in replay.campaign.history.record.iter_mut().skip(old.history.record.len()) {
            note.at = now.to_string();
        }
        Ok(replay)
    }

    /// The first thing that it stopped at, as the organizer of `old` may see it.
    pub fn awaited(&self, old: &Campaign) -> Option<Awaited> {
        self.stopped.then(|| preview::awaited(old, self.campaign.game()).into_iter().next()).flatten()
    }

    /// Goes back to `place`, and gives the corrected command at the time of the one that stood there.
    fn start(old: &Campaign, place: &Place, amendment: &'a Amendment, now: Moment) -> Result<Self, Refusal> {
        let mut campaign = old.after(place.kept)?;
        let issued = place.next.as_ref().map(|entry| entry.issued(old.game.names())).transpose();
        let at = issued.map_err(Refusal::Damaged)?.map_or(now, |issued| issued.at);
        let proposals = campaign.game.club().proposals.iter().map(|open| (open.number, open.number)).collect_tree();
        if let Some(command) = &place.command {
            campaign.batch(Issued::by_organizer(at)).apply(command)?;
        }
        Ok(Self {
            amended: place.command.as_ref().map(|command| print_command(command, campaign.game.names())),
            campaign,
            misfits: Vec::new(),
            additions: Vec::new(),
            unreached: Vec::new(),
            stopped: false,
            waiting: Vec::new(),
            supplied: amendment.supplied.iter().map(String::as_str).collect(),
            objection: None,
            defaults: amendment.defaults,
            proposals,
            batch: None,
            witnessed: BTreeMap::new(),
        })
    }

    fn play(&mut self, script: &'a Script) -> Result<(), Refusal> {
        for (index, given) in script.commands.iter().enumerate() {
            let later = &script.commands[index + 1..];
            if self.campaign.game.is_over() {
                self.unreached.extend(&script.commands[index..]);
                break;
            }
            self.give(given)?;
            // A question that the old line answers later, or has left open, is not for others to answer.
            let spoken_for = |label: &str| {
                later.iter().take_while(|later| later.date == given.date).any(|later| later.question() == Some(label))
                    || given.date == script.end && script.unanswered.iter().any(|open| open == label)
            };
            while self.waiting.iter().any(|misfit| misfit.given.question().is_some())
                && self.fill_in(given, &spoken_for)?
            {}

            let next = later.first().map_or(script.end, |next| next.date);
            if next > given.date && !self.advance(next, given)? {
                // Those that only wait for their turn were not reached either.
                let (unreached, misfits) = self
                    .waiting
                    .drain(..)
                    .partition::<Vec<_>, _>(|misfit| misfit.refusal.is_none() && misfit.given.question().is_some());
                self.unreached.extend(unreached.iter().map(|misfit| misfit.given).chain(later));
                self.misfits.extend(misfits);
                self.stopped = true;
                break;
            }
        }
        self.defaults = false;
        while let Some(last) = script.commands.last().filter(|_| !self.stopped)
            && self.fill_in(last, &|_| false)?
        {}
        self.misfits.append(&mut self.waiting);
        self.misfits.order_by_key(|misfit| misfit.given.number);
        Ok(())
    }

    /// Refuses what was supplied in vain.
    pub fn check_supplied(&self) -> Result<(), Refusal> {
        self.supplied.front().map_or(Ok(()), |unused| {
            let why = self.objection.as_ref().map_or("nothing waits for it".into(), Refusal::to_string);
            not_now(format!("`{unused}` fits nowhere in the replay: {why}"))
        })
    }

    fn date(&self) -> Date {
        Date::of(self.campaign.game())
    }

    fn give(&mut self, given: &'a OldCommand) -> Result<(), Refusal> {
        let in_its_phase = self.date() == given.date;
        if given.is_step() {
            // A step that would end the phase is left to `advance`, since more may have been entered after it.
            let mut trial = self.campaign.game().clone();
            if in_its_phase && trial.execute(given.issued, &Command::Step).is_ok() && Date::of(&trial) == given.date {
                self.repeat(given, &Command::Step)?;
            }
        } else if given.is_bound() && !in_its_phase {
            self.misfits.push(Misfit { given, refusal: None });
        } else if given.can_wait() {
            self.waiting.push(Misfit { given, refusal: None });
        } else if let Err(refusal) = self.attempt(given) {
            self.misfits.push(Misfit { given, refusal });
        }
        self.give_waiting();
        Ok(())
    }

    /// Gives all the waiting commands that fit, the earliest first.
    fn give_waiting(&mut self) {
        let mut index = 0;
        while let Some(given) = self.waiting.get(index).map(|misfit| misfit.given) {
            match self.attempt(given) {
                Ok(()) => {
                    self.waiting.remove(index);
                    index = 0;
                }
                Err(refusal) => {
                    let known = &mut self.waiting[index].refusal;
                    *known = known.take().or(refusal);
                    index += 1;
                }
            }
        }
    }

    fn attempt(&mut self, given: &OldCommand) -> Result<(), Option<Refusal>> {
        let words = given.words_in(self.campaign.game(), &self.proposals).ok_or(None)?;
        let proposed = self.campaign.game.club().proposed;
        self.repeat(given, &read_command(self.campaign.game(), &words)?)?;
        let number = Some(self.campaign.game.club().proposed).filter(|&number| number > proposed);
        self.proposals.extend(given.proposal.zip(number));
        Ok(())
    }

    /// Applies `command` as `given` was issued, and in the same batch.
    fn repeat(&mut self, given: &OldCommand, command: &Command) -> Result<Status, Refusal> {
        let lines = self.campaign.history.lines.len();
        let notes = self.campaign.history.record.len();
        let turn = self.campaign.game.turn();
        self.campaign.game.close_as(self.witnessed.get(&turn).cloned());
        let mut batch = self.campaign.batch(given.issued);
        batch.replays = true;
        let status = batch.apply(command);
        self.campaign.game.close_as(None);
        let status = status?;
        let history = &mut self.campaign.history;
        // What it puts on the record is there from the first time, but for a hash or a word that is new.
        let mut added = history.record.split_off(notes);
        added.retain(|note| matches!(note.kind, AuditEntry::OrdersClosed { .. } | AuditEntry::WordGiven { .. }));
        history.record.append(&mut added);
        if history.lines.len() > lines && self.batch.replace(given.batch) == Some(given.batch) {
            history.join_last()?;
        }
        Ok(status)
    }

    /// Steps on to `date`, as `step` did. Returns false if something is awaited that nobody has given.
    fn advance(&mut self, date: Date, step: &OldCommand) -> Result<bool, Refusal> {
        while self.date() < date && !self.campaign.game.is_over() {
            let before = self.date();
            let lines = self.campaign.history.lines.len();
            self.repeat(step, &Command::Step)?;
            if self.date() == before {
                self.give_waiting();
            } else {
                self.misfits.append(&mut self.waiting);
            }
            if self.campaign.history.lines.len() == lines && !self.fill_in(step, &|_| false)? {
                return Ok(false);
            }
        }
        self.misfits.append(&mut self.waiting);
        Ok(true)
    }

    /// Gives one thing that is awaited, from what was supplied or by default. Returns whether there was one.
    fn fill_in(&mut self, after: &OldCommand, spoken_for: &dyn Fn(&str) -> bool) -> Result<bool, Refusal> {
        let game = self.campaign.game();
        let is_awaited = |command: &Command| match command {
            Command::Enter { form: FormId::Answer(label), .. } => !spoken_for(label),
            Command::Enter { form: FormId::Result(battle), .. } => game.unplayed().contains(battle),
            Command::Enter { form: FormId::Roll, .. } => !game.awaited_rolls().is_empty(),
            Command::Enter { form: FormId::Club(ClubCommand::Word), .. } => game.witness().is_some(),
            _ => false,
        };
        let supplied = self.supplied.front().and_then(|words| {
            let read = read_command_as(game, Actor::Organizer, &Word::split(words));
            read.map_err(|refusal| self.objection = Some(refusal)).ok().filter(is_awaited)
        });
        let unanswered = game.questions().iter().find(|open| self.defaults && !spoken_for(&open.label));
        let command = match (supplied, unanswered) {
            (Some(command), _) => {
                self.supplied.pop_front();
                self.objection = None;
                command
            }
            (None, Some(open)) => game.read_answer(&open.label, &Word::split(&open.default))?,
            (None, None) => return Ok(false),
        };
        self.additions.push((game.turn(), Entry::of(&command, game)));
        self.campaign.batch(Issued::by_organizer(after.issued.at)).apply(&command)?;
        self.batch = None;
        self.give_waiting();
        Ok(true)
    }
}
