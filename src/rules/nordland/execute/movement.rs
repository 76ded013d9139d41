//! N7 to N10: simultaneous movement. Each stage takes marches out; those left arrive together.

use crate::{
    dice::Chance,
    rules::{
        nordland::{
            Event, Nordland, Step, World,
            army::Race,
            state::{Occupancy, Place},
            terrain::Check,
            vocabulary::Roll,
        },
        prelude::*,
    },
};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

pub const RAZE_NEEDED: Face = 3;

/// A march that nothing has stopped yet, with the rolls that it has passed.
struct Mover {
    banner: PieceId,
    from: SectionId,
    to: SectionId,
    raze: Option<Face>,
    check: Option<Check>,
}

/// N10: why a banner found no room.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Blocked {
    Friend(PieceId),
    Full([PieceId; 2]),
    RollOff { rolled: Vec<Face>, to: Vec<(PieceId, Vec<Face>)> },
}

pub fn march(state: &mut Nordland, step: &mut Step) -> Result<Flow, Wait> {
    let mut movers = set_out(state, step)?;
    meet_in_the_night(state, step, &mut movers)?;
    find_room(state, step, &mut movers)?;
    for Mover { banner, from, to, raze, check } in movers {
        let moved = state.banner_mut(banner);
        moved.go(Place::Field(to));
        moved.moved_in = true;
        step.emit(Event::Moved { banner, from, to, raze, check });
    }
    Ok(Flow::Done)
}

/// N7 and N8: each banner's own rolls.
fn set_out(state: &Nordland, step: &mut Step) -> Result<Vec<Mover>, Wait> {
    let movers = step.each(state.ordered(), |step, (banner, from, order)| {
        let Some(to) = order.march().map(|march| march.to) else { return Ok(None) };
        let raze = order.razes().then(|| step.d6(&Label::new(Roll::Raze, banner))).transpose()?;
        if let Some(rolled) = raze.filter(|&rolled| rolled < RAZE_NEEDED) {
            step.emit(Event::RazedTooLong { banner, at: from, rolled });
            return Ok(None);
        }
        match state.roll_check(step, Roll::Terrain, banner, [from, to])? {
            Some(check) if !check.passed() => {
                step.emit(Event::Bogged { banner, to, check });
                Ok(None)
            }
            check => Ok(Some(Mover { banner, from, to, raze, check })),
        }
    })?;
    Ok(movers.into_iter().flatten().collect())
}

/// The chance that [`set_out`] lets a march go. `state` has this turn's razing done.
pub fn chance_to_set_out(
    state: &Nordland,
    world: World,
    banner: PieceId,
    route: [SectionId; 2],
    razes: bool,
) -> Chance {
    let raze = if razes { Chance::d6_at_least(RAZE_NEEDED.into()) } else { Chance::CERTAIN };
    raze.and(state.crossing_chance(world, banner, route))
}

/// N9.
fn meet_in_the_night(state: &Nordland, step: &mut Step, movers: &mut Vec<Mover>) -> Result<(), Wait> {
    let by_route: BTreeMap<_, _> = movers.iter().map(|mover| ((mover.from, mover.to), mover.banner)).collect();
    let meetings = movers.iter().filter_map(|mover| Some([mover.banner, *by_route.get(&(mover.to, mover.from))?]));
    let hostile = meetings.filter(|[first, second]| first < second && !state.friendly(first.faction, second.faction));
    let losers = step.each(hostile, |step, pair @ [first, second]| {
        let (winner, loser, rolled) = match pair.map(|banner| state.is(banner, Race::HighElves)) {
            [true, false] => (first, second, None),
            [false, true] => (second, first, None),
            _ => {
                let ranking = step.roll_off(&pair, |banner| Label::new(Roll::Night, banner))?;
                (ranking[0].0, ranking[1].0, Some([ranking[0].1.clone(), ranking[1].1.clone()]))
            }
        };
        step.emit(Event::MetInTheNight { winner, loser, rolled });
        Ok(loser)
    })?;
    halt(movers, losers);
    Ok(())
}

/// N10: all sections are judged at once, in rounds, until a round turns nobody back.
fn find_room(state: &Nordland, step: &mut Step, movers: &mut Vec<Mover>) -> Result<(), Wait> {
    loop {
        let mut staying: Occupancy = state.occupancy(step.world.map);
        let mut entrants: BTreeMap<SectionId, Vec<PieceId>> = BTreeMap::new();
        for mover in movers.iter() {
            staying.remove(mover.banner, mover.from);
            entrants.entry(mover.to).or_default().push(mover.banner);
        }
        let turned_back =
            step.each(entrants, |step, (at, entrants)| admit(state, step, at, &staying[at], entrants))?.concat();
        if turned_back.is_empty() {
            return Ok(());
        }
        halt(movers, turned_back);
    }
}

/// Judges one section. Returns the entrants that it turns back.
fn admit(
    state: &Nordland,
    step: &mut Step,
    to: SectionId,
    staying: &[PieceId],
    entrants: Vec<PieceId>,
) -> Result<Vec<PieceId>, Wait> {
    let mut turned_back = Vec::new();
    let mut rivals = Vec::new();
    for banner in entrants {
        match (staying.iter().find(|other| state.friendly(banner.faction, other.faction)), staying) {
            (Some(&friend), _) => turned_back.push((banner, Blocked::Friend(friend))),
            (None, &[first, second]) => turned_back.push((banner, Blocked::Full([first, second]))),
            (None, _) => rivals.push(banner),
        }
    }
    if !state.all_fit(&rivals, staying) {
        let (mut inside, mut let_in) = (staying.to_vec(), Vec::new());
        for (banner, rolled) in step.roll_off(&rivals, |banner| Label::new(Roll::Contest, banner))? {
            if state.has_room(banner, &inside) {
                inside.push(banner);
                let_in.push((banner, rolled));
            } else {
                turned_back.push((banner, Blocked::RollOff { rolled, to: let_in.clone() }));
            }
        }
    }
    let report = |(banner, by)| {
        step.emit(Event::TurnedBack { banner, to, by });
        banner
    };
    Ok(turned_back.into_iter().map(report).collect())
}

fn halt(movers: &mut Vec<Mover>, halted: Vec<PieceId>) {
    let halted = BTreeSet::from_iter(halted);
    movers.retain(|mover| !halted.contains(&mover.banner));
}
