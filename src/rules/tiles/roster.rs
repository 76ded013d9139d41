//! Commanders and named units.

use super::{
    Step, TileGame, Variant,
    effects::Holder,
    empires::{ARMIES, Empires},
    event::Event,
    vocabulary::Query,
};
use crate::engine::{Ask, FactionId, Flow, Form, Halt, Label, PieceId, Wait, say};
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

    /// Each commander who is held, as its player, its index and its captor.
    pub fn captives(&self) -> Vec<(FactionId, usize, FactionId)> {
        let heroes = self.realms.iter().flat_map(|(&faction, realm)| {
            realm.heroes.iter().enumerate().map(move |(index, hero)| (faction, index, hero.fate))
        });
        heroes
            .filter_map(
                |(faction, index, fate)| {
                    if let Some(Fate::HeldBy(captor)) = fate { Some((faction, index, captor)) } else { None }
                },
            )
            .collect()
    }

    pub fn hero_name(&self, faction: FactionId, index: usize) -> String {
        self.realms[&faction].heroes.get(index).map(|hero| hero.name.clone()).unwrap_or_default()
    }

    pub fn free<E>(&mut self, faction: FactionId, index: usize) -> Event<E> {
        self.realm_mut(faction).heroes.iter_mut().skip(index).take(1).for_each(|hero| hero.fate = None);
        Event::Freed { faction, hero: self.hero_name(faction, index) }
    }

    /// An extra army goes, with its effects. A unit that earned its name in it joins the first.
    pub fn disband(&mut self, army: PieceId) {
        self.armies.remove(&army);
        let realm = self.realm_mut(army.faction);
        realm.units.iter_mut().filter(|unit| unit.army == army.number).for_each(|unit| unit.army = 1);
        realm.effects.retain(|effect| effect.holder != Holder::Army(army.number));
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
            .find(|name| realm.units.iter().all(|unit| unit.name != *name))
            .unwrap_or_default()
    }

    /// Adds a unit to an army's roster, unless the player has one of that name.
    pub fn enrol<V: Variant>(&mut self, step: &mut Step<V>, army: PieceId, name: &str) {
        let realm = self.realm_mut(army.faction);
        if realm.units.iter().all(|unit| unit.name != name) {
            realm.spare_names.retain(|spare| spare != name);
            realm.units.push(Unit { name: name.into(), army: army.number });
            step.emit(Event::Enrolled { army, unit: name.into() });
        }
    }
}

pub fn title<V: Variant>(index: usize) -> String {
    if index == 0 { V::RANKS[0].into() } else { format!("{} {index}", V::RANKS[1]) }
}

pub fn ask_hero(form: &mut Form, title: &str, army: u16) -> Result<Hero, Halt> {
    let name = form.text(&format!("the name of {title}"), Some(title))?;
    let wargear = form.list(&format!("{name}'s wargear, with commas"))?;
    Ok(Hero { name, army, wargear, fate: None })
}

/// Set-up asks all players at once for the commanders that the setup file has not given.
pub fn ask_all<V: Variant>(game: &mut TileGame<V>, step: &mut Step<V>) -> Result<Flow, Wait> {
    let (empires, names) = (&mut game.empires, step.world.names);
    let lacking: Vec<FactionId> =
        empires.living().filter(|faction| empires.realms[faction].heroes.is_empty()).collect();
    step.each(lacking, |step, faction| {
        let text = &|| {
            say!(names, "Who are the three commanders of {}, and what do they carry? ", faction) + V::COMMANDER_RULE
        };
        let heroes = step
            .ask(Ask { label: Label::new(Query::Roster, faction), rule: V::SET_UP_RULE, text }, |form| {
                (1..=ARMIES).map(|army| ask_hero(form, &title::<V>(usize::from(army) - 1), army)).collect()
            })?;
        empires.realm_mut(faction).heroes = heroes;
        Ok(())
    })?;
    Ok(Flow::Done)
}
