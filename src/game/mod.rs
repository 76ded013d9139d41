//! A position of any rule set behind one interface, which is all that the layers above see of the rules.

mod guide;
mod house_guide;
mod rule_set;
mod survey;
mod wording;
mod words;

pub use guide::{Detail, Guide};
pub use house_guide::{Topic, Trial};
pub use rule_set::RuleSet;
pub use survey::{Survey, verbs_of};
pub use wording::{long_name, wording};

use crate::{
    bots::{Bot, DueGame},
    dice::{Face, Secret, Stream},
    document::{Diagnosis, Fault, Source},
    engine::{
        AwaitedRoll, EventText, Focus, GameView, Info, LoggedEvent, OVER, Page, Position, Progress, Question, Roll,
        SavedPosition, Viewer, Witnessing, logged, saved, teams,
    },
    forecast::Forecasts,
    form::{
        BattleId, ClubCommand, Command, Field, Filler, Form, FormId, Halt, Issued, Refusal, Status, Term, Terms, Value,
    },
    map::SectionId,
    names::{FactionId, Names, Subject},
    overrule::Overrule,
};
use serde_json::Value as Json;

/// Implemented once, for every rule set.
pub trait Game: Send + Sync {
    fn info(&self) -> &'static Info;
    fn names(&self) -> &Names;
    fn turn(&self) -> u32;
    fn last_turn(&self) -> Option<u32>;
    /// The phase's id, or `over`.
    fn phase(&self) -> &'static str;
    fn phases(&self) -> &'static [Term];
    /// The commands that it adds to those of every rule set.
    fn actions(&self) -> Vec<&'static Term>;
    fn questions(&self) -> &[Question];
    /// Where players go by turns, whose go it is.
    fn whose_go(&self) -> Option<FactionId>;
    fn awaited_rolls(&self) -> &[AwaitedRoll];
    fn witnessing(&self) -> &Witnessing;
    /// Takes the witness's word for the closed orders.
    fn take_word(&mut self, word: String);
    /// Has the next step close the turn with these orders' hash, whatever the orders are now.
    fn close_as(&mut self, orders: Option<Vec<String>>);
    /// The battles whose results the phase waits for.
    fn unplayed(&self) -> Vec<BattleId>;
    fn is_out(&self, faction: FactionId) -> bool;
    /// Who has won, or would if the campaign ended now.
    fn leaders(&self) -> Vec<FactionId>;
    fn is_over(&self) -> bool {
        self.phase() == OVER
    }

    /// The orders, results and actions that can be entered now.
    fn forms(&self) -> Vec<FormId>;
    /// Those that take an order now.
    fn subjects(&self) -> Vec<Subject>;
    /// Runs a form without entering it. Returns the values for a [`Command::Enter`].
    fn fill(&self, form: &FormId, filler: &mut dyn Filler) -> Result<Vec<Value>, Halt>;
    /// Whether it is an order or, where players go by turns, a go.
    fn is_order(&self, command: &Command) -> bool;
    /// Refuses the command with no change, or applies it. Who may give it is the club's business.
    fn execute(&mut self, issued: Issued, command: &Command) -> Result<Status, Refusal>;
    /// Asks for an overruling that tells `viewer` no secret. Returns the game that it leads to.
    fn overrule(&self, command: ClubCommand, viewer: Viewer, form: &mut Form) -> Result<Box<dyn Game>, Halt>;
    /// The rules may leave those who are away out of a game.
    fn set_absent(&mut self, absent: Vec<FactionId>);
    /// The verb of a standing order that is a bare list of sections, and the sections that a faction could list.
    fn standing_targets(&self, faction: FactionId) -> Option<(&'static Term, Vec<SectionId>)>;
    /// Whether the dice can pick a newcomer's start.
    fn draws_starts(&self) -> bool;
    /// Rolls a die that no rule asks for.
    fn roll(&mut self, label: String, sides: Face) -> Roll;
    /// The last command's events and rolls, in their saved form.
    fn account(&self) -> (Vec<Json>, Vec<Json>);
    /// A saved event in words; `None` if it is not for `viewer`.
    fn tell(&self, event: &Json, viewer: Viewer) -> Result<Option<EventText>, String>;

    fn view(&self, viewer: Viewer) -> GameView;
    fn page(&self, viewer: Viewer, focus: Focus) -> Option<Page>;
    /// The game's keys of `show --json`.
    fn json_of(&self, view: &GameView) -> Json;
    /// What the pending orders that `viewer` may read could lead to, by the odds alone.
    fn forecast(&self, viewer: Viewer) -> Page;
    /// The rules in force, as a file to edit.
    fn house_file(&self) -> String;
    /// The same, to read.
    fn house_page(&self) -> Page;
    /// A numbered ruling, with what the club has changed.
    fn ruling(&self, number: &str) -> Option<Page>;
    /// A file of house rules, as the text that `overrule house` takes.
    fn house_line(&self, source: &Source, load: &crate::engine::Loader) -> Result<String, Diagnosis>;
    /// What such a text would change. It is refused if that is nothing.
    fn house_changes(&self, line: &str) -> Result<Vec<String>, Refusal>;
    /// A copy whose forms tell `viewer` no secret.
    fn redacted(&self, viewer: Viewer) -> Box<dyn Game>;
    /// Whether the secret orders of the subject's faction could make this order illegal.
    fn may_clash(&self, subject: Subject, values: &[Value]) -> bool;

    /// A bot's answers to the open questions of `faction` or, if it has none, the orders that the faction still lacks.
    /// They are legal when applied in order. `luck` breaks ties.
    fn bot_commands(&self, faction: FactionId, luck: u64) -> Vec<Command>;
    /// Enters a bot's answer to the first open question, if it has one, and says whether that was a go.
    fn answer_by_bot(&mut self, luck: u64) -> Option<bool>;
    /// How much a random bot likes `option`, as a weight.
    fn appeal(&self, form: &FormId, field: &Field, option: &Value) -> u32;
    /// The games that a simulation plays before it steps.
    fn games_due(&self) -> Vec<DueGame>;
    /// The position as everyone may see it, for bots to play on with other dice, up to `last_turn`.
    fn rehearsal(&self, secret: Secret, last_turn: u32) -> Box<dyn Game>;

    fn secret(&self) -> &Secret;
    fn board(&self) -> Json;
    /// All that commands change, in its saved form.
    fn position(&self) -> Json;
    /// The same campaign at another of its saved positions.
    fn at_position(&self, position: SavedPosition) -> Result<Box<dyn Game>, Fault>;
    /// The same position with other dice.
    fn with_secret(&self, secret: Secret) -> Box<dyn Game>;
}

impl dyn Game + '_ {
    /// Whether the rule set counts games that nobody announced.
    pub fn has_unannounced_games(&self) -> bool {
        self.actions().iter().any(|action| action.is_result)
    }

    /// The orders that are given and that `viewer` may not read yet.
    pub fn hidden_orders(&self, viewer: Viewer) -> Vec<(Subject, String)> {
        if viewer == Viewer::Organizer {
            return Vec::new();
        }
        let [all, seen] = [Viewer::Organizer, viewer].map(|viewer| self.view(viewer).panes.orders);
        let hidden = all.into_iter().zip(seen).filter(|(line, seen)| line.order != seen.order);
        hidden.filter_map(|(line, _)| Some((line.subject, line.order?))).collect()
    }
}

impl<R: Overrule + Forecasts + Bot> Game for Position<R> {
    fn info(&self) -> &'static Info {
        R::INFO
    }
    fn names(&self) -> &Names {
        &self.names
    }
    fn turn(&self) -> u32 {
        self.progress.turn
    }
    fn last_turn(&self) -> Option<u32> {
        self.progress.settings.turns
    }
    fn phase(&self) -> &'static str {
        self.phase()
    }
    fn phases(&self) -> &'static [Term] {
        R::Phase::TERMS
    }
    fn actions(&self) -> Vec<&'static Term> {
        R::INFO.pacts.iter().chain(R::Action::TERMS).collect()
    }
    fn questions(&self) -> &[Question] {
        &self.progress.questions
    }
    fn whose_go(&self) -> Option<FactionId> {
        self.whose_go()
    }
    fn awaited_rolls(&self) -> &[AwaitedRoll] {
        &self.progress.awaited_rolls
    }
    fn witnessing(&self) -> &Witnessing {
        &self.progress.witnessing
    }
    fn take_word(&mut self, word: String) {
        self.take_word(word);
    }
    fn close_as(&mut self, orders: Option<Vec<String>>) {
        self.posted_orders = orders;
    }
    fn unplayed(&self) -> Vec<BattleId> {
        self.unplayed()
    }
    fn is_out(&self, faction: FactionId) -> bool {
        !self.state.in_play().contains(&faction)
    }
    fn leaders(&self) -> Vec<FactionId> {
        self.progress.winners.clone().unwrap_or_else(|| self.leaders())
    }

    fn forms(&self) -> Vec<FormId> {
        self.forms()
    }
    fn subjects(&self) -> Vec<Subject> {
        self.subjects()
    }
    fn fill(&self, form: &FormId, filler: &mut dyn Filler) -> Result<Vec<Value>, Halt> {
        self.fill_values(form, filler)
    }
    fn is_order(&self, command: &Command) -> bool {
        match command {
            Command::Enter { form: FormId::Answer(label), .. } => R::is_go(label),
            _ => matches!(command, Command::Enter { form: FormId::Order(_), .. }),
        }
    }
    fn execute(&mut self, issued: Issued, command: &Command) -> Result<Status, Refusal> {
        self.apply(issued, command)
    }
    fn overrule(&self, command: ClubCommand, viewer: Viewer, form: &mut Form) -> Result<Box<dyn Game>, Halt> {
        Ok(Box::new(crate::overrule::form(self, command, viewer, form)?))
    }
    fn set_absent(&mut self, absent: Vec<FactionId>) {
        self.absent = absent;
    }
    fn standing_targets(&self, faction: FactionId) -> Option<(&'static Term, Vec<SectionId>)> {
        R::STANDING_VERB.map(|verb| (verb, self.state.standing_targets(self.world(), faction)))
    }

    fn draws_starts(&self) -> bool {
        R::DRAWN_START.is_some()
    }

    fn roll(&mut self, label: String, sides: Face) -> Roll {
        let witnessing = &self.progress.witnessing;
        let face = witnessing.key(&self.secret, Stream::Public, self.progress.turn, &label).face(&label, 0, sides);
        let after_word = witnessing.is_after_word(&label);
        self.progress.used_dice.insert(label.clone(), 1);
        Roll { label, sides, faces: vec![face], by_hand: 0, hidden: false, after_word }
    }
    fn account(&self) -> (Vec<Json>, Vec<Json>) {
        self.names.scope(|| (self.events.iter().map(logged).collect(), self.rolls.iter().map(logged).collect()))
    }
    fn tell(&self, event: &Json, viewer: Viewer) -> Result<Option<EventText>, String> {
        let logged = self.names.scope(|| LoggedEvent::<R::Event>::read(event));
        Ok(logged.ok_or_else(|| format!("unknown event {event}"))?.tell::<R>(&self.names, viewer))
    }

    fn view(&self, viewer: Viewer) -> GameView {
        GameView::of(self, viewer)
    }
    fn page(&self, viewer: Viewer, focus: Focus) -> Option<Page> {
        let (state, world) = self.seen_by(viewer);
        let mut page = state.page(world, focus)?;
        if focus == Focus::Standings && self.names.has_teams() {
            let view = self.view(viewer);
            teams::add_standings(&mut page, &view.teams, view.panes.look.score, &self.names);
        }
        Some(page)
    }
    fn json_of(&self, view: &GameView) -> Json {
        let (state, world) = self.seen_by(view.viewer);
        self.names.scope(|| view.json(state.json(world)))
    }
    fn forecast(&self, viewer: Viewer) -> Page {
        let Progress { turn, phase, stage, .. } = &self.progress;
        let (state, world) = self.seen_by(viewer);
        let forecast = (!self.is_over()).then(|| state.forecast(world, stage).with_bonuses(&self.own_bonuses()));
        crate::forecast::page(*turn, phase.id(), forecast)
    }
    fn house_file(&self) -> String {
        self.house_file()
    }
    fn house_page(&self) -> Page {
        self.house_page()
    }
    fn ruling(&self, number: &str) -> Option<Page> {
        self.ruling(number)
    }
    fn house_line(&self, source: &Source, load: &crate::engine::Loader) -> Result<String, Diagnosis> {
        self.house_line(source, load)
    }
    fn house_changes(&self, line: &str) -> Result<Vec<String>, Refusal> {
        crate::overrule::house_changes(self, line)
    }
    fn redacted(&self, viewer: Viewer) -> Box<dyn Game> {
        Box::new(self.redacted(viewer))
    }
    fn may_clash(&self, subject: Subject, values: &[Value]) -> bool {
        self.state.may_clash(self.world(), subject, values)
    }

    fn bot_commands(&self, faction: FactionId, luck: u64) -> Vec<Command> {
        crate::bots::commands(self, faction, luck)
    }
    fn answer_by_bot(&mut self, luck: u64) -> Option<bool> {
        let is_go = R::is_go(&self.progress.questions.first()?.label);
        crate::bots::answer_first(self, luck).map(|()| is_go)
    }
    fn appeal(&self, form: &FormId, field: &Field, option: &Value) -> u32 {
        self.state.appeal(self.world(), form, field, option)
    }
    fn games_due(&self) -> Vec<DueGame> {
        self.state.games_due(self.world())
    }
    fn rehearsal(&self, secret: Secret, last_turn: u32) -> Box<dyn Game> {
        Box::new(crate::bots::rehearsal(self, secret, last_turn))
    }

    fn secret(&self) -> &Secret {
        &self.secret
    }
    fn board(&self) -> Json {
        self.names.scope(|| saved(&self.board))
    }
    fn position(&self) -> Json {
        self.saved()
    }
    fn at_position(&self, position: SavedPosition) -> Result<Box<dyn Game>, Fault> {
        Ok(Box::new(self.at_position(position)?))
    }
    fn with_secret(&self, secret: Secret) -> Box<dyn Game> {
        let copy = Self::new(self.names.clone(), self.board.clone(), secret, self.progress.clone(), self.state.clone());
        Box::new(Self { viewer: self.viewer, absent: self.absent.clone(), ..copy })
    }
}
