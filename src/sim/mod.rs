//! Whole campaigns played by bots, through the same door as people's commands.

mod bot;

pub use bot::Bot;

use crate::{
    dice::Secret,
    document::{Diagnosis, Source},
    engine::{Campaign, Command, FormId, Game, History, Issued, Moment, Refusal, RuleSet, Status, Value},
    rules,
};
use serde::Serialize;

/// Counts over all campaigns played.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Totals {
    pub campaigns: u64,
    pub finished: u64,
    pub turns: u64,
    pub orders: u64,
    /// Battles that were fought; a postponement is not one.
    pub battles: u64,
}

/// Something that takes commands: a bare game, which is quick, or a campaign, which keeps its history.
pub trait Table {
    fn game(&self) -> &dyn Game;
    fn send(&mut self, issued: Issued, command: &Command) -> Result<Status, Refusal>;
}

impl Table for Box<dyn Game> {
    fn game(&self) -> &dyn Game {
        self.as_ref()
    }

    fn send(&mut self, issued: Issued, command: &Command) -> Result<Status, Refusal> {
        self.execute(issued, command)
    }
}

impl Table for Campaign {
    fn game(&self) -> &dyn Game {
        self.game()
    }

    fn send(&mut self, issued: Issued, command: &Command) -> Result<Status, Refusal> {
        self.batch(issued).apply(command)
    }
}

pub struct Simulation {
    start: Campaign,
    seed: u64,
}

impl Simulation {
    /// Campaigns from the rule set's example setup.
    pub fn new(rules: RuleSet, seed: u64) -> Result<Self, Diagnosis> {
        let setup = Source::new("the example setup", rules.info.example);
        Ok(Self { start: rules::found(&setup, &rules::bundled_only, Secret::from_seed(0))?.value, seed })
    }

    /// Plays the campaign with this number.
    pub fn play(&self, number: u64, totals: &mut Totals) {
        play(&mut self.fresh(number), Bot::new(self.seed, number), totals);
    }

    /// Plays the same campaign as [`Self::play`], and keeps it with its history.
    pub fn record(&self, number: u64, totals: &mut Totals) -> Campaign {
        let mut campaign = Campaign::new(format!("Simulation {}", self.seed), self.fresh(number), History::default());
        play(&mut campaign, Bot::new(self.seed, number), totals);
        campaign
    }

    /// The campaign with this number, before anything is played.
    pub fn fresh(&self, number: u64) -> Box<dyn Game> {
        self.start.game().with_secret(Secret::from_seed(i128::from(number) << 64 | i128::from(self.seed)))
    }
}

/// Plays to the end, or until the bot is refused or gets nowhere; that campaign is not finished.
fn play(table: &mut impl Table, mut bot: Bot, totals: &mut Totals) {
    let mut waited = false;
    while !table.game().is_over() {
        let (by, command) = bot.next_command(table.game());
        match table.send(Issued { by, at: Moment::EPOCH }, &command) {
            Ok(Status::Waiting) if !waited => waited = true,
            Ok(Status::Done) => waited = false,
            _ => break,
        }
        match command {
            Command::Enter { form: FormId::Order(_), .. } => totals.orders += 1,
            // Where players go by turns, a go is the order.
            Command::Enter { form: FormId::Answer(label), .. } if label.starts_with("go/") => totals.orders += 1,
            Command::Enter { form: FormId::Result(_), values } => {
                totals.battles += u64::from(!matches!(values[..], [Value::Term(term)] if term.id == "postpone"));
            }
            _ => {}
        }
    }
    totals.campaigns += 1;
    totals.finished += u64::from(table.game().is_over());
    totals.turns += u64::from(table.game().turn());
}
