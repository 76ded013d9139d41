//! A rule set as a value, so that all of them can stand in one list.

use super::{Game, guide::Guide};
use crate::{
    bots::Bot,
    dice::Secret,
    document::{Fault, Table},
    engine::{BareMap, Info, Loader, MapStyle, Position, SavedPosition, Setup},
    forecast::Forecasts,
    map::Map,
    map_rules::{MapKit, MapRules},
    overrule::Overrule,
};
use serde_json::Value as Json;

/// Reads a setup file. The secret is used unless the file has a seed. The last argument reads the club's keys.
type Create = fn(&Table, &Loader, Secret, &mut dyn FnMut(&Setup)) -> Option<Box<dyn Game>>;
/// From a save's map, board and position. No rule is run.
type Open = fn(Map, &Json, SavedPosition, Secret) -> Result<Box<dyn Game>, Fault>;

#[derive(Clone, Copy)]
pub struct RuleSet {
    pub info: &'static Info,
    pub create: Create,
    pub open: Open,
    /// Reads a map file, and returns the guided set-up for a campaign on it.
    pub guide: fn(&Table) -> Option<Guide>,
    /// Reads a map file with what is printed on it, for drawing.
    pub bare_map: fn(&Table) -> Option<BareMap>,
    pub maps: MapKit,
}

impl RuleSet {
    pub const fn of<R: Overrule + Forecasts + Bot + MapRules + MapStyle>() -> Self {
        Self {
            info: R::INFO,
            create: |file, load, secret, club| Some(Box::new(Position::<R>::create(file, load, secret, club)?)),
            open: |map, board, position, secret| Ok(Box::new(Position::<R>::open(map, board, position, secret)?)),
            guide: |table| Guide::on_map(table, MapKit::of::<R>(), R::armies()),
            bare_map: BareMap::read::<R>,
            maps: MapKit::of::<R>(),
        }
    }
}
