//! Rivers, roads, bridges, and the links that stand for borders between regions that do not touch.

use super::{Drawing, arrows, labels::Label};
use crate::{
    map::{SectionId, Terrain, geometry::unit},
    names::Colour,
    picture::{
        icons::Icon,
        palette::{INK, PAPER},
        regions::{Region, Side, smoothed},
        scene::Scene,
        svg::{Path, Pen, Svg},
    },
};
use itertools::{Itertools, iproduct};
use kurbo::{Point, Vec2};

const BANK: Colour = Colour::hex(0x2f6486);
const WATER: Colour = Colour::hex(0x7db9dc);
pub const RIVER: [Pen; 2] = [Pen::new(BANK, 10.0), Pen::new(WATER, 7.0)];
pub const STREAM: [Pen; 2] = [Pen::new(Colour::hex(0x5c93b5), 5.5), Pen::new(Colour::hex(0xa9d3ea), 3.5)];
pub const ROAD: [Pen; 2] = [Pen::new(Colour::hex(0x96703f), 5.5), Pen::new(Colour::hex(0xf3dfae), 3.0)];
pub const LINK: [Pen; 2] = [Pen::new(PAPER, 5.5), Pen::new(INK, 2.5).dashed(1.0, 6.0)];
pub const BARRIER: [Pen; 3] = [Pen::new(PAPER, 10.0), Pen::new(INK, 7.0), Pen::new(PAPER, 2.5).dashed(4.0, 8.0)];
const RIVER_LINK: [Pen; 2] = [Pen::new(WATER, 6.5), LINK[1]];
/// More links than this are a web in which dots could not be followed.
const MOST_DOTTED: usize = 400;

/// Returns points along the links.
pub fn draw(svg: &mut Svg, drawing: &Drawing) -> Vec<Point> {
    let (map, regions) = (&drawing.scene.names.map, drawing.regions);
    let is_river = |[from, to]: [SectionId; 2]| map.border(from, to).is_some_and(|border| border.river);
    for (terrain, pens) in [(Terrain::River, STREAM), (Terrain::Road, ROAD)] {
        let lines = map.ids().filter(|&at| map[at].terrain == terrain).flat_map(|at| drawing.ways[at].clone());
        svg.strokes(&Path::open(lines), &pens);
    }
    let rivers = regions.borders().filter(|(ends, _)| is_river(*ends)).collect_vec();
    if drawing.underlay.is_none() {
        svg.strokes(&Path::open(rivers.iter().map(|(_, side)| side.line.iter().copied())), &RIVER);
    }
    svg.strokes(&Path::open(regions.barriers.iter().map(|(_, line)| line.iter().copied())), &BARRIER);
    let mut crossings = rivers.iter().map(|(ends, side)| (*ends, side.midpoint())).collect_vec();

    let mut along = Vec::new();
    if regions.links.len() > MOST_DOTTED || !regions.decorated {
        let lines = regions.links.iter().map(|ends| ends.map(|end| regions.each[end].interior.centre));
        svg.stroke(&Path::open(lines), Pen::new(INK, 0.6));
    } else {
        for &ends in &regions.links {
            let line = arrows::course(drawing, &ends, 0.0);
            svg.strokes(&Path::open([line.iter().copied()]), if is_river(ends) { &RIVER_LINK } else { &LINK });
            link_ends(svg, [line[0], line[line.len() - 1]]);
            crossings.push((ends, line[line.len() / 2]));
            along.extend(line);
        }
    }
    for (ends, at) in crossings {
        if let Some(icon) = bridge(drawing.scene, ends) {
            svg.icon(icon, at, 1.05, PAPER);
        }
    }
    along
}

pub fn link_ends(svg: &mut Svg, ends: [Point; 2]) {
    svg.strokes(&Path::dots(ends), &[Pen::new(INK, 10.0), Pen::new(PAPER, 5.0)]);
}

pub fn bridge(scene: &Scene, [from, to]: [SectionId; 2]) -> Option<Icon> {
    let built = |from, to| scene.names.map.border(from, to).is_some_and(|border| border.bridge);
    let fallen = scene.contents[from].marks.fallen_bridges.contains(&to);
    (built(from, to) || built(to, from)).then_some(if fallen { Icon::FallenBridge } else { Icon::Bridge })
}

/// Whether a road or a stream runs through a section. A river along its border is river enough.
pub fn has_way(scene: &Scene, at: SectionId) -> bool {
    let section = &scene.names.map[at];
    section.terrain == Terrain::Road
        || section.terrain == Terrain::River && section.borders.iter().all(|border| !border.river)
}

/// The sides that a section's road or stream leaves by: those to its like next door and over its bridges, and where
/// it would stop, a shore or the far side.
fn exits<'a>(scene: &Scene, at: SectionId, region: &'a Region) -> Vec<&'a Side> {
    let map = &scene.names.map;
    let alike = |other| map[other].terrain == map[at].terrain && has_way(scene, other);
    // Of three that all meet, the first is the junction, and the other two need no way between them.
    let short_cut = |to| map.neighbours(at).any(|via| via < at.min(to) && alike(via) && map.border(via, to).is_some());
    let goes_on = |to| alike(to) && !short_cut(to) || bridge(scene, [at, to]).is_some();
    let mut exits = region.sides.iter().filter(|side| side.across.is_some_and(goes_on)).collect_vec();
    for _ in exits.len()..2 {
        let from = exits.first().map_or(region.interior.centre, |side| side.midpoint());
        let appeal = |side: &Side| side.midpoint().distance(from) * if side.across.is_none() { 1.5 } else { 1.0 };
        exits.extend(region.sides.iter().max_by(|a, b| appeal(a).total_cmp(&appeal(b))));
    }
    exits
}

/// The lines of a section's road or stream, bent around its label where there is room.
pub fn through(scene: &Scene, at: SectionId, region: &Region, label: &Label) -> Vec<Vec<Point>> {
    // It meets each border squarely, so that it runs on without a kink.
    let approach = |side: &Side| [side.midpoint(), side.midpoint() + unit(side.chord()).turn_90() * 14.0];
    let exits = if has_way(scene, at) { exits(scene, at, region) } else { Vec::new() };
    let [start, end, branches @ ..] = &exits.into_iter().map(approach).collect_vec()[..] else { return Vec::new() };
    let smooth = |line: &[Point]| smoothed(line, 3);
    let by = |shift: Vec2| {
        let bend = |share| start[1].lerp(end[1], share).lerp(region.interior.centre, 0.3) + shift;
        let main = smooth(&[start[0], start[1], bend(0.28), bend(0.72), end[1], end[0]]);
        let junction =
            |inward: Point| main.iter().copied().min_by(|a, b| a.distance(inward).total_cmp(&b.distance(inward)));
        let branch = |&[gate, inward]: &[Point; 2]| Some(smooth(&[gate, inward, junction(inward)?]));
        branches.iter().filter_map(branch).chain([main.clone()]).collect_vec()
    };
    let cost = |lines: &Vec<Vec<Point>>| {
        let toll = |at: Point| match label.areas().any(|area| area.inflate(2.0, 2.0).contains(at)) {
            true => 4.0,
            false if region.interior.holds_around(at, 6.0) => 1.0,
            false => 6.0,
        };
        let stretches = lines.iter().flat_map(|line| line.iter().tuple_windows());
        stretches.map(|(from, &to)| from.distance(to) * toll(to)).sum::<f64>() as u32
    };
    let shifts = iproduct!([9.0, 24.0, 38.0, 52.0, 68.0], [1.0, -1.0]);
    let across = unit(end[0] - start[0]).turn_90();
    shifts.map(|(far, side)| by(across * (far * side))).min_by_key(cost).unwrap_or_default()
}
