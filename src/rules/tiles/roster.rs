//! Commanders and named units.

use super::event::Event;
use crate::{rules::tiles::prelude::*, text::fold};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hero {
    pub name: String,
    /// The number of the army that it leads.
    pub army: u16,
    /// With its mount and lore. It is fixed, but for what the tables do.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub wargear: Vec<String>,
    pub fate: Option<Fate>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fate {
    Dead,
    HeldBy(FactionId),
}

/// A Regiment of Renown, a Veteran unit, or a character that a table has singled out.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unit {
    pub name: String,
    pub army: u16,
}

/// A commander who is held.
#[derive(Clone, Copy)]
pub struct Captive {
    pub owner: FactionId,
    /// Among the owner's heroes.
    pub index: usize,
    pub captor: FactionId,
}

impl Hero {
    pub fn new(name: String, army: u16) -> Self {
        Self { name, army, wargear: Vec::new(), fate: None }
    }

    /// One whom nobody has named goes by the title of its rank.
    pub fn unnamed<V: Variant>(army: u16) -> Self {
        Self::new(title::<V>(usize::from(army) - 1), army)
    }

    pub fn captor(&self) -> Option<FactionId> {
        if let Some(Fate::HeldBy(captor)) = self.fate { Some(captor) } else { None }
    }
}

impl Realm {
    /// Its effects die with it.
    pub fn kill(&mut self, index: usize) {
        self.heroes[index].fate = Some(Fate::Dead);
        self.effects.retain(|effect| effect.holder != Holder::Hero(index));
    }

    /// What keeps a commander who is otherwise fit out of the next game.
    pub fn next_miss(&self, index: usize) -> Option<&Effect> {
        let miss =
            self.effects.iter().find(|effect| effect.kind == EffectKind::Miss && effect.holder == Holder::Hero(index));
        miss.filter(|_| self.heroes[index].fate.is_none())
    }

    /// Case and spacing do not matter.
    pub fn unit_called(&self, name: &str) -> Option<&Unit> {
        self.units.iter().find(|unit| fold(&unit.name) == fold(name))
    }
}

impl Empires {
    /// An army's commander and its index, unless dead or held.
    pub fn commander(&self, army: PieceId) -> Option<(usize, &Hero)> {
        self.realms[&army.faction]
            .heroes
            .iter()
            .enumerate()
            .find(|(_, hero)| hero.army == army.number && hero.fate.is_none())
    }

    pub fn units_of(&self, army: PieceId) -> impl Iterator<Item = &Unit> {
        self.realms[&army.faction].units.iter().filter(move |unit| unit.army == army.number)
    }

    pub fn captives(&self) -> Vec<Captive> {
        let held = self.realms.iter().flat_map(|(&owner, realm)| {
            let heroes = realm.heroes.iter().enumerate();
            heroes.filter_map(move |(index, hero)| Some(Captive { owner, index, captor: hero.captor()? }))
        });
        held.collect()
    }

    pub fn hero_name(&self, faction: FactionId, index: usize) -> String {
        self.realms[&faction].heroes.get(index).map(|hero| hero.name.clone()).unwrap_or_default()
    }

    pub fn free<E>(&mut self, faction: FactionId, index: usize) -> Event<E> {
        if let Some(hero) = self.realm_mut(faction).heroes.get_mut(index) {
            hero.fate = None;
        }
        Event::Freed { faction, hero: self.hero_name(faction, index) }
    }

    /// A name for a new unit that no unit has.
    pub fn spare_name<V: Variant>(&self, faction: FactionId) -> String {
        let realm = &self.realms[&faction];
        let numbered = (1..).map(|number| format!("{} {number}", V::NAMED_UNIT));
        realm
            .spare_names
            .iter()
            .cloned()
            .chain(numbered)
            .find(|name| realm.unit_called(name).is_none())
            .unwrap_or_default()
    }

    /// Adds a unit to an army's roster, unless the player has one of that name.
    pub fn enrol<V: Variant>(&mut self, step: &mut Step<V>, army: PieceId, name: &str) {
        let realm = self.realm_mut(army.faction);
        if realm.unit_called(name).is_none() {
            realm.spare_names.retain(|spare| spare != name);
            realm.units.push(Unit { name: name.into(), army: army.number });
            step.emit(Event::Enrolled { army, unit: name.into() });
        }
    }
}

pub fn title<V: Variant>(index: usize) -> String {
    if index == 0 { V::LEADER.into() } else { format!("Lieutenant {index}") }
}

/// A name and wargear for `hero`, whose present name is the default.
pub fn describe(form: &mut Form, hero: Hero) -> Result<Hero, Halt> {
    let name = form.text(&format!("the name of {}", hero.name), Some(&hero.name))?;
    let wargear = form.list(&format!("{name}'s wargear, with commas"))?;
    Ok(Hero { name, wargear, ..hero })
}

/// Set-up asks all players at once for the commanders that the setup file has not given.
pub fn ask_all<V: Variant>(game: &mut TileGame<V>, step: &mut Step<V>) -> Result<Flow, Wait> {
    let (empires, names) = (&mut game.empires, step.world.names);
    let lacking: Vec<FactionId> =
        empires.living().filter(|faction| empires.realms[faction].heroes.is_empty()).collect();
    let armies = empires.figures.armies;
    step.each(lacking, |step, faction| {
        let text =
            &|| say!(names, "Who are the commanders of {}, and what do they carry? ", faction) + V::COMMANDER_RULE;
        let ask = Ask { label: Label::new(Query::Roster, faction), rule: V::SET_UP_RULE, text };
        empires.realm_mut(faction).heroes =
            step.ask(ask, |form| (1..=armies).map(|army| describe(form, Hero::unnamed::<V>(army))).collect())?;
        Ok(())
    })?;
    Ok(Flow::Done)
}
