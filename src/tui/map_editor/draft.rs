//! The changes that can be made to a map file. They touch neither the disk nor the screen.

use crate::{
    document::{Diagnosis, Source, styled},
    game::RuleSet,
    map::{Border, Feature, Map, SectionId},
    rules,
};
use kurbo::Point;
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, Value};

const SECTION: &str = "section";
/// A section's lists of other sections.
const LISTS: [&str; 4] = ["borders", "rivers", "bridges", "settled"];

/// A map file, and what it said when it was read. It may have no section yet.
#[derive(Clone)]
pub struct Draft {
    file: DocumentMut,
    pub map: Map,
    pub rules: Option<RuleSet>,
    /// Whether most borders are named on both sides, as new ones then are.
    names_both_sides: bool,
}

/// What lies between two sections, as seen from the first. Each has all that those before it have.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Link {
    Nothing,
    Border,
    River,
    Bridge,
}

impl Link {
    pub fn of(border: Option<Border>) -> Self {
        match border {
            None => Self::Nothing,
            Some(Border { bridge: true, .. }) => Self::Bridge,
            Some(Border { river: true, .. }) => Self::River,
            Some(_) => Self::Border,
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Nothing => "no border",
            Self::Border => "border",
            Self::River => "river",
            Self::Bridge => "bridge",
        }
    }
}

pub fn place(at: Point) -> Value {
    let number = |part: f64| if part.fract() == 0.0 { Value::from(part as i64) } else { part.into() };
    Array::from_iter([at.x, at.y].map(number)).into()
}

/// Whether an item of a list means this section, by its id or its name.
fn means(map: &Map, item: &Value, section: SectionId) -> bool {
    let typed = item.as_str().map(|text| text.trim().to_owned()).or(item.as_integer().map(|id| id.to_string()));
    typed.is_some_and(|typed| map.candidates(&typed) == [section])
}

impl Draft {
    /// `chosen` stands in for the rule set that the file names.
    pub fn read(source: &Source, chosen: Option<RuleSet>) -> Result<Self, Diagnosis> {
        let read = |source: &Source| {
            let read = source.read(|table| {
                let rules = chosen.or_else(|| rules::named_at(table.get("rules")));
                let features = rules.map_or_else(|| rules::map_features(None), |rules| (rules.maps.features_in)(table));
                let (map, places) =
                    Map::read_with_places(table, &mut |_, keys| drop(Feature::read_all(&features, keys)))?;
                Some((map, rules, places.borders.len()))
            });
            read.map(|read| read.value)
        };
        // The reader comes first, since it has limits and better words.
        let is_bare = source.read(|table| table.abandon().or(Some(table.items(SECTION).is_empty())))?.value;
        let mut file: DocumentMut = source.text.parse().map_err(|error| source.fault(&format!("{error}")))?;
        if is_bare {
            styled::remove(file.as_item_mut(), SECTION);
            let (one, rules, _) = read(&Source::new(&source.name, format!("{file}\n[[section]]\nid = 1\n")))?;
            let mut map = Map::default();
            map.name = one.name;
            map.picture = one.picture;
            map.sea = one.sea;
            return Ok(Self { file, map, rules, names_both_sides: true });
        }
        let (map, rules, named) = read(source)?;
        let sides: usize = map.ids().map(|at| map[at].borders.len()).sum();
        Ok(Self { file, map, rules, names_both_sides: 4 * named >= 3 * sides })
    }

    pub fn text(&self) -> String {
        self.file.to_string()
    }

    /// With the changes so far in its `map`, or the first mistake that they make.
    pub fn read_again(&self) -> Result<Self, String> {
        let first = |mistakes: Diagnosis| mistakes.errors().next().unwrap_or_default().to_owned();
        Self::read(&Source::new("", self.text()), self.rules).map_err(first)
    }

    pub fn get(&self, section: SectionId, key: &str) -> Option<&Value> {
        self.file[SECTION][section.index()].get(key)?.as_value()
    }

    /// `None` removes the key.
    pub fn set(&mut self, section: SectionId, key: &str, value: Option<Value>) {
        let table = &mut self.file[SECTION][section.index()];
        match value {
            Some(value) => styled::set(table, key, value),
            None => styled::remove(table, key),
        }
    }

    pub fn set_for_all(&mut self, key: &str, value: &str) {
        styled::set(self.file.as_item_mut(), key, value.into());
    }

    /// The first section that has no point on the picture yet, or else the next id that is free.
    pub fn next_id(&self) -> String {
        let map = &self.map;
        if let Some(unplaced) = map.ids().find(|&at| map.picture.is_some() && map[at].at.is_none()) {
            return map[unplaced].id.clone();
        }
        let last = map.ids().last().map_or("0", |last| &map[last].id);
        let (letters, digits) = last.split_at(last.trim_end_matches(|c: char| c.is_ascii_digit()).len());
        let (letters, from) = digits.parse().map_or(("", 0_u64), |number| (letters, number));
        let mut following = (from + 1..).map(|number| format!("{letters}{number:00$}", digits.len()));
        following.find(|id| map.by_id(id).is_none()).unwrap_or_default()
    }

    /// `key` is `at` or `hex`.
    pub fn add(&mut self, id: &str, key: &str, position: Value) {
        let keys = [("id", styled::id(id)), (key, position)];
        match self.file.entry(SECTION).or_insert(ArrayOfTables::new().into()).as_array_of_tables_mut() {
            Some(tables) => tables.push(Table::from_iter(keys)),
            None => styled::push(self.file.as_item_mut(), SECTION, InlineTable::from_iter(keys).into()),
        }
    }

    /// With its borders, and the `starts` that have it.
    pub fn remove(&mut self, section: SectionId) {
        for (other, key) in itertools::iproduct!(self.map.ids(), LISTS) {
            self.unlist(other, key, section);
        }
        for (factions, _) in self.map.starts.iter().filter(|(_, starts)| starts.contains(&section)) {
            styled::remove(&mut self.file["starts"], &factions.to_string());
        }
        styled::remove_table(&mut self.file, SECTION, section.index());
    }

    pub fn name(&mut self, section: SectionId, name: &str) {
        // Lists that call it by its old name must not lose it.
        self.call(&[(section, self.mention(section))]);
        self.set(section, "name", (!name.is_empty()).then(|| name.into()));
    }

    /// A section that has the id already gets this one's in exchange.
    pub fn give_id(&mut self, section: SectionId, id: &str) {
        let mut ids = vec![(section, styled::id(id))];
        ids.extend(self.map.by_id(id).filter(|&other| other != section).map(|other| (other, self.mention(section))));
        self.call(&ids);
        ids.into_iter().for_each(|(section, id)| self.set(section, "id", Some(id)));
    }

    /// Changes what all lists call some sections.
    fn call(&mut self, ids: &[(SectionId, Value)]) {
        let map = &self.map;
        let rewrite = |table: &mut Item, key: &str| {
            for item in styled::list(table, key).into_iter().flat_map(Array::iter_mut) {
                if let Some((_, id)) = ids.iter().find(|(section, _)| means(map, item, *section)) {
                    styled::replace(item, id.clone());
                }
            }
        };
        for (section, key) in itertools::iproduct!(map.ids(), LISTS) {
            rewrite(&mut self.file[SECTION][section.index()], key);
        }
        map.starts.keys().for_each(|factions| rewrite(&mut self.file["starts"], &factions.to_string()));
    }

    /// Its id, with or without quotes as the file has it.
    fn mention(&self, section: SectionId) -> Value {
        let mut id = self.get(section, "id").cloned().unwrap_or_else(|| styled::id(&self.map[section].id));
        id.decor_mut().clear();
        id
    }

    fn list(&mut self, section: SectionId, key: &str, other: SectionId) {
        let id = self.mention(other);
        styled::push(&mut self.file[SECTION][section.index()], key, id);
    }

    fn unlist(&mut self, section: SectionId, key: &str, other: SectionId) {
        styled::pull(&mut self.file[SECTION][section.index()], key, |item| means(&self.map, item, other));
    }

    /// Once for each pair, until the file is read again.
    pub fn link(&mut self, [from, to]: [SectionId; 2], wanted: Link) {
        let present = Link::of(self.map.border(from, to));
        for (link, key) in [(Link::Border, "borders"), (Link::River, "rivers"), (Link::Bridge, "bridges")] {
            if wanted >= link && present < link {
                self.list(from, key, to);
                if self.names_both_sides && link != Link::Bridge {
                    self.list(to, key, from);
                }
            } else if wanted < link {
                self.unlist(from, key, to);
                // The other side's bridge goes only with its river.
                if link != Link::Bridge || wanted < Link::River {
                    self.unlist(to, key, from);
                }
            }
        }
    }

    /// The same by hand: no trace changes it, or asks about it.
    pub fn decide(&mut self, [from, to]: [SectionId; 2], wanted: Link) -> Result<(), String> {
        let map = &self.map;
        if wanted == Link::Nothing && map[from].hex.zip(map[to].hex).is_some_and(|(one, other)| one.touches(other)) {
            return Err(format!("{} and {} are hexes that touch, so they border", map[from].id, map[to].id));
        }
        if map.picture.is_some() && !map.settled.contains(&[from.min(to), from.max(to)]) {
            self.list(from.min(to), "settled", from.max(to));
        }
        self.link([from, to], wanted);
        Ok(())
    }

    pub fn add_sea(&mut self, at: Point) {
        styled::push(self.file.as_item_mut(), "sea", place(at));
    }

    pub fn remove_sea(&mut self, at: Point) {
        let number = |part: &Value| part.as_float().or(part.as_integer().map(|whole| whole as f64));
        let is_there =
            |item: &Value| item.as_array().is_some_and(|parts| parts.iter().filter_map(number).eq([at.x, at.y]));
        styled::pull(self.file.as_item_mut(), "sea", is_there);
    }
}
