//! The pages of a territory, a nation and a battle, and the standings.

use super::{land_hint, status};
use crate::{
    rules::{
        greyhawk::{
            Greyhawk, World,
            invasion::Invasion,
            ledger::{Books, Posting},
            roster::Unit,
            state::Stance,
        },
        prelude::*,
    },
    text::{and_list, count},
};
use std::cmp::Reverse;

const CUT_OFF: &str = "The invaders have no way home, and are lost unless they win.";
const AFTERWARDS: &str =
    "Note the casualties outside the garrison: how many, points each, and whether characters or destroyed outright.";

pub fn page(state: &Greyhawk, world: World, focus: Focus) -> Option<Page> {
    match focus {
        Focus::Section(at) => Some(territory(state, world, at)),
        Focus::Subject(subject) => Some(nation(state, world, subject.faction())),
        Focus::Battle(BattleId::Numbered(number)) => {
            state.invasions.get(&number).map(|invasion| sheet(state, world, number, invasion))
        }
        Focus::Battle(BattleId::At(_)) => None,
        Focus::Standings => Some(standings(state, world)),
    }
}

/// Those of a nation, if there is one.
fn units_in(state: &Greyhawk, at: SectionId, nation: Option<FactionId>) -> String {
    let units = nation.iter().flat_map(|nation| &state.nations[nation].units).filter(|unit| unit.at == at);
    and_list(units.map(|unit| match &unit.abilities[..] {
        [] => unit.name.clone(),
        abilities => format!("{} ({})", unit.name, abilities.join(", ")),
    }))
}

fn territory(state: &Greyhawk, world: World, at: SectionId) -> Page {
    let mut page = Page::new(world.map.title(at));
    page.facts(
        [
            ("Held", land_hint(state, world, at)),
            ("Garrison", if state.is_guarded(at) { state.figures.garrison.to_string() } else { "none".into() }),
            ("Named units", units_in(state, at, state.lands[at].owner)),
        ]
        .into_iter()
        .chain(world.place(at).facts()),
    );
    page.borders(world.map, at, |to| land_hint(state, world, to));
    page
}

fn sheet(state: &Greyhawk, world: World, number: u32, invasion: &Invasion) -> Page {
    let (names, &Invasion { invader, from, target, troops, .. }) = (world.names, invasion);
    let land = state.lands[target];
    let (home, total) = (invasion.defending(state), invasion.defenders(state));
    let force = if home > 0 { format!("{home} and the garrison") } else { "the garrison alone".into() };
    let defender = land.owner.map(|owner| say!(names, "{}, with {total} points: {force}", owner));
    let list = land.owner.and_then(|owner| state.nations[&owner].garrison.as_deref()).unwrap_or("1 HQ and 2 Troops");
    let stake = match land.bank {
        _ if state.seat_of(target).is_some() => "a Capital: its nation falls with it".into(),
        0 => "the territory".into(),
        bank => format!("the territory and its bank of {bank}"),
    };
    // The roster does not say who goes with a part of the troops.
    let invaders = match units_in(state, target, Some(invader)) {
        units if units.is_empty() => ("Units that may invade", units_in(state, from, Some(invader))),
        units => ("Units that invade", units),
    };
    let house = if world.board.house { ", a house card" } else { "" };
    let played = |(nation, card): &(FactionId, String)| {
        say!(names, "{} plays {card}{house}: ", nation) + &world.board.text(card)
    };
    let (brief, garrison) = (invasion.brief(state, world), invasion.garrison(state));
    let house_rules = |side, points| state.events.added_to(brief.advantages(side, 0), number, side).words(Some(points));
    let for_defender = land.owner.map(|owner| house_rules(owner, total));
    let mut page = Page::new(format!("Battle {number}, for {}", world.map.title(target)));
    page.facts([
        ("Invader", say!(names, "{}, with {troops} points from {}", invader, from)),
        ("Defender", defender.unwrap_or(format!("a volunteer, with {garrison} points"))),
        ("Garrison", format!("{garrison} points, whole for every battle: {list}")),
        ("For the invader", house_rules(invader, troops)),
        ("For the defender", for_defender.unwrap_or_default()),
        ("Mission", brief.mission.clone().unwrap_or_default()),
        ("Rule", brief.rule.clone().unwrap_or_default()),
        ("At stake", stake),
        invaders,
        ("Units that defend", units_in(state, target, land.owner)),
        ("Cards", invasion.cards.iter().map(played).join(" ")),
        ("Warning", if invasion.is_cut_off(state, world.map) { CUT_OFF.into() } else { String::new() }),
        ("Afterwards", AFTERWARDS.into()),
        ("Result", status(world, invasion)),
    ]);
    page
}

fn nation(state: &Greyhawk, world: World, id: FactionId) -> Page {
    let (names, nation) = (world.names, &state.nations[&id]);
    let mut page = Page::new(id.name(names));
    page.facts([
        ("Army", nation.army.clone().unwrap_or_default()),
        ("Capital", nation.capital.map(|at| world.map.title(at)).unwrap_or_default()),
        ("Friendly", nation.related(Stance::Friendly).name(names)),
        ("Foes", nation.related(Stance::Foe).name(names)),
        ("Has fought", nation.fought.iter().copied().collect_vec().name(names)),
        ("Cards", count(nation.cards.len(), "card")),
    ]);
    if world.knows(id) && !nation.cards.is_empty() {
        page.table(&["Card", ""], nation.cards.iter().map(|card| vec![card.clone(), world.board.text(card)]));
    }
    let land = |at| vec![world.map.title(at), state.lands[at].troops.to_string(), state.lands[at].bank.to_string()];
    page.table(&["Territory", "Troops", "Bank"], state.lands_of(id).map(land));
    let unit = |unit: &Unit| {
        let missing = if state.stations(id).contains(&unit.at) { "" } else { "last seen " };
        vec![unit.name.clone(), format!("{missing}{}", unit.words(names))]
    };
    page.table(&["Named unit", ""], nation.units.iter().map(unit));
    statement(state, id, &mut page);
    page
}

/// Every point since the start.
fn statement(state: &Greyhawk, id: FactionId, page: &mut Page) {
    let rows = state.nations[&id].ledger.iter().scan(0, |balance, posting| {
        let (Posting(turn, account, _, what), change) = (posting, posting.change());
        *balance += change;
        Some(vec![turn.to_string(), account.id().into(), format!("{change:+}"), balance.to_string(), what.clone()])
    });
    let Books { start, income, received, given, lost } = state.books(id);
    let (troops, banks) = (state.troops_of(id), state.banks_of(id));
    page.heading("Statement");
    page.table(&["Turn", "Account", "Points", "Balance", "For"], rows);
    page.text(format!(
        "{start} start + {income} income + {received} received - {given} given - {lost} lost \
        = {troops} troops + {banks} banked"
    ));
}

fn standings(state: &Greyhawk, world: World) -> Page {
    let rank = |id: FactionId| (state.nations[&id].out, Reverse(state.score(world, id)));
    Page::standings(world.names, rank, &[world.score_title("Territories"), "Troops", "Banks", "Cards"], |id| {
        let nation = &state.nations[&id];
        let lands = if nation.out { "out".into() } else { state.score(world, id).to_string() };
        vec![lands, state.troops_of(id).to_string(), state.banks_of(id).to_string(), nation.cards.len().to_string()]
    })
}
