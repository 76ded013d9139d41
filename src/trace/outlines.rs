//! Each region's outer rim as a few corners.

use super::{
    grid::Grid,
    merge::{Label, OUTSIDE},
};
use crate::map::MOST_CORNERS;

/// The top left corner of a pixel, as column and row.
pub type Corner = [usize; 2];

/// How far an outline may stray, in pixels.
const TOLERANCE: f32 = 1.3;
/// A rim is averaged over this much of the picture's side either way.
const SMOOTHING: f32 = 1.0 / 230.0;

/// Clockwise, for the labels below `count`.
pub fn outlines(labels: &Grid<Label>, count: usize) -> Vec<Vec<Corner>> {
    let mut rims = vec![Vec::new(); count];
    for at in labels.inside() {
        if let Some(rim) = rims.get_mut(labels.cells[at] as usize).filter(|rim| rim.is_empty()) {
            *rim = chains(labels, at);
        }
    }
    let steps = (SMOOTHING * labels.side()) as usize;
    let mut tolerance = TOLERANCE;
    loop {
        let outline = |rim: &Vec<Vec<Corner>>| {
            rim.iter().flat_map(|chain| simplified(&smoothed(chain, steps), tolerance)).collect()
        };
        let mut outlines: Vec<Vec<Corner>> = rims.iter().map(outline).collect();
        if outlines.iter().all(|outline| outline.len() <= MOST_CORNERS) || tolerance > labels.side() {
            for (outline, rim) in outlines.iter_mut().zip(&rims) {
                // A sliver has been simplified to a line.
                if outline.len() < 3 {
                    *outline = rim.iter().flat_map(|chain| simplified(chain, 0.0)).collect();
                }
                outline.truncate(MOST_CORNERS);
            }
            return outlines;
        }
        tolerance *= 1.5;
    }
}

/// The rim of the region whose first pixel is `start`, cut wherever its neighbour changes.
fn chains(labels: &Grid<Label>, start: usize) -> Vec<Vec<Corner>> {
    let own = labels.cells[start];
    // Clockwise from the top right, so that each is on the left of the step with its index.
    let pixels = |at: usize| [at - labels.width, at, at - 1, at - labels.width - 1].map(|pixel| labels.cells[pixel]);
    let is_junction = |at: usize| {
        let four = pixels(at);
        let changes = (0..4).filter(|&side| four[side] != four[(side + 1) % 4]).count();
        changes > 2 || four.iter().filter(|&&label| label == OUTSIDE).count() == 3
    };
    let (mut rim, mut at, mut heading) = (vec![start], start + 1, 0);
    while at != start {
        rim.push(at);
        let four = pixels(at);
        if four[(heading + 1) % 4] != own {
            heading = (heading + 1) % 4;
        } else if four[heading] == own {
            heading = (heading + 3) % 4;
        }
        at = labels.around(at)[heading];
    }
    let first = rim.iter().position(|&at| is_junction(at)).unwrap_or(0);
    rim.rotate_left(first);
    let mut chains = Vec::new();
    let mut chain = vec![labels.place(rim[0])];
    for &at in &rim[1..] {
        chain.push(labels.place(at));
        if is_junction(at) {
            chains.push(std::mem::replace(&mut chain, vec![labels.place(at)]));
        }
    }
    chain.push(labels.place(rim[0]));
    chains.push(chain);
    chains
}

/// Without the wobble that a JPEG's blocks give a line. Its ends stay.
fn smoothed(chain: &[Corner], steps: usize) -> Vec<Corner> {
    let mean = |index: usize| {
        let reach = steps.min(index).min(chain.len() - 1 - index);
        let near = &chain[index - reach..=index + reach];
        [0, 1].map(|axis| (near.iter().map(|corner| corner[axis]).sum::<usize>() + reach) / near.len())
    };
    (0..chain.len()).map(mean).collect()
}

/// By Douglas and Peucker's method, without its last corner. It keeps the same corners from either end, so the two
/// regions that share a chain agree.
fn simplified(chain: &[Corner], tolerance: f32) -> Vec<Corner> {
    let mut kept = Vec::new();
    let mut stretches = vec![chain];
    while let Some(stretch) = stretches.pop() {
        let (from, to) = (stretch[0], stretch[stretch.len() - 1]);
        let strays = (1..stretch.len() - 1).map(|index| (distance(from.min(to), from.max(to), stretch[index]), index));
        match strays.max_by_key(|&(distance, index)| (distance.to_bits(), stretch[index])) {
            Some((distance, index)) if distance > tolerance => {
                stretches.extend([&stretch[index..], &stretch[..=index]])
            }
            _ => kept.push(from),
        }
    }
    kept
}

fn distance(from: Corner, to: Corner, at: Corner) -> f32 {
    let offset = |[x, y]: Corner| [x as f32 - from[0] as f32, y as f32 - from[1] as f32];
    let ([across, down], [x, y]) = (offset(to), offset(at));
    let along = ((x * across + y * down) / (across * across + down * down).max(1.0)).clamp(0.0, 1.0);
    (x - along * across).hypot(y - along * down)
}
