//! The rows of the dashboard's four panes.

use super::{
    hints::{OrderNote, condition, ground, order_notes},
    listed_battles,
};
use crate::{
    engine::Site,
    map::Border,
    rules::{
        nordland::{
            Nordland, Phase, World,
            battles::Battle,
            setup::Features,
            sheet::Sheet,
            state::{Occupancy, Special},
        },
        prelude::*,
    },
};

impl MapStyle for Nordland {
    const LOOK: Look = Look { seat: "HQ", piece: "Banner", section: "Section", ..Look::PLAIN };

    fn marks(Features { special }: &Features) -> Marks {
        let site = |special| match special {
            Special::Herdstone => Site { symbol: Symbol::Stones, name: "Herdstone".into() },
            Special::Garrison => Site { symbol: Symbol::Tower, name: "Garrison".into() },
            Special::Stavern => Site { symbol: Symbol::Town, name: "Stavern".into() },
        };
        Marks { sites: special.map(site).into_iter().collect(), ..Marks::default() }
    }
}

pub fn panes(state: &Nordland, world: World) -> Panes {
    let standing = state.occupancy(world.map);
    let open = listed_battles(state, world).filter(|(_, battle, _)| battle.outcome.is_none());
    Panes {
        sections: world.map.ids().map(|at| section(state, world, at, &standing[at])).collect(),
        factions: factions(state, world),
        battles: listed_battles(state, world).map(|(at, fight, sheet)| battle(world, at, fight, sheet)).collect(),
        to_play: open.map(|(at, ..)| BattleId::At(at)).collect(),
        routes: state.fielded().filter_map(|(banner, from)| route(state, world, banner, from)).collect(),
        strength_title: "Banners",
        look: Nordland::LOOK,
        ..Panes::default()
    }
}

pub fn orders(state: &Nordland, world: World) -> Vec<OrderView> {
    let standing = state.occupancy(world.map);
    let ordering = state.banners.iter().filter(|(_, banner)| banner.order.is_some() || banner.at().is_some());
    ordering.map(|(&banner, _)| order(state, world, &standing, banner)).collect()
}

fn route(state: &Nordland, world: World, banner: PieceId, from: SectionId) -> Option<Route> {
    let to = state.banners[&banner].order?.march()?.to;
    let pending = world.phase.has_orders_pending() && to != from;
    pending.then(|| Route { faction: banner.faction, path: vec![from, to], failed: false })
}

fn section(state: &Nordland, world: World, at: SectionId, standing: &[PieceId]) -> SectionView {
    let mark = |border: &Border| match border.river {
        true if state.bridged(world, at, border.to) => "=",
        true => "~",
        false => "",
    };
    let built = |border: &Border| border.bridge || world.map.border(border.to, at).is_some_and(|back| back.bridge);
    let fallen = |border: &&Border| border.river && built(border) && !state.bridged(world, at, border.to);
    SectionView {
        id: at,
        ground: ground(state, world, at).into(),
        owner: state.sections[at].owner,
        pieces: standing.to_vec(),
        here: String::new(),
        borders: world.map[at].borders.iter().map(|border| (mark(border), border.to)).collect(),
        marks: Marks {
            seat: state.hq_of(at),
            razed: state.sections[at].razed,
            fortified: standing.iter().any(|banner| state.banners[banner].fortified),
            fallen_bridges: world.map[at].borders.iter().filter(fallen).map(|border| border.to).collect(),
            ..Nordland::marks(&Features { special: world.board.special[at] })
        },
    }
}

fn factions(state: &Nordland, world: World) -> Vec<FactionView> {
    let tallies = state.tallies(world);
    let views = state.realms.iter().zip(tallies).map(|((&id, realm), tally)| {
        let pieces = state.banners_of(id).map(|(id, banner)| PieceView {
            id,
            at: banner.at(),
            status: condition(state, id),
            commander: None,
            rank: None,
        });
        let pieces: Vec<PieceView> = pieces.collect();
        FactionView {
            id,
            army: realm.army.as_ref().map_or_else(String::new, |army| army.to_string()),
            score: tally.score.into(),
            strength: format!("{} of {}", pieces.len(), tally.allowance),
            allies: realm.allies.iter().copied().collect(),
            out: realm.out,
            pieces,
        }
    });
    views.collect()
}

fn order(state: &Nordland, world: World, standing: &Occupancy, banner: PieceId) -> OrderView {
    let pending = world.phase.has_orders_pending();
    let carried_over = |battle: &Battle| {
        world.phase == Phase::Orders || battle.sheet.as_ref().is_some_and(|sheet| sheet.turn < world.turn)
    };
    let pinned = state.banners[&banner].at().filter(|at| state.battles.get(at).is_some_and(carried_over));
    let line = |order: &str, note: String| OrderView::new(Subject::Piece(banner), Some(order.into()), note);
    match (pinned, state.banners[&banner].order) {
        (Some(at), _) => line("must hold", say!(world.names, "for the battle in {}", at)),
        (None, Some(order)) => {
            let set_out = state.banners[&banner].at() == order.march().map(|march| march.to);
            let notes = if pending && !set_out { order_notes(state, world, standing, banner) } else { Vec::new() };
            let note = notes.iter().map(OrderNote::text).join("; ");
            let warns = notes.iter().any(|note| matches!(note, OrderNote::Warning(_)));
            OrderView { warns, ..line(&order.words(world.names), note) }
        }
        (None, None) if !pending => line("hold", "none was given".into()),
        (None, None) => OrderView::new(Subject::Piece(banner), None, ""),
    }
}

fn battle(world: World, at: SectionId, battle: &Battle, sheet: &Sheet) -> BattleView {
    let side = |banner: PieceId, points: u32| say!(world.names, "{} {points}", banner);
    BattleView {
        id: BattleId::At(at),
        at: Some(at),
        factions: battle.banners.map(|banner| banner.faction).to_vec(),
        sides: sheet.sides.iter().map(|each| side(each.banner, each.points)).join(" v "),
        rivals: sheet.rivals(),
        status: status(world, battle),
    }
}

pub fn status(world: World, battle: &Battle) -> String {
    match battle.outcome {
        Some(outcome) => outcome.words(world.names),
        None if world.phase == Phase::Battles => "to play".into(),
        None => "postponed".into(),
    }
}
