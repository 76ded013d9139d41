//! SVG to PNG.

use super::font::{self, Face};
use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{self, Font, FontData, FontKey, FontResolver, FontStyle, ImageHrefResolver, ImageKind},
};

/// A larger picture is drawn smaller, so that it can still be opened and posted.
const LONGEST_SIDE: f32 = 8000.0;
const MOST_PIXELS: f32 = 24e6;

#[derive(Debug, thiserror::Error)]
#[error("cannot draw the picture: {0}")]
pub struct DrawError(pub(super) String);

struct BuiltIn;

impl FontResolver for BuiltIn {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        let face = match font.style() {
            _ if font.weight() > 500 => Face::Bold,
            FontStyle::Normal => Face::Regular,
            FontStyle::Italic | FontStyle::Oblique => Face::Italic,
        };
        Some(FontKey(face as u64))
    }

    fn select_fallback(&self, letter: char, _: &Font, tried: &[FontKey]) -> Option<FontKey> {
        let able = Face::ALL.into_iter().filter(|face| face.advance(letter).is_some());
        able.map(|face| FontKey(face as u64)).find(|key| !tried.contains(key))
    }

    fn load(&self, FontKey(index): FontKey) -> Option<FontData> {
        Some(FontData::new(Face::ALL.get(index as usize)?.file(), 0))
    }
}

/// One of this module's own pictures as a PNG file, lettered in the built-in font.
pub fn png(svg: &str) -> Result<Vec<u8>, DrawError> {
    // The default would open any file that an `<image>` names.
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|kind, data, _, _| (kind == "image/jpeg").then_some(ImageKind::JPEG(data))),
        resolve_string: Box::new(|_, _, _| None),
    };
    let resolvers = usvg::Resolvers { font: &BuiltIn, image_href };
    let tree = usvg::Tree::from_str(&font::drawable(svg), &usvg::Options::default(), &resolvers)
        .map_err(|error| DrawError(error.to_string()))?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = (LONGEST_SIDE / width.max(height)).min((MOST_PIXELS / (width * height)).sqrt()).min(1.0);
    let [columns, rows] = [width, height].map(|side| (side * scale).max(1.0) as u32);
    let mut pixmap = Pixmap::new(columns, rows).ok_or_else(|| DrawError("it has no size".into()))?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    encode(&pixmap, svg.contains("<image ")).map_err(|error| DrawError(error.to_string()))
}

fn encode(pixmap: &Pixmap, painted: bool) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Rgba);
    // Flat colours pack best unfiltered, and a painting filtered. Higher levels take much longer and save little.
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(if painted { png::Filter::Paeth } else { png::Filter::NoFilter });
    let mut writer = encoder.write_header()?;
    // The paper is opaque, so the pixmap's premultiplied colours are the true ones.
    writer.write_image_data(pixmap.data())?;
    writer.finish()?;
    Ok(file)
}
