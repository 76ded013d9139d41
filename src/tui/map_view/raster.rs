//! Who holds each corner between character cells. A line runs through each cell whose corners differ.

use super::plan::{Plot, Spot};
use crate::map::SectionId;

/// A long, thin map leaves most of its rectangle empty, so the raster is kept in squares of this side, made on demand.
const SIDE: i32 = 32;

/// `None` is the sea.
pub type Holder = Option<SectionId>;

pub struct Raster {
    size: Spot,
    /// For each square, where it starts in `holders`, counted in squares. The first is all sea.
    squares: Vec<u32>,
    holders: Vec<Holder>,
    /// The places of the squares that were made, in that order.
    made: Vec<Spot>,
}

impl Raster {
    pub fn new(size: Spot) -> Self {
        let squares = vec![0; (size.x / SIDE + 1) as usize * (size.y / SIDE + 1) as usize];
        Self { size, squares, holders: vec![None; (SIDE * SIDE) as usize], made: Vec::new() }
    }

    pub fn holds(&self, spot: Spot) -> bool {
        spot.x >= 0 && spot.y >= 0 && spot.x < self.size.x && spot.y < self.size.y
    }

    fn square(&self, spot: Spot) -> usize {
        (spot.y / SIDE * (self.size.x / SIDE + 1) + spot.x / SIDE) as usize
    }

    fn index(&self, spot: Spot) -> usize {
        self.squares[self.square(spot)] as usize * (SIDE * SIDE) as usize
            + (spot.y % SIDE * SIDE + spot.x % SIDE) as usize
    }

    pub fn get(&self, spot: Spot) -> Holder {
        if self.holds(spot) { self.holders[self.index(spot)] } else { None }
    }

    /// Does nothing outside the raster.
    pub fn set(&mut self, spot: Spot, holder: Holder) {
        if !self.holds(spot) {
            return;
        }
        let square = self.square(spot);
        if self.squares[square] == 0 {
            self.made.push(Spot::new(spot.x / SIDE * SIDE, spot.y / SIDE * SIDE));
            self.squares[square] = self.made.len() as u32;
            self.holders.resize(self.holders.len() + (SIDE * SIDE) as usize, None);
        }
        let index = self.index(spot);
        self.holders[index] = holder;
    }

    /// Every corner that is held or has a held one beside it, and so every cell that a line can run through.
    pub fn land(&self) -> Vec<Spot> {
        let square =
            |&corner: &Spot| Plot { first: corner + Spot::new(-1, -1), last: corner + Spot::new(SIDE, SIDE) }.spots();
        let near = |&spot: &Spot| {
            [(0, 0), (-1, 0), (0, -1), (-1, -1), (1, 0), (0, 1)]
                .iter()
                .any(|&(x, y)| self.get(spot + Spot::new(x, y)).is_some())
        };
        let mut land: Vec<Spot> = self.made.iter().flat_map(square).filter(near).collect();
        land.sort_unstable();
        land.dedup();
        land
    }

    /// The holders on either side of a cell's four arms: up, right, down and left. Its own corner is the bottom right.
    pub fn arms(&self, cell: Spot) -> [[Holder; 2]; 4] {
        let [top_left, top_right] = [self.get(cell + Spot::new(-1, -1)), self.get(cell + Spot::new(0, -1))];
        let [bottom_left, bottom_right] = [self.get(cell + Spot::new(-1, 0)), self.get(cell)];
        [[top_left, top_right], [top_right, bottom_right], [bottom_left, bottom_right], [top_left, bottom_left]]
    }
}

/// The piece of line that has those arms whose sides differ.
pub fn glyph(arms: [[Holder; 2]; 4]) -> Option<char> {
    let [up, right, down, left] = arms;
    Some(match (up[0] != up[1], right[0] != right[1], down[0] != down[1], left[0] != left[1]) {
        (true, false, true, false) => '│',
        (false, true, false, true) => '─',
        (true, true, false, false) => '╰',
        (false, true, true, false) => '╭',
        (false, false, true, true) => '╮',
        (true, false, false, true) => '╯',
        (true, true, true, false) => '├',
        (false, true, true, true) => '┬',
        (true, false, true, true) => '┤',
        (true, true, false, true) => '┴',
        (true, true, true, true) => '┼',
        _ => return None,
    })
}
