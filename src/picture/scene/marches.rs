//! The moves that a picture shows as arrows.

use crate::{
    club::View,
    engine::{Route, Viewer},
    form::Refusal,
    history::Campaign,
    map::SectionId,
    names::FactionId,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Until someone moves in a turn, the last one's moves show how things came to stand so.
    LastTurn,
    Made,
    Ordered,
}

pub struct March {
    /// Its path is the goal alone if the start is not known.
    pub route: Route,
    pub stage: Stage,
}

/// `campaign` stands at `now`, which is in the turn that began at `before`, or just after it.
pub fn of(campaign: &Campaign, viewer: Viewer, before: &View, now: &View) -> Result<Vec<March>, Refusal> {
    let (mut routes, mut stage) = (made(campaign, viewer, before)?, Stage::Made);
    if routes.is_empty() && now.turn == before.turn && before.turn > campaign.first_turn() {
        let earlier = campaign.at_start_of(before.turn - 1)?.game().view(viewer);
        (routes, stage) = (made(campaign, viewer, &earlier)?, Stage::LastTurn);
    }
    // A move that is made and still open, such as an invasion, is drawn once.
    let ordered = now.panes.routes.iter().filter(|route| stage == Stage::LastTurn || !routes.contains(route));
    let ordered: Vec<Route> = ordered.cloned().collect();
    routes.retain(|route| !ordered.contains(route));
    let staged = |routes: Vec<Route>, stage| routes.into_iter().map(move |route| March { route, stage });
    Ok(staged(routes, stage).chain(staged(ordered, Stage::Ordered)).collect())
}

/// The moves of the turn that began at `start`. A failed one that names only its goal set out from next door.
fn made(campaign: &Campaign, viewer: Viewer, start: &View) -> Result<Vec<Route>, Refusal> {
    let pieces = start.panes.factions.iter().flat_map(|faction| &faction.pieces);
    let mut standing: Vec<(FactionId, SectionId)> =
        pieces.filter_map(|piece| Some((piece.id.faction, piece.at?))).collect();
    let mut routes = Vec::new();
    for mut route in campaign.log(viewer, |turn| turn == start.turn)?.into_iter().filter_map(|told| told.route) {
        let Some(&goal) = route.path.last() else { continue };
        let own = standing.iter_mut().filter(|(faction, _)| *faction == route.faction).map(|(_, at)| at);
        let mut movers: Vec<&mut SectionId> = match route.path[..] {
            [_] => own.filter(|at| route.failed && start.names.map.border(**at, goal).is_some()).collect(),
            _ => own.filter(|at| **at == route.path[0]).take(1).collect(),
        };
        // With two that could have made the move, an arrow from either might be false.
        if let [mover] = &mut movers[..] {
            if route.path.len() == 1 {
                route.path.insert(0, **mover);
            }
            if !route.failed {
                **mover = goal;
            }
        }
        route.path.dedup();
        routes.push(route);
    }
    Ok(routes)
}
