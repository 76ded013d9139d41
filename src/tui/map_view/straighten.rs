//! Takes the stairs out of the lines between regions, and keeps who touches whom.

use super::{
    plan::{Plot, Spot, pair},
    raster::{Holder, Raster, glyph},
};
use crate::map::{PerSection, SectionId};
use std::collections::BTreeMap;

const MOST_ROUNDS: usize = 4;
/// No border is cut to less than this, in halves of a cell.
const SHORTEST: i32 = 4;
const WAYS: [Spot; 4] = [Spot::new(0, 1), Spot::new(0, -1), Spot::new(1, 0), Spot::new(-1, 0)];

/// The length of each border, in halves of a cell.
type Lengths = BTreeMap<[SectionId; 2], i32>;

/// Hands one run of corners at a time to the holders beside it, where that leaves fewer bends. `cores` stay.
pub fn straighten(raster: &mut Raster, cores: &PerSection<Plot>) {
    let land = raster.land();
    let mut lengths = Lengths::new();
    measure(raster, land.iter().copied(), 1, &mut lengths);
    for _ in 0..MOST_ROUNDS {
        let mut changed = false;
        // First a run along one neighbour, then along all that lie on that side.
        for (one_neighbour, way) in [true, false].into_iter().flat_map(|one| WAYS.map(|way| (one, way))) {
            for &first in &land {
                let run = run_from(raster, first, way, one_neighbour);
                let free = |run: &Plot| raster.get(run.first).is_none_or(|holder| !cores[holder].meets(*run));
                if let Some(run) = run.filter(free) {
                    changed |= try_to_yield(raster, run, way, &mut lengths);
                }
            }
        }
        if !changed {
            break;
        }
    }
}

/// The corners of one holder that face another in the direction `way`, if `first` is the first of them.
fn run_from(raster: &Raster, first: Spot, way: Spot, one_neighbour: bool) -> Option<Plot> {
    let along = Spot::new(way.y.abs(), way.x.abs());
    let back = Spot::new(-way.y.abs(), -way.x.abs());
    let front = |spot: Spot| -> Option<(Holder, Holder)> {
        let own = raster.get(spot);
        let facing = raster.get(spot + way);
        (own != facing && raster.holds(spot)).then_some((own, facing.filter(|_| one_neighbour)))
    };
    let kind = front(first).filter(|&kind| front(first + back) != Some(kind))?;
    let mut last = first;
    while front(last + along) == Some(kind) {
        last = last + along;
    }
    Some(Plot { first, last })
}

fn try_to_yield(raster: &mut Raster, run: Plot, way: Spot, lengths: &mut Lengths) -> bool {
    let own = raster.get(run.first);
    let cells = Plot { last: run.last + Spot::new(1, 1), ..run };
    let mut change = Lengths::new();
    let before = measure(raster, cells.spots(), -1, &mut change);
    run.spots().for_each(|spot| raster.set(spot, raster.get(spot + way)));
    let after = measure(raster, cells.spots(), 1, &mut change);
    let keeps = |(ends, by): (&[SectionId; 2], &i32)| {
        lengths.get(ends).is_some_and(|&length| length + by >= length.min(SHORTEST))
    };
    let better = after < before && change.iter().all(keeps);
    if better {
        change.into_iter().for_each(|(ends, by)| *lengths.entry(ends).or_default() += by);
    } else {
        run.spots().for_each(|spot| raster.set(spot, own));
    }
    better
}

/// How untidy the lines in `cells` are. Their borders' lengths are added to `lengths`, times `sign`.
fn measure(raster: &Raster, cells: impl Iterator<Item = Spot>, sign: i32, lengths: &mut Lengths) -> u32 {
    let mut untidiness = 0;
    for arms in cells.map(|cell| raster.arms(cell)) {
        untidiness += match glyph(arms) {
            None => 0,
            Some('─') => 1,
            Some('│') => 2,
            Some('╰' | '╭' | '╮' | '╯') => 10,
            Some(_) => 5,
        };
        for sides in arms {
            if let [Some(first), Some(second)] = sides
                && first != second
            {
                *lengths.entry(pair(first, second)).or_default() += sign;
            }
        }
    }
    untidiness
}
