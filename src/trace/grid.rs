//! A value for each pixel, inside a frame one pixel wide, so that every pixel of the picture has four neighbours.

#[derive(Clone)]
pub struct Grid<T> {
    /// With the frame.
    pub width: usize,
    pub cells: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    /// Of the same size, with one value everywhere.
    pub fn like<U: Clone>(&self, value: U) -> Grid<U> {
        Grid { width: self.width, cells: vec![value; self.cells.len()] }
    }

    pub fn map<U>(&self, change: impl FnMut(T) -> U) -> Grid<U> {
        Grid { width: self.width, cells: self.cells.iter().copied().map(change).collect() }
    }

    /// The picture's own pixels, in reading order.
    pub fn inside(&self) -> impl Iterator<Item = usize> + use<T> {
        let width = self.width;
        (1..self.height() - 1).flat_map(move |y| y * width + 1..(y + 1) * width - 1)
    }

    pub fn around(&self, at: usize) -> [usize; 4] {
        [at + 1, at + self.width, at - 1, at - self.width]
    }

    /// Column and row, with the frame.
    pub fn place(&self, at: usize) -> [usize; 2] {
        [at % self.width, at / self.width]
    }

    pub fn squared_distance(&self, at: usize, [column, row]: [usize; 2]) -> usize {
        let [x, y] = self.place(at);
        x.abs_diff(column).pow(2) + y.abs_diff(row).pow(2)
    }

    /// The side of a square with as many pixels.
    pub fn side(&self) -> f32 {
        (self.cells.len() as f32).sqrt()
    }
}

impl<T: Copy + PartialEq> Grid<T> {
    /// Each two neighbouring pixels that differ, those of the frame included.
    pub fn seams(&self) -> Vec<[usize; 2]> {
        let (cells, mut seams) = (&self.cells[..], Vec::new());
        for at in 0..cells.len() - self.width {
            if cells[at] != cells[at + 1] {
                seams.push([at, at + 1]);
            }
            if cells[at] != cells[at + self.width] {
                seams.push([at, at + self.width]);
            }
        }
        seams
    }

    /// How far each pixel is from a seam: see [`Grid::spread`].
    pub fn depths(&self) -> Grid<u16> {
        let mut depths = self.like(FAR);
        self.seams().into_iter().flatten().for_each(|at| depths.cells[at] = 0);
        depths.spread()
    }
}

/// Distances count this much for a pixel, so that a diagonal step is a whole number too.
pub const STEP: u16 = 3;
const DIAGONAL: u16 = 4;
pub const FAR: u16 = u16::MAX - DIAGONAL;

impl Grid<u16> {
    /// Turns each [`FAR`] into its distance from the nearest zero.
    pub fn spread(mut self) -> Self {
        let (width, height) = (self.width, self.height());
        // Down the picture, and then up it.
        for _ in 0..2 {
            let cells = &mut self.cells[..];
            for y in 1..height - 1 {
                for at in y * width + 1..(y + 1) * width - 1 {
                    let straight = cells[at - 1].min(cells[at - width]) + STEP;
                    let slanted = cells[at - width - 1].min(cells[at - width + 1]) + DIAGONAL;
                    cells[at] = cells[at].min(straight).min(slanted);
                }
            }
            cells.reverse();
        }
        self
    }
}

impl Grid<u8> {
    /// The mean of the square of pixels within `reach` of each.
    pub fn blurred(&self, reach: usize) -> Self {
        let (width, height) = (self.width, self.height());
        let mut blurred = self.clone();
        let mut sums = vec![0; width.max(height) + 1];
        for (lines, line_step, length, step) in [(height, width, width, 1), (width, 1, height, width)] {
            for start in (0..lines).map(|line| line * line_step) {
                for index in 0..length {
                    sums[index + 1] = sums[index] + blurred.cells[start + index * step] as u32;
                }
                for index in 0..length {
                    let (from, to) = (index.saturating_sub(reach), (index + reach + 1).min(length));
                    blurred.cells[start + index * step] = ((sums[to] - sums[from]) / (to - from) as u32) as u8;
                }
            }
        }
        blurred
    }
}

/// The value that this share of them lies below.
pub fn quantile<T: Ord + Copy + Default>(values: impl IntoIterator<Item = T>, share: f32) -> T {
    let mut values = Vec::from_iter(values);
    let index = (values.len() as f32 * share) as usize;
    if index < values.len() { *values.select_nth_unstable(index).1 } else { T::default() }
}
