//! G1: Greyhawk's keys of the setup file, its guided set-up, and the draft.

use super::{
    Event, Greyhawk, Phase, Query, Roll, Step,
    cards::{self, Deck, HAND},
    ledger::Account,
    state::{LEAST_CAP, Land, MOST_POINTS, Nation, Neutrals, Options, Relation, STARTING_POINTS, TERRITORIES, Unit},
};
use crate::{
    document::{Node, Table},
    engine::{
        Ask, Choice, Draft, FactionId, Flow, Form, Halt, Label, MOST_FACTIONS, MOST_TURNS, Opening, Setup, Terms, Wait,
        say,
    },
    map::{Map, PerSection, SectionId},
    text::{mend_among, quoted},
};
use itertools::Itertools;
use std::{cmp::Reverse, collections::BTreeMap};

const USUAL_CAP: u32 = 5000;

pub fn read(setup: &Setup) -> Option<Opening<Greyhawk>> {
    let options = Options {
        territory_cap: setup
            .option("territory_cap")
            .and_then(|node| node.number(LEAST_CAP..=MOST_POINTS))
            .unwrap_or(USUAL_CAP),
        nation_cap: setup.option("nation_cap").and_then(|node| node.number(STARTING_POINTS..=MOST_POINTS * 100)),
        neutrals: setup
            .option("neutrals")
            .and_then(|node| node.one_of(Neutrals::ALL, Neutrals::id))
            .unwrap_or(Neutrals::Garrison),
    };
    let tables = setup.file.get("tables").and_then(|node| node.open());
    let deck = setup.table(tables.as_ref().and_then(|tables| tables.get("cards")), cards::BUNDLED, cards::read);
    tables.inspect(|tables| tables.close(setup.file));
    let mut state = Greyhawk {
        options,
        last_battle: 0,
        settling: false,
        retreating: Vec::new(),
        victors: Vec::new(),
        nations: setup.factions().map(|(id, _)| (id, Nation::default())).collect(),
        lands: PerSection::new(&setup.names.map),
        invasions: BTreeMap::new(),
    };
    for (id, table) in setup.factions() {
        read_lands(setup, id, table, &mut state);
        let name = |key| table.get(key).and_then(|node| node.name());
        let nation = state.nation_mut(id);
        (nation.army, nation.garrison) = (name("army"), table.get("garrison").and_then(|node| node.prose()));
        nation.cards = table
            .items("cards")
            .into_iter()
            .enumerate()
            .filter_map(|(held, node)| read_card(deck.as_ref()?, held, node))
            .collect();
        nation.units =
            table.items("units").iter().filter_map(|node| node.table(|keys| read_unit(setup, keys))).collect();
    }
    let pairs = |key| setup.file.items(key).into_iter().filter_map(|node| setup.pair(node));
    pairs("alliances").for_each(|pair| state.relate(pair, Relation::Friendly));
    pairs("foes").for_each(|pair| state.relate(pair, Relation::Foe));
    pairs("fought").for_each(|pair| state.note_fight(pair));
    let (size, nations) = (setup.names.map.ids().len(), state.nations.len());
    if setup.turn.is_none() && size > 0 && size < nations * TERRITORIES {
        setup.file.error(format!(
            "{nations} nations need {} territories, and the map has {size} (G1)",
            nations * TERRITORIES
        ));
    }
    let phase = if setup.turn.is_some() { Phase::Reinforcements } else { Phase::Setup };
    Some(Opening { board: deck?, state, turn: setup.turn.unwrap_or(0), last_turn: None, phase })
}

/// `territories = [{ at = 4, troops = 1500, bank = 200 }, 5]`, the Capital first.
fn read_lands(setup: &Setup, id: FactionId, table: &Table, state: &mut Greyhawk) {
    let listed = if setup.turn.is_some() {
        table.require("territories", "them, the Capital first, since `turn` takes a campaign over")
    } else {
        table.get("territories")
    };
    let Some(listed) = listed else { return };
    let (items, cap) = (listed.items(), state.options.territory_cap);
    for node in &items {
        let amounts = |keys: &Table| {
            let (troops, bank) =
                (keys.number("troops", 0..=cap).unwrap_or(0), keys.number("bank", 0..=MOST_POINTS).unwrap_or(0));
            Some((setup.section(keys.require("at", "at = 4")?)?, troops, bank))
        };
        let Some((at, troops, bank)) =
            (if node.is_table() { node.table(amounts) } else { setup.section(*node).map(|at| (at, 0, 0)) })
        else {
            continue;
        };
        if let Some(other) = state.lands[at].owner {
            node.error(say!(setup.names, "{} has {} already", other, at));
        }
        state.lands[at] = Land { owner: Some(id), troops, bank, raise: None };
        state.nation_mut(id).capital.get_or_insert(at);
    }
    let (lands, points) = (state.lands_of(id).collect_vec(), state.troops_of(id) + state.banks_of(id));
    let joined =
        lands.iter().array_combinations().filter(|[a, b]| setup.names.map.border(**a, **b).is_some()).take(2).count()
            == 2;
    if items.is_empty() {
        listed.error("a nation needs at least its Capital");
    } else if setup.turn.is_none()
        && lands.len() == items.len()
        && (lands.len() != TERRITORIES || !joined || points != u64::from(STARTING_POINTS))
    {
        listed.error(format!("a nation starts with {TERRITORIES} connected territories and {STARTING_POINTS} points (G1); in mid-play, give `turn`"));
    }
    state.post(id, setup.turn.unwrap_or(0), Account::Start, points, "the setup file".into());
}

fn read_card(deck: &Deck, held: usize, node: Node) -> Option<String> {
    let (typed, names) = (node.text()?, deck.cards.iter().map(|card| &card.name).collect_vec());
    match names.iter().find(|name| name.eq_ignore_ascii_case(typed)) {
        Some(_) if held >= HAND => node.refuse(format!("nobody holds more than {HAND} cards (G11)")),
        Some(name) => Some((*name).clone()),
        None => node.refuse(format!("the deck has no card {}{}", quoted(typed), mend_among(typed, &names))),
    }
}

fn read_unit(setup: &Setup, keys: &Table) -> Option<Unit> {
    let (special, experience) = (keys.flag("special").unwrap_or(false), keys.number("experience", 0..=MOST_POINTS));
    let abilities = keys.items("abilities").iter().filter_map(Node::name).collect_vec();
    if special && (experience.is_some() || !abilities.is_empty()) {
        keys.error("a Special Character gains no experience or abilities (G10)");
    }
    let (name, at) = (
        keys.require("name", "name = \"The Old Guard\"").and_then(|node| node.name()),
        keys.require("at", "at = 4").and_then(|node| setup.section(node)),
    );
    Some(Unit { name: name?, at: at?, experience: (!special).then(|| experience.unwrap_or(0)), abilities })
}

pub fn guide(form: &mut Form, draft: &mut Draft) -> Result<(), Halt> {
    draft.turn_limit(form.amount("the number of turns (0: until one nation is left)", 0..=MOST_TURNS, 0)?);
    draft.option(
        "neutrals",
        form.choose(Choice::new("how neutral territories are taken", Neutrals::ALL.iter().copied()))?,
    );
    draft.option(
        "territory_cap",
        form.amount("the most points of troops in a territory", LEAST_CAP..=MOST_POINTS, USUAL_CAP)?,
    );
    let most = (form.names.map.ids().len() / TERRITORIES).clamp(2, MOST_FACTIONS) as u8;
    for _ in 0..form.amount("the number of nations", 2..=most, most.min(4))? {
        draft.faction(form)?;
    }
    Ok(())
}

/// The free territories that border those `picked`.
fn beside(state: &Greyhawk, map: &Map, picked: &[SectionId]) -> Vec<SectionId> {
    let free = |next: &SectionId| state.lands[*next].owner.is_none() && !picked.contains(next);
    picked.iter().flat_map(|&at| map.neighbours(at)).filter(free).sorted().dedup().collect()
}

/// One nation a run, in roll-off order. Reading the roll-off again gives the same dice.
pub fn draft(state: &mut Greyhawk, step: &mut Step) -> Result<Flow, Wait> {
    let (map, names, cap) = (step.world.map, step.world.names, state.options.territory_cap);
    let landless = state.living().filter(|nation| state.nations[nation].capital.is_none()).collect_vec();
    let Some((nation, rolled)) = step.roll_off(&landless, |nation| Label::new(Roll::Order, nation))?.into_iter().next()
    else {
        return Ok(Flow::Done);
    };
    let viable = |picked: &[SectionId]| {
        beside(state, map, picked)
            .into_iter()
            .filter(|&next| picked.len() > 1 || !beside(state, map, &[picked[0], next]).is_empty())
            .collect_vec()
    };
    let (fair, steps) = (
        map.starts.get(&state.nations.len()).map_or(&[][..], Vec::as_slice),
        map.distances(map.ids().filter(|&at| state.lands[at].owner.is_some())),
    );
    let capitals = map
        .ids()
        .filter(|&at| state.lands[at].owner.is_none() && !viable(&[at]).is_empty())
        .sorted_by_key(|at| (!fair.contains(at), Reverse(steps[*at])))
        .collect_vec();
    if capitals.is_empty() {
        state.nation_mut(nation).out = true;
        step.emit(Event::NoRoom(nation));
        return Ok(Flow::Again);
    }
    let text = &|| {
        say!(
            names,
            "{} picks its Capital and two connected territories, and splits {STARTING_POINTS} points among them.",
            nation
        )
    };
    let lands: Vec<(SectionId, u32)> =
        step.ask(Ask { label: Label::new(Query::Draft, nation), rule: "G1", text }, |form| {
            let hint = |at: &SectionId| {
                format!("{}{}", if fair.contains(at) { "a fair start; " } else { "" }, map[*at].terrain.id())
            };
            let mut picked = vec![form.choose(Choice::new("the Capital", capitals.clone()).hint(&hint))?];
            while picked.len() < TERRITORIES {
                picked.push(form.choose(Choice::new("a connected territory", viable(&picked)).hint(&hint))?);
            }
            let mut left = STARTING_POINTS;
            let mut share = |(after, at): (u32, SectionId)| {
                let range = left.saturating_sub(after * cap)..=left.min(cap);
                let troops = if after == 0 {
                    left
                } else {
                    form.amount(&format!("the points in {}", map.title(at)), range, left / (after + 1))?
                };
                left -= troops;
                Ok((at, troops))
            };
            (0..TERRITORIES as u32).rev().zip(picked).map(&mut share).collect()
        })?;
    lands.iter().for_each(|&(at, troops)| state.lands[at] = Land { owner: Some(nation), troops, ..Land::default() });
    state.nation_mut(nation).capital = lands.first().map(|(at, _)| *at);
    state.post(nation, step.world.turn, Account::Start, STARTING_POINTS, "the draft".into());
    step.emit(Event::Founded { nation, lands, rolled });
    Ok(Flow::Again)
}
