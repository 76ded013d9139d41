//! N4: armies, and which of them have a special rule.

use crate::rules::{
    armies::{Match, identify, spellings},
    prelude::*,
};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

terms! {
    /// An army with a special rule.
    pub enum Race {
        Beastmen => Term::new("Beastmen", "re-roll a failed terrain check").also(&["Beastman", "Beasts of Chaos", "Beasts", "BoC"]),
        Bretonnians => Term::new("Bretonnians", "never betray an ally; hate a betrayer")
            .also(&["Bretonnia", "Brettonians", "Brettonia", "Bretonians", "Bretonia", "Brettonnians", "Bretonnian", "Brets"]),
        Daemons => Term::new("Daemons of Chaos", "new banners appear next to the HQ")
            .also(&["Daemons", "Demons", "Daemonic", "Demons of Chaos", "Chaos Daemons", "Chaos Demons", "DoC"]),
        DarkElves => Term::new("Dark Elves", "may trade the fortified bonus for re-rolls").also(&["Dark Elf", "Dark Elfs", "Dark Elven", "DE", "Druchii"]),
        Dwarves => Term::new("Dwarves", "no terrain check for mountains").also(&["Dwarfs", "Dwarf", "Dwarfen", "Dwarven"]),
        Empire => Term::new("Empire", "+12.5% and one more obstacle when fortified").also(&["Empire of Man"]),
        HighElves => Term::new("High Elves", "win a meeting in the night without a roll").also(&["High Elf", "High Elfs", "High Elven", "HE", "Asur"]),
        Lizardmen => Term::new("Lizardmen", "no terrain check for rivers").also(&["Lizardman", "Lizards"]),
        Ogres => Term::new("Ogre Kingdoms", "+5% in every battle").also(&["Ogres", "Ogre", "OK"]),
        Skaven => Term::new("Skaven", "may move underground"),
        TombKings => Term::new("Tomb Kings", "retreat where others would scatter").also(&["Tomb King", "Khemri", "TK"]),
        VampireCounts => Term::new("Vampire Counts", "+12.5% in the turn after a win").also(&["Vampires", "Vampire Count", "VC"]),
        WarriorsOfChaos => Term::new("Warriors of Chaos", "may chase a beaten banner").also(&["Chaos Warriors", "WoC"]),
        WoodElves => Term::new("Wood Elves", "+5% in a forest").also(&["Wood Elf", "Wood Elfs", "Wood Elven", "WE", "Asrai"]),
    }
}

/// An army as its player names it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Arc<str>", into = "Arc<str>")]
pub struct Army {
    pub name: Arc<str>,
    pub race: Option<Race>,
}

impl From<Arc<str>> for Army {
    fn from(name: Arc<str>) -> Self {
        let race = if let Match::Is(race) = identify(&name, spellings()) { Some(race) } else { None };
        Self { name, race }
    }
}

impl From<Army> for Arc<str> {
    fn from(army: Army) -> Self {
        army.name
    }
}

impl Army {
    /// The army with a rule that this one, which has none, may have been meant as.
    pub fn near_miss(&self) -> Option<Race> {
        identify(&self.name, spellings()).near()
    }
}
