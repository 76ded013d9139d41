//! N1: Nordland's keys of the setup file.

use super::{
    Nordland,
    figures::{Figures, OBSTACLE_CHART, RAID_CHART},
    house::rule_book,
    score::{Allowance, GREAT_WORTH},
    state::{Banner, Board, Draw, Fortifying, Overflow, Place, Realm, Special},
};
use crate::{
    document::{Node, Table},
    map::{MOST_SECTIONS, Terrain},
    rules::{armies::near_miss_warning, prelude::*},
    text::{count, or_list},
};
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

pub const MOST_POINTS: u32 = 1_000_000;
const WORTH: OptionKind = OptionKind::Number(0..=crate::map::MOST_WORTH, GREAT_WORTH);

pub const OPTIONS: OptionTable = OptionTable::new(
    "/options",
    &[
        OptionSpec::new("points", "the base points of a battle", OptionKind::Schedule(1..=MOST_POINTS, 2000)).main(),
        OptionSpec::new(
            "sections_per_banner",
            "the score that each further banner takes",
            OptionKind::Scaled {
                range: 1..=MOST_SECTIONS as u32,
                // N3.
                default: |scale| match scale.factions {
                    3 => 5,
                    4 => 4,
                    _ => 3,
                },
                below: None,
            },
        ),
        OptionSpec::new("elimination", "whether a lost HQ puts a faction out", OptionKind::Flag(true)),
        OptionSpec::new("overflow", "what a new banner does when the HQ is full", OptionKind::Choice(Overflow::TERMS)),
        OptionSpec::new("hq_worth", "what an HQ is worth", WORTH).house_rule(),
        OptionSpec::new("special_worth", "what a special section is worth", WORTH).house_rule(),
        OptionSpec::new(
            "allowance",
            "how many banners a faction may have",
            OptionKind::Table { example: Allowance::EXAMPLE, read: Allowance::read },
        )
        .plain(Allowance::PLAIN)
        .house_rule(),
        OptionSpec::new("fortify", "when fortifying counts", OptionKind::Choice(Fortifying::TERMS)).house_rule(),
        OptionSpec::new("draw", "who retreats after a draw", OptionKind::Choice(Draw::TERMS)).house_rule(),
        RAID_CHART,
        OBSTACLE_CHART,
    ],
);

#[derive(Default, serde::Deserialize)]
pub struct Features {
    pub special: Option<Special>,
}

/// What bars a section from being an HQ, if anything does.
pub fn hq_fault(map: &Map, special: &PerSection<Option<Special>>, at: SectionId) -> Option<&'static str> {
    match map[at].terrain {
        _ if special[at].is_some() => Some("a special section"),
        _ if map[at].borders.iter().any(|border| border.bridge) => Some("a bridge"),
        _ if map[at].borders.iter().any(|border| border.river) => Some("a river bank"),
        Terrain::River => Some("a river bank"),
        Terrain::Road => Some("a road"),
        _ => None,
    }
}

/// The sections that are nearer the map's edge than an HQ should be, and that least distance.
pub fn near_edge(map: &Map, factions: usize) -> (BTreeSet<SectionId>, u32) {
    let least = match factions {
        3 => 2,
        4 => 1,
        _ => 0,
    };
    let steps = map.distances(map.ids().filter(|&at| map[at].edge));
    (map.ids().filter(|&at| steps[at].is_some_and(|steps| steps < least)).collect(), least)
}

pub fn read(setup: &Setup, board: &Board) -> Option<Nordland> {
    let mut state = Nordland {
        options: Arc::new(setup.options(OPTIONS.options)?),
        figures: setup.options(Figures::OPTIONS.options)?,
        realms: Default::default(),
        sections: PerSection::new(&setup.names.map),
        banners: Default::default(),
        battles: Default::default(),
        events: RandomEvents::default(),
    };
    for (faction, table) in setup.factions() {
        read_realm(setup, board, faction, table, &mut state);
    }
    read_sections(setup, &mut state);
    read_banners(setup, &mut state);
    for at in setup.file.items("razed").into_iter().filter_map(|node| setup.section(node)) {
        state.sections[at].razed = true;
    }
    let alliances: Vec<_> = setup.file.items("alliances").into_iter().filter_map(|node| setup.pair(node)).collect();
    (state.realms.len() == setup.factions().len()).then(|| {
        alliances.into_iter().for_each(|pair| state.set_alliance(pair, true));
        state
    })
}

fn read_army(setup: &Setup, table: &Table) -> Option<Arc<str>> {
    let node = table.get("army")?;
    let army = node.name()?;
    if let Some(meant) = setup.house.army_meant(rule_book(), &army) {
        node.warn(near_miss_warning(&army, &meant));
    }
    Some(army.into())
}

fn read_realm(setup: &Setup, board: &Board, faction: FactionId, table: &Table, state: &mut Nordland) {
    let army = read_army(setup, table);
    let hq_lost_for = table.number("hq_lost_for", 0..=state.figures.turns_to_fall - 1).unwrap_or(0);
    let betrayed_by = table.items("betrayed_by").into_iter().filter_map(|node| setup.faction(node)).collect();
    let Some((node, hq)) =
        table.require("hq", "a section's id, as in hq = 5").and_then(|node| Some((node, setup.section(node)?)))
    else {
        return;
    };

    let (names, map) = (setup.names, &setup.names.map);
    let (near_edge, least) = near_edge(map, setup.factions().len());
    if let Some(fault) = hq_fault(map, &board.special, hq) {
        let steps = map.distances([hq]);
        let mut legal: Vec<SectionId> = map
            .ids()
            .filter(|&at| map.by_id(&map[at].id).is_some() && hq_fault(map, &board.special, at).is_none())
            .collect();
        legal.order_by_key(|&at| steps[at].unwrap_or(u32::MAX));
        let nearest = or_list(legal.iter().take(3).map(|&at| &map[at].id));
        let mend = if legal.is_empty() { "this map has no legal HQ".into() } else { format!("try {nearest}") };
        node.error(format!("{} is {fault} and cannot be an HQ (N1); {mend}", map.title(hq)));
    } else if let Some(other) = state.hq_of(hq) {
        node.error(say!(names, "{} is the HQ of {} already; give each faction its own (N1)", hq, other));
    } else if map[hq].borders.is_empty() {
        node.warn(format!("{} borders nothing, so no banner can leave or attack it", map.title(hq)));
    } else if near_edge.contains(&hq) {
        let (factions, least) = (setup.factions().len(), count(least as usize, "step"));
        node.warn(format!(
            "with {factions} factions an HQ should be at least {least} from the edge, and {} is not (N1)",
            map.title(hq)
        ));
    }
    state.sections[hq].owner = Some(faction);
    state.realms.insert(
        faction,
        Realm { army, hq, last_banner: 0, hq_lost_for, allies: BTreeSet::new(), betrayed_by, out: false },
    );
}

/// After the HQs, since listing another faction's HQ takes it.
fn read_sections(setup: &Setup, state: &mut Nordland) {
    let mut listed_by = BTreeMap::new();
    for (faction, table) in setup.factions() {
        for (node, at) in table.items("sections").into_iter().filter_map(|node| Some((node, setup.section(node)?))) {
            match listed_by.insert(at, faction) {
                Some(other) if other != faction => {
                    node.error(say!(setup.names, "{} lists {} too; a section has one owner (N1)", other, at))
                }
                _ => state.sections[at].owner = Some(faction),
            }
        }
    }
}

fn read_banners(setup: &Setup, state: &mut Nordland) {
    let mut standing = BTreeMap::new();
    for (faction, table) in setup.factions() {
        let on_hq = || Some((table.get("hq")?, Banner::new(Place::Field(state.realms.get(&faction)?.hq))));
        let banners: Vec<(Node, Banner)> = match table.get("banners") {
            Some(list) => list.items().into_iter().filter_map(|node| Some((node, read_banner(setup, node)?))).collect(),
            // A shared HQ is reported once, as that.
            None => on_hq()
                .filter(|(_, banner)| banner.at().and_then(|at| state.hq_of(at)) == Some(faction))
                .into_iter()
                .collect(),
        };
        for (number, (node, banner)) in (1..=u16::MAX).zip(banners) {
            let id = faction.piece(number);
            if let Some((at, other)) = banner.at().and_then(|at| Some((at, standing.insert(at, id)?))) {
                node.error(say!(setup.names, "{} and {} both start in {}; move one of them (N1)", other, id, at));
            }
            state.banners.insert(id, banner);
            state.realms.entry(faction).and_modify(|realm| realm.last_banner = number);
        }
    }
}

fn read_banner(setup: &Setup, node: Node) -> Option<Banner> {
    if !node.is_table() {
        return Some(Banner::new(Place::Field(setup.section(node)?)));
    }
    node.table(|table| {
        let (army, fortified) = (read_army(setup, table), table.flag("fortified").unwrap_or(false));
        let at = setup.section(table.require("at", "a section's id, as in at = 5")?)?;
        Some(Banner { army, fortified, ..Banner::new(Place::Field(at)) })
    })
}
