//! What lies around the land: the sea, the waste outside a city, or space.

use super::{Drawing, jitter};
use crate::{
    engine::Scenery,
    names::Colour,
    picture::{
        icons::Icon,
        palette::{PAPER, WHITE, mix},
        svg::{Path, Pen, Svg},
    },
};
use itertools::{Itertools, iproduct};
use kurbo::{Point, Rect, Vec2};

const SEA: Colour = Colour::hex(0x8fb0b0);
const WASTE: Colour = Colour::hex(0xb8b09c);
const SPACE: Colour = Colour::hex(0x161c30);
const AIR: Colour = Colour::hex(0x6fa8dc);

pub fn draw(svg: &mut Svg, drawing: &Drawing, frame: Rect) {
    let scenery = drawing.scene.look.scenery;
    let (ground, shallows) = match scenery {
        Scenery::Country => (SEA, mix(SEA, PAPER, 0.6)),
        Scenery::City => (WASTE, mix(WASTE, PAPER, 0.5)),
        Scenery::Space => (SPACE, mix(SPACE, AIR, 0.6)),
    };
    svg.fill(&Path::boxes([frame]), ground);
    if !drawing.regions.decorated {
        return;
    }
    match scenery {
        Scenery::Country => offshore(drawing, frame, 95.0, 24.0).for_each(|at| svg.icon(Icon::Wave, at, 1.0, ground)),
        Scenery::City => offshore(drawing, frame, 60.0, 16.0).for_each(|at| svg.icon(Icon::Crater, at, 1.5, ground)),
        Scenery::Space => {
            svg.stroke(&Path::dots(offshore(drawing, frame, 37.0, 0.0)), Pen::new(mix(SPACE, WHITE, 0.45), 1.6));
            svg.stroke(&Path::dots(offshore(drawing, frame, 101.0, 0.0)), Pen::new(WHITE, 2.6));
        }
    }
    let rings = [(56.0, 0.25), (32.0, 0.6), (14.0, 1.0)];
    let pens = rings.map(|(width, share)| Pen::new(mix(ground, shallows, share), width));
    svg.strokes(&Path::closed(drawing.regions.around(|_| true)), &pens);
    if let Some(at) = compass(drawing, frame).filter(|_| scenery != Scenery::Space) {
        svg.stroke(&Path::dots([at]), Pen::new(ground, 84.0));
        svg.icon(Icon::Compass, at, 1.0, PAPER);
    }
}

/// Points scattered about `spacing` apart, clear of the land.
fn offshore(drawing: &Drawing, frame: Rect, spacing: f64, clearance: f64) -> impl Iterator<Item = Point> {
    let spacing = spacing.max((frame.area() / 4000.0).sqrt());
    let [columns, rows] = [frame.width(), frame.height()].map(|side| (side / spacing) as i64);
    let scattered = iproduct!(0..=columns, 0..=rows).map(move |(x, y)| {
        frame.origin() + Vec2::new(x as f64 + jitter([x, y], 11), y as f64 + jitter([x, y], 12)) * spacing
    });
    let from_land = clearance - 12.0;
    let from_frame = 6.0 + clearance / 2.0;
    scattered.filter(move |&at| {
        let mut land =
            drawing.regions.each.iter().map(|(_, region)| region.interior.bounds.inflate(from_land, from_land));
        frame.inflate(-from_frame, -from_frame).contains(at) && !land.any(|bounds| bounds.contains(at))
    })
}

/// The corner that is farthest from land, if it is far enough.
fn compass(drawing: &Drawing, frame: Rect) -> Option<Point> {
    let inner = frame.inflate(-56.0, -56.0);
    let corners = iproduct!([inner.x0, inner.x1], [inner.y0, inner.y1]).map(Point::from);
    let land = drawing.regions.each.iter().flat_map(|(_, region)| region.outline()).collect_vec();
    let clear = corners.map(|at| (land.iter().map(|shore| shore.distance(at)).fold(f64::MAX, f64::min), at));
    clear.filter(|(room, _)| *room > 54.0).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, at)| at)
}
