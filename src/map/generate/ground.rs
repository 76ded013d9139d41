//! Terrain: the sea on one side, mountains where the land is high, marsh where it is low, forest where it is wet.

use super::{Country, Sketch};
use crate::{
    map::{PerSection, SectionId, Terrain, noise},
    sorting::OrderBy,
};
use kurbo::Vec2;

/// The sections across a range of hills or a wood.
const GRAIN: f64 = 2.4;

/// The cosine of the widest angle from the way to the sea at which the map's edge is a coast.
const SEA_FRONT: f64 = 0.55;

pub struct Relief {
    /// The way to the sea, of length 1.
    pub seaward: Vec2,
    pub height: PerSection<f64>,
}

pub fn cover(sketch: &mut Sketch, country: &Country) -> Relief {
    const WAYS: [(f64, f64); 6] = [(1.0, 0.0), (-1.0, 0.0), (0.6, 0.8), (-0.6, 0.8), (0.6, -0.8), (-0.6, -0.8)];
    let sections = sketch.map.ids().len();
    let seaward = Vec2::from(WAYS[sketch.random.below(WAYS.len())]);
    let [hills, rain] = [(); 2].map(|()| sketch.random.word());
    let (points, width) = (&sketch.points, (sections as f64).sqrt());
    let field = |seed, at: SectionId| noise::smooth(points[at].to_point(), GRAIN, seed);
    let height = PerSection::from_fn(&sketch.map, |at| field(hills, at) - points[at].dot(seaward) / width);
    let wetness = PerSection::from_fn(&sketch.map, |at| field(rain, at));
    let faces_sea = |&at: &SectionId| points[at].dot(seaward) > SEA_FRONT * points[at].length();
    let shore: Vec<SectionId> = sketch.map.ids().filter(|&at| sketch.map[at].edge).filter(faces_sea).collect();
    shore.into_iter().for_each(|at| sketch.paint(at, Terrain::Coast));

    let mut spread = |terrain, share: usize, suits: &dyn Fn(SectionId) -> f64| {
        let mut open: Vec<SectionId> = sketch.map.ids().filter(|&at| sketch.map[at].terrain == Terrain::Open).collect();
        open.order_by(|&a, &b| suits(b).total_cmp(&suits(a)));
        open.into_iter().take((sections * share + 50) / 100).for_each(|at| sketch.paint(at, terrain));
    };
    spread(Terrain::Mountain, country.mountains, &|at| height[at]);
    spread(Terrain::Marsh, country.marshes, &|at| wetness[at] / 2.0 - height[at]);
    spread(Terrain::Forest, country.forests, &|at| wetness[at]);
    Relief { seaward, height }
}
