//! The rule sets. Everything above this module reaches them through [`ALL`].

mod badlands;
mod brief;
mod conquest;
mod figures;
mod greyhawk;
pub mod nordland;
mod phrases;
mod planetary;
mod prelude;
mod random_events;
mod shared;
mod tiles;
mod vogen;

use crate::{
    dice::Secret,
    document::{Diagnosis, Node, Read, Source},
    engine::{
        Info, Loader, Verdict, Wanted,
        alliances::{ALLY, UNALLY},
    },
    game::RuleSet,
    history::Campaign,
    house::{RuleBook, Vocabulary, armies},
    map::Feature,
    text::{quoted, suggest_among},
};
use std::sync::LazyLock;
use tiles::TileGame;

const FANTASY_ARMIES: &str = include_str!("armies.toml");

/// What most rule sets say of themselves. Each gives its names, its rules and its files in place of the blanks.
const PLAIN_INFO: Info = Info {
    id: "",
    name: "",
    summary: "",
    pieces_title: "Players",
    orders_title: "Orders",
    legend: "",
    directions: &[],
    without_orders: "",
    verbs: &[],
    pacts: &[ALLY, UNALLY],
    verdicts: &[Verdict::Winner, Verdict::Draw, Verdict::Postpone],
    turns: None,
    options: &[],
    rulings: "",
    victory_rule: "",
    events_rule: "",
    maps: &[],
    tables: &[random_events::TABLE],
    table_rules: random_events::RULES,
    has_massacres: false,
    rule_book: || &NO_RULES,
    styles: &[],
    example: "",
    demo: "",
};

static NO_RULES: LazyLock<RuleBook> = LazyLock::new(|| RuleBook::new(Vocabulary::default(), "", ""));

/// A static, so that no test or benchmark that names it compiles the rules again.
pub static ALL: &[RuleSet] = &[
    RuleSet::of::<nordland::Nordland>(),
    RuleSet::of::<TileGame<badlands::Badlands>>(),
    RuleSet::of::<TileGame<planetary::Planetary>>(),
    RuleSet::of::<vogen::Vogen>(),
    RuleSet::of::<greyhawk::Greyhawk>(),
    RuleSet::of::<conquest::Conquest>(),
];

/// The rule set with this id, or with the only id that starts so.
pub fn find(typed: &str) -> Result<RuleSet, String> {
    let wanted = typed.trim().to_lowercase();
    let mut starting = ALL.iter().filter(|rules| !wanted.is_empty() && rules.info.id.starts_with(&wanted));
    match (starting.next(), starting.next()) {
        (Some(rules), None) => Ok(*rules),
        _ => {
            let ids: Vec<&str> = ALL.iter().map(|rules| rules.info.id).collect();
            Err(format!("no rule set {}{}", quoted(typed), suggest_among(typed, &ids)))
        }
    }
}

/// The rule set that a file's `rules` key names.
pub fn named_at(node: Option<Node>) -> Option<RuleSet> {
    node?.accept(find(node?.text()?))
}

/// What a section may have under a rule set, or else under any.
pub fn map_features(rules: Option<RuleSet>) -> Vec<Feature> {
    let rule_sets = rules.as_ref().map_or(ALL, std::slice::from_ref);
    Feature::merged(rule_sets.iter().flat_map(|rules| (rules.maps.features)()))
}

/// Every bundled map, by name.
pub fn bundled_maps() -> impl Iterator<Item = (&'static str, &'static str)> {
    ALL.iter().flat_map(|rules| rules.info.maps).copied()
}

pub fn bundled_map(name: &str) -> Result<Source, String> {
    let found = bundled_maps().find(|(bundled, _)| bundled.eq_ignore_ascii_case(name));
    found.map(|(name, text)| Source::new(format!("the bundled map {name}"), text)).ok_or_else(|| {
        let names: Vec<&str> = bundled_maps().map(|(name, _)| name).collect();
        format!("no bundled map {}{}", quoted(name), suggest_among(name, &names))
    })
}

/// A [`Loader`] that opens no file.
pub fn bundled_only(_: Wanted, name: &str) -> Result<Source, String> {
    bundled_map(name)
}

/// Starts a campaign from a setup file. `secret` is used unless the file has a seed.
pub fn create(setup: &Source, load: &Loader, secret: Secret) -> Result<Read<Campaign>, Diagnosis> {
    setup.read(|file| match named_at(file.require("rules", &format!("rules = \"{}\"", ALL[0].info.id))) {
        Some(rules) => Campaign::create(rules, file, load, secret),
        None => file.abandon(),
    })
}

/// The campaign of a rule set's example setup. Its dice are no secret, so it is only for simulations.
pub fn example(rules: RuleSet) -> Result<Campaign, Diagnosis> {
    Ok(create(&Source::new("the example setup", rules.info.example), &bundled_only, Secret::from_seed(0))?.value)
}

/// Takes one of the things with this name from those that are held.
fn take_one(held: &mut Vec<String>, name: &str) {
    if let Some(index) = held.iter().position(|thing| thing == name) {
        held.remove(index);
    }
}
