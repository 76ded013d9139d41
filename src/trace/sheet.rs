//! The picture at the size at which it is traced.

use super::{grid::Grid, marks::Colour, outlines::Corner};
use image::{RgbImage, imageops};

/// More pixels show no more of a map's lines.
const MOST_PIXELS: f64 = 2.5e6;

pub struct Sheet {
    pub colours: Grid<Colour>,
    /// Pixels of the picture for one of the sheet, across and down.
    scale: [f64; 2],
}

impl Sheet {
    pub fn of(picture: &RgbImage) -> Self {
        let size = [picture.width(), picture.height()].map(f64::from);
        let shrink = (size[0] * size[1] / MOST_PIXELS).sqrt().max(1.0);
        let [width, height] = size.map(|side| (side / shrink).ceil() as usize);
        let smaller = (shrink > 1.0).then(|| imageops::thumbnail(picture, width as u32, height as u32));
        let pixels: &[Colour] = smaller.as_ref().unwrap_or(picture).as_raw().as_chunks().0;
        let mut cells = Vec::with_capacity((width + 2) * (height + 2));
        for y in std::iter::once(0).chain(0..height).chain([height - 1]) {
            let row = &pixels[y * width..][..width];
            cells.push(row[0]);
            cells.extend_from_slice(row);
            cells.push(row[width - 1]);
        }
        Self { colours: Grid { width: width + 2, cells }, scale: [size[0] / width as f64, size[1] / height as f64] }
    }

    pub fn cell(&self, pixel: [u32; 2]) -> usize {
        let [x, y] = [0, 1].map(|axis| ((f64::from(pixel[axis]) + 0.5) / self.scale[axis]) as usize + 1);
        y * self.colours.width + x
    }

    pub fn pixel(&self, cell: usize) -> [u32; 2] {
        [0, 1].map(|axis| ((self.colours.place(cell)[axis] as f64 - 0.5) * self.scale[axis]) as u32)
    }

    pub fn corner(&self, corner: Corner) -> [u16; 2] {
        [0, 1].map(|axis| ((corner[axis] - 1) as f64 * self.scale[axis]).round() as u16)
    }
}
