//! Trees, peaks, reeds and houses, scattered where no label is.

use super::{Drawing, jitter, land};
use crate::{
    engine::Scenery,
    map::{
        SectionId, Terrain,
        geometry::{distance_to, square_of},
    },
    names::Colour,
    picture::{
        icons::Icon,
        palette::{INK, mix},
        svg::{Path, Pen, Svg},
    },
};
use itertools::{Itertools, iproduct};
use kurbo::{Point, Rect, Size, Vec2};

/// The side of a city block, with its share of the lanes.
const BLOCK: f64 = 19.0;

/// How a kind of ground is shown.
#[derive(Clone, Copy)]
pub struct Cover {
    pub icons: [Icon; 2],
    pub colour: Colour,
    size: Size,
    spacing: f64,
}

impl Cover {
    pub fn of(terrain: Terrain, razed: bool) -> Self {
        let (icons, colour, size, spacing) = match terrain {
            // These two hinder a march, razed or not.
            Terrain::Mountain => ([Icon::Peak; 2], 0xece4d0, Size::new(22.0, 16.0), 23.0),
            Terrain::Marsh => ([Icon::Reeds; 2], 0, Size::new(16.0, 12.0), 22.0),
            _ if razed => ([Icon::Stump; 2], 0, Size::new(9.0, 14.0), 22.0),
            Terrain::Forest => ([Icon::Fir, Icon::Tree], 0x93ad72, Size::new(11.0, 16.0), 17.0),
            Terrain::Coast => ([Icon::Dune; 2], 0, Size::new(10.0, 6.0), 24.0),
            Terrain::Open | Terrain::Road | Terrain::River => ([Icon::Grass; 2], 0, Size::new(12.0, 10.0), 46.0),
        };
        Self { icons, colour: Colour::hex(colour), size, spacing }
    }
}

pub fn draw(svg: &mut Svg, drawing: &Drawing) {
    let Drawing { scene, regions, .. } = drawing;
    for (at, region) in regions.each.iter().filter(|_| regions.decorated) {
        let terrain = scene.names.map[at].terrain;
        let is_free = free_ground(drawing, at);
        if is_built_up(scene.look.scenery, terrain) {
            let ground = land::colour(scene, at);
            let houses = Path::boxes(
                squares(region.interior.bounds, BLOCK).map(house).filter(|&area| is_free(area.inflate(2.5, 2.5))),
            );
            svg.shape(&houses, mix(ground, INK, 0.17), Pen::new(mix(ground, INK, 0.4), 0.8));
            continue;
        }
        let Cover { icons, colour, size, spacing } = Cover::of(terrain, scene.contents[at].marks.razed);
        let scattered = |scale: f64| {
            let place = |square @ [x, y]: [i64; 2]| {
                let shift = Vec2::new(jitter(square, 1) + (y & 1) as f64, jitter(square, 2)) * 0.5;
                let centre = ((Vec2::new(x as f64, y as f64) + shift) * (spacing * scale)).to_point();
                is_free(Rect::from_center_size(centre, size * scale)).then_some((square, centre, scale))
            };
            squares(region.interior.bounds, spacing * scale).filter_map(place).collect_vec()
        };
        // Terrain counts in the rules, so in a crowded section it is drawn smaller rather than left out.
        let enough = if icons[0] == Icon::Grass { 0 } else { 3 };
        let places = [1.0, 0.75].into_iter().map(scattered).find(|places| places.len() >= enough);
        for (square, centre, scale) in places.unwrap_or_else(|| scattered(0.55)) {
            let icon = icons[usize::from(jitter(square, 3) > 0.7)];
            svg.icon(icon, centre, scale * (0.85 + 0.3 * jitter(square, 4)), colour);
        }
    }
}

pub fn is_built_up(scenery: Scenery, terrain: Terrain) -> bool {
    scenery == Scenery::City && !matches!(terrain, Terrain::Forest | Terrain::Marsh | Terrain::Mountain)
}

/// The squares of a grid that touch `bounds`, row by row, so that nearer things are drawn over farther ones.
fn squares(bounds: Rect, side: f64) -> impl Iterator<Item = [i64; 2]> {
    let [left, top] = square_of(bounds.origin(), side);
    let [right, bottom] = square_of(Point::new(bounds.x1, bounds.y1), side);
    iproduct!(top..=bottom, left - 1..=right).map(|(y, x)| [x, y])
}

fn house(square @ [x, y]: [i64; 2]) -> Rect {
    let size = Size::new(jitter(square, 5), jitter(square, 6)) * 6.0 + Size::new(10.0, 10.0);
    Rect::from_origin_size((x as f64 * BLOCK, y as f64 * BLOCK), size)
}

/// Tells whether an area is inside the section, and clear of its label and its roads.
fn free_ground(drawing: &Drawing, at: SectionId) -> impl Fn(Rect) -> bool {
    let (room, taken) = (&drawing.regions.each[at].interior, drawing.labels[at].areas().collect_vec());
    let way = &drawing.ways[at];
    move |area: Rect| {
        let mut stretches = way.iter().flat_map(|line| line.windows(2));
        room.holds(area.inflate(3.0, 3.0))
            && !taken.iter().any(|label| label.inflate(3.0, 3.0).overlaps(area))
            && stretches.all(|stretch| distance_to([stretch[0], stretch[1]], area.center()) > area.width() / 2.0 + 4.0)
    }
}
