//! N7 to N10 by the odds: where each banner may stand once all have moved.

use crate::{
    forecast::{Fork, Odds},
    rules::{
        nordland::{Nordland, World, army::Race, execute::chance_to_set_out, state::Occupancy},
        prelude::*,
    },
};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy)]
pub struct Mover {
    pub banner: PieceId,
    pub from: SectionId,
    pub to: SectionId,
    pub razes: bool,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Fact {
    Arrives(PieceId),
    Meet(SectionId, [PieceId; 2]),
}

/// `state` is the position as the marches begin: after betrayals, razing and tunnelling.
pub fn odds(state: &Nordland, world: World, movers: &[Mover]) -> Odds<Fact> {
    let (mut odds, standing) = (Odds::default(), state.occupancy(world.map));
    for knot in knots(movers) {
        let sets_out =
            |&Mover { banner, from, to, razes }: &Mover| chance_to_set_out(state, world, banner, [from, to], razes);
        let chances: Vec<f64> = knot.iter().map(|mover| sets_out(mover).into()).collect();
        odds.explore(|fork| {
            let going = knot.iter().zip(&chances).filter(|(_, chance)| fork.happens(**chance));
            let mut going: Vec<Mover> = going.map(|(mover, _)| *mover).collect();
            meet_in_the_night(state, &mut going, fork);
            find_room(state, &standing, &mut going, fork);
            let targets: BTreeSet<SectionId> = going.iter().map(|mover| mover.to).collect();
            let meetings = targets.into_iter().filter_map(|at| {
                let (staying, entering) = comings(&standing, &going, at);
                let mut pair: [PieceId; 2] = [staying, entering].concat().try_into().ok()?;
                pair.sort();
                Some(Fact::Meet(at, pair))
            });
            meetings.chain(going.iter().map(|mover| Fact::Arrives(mover.banner))).collect()
        });
    }
    odds
}

/// The marches in groups that share no section, and so cannot affect each other.
fn knots(movers: &[Mover]) -> Vec<Vec<Mover>> {
    let mut knots: Vec<Vec<Mover>> = Vec::new();
    for &mover in movers {
        let touches = |other: &Mover| [other.from, other.to].iter().any(|at| [mover.from, mover.to].contains(at));
        let tied = knots.extract_if(.., |knot| knot.iter().any(touches)).flatten().chain([mover]).collect();
        knots.push(tied);
    }
    knots
}

/// Those who stay in a section, and those who make for it.
fn comings(standing: &Occupancy, going: &[Mover], at: SectionId) -> (Vec<PieceId>, Vec<PieceId>) {
    let staying = standing[at].iter().copied().filter(|&banner| going.iter().all(|mover| mover.banner != banner));
    (staying.collect(), going.iter().filter(|mover| mover.to == at).map(|mover| mover.banner).collect())
}

/// N9.
fn meet_in_the_night(state: &Nordland, going: &mut Vec<Mover>, fork: &mut Fork) {
    let mut losers = Vec::new();
    for (index, first) in going.iter().enumerate() {
        let meets = |other: &&Mover| {
            (other.from, other.to) == (first.to, first.from)
                && !state.friendly(first.banner.faction, other.banner.faction)
        };
        let Some(second) = going[index + 1..].iter().find(meets) else { continue };
        let first_wins = match [first, second].map(|mover| state.is(mover.banner, Race::HighElves)) {
            [true, false] => 1.0,
            [false, true] => 0.0,
            _ => 0.5,
        };
        losers.push(if fork.happens(first_wins) { second.banner } else { first.banner });
    }
    going.retain(|mover| !losers.contains(&mover.banner));
}

/// N10. A banner has one roll for room, so a section's ranking holds in every round.
fn find_room(state: &Nordland, standing: &Occupancy, going: &mut Vec<Mover>, fork: &mut Fork) {
    let mut rankings: BTreeMap<SectionId, Vec<PieceId>> = BTreeMap::new();
    loop {
        let mut let_in = Vec::new();
        for at in going.iter().map(|mover| mover.to).collect::<BTreeSet<_>>() {
            let (mut inside, mut entering) = comings(standing, going, at);
            entering.retain(|&banner| state.has_room(banner, &inside));
            if !state.all_fit(&entering, &inside) {
                let ranking = rankings.entry(at).or_insert_with(|| fork.shuffled(entering.clone()));
                entering.sort_by_key(|banner| ranking.iter().position(|ranked| ranked == banner));
            }
            for banner in entering {
                if state.has_room(banner, &inside) {
                    inside.push(banner);
                    let_in.push(banner);
                }
            }
        }
        if let_in.len() == going.len() {
            return;
        }
        going.retain(|mover| let_in.contains(&mover.banner));
    }
}
