//! Moves, as arrows from label to label through the borders that they cross.

use super::{Drawing, ways};
use crate::{
    map::{SectionId, geometry::unit},
    names::Colour,
    picture::{
        palette::{INK, PAPER, WHITE, mix},
        regions::{smoothed, subdivided},
        scene::{March, Stage},
        svg::{Path, Pen, Svg},
    },
};
use itertools::Itertools;
use kurbo::Point;
use std::collections::BTreeMap;

const HEAD_LENGTH: f64 = 17.0;
const HEAD_HALF_WIDTH: f64 = 12.0;
/// How far an arrow reaches into its first and last sections, at least and at most.
const LEAST_REACH: f64 = 21.0;
const MOST_REACH: f64 = 42.0;
/// From one arrow to the next over the same border, and the most that they may take together.
const LANE: f64 = 24.0;
const ALL_LANES: f64 = 66.0;

/// Returns points along the arrows.
pub fn draw(svg: &mut Svg, drawing: &Drawing) -> Vec<Point> {
    let mut along = Vec::new();
    let way = |march: &March| march.route.path.iter().take(2).copied().sorted().collect_vec();
    let mut sharing: BTreeMap<Vec<SectionId>, Vec<&March>> = BTreeMap::new();
    drawing.scene.marches.iter().for_each(|march| sharing.entry(way(march)).or_default().push(march));
    for (way, marches) in &sharing {
        // A bridge keeps the middle of its border.
        let bridged = matches!(way[..], [from, to] if ways::bridge(drawing.scene, [from, to]).is_some());
        let middle = if bridged { (marches.len() / 2) as f64 - 0.5 } else { (marches.len() - 1) as f64 / 2.0 };
        for (index, March { route, stage }) in marches.iter().enumerate() {
            let lane = (index as f64 - middle) * LANE.min(ALL_LANES / marches.len() as f64);
            let lane = if bridged { lane + 8.0_f64.copysign(lane) } else { lane };
            let line = match route.path[..] {
                [] => continue,
                [goal] => arrival(drawing, goal, lane),
                [from, to, ..] => course(drawing, &route.path, if from < to { lane } else { -lane }),
            };
            arrow(svg, &line, drawing.scene.styles[route.faction].colour, *stage, route.failed);
            along.extend(line);
        }
    }
    along
}

/// A swoop down to a section, for a move whose start is not known.
fn arrival(drawing: &Drawing, goal: SectionId, lane: f64) -> Vec<Point> {
    let centre = drawing.regions.each[goal].interior.centre;
    let end = drawing.labels[goal].areas().next().map_or(centre, |first| first.origin()) + (-2.0, 8.0 + lane);
    smoothed(&[end + (-26.0, -30.0), end + (-22.0, -10.0), end], 2)
}

/// A smooth line along a path of two sections or more, `lane` to the right of the middle.
pub fn course(drawing: &Drawing, path: &[SectionId], lane: f64) -> Vec<Point> {
    let centre = |at: SectionId| drawing.regions.each[at].interior.centre;
    let (first, last) = (path[0], path[path.len() - 1]);
    let mut corners = vec![centre(first)];
    let mut gates = Vec::new();
    for (&from, &to) in path.iter().tuple_windows() {
        let step = centre(to) - centre(from);
        let bow = centre(from) + step / 2.0 - step.turn_90() * f64::min(0.3, 90.0 / step.length());
        let gate = drawing.regions.gate(from, to);
        corners.extend([gate.unwrap_or(bow), centre(to).lerp(gate.unwrap_or(bow), if to == last { 0.0 } else { 0.5 })]);
        gates.push(gate);
    }
    let aside = unit(corners[corners.len() - 1] - corners[0]).turn_90() * lane;
    let line = subdivided(&smoothed(&corners, 3), 6.0).into_iter().map(|at| at + aside).collect_vec();

    // Each end stops short of its label, unless that would leave too little to see.
    let hidden = |at: Point, section: SectionId, gate: Option<Point>| {
        let from_gate = gate.map(|gate| at.distance(gate + aside));
        let covered = drawing.labels[section].areas().any(|area| area.inflate(5.0, 5.0).contains(at));
        let well_inside = || drawing.regions.each[section].interior.holds_around(at, LEAST_REACH);
        from_gate.map_or_else(
            || at.distance(centre(section) + aside) < LEAST_REACH || covered && well_inside(),
            |distance| distance > MOST_REACH || covered && distance > LEAST_REACH,
        )
    };
    let start = line.iter().position(|&at| !hidden(at, first, gates[0])).unwrap_or(0);
    let end = line.iter().rposition(|&at| !hidden(at, last, gates[gates.len() - 1])).unwrap_or(0);
    if start + 2 < end { line[start..=end].to_vec() } else { line }
}

/// It widens towards its head. One that failed ends in a cross.
pub fn arrow(svg: &mut Svg, line: &[Point], colour: Colour, stage: Stage, failed: bool) {
    let tip = line[line.len() - 1];
    let neck = line.iter().rposition(|at| at.distance(tip) >= HEAD_LENGTH).unwrap_or(0);
    let forward = unit(tip - line[neck]);
    let base = tip - forward * HEAD_LENGTH;
    let shaft = line[..neck.max(1)].iter().copied().chain([base]).collect_vec();
    let taper = shaft[0].distance(base).clamp(1.0, 90.0);
    let edge = |side: f64| {
        let widened = |(index, &at): (usize, &Point)| {
            let along = shaft.get(index + 1).map_or(forward, |&next| unit(next - at));
            let near_head = 1.0 - (at.distance(base) / taper).min(1.0);
            at + along.turn_90() * (side * (2.5 + 3.0 * near_head))
        };
        let barb = base + forward.turn_90() * (side * HEAD_HALF_WIDTH) - forward * 2.0;
        shaft.iter().enumerate().map(widened).chain((!failed).then_some(barb)).collect_vec()
    };
    let outline = edge(1.0).into_iter().chain((!failed).then_some(tip)).chain(edge(-1.0).into_iter().rev());
    let outline = Path::closed([outline]);
    let (fill, pen) = match stage {
        Stage::Made => (colour, Pen::new(INK, 1.5)),
        Stage::LastTurn => (mix(colour, PAPER, 0.3), Pen::new(mix(colour, INK, 0.6), 1.0)),
        Stage::Ordered => (mix(colour, WHITE, 0.6), Pen::new(mix(colour, INK, 0.5), 2.0).dashed(3.0, 4.0)),
    };
    svg.stroke(&outline, Pen::new(PAPER, 4.5));
    svg.shape(&outline, fill, pen);
    if failed {
        let middle = base + forward * 7.0;
        let arms = [forward + forward.turn_90(), forward - forward.turn_90()]
            .map(|arm| [middle - arm * 7.0, middle + arm * 7.0]);
        svg.strokes(&Path::open(arms), &[Pen::new(PAPER, 9.0), Pen::new(INK, 6.5), Pen::new(fill, 3.5)]);
    }
}
