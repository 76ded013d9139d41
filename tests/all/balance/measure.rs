//! Conquest campaigns with the defaults, by their length and their winners' places in the draft.
//! `benches/core` uses this too.

use itertools::Itertools;
use serde_json::Value as Json;
use std::fmt;
use wartable::{
    dice::Secret,
    document::Source,
    engine::Viewer,
    history::Campaign,
    rules,
    sim::{Simulation, Totals},
};

/// With the players P1, P2 and so on. `keys` complete its setup file.
pub fn conquest(style: &str, map: &str, players: usize, keys: &str) -> Campaign {
    let factions = (1..=players).map(|number| format!("{{ name = 'P{number}' }}")).join(", ");
    let setup =
        format!("name = 'Test'\nrules = 'conquest'\nstyle = '{style}'\nmap = '{map}'\nfaction = [{factions}]\n{keys}");
    rules::create(&Source::new("setup", setup), &rules::bundled_only, Secret::from_seed(0)).unwrap().value
}

pub struct Balance {
    /// Each campaign's last round.
    pub rounds: Vec<u32>,
    /// How many of them ended with somebody at the target.
    pub at_target: usize,
    /// By place in the draft, its wins over its share of them. Joint winners share a win.
    pub places: Vec<f64>,
}

impl Balance {
    pub fn of(campaign: &Campaign, campaigns: u64) -> Self {
        let simulation = Simulation::of(campaign, 1);
        let players = campaign.game().names().factions.len();
        let mut balance = Self { rounds: Vec::new(), at_target: 0, places: vec![0.0; players] };
        for number in 0..campaigns {
            let game = simulation.play(number, &mut Totals::default());
            assert!(game.is_over(), "campaign {number} stalled: {}", game.position());
            let view = game.view(Viewer::Public);
            let (json, winners) = (game.json_of(&view), game.leaders());
            let draft: &[Json] = json["draft"].as_array().unwrap();
            for &winner in &winners {
                let place = draft.iter().position(|id| *id == game.names().faction(winner).id).unwrap();
                balance.places[place] += players as f64 / winners.len() as f64 / campaigns as f64;
            }
            let best = view.panes.factions[winners[0].index()].score;
            balance.at_target += usize::from((1..=best).contains(&json["score_to_win"].as_i64().unwrap()));
            balance.rounds.push(game.turn());
        }
        balance
    }

    pub fn best_place(&self) -> f64 {
        self.places.iter().copied().fold(0.0, f64::max)
    }

    pub fn is_as_promised(&self) -> bool {
        self.rounds.iter().all(|rounds| (6..=12).contains(rounds)) && self.best_place() <= 1.5
    }
}

impl fmt::Display for Balance {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (least, most) = self.rounds.iter().minmax().into_option().unwrap();
        let mean = f64::from(self.rounds.iter().sum::<u32>()) / self.rounds.len() as f64;
        let at_target = 100 * self.at_target / self.rounds.len();
        let best = self.best_place();
        write!(f, "{least} to {most} rounds, mean {mean:.1}; {at_target}% at the target; best place {best:.2}")
    }
}
