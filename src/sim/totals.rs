//! What happened in one campaign, and the sum of many.

use super::histogram::{Histogram, ratio};
use crate::{engine::Rival, game::Game, names::FactionId};
use std::collections::BTreeMap;

/// One campaign's win in parts. Up to 16 joint winners divide it evenly.
const WHOLE_WIN: u64 = 720_720;
/// The normal distribution's bound for 95%.
const Z: f64 = 1.96;

pub struct Story {
    pub orders: u64,
    first_turn: u32,
    last_turn: u32,
    finished: bool,
    /// Each game's turn and players.
    games: Vec<(u32, Vec<FactionId>)>,
    first_contact: Option<u32>,
    /// Those who were in at the start, with the turn in which they went out.
    fates: BTreeMap<FactionId, Option<u32>>,
    winners: Vec<FactionId>,
    /// How many teams they are in. Each faction has its team's share of the win.
    winning_teams: u64,
}

impl Story {
    pub fn begin(game: &dyn Game) -> Self {
        let living = game.names().faction_ids().filter(|&faction| !game.is_out(faction));
        Self {
            orders: 0,
            first_turn: game.turn().max(1),
            last_turn: game.turn(),
            finished: false,
            games: Vec::new(),
            first_contact: None,
            fates: living.map(|faction| (faction, None)).collect(),
            winners: Vec::new(),
            winning_teams: 0,
        }
    }

    pub fn note_game(&mut self, turn: u32, rivals: &[Rival]) {
        // A neutral garrison is nobody to make contact with.
        if rivals.iter().all(|rival| !rival.factions.is_empty()) {
            self.first_contact.get_or_insert(turn);
        }
        self.games.push((turn, rivals.iter().flat_map(|rival| rival.factions.iter().copied()).collect()));
    }

    pub fn note_fallen(&mut self, game: &dyn Game, turn: u32) {
        for (_, fate) in self.fates.iter_mut().filter(|(faction, _)| game.is_out(**faction)) {
            fate.get_or_insert(turn);
        }
    }

    pub fn close(&mut self, game: &dyn Game) {
        (self.last_turn, self.finished, self.winners) = (game.turn(), game.is_over(), game.leaders());
        self.winning_teams = game.names().teams_of(self.winners.iter().copied()).len() as u64;
        self.note_fallen(game, game.turn());
    }

    /// How many games each turn up to `last` had, of those whose players pass `test`.
    fn games_by_turn(&self, last: u32, test: impl Fn(&[FactionId]) -> bool) -> impl Iterator<Item = (u32, u32)> {
        let mut games = self.games.iter().filter(move |(_, players)| test(players)).peekable();
        (self.first_turn..=last)
            .map(move |turn| (turn, std::iter::from_fn(|| games.next_if(|game| game.0 <= turn)).count() as u32))
    }
}

/// Counts over all campaigns played.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Totals {
    pub campaigns: u64,
    pub finished: u64,
    pub turns: u64,
    pub orders: u64,
    pub battles: u64,
    /// For each turn, how many games it had.
    pub(super) games: BTreeMap<u32, Histogram>,
    /// Turns, one for each campaign that had such a turn.
    pub(super) first_contact: Histogram,
    pub(super) first_elimination: Histogram,
    pub(super) length: Histogram,
    pub(super) factions: BTreeMap<FactionId, Fortunes>,
}

/// One faction's part of the totals.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Fortunes {
    /// In parts of [`WHOLE_WIN`].
    wins: u64,
    /// Its games in each turn that it was in.
    pub games: Histogram,
    /// The turns in which it went out.
    pub eliminated: Histogram,
}

/// A chance as measured, with the range that the true one lies in 95 times in 100.
#[derive(Debug, Clone, Copy)]
pub struct Estimate {
    pub chance: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// Wilson's interval, which unlike the usual one does not shrink to nothing at 0% and 100%.
    pub fn new(chance: f64, trials: u64) -> Self {
        let weight = Z * Z / trials.max(1) as f64;
        let centre = (chance + weight / 2.0) / (1.0 + weight);
        let reach = (weight * chance * (1.0 - chance) + weight * weight / 4.0).sqrt() / (1.0 + weight);
        Self { chance, low: (centre - reach).max(0.0), high: (centre + reach).min(1.0) }
    }

    /// The longer arm of the range.
    pub fn margin(self) -> f64 {
        (self.chance - self.low).max(self.high - self.chance)
    }
}

impl Totals {
    /// Of winning. Joint winners share the campaign.
    pub fn chance(&self, faction: FactionId) -> Estimate {
        let wins = self.factions.get(&faction).map_or(0, |fortunes| fortunes.wins);
        Estimate::new(ratio(wins, self.campaigns * WHOLE_WIN), self.campaigns)
    }

    /// The games of every turn of every campaign.
    pub(super) fn games_per_turn(&self) -> Histogram {
        let mut all = Histogram::default();
        self.games.values().for_each(|turn| all.merge(turn));
        all
    }

    pub(super) fn add(&mut self, story: &Story) {
        self.campaigns += 1;
        self.finished += u64::from(story.finished);
        self.orders += story.orders;
        self.battles += story.games.len() as u64;
        for (turn, games) in story.games_by_turn(story.last_turn, |_| true) {
            self.turns += 1;
            self.games.entry(turn).or_default().add(games);
        }
        self.length.add(story.last_turn);
        story.first_contact.into_iter().for_each(|turn| self.first_contact.add(turn));
        story.fates.values().flatten().min().into_iter().for_each(|&turn| self.first_elimination.add(turn));
        for (&faction, &fate) in &story.fates {
            let fortunes = self.factions.entry(faction).or_default();
            if story.winners.contains(&faction) {
                fortunes.wins += WHOLE_WIN / story.winning_teams;
            }
            fate.into_iter().for_each(|turn| fortunes.eliminated.add(turn));
            let played = story.games_by_turn(fate.unwrap_or(story.last_turn), |players| players.contains(&faction));
            played.for_each(|(_, games)| fortunes.games.add(games));
        }
    }

    pub fn merged(mut self, other: Self) -> Self {
        self.campaigns += other.campaigns;
        self.finished += other.finished;
        self.turns += other.turns;
        self.orders += other.orders;
        self.battles += other.battles;
        other.games.iter().for_each(|(&turn, games)| self.games.entry(turn).or_default().merge(games));
        self.first_contact.merge(&other.first_contact);
        self.first_elimination.merge(&other.first_elimination);
        self.length.merge(&other.length);
        for (faction, theirs) in other.factions {
            let ours = self.factions.entry(faction).or_default();
            ours.wins += theirs.wins;
            ours.games.merge(&theirs.games);
            ours.eliminated.merge(&theirs.eliminated);
        }
        self
    }
}
