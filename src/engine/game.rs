//! A position of any rule set, as front ends, saves and bots see it.

use super::{
    AwaitedRoll, BattleId, Command, FactionId, Field, Filler, Focus, FormId, Halt, Info, Issued, Names, Page, Question,
    Refusal, Sequel, Status, Subject, Term, Terms, Told, Value, View, Viewer, Whole,
    event::Happening,
    play::Play,
    saved::{logged, saved},
};
use crate::dice::Secret;
use serde::Deserialize;
use serde_json::{Value as Json, json};

/// The phase of a finished campaign.
pub const OVER: &str = "over";

/// Implemented once, for every rule set.
pub trait Game: super::tactics::Counsel + super::umpire::Forecast + Send + Sync {
    fn info(&self) -> &'static Info;
    fn names(&self) -> &Names;
    fn turn(&self) -> u32;
    /// The phase's id, or `over`.
    fn phase(&self) -> &'static str;
    fn phases(&self) -> &'static [Term];
    fn actions(&self) -> &'static [Term];
    /// What follows `overrule MATTER`.
    fn sequel_of(&self, matter: &str) -> Sequel;
    fn questions(&self) -> &[Question];
    /// The open questions as the rules would put them today. A save has the wording of the release that asked them.
    fn questions_afresh(&self) -> Vec<Question>;
    /// Where players go by turns, whose go it is.
    fn whose_go(&self) -> Option<FactionId>;
    fn club(&self) -> &super::Club;
    fn awaited_rolls(&self) -> &[AwaitedRoll];
    /// The battles whose results the phase waits for.
    fn unplayed(&self) -> Vec<BattleId>;

    fn is_over(&self) -> bool {
        self.phase() == OVER
    }

    /// The orders, results and actions that can be entered now.
    fn forms(&self) -> Vec<FormId>;
    /// Runs a form without entering it. Returns the values for a [`Command::Enter`].
    fn fill(&self, form: &FormId, filler: &mut dyn Filler) -> Result<Vec<Value>, Halt>;
    fn appeal(&self, form: &FormId, field: &Field, option: &Value) -> u32;
    /// Refuses the command with no change, or applies it.
    fn execute(&mut self, issued: Issued, command: &Command) -> Result<Status, Refusal>;
    /// Notes when each battle came up, but for those that are `older` than their fixtures.
    /// It is apart from [`Self::execute`] because simulations have no use for it.
    fn keep_diary(&mut self, now: super::Moment, older: &[BattleId]);
    /// The last command's events and rolls, in their saved form.
    fn account(&self) -> (Vec<Json>, Vec<Json>);
    /// A saved event in words; `None` if it is not for `viewer`.
    fn tell(&self, event: &Json, viewer: Viewer) -> Result<Option<Told>, String>;

    fn view(&self, viewer: Viewer) -> View;
    fn page(&self, viewer: Viewer, focus: Focus) -> Option<Page>;
    /// The output of `show --json`.
    fn json_of(&self, view: &View) -> Json;

    fn json(&self, viewer: Viewer) -> Json {
        self.json_of(&self.view(viewer))
    }

    /// A copy whose forms tell `viewer` no secret.
    fn redacted(&self, viewer: Viewer) -> Box<dyn Game>;
    /// Whether the secret orders of the subject's faction could make this order illegal.
    fn may_clash(&self, subject: Subject, values: &[Value]) -> bool;

    fn secret(&self) -> &Secret;
    fn board(&self) -> Json;
    /// All that commands change, in its saved form.
    fn position(&self) -> Json;
    /// Replaces the position, unless the new one is unsound.
    fn restore(&mut self, position: &Json) -> Result<(), String>;
    /// The same position with other dice.
    fn with_secret(&self, secret: Secret) -> Box<dyn Game>;

    fn copy(&self) -> Box<dyn Game> {
        self.with_secret(self.secret().clone())
    }
}

impl<R: Whole> Game for Play<R> {
    fn info(&self) -> &'static Info {
        R::INFO
    }

    fn names(&self) -> &Names {
        &self.names
    }

    fn turn(&self) -> u32 {
        self.progress.turn
    }

    fn phase(&self) -> &'static str {
        if self.progress.winners.is_some() { OVER } else { self.progress.phase.id() }
    }

    fn phases(&self) -> &'static [Term] {
        R::Phase::TERMS
    }

    fn actions(&self) -> &'static [Term] {
        R::Action::TERMS
    }

    fn sequel_of(&self, matter: &str) -> Sequel {
        super::umpire::sequel_of::<R>(matter)
    }

    fn questions(&self) -> &[Question] {
        &self.progress.questions
    }

    fn questions_afresh(&self) -> Vec<Question> {
        let mut draft = self.draft();
        draft.run_steps();
        draft.progress.questions
    }

    fn whose_go(&self) -> Option<FactionId> {
        self.questions().iter().find(|question| R::is_go(&question.label))?.faction
    }

    fn club(&self) -> &super::Club {
        &self.progress.club
    }

    fn awaited_rolls(&self) -> &[AwaitedRoll] {
        &self.progress.awaited_rolls
    }

    fn unplayed(&self) -> Vec<BattleId> {
        if self.is_over() { Vec::new() } else { self.state.unplayed(self.world()) }
    }

    fn forms(&self) -> Vec<FormId> {
        if self.is_over() { Vec::new() } else { self.state.forms(self.world()) }
    }

    fn fill(&self, form: &FormId, filler: &mut dyn Filler) -> Result<Vec<Value>, Halt> {
        self.fill_form(form, self.viewer, filler).map(|(_, values)| values)
    }

    fn appeal(&self, form: &FormId, field: &Field, option: &Value) -> u32 {
        self.state.appeal(self.world(), form, field, option)
    }

    fn execute(&mut self, issued: Issued, command: &Command) -> Result<Status, Refusal> {
        self.apply(issued, command)
    }

    fn keep_diary(&mut self, now: super::Moment, older: &[BattleId]) {
        self.list_fixtures(&|battle| (!older.contains(&battle)).then_some(now.at));
    }

    fn account(&self) -> (Vec<Json>, Vec<Json>) {
        self.names.scope(|| (self.events.iter().map(logged).collect(), self.rolls.iter().map(logged).collect()))
    }

    fn tell(&self, event: &Json, viewer: Viewer) -> Result<Option<Told>, String> {
        let happening = self.names.scope(|| Happening::<R::Event>::deserialize(event));
        Ok(happening.map_err(|_| format!("unknown event {event}"))?.tell::<R>(&self.names, viewer))
    }

    fn view(&self, viewer: Viewer) -> View {
        View::of(self, viewer)
    }

    fn page(&self, viewer: Viewer, focus: Focus) -> Option<Page> {
        self.state.page(self.world(), viewer, focus)
    }

    fn json_of(&self, view: &View) -> Json {
        self.names.scope(|| view.json(self.state.json(self.world(), view.viewer)))
    }

    fn redacted(&self, viewer: Viewer) -> Box<dyn Game> {
        Box::new(Self::redacted(self, viewer))
    }

    fn may_clash(&self, subject: Subject, values: &[Value]) -> bool {
        self.state.may_clash(self.world(), subject, values)
    }

    fn secret(&self) -> &Secret {
        &self.secret
    }

    fn board(&self) -> Json {
        self.names.scope(|| saved(&self.board))
    }

    fn position(&self) -> Json {
        self.names.scope(|| {
            json!({ "factions": saved(&self.names.factions), "progress": saved(&self.progress), "state": saved(&self.state) })
        })
    }

    fn restore(&mut self, position: &Json) -> Result<(), String> {
        *self = self.at_position(position)?;
        Ok(())
    }

    fn with_secret(&self, secret: Secret) -> Box<dyn Game> {
        let copy = Self::new(self.names.clone(), self.board.clone(), secret, self.progress.clone(), self.state.clone());
        Box::new(Self { viewer: self.viewer, ..copy })
    }
}
