//! T12: what a table leaves on a roster, whom it is on, and when it ends.

pub use crate::house::tables::Until;

use super::move_dice::MoveDice;
use crate::rules::tiles::prelude::*;
use serde::{Deserialize, Serialize};

/// What an effect does, for better or worse.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum EffectKind {
    Points(i32),
    Rule(String),
    Stat(String, i32),
    Miss,
    Save(i32),
    Movement(i32),
    MoveDice(MoveDice),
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

impl Holder {
    pub fn id(&self, owner: FactionId) -> Id {
        if let Self::Army(number) = *self { Id::Piece(owner.piece(number)) } else { Id::Faction(owner) }
    }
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
    #[serde(rename = "gift")]
    pub kind: EffectKind,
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

impl EffectKind {
    /// Whether it changes a roll on the map, and not a game on the table.
    pub fn is_for_the_map(&self) -> bool {
        matches!(self, Self::Save(_) | Self::Movement(_) | Self::MoveDice(_))
    }

    pub fn words(&self) -> String {
        match self {
            Self::Points(points) => format!("{points:+} points"),
            Self::Rule(text) | Self::Note(text) => text.clone(),
            Self::Stat(stat, change) => format!("{change:+} {stat}"),
            Self::Miss => "misses the game".into(),
            Self::Save(change) => format!("{change:+} to fortification saves"),
            Self::Movement(change) => format!("{change:+} to movement"),
            Self::MoveDice(dice) => dice.words().into(),
        }
    }
}

impl Effect {
    /// The name of its row, or all of `from` if that has none.
    pub fn cause(&self) -> &str {
        self.from.split_once(':').map_or(&self.from, |(name, _)| name)
    }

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
    /// Takes the next number. The effect counts against anyone, and is on no roster yet.
    pub fn new_effect(&mut self, kind: EffectKind, holder: Holder, until: Until, from: String) -> Effect {
        self.last_effect = self.last_effect.saturating_add(1);
        Effect { id: self.last_effect, kind, holder, until, against: None, flaw: false, from }
    }

    pub fn holder_name(&self, names: &Names, faction: FactionId, holder: &Holder) -> String {
        match holder {
            Holder::Player => faction.name(names),
            Holder::Army(number) => faction.piece(*number).name(names),
            Holder::Hero(index) => self.hero_name(faction, *index),
            Holder::Unit(name) => name.clone(),
        }
    }

    /// The same, with its player's name if another player has a commander of that name, as the unnamed ones do.
    pub fn distinct_name(&self, names: &Names, faction: FactionId, holder: &Holder) -> String {
        let name = self.holder_name(names, faction, holder);
        let has_namesake = |realm: &Realm| realm.heroes.iter().any(|hero| hero.name == name);
        let shared = self.realms.iter().any(|(&other, realm)| other != faction && has_namesake(realm));
        if shared { say!(names, "{}'s {name}", faction) } else { name }
    }

    /// The effects on the player, on this army, and on those who march with it.
    pub fn effects_on(&self, army: PieceId) -> impl Iterator<Item = &Effect> {
        self.realms[&army.faction].effects.iter().filter(move |effect| self.marches_with(&effect.holder, army))
    }

    fn marches_with(&self, holder: &Holder, army: PieceId) -> bool {
        match holder {
            Holder::Player => true,
            Holder::Army(number) => *number == army.number,
            Holder::Hero(index) => self.commander(army).is_some_and(|(commander, _)| commander == *index),
            Holder::Unit(name) => self.units_of(army).any(|unit| unit.name == *name),
        }
    }

    pub fn counts_against(&self, effect: &Effect, foes: &[FactionId]) -> bool {
        match &effect.against {
            Some(Foe::Player(foe)) => foes.contains(foe),
            Some(Foe::Race(race)) => foes.iter().any(|&foe| self.is_race(foe, race)),
            None => true,
        }
    }

    /// The effects that count when an army moves, or a capital.
    fn effects_on_move(&self, subject: Subject) -> impl Iterator<Item = &Effect> {
        self.realms[&subject.faction()].effects.iter().filter(move |effect| match subject {
            Subject::Piece(army) => self.marches_with(&effect.holder, army),
            Subject::Faction(_) => effect.holder == Holder::Player,
        })
    }

    /// What effects add to the movement roll. Each comes with its cause.
    pub(super) fn movement_modifiers(&self, subject: Subject) -> impl Iterator<Item = (String, i32)> {
        self.effects_on_move(subject).filter_map(|effect| {
            let EffectKind::Movement(change) = effect.kind else { return None };
            Some((effect.cause().into(), change))
        })
    }

    /// Keeping the higher and keeping the lower cancel out.
    pub fn move_dice(&self, subject: Subject) -> MoveDice {
        let dice = |effect: &Effect| if let EffectKind::MoveDice(dice) = effect.kind { Some(dice) } else { None };
        self.effects_on_move(subject).filter_map(dice).all_equal_value().unwrap_or(MoveDice::One)
    }

    pub fn expire(&mut self, until: Until) {
        self.realms.values_mut().for_each(|realm| realm.effects.retain(|effect| effect.until != until));
    }
}

/// ", +1 for Captured Maps" for each modifier, to follow a roll.
pub fn modifier_words(modifiers: &[(String, i32)]) -> String {
    modifiers.iter().map(|(cause, change)| format!(", {change:+} for {cause}")).collect()
}
