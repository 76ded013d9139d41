//! Fair starting places: the sets that divide a map's land most evenly, each tried by bots.

use super::{Glyphs, Simulation, histogram::rounded, summary::MODEL, totals::Estimate};
use crate::{
    dice::Secret,
    document::{Diagnosis, Source, write_table},
    engine::Page,
    game::RuleSet,
    map::{Map, SectionId},
    rules,
    sorting::OrderBy,
    text::{and_list, capitalised, count},
};
use itertools::Itertools;
use serde_json::{Value as Json, json};

/// An even share of the land is often not an even chance, so more sets are tried than shown.
const MOST_SETS: usize = 10;
const SHOWN: usize = 3;

/// Sets of starting places that wait to be tried.
pub struct StartsTrial {
    rules: RuleSet,
    map: Map,
    sets: Vec<Candidate>,
    /// How many campaigns each seating plays.
    rounds: u64,
}

struct Candidate {
    places: Vec<SectionId>,
    /// How many percent the largest share of the land is above the smallest.
    land_spread: u32,
    /// The factions move on one place in each, so that the order of play favours no place.
    seatings: Vec<Simulation>,
    /// Each place's chance of winning, once the set has been tried.
    chances: Vec<Estimate>,
}

impl Candidate {
    /// Between the best place's chance and the worst one's.
    fn gap(&self) -> f64 {
        let extremes = self.chances.iter().map(|wins| wins.chance).minmax_by(f64::total_cmp).into_option();
        extremes.map_or(0.0, |(worst, best)| best - worst)
    }
}

impl StartsTrial {
    /// Each set is to be tried in at least `campaigns` campaigns.
    pub fn new(
        rules: RuleSet,
        map_file: &Source,
        factions: usize,
        seed: u64,
        campaigns: u64,
    ) -> Result<Self, Diagnosis> {
        let fair = rules.maps.fair_starts(map_file, factions, MOST_SETS)?;
        let mut sets = Vec::new();
        for set in &fair.sets {
            let places = set.sections();
            let mut seats = (rules.maps.seats)(&fair.map, &places, &Json::Null);
            // A start that the setup file cannot give would be drawn in play, and tell nothing of this set.
            if seats.contains(&Json::Null) {
                continue;
            }
            let mut seatings = Vec::new();
            for _ in 0..places.len() {
                seatings.push(simulation(rules, map_file, &seats, seed)?);
                seats.rotate_left(1);
            }
            sets.push(Candidate { places, land_spread: set.spread(), seatings, chances: Vec::new() });
        }
        Ok(Self { rules, map: fair.map, sets, rounds: campaigns.div_ceil(factions as u64) })
    }

    /// How many campaigns [`Self::run`] plays.
    pub fn campaigns(&self) -> u64 {
        self.sets.iter().map(|set| set.seatings.len() as u64 * self.rounds).sum()
    }

    /// Tries every set, and puts the most even first.
    pub fn run(&mut self, last_turn: Option<u32>, tick: &(dyn Fn() + Sync)) {
        for set in &mut self.sets {
            let places = set.places.len();
            let mut wins = vec![0.0; places];
            for (shift, seating) in set.seatings.iter_mut().enumerate() {
                last_turn.into_iter().for_each(|turn| seating.stop_after(turn));
                let first = shift as u64 * self.rounds;
                let totals = seating.run(first..first + self.rounds, tick);
                for faction in seating.start.names().faction_ids() {
                    wins[(faction.index() + shift) % places] += totals.chance(faction).chance / places as f64;
                }
            }
            set.chances = wins.into_iter().map(|chance| Estimate::new(chance, self.rounds * places as u64)).collect();
        }
        self.sets.order_by(|first, second| first.gap().total_cmp(&second.gap()));
    }

    pub fn page(&self, glyphs: Glyphs) -> Page {
        let Some(best) = self.sets.first() else {
            return Page::new(format!("No set of starts on {} leaves every faction room.", self.map.name));
        };
        let (factions, maps) = (best.places.len(), self.rules.maps);
        let mut page = Page::new(format!("Fair starts on {} for {factions} factions", self.map.name));
        let played = count(self.rounds as usize * factions, "campaign");
        let sets = count(self.sets.len(), "set");
        page.text(format!(
            "Bots tried {sets} of starts in {played} each, changing places in turn. The most even come first."
        ));
        page.text(MODEL);
        for (rank, set) in (1..=SHOWN).zip(&self.sets) {
            let (gap, land) = (set.gap() * 100.0, set.land_spread);
            page.heading(format!("{rank}. Chances within {gap:.0} points, shares of the land within {land}%"));
            let row = |(&at, wins): (&SectionId, &Estimate)| {
                let margin = format!("{}{:.1}", glyphs.plus_or_minus(), wins.margin() * 100.0);
                let bar = glyphs.bar(wins.chance, (3.0 / factions as f64).min(1.0).max(wins.chance));
                vec![self.map.title(at), format!("{:5.1}%", wins.chance * 100.0), margin, bar]
            };
            page.table(
                &[&capitalised(maps.start.name), "  Wins", "Margin", ""],
                set.places.iter().zip(&set.chances).map(row),
            );
        }
        let places = and_list(best.places.iter().map(|&at| &self.map[at].id));
        page.heading("In the setup file");
        page.text(format!("The most even set is {places}. Give each [[faction]] one of these lines:"));
        page
    }

    /// The most even set as keys of a setup file, one line for each faction. They follow the page, unwrapped.
    pub fn setup_lines(&self) -> Vec<String> {
        let maps = self.rules.maps;
        let line = |seat: Json| {
            let mut line = String::new();
            write_table(&mut line, "", &json!({ maps.start.key: seat }));
            line.trim().to_owned()
        };
        self.sets.iter().take(1).flat_map(|best| (maps.seats)(&self.map, &best.places, &Json::Null)).map(line).collect()
    }

    pub fn json(&self) -> Json {
        let set = |set: &Candidate| {
            let start = |(&at, wins): (&SectionId, &Estimate)| json!({ "at": self.map[at].id, "chance": rounded(wins.chance), "margin": rounded(wins.margin()) });
            json!({
                "campaigns": self.rounds * set.places.len() as u64,
                "gap": rounded(set.gap()),
                "land_spread": set.land_spread,
                "starts": Vec::from_iter(set.places.iter().zip(&set.chances).map(start)),
            })
        };
        let sets = Vec::from_iter(self.sets.iter().map(set));
        json!({ "rules": self.rules.info.id, "map": self.map.name, "model": MODEL, "sets": sets, "setup": self.setup_lines() })
    }
}

/// Of a campaign with the usual options, whose factions have no army's special rule.
fn simulation(rules: RuleSet, map_file: &Source, seats: &[Json], seed: u64) -> Result<Simulation, Diagnosis> {
    let faction = |(number, seat)| json!({ "name": format!("Seat {number}"), rules.maps.start.key: seat });
    let factions = Vec::from_iter((1..).zip(seats).map(faction));
    let mut text = String::new();
    write_table(&mut text, "", &json!({ "name": "Trial", "rules": rules.info.id, "map": "map", "faction": factions }));
    let setup = Source::new("the trial's setup", text);
    Ok(Simulation::of(&rules::create(&setup, &|_, _| Ok(map_file.clone()), Secret::from_seed(0))?.value, seed))
}
