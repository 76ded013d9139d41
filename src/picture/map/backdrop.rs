//! What lies around the land: the sea, the waste outside a city, or space.

use super::Plan;
use crate::{
    engine::Scenery,
    map::layout::Xy,
    names::Colour,
    picture::{
        icons::Icon,
        palette::{PAPER, WHITE, mix},
        regions::{Area, jitter},
        svg::{Path, Pen, Svg},
    },
};
use itertools::{Itertools, iproduct};

const SEA: Colour = Colour::hex(0x8fb0b0);
const WASTE: Colour = Colour::hex(0xb8b09c);
const SPACE: Colour = Colour::hex(0x161c30);
const AIR: Colour = Colour::hex(0x6fa8dc);

pub fn draw(svg: &mut Svg, plan: &Plan, frame: Area) {
    let scenery = plan.scene.look.scenery;
    let (ground, shallows) = match scenery {
        Scenery::Country => (SEA, mix(SEA, PAPER, 0.6)),
        Scenery::City => (WASTE, mix(WASTE, PAPER, 0.5)),
        Scenery::Space => (SPACE, mix(SPACE, AIR, 0.6)),
    };
    svg.fill(&Path::boxes([frame]), ground);
    if !plan.regions.ornate {
        return;
    }
    match scenery {
        Scenery::Country => offshore(plan, frame, 95.0, 24.0).for_each(|at| svg.icon(Icon::Wave, at, 1.0, ground)),
        Scenery::City => offshore(plan, frame, 60.0, 16.0).for_each(|at| svg.icon(Icon::Crater, at, 1.5, ground)),
        Scenery::Space => {
            svg.stroke(&Path::dots(offshore(plan, frame, 37.0, 0.0)), Pen::new(mix(SPACE, WHITE, 0.45), 1.6));
            svg.stroke(&Path::dots(offshore(plan, frame, 101.0, 0.0)), Pen::new(WHITE, 2.6));
        }
    }
    let rings = [(56.0, 0.25), (32.0, 0.6), (14.0, 1.0)];
    let pens = rings.map(|(width, share)| Pen::new(mix(ground, shallows, share), width));
    svg.strokes(&Path::closed(plan.regions.around(|_| true)), &pens);
    if let Some(at) = compass(plan, frame).filter(|_| scenery != Scenery::Space) {
        svg.stroke(&Path::dots([at]), Pen::new(ground, 84.0));
        svg.icon(Icon::Compass, at, 1.0, PAPER);
    }
}

/// Points strewn about `spacing` apart, clear of the land.
fn offshore(plan: &Plan, frame: Area, spacing: f64, clearance: f64) -> impl Iterator<Item = Xy> {
    let spacing = spacing.max((frame.size.x * frame.size.y / 4000.0).sqrt());
    let [columns, rows] = frame.size.cell(spacing);
    let strewn = iproduct!(0..=columns, 0..=rows).map(move |(x, y)| {
        frame.corner() + Xy::new(x as f64 + jitter([x, y], 11), y as f64 + jitter([x, y], 12)) * spacing
    });
    strewn.filter(move |&at| {
        let mut land = plan.regions.each.iter().map(|(_, region)| region.room.bounds.grown(clearance - 12.0));
        frame.grown(-6.0 - clearance / 2.0).covers(at) && !land.any(|bounds| bounds.covers(at))
    })
}

/// The corner that is farthest from land, if it is far enough.
fn compass(plan: &Plan, frame: Area) -> Option<Xy> {
    let reach = frame.grown(-56.0).size / 2.0;
    let corners = iproduct!([-reach.x, reach.x], [-reach.y, reach.y]).map(|(x, y)| frame.centre + Xy::new(x, y));
    let land = plan.regions.each.iter().flat_map(|(_, region)| region.outline()).collect_vec();
    let clear = corners.map(|at| (land.iter().map(|shore| shore.distance(at)).fold(f64::MAX, f64::min), at));
    clear.filter(|(room, _)| *room > 54.0).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, at)| at)
}
