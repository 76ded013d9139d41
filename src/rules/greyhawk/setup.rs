//! Greyhawk's keys of the setup file.

use super::{
    Greyhawk, Phase,
    cards::{self, Deck},
    house::Figures,
    ledger::Account,
    roster::Unit,
    state::{Land, MOST_NATION_CAP, MOST_POINTS, Nation, Neutrals, Stance},
};
use crate::{
    document::{Node, Table},
    overrule::cluster,
    rules::prelude::*,
    text::{quoted, suggest_among},
};
use std::collections::BTreeMap;

pub const OPTIONS: OptionTable = OptionTable::new(
    "/options",
    &[
        OptionSpec::new("territory_cap", "the most troops in a territory", OptionKind::Number(1..=MOST_POINTS, 5000))
            .main()
            .house_rule(),
        OptionSpec::new(
            "nation_cap",
            "the most troops that a nation can raise",
            OptionKind::Limit(1..=MOST_NATION_CAP),
        )
        .house_rule(),
        OptionSpec::new("neutrals", "how neutral territories are taken", OptionKind::Choice(Neutrals::TERMS))
            .main()
            .house_rule(),
    ],
);

pub fn read(setup: &Setup) -> Option<Opening<Greyhawk>> {
    let options = setup.options(OPTIONS.options)?;
    let deck = setup.table("cards", cards::BUNDLED, cards::read);
    let mut state = Greyhawk {
        options,
        figures: setup.options(Figures::OPTIONS.options)?,
        last_battle: 0,
        settling: false,
        calling_up: Vec::new(),
        retreating: Vec::new(),
        victors: Vec::new(),
        nations: setup.factions().map(|(id, _)| (id, Nation::default())).collect(),
        lands: PerSection::new(&setup.names.map),
        invasions: BTreeMap::new(),
        events: RandomEvents::default(),
    };
    state.check_start().unwrap_or_else(|fault| setup.file.error(fault));
    for (id, table) in setup.factions() {
        read_lands(setup, id, table, &mut state);
        read_nation(setup, table, deck.as_ref(), state.figures.hand.into(), state.nation_mut(id));
    }
    let pairs = |key| setup.file.items(key).into_iter().filter_map(|node| setup.pair(node));
    pairs("alliances").for_each(|pair| state.relate(pair, Stance::Friendly));
    pairs("foes").for_each(|pair| state.relate(pair, Stance::Foe));
    pairs("fought").for_each(|pair| state.set_fought(pair, true));
    let (size, nations) = (setup.names.map.ids().len(), state.nations.len());
    let needed = nations * usize::from(state.figures.starting_territories);
    if setup.turn.is_none() && size > 0 && size < needed {
        setup.file.error(format!("{nations} nations need {needed} territories, and the map has {size} (G1)"));
    }
    let phase = if setup.turn.is_some() { Phase::Reinforcements } else { Phase::Setup };
    Some(Opening { board: deck?, state, turn: setup.turn.unwrap_or(0), last_turn: None, phase })
}

fn read_nation(setup: &Setup, table: &Table, deck: Option<&Deck>, hand: usize, nation: &mut Nation) {
    nation.army = table.get("army").and_then(|node| node.name());
    nation.garrison = table.get("garrison").and_then(|node| node.prose());
    let cards = table.items("cards").into_iter().enumerate();
    nation.cards = cards.filter_map(|(held, node)| read_card(deck?, held, hand, node)).collect();
    nation.units = table.items("units").iter().filter_map(|node| node.table(|keys| Unit::read(setup, keys))).collect();
}

/// `territories = [{ at = 4, troops = 1500, bank = 200 }, 5]`, the Capital first.
fn read_lands(setup: &Setup, id: FactionId, table: &Table, state: &mut Greyhawk) {
    let listed = match setup.turn {
        Some(_) => table.require("territories", "them, the Capital first, since `turn` takes a campaign over"),
        None => table.get("territories"),
    };
    let Some(listed) = listed else { return };
    let items = listed.items();
    for &node in &items {
        let Some((at, land)) = read_land(setup, node, state.options.territory_cap) else { continue };
        if let Some(other) = state.lands[at].owner {
            node.error(say!(setup.names, "{} has {} already", other, at));
        }
        state.lands[at] = Land { owner: Some(id), ..land };
        state.nation_mut(id).capital.get_or_insert(at);
    }
    let (lands, points) = (state.lands_of(id).collect_vec(), state.points_of(id));
    // A territory that could not be read has been reported already.
    let all_read = lands.len() == items.len();
    if items.is_empty() {
        listed.error("a nation needs at least its Capital");
    } else if setup.turn.is_none() && all_read && !is_start(&setup.names.map, state.figures, &lands, points) {
        let Figures { starting_territories, starting_points, .. } = state.figures;
        listed.error(format!(
            "a nation starts with {starting_territories} connected territories and {starting_points} points (G1); \
            in mid-play, give `turn`"
        ));
    }
    state.post(id, setup.turn.unwrap_or(0), Account::Start, points, "the setup file".into());
}

fn read_land(setup: &Setup, node: Node, cap: u32) -> Option<(SectionId, Land)> {
    if !node.is_table() {
        return Some((setup.section(node)?, Land::default()));
    }
    node.table(|keys| {
        let troops = keys.number("troops", 0..=cap).unwrap_or(0);
        let bank = keys.number("bank", 0..=MOST_POINTS).unwrap_or(0);
        Some((setup.section(keys.require("at", "at = 4")?)?, Land { troops, bank, ..Land::default() }))
    })
}

/// G1.
fn is_start(map: &Map, figures: Figures, lands: &[SectionId], points: u64) -> bool {
    lands.len() == usize::from(figures.starting_territories)
        && cluster(map, lands[0], lands.len(), |at| lands.contains(&at)).len() == lands.len()
        && points == u64::from(figures.starting_points)
}

fn read_card(deck: &Deck, held: usize, hand: usize, node: Node) -> Option<String> {
    let (typed, names) = (node.text()?, deck.cards.iter().map(|card| &card.name).collect_vec());
    match names.iter().find(|name| name.eq_ignore_ascii_case(typed)) {
        Some(_) if held >= hand => node.refuse(format!("nobody holds more than {hand} cards (G11)")),
        Some(name) => Some((*name).clone()),
        None => node.refuse(format!("the deck has no card {}{}", quoted(typed), suggest_among(typed, &names))),
    }
}
