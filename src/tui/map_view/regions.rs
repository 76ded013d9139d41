//! The lines of a map of regions. Two regions touch only if they border each other.

use super::{
    plan::{Plan, Plot, Scale, Spot, Stroke, pair},
    raster::{Raster, glyph},
    straighten::straighten,
};
use crate::{
    map::{
        Map, PerSection, SectionId,
        geometry::{bounds, distance_to},
        layout,
    },
    picture::regions::Regions,
};
use kurbo::{Point, Rect};
use std::collections::BTreeMap;

/// All in steps between neighbours: the longest border whose regions reach for each other, and how far a region
/// spreads from its middle and from the spokes towards its neighbours.
const LONGEST_REACH: f64 = 1.8;
const AROUND_MIDDLE: f64 = 0.58;
const AROUND_SPOKE: f64 = 0.38;
/// The cells that are left free around the drawing while it is made.
const MARGIN: Spot = Spot::new(40, 16);

/// The places near its point that a label tries, cell by cell.
const FINE_SHIFTS: usize = 300;

pub fn lay(plan: &mut Plan, map: &Map, scale: Scale, widening: i32) {
    // The cells between neighbours, and those that each label is sure of.
    let (step, label) = match scale {
        Scale::Compact => ([9.6 + f64::from(widening), 3.6], Spot::new(6 + widening, 2)),
        Scale::Roomy => ([13.5 + f64::from(widening), 4.9], Spot::new(9 + widening, 3)),
    };
    let (mut raster, cores) = match Regions::traced(map) {
        Some(regions) => as_traced(map, &regions, step, label),
        None => {
            let points = evened(map);
            let extent = bounds(points.iter().map(|(_, &point)| point));
            let (mut raster, cores) = place_cores(map, &points, extent, step, label);
            spread(&mut raster, map, &cores, step);
            (raster, cores)
        }
    };
    part_strangers(&mut raster, map, &cores);
    straighten(&mut raster, &cores);
    trace(plan, &raster, map);
    plan.plots = PerSection::from_fn(map, |at| grown(&raster, at, cores[at]));
}

/// Each label gets its room first, and each other corner goes to the region that it lies in.
fn as_traced(map: &Map, regions: &Regions, step: [f64; 2], label: Spot) -> (Raster, PerSection<Plot>) {
    let cells = step.map(|cells| cells / regions.step);
    let centres = PerSection::from_fn(map, |at| regions.each[at].interior.centre);
    let (mut raster, cores) = place_cores(map, &centres, regions.size.to_rect(), cells, label);
    // A core has its corner, not its middle, at the centre.
    let origin = MARGIN + Spot::new(label.x / 2, label.y / 2);
    let cell = |x: f64, y: f64| Spot::new((x * cells[0]).round() as i32, (y * cells[1]).round() as i32) + origin;
    for (at, region) in regions.each.iter() {
        let Rect { x0, y0, x1, y1 } = region.interior.bounds;
        for spot in (Plot { first: cell(x0, y0), last: cell(x1, y1) }).spots() {
            let point = Point::new(f64::from(spot.x - origin.x) / cells[0], f64::from(spot.y - origin.y) / cells[1]);
            if raster.get(spot).is_none() && region.contains(point) {
                raster.set(spot, Some(at));
            }
        }
    }
    (raster, cores)
}

/// The map's own positions, with near neighbours eased apart, since every label needs the same room.
fn evened(map: &Map) -> PerSection<Point> {
    const ROUNDS: usize = 20;
    let mut points = layout::positions(map);
    for (from, to) in
        (0..ROUNDS).flat_map(|_| map.ids()).flat_map(|from| map.neighbours(from).map(move |to| (from, to)))
    {
        let length = points[from].distance(points[to]).max(0.1);
        let give = if length < 1.0 { 0.04 } else { 0.012 };
        if length < LONGEST_REACH {
            let pull = (points[to] - points[from]) * ((length - 1.0) / length * give);
            points[from] += pull;
            points[to] -= pull;
        }
    }
    points
}

/// Gives each section the corners around its label, as near its point as they are free.
fn place_cores(
    map: &Map,
    points: &PerSection<Point>,
    extent: Rect,
    step: [f64; 2],
    label: Spot,
) -> (Raster, PerSection<Plot>) {
    let cell = |point: Point| {
        let [x, y] =
            [(point.x - extent.x0) * step[0], (point.y - extent.y0) * step[1]].map(|cells| cells.round() as i32);
        Spot::new(x, y) + MARGIN
    };
    // However crowded the points are, the spare room holds every core.
    let rows = map.ids().len().isqrt() as i32 + 1;
    let spare = Spot::new(2 * (label.x + 2) * rows, 2 * (label.y + 2) * rows);
    let mut raster = Raster::new(cell(Point::new(extent.x1, extent.y1)) + MARGIN + spare);
    let cores = PerSection::from_fn(map, |at| {
        let is_free = |core: &Plot| {
            let rim = Plot { first: core.first + Spot::new(-1, -1), last: core.last + Spot::new(1, 1) };
            let allows =
                |spot| raster.get(spot).is_none_or(|other| !core.holds(spot) && map.border(at, other).is_some());
            raster.holds(rim.first)
                && raster.holds(rim.last)
                && raster.get(core.middle()).is_none()
                && rim.spots().all(allows)
        };
        // In a crowd, the search goes on in strides of a whole label.
        let strides = outwards().map(|shift| Spot::new(shift.x * (label.x + 2), shift.y * (label.y + 2)));
        let mut near = outwards()
            .take(FINE_SHIFTS)
            .chain(strides)
            .map(|shift| cell(points[at]) + shift)
            .map(|first| Plot { first, last: first + label });
        let core = near.find(is_free).unwrap_or_default();
        core.spots().for_each(|spot| raster.set(spot, Some(at)));
        core
    });
    (raster, cores)
}

/// Shifts in growing diamonds, where a row counts as two columns.
fn outwards() -> impl Iterator<Item = Spot> {
    (0..).flat_map(|reach: i32| {
        (-reach / 2..=reach / 2).flat_map(move |y| [1, -1].map(|side| Spot::new(side * (reach - 2 * y.abs()), y)))
    })
}

/// Each corner goes to the section whose middle and spokes are nearest. Two neighbours' spokes meet half way, so their
/// regions do too.
fn spread(raster: &mut Raster, map: &Map, cores: &PerSection<Plot>, step: [f64; 2]) {
    let point = |spot: Spot| Point::new(f64::from(spot.x) / step[0], f64::from(spot.y) / step[1]);
    let middles = PerSection::from_fn(map, |at| point(cores[at].first).midpoint(point(cores[at].last)));
    let mut claims: BTreeMap<Spot, (f64, SectionId)> = BTreeMap::new();
    for (at, &middle) in middles.iter() {
        let ends = map.neighbours(at).map(|next| middles[next]).filter(|&end| middle.distance(end) < LONGEST_REACH);
        let ends: Vec<Point> = ends.collect();
        let [across, down] = step.map(|cells| cells.ceil() as i32);
        let around =
            Plot { first: cores[at].first + Spot::new(-across, -down), last: cores[at].last + Spot::new(across, down) };
        for spot in around.spots().filter(|&spot| raster.get(spot).is_none()) {
            let from_middle = point(spot).distance(middle);
            let from_spoke = ends.iter().map(|&end| to_spoke(point(spot), middle, end)).fold(from_middle, f64::min);
            let claim = (from_spoke + from_middle / 2.0, at);
            if (from_middle < AROUND_MIDDLE || from_spoke < AROUND_SPOKE)
                && claims.get(&spot).is_none_or(|best| claim.0 < best.0)
            {
                claims.insert(spot, claim);
            }
        }
    }
    claims.into_iter().for_each(|(spot, (_, at))| raster.set(spot, Some(at)));
}

/// The distance to a line that runs from `start` nearly half way to `end`.
fn to_spoke(point: Point, start: Point, end: Point) -> f64 {
    distance_to([start, start.lerp(end, 0.46)], point)
}

/// Lets the sea in between regions that have met and have no border.
fn part_strangers(raster: &mut Raster, map: &Map, cores: &PerSection<Plot>) {
    for spot in raster.land() {
        let Some(at) = raster.get(spot).filter(|&at| !cores[at].holds(spot)) else { continue };
        let beside = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| raster.get(spot + Spot::new(x, y)));
        if beside.into_iter().flatten().any(|other| other != at && map.border(at, other).is_none()) {
            raster.set(spot, None);
        }
    }
}

fn trace(plan: &mut Plan, raster: &Raster, map: &Map) {
    let mut junctions: BTreeMap<[SectionId; 2], Vec<Spot>> = BTreeMap::new();
    for cell in raster.land() {
        let arms = raster.arms(cell);
        let Some(glyph) = glyph(arms) else { continue };
        let parted = arms.into_iter().filter(|[first, second]| first != second);
        let sides = parted.filter_map(|[first, second]| Some((first.or(second)?, first.and(second))));
        let is_river = |&(at, across): &(SectionId, Option<SectionId>)| {
            across.and_then(|to| map.border(at, to)).is_some_and(|border| border.river)
        };
        let Some(main) = sides.clone().max_by_key(|sides| (is_river(sides), sides.1.is_some())) else { continue };
        plan.strokes.insert(cell, Stroke { glyph, sides: main, river: is_river(&main) });
        let gates = if "├┬┤┴┼".contains(glyph) { &mut junctions } else { &mut plan.gates };
        for ends in sides.filter_map(|(at, across)| Some(pair(at, across?))) {
            let gate = gates.entry(ends).or_default();
            gate.extend((gate.last() != Some(&cell)).then_some(cell));
        }
    }
    // A junction serves only a border that has no other cell.
    for (ends, cells) in junctions {
        plan.gates.entry(ends).or_insert(cells);
    }
}

/// The cells inside a core, and as many more on each side as the region has.
fn grown(raster: &Raster, at: SectionId, core: Plot) -> Plot {
    let sides = [[-1, 0, 0, 0], [0, 0, 1, 0], [0, -1, 0, 0], [0, 0, 0, 1]];
    let mut corners = core;
    for [left, up, right, down] in sides.into_iter().cycle().take(6 * sides.len()) {
        let wider = Plot { first: corners.first + Spot::new(left, up), last: corners.last + Spot::new(right, down) };
        if wider.spots().all(|spot| raster.get(spot) == Some(at)) {
            corners = wider;
        }
    }
    Plot { first: corners.first + Spot::new(1, 1), ..corners }
}
