//! The published rules and the club's together, with their names resolved.

use super::{
    ClubRules, Land, Per, Rule, RuleBook, Situation,
    armies::Match,
    grade::Grade,
    rule::Conditions,
    situation::{Sections, Tagged},
    spoils::{Building, Symbol},
};
use crate::{
    form::Terms,
    map::{Map, Place, SectionId},
    sorting::OrderBy,
    text::{fold, fold_alike, nearest},
};
use itertools::Itertools;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::collections::BTreeMap;

/// Only the club's rules are saved, so one that has just been read must be [resolved](Self::new) anew.
#[derive(Debug, Default)]
pub struct House {
    pub own: ClubRules,
    /// The published ones that stand, then the club's others; and so for the buildings.
    pub grades: Vec<Grade>,
    pub buildings: Vec<Building>,
    rules: Vec<Resolved>,
    /// By section index, the club's places over the map's. Empty if the club has none.
    places: Vec<Option<Place>>,
    /// For each army in play.
    by_army: Vec<(String, Candidates)>,
    without_army: Candidates,
    /// See [`Self::makes_a_check`]. In map order.
    checked: Vec<SectionId>,
}

#[derive(Debug)]
struct Resolved {
    rule: Rule,
    when: Sections,
    unless: Sections,
    per: Tagged,
}

/// The rules that could apply to one army, by what they are asked for.
type Candidates = [Vec<Candidate>; 6];

#[derive(Debug, Clone, Copy)]
pub(super) enum Topic {
    Sheet,
    Points,
    Roll,
    Allowance,
    Ability,
    Price,
}

#[derive(Debug, Clone, Copy)]
struct Candidate {
    index: usize,
    /// The rule has an `unless` that could hold for this army.
    may_be_off: bool,
    /// The [`bit`]s of the factions and sections that it could hold for, which rule most rules out at a glance.
    factions: u64,
    sections: u64,
}

fn bit(index: usize) -> u64 {
    1 << (index % 64)
}

fn bits(indices: impl Iterator<Item = usize>) -> u64 {
    indices.fold(0, |bits, index| bits | bit(index))
}

impl House {
    /// `armies` are all those in play, as their players name them.
    pub fn new<'a>(
        book: &RuleBook,
        own: ClubRules,
        map: &Map,
        special: &dyn Fn(SectionId) -> Option<&'static str>,
        armies: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let place = |at| own.places.get(&at).map(|place| place.clone().over(&map[at].place));
        let places = if own.places.is_empty() { Vec::new() } else { map.ids().map(place).collect() };
        let rules = in_force(&book.rules, &own.rules, &own.drop, |rule| &rule.name);
        let grades = in_force(&book.grades, &own.grades, &own.drop, |grade| &grade.name);
        let buildings = book.buildings_under(&own);
        let mut house = Self { own, grades, buildings, places, ..Self::default() };
        if rules.is_empty() {
            return house;
        }
        let index = house.tag_index(map, special);
        let tagged = |tags: &[String]| {
            let listed = tags.iter().filter_map(|tag| index.get(&fold(tag))).flatten().copied();
            let mut sections: Vec<_> =
                listed.chain(tags.iter().filter_map(|tag| Some((map.by_id(tag)?, true)))).collect();
            sections.order_by_key(|&(at, lasts)| (at, !lasts));
            sections.dedup_by_key(|&mut (at, _)| at);
            let is_named = |mark: &&str| tags.iter().any(|tag| fold_alike(tag, mark));
            let marks = book.vocabulary.marks.iter().copied().chain(house.buildings.iter().flat_map(Building::marks));
            Tagged { sections, marks: marks.filter(is_named).map(String::from).collect() }
        };
        let sections = |wanted: &Conditions| Sections {
            within: tagged(&wanted.within),
            owns: tagged(&wanted.owns),
            near: tagged(&wanted.near),
        };
        let resolve = |rule: Rule| {
            let per = if let Some(Per::Owns(tags)) = &rule.per { tagged(tags) } else { Tagged::default() };
            Resolved { when: sections(&rule.when), unless: sections(&rule.unless), per, rule }
        };
        house.rules = rules.into_iter().map(resolve).collect();
        let checks = house.rules.iter().filter(|resolved| resolved.rule.makes_a_check());
        house.checked =
            checks.flat_map(|resolved| &resolved.when.within.sections).map(|&(at, _)| at).sorted().dedup().collect();
        house.without_army = house.candidates(&|_| false);
        for army in armies {
            if house.by_army.iter().all(|(earlier, _)| earlier != army) {
                let known = book.army(army);
                house.by_army.push((army.into(), house.candidates(&|named| book.is_among(army, known, named))));
            }
        }
        house
    }

    /// The sections by folded tag. Only a terrain outlasts razing.
    fn tag_index(
        &self,
        map: &Map,
        special: &dyn Fn(SectionId) -> Option<&'static str>,
    ) -> BTreeMap<String, Vec<(SectionId, bool)>> {
        let mut as_written: BTreeMap<&str, Vec<_>> = BTreeMap::new();
        for at in map.ids() {
            as_written.entry(map[at].terrain.id()).or_default().push((at, true));
            for tag in self.place(map, at).tags.iter().map(String::as_str).chain(special(at)) {
                as_written.entry(tag).or_default().push((at, false));
            }
        }
        let mut index: BTreeMap<String, Vec<_>> = BTreeMap::new();
        as_written.into_iter().for_each(|(tag, sections)| index.entry(fold(tag)).or_default().extend(sections));
        index
    }

    fn candidates(&self, is_among: &dyn Fn(&[String]) -> bool) -> Candidates {
        let fits = |wanted: &Conditions| wanted.army.is_empty() || is_among(&wanted.army);
        let mut candidates = Candidates::default();
        for (index, Resolved { rule, when, .. }) in self.rules.iter().enumerate().filter(|(_, it)| fits(&it.rule.when))
        {
            let is_anywhere = rule.when.within.is_empty() || !when.within.marks.is_empty();
            let factions = rule.when.faction.iter().map(|faction| faction.index());
            let candidate = Candidate {
                index,
                may_be_off: !rule.unless.is_empty() && fits(&rule.unless),
                factions: if rule.when.faction.is_empty() { u64::MAX } else { bits(factions) },
                sections: if is_anywhere {
                    u64::MAX
                } else {
                    bits(when.within.sections.iter().map(|(at, _)| at.index()))
                },
            };
            let topics = [
                (Topic::Sheet, rule.price.is_none() && (rule.points.is_some() || rule.note.is_some())),
                (Topic::Points, rule.price.is_none() && rule.points.is_some()),
                (Topic::Price, rule.price.is_some()),
                (Topic::Roll, rule.roll.is_some()),
                (Topic::Allowance, rule.allowance.is_some()),
                (Topic::Ability, !rule.ability.is_empty()),
            ];
            topics
                .into_iter()
                .filter(|(_, has)| *has)
                .for_each(|(topic, _)| candidates[topic as usize].push(candidate));
        }
        candidates
    }

    fn candidates_of(&self, army: Option<&str>) -> &Candidates {
        let found = army.and_then(|army| self.by_army.iter().find(|(known, _)| known == army));
        found.map_or(&self.without_army, |(_, candidates)| candidates)
    }

    pub fn is_published(&self) -> bool {
        self.own == ClubRules::default()
    }

    /// The published rules that stand, each in its place or replaced there, then the club's others.
    pub fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.rules.iter().map(|resolved| &resolved.rule)
    }

    pub fn grade(&self, name: &str) -> Option<&Grade> {
        let exact = self.grades.iter().find(|grade| grade.name == name);
        exact.or_else(|| self.grades.iter().find(|grade| grade.is_called(name)))
    }

    /// One that names none gets a symbol that no other has, while there are any.
    pub fn symbol_of(&self, building: &Building) -> Symbol {
        let mut unused = Symbol::ALL.iter().filter(|&&it| self.buildings.iter().all(|other| other.symbol != Some(it)));
        let earlier = self.buildings.iter().take_while(|other| other.name != building.name);
        let spare = || unused.nth(earlier.filter(|other| other.symbol.is_none()).count()).copied();
        building.symbol.or_else(spare).unwrap_or(Symbol::Tower)
    }

    pub fn building(&self, name: &str) -> Option<&Building> {
        let exact = self.buildings.iter().find(|building| *building.name == *name);
        exact.or_else(|| self.buildings.iter().find(|building| building.is_called(name)))
    }

    /// The rules that name this army, which is in play.
    pub fn rules_of_army(&self, army: &str) -> impl Iterator<Item = &Rule> {
        let candidates = self.candidates_of(Some(army));
        let is_ours = |index| candidates.iter().flatten().any(|candidate| candidate.index == index);
        self.rules()
            .enumerate()
            .filter(move |&(index, rule)| !rule.when.army.is_empty() && is_ours(index))
            .map(|(_, rule)| rule)
    }

    /// The rules for being in this section or owning it, unless it is razed.
    pub fn rules_of_section(&self, at: SectionId) -> impl Iterator<Item = &Rule> {
        let names_it = move |resolved: &&Resolved| {
            let tagged = [&resolved.when.within, &resolved.when.owns, &resolved.when.near, &resolved.per];
            tagged.iter().any(|tagged| tagged.sections.iter().any(|&(other, _)| other == at))
        };
        self.rules.iter().filter(names_it).map(|resolved| &resolved.rule)
    }

    pub fn place<'a>(&'a self, map: &'a Map, at: SectionId) -> &'a Place {
        self.places.get(at.index()).and_then(Option::as_ref).unwrap_or(&map[at].place)
    }

    /// The army with a rule that `name`, which has none, may have been meant as.
    pub fn army_meant(&self, book: &RuleBook, name: &str) -> Option<String> {
        let (known, named) = (book.army(name), || self.rules().flat_map(|rule| &rule.when.army));
        match known {
            _ if self.rules().any(|rule| book.is_among(name, known, &rule.when.army)) => None,
            Match::Is(_) => None,
            Match::Near(army) if named().any(|named| named == army) => Some(army.into()),
            _ => nearest(name, named()).cloned(),
        }
    }

    /// The rules that are `wanted` and hold, each with what its effect is multiplied by.
    pub(super) fn applying<'h, L: Land>(
        &'h self,
        topic: Topic,
        situation: &Situation<L>,
        wanted: impl Fn(&Rule) -> bool,
    ) -> impl Iterator<Item = (&'h Rule, i64)> {
        let faction = bit(situation.faction.index());
        let section = situation.at.map_or(u64::MAX, |at| bit(at.index()));
        self.candidates_of(situation.army)[topic as usize].iter().filter_map(move |candidate| {
            if candidate.factions & faction == 0 || candidate.sections & section == 0 {
                return None;
            }
            let Resolved { rule, when, unless, per } = &self.rules[candidate.index];
            if !wanted(rule)
                || !situation.meets(&rule.when, when)
                || candidate.may_be_off && situation.meets(&rule.unless, unless)
            {
                return None;
            }
            let times = match rule.per {
                None | Some(Per::Dot) => 1,
                Some(Per::Supporter) => situation.supporters as i64,
                Some(Per::BorderingTile) => situation.bordering_tiles as i64,
                Some(Per::TileFewer) => situation.tiles_fewer as i64,
                Some(Per::EarlierTry) => situation.earlier_tries.into(),
                Some(Per::Behind) => situation.behind(),
                Some(Per::Owns(_)) => per.owned(situation.faction, &situation.land).count() as i64,
            };
            (times > 0).then_some((rule, times))
        })
    }

    pub(super) fn could_apply(&self, topic: Topic, army: Option<&str>) -> impl Iterator<Item = &Rule> {
        self.candidates_of(army)[topic as usize].iter().map(|candidate| &self.rules[candidate.index].rule)
    }

    /// Whether a rule could ask anyone for a check to enter this section.
    pub fn makes_a_check(&self, at: SectionId) -> bool {
        self.checked.binary_search(&at).is_ok()
    }
}

/// The `published` ones that are not dropped, each replaced by the club's `own` of its name, then the club's others.
pub(super) fn in_force<T: Clone>(published: &[T], own: &[T], drop: &[String], name: fn(&T) -> &str) -> Vec<T> {
    let is_kept = |thing: &&T| drop.iter().all(|dropped| dropped != name(thing));
    let mut all: Vec<T> = published.iter().filter(is_kept).cloned().collect();
    let kept = all.len();
    for thing in own {
        match all[..kept].iter().position(|published| fold_alike(name(published), name(thing))) {
            Some(index) => all[index] = thing.clone(),
            None => all.push(thing.clone()),
        }
    }
    all
}

impl Serialize for House {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.own.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for House {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self { own: ClubRules::deserialize(deserializer)?, ..Self::default() })
    }
}
