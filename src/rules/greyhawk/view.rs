//! Greyhawk as front ends see it.

use super::{
    Greyhawk, Phase, World,
    combat::Invasion,
    reinforcements,
    state::{GARRISON, Nation, Relation},
};
use crate::{
    engine::{
        Audience, BattleId, BattleView, Depicting, FactionId, FactionView, Focus, Look, Marks, Named, OrderView, Page,
        Panes, Rival, Route, SectionView, Subject, Terms, Viewer, say,
    },
    map::SectionId,
    text::{and_list, count},
};
use itertools::Itertools;
use serde_json::{Map, Value as Json, json};
use std::cmp::Reverse;

fn seat_of(state: &Greyhawk, at: SectionId) -> Option<FactionId> {
    state.living().find(|nation| state.nations[nation].capital == Some(at))
}

fn is_capital(state: &Greyhawk, at: SectionId) -> bool {
    seat_of(state, at).is_some()
}

pub fn land_hint(state: &Greyhawk, world: World, at: SectionId) -> String {
    let (land, capital) = (state.lands[at], if is_capital(state, at) { ", a Capital" } else { "" });
    land.owner.map_or("neutral".into(), |owner| {
        format!("{}{capital}: troops {}, bank {}", owner.name(world.names), land.troops, land.bank)
    })
}

/// The nation's orders in this phase, if it has given any.
fn orders(state: &Greyhawk, world: World, id: FactionId) -> Option<String> {
    let raises = state.lands_of(id).filter_map(|at| Some((at, state.lands[at].raise?))).collect_vec();
    let raises = (!raises.is_empty()).then(|| reinforcements::words(&raises, world.names));
    state.nations[&id].plan.as_ref().map(|plan| plan.words(world.names)).or(raises)
}

fn status(world: World, invasion: &Invasion) -> String {
    match &invasion.report {
        Some(report) => report.words(world.names),
        None if !invasion.engaged => "waits".into(),
        None if invasion.put_off || world.phase != Phase::Combat => "postponed".into(),
        None => "to play".into(),
    }
}

impl Depicting for Greyhawk {
    const LOOK: Look = Look { score: "Territories", ..Look::PLAIN };

    fn marks((): &()) -> Marks {
        Marks::default()
    }
}

/// The marches that `viewer` knows to be planned, and the invasions that are not settled.
fn routes(state: &Greyhawk, viewer: Viewer) -> Vec<Route> {
    let known = state.nations.iter().filter(|(id, _)| viewer.sees(Audience::Only(**id)));
    let planned = known.flat_map(|(&id, nation)| {
        let marches = nation.plan.iter().flat_map(|plan| plan.moves.iter().chain(&plan.invasion));
        marches.map(move |march| (id, [march.from, march.to]))
    });
    let invading = state.invasions.values().map(|invasion| (invasion.invader, [invasion.from, invasion.target]));
    planned.chain(invading).map(|(faction, path)| Route { faction, path: path.into(), failed: false }).collect()
}

pub fn panes(state: &Greyhawk, world: World, viewer: Viewer) -> Panes {
    let names = world.names;
    let section = |id: SectionId| {
        let land = state.lands[id];
        let bank = if land.bank > 0 { format!("+{}", land.bank) } else { String::new() };
        SectionView {
            id,
            ground: format!("{}{}", if is_capital(state, id) { "*" } else { "" }, world.map[id].terrain.id()),
            owner: land.owner,
            pieces: Vec::new(),
            here: land.owner.map_or_else(String::new, |_| format!("{}{bank}", land.troops)),
            borders: world.map.neighbours(id).map(|to| ("", to)).collect(),
            marks: Marks { seat: seat_of(state, id), troops: land.owner.map(|_| land.troops), ..Marks::default() },
        }
    };
    let faction = |(&id, nation): (&FactionId, &Nation)| FactionView {
        id,
        army: nation.army.clone().unwrap_or_default(),
        score: state.lands_of(id).count() as i64,
        strength: format!("{:>5}", state.troops_of(id)),
        allies: related(nation, Relation::Friendly),
        out: nation.out,
        pieces: Vec::new(),
    };
    let line = |id: FactionId| {
        let order = orders(state, world, id)
            .map(|order| if viewer.sees(Audience::Only(id)) { order } else { "(secret)".into() });
        OrderView { subject: Subject::Faction(id), order, note: String::new() }
    };
    let battle = |(&number, invasion): (&u32, &Invasion)| {
        let (land, tag) = (state.lands[invasion.target], |nation: FactionId| names.faction(nation).tag.as_str());
        BattleView {
            id: BattleId::Numbered(number),
            at: Some(invasion.target),
            rivals: vec![
                Rival { factions: vec![invasion.invader], points: invasion.troops },
                Rival { factions: land.owner.into_iter().collect(), points: land.troops + GARRISON },
            ],
            factions: invasion.sides(state).into_iter().map(|(nation, _)| nation).collect(),
            sides: format!(
                "{} {} v {} {}",
                tag(invasion.invader),
                invasion.troops,
                land.owner.map_or("-", tag),
                land.troops + GARRISON
            ),
            status: status(world, invasion),
        }
    };
    let open = state.invasions.iter().filter(|(_, invasion)| invasion.engaged && invasion.report.is_none());
    Panes {
        period: String::new(),
        sections: world.map.ids().map(section).collect(),
        factions: state.nations.iter().map(faction).collect(),
        orders: state
            .living()
            .filter(|_| matches!(world.phase, Phase::Reinforcements | Phase::Movement))
            .map(line)
            .collect(),
        battles: state.invasions.iter().map(battle).collect(),
        to_play: open.map(|(&number, _)| BattleId::Numbered(number)).collect(),
        routes: routes(state, viewer),
        look: Greyhawk::LOOK,
    }
}

fn related(nation: &Nation, wanted: Relation) -> Vec<FactionId> {
    nation.relations.iter().filter(|(_, relation)| **relation == wanted).map(|(&other, _)| other).collect()
}

pub fn page(state: &Greyhawk, world: World, viewer: Viewer, focus: Focus) -> Option<Page> {
    match focus {
        Focus::Section(at) => {
            let mut page = Page::new(world.map.title(at));
            page.facts([
                ("Held", land_hint(state, world, at)),
                ("Garrison", GARRISON.to_string()),
                ("Named units", units_in(state, at, None)),
            ]);
            page.table(
                &["Borders", "There"],
                world.map.neighbours(at).map(|to| vec![world.map.title(to), land_hint(state, world, to)]),
            );
            Some(page)
        }
        Focus::Subject(subject) => Some(nation(state, world, viewer, subject.faction())),
        Focus::Battle(BattleId::Numbered(number)) => {
            state.invasions.get(&number).map(|invasion| sheet(state, world, number, invasion))
        }
        Focus::Battle(BattleId::At(_)) => None,
        Focus::Standings => {
            let rank = |id: FactionId| (state.nations[&id].out, Reverse(state.lands_of(id).count()));
            Some(Page::standings(world.names, rank, &["Territories", "Troops", "Banks", "Cards"], |id| {
                let lands = if state.nations[&id].out { "out".into() } else { state.lands_of(id).count().to_string() };
                vec![
                    lands,
                    state.troops_of(id).to_string(),
                    state.banks_of(id).to_string(),
                    state.nations[&id].cards.len().to_string(),
                ]
            }))
        }
    }
}

fn units_in(state: &Greyhawk, at: SectionId, only: Option<FactionId>) -> String {
    let nations = state.nations.iter().filter(|(id, _)| only.is_none_or(|only| only == **id));
    let units = nations.flat_map(|(_, nation)| &nation.units).filter(|unit| unit.at == at);
    and_list(units.map(|unit| {
        if unit.abilities.is_empty() {
            unit.name.clone()
        } else {
            format!("{} ({})", unit.name, unit.abilities.join(", "))
        }
    }))
}

fn sheet(state: &Greyhawk, world: World, number: u32, invasion: &Invasion) -> Page {
    let (names, land, Invasion { invader, from, troops, .. }) = (world.names, state.lands[invasion.target], invasion);
    let mut page = Page::new(format!("Battle {number}, for {}", world.map.title(invasion.target)));
    let (home, total) = (land.troops, land.troops + GARRISON);
    let list =
        land.owner.and_then(|owner| state.nations[&owner].garrison.clone()).unwrap_or("1 HQ and 2 Troops".into());
    let house = if world.board.house { ", a house card" } else { "" };
    let cards = invasion
        .cards
        .iter()
        .map(|(nation, card)| format!("{} plays {card}{house}: {}", nation.name(names), world.board.text(card)));
    let stake = if is_capital(state, invasion.target) {
        "a Capital: its nation falls with it".into()
    } else {
        format!("the territory and its bank of {}", land.bank)
    };
    page.facts([
        ("Invader", say!(names, "{}, with {troops} points from {}", invader, from)),
        ("Defender", land.owner.map_or(format!("a volunteer, with {GARRISON} points"), |owner| say!(names, "{}, with {total} points: {home} and the garrison", owner))),
        ("Garrison", format!("{GARRISON} points, whole for every battle: {list}")),
        ("At stake", stake),
        ("Units that may invade", units_in(state, *from, Some(*invader))),
        ("Units that defend", land.owner.map(|owner| units_in(state, invasion.target, Some(owner))).unwrap_or_default()),
        ("Cards", cards.collect_vec().join(" ")),
        ("Afterwards", "Note the casualties outside the garrison: how many, points each, and whether characters or destroyed outright.".into()),
        ("Result", status(world, invasion)),
    ]);
    page
}

/// Its holdings, and its statement: every point since the start.
fn nation(state: &Greyhawk, world: World, viewer: Viewer, id: FactionId) -> Page {
    let (names, nation, books) = (world.names, &state.nations[&id], state.books(id));
    let mut page = Page::new(id.name(names));
    let cards = match viewer.sees(Audience::Only(id)) {
        true => nation.cards.iter().map(|card| format!("{card}: {}", world.board.text(card))).join(" "),
        false => count(nation.cards.len(), "card"),
    };
    page.facts([
        ("Army", nation.army.clone().unwrap_or_default()),
        ("Capital", nation.capital.map(|at| world.map.title(at)).unwrap_or_default()),
        ("Friendly", related(nation, Relation::Friendly).name(names)),
        ("Foes", related(nation, Relation::Foe).name(names)),
        ("Has fought", nation.fought.iter().copied().collect_vec().name(names)),
        ("Cards", cards),
    ]);
    page.table(
        &["Territory", "Troops", "Bank"],
        state
            .lands_of(id)
            .map(|at| vec![world.map.title(at), state.lands[at].troops.to_string(), state.lands[at].bank.to_string()]),
    );
    page.table(&["Named unit", ""], nation.units.iter().map(|unit| vec![unit.name.clone(), unit.words(names)]));
    page.heading("Statement");
    let rows = nation.ledger.iter().scan(0, |balance, posting| {
        *balance += posting.change();
        Some(vec![
            posting.0.to_string(),
            posting.1.id().into(),
            format!("{:+}", posting.change()),
            balance.to_string(),
            posting.3.clone(),
        ])
    });
    page.table(&["Turn", "Account", "Points", "Balance", "For"], rows);
    let (troops, banks) = (state.troops_of(id), state.banks_of(id));
    page.text(format!(
        "{} start + {} income + {} received - {} given - {} lost = {troops} troops + {banks} banked",
        books.start, books.income, books.received, books.given, books.lost
    ));
    page
}

/// Scripts rely on these keys: add, but never rename.
pub fn json(state: &Greyhawk, world: World, viewer: Viewer) -> Json {
    let names = world.names;
    let (id_of, knows) =
        (|id: FactionId| names.faction(id).id.clone(), |id: FactionId| viewer.sees(Audience::Only(id)));
    let lands = state
        .lands
        .iter()
        .map(|(at, land)| (at.name(names), json!({ "owner": land.owner, "troops": land.troops, "bank": land.bank })));
    let factions = state.nations.iter().map(|(&id, nation)| {
        let units = nation.units.iter().map(|unit| json!({ "name": unit.name, "at": unit.at, "experience": unit.experience, "abilities": unit.abilities }));
        let fields = json!({
            "name": names.faction(id).name, "tag": names.faction(id).tag, "army": nation.army, "score": state.lands_of(id).count(), "capital": nation.capital,
            "allies": related(nation, Relation::Friendly), "foes": related(nation, Relation::Foe), "fought": nation.fought, "out": nation.out,
            "troops": state.troops_of(id), "banks": state.banks_of(id), "books": state.books(id),
            "card_count": nation.cards.len(), "cards": knows(id).then_some(&nation.cards), "units": units.collect_vec(),
        });
        (id_of(id), fields)
    });
    let battles = state.invasions.iter().map(|(number, invasion)| {
        let (land, report) = (state.lands[invasion.target], invasion.report.as_ref());
        let fields = json!({
            "at": invasion.target, "from": invasion.from, "invader": invasion.invader, "defender": land.owner,
            "invader_points": invasion.troops, "defender_points": land.troops + GARRISON, "waiting": !invasion.engaged,
            "cards": invasion.cards.iter().map(|(_, card)| card).collect_vec(),
            "result": report.map(|report| if report.forfeit { "forfeit" } else { report.verdict.id() }), "winner": report.and_then(|report| report.winner),
        });
        (number.to_string(), fields)
    });
    let orders =
        state.living().filter(|&id| knows(id)).filter_map(|id| Some((id_of(id), orders(state, world, id)?.into())));
    json!({ "territories": Map::from_iter(lands), "factions": Map::from_iter(factions), "orders": Map::from_iter(orders), "battles": Map::from_iter(battles) })
}
