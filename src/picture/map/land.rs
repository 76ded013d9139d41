//! The regions themselves: their ground, their owners' colours, and the lines between them.

use super::{Drawing, scatter::is_built_up};
use crate::{
    engine::Scenery,
    map::{SectionId, Terrain, geometry::unit},
    names::Colour,
    picture::{
        palette::{INK, PAPER, WHITE, mix},
        scene::Scene,
        svg::{Path, Pen, Svg},
    },
    sorting::Ordered,
};
use itertools::Itertools;
use kurbo::Point;

pub const ASH: Colour = Colour::hex(0xb3aca2);
const STREET: Colour = Colour::hex(0xfaf5e6);
const WALL: Colour = Colour::hex(0x8b8272);
/// The stripe of a faction's colour inside the edge of its land.
const BAND: f64 = 7.0;

pub fn tint(terrain: Terrain) -> Colour {
    Colour::hex(match terrain {
        Terrain::Open | Terrain::Road | Terrain::River => 0xefe6c6,
        Terrain::Forest => 0xdadfb2,
        Terrain::Marsh => 0xd7dfc8,
        Terrain::Mountain => 0xe0d5bc,
        Terrain::Coast => 0xf4e5b8,
    })
}

/// Owned land takes little from its terrain, so that a realm is all of one colour.
pub fn colour(scene: &Scene, at: SectionId) -> Colour {
    let (content, terrain) = (&scene.contents[at], scene.names.map[at].terrain);
    let ground = tint(if is_built_up(scene.look.scenery, terrain) { Terrain::Open } else { terrain });
    match content.owner.map(|owner| scene.styles[owner].colour) {
        Some(own) if content.marks.razed => mix(ASH, own, 0.15),
        Some(own) => mix(mix(ground, WHITE, 0.7), own, 0.33),
        None if content.marks.razed => ASH,
        None => ground,
    }
}

pub fn ground(svg: &mut Svg, Drawing { scene, regions, .. }: &Drawing) {
    let by_colour = regions.each.iter().into_group_map_by(|(at, _)| colour(scene, *at).0);
    for (colour, alike) in by_colour.into_iter().ordered_by_key(|(colour, _)| *colour) {
        let holes = alike.iter().flat_map(|(_, region)| region.holes.iter().cloned());
        let outlines = alike.iter().map(|(_, region)| region.outline().collect_vec());
        svg.fill(&Path::closed(outlines.chain(holes)), Colour(colour));
    }
    for faction in scene.names.faction_ids() {
        let style = &scene.styles[faction];
        if let Some(degrees) = style.hatching {
            let realm = Path::closed(regions.around(|at| scene.contents[at].owner == Some(faction)));
            svg.hatch(&realm, Pen::new(mix(mix(style.colour, INK, 0.2), PAPER, 0.5), 1.6), degrees);
        }
    }
}

pub fn borders(svg: &mut Svg, Drawing { scene, regions, .. }: &Drawing) {
    let city = scene.look.scenery == Scenery::City;
    for faction in scene.names.faction_ids() {
        let realm = regions.around(|at| scene.contents[at].owner == Some(faction));
        let colour = mix(scene.styles[faction].colour, PAPER, 0.1);
        let street = if city { 4.0 } else { 0.0 };
        // A rim is slower to draw, but a traced line is too ragged to be moved.
        if regions.from_picture.is_some() {
            svg.rim(&Path::closed(realm), &[(colour, BAND + street)]);
        } else {
            svg.stroke(
                &Path::closed(realm.iter().map(|line| inset(line, BAND / 2.0 + street))),
                Pen::new(colour, BAND),
            );
        }
    }
    let inner = regions.borders().map(|(_, side)| side).chain(regions.contacts());
    let inner = Path::open(inner.map(|side| side.line.iter().copied()));
    let shore = regions.around(|_| true);
    if city {
        svg.strokes(&inner, &[Pen::new(mix(INK, PAPER, 0.35), 10.0), Pen::new(STREET, 8.0)]);
        let towers = regions.each.iter().flat_map(|(_, region)| &region.sides).filter(|side| side.across.is_none());
        svg.strokes(&Path::closed(shore), &[Pen::new(INK, 9.0), Pen::new(WALL, 6.0)]);
        svg.strokes(&Path::dots(towers.map(|side| side.line[0])), &[Pen::new(INK, 17.0), Pen::new(WALL, 14.0)]);
    } else {
        let frontiers =
            regions.borders().filter(|([one, other], _)| scene.contents[*one].owner != scene.contents[*other].owner);
        svg.stroke(&inner, Pen::new(mix(INK, PAPER, 0.22), 1.4));
        svg.stroke(&Path::open(frontiers.map(|(_, side)| side.line.iter().copied())), Pen::new(INK, 2.0));
        svg.stroke(&Path::closed(shore), Pen::new(INK, 2.2));
    }
}

/// A closed line, moved to its right.
fn inset(line: &[Point], distance: f64) -> impl Iterator<Item = Point> {
    line.iter().circular_tuple_windows().map(move |(&before, &at, &after)| {
        let (first, second) = (unit(at - before).turn_90(), unit(after - at).turn_90());
        at + (first + second) * (distance / (1.0 + first.dot(second)).max(0.6))
    })
}
