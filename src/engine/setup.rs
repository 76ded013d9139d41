//! The part of a setup file that every rule set shares: name, map, seed, turn, options, factions.

use super::{
    COMMON_OPTIONS, Info, MOST_TURNS, Opening, OptionSpec, Position, Progress, Rules, Scale, Settings,
    alliances::Alliances, house::HouseFile, teams,
};
use crate::{
    dice::Secret,
    document::{Node, Source, Table, from_json},
    form::Term,
    house::House,
    map::{Feature, Map, PerSection, SectionId},
    names::{Colour, Faction, FactionId, MOST_FACTIONS, Names, faction_error, free_tag},
};
use serde::de::DeserializeOwned;
use serde_json::Value as Json;
use std::sync::Arc;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    /// A file, or a bundled map.
    Map,
    Table,
}

/// Finds a file that a setup names, or says why not. The core opens none itself.
pub type Loader<'a> = dyn Fn(Wanted, &str) -> Result<Source, String> + 'a;

/// A setup file, open for a rule set to read its own keys from.
pub struct Setup<'a, 'd> {
    pub file: &'a Table<'d>,
    pub names: &'a Names,
    /// It knows no army yet.
    pub house: &'a House,
    /// The turn that a campaign in mid-play is taken over in.
    pub turn: Option<u32>,
    /// See [`Rules::STANDING_VERB`].
    pub(crate) standing_verb: Option<&'static Term>,
    options: Option<&'a Table<'d>>,
    /// Those of the file of house rules. The setup file's stand over them.
    house_options: &'a serde_json::Map<String, Json>,
    tables: &'a std::collections::BTreeMap<&'static str, Source>,
    factions: &'a [Table<'d>],
}

impl<'a, 'd> Setup<'a, 'd> {
    pub fn option(&self, key: &'static str) -> Option<Node<'d>> {
        self.options?.get(key)
    }

    /// The struct that has a field for each of `options`. A missing or wrong value gives way to the default.
    pub fn options<T: DeserializeOwned>(&self, options: &[OptionSpec]) -> Option<T> {
        from_json(&self.option_values(options), &[]).map_err(|error| self.file.error(error)).ok()
    }

    fn option_values(&self, options: &[OptionSpec]) -> Json {
        let mut scale = Scale::of(self.names, Default::default());
        for option in options {
            let given = self.option(option.key).and_then(|node| option.read(node));
            let given = given.or_else(|| self.house_options.get(option.key).cloned());
            scale.values.insert(option.key.into(), given.unwrap_or_else(|| option.default(&scale)));
        }
        scale.values.into()
    }

    pub fn factions(&self) -> impl ExactSizeIterator<Item = (FactionId, &'a Table<'d>)> + use<'a, 'd> {
        self.names.faction_ids().zip(self.factions)
    }

    /// Says nothing when the map could not be read: that mistake is listed already.
    pub fn section(&self, node: Node) -> Option<SectionId> {
        if self.names.map.ids().len() == 0 { None } else { self.names.map.section_at(node) }
    }

    /// Reads what `[tables]` has for a table that is not rolled on, or else `bundled`.
    pub fn table<T>(&self, name: &str, bundled: &str, reader: impl FnOnce(&Table) -> Option<T>) -> Option<T> {
        let source = self.tables.get(name).cloned().unwrap_or_else(|| Source::new("a bundled table", bundled));
        source.read(reader).map_err(|faults| self.file.include(faults)).ok().map(|read| read.value)
    }

    /// Two different factions, as in `["Red", "Blue"]`.
    pub fn pair(&self, node: Node) -> Option<[FactionId; 2]> {
        let [first, second] = (if node.is_list() { node.items() } else { Vec::new() })[..] else {
            return node.refuse("each entry is a pair of factions, as in [[\"Red\", \"Blue\"]]");
        };
        match self.faction(first).zip(self.faction(second))? {
            (first, second) if first == second => node.refuse("a pair needs two different factions"),
            pair => Some(pair.into()),
        }
    }

    pub fn faction(&self, node: Node) -> Option<FactionId> {
        self.names.find_faction(node.text()?).map_err(|fault| node.error(fault)).ok()
    }
}

impl<R: Alliances> Position<R> {
    pub(crate) fn create(file: &Table, load: &Loader, secret: Secret, club: &mut dyn FnMut(&Setup)) -> Option<Self> {
        let mut read = None;
        load_map(file, load, R::INFO, &mut |table| {
            read = read_map::<R>(table);
            read.is_some()
        });
        let (map, features) = read.unwrap_or_else(|| (Map::default(), PerSection::new(&Map::default())));
        let secret = file.number("seed", i64::MIN.into()..=u64::MAX.into()).map_or(secret, Secret::from_seed);
        let specials = PerSection::from_fn(&map, |at| R::special_of(&features[at]));
        let (mut features, mut opening) = (Some(features), None);
        let (names, mut settings, house) =
            read_shared(file, load, R::INFO, R::STANDING_VERB, (map, specials), club, &mut |setup| {
                opening = features.take().and_then(|features| R::set_up(setup, features));
            })?;
        let Opening { board, mut state, turn, last_turn, phase } = opening?;
        if let Err(error) = teams::bind(&mut state, &names) {
            file.get("team").map_or_else(|| file.error(&error), |node| node.error(&error));
            return None;
        }
        settings.turns = settings.turns.into_iter().chain(last_turn).min();
        Some(
            Self::new(names, Arc::new(board), secret, Progress::new(turn, phase, settings, Arc::default()), state)
                .with_house(house.own),
        )
    }
}

/// Reads the keys that every rule set has, and lets the club and the rule set read theirs.
fn read_shared(
    file: &Table,
    load: &Loader,
    info: &Info,
    standing_verb: Option<&'static Term>,
    (map, specials): (Map, PerSection<Option<&'static str>>),
    club: &mut dyn FnMut(&Setup),
    rules: &mut dyn FnMut(&Setup),
) -> Option<(Names, Settings, House)> {
    let options = file.get("options").and_then(|node| node.open());
    let factions = faction_tables(file);
    let mut names = Names { map: Arc::new(map), factions: Arc::new(read_factions(&factions)) };
    teams::read(file, &mut names);
    let special = |at| specials[at];
    let own = HouseFile::of_setup(file, load, info, &mut names, &special);
    let house = House::new(info.book(own.rules.style.as_deref()), own.rules, &names.map, &special, []);
    let mut setup = Setup {
        house: &house,
        house_options: &own.options,
        file,
        names: &names,
        turn: None,
        standing_verb,
        options: options.as_ref(),
        tables: &own.sources,
        factions: &factions,
    };
    let mut settings: Settings = setup.options(COMMON_OPTIONS)?;
    settings.turns = settings.turns.or(info.turns);
    club(&setup);
    setup.turn = file.number("turn", 1..=settings.turns.unwrap_or(MOST_TURNS));
    rules(&setup);
    options.into_iter().chain(factions).for_each(|table| table.close(file));
    Some((names, settings, house))
}

/// The setup is still checked against a faulty map, so that all mistakes come out at once.
fn load_map(file: &Table, load: &Loader, info: &Info, read: &mut dyn FnMut(&Table) -> bool) -> Option<()> {
    let node = file.require("map", &format!("map = \"{}\", or the path of a map file", info.maps[0].0))?;
    let source = load(Wanted::Map, node.text()?).map_err(|error| node.error(error)).ok()?;
    let outcome = source.read(|table| read(table).then_some(()));
    file.include(outcome.map_or_else(|errors| errors, |read| read.warnings));
    Some(())
}

pub(crate) fn read_map<R: Rules>(table: &Table) -> Option<(Map, PerSection<R::Features>)> {
    let (declared, mut read) = (features_in::<R>(table), Vec::new());
    let map = Map::read(table, &mut |section, keys| read.push((section, read_features::<R>(keys, &declared))))?;
    let mut features = PerSection::new(&map);
    read.into_iter().for_each(|(section, feature)| features[section] = feature);
    Some((map, features))
}

/// The keys that a section of this map file may have.
pub(crate) fn features_in<R: Rules>(file: &Table) -> Vec<Feature> {
    let foreign = R::FOREIGN_FEATURES.map(|features| features(file.get("rules").and_then(|node| node.text())));
    [R::features(), foreign.unwrap_or_default()].concat()
}

/// `declared` is from [`features_in`], and is worth making only once for a map.
pub(crate) fn read_features<R: Rules>(section: &Table, declared: &[Feature]) -> R::Features {
    let given = Feature::read_all(declared, section);
    let typed = (!given.is_empty()).then(|| from_json(&given.into(), &[]).map_err(|error| section.error(error)).ok());
    let features = typed.flatten().unwrap_or_default();
    R::check_section(section, &features);
    features
}

fn faction_tables<'d>(file: &Table<'d>) -> Vec<Table<'d>> {
    let Some(node) = file.require("faction", "a [[faction]] for each, with its name") else { return Vec::new() };
    let items = node.items();
    if !(2..=MOST_FACTIONS).contains(&items.len()) {
        node.error(format!(
            "a campaign needs from 2 to {MOST_FACTIONS} factions, each a [[faction]], not {}",
            items.len()
        ));
    }
    items.iter().take(MOST_FACTIONS).filter_map(Node::open).collect()
}

fn read_factions(tables: &[Table]) -> Vec<Faction> {
    let chosen: Vec<Option<&str>> = tables.iter().map(|table| table.get("tag")?.text()).collect();
    let mut factions: Vec<Faction> = Vec::new();
    for (table, tag) in tables.iter().zip(&chosen) {
        let node = table.require("name", "name = \"Red\"");
        let name = node.and_then(|node| node.name()).unwrap_or_else(|| format!("unnamed {}", factions.len() + 1));
        let taken = |tag: &str| {
            let mut tags = factions.iter().map(|faction| faction.tag.as_str()).chain(chosen.iter().flatten().copied());
            tags.any(|other| other.eq_ignore_ascii_case(tag))
        };
        let tag = tag.map_or_else(|| free_tag(&name, taken), String::from);
        let faction = Faction { colour: read_colour(table, &factions), ..Faction::new(name, tag) };
        if let (Some(node), Some(fault)) = (node, faction_error(&faction, &factions)) {
            node.error(fault);
        }
        factions.push(faction);
    }
    factions
}

fn read_colour(faction: &Table, earlier: &[Faction]) -> Option<Colour> {
    let node = match (faction.get("colour"), faction.get("color")) {
        (Some(_), Some(second)) => return second.refuse("`color` and `colour` are one key; give it once"),
        (colour, color) => colour.or(color)?,
    };
    let colour: Colour = node.accept(node.text()?.parse())?;
    match earlier.iter().find(|other| other.colour == Some(colour)) {
        Some(other) => node.refuse(format!("{} has the colour {} already", other.name, colour.word())),
        None => Some(colour),
    }
}
