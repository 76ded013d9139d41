//! Rivers, which run along borders, and the roads and bridges that cross them.

use super::{Sketch, ground::Relief};
use crate::{
    map::{SectionId, Terrain},
    sorting::OrderBy,
};
use kurbo::Vec2;

/// Rivers are added until there is a river border for this many sections.
const SECTIONS_PER_RIVER_BORDER: usize = 8;
const SECTIONS_PER_ROAD: usize = 90;
const LONGEST_ROAD: usize = 12;
/// A smaller map would have too little land left to start on.
const FEWEST_FOR_A_RIVER: usize = 10;
const FEWEST_FOR_A_ROAD: usize = 16;
/// The borders of a river from one bridge to the next, where no road needs one.
const BETWEEN_BRIDGES: usize = 6;

/// The sections on a river's two banks.
type Banks = [SectionId; 2];

pub fn add(sketch: &mut Sketch, relief: &Relief) {
    let sections = sketch.map.ids().len();
    let rivers = if sections >= FEWEST_FOR_A_RIVER { rivers(sketch, relief) } else { Vec::new() };
    let roads = if sections >= FEWEST_FOR_A_ROAD { sketch.one_per(SECTIONS_PER_ROAD) } else { 0 };
    let mut outskirts = sketch.outwards().split_off(sections / 3);
    for _ in 0..roads {
        outskirts.retain(|&at| is_passable(sketch.map[at].terrain));
        road(sketch, &outskirts, sections.isqrt().min(LONGEST_ROAD));
    }
    for stretch in rivers.iter().flat_map(|river| river.chunks(BETWEEN_BRIDGES)) {
        let bridged = |&[left, right]: &Banks| {
            [(left, right), (right, left)].iter().any(|&(a, b)| sketch.map.border(a, b).is_some_and(|side| side.bridge))
        };
        if stretch.len() > 1 && !stretch.iter().any(bridged) {
            let [left, right] = stretch[stretch.len() / 2];
            sketch.map.bridge(left, right);
        }
    }
}

/// Each rises on the highest inland ground that is still dry.
fn rivers(sketch: &mut Sketch, relief: &Relief) -> Vec<Vec<Banks>> {
    let mut springs: Vec<SectionId> = sketch.map.ids().filter(|&at| !sketch.map[at].edge).collect();
    springs.order_by(|&a, &b| relief.height[b].total_cmp(&relief.height[a]));
    let (mut rivers, mut wanted) = (Vec::new(), sketch.one_per(SECTIONS_PER_RIVER_BORDER).max(2));
    for spring in springs {
        let wet = |at: SectionId| sketch.map[at].borders.iter().any(|border| border.river);
        if wanted > 0 && !sketch.map.neighbours(spring).any(wet) {
            let river = flow(sketch, spring, relief.seaward);
            wanted = wanted.saturating_sub(river.len());
            rivers.push(river);
        }
    }
    rivers
}

/// Follows borders from corner to corner, until the map ends or another river is met.
fn flow(sketch: &mut Sketch, spring: SectionId, seaward: Vec2) -> Vec<Banks> {
    let Some(first) = sketch.random.pick(&sketch.map[spring].borders) else { return Vec::new() };
    let (mut river, mut reach, mut behind) = (Vec::new(), [spring, first.to], None);
    loop {
        let [left, right] = reach;
        sketch.map.river(left, right);
        river.push(reach);
        if sketch.map[left].terrain == Terrain::Open
            || sketch.map[left].terrain == Terrain::Forest && river.len() % 3 == 0
        {
            sketch.paint(left, Terrain::River);
        }
        let (map, meander) = (&sketch.map, 0.6 * sketch.random.signed_unit());
        let downhill = |at: SectionId| sketch.points[at].dot(seaward);
        let corners = map.neighbours(left).filter(|&at| Some(at) != behind && map.border(right, at).is_some());
        let Some(ahead) = corners.max_by(|&a, &b| downhill(a).total_cmp(&downhill(b))) else { return river };
        if [left, right].iter().any(|&bank| map.border(bank, ahead).is_some_and(|border| border.river)) {
            return river;
        }
        // The bank that lies further downhill stays, and the section ahead takes the other's place.
        (reach, behind) = if downhill(left) + meander > downhill(right) {
            ([left, ahead], Some(right))
        } else {
            ([ahead, right], Some(left))
        };
    }
}

/// The longest of a few ways from the outskirts, since bad ground can stop one short.
fn road(sketch: &mut Sketch, outskirts: &[SectionId], length: usize) {
    const TRIES: usize = 8;
    let ends: Vec<SectionId> = (0..TRIES).filter_map(|_| sketch.random.pick(outskirts)).collect();
    let way = ends.into_iter().map(|end| way_from(sketch, end, length)).max_by_key(Vec::len).unwrap_or_default();
    way.iter().for_each(|&at| sketch.paint(at, Terrain::Road));
    for (&from, &to) in way.iter().zip(way.iter().skip(1)) {
        if sketch.map.border(from, to).is_some_and(|border| border.river) {
            sketch.map.bridge(from, to);
        }
    }
}

fn is_passable(terrain: Terrain) -> bool {
    !matches!(terrain, Terrain::Mountain | Terrain::Marsh | Terrain::Coast | Terrain::Road)
}

/// Heads for the middle of the map and on past it.
fn way_from(sketch: &Sketch, start: SectionId, length: usize) -> Vec<SectionId> {
    let progress = |at: SectionId| -sketch.points[at].dot(sketch.points[start]);
    let next = |&at: &SectionId| {
        let ahead = sketch
            .map
            .neighbours(at)
            .filter(|&next| is_passable(sketch.map[next].terrain) && progress(next) > progress(at));
        ahead.max_by(|&a, &b| progress(a).total_cmp(&progress(b)))
    };
    std::iter::successors(Some(start), next).take(length).collect()
}
