//! Reads a club's places, buildings and rules from its files.

use super::{
    ClubRules, MOST_RULES, RuleBook,
    armies::Match,
    read_rule::{RuleReader, key_if},
    spoils::{Building, MOST_BUILDINGS},
};
use crate::{
    document::{Node, Table},
    map::{Place, SectionId},
    names::Names,
    sorting::Ordered,
    text::{did_you_mean, fold, fold_alike, quoted, suggest_among},
};
use std::collections::BTreeMap;

/// Gathers a club's rules from one file or several. All places and buildings must be read before any rule.
pub struct Reader<'a> {
    book: &'a RuleBook,
    names: &'a Names,
    special: &'a dyn Fn(SectionId) -> Option<&'static str>,
    rules: &'a mut ClubRules,
}

impl<'a> Reader<'a> {
    pub fn new(
        book: &'a RuleBook,
        names: &'a Names,
        special: &'a dyn Fn(SectionId) -> Option<&'static str>,
        rules: &'a mut ClubRules,
    ) -> Self {
        Self { book, names, special, rules }
    }

    fn read_buildings(&mut self, file: &Table) {
        let nodes = key_if(file, "building", self.book.vocabulary.has_spoils).map(|node| node.items());
        // `wartable house` prints the published ones too, so they do not count.
        let is_new = |own: &&Building| self.book.buildings.iter().all(|published| !published.is_called(&own.name));
        for node in nodes.unwrap_or_default() {
            match node.table(Building::read) {
                Some(new) if self.rules.buildings.iter().chain([&new]).filter(is_new).count() > MOST_BUILDINGS => {
                    return node.error(format!("a club can have at most {MOST_BUILDINGS} buildings"));
                }
                Some(new) if self.rules.buildings.iter().any(|earlier| earlier.is_called(&new.name)) => {
                    node.error(format!("there is a building {} already; give each its own name", quoted(&new.name)));
                }
                building => self.rules.buildings.extend(building),
            }
        }
    }

    /// Reads the buildings too. Places that have been read already stand over these.
    pub fn read_places(&mut self, file: &Table) {
        self.read_buildings(file);
        let map = &self.names.map;
        for (id, node) in file.entries("places") {
            let place = node.table(|keys| {
                if let Some(node) = keys.get("supports").filter(|_| !self.book.vocabulary.has_banners) {
                    node.error("`supports` has no meaning in this rule set");
                }
                Some(Place::read(keys))
            });
            match map.find(id) {
                Ok(at) => {
                    let earlier = self.rules.places.remove(&at).unwrap_or_default();
                    self.rules.places.insert(at, earlier.over(&place.unwrap_or_default()));
                }
                // A map that could not be read is listed as a mistake already.
                Err(_) if map.ids().len() == 0 => {}
                Err(fault) => node.error(fault),
            }
        }
    }

    pub fn read_rules(&mut self, file: &Table) {
        for node in file.one_or_more("drop") {
            self.rules.drop.extend(self.published_name(node));
        }
        let nodes = file.items("rule");
        if let Some(extra) = nodes.get(MOST_RULES.saturating_sub(self.rules.rules.len())) {
            return extra.error(format!("a club can have at most {MOST_RULES} rules"));
        }
        let buildings = self.book.buildings_under(self.rules);
        let known = self.known_tags(&buildings);
        for node in nodes {
            let mut reader =
                RuleReader { book: self.book, names: Some(self.names), buildings: &buildings, tags: Vec::new() };
            let Some(rule) = node.table(|keys| reader.rule(keys)) else { continue };
            // A published rule may be about a special section that this map lacks.
            if !self.book.rules.contains(&rule) && !known.is_empty() {
                reader.tags.into_iter().for_each(|tag| self.check_tag(tag, &known));
            }
            if self.rules.rules.iter().any(|earlier| earlier.is_called(&rule.name)) {
                node.error(format!("there is a rule {} already; give each its own name", quoted(&rule.name)));
            }
            self.rules.rules.push(rule);
        }
    }

    fn published_name(&self, node: Node) -> Option<String> {
        let typed = node.text()?;
        let meant = if let Match::Is(army) = self.book.army(typed) { army } else { typed };
        let RuleBook { rules, grades, buildings, .. } = self.book;
        let names = rules.iter().map(|rule| &*rule.name).chain(grades.iter().map(|grade| &*grade.name));
        let names: Vec<&str> = names.chain(buildings.iter().map(|building| &*building.name)).collect();
        let found = names.iter().find(|name| [typed, meant].iter().any(|wanted| fold_alike(wanted, name)));
        let unknown = || {
            node.refuse(format!("none of the usual rules is called {}{}", quoted(typed), suggest_among(typed, &names)))
        };
        found.map(|&name| name.into()).or_else(unknown)
    }

    /// Every tag but the ids, by its folded form.
    fn known_tags(&self, buildings: &[Building]) -> BTreeMap<String, String> {
        let (map, mut tags) = (&self.names.map, std::collections::BTreeSet::new());
        for at in map.ids() {
            let place = self.rules.places.get(&at).filter(|place| !place.tags.is_empty()).unwrap_or(&map[at].place);
            tags.extend(place.tags.iter().map(String::as_str).chain([map[at].terrain.id()]).chain((self.special)(at)));
        }
        let marks = self.book.vocabulary.marks.iter().copied().chain(buildings.iter().flat_map(Building::marks));
        tags.extend(marks.filter(|_| map.ids().len() > 0));
        tags.into_iter().map(|tag| (fold(tag), tag.into())).collect_tree()
    }

    fn check_tag(&self, node: Node, known: &BTreeMap<String, String>) {
        let (map, tag) = (&self.names.map, node.word().unwrap_or_default());
        if map.by_id(tag).is_none() && !known.contains_key(&fold(tag)) {
            let mend = match map.candidates(tag)[..] {
                [named] => format!("; did you mean its id, {}?", map[named].id),
                _ => did_you_mean(tag, known.values()),
            };
            node.error(format!("no section has the tag {}{mend}", quoted(tag)));
        }
    }
}
