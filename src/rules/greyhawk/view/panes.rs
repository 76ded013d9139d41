//! The rows of the four panes, and what a drawn map shows.

use super::status;
use crate::rules::{
    greyhawk::{Greyhawk, World, invasion::Invasion, plan::Plan, reinforcements, state::Stance},
    prelude::*,
};

impl MapStyle for Greyhawk {
    const LOOK: Look = Look { section: "Territory", score: "Territories", ..Look::PLAIN };
}

pub fn panes(state: &Greyhawk, world: World) -> Panes {
    let open = state.invasions.iter().filter(|(_, invasion)| invasion.engaged && invasion.report.is_none());
    Panes {
        sections: world.map.ids().map(|id| territory(state, world, id)).collect(),
        factions: state.nations.keys().map(|&id| nation(state, world, id)).collect(),
        battles: state.invasions.iter().map(|(&number, invasion)| battle(state, world, number, invasion)).collect(),
        to_play: open.map(|(&number, _)| BattleId::Numbered(number)).collect(),
        routes: routes(state),
        strength_title: "Troops",
        look: Greyhawk::LOOK,
        ..Panes::default()
    }
}

pub fn orders(state: &Greyhawk, world: World) -> Vec<OrderView> {
    state.living().filter(|_| world.phase.takes_orders()).map(|id| order(state, world, id)).collect()
}

fn territory(state: &Greyhawk, world: World, id: SectionId) -> SectionView {
    let (land, seat) = (state.lands[id], state.seat_of(id));
    let bank = if land.bank > 0 { format!("+{}", land.bank) } else { String::new() };
    SectionView {
        ground: format!("{}{}", if seat.is_some() { "*" } else { "" }, world.map[id].terrain.id()),
        here: land.owner.map_or_else(String::new, |_| format!("{}{bank}", land.troops)),
        marks: Marks { seat, troops: land.owner.map(|_| land.troops), ..Marks::default() },
        ..SectionView::new(world.map, id, land.owner)
    }
}

fn nation(state: &Greyhawk, world: World, id: FactionId) -> FactionView {
    let nation = &state.nations[&id];
    FactionView {
        id,
        army: nation.army.clone().unwrap_or_default(),
        score: state.score(world, id),
        strength: state.troops_of(id).to_string(),
        allies: nation.related(Stance::Friendly),
        out: nation.out,
        pieces: Vec::new(),
    }
}

fn order(state: &Greyhawk, world: World, id: FactionId) -> OrderView {
    let (plan, subject) = (state.nations[&id].plan.as_ref(), Subject::Faction(id));
    let order = match (plan, &state.raises(id)[..]) {
        (Some(plan), _) => Some(plan.words(world.names)),
        (None, []) => None,
        (None, raises) => Some(reinforcements::words(state, id, raises, world.names)),
    };
    let betrayed = plan.and_then(|plan| state.betrayed(world.names, id, plan.invasion?.to));
    let betrayal = betrayed.map(|friend| say!(world.names, "betrays {}", friend));
    let warnings = betrayal.into_iter().chain(plan.and_then(|plan| plan.warning(state, world.names)));
    let note = warnings.map(|warning| format!("! {warning}")).join(" ");
    OrderView { warns: !note.is_empty(), ..OrderView::new(subject, order, note) }
}

fn battle(state: &Greyhawk, world: World, number: u32, invasion: &Invasion) -> BattleView {
    let land = state.lands[invasion.target];
    let side = |nation, points: u32| format!("{} {points}", world.names.faction(nation).tag);
    let [invaders, defenders] = invasion.fielded(state, world, number);
    let defender = land.owner.map_or("neutral".into(), |owner| side(owner, defenders));
    BattleView {
        id: BattleId::Numbered(number),
        at: Some(invasion.target),
        rivals: vec![
            Rival { piece: None, factions: vec![invasion.invader], points: invaders },
            Rival { piece: None, factions: land.owner.into_iter().collect(), points: defenders },
        ],
        factions: invasion.nations(state).collect(),
        sides: format!("{} v {defender}", side(invasion.invader, invaders)),
        status: status(world, invasion),
    }
}

/// The marches that are planned, and the invasions that are not settled.
fn routes(state: &Greyhawk) -> Vec<Route> {
    let planned = state.nations.iter().flat_map(|(&id, nation)| {
        let marches = nation.plan.iter().flat_map(Plan::marches);
        marches.map(move |march| (id, [march.from, march.to]))
    });
    let invading = state.invasions.values().map(|invasion| (invasion.invader, [invasion.from, invasion.target]));
    planned.chain(invading).map(|(faction, path)| Route { faction, path: path.into(), failed: false }).collect()
}
