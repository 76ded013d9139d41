//! A club's picture, from its file's bytes to pixels.

use crate::map::LONGEST_SIDE;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Rgb, RgbImage, error::ImageFormatHint};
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
    #[error(
        "is {} by {} pixels, but the map's outlines reach to {},{}; use the picture that was traced",
        size[0], size[1], reach[0], reach[1]
    )]
    TooSmall { size: [u32; 2], reach: [u32; 2] },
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
    let is_jpeg = reader.format() == Some(ImageFormat::Jpeg);
    if let Some(kind) = other_kind(file).filter(|_| reader.format().is_none()) {
        return Err(PictureFault::Unsupported(kind.into()));
    }
    let mut decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MOST_PIXELS || width.max(height) > LONGEST_SIDE.into() {
        return Err(PictureFault::Huge(width, height));
    }
    if is_jpeg && is_cut_short(file) {
        return Err(PictureFault::Damaged("its end is missing".into()));
    }
    let orientation = decoder.orientation()?;
    let mut picture = DynamicImage::from_decoder(decoder)?;
    picture.apply_orientation(orientation);
    Ok(if picture.has_alpha() { on_white(picture) } else { picture.into_rgb8() })
}

/// What clubs have that `image` does not know by name.
fn other_kind(file: &[u8]) -> Option<&'static str> {
    let head = &file[..file.len().min(256)];
    let kinds = [("ftyphei", "HEIC"), ("ftypmif1", "HEIC"), ("%PDF", "PDF"), ("<svg", "SVG"), ("8BPS", "Photoshop")];
    let has = |mark: &str| head.windows(mark.len()).any(|bytes| bytes == mark.as_bytes());
    kinds.into_iter().find(|(mark, _)| has(mark)).map(|(_, kind)| kind)
}

/// The decoder would fill what a JPEG lacks with grey. A photo's thumbnail has an end mark too, so the segments before
/// the first scan are passed over.
fn is_cut_short(jpeg: &[u8]) -> bool {
    const SCAN: u8 = 0xda;
    const END: [u8; 2] = [0xff, 0xd9];
    let mut rest = &jpeg[2..];
    while let [0xff, kind @ 0..=0xfe, high, low, ..] = *rest
        && kind != SCAN
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    !rest.windows(2).rev().any(|mark| mark == END)
}

fn on_white(picture: DynamicImage) -> RgbImage {
    let picture = picture.into_rgba8();
    RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        let [red, green, blue, alpha] = picture[(x, y)].0.map(u16::from);
        Rgb([red, green, blue].map(|part| (255 - (255 - part) * alpha / 255) as u8))
    })
}
