//! G10: named units. They are a note beside the books, and cost nothing.

use super::{Event, Greyhawk, World, reinforcements::own_territory, state::MOST_POINTS, view};
use crate::{
    document::{Node, Table},
    rules::prelude::*,
    text::fold,
};
use serde::{Deserialize, Serialize};

terms! {
    enum Sort {
        Unit => Term::new("unit", "gains experience and abilities"),
        Special => Term::new("special", "a Special Character, who gains none"),
        Strike => Term::new("strike", "take it off the roster"),
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unit {
    pub name: String,
    pub at: SectionId,
    /// `None` for a Special Character, who gains none.
    pub experience: Option<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub abilities: Vec<String>,
}

pub struct Change {
    nation: FactionId,
    name: String,
    /// `None` strikes it.
    unit: Option<Unit>,
}

impl Unit {
    pub fn read(setup: &Setup, keys: &Table) -> Option<Self> {
        let (special, experience) = (keys.flag("special").unwrap_or(false), keys.number("experience", 0..=MOST_POINTS));
        let abilities = keys.items("abilities").iter().filter_map(Node::name).collect_vec();
        if special && (experience.is_some() || !abilities.is_empty()) {
            keys.error("a Special Character gains no experience or abilities (G10)");
        }
        let name = keys.require("name", "name = \"The Old Guard\"").and_then(|node| node.name());
        let at = keys.require("at", "at = 4").and_then(|node| setup.section(node));
        Some(Self { name: name?, at: at?, experience: (!special).then(|| experience.unwrap_or(0)), abilities })
    }

    pub fn words(&self, names: &Names) -> String {
        let rank =
            self.experience.map_or("a Special Character".into(), |experience| format!("{experience} experience"));
        [say!(names, "in {}", self.at), rank].into_iter().chain(self.abilities.clone()).join(", ")
    }
}

impl Greyhawk {
    /// Where a nation's units can be: in its territories, and in one that it invades.
    pub(super) fn stations(&self, nation: FactionId) -> impl Iterator<Item = SectionId> {
        self.lands_of(nation).chain(self.invasions_by(nation).map(|invasion| invasion.target))
    }

    /// Sends each of a nation's units where `way` says that all the troops of its territory go.
    pub(super) fn follow(
        &mut self,
        nation: FactionId,
        way: impl Fn(&Self, SectionId) -> Option<SectionId>,
    ) -> Vec<Event> {
        let goals = self.nations[&nation].units.iter().map(|unit| way(self, unit.at)).collect_vec();
        let go = |(unit, goal): (&mut Unit, Option<SectionId>)| {
            unit.at = goal?;
            Some(Event::Rostered { nation, name: unit.name.clone(), unit: Some(unit.clone()) })
        };
        self.nation_mut(nation).units.iter_mut().zip(goals).filter_map(go).collect()
    }
}

/// The nations that have somewhere to keep a unit.
pub fn landed(state: &Greyhawk) -> impl Iterator<Item = FactionId> {
    state.living().filter(|&nation| state.lands_of(nation).next().is_some())
}

/// `red Ravens unit 4 300 Stubborn`, `red Aldric special 4`, `red Ravens strike`.
pub fn form(state: &Greyhawk, world: World, form: &mut Form) -> Result<Change, Halt> {
    let nation = form.choose(Choice::new("the nation", landed(state)))?;
    let typed = form.text("the unit's name", Some("The Old Guard"))?;
    let known = state.nations[&nation].units.iter().find(|unit| fold(&unit.name) == fold(&typed));
    let name = known.map_or(typed, |unit| unit.name.clone());
    let sorts = Sort::ALL.iter().copied().filter(|&sort| sort != Sort::Strike || known.is_some());
    let sort = form.choose(Choice::new("what it is", sorts))?;
    if sort == Sort::Strike {
        return Ok(Change { nation, name, unit: None });
    }
    let was_at = known.map(|unit| unit.at).filter(|at| state.stations(nation).contains(at));
    let hint = |&at: &SectionId| view::land_hint(state, world, at);
    let foreign = |&at: &SectionId| own_territory(state, world, nation, at);
    let at = form
        .choose(Choice::new("its territory", state.stations(nation)).default(was_at).hint(&hint).otherwise(&foreign))?;
    let mut unit = Unit { name: name.clone(), at, experience: None, abilities: Vec::new() };
    if sort == Sort::Unit {
        let so_far = known.and_then(|unit| unit.experience).unwrap_or(0);
        unit.experience = Some(form.amount("its experience", 0..=MOST_POINTS, so_far)?);
        let kept = known.iter().flat_map(|unit| unit.abilities.clone());
        unit.abilities = kept.chain(form.list("its new abilities, with commas")?).unique().collect();
    }
    Ok(Change { nation, name, unit: Some(unit) })
}

pub fn enter(state: &mut Greyhawk, Change { nation, name, unit }: Change) -> Event {
    let units = &mut state.nation_mut(nation).units;
    units.retain(|known| known.name != name);
    units.extend(unit.clone());
    Event::Rostered { nation, name, unit }
}
