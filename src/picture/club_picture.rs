//! The club's own picture, made fit to post.

use super::{PictureFault, decode};
use crate::map::{Map, Outline, geometry::bounds};
use base64::{Engine, prelude::BASE64_STANDARD};
use image::{DynamicImage, RgbImage, codecs::jpeg::JpegEncoder, imageops::FilterType};
use kurbo::{Rect, Size};
use sha2::{Digest, Sha256};

/// A larger picture is made smaller: this is sharp on any screen, and about a megabyte.
const MOST_PIXELS: f64 = 4e6;
const QUALITY: u8 = 88;
/// The side of the squares in which detail is measured, in pixels.
const SQUARE: usize = 4;
/// Of 255, the contrast up to which a square is only texture, and from which it is surely ink.
const TEXTURE: f64 = 24.0;
const INK: f64 = 160.0;

/// A JPEG of our own making, so upright and without a photo's place, date or camera.
pub struct ClubPicture {
    jpeg: Vec<u8>,
    pub(super) size: Size,
    pub(super) detail: Detail,
}

impl ClubPicture {
    /// From the pixels that `map` was traced from. Where they are made fewer, its outlines shrink with them.
    pub fn of(pixels: RgbImage, map: &mut Map) -> Result<Self, PictureFault> {
        let mut picture = DynamicImage::from(pixels);
        let (width, height) = (picture.width(), picture.height());
        let reach = bounds(map.ids().filter_map(|at| map[at].outline.as_ref()).flat_map(Outline::points));
        // A grid of hexes may overhang the picture a little.
        if reach.x1 > f64::from(width) * 1.2 || reach.y1 > f64::from(height) * 1.2 {
            return Err(PictureFault::TooSmall { size: [width, height], reach: [reach.x1 as u32, reach.y1 as u32] });
        }
        let scale = (MOST_PIXELS / (f64::from(width) * f64::from(height))).sqrt();
        if scale < 1.0 {
            let [width, height] = [width, height].map(|side| (f64::from(side) * scale).round() as u32);
            // The good filter needs much memory for a large photo, so the rough one goes first.
            if scale < 0.5 {
                picture = picture.thumbnail_exact(2 * width, 2 * height);
            }
            picture = picture.resize_exact(width, height, FilterType::CatmullRom);
            map.scale_shapes(scale);
        }
        let pixels = picture.into_rgb8();
        let mut jpeg = Vec::new();
        JpegEncoder::new_with_quality(&mut jpeg, QUALITY).encode_image(&pixels)?;
        Ok(Self::new(jpeg, &pixels))
    }

    /// From what [`Self::jpeg`] gave.
    pub fn again(jpeg: Vec<u8>) -> Result<Self, PictureFault> {
        decode(&jpeg).map(|pixels| Self::new(jpeg, &pixels))
    }

    fn new(jpeg: Vec<u8>, pixels: &RgbImage) -> Self {
        Self { jpeg, size: Size::new(pixels.width().into(), pixels.height().into()), detail: Detail::of(pixels) }
    }

    pub fn jpeg(&self) -> &[u8] {
        &self.jpeg
    }

    /// A name that only these bytes have, so that a file can be told from any other by its name.
    pub fn name_of(jpeg: &[u8]) -> String {
        format!("picture-{}.jpg", hex::encode(&Sha256::digest(jpeg)[..6]))
    }
}

pub(super) fn data_url(jpeg: &[u8]) -> String {
    format!("data:image/jpeg;base64,{}", BASE64_STANDARD.encode(jpeg))
}

/// Where the picture has sharp contrast, as lettering and symbols have.
pub(super) struct Detail {
    /// For each corner of the squares, the sum of all squares above and to the left of it.
    sums: Vec<Vec<f64>>,
}

impl Detail {
    fn of(pixels: &RgbImage) -> Self {
        let (width, height) = (pixels.width() as usize, pixels.height() as usize);
        let bytes = pixels.as_raw();
        // Along the square's diagonals, which any stroke through it crosses.
        let contrast = |column: usize, row: usize| {
            let (mut least, mut most) = ([i16::MAX; 3], [i16::MIN; 3]);
            for step in 0..SQUARE {
                for x in [step, SQUARE - 1 - step] {
                    let start = 3 * ((row * SQUARE + step) * width + column * SQUARE + x);
                    let [red, green, blue] = [0, 1, 2].map(|part| i16::from(bytes[start + part]));
                    // Lightness and two hues, since coloured ink may be no darker than its ground.
                    for (part, value) in [(red + green + blue) / 3, red - green, blue - green].into_iter().enumerate() {
                        least[part] = least[part].min(value);
                        most[part] = most[part].max(value);
                    }
                }
            }
            let spread = (0..3).map(|part| most[part] - least[part]).max().unwrap_or(0);
            ((f64::from(spread) - TEXTURE) / (INK - TEXTURE)).clamp(0.0, 1.0).powi(2)
        };
        let mut sums = vec![vec![0.0; width / SQUARE + 1]];
        for row in 0..height / SQUARE {
            let mut line = sums[row].clone();
            let mut so_far = 0.0;
            for (column, sum) in line.iter_mut().skip(1).enumerate() {
                so_far += contrast(column, row);
                *sum += so_far;
            }
            sums.push(line);
        }
        Self { sums }
    }

    /// About how many pixels of lettering and lines there are in an area.
    pub fn within(&self, area: Rect) -> f64 {
        let sum = |x: f64, y: f64| {
            let [column, row] = [x, y].map(|pixels| (pixels / SQUARE as f64).round() as usize);
            let line = &self.sums[row.min(self.sums.len() - 1)];
            line[column.min(line.len() - 1)]
        };
        let squares = sum(area.x1, area.y1) - sum(area.x0, area.y1) - sum(area.x1, area.y0) + sum(area.x0, area.y0);
        squares * (SQUARE * SQUARE) as f64
    }
}
