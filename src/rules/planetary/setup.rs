//! P1: the keys of the setup file that only Planetary Empires has.

use super::{
    Options, Planetary, Strike, ThisTurn,
    building_table::{self, BuildingTable},
    house::Figures,
};
use crate::{
    engine::Scale,
    map::MOST_SECTIONS,
    rules::tiles::{prelude::*, setup::read_races},
};
use std::collections::BTreeMap;

/// The published target, which no default goes below.
const LEAST_TARGET: usize = 12;
/// The start that a low target of the organizer's own does not cut further.
const SMALL_START: usize = 4;

pub const OPTIONS: OptionTable = OptionTable::new(
    "/own/options",
    &[
        OptionSpec::new(
            "tiles_to_win",
            "the tiles that win the campaign",
            OptionKind::Scaled { range: 2..=MOST_SECTIONS as u32, default: usual_target, below: None },
        )
        .main(),
        OptionSpec::new(
            "starting_tiles",
            "the tiles that each player starts with",
            OptionKind::Scaled { range: 1..=MOST_SECTIONS as u32, default: usual_start, below: Some("tiles_to_win") },
        )
        .main()
        .fixed(),
        OptionSpec::new("planetstrike", "what a won Planetstrike does", OptionKind::Choice(Strike::TERMS)),
    ],
);

/// P1: an even share of the map, and a sixth of the map more.
fn usual_target(scale: &Scale) -> usize {
    (scale.sections / scale.factions.max(1) + scale.sections / 6).max(LEAST_TARGET)
}

/// P1: three quarters of the map are drafted, so the free land lasts one turn. A lower target needs a smaller start.
fn usual_start(scale: &Scale) -> usize {
    let share = (scale.sections * 3 / 4 / scale.factions.max(1)).max(1);
    let target = scale.number("tiles_to_win");
    if target < usual_target(scale) { share.min(SMALL_START.max(target / 2)) } else { share }
}

pub fn read(setup: &Setup, empires: &mut Empires) -> Option<(BuildingTable, Planetary)> {
    let options: Options = setup.options(OPTIONS.options)?;
    let too_many =
        format!("would win at once; start with fewer than `tiles_to_win`, which is {} (P1)", options.tiles_to_win);
    if setup.turn.is_none()
        && options.starting_tiles >= options.tiles_to_win
        && let Some(node) = setup.option("starting_tiles").or(setup.option("tiles_to_win"))
    {
        node.error(format!("{} starting tiles {too_many}", options.starting_tiles));
    }
    let mut sways = BTreeMap::new();
    for (faction, table) in setup.factions() {
        sways.extend(table.get("misleads").and_then(|node| setup.faction(node)).map(|loser| (faction, loser)));
        if empires.size(faction) >= options.tiles_to_win {
            table.error(say!(setup.names, "{} {too_many}", faction));
        }
    }
    let figures = setup.table("buildings", building_table::BUNDLED, building_table::read);
    read_races::<Planetary>(setup, &figures.as_ref().map(BuildingTable::spellings).unwrap_or_default(), empires);
    let own = Planetary {
        options,
        numbers: setup.options(Figures::OPTIONS.options)?,
        turn: ThisTurn::default(),
        fixtures: BTreeMap::new(),
        sways,
        contenders: Vec::new(),
        rounds_won: BTreeMap::new(),
    };
    Some((figures?, own))
}
