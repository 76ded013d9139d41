//! T12: what a table leaves on a roster, whom it is on, and when it ends.

use super::empires::Empires;
use crate::engine::{FactionId, Names, PieceId, Term, Terms, say, terms};
use serde::{Deserialize, Serialize};

terms! {
    pub enum Until {
        Battle => Term::new("battle", "for the next battle"),
        Turn => Term::new("turn", "this turn"),
        Season => Term::new("season", "this season"),
        Campaign => Term::new("campaign", "for good"),
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Gift {
    Points(i32),
    Rule(String),
    Stat(String, i32),
    Miss,
    Save(i32),
    Movement(i32),
    Note(String),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Holder {
    Player,
    Army(u16),
    /// By index, since a name can be given twice.
    Hero(usize),
    Unit(String),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Foe {
    Player(FactionId),
    Race(String),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Effect {
    pub id: u32,
    pub gift: Gift,
    pub holder: Holder,
    pub until: Until,
    /// It counts only in a battle against this.
    pub against: Option<Foe>,
    /// Lasting, but not an earned upgrade.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub flaw: bool,
    /// The row, table and turn that it came from.
    pub from: String,
}

impl Gift {
    pub fn words(&self) -> String {
        match self {
            Self::Points(points) => format!("{points:+} points"),
            Self::Rule(text) | Self::Note(text) => text.clone(),
            Self::Stat(stat, change) => format!("{change:+} {stat}"),
            Self::Miss => "misses the game".into(),
            Self::Save(change) => format!("{change:+} to fortification saves"),
            Self::Movement(change) => format!("{change:+} to movement"),
        }
    }
}

impl Effect {
    /// "for the next battle against Orks".
    pub fn duration(&self, names: &Names) -> String {
        let until = self.until.term().help;
        match &self.against {
            Some(Foe::Player(foe)) => say!(names, "{until} against {}", foe),
            Some(Foe::Race(race)) => format!("{until} against {race}"),
            None => until.into(),
        }
    }
}

impl Empires {
    pub fn holder_name(&self, names: &Names, faction: FactionId, holder: &Holder) -> String {
        match holder {
            Holder::Player => say!(names, "{}", faction),
            Holder::Army(number) => say!(names, "{}", faction.piece(*number)),
            Holder::Hero(index) => self.hero_name(faction, *index),
            Holder::Unit(name) => name.clone(),
        }
    }

    /// The effects on the player, on this army, and on those who march with it.
    pub fn effects_on(&self, army: PieceId) -> impl Iterator<Item = &Effect> {
        self.realms[&army.faction].effects.iter().filter(move |effect| match &effect.holder {
            Holder::Player => true,
            Holder::Army(number) => *number == army.number,
            Holder::Hero(index) => self.commander(army).is_some_and(|(commander, _)| commander == *index),
            Holder::Unit(name) => self.units_of(army).any(|unit| unit.name == *name),
        })
    }

    pub fn counts_against(&self, effect: &Effect, foes: &[FactionId]) -> bool {
        match &effect.against {
            Some(Foe::Player(foe)) => foes.contains(foe),
            Some(Foe::Race(race)) => foes.iter().any(|&foe| self.is_race(foe, race)),
            None => true,
        }
    }

    pub fn movement_bonus(&self, army: PieceId) -> i32 {
        self.effects_on(army).fold(0, |sum, effect| {
            if let Gift::Movement(change) = effect.gift { sum.saturating_add(change) } else { sum }
        })
    }

    pub fn expire(&mut self, until: Until) {
        self.realms.values_mut().for_each(|realm| realm.effects.retain(|effect| effect.until != until));
    }
}
