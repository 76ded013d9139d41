//! Whole campaigns played by bots, through the same door as people's commands.
//!
//! Each campaign depends only on the seed and its own number, and the totals are whole numbers that can be added in
//! any order. So the outcome is the same on any number of threads.

mod histogram;
mod lots;
mod plot;
mod referee;
mod starts;
mod summary;
mod totals;

pub use lots::Lots;
pub use plot::Glyphs;
pub use referee::Player;
pub use starts::StartsTrial;
pub use summary::Summary;
pub use totals::Totals;

use crate::{
    club::ClubGame,
    dice::Secret,
    document::Diagnosis,
    game::{Game, RuleSet},
    history::{Campaign, History},
    names::FactionId,
    rules,
};
use rayon::prelude::*;
use referee::Referee;

/// How many more turns are played of a campaign that has no last turn.
const OPEN_ENDED_TURNS: u32 = 30;

pub struct Simulation {
    name: String,
    /// Only ever played through [`Self::fresh`], which leaves out its dice and secrets.
    start: Box<dyn Game>,
    seed: u64,
    last_turn: u32,
    /// In faction order.
    players: Vec<Player>,
}

impl Simulation {
    /// Campaigns from the rule set's example setup.
    pub fn new(rules: RuleSet, seed: u64) -> Result<Self, Diagnosis> {
        Ok(Self::of(&rules::example(rules)?, seed))
    }

    /// Campaigns that go on from where `campaign` stands.
    pub fn of(campaign: &Campaign, seed: u64) -> Self {
        let game = campaign.game();
        Self {
            name: campaign.name.clone(),
            start: game.bare().with_secret(Secret::from_seed(0)),
            seed,
            last_turn: game.last_turn().unwrap_or(game.turn().saturating_sub(1) + OPEN_ENDED_TURNS),
            players: vec![Player::Sensible; game.names().factions.len()],
        }
    }

    /// Ends every campaign after this turn, unless it ends sooner by its own rules.
    pub fn stop_after(&mut self, turn: u32) {
        self.last_turn = self.start.last_turn().map_or(turn, |last| last.min(turn));
    }

    pub fn seat(&mut self, faction: FactionId, player: Player) {
        self.players[faction.index()] = player;
    }

    /// Plays the campaigns with these numbers on all of rayon's threads, calling `tick` after each.
    pub fn run(&self, numbers: std::ops::Range<u64>, tick: &(dyn Fn() + Sync)) -> Totals {
        let play = |mut totals, number| {
            self.play(number, &mut totals);
            tick();
            totals
        };
        numbers.into_par_iter().fold(Totals::default, play).reduce(Totals::default, Totals::merged)
    }

    /// Plays the campaign with this number, and returns it as it ended.
    pub fn play(&self, number: u64, totals: &mut Totals) -> Box<dyn Game> {
        let mut game = self.fresh(number);
        totals.add(&Referee::new(&mut game, &self.players, self.seed, number).play());
        game
    }

    /// Plays the same campaign as [`Self::play`], and keeps it with its history.
    pub fn record(&self, number: u64, totals: &mut Totals) -> Campaign {
        let game = ClubGame::from(self.fresh(number));
        let mut campaign = Campaign::new(format!("Simulation {}", self.seed), game, History::default());
        totals.add(&Referee::new(&mut campaign, &self.players, self.seed, number).play());
        campaign
    }

    /// The campaign with this number, before anything is played.
    pub fn fresh(&self, number: u64) -> Box<dyn Game> {
        // A setup file's seed fits in 64 bits, so no real campaign has these dice.
        let secret = Secret::from_seed((i128::from(number) + 1) << 64 | i128::from(self.seed));
        self.start.rehearsal(secret, self.last_turn)
    }
}
