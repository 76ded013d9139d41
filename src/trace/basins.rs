//! Cuts a picture into many small pieces, none of which crosses a line or a narrow gap in one.
//!
//! It is a watershed: ink is high ground, and the ground falls away with the distance from it.

use super::{
    grid::{FAR, Grid, STEP},
    marks::TRACE,
    merge::{Label, OUTSIDE},
};

const DRY: Label = OUTSIDE - 1;
/// The height of clear ground beside ink.
const SHORE: u8 = 128;

/// The pieces, and how many there are. The first are those of `seeds`, which are different pixels.
pub fn basins(ink: &Grid<u8>, seeds: &[usize]) -> (Grid<Label>, usize) {
    let distances = ink.map(|ink| if ink >= TRACE { 0 } else { FAR }).spread();
    let mut heights = ink.like(0);
    let mut labels = ink.like(OUTSIDE);
    let mut by_height = vec![Vec::new(); 256];
    for at in ink.inside() {
        heights.cells[at] = match distances.cells[at] {
            0 => SHORE + ink.cells[at],
            distance => SHORE - (distance / STEP).min(SHORE.into()) as u8,
        };
        labels.cells[at] = DRY;
        by_height[heights.cells[at] as usize].push(at as u32);
    }
    let mut flood = Flood { heights, labels, waiting: vec![Vec::new(); 256], basins: 0 };
    seeds.iter().for_each(|&at| flood.spring(at));
    for (height, pixels) in by_height.into_iter().enumerate() {
        flood.fill(height);
        for at in pixels {
            if flood.labels.cells[at as usize] == DRY {
                flood.spring(at as usize);
                flood.fill(height);
            }
        }
    }
    (flood.labels, flood.basins)
}

struct Flood {
    heights: Grid<u8>,
    labels: Grid<Label>,
    /// By height, the pixels that water has reached and not yet passed.
    waiting: Vec<Vec<u32>>,
    basins: usize,
}

impl Flood {
    fn spring(&mut self, at: usize) {
        self.labels.cells[at] = self.basins as Label;
        self.basins += 1;
        self.waiting[self.heights.cells[at] as usize].push(at as u32);
    }

    /// First come, first served, so that two basins meet in the middle of a wide line.
    fn fill(&mut self, height: usize) {
        let mut done = 0;
        while let Some(&at) = self.waiting[height].get(done) {
            for next in self.labels.around(at as usize) {
                if self.labels.cells[next] == DRY {
                    self.labels.cells[next] = self.labels.cells[at as usize];
                    self.waiting[height.max(self.heights.cells[next].into())].push(next as u32);
                }
            }
            done += 1;
        }
        self.waiting[height].clear();
    }
}
