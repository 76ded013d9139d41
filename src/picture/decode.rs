//! A club's picture, from its file's bytes to pixels.

use crate::map::LONGEST_SIDE;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, Rgb, RgbImage, error::ImageFormatHint};
use std::io::Cursor;

/// A phone's photo has 12 to 50 million.
pub const MOST_PIXELS: u64 = 64_000_000;

/// Each reads on from the file's name.
#[derive(Debug, thiserror::Error)]
pub enum PictureFault {
    #[error("is not a picture; use a PNG, JPEG or WebP file")]
    NoPicture,
    #[error("is a kind of picture that cannot be read ({0}); save it as PNG, JPEG or WebP")]
    Unsupported(String),
    #[error(
        "is {0} by {1} pixels; make it smaller, to at most {millions} million pixels and {LONGEST_SIDE} a side",
        millions = MOST_PIXELS / 1_000_000
    )]
    Huge(u32, u32),
    #[error("is damaged: {0}")]
    Damaged(String),
}

impl From<ImageError> for PictureFault {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::Unsupported(why) => match why.format_hint() {
                ImageFormatHint::Unknown => Self::NoPicture,
                kind => Self::Unsupported(kind.to_string()),
            },
            other => Self::Damaged(other.to_string()),
        }
    }
}

/// Upright as its rotation tag says, and on white where it is transparent.
pub fn decode(file: &[u8]) -> Result<RgbImage, PictureFault> {
    let reader = ImageReader::new(Cursor::new(file)).with_guessed_format().map_err(ImageError::from)?;
    let mut decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MOST_PIXELS || width.max(height) > LONGEST_SIDE.into() {
        return Err(PictureFault::Huge(width, height));
    }
    let orientation = decoder.orientation()?;
    let mut picture = DynamicImage::from_decoder(decoder)?;
    picture.apply_orientation(orientation);
    Ok(if picture.has_alpha() { on_white(picture) } else { picture.into_rgb8() })
}

fn on_white(picture: DynamicImage) -> RgbImage {
    let picture = picture.into_rgba8();
    RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        let [red, green, blue, alpha] = picture[(x, y)].0.map(u16::from);
        Rgb([red, green, blue].map(|part| (255 - (255 - part) * alpha / 255) as u8))
    })
}
