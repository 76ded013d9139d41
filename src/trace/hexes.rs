//! Fits a grid of hexes to a picture, from the middles of a few tiles.

use super::{Region, Seed, TraceFault, Traced, misplaced, refuse};
use crate::{
    map::{Hex, MOST_SECTIONS, Map, Outline, geometry::mean, id_key},
    sorting::Ordered,
};
use image::RgbImage;
use itertools::{Itertools, iproduct};
use kurbo::{Affine, Point, Rect, Vec2};
use std::{
    collections::{BTreeMap, BTreeSet},
    f64::consts::FRAC_PI_3,
};

/// How far from its tile's middle a point may be, with 1 between neighbours.
const LEEWAY: f64 = 0.3;
/// In pixels.
const SMALLEST_TILE: f64 = 8.0;
/// A hex's corners, clockwise, in thirds of a step along q and r: whole numbers, so that neighbours' are the same.
const CORNERS: [[i32; 2]; 6] = [[1, -2], [2, -1], [1, 1], [-1, 2], [-2, 1], [-1, -1]];

/// The tiles of a typed map, in its order. `seeds` have the ids of some of them.
pub fn fit_hexes(picture: &RgbImage, seeds: &[Seed], map: &Map) -> Result<Traced, TraceFault> {
    refuse(misplaced(picture, seeds))?;
    let hex_of = |seed: &Seed| map[map.by_id(seed.id.as_ref()?)?].hex;
    let known = seeds.iter().filter_map(|seed| Some((hex_of(seed)?, seed))).collect_vec();
    let tiles = map.ids().filter_map(|at| Some((map[at].id.clone(), map[at].hex?))).collect();
    tiled(picture, checked_grid(&known)?, tiles)
}

/// A new map, in reading order. The two nearest `seeds` are neighbours, and the outermost mark how far it reaches.
pub fn find_hexes(picture: &RgbImage, seeds: &[Seed]) -> Result<Traced, TraceFault> {
    refuse(misplaced(picture, seeds))?;
    let known = hexes_of(seeds)?;
    let grid = checked_grid(&known)?;
    let mut by_hex = BTreeMap::new();
    let twice = |&(hex, seed)| by_hex.insert(hex, seed).map(|earlier| format!("{earlier} and {seed} are in one tile"));
    refuse(known.iter().filter_map(twice).collect())?;

    let marked = known.iter().filter(|(_, seed)| seed.id.is_some()).map(|(hex, _)| *hex).collect_vec();
    let mut hexes = spanned(&marked)?;
    // Where most tiles have a point, the others are bays and lakes.
    let are_all_marked = 2 * marked.len() > hexes.len();
    let is_unmarked_tile = |hex: &Hex| !are_all_marked && frame(picture).contains(grid * hex.middle());
    hexes.retain(|hex| by_hex.get(hex).map_or_else(|| is_unmarked_tile(hex), |seed| seed.id.is_some()));
    let taken: BTreeSet<_> = seeds.iter().filter_map(|seed| seed.id.as_deref()).map(id_key).collect();
    let mut free = (1..).map(|number: usize| number.to_string()).filter(|id| !taken.contains(id.as_str()));
    let named = |hex| Some((by_hex.get(&hex).map_or_else(|| free.next(), |seed| seed.id.clone())?, hex));
    tiled(picture, grid, hexes.into_iter().filter_map(named).collect())
}

fn fault(text: &str) -> TraceFault {
    TraceFault::Points(vec![text.into()])
}

fn too_few() -> TraceFault {
    fault("a grid of hexes needs a point in the middle of at least two tiles")
}

fn frame(picture: &RgbImage) -> Rect {
    Rect::new(0.0, 0.0, picture.width().into(), picture.height().into())
}

fn place(seed: &Seed) -> Point {
    Point::new(seed.at[0].into(), seed.at[1].into())
}

/// Works outwards from the nearest two, and fits the grid afresh as it goes, so that errors do not add up.
fn hexes_of(seeds: &[Seed]) -> Result<Vec<(Hex, &Seed)>, TraceFault> {
    let apart = |one: &Seed, other: &Seed| (place(one) - place(other)).hypot2() as u64;
    let nearest = seeds.iter().tuple_combinations().min_by_key(|(one, other)| apart(one, other));
    let (first, second) = nearest.ok_or_else(too_few)?;
    let step = place(second) - place(first);
    if step.length() < SMALLEST_TILE {
        return Err(fault(&format!("{first} and {second} are in one tile")));
    }
    // East is whichever direction is nearest to the picture's right.
    let turn = step.angle() - (step.angle() / FRAC_PI_3).round() * FRAC_PI_3;
    let mut grid = Affine::scale(step.length()).then_rotate(turn).then_translate(place(first).to_vec2());
    let mut known = Vec::new();
    for seed in seeds.iter().ordered_by_key(|seed| apart(first, seed)) {
        known.push((hex_at(grid.inverse() * place(seed)), seed));
        grid = fitted(&known).unwrap_or(grid);
    }
    Ok(known)
}

fn hex_at(at: Point) -> Hex {
    let r = at.y * 2.0 / 3_f64.sqrt();
    let near = Hex([at.x - r / 2.0, r].map(|part| part.round().clamp(-1e6, 1e6) as i32));
    let off = |hex: &Hex| hex.middle().distance(at);
    near.around().into_iter().fold(near, |best, next| if off(&next) < off(&best) { next } else { best })
}

/// From hexes' middles to pixels, by least squares. It is stretched only if the tiles spread both ways.
fn fitted(known: &[(Hex, &Seed)]) -> Option<Affine> {
    let from = mean(known.iter().map(|(hex, _)| hex.middle()));
    let to = mean(known.iter().map(|(_, seed)| place(seed)));
    let (mut xx, mut xy, mut yy) = (0.0, 0.0, 0.0);
    let (mut by_x, mut by_y) = (Vec2::ZERO, Vec2::ZERO);
    for (hex, seed) in known {
        let (Vec2 { x, y }, pixel) = (hex.middle() - from, place(seed) - to);
        xx += x * x;
        xy += x * y;
        yy += y * y;
        by_x += x * pixel;
        by_y += y * pixel;
    }
    let spread = xx * yy - xy * xy;
    let [east, south] = if spread > 0.05 * (xx + yy) * (xx + yy) {
        [(by_x * yy - by_y * xy) / spread, (by_y * xx - by_x * xy) / spread]
    } else {
        let east = (by_x - by_y.turn_90()) / (xx + yy);
        [east, east.turn_90()]
    };
    let linear = Affine::new([east.x, east.y, south.x, south.y, 0.0, 0.0]);
    let grid = linear.pre_translate(-from.to_vec2()).then_translate(to.to_vec2());
    (grid.is_finite() && grid.determinant().abs() >= SMALLEST_TILE * SMALLEST_TILE).then_some(grid)
}

fn checked_grid(known: &[(Hex, &Seed)]) -> Result<Affine, TraceFault> {
    let no_grid = || if known.len() < 2 { too_few() } else { fault("the points lie on no grid of hexes") };
    let grid = fitted(known).ok_or_else(no_grid)?;
    let off = known.iter().map(|(hex, seed)| (hex.middle().distance(grid.inverse() * place(seed)), seed));
    match off.max_by(|one, other| one.0.total_cmp(&other.0)) {
        Some((off, seed)) if off > LEEWAY => {
            Err(fault(&format!("{seed} is off the grid that the others make; put each in the middle of its tile")))
        }
        _ => Ok(grid),
    }
}

/// Row by row, the hexes that lie no farther out than these in any of twelve directions.
fn spanned(hexes: &[Hex]) -> Result<Vec<Hex>, TraceFault> {
    let along = |[dq, dr]: [i32; 2], Hex([q, r]): Hex| dq * q + dr * r;
    let reach = |axis| {
        let (least, most) = hexes.iter().map(|&hex| along(axis, hex)).minmax().into_option().unwrap_or((1, 0));
        (axis, least..=most)
    };
    let reaches = [[0, 1], [1, 0], [1, 1], [2, 1], [1, 2], [1, -1]].map(reach);
    let all = iproduct!(reaches[0].1.clone(), reaches[1].1.clone()).map(|(r, q)| Hex([q, r]));
    let within = all.filter(|&hex| reaches.iter().all(|(axis, reach)| reach.contains(&along(*axis, hex))));
    match within.take(MOST_SECTIONS + 1).collect_vec() {
        hexes if hexes.len() < 2 => Err(too_few()),
        hexes if hexes.len() > MOST_SECTIONS => Err(fault(&format!("the points span more than {MOST_SECTIONS} tiles"))),
        hexes => Ok(hexes),
    }
}

fn tiled(picture: &RgbImage, grid: Affine, tiles: Vec<(String, Hex)>) -> Result<Traced, TraceFault> {
    let frame = frame(picture);
    if let Some((id, _)) = tiles.iter().find(|(_, hex)| !frame.contains(grid * hex.middle())) {
        return Err(fault(&format!("these points put tile {id} outside the picture; check their ids and places")));
    }
    let hexes = tiles.iter().map(|(_, hex)| *hex).collect_vec();
    let present = BTreeSet::from_iter(&hexes);
    let region = |(id, hex): (String, Hex)| {
        let mut corners = CORNERS.map(|[q, r]| {
            let thirds = Hex([3 * hex.0[0] + q, 3 * hex.0[1] + r]).middle();
            let Point { x, y } = (grid * (thirds.to_vec2() / 3.0).to_point()).round();
            [x.min(frame.x1) as u16, y.min(frame.y1) as u16]
        });
        if grid.determinant() < 0.0 {
            corners.reverse();
        }
        let middle = grid * hex.middle();
        let edge = hex.around().iter().any(|next| !present.contains(next));
        Region { id, at: [middle.x as u32, middle.y as u32], outline: Outline(corners.into()), edge, sure: 1.0 }
    };
    Ok(Traced { sections: tiles.into_iter().map(region).collect(), hexes, ..Traced::default() })
}
