//! Orders that a general gave and that do not stand. Nobody may be left to find that out when the turn is played.
//!
//! They are kept beside the history, since an undo must be able to add one.

use super::{Campaign, Entry, EntryForm, Line};
use crate::{
    club::{Lost, View},
    engine::{Audience, Viewer},
    form::{ClubCommand, Command, FormId, Issued, Moment, Pick, Refusal},
    names::{FactionId, Named, Names, Subject},
    text::and_list,
};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Loss {
    /// In which it was given.
    turn: u32,
    /// In which its general is told.
    told_in: u32,
    faction: String,
    command: String,
    form: EntryForm,
    cause: Cause,
    /// It holds while the number of commands that are done is from `since` to below `until`, so undo and redo move it.
    since: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    until: Option<usize>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Cause {
    Undo,
    Restore,
    Correction,
    Overruling,
    /// A sealed organizer entered it, and it fits the faction's secret orders. Only its general may learn that.
    Fits,
    /// The same, but it does not fit, for this reason.
    Clashes(String),
}

impl Loss {
    fn holds(&self, turn: u32, done: usize) -> bool {
        self.told_in == turn && (self.since..self.until.unwrap_or(usize::MAX)).contains(&done)
    }

    fn text(&self, names: &Names) -> String {
        let words = match (&self.form, self.command.split_once(' ')) {
            (EntryForm::Order(_), Some((_, order))) => order,
            _ => &self.command,
        };
        let turn = if self.turn == self.told_in { String::new() } else { format!(" of turn {}", self.turn) };
        let what = format!("`{}`{turn}", names.spoken(words));
        match &self.cause {
            Cause::Undo => format!("{what} was taken back by the organizer's undo."),
            Cause::Restore => format!("{what} was lost when the campaign was put back to a backup."),
            Cause::Correction => format!("{what} was lost when the organizer corrected the campaign."),
            Cause::Overruling => format!("{what} lapsed with a ruling of the organizer."),
            Cause::Fits => {
                format!("The organizer entered {what}, and it stands. Say that you are ready if it is right.")
            }
            Cause::Clashes(why) => {
                format!("The organizer entered {what}, but it is refused by your other orders: {why}.")
            }
        }
    }
}

impl Campaign {
    /// The position as `viewer` may see it, with what the history adds to that.
    pub fn view(&self, viewer: Viewer) -> View {
        let mut view = self.game.view(viewer);
        let names = self.game.names();
        let turn = self.game.turn();
        let done = self.history.done().len();
        let lost = |loss: &Loss| {
            let faction = names.faction_with_id(&loss.faction).filter(|_| !self.game.is_over())?;
            let subject = loss
                .form
                .ordered(names)
                .filter(|&subject| loss.turn == turn && view.forms.contains(&FormId::Order(subject)));
            let text = viewer.sees(Audience::Only(faction)).then(|| loss.text(names));
            // Not even the number of another faction's orders is told.
            (subject.is_some() || text.is_some()).then_some(Lost { faction, subject, text })
        };
        let losses = self.history.lost.iter().filter(|loss| loss.holds(turn, done));
        view.lost = losses.filter_map(lost).dedup().collect();
        view
    }

    /// What the organizer may pass on to one faction, or else to all. It holds nothing that a seal hides.
    pub fn view_to_pass_on(&self, reader: Option<FactionId>) -> View {
        let Some(faction) = reader else { return self.view(Viewer::Public) };
        let mut view = self.view(Viewer::Faction(faction));
        let known = self.game.club().organizer();
        view.game.questions = view.questions.iter().filter_map(|question| question.seen_by(known)).collect();
        view.lost = self.view(known).lost;
        view
    }

    /// `show --json`.
    pub fn json(&self, viewer: Viewer) -> serde_json::Value {
        self.game.json_of(&self.view(viewer))
    }

    /// Notes the loss of an order, which holds from now on, but not if what has been done so far is undone.
    pub(super) fn lose(&mut self, subject: Subject, command: String, cause: Cause) {
        let turn = self.game.turn();
        let since = self.history.done().len();
        let faction = self.game.names().faction(subject.faction()).id.clone();
        let form = EntryForm::Order(subject.value().id(self.game.names()));
        self.history.lost.push(Loss { turn, told_in: turn, faction, command, form, cause, since, until: None });
    }

    /// Notes that a general's own command, the one with this `number`, is undone. Redo brings it back.
    pub(super) fn lose_to_undo(&mut self, turn: u32, number: usize, entry: &Entry) {
        let Some(faction) = entry.by.clone() else { return };
        let command = entry.command.clone();
        let form = entry.form.clone();
        let loss =
            Loss { turn, told_in: turn, faction, command, form, cause: Cause::Undo, since: 0, until: Some(number) };
        if !self.history.lost.contains(&loss) {
            self.history.lost.push(loss);
        }
    }

    /// The command that has just been given makes up for an earlier one about the same thing, and `ready` for all.
    pub(super) fn make_up_for_losses(&mut self, command: &Command, entry: &Entry) {
        let turn = self.game.turn();
        let done = self.history.done().len();
        let ready = match command {
            Command::Enter { form: FormId::Club(ClubCommand::Ready), values } => values.first(),
            _ => None,
        };
        let ready = ready.map(|faction| faction.id(self.game.names()));
        for loss in self.history.lost.iter_mut().filter(|loss| loss.holds(turn, done)) {
            let has_subject = matches!(entry.form, EntryForm::Order(_) | EntryForm::Answer(_) | EntryForm::Result(_));
            let same_thing =
                loss.turn == turn && loss.form == entry.form && (has_subject || loss.command == entry.command);
            if same_thing || ready.as_ref() == Some(&loss.faction) {
                loss.until = Some(done);
            }
        }
    }

    /// Takes over from `old`, another line of play. Notes the orders and goes that only it has, but for the command
    /// that is `replaced` on purpose, and says whose they are.
    pub(super) fn lose_what_only(
        &mut self,
        old: &Self,
        replaced: Option<usize>,
        cause: &Cause,
        now: Moment,
    ) -> Result<Option<String>, Refusal> {
        let turn = self.game.turn();
        let done = self.history.done().len();
        let shared = old.history.done().iter().zip(self.history.done()).take_while(|(old, new)| old == new).count();
        let key = |line: &Line| line.entry().map(|entry| (line.turn, entry.command));
        let mut kept: Vec<(u32, String)> = self.history.done()[shared..].iter().map(key).try_collect()?;
        let still_open = old.history.lost.iter().filter(|loss| loss.holds(turn, old.history.done().len()));
        let mut losses = still_open.map(|loss| Loss { since: 0, until: None, ..loss.clone() }).collect_vec();
        let mut losers = Vec::new();
        for (index, line) in old.history.done().iter().enumerate().skip(shared) {
            // The old line may be the damaged one, which is why it is left.
            let Ok(entry) = line.entry() else { continue };
            let Some(faction) = old.general_of(&entry).filter(|_| entry.by.is_some() || Some(index) != replaced) else {
                continue;
            };
            if let Some(twin) = kept.iter().position(|new| (new.0, &new.1) == (line.turn, &entry.command)) {
                kept.remove(twin);
                continue;
            }
            losers.push(faction);
            let faction = old.game.names().faction(faction).id.clone();
            let told_in = line.turn.max(turn);
            let Entry { command, form, .. } = entry;
            let loss =
                Loss { turn: line.turn, told_in, faction, command, form, cause: cause.clone(), since: 0, until: None };
            // Later turns will be played from other positions, and the record says why.
            losses.extend((told_in <= turn + 1).then_some(loss));
        }
        self.history.lost.retain(|own| own.holds(turn, done) && !losses.iter().any(|loss| loss.command == own.command));
        self.history.lost.extend(losses);

        losers = losers.into_iter().sorted().dedup().collect();
        for &faction in &losers {
            self.batch(Issued::by_organizer(now)).await_again(faction)?;
        }
        Ok(losses_sentence(&losers, old.game.names()))
    }

    /// Whose order or go `entry` is, whoever typed it.
    fn general_of(&self, entry: &Entry) -> Option<FactionId> {
        let names = self.game.names();
        let subject = match &entry.form {
            EntryForm::Answer(label) => {
                let answer = Command::Enter { form: FormId::Answer(label.clone()), values: Vec::new() };
                names.subjects_in(label).next().filter(|_| entry.by.is_some() || self.game.is_order(&answer))
            }
            form => form.ordered(names),
        };
        subject.map(Subject::faction)
    }
}

/// Tells the organizer whose orders are lost.
pub(super) fn losses_sentence(factions: &[FactionId], names: &Names) -> Option<String> {
    let whose = and_list(factions.iter().map(|faction| faction.name(names)));
    (!factions.is_empty()).then(|| format!("Orders of {whose} are lost. Their seats and briefings say which, and why."))
}

/// As a new command takes the place of those that were undone, with `done` commands before it.
pub(super) fn forget_undone(losses: &mut Vec<Loss>, turn: u32, done: usize) {
    losses.retain(|loss| loss.since <= done && loss.told_in >= turn);
    losses.iter_mut().for_each(|loss| loss.until = loss.until.filter(|&until| until <= done));
}
