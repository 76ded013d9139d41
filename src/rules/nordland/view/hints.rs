//! The few words that stand beside an option or an order.

use crate::{
    dice::Chance,
    rules::{
        nordland::{
            Nordland, World,
            execute::{causes_to_stay, chance_to_set_out},
            orders::Order,
            state::{Occupancy, Place},
        },
        prelude::*,
    },
};

/// What matters most about a section's ground, in a word.
pub fn ground(state: &Nordland, world: World, at: SectionId) -> &'static str {
    match world.board.special[at] {
        _ if state.sections[at].razed => "razed",
        _ if state.hq_of(at).is_some() => "HQ",
        Some(special) => special.id(),
        None => world.map[at].terrain.id(),
    }
}

pub fn section_hint(state: &Nordland, world: World, at: SectionId, standing: &[PieceId]) -> String {
    let names = world.names;
    let owner = state.sections[at].owner.map_or_else(|| "neutral".into(), |owner| say!(names, "held by {}", owner));
    let fortified = if standing.iter().any(|banner| state.banners[banner].fortified) { ", fortified" } else { "" };
    let here = (!standing.is_empty()).then(|| say!(names, "{} there{fortified}", standing));
    here.into_iter().chain([owner, ground(state, world, at).into()]).join("; ")
}

/// The chance that a march sets out at all, and what it hangs on.
fn odds(state: &Nordland, world: World, banner: PieceId, [from, to]: [SectionId; 2], razing: bool) -> (Chance, String) {
    // N7: a bridge in the section that is razed is gone before its razer moves.
    let mut after_razing = razing.then(|| state.clone());
    after_razing.iter_mut().for_each(|state| state.sections[from].razed = true);
    let state = after_razing.as_ref().unwrap_or(state);
    let causes = causes_to_stay(state, world, banner, [from, to], razing);
    (chance_to_set_out(state, world, banner, [from, to], razing), causes.join(", "))
}

pub fn target_hint(
    state: &Nordland,
    world: World,
    banner: PieceId,
    route @ [_, to]: [SectionId; 2],
    razing: bool,
) -> String {
    let (chance, causes) = odds(state, world, banner, route, razing);
    let standing = state.standing_in(to).collect_vec();
    let causes = if causes.is_empty() { causes } else { format!("({causes}) ") };
    format!("{:>3}% {causes}{}", chance.percent(), section_hint(state, world, to, &standing))
}

/// A banner's condition, without its section.
pub fn condition(state: &Nordland, banner: PieceId) -> String {
    let banner = &state.banners[&banner];
    match banner.place {
        Place::Field(at)
            if state.battles.get(&at).is_some_and(|battle| battle.losers(state.options.draw).next().is_none()) =>
        {
            "in battle".into()
        }
        Place::Field(_) if banner.fortified => "fortified".into(),
        Place::Field(_) => String::new(),
        Place::Underground { until, .. } => format!("underground until {until}"),
        place => place.status().into(),
    }
}

pub fn banner_hint(state: &Nordland, world: World, banner: PieceId) -> String {
    let Some(at) = state.banners.get(&banner).map(|banner| banner.at()) else {
        return "if it is raised this turn".into();
    };
    let at = at.map(|at| format!("in {}", world.map.title(at)));
    at.into_iter().chain([condition(state, banner)]).filter(|words| !words.is_empty()).join(", ")
}

pub enum OrderNote {
    Fact(String),
    Warning(String),
}

impl OrderNote {
    pub fn text(&self) -> String {
        match self {
            Self::Fact(text) => text.clone(),
            Self::Warning(text) => format!("! {text}"),
        }
    }
}

/// The odds of a pending order and what it depends on.
pub fn order_notes(state: &Nordland, world: World, standing: &Occupancy, banner: PieceId) -> Vec<OrderNote> {
    let names = world.names;
    let Some((at, order)) = state.banners[&banner].at().zip(state.banners[&banner].order) else {
        return Vec::new();
    };
    let mut notes = Vec::new();
    if let Some(&(ally, _)) = state.treacheries(banner, at, order).first() {
        let verb = if state.keeps_faith(world, banner, ally) { "will not betray" } else { "betrays" };
        notes.push(OrderNote::Warning(say!(names, "{verb} {}", ally)));
    }
    if order == Order::Recover {
        notes.push(OrderNote::Fact(format!("{}%", state.recovery(world, banner, at).chance().percent())));
    }
    if let Some(to) = order.march().map(|march| march.to) {
        let (chance, causes) = odds(state, world, banner, [at, to], order.razes());
        if !causes.is_empty() {
            notes.push(OrderNote::Fact(format!("{causes}: {}%", chance.percent())));
        }
        let leaves = |other| {
            state.banners[&other].order.is_some_and(|order| order.march().is_some() || order == Order::Underground)
        };
        match standing[to] {
            [other] if !state.friendly(banner.faction, other.faction) => {
                notes.push(OrderNote::Fact(say!(names, "against {}", other)))
            }
            [other] if leaves(other) => notes.push(OrderNote::Fact(say!(names, "only if {} gets away", other))),
            [] => {}
            ref others => notes.push(OrderNote::Warning(say!(names, "blocked by {}", others))),
        }
        let same_target =
            |other: &PieceId| state.banners[other].order.and_then(Order::march).is_some_and(|march| march.to == to);
        let mut rivals = world.map.neighbours(to).flat_map(|next| &standing[next]).copied().filter(same_target);
        notes.extend(
            rivals
                .find(|&other| other != banner)
                .map(|other| OrderNote::Warning(say!(names, "{} goes there too", other))),
        );
    }
    notes
}
