//! N11: banners that are underground come up.

use crate::rules::{
    nordland::{
        Event, Nordland, Step,
        precedence::{Precedence, Reach},
        state::{Occupancy, Place},
        throw::Throw,
        view,
        vocabulary::{Query, Roll},
    },
    prelude::*,
};
use std::collections::BTreeSet;

pub const SURFACE_NEEDED: Face = 3;

pub fn surface(state: &mut Nordland, step: &mut Step) -> Result<Flow, Wait> {
    let due = state.banners.iter().filter_map(|(&id, banner)| match banner.place {
        Place::Underground { left, until } if until <= step.world.turn => Some((id, left)),
        _ => None,
    });
    let due: Vec<(PieceId, SectionId)> = due.collect();
    let mut precedence = Precedence::new(step.world.map);
    step.each(due, |step, (banner, left)| {
        let razed: BTreeSet<SectionId> =
            state.sections.iter().filter(|(_, land)| land.razed).map(|(at, _)| at).collect();
        let homes = BTreeSet::from([left, state.realm(banner.faction).hq]);
        let reach = Reach { changes: razed.union(&homes).copied().collect(), ..Reach::default() };
        precedence.take(reach, || {
            let event = come_up(state, step, banner, [&razed, &homes])?;
            let arrived =
                if let Event::Surfaced { at, .. } | Event::Returned { at, .. } = event { Some(at) } else { None };
            let tunneller = state.banner_mut(banner);
            tunneller.go(arrived.map_or(Place::Scattered, Place::Field));
            tunneller.moved_in = arrived.is_some();
            step.emit(event);
            Ok(())
        })
    })?;
    Ok(Flow::Done)
}

fn come_up(
    state: &Nordland,
    step: &mut Step,
    banner: PieceId,
    [razed, homes]: [&BTreeSet<SectionId>; 2],
) -> Result<Event, Wait> {
    let world = step.world;
    let standing: Occupancy = state.occupancy(world.map);
    let hint = |&at: &SectionId| view::section_hint(state, world, at, &standing[at]);
    let pick = |step: &mut Step, query, among: &BTreeSet<SectionId>, text: &dyn Fn() -> String| {
        let options: Vec<SectionId> =
            among.iter().copied().filter(|&at| state.has_room(banner, &standing[at])).collect();
        let ask = Ask { label: Label::new(query, banner), rule: "N11", text };
        step.pick(ask, "the section", &options, &hint)
    };

    let aim =
        pick(step, Query::Surface, razed, &|| say!(world.names, "Which razed section does {} tunnel to?", banner))?;
    let mut missed = None;
    if let Some(at) = aim {
        let test = state.check_of(world, Roll::Underground, SURFACE_NEEDED, banner, at);
        let rolled = Throw::of(step, &Label::new(Roll::Underground, banner), &test)?;
        if rolled.passed(SURFACE_NEEDED) {
            return Ok(Event::Surfaced { banner, at, rolled });
        }
        missed = Some((at, rolled));
    }
    let text = || match &missed {
        Some((at, rolled)) => {
            let dice = rolled.words(SURFACE_NEEDED);
            say!(world.names, "{} missed {} ({dice}). Where does it come up?", banner, at)
        }
        None => say!(world.names, "No razed section has room for {}. Where does it come up?", banner),
    };
    Ok(match pick(step, Query::Return, homes, &text)? {
        Some(at) => Event::Returned { banner, at, missed },
        None => Event::LostUnderground { banner, missed },
    })
}
