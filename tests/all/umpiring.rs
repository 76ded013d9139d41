//! Overrulings, newcomers, withdrawals and forecasts.

mod forecasts;
mod mischief;
mod rulings;

use crate::support::{ORGANIZER, in_project};
use rand::{Rng, SeedableRng, rngs::ChaCha8Rng};
use serde_json::{Value as Json, json};
use wartable::{club::ClubGame, dice::Secret, document::Source, rules, save};

struct Luck(ChaCha8Rng);

impl Luck {
    fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound.max(1) as u64) as usize
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }
}

fn found(setup: &Json, seed: u64) -> ClubGame {
    let setup = Source::new("setup", toml::to_string(setup).unwrap());
    let load = |wanted, name: &str| save::load(&in_project("tests/cases"), wanted, name);
    let campaign = rules::create(&setup, &load, Secret::from_seed(seed.into())).unwrap().value;
    campaign.game().clone()
}

fn demo(rules: &str, seed: u64) -> ClubGame {
    let campaign = save::read(&Source::new("demo", rules::find(rules).unwrap().info.demo)).unwrap();
    campaign.game().with_secret(Secret::from_seed(seed.into()))
}

/// Nordland on the proving ground, with a banner in most sections.
fn crowded(luck: &mut Luck, dice: &str) -> Json {
    let armies = ["Beastmen", "Bretonnians", "Dark Elves", "Dwarves", "High Elves", "Skaven", "Tomb Kings", "WoC"];
    let hqs = ["A1", "E5", "A5", "E1"];
    let sections = ('A'..='E').flat_map(|x| (1..=5).map(move |y| format!("{x}{y}")));
    let lands: Vec<(String, usize, bool)> =
        sections.filter(|id| !hqs.contains(&&**id)).map(|id| (id, luck.below(4), luck.below(4) > 0)).collect();
    let factions = ["Red", "Blue", "Green", "Dark Host"].iter().zip(hqs).enumerate().map(|(index, (name, hq))| {
        let own = || lands.iter().filter(|(_, owner, _)| *owner == index);
        let banners =
            own().filter(|(.., manned)| *manned).map(|(id, ..)| json!({ "at": id, "army": luck.pick(&armies) }));
        let (sections, banners): (Vec<_>, Vec<_>) = (own().map(|(id, ..)| id).collect(), banners.collect());
        json!({ "name": name, "hq": hq, "sections": sections, "banners": banners })
    });
    json!({
        "name": "Crowded", "rules": "nordland", "map": "proving-ground.toml", "alliances": [["Red", "Blue"]],
        "faction": factions.collect::<Vec<_>>(), "options": { "dice": dice, "sections_per_banner": 1 },
    })
}
