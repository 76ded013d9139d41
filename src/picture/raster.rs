//! SVG to PNG.

use super::font::{self, Face};
use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{self, Font, FontData, FontKey, FontResolver, FontStyle},
};

/// A larger picture is drawn smaller, so that it can still be opened and posted.
const LONGEST_SIDE: f32 = 8000.0;
const MOST_PIXELS: f32 = 24e6;
const PALETTE: usize = 256;

#[derive(Debug, thiserror::Error)]
#[error("cannot draw the picture: {0}")]
pub struct Undrawable(String);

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
pub fn png(svg: &str) -> Result<Vec<u8>, Undrawable> {
    let resolvers = usvg::Resolvers { font: &BuiltIn, ..usvg::Resolvers::default() };
    let tree = usvg::Tree::from_str(&font::drawable(svg), &usvg::Options::default(), &resolvers)
        .map_err(|error| Undrawable(error.to_string()))?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = (LONGEST_SIDE / width.max(height)).min((MOST_PIXELS / (width * height)).sqrt()).min(1.0);
    let [columns, rows] = [width, height].map(|side| (side * scale).max(1.0) as u32);
    let mut pixmap = Pixmap::new(columns, rows).ok_or_else(|| Undrawable("it has no size".into()))?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    encode(&pixmap).map_err(|error| Undrawable(error.to_string()))
}

/// A map is flat colours and their edges, so a palette loses nothing that shows, and saves most of the size and time.
fn encode(pixmap: &Pixmap) -> Result<Vec<u8>, png::EncodingError> {
    let (palette, pixels) = indexed(pixmap.data());
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.concat());
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(file)
}

/// Pixels that differ only in the last two bits of each part.
struct Shade {
    bin: usize,
    colour: [u8; 3],
    pixels: u64,
    /// The nearest colour of the palette so far, and the square of the distance to it.
    nearest: u8,
    error: u64,
}

/// A palette, and each pixel's place in it. The shade that is served worst, by its pixels, joins it next.
fn indexed(rgba: &[u8]) -> (Vec<[u8; 3]>, Vec<u8>) {
    const BINS: usize = 1 << 18;
    let bin =
        |&[red, green, blue, _]: &[u8; 4]| (red as usize >> 2) << 12 | (green as usize >> 2) << 6 | blue as usize >> 2;
    let (pixels, _) = rgba.as_chunks::<4>();
    let mut counts = vec![0_u32; BINS];
    pixels.iter().for_each(|pixel| counts[bin(pixel)] += 1);
    let shade = |(bin, &count): (usize, &u32)| {
        let colour = [bin >> 12, bin >> 6, bin].map(|part| (part as u8) << 2 | 2);
        (count > 0).then_some(Shade { bin, colour, pixels: count.into(), nearest: 0, error: 1 << 20 })
    };
    let mut shades: Vec<Shade> = counts.iter().enumerate().filter_map(shade).collect();

    let mut palette: Vec<[u8; 3]> = Vec::new();
    while palette.len() < PALETTE
        && let Some(&Shade { colour, error: 1.., .. }) = shades.iter().max_by_key(|shade| shade.pixels * shade.error)
    {
        for shade in &mut shades {
            let error = shade.colour.iter().zip(colour).map(|(a, b)| u64::from(a.abs_diff(b)).pow(2)).sum();
            if error < shade.error {
                (shade.nearest, shade.error) = (palette.len() as u8, error);
            }
        }
        palette.push(colour);
    }
    let mut places = vec![0; BINS];
    shades.iter().for_each(|shade| places[shade.bin] = shade.nearest);
    (palette, pixels.iter().map(|pixel| places[bin(pixel)]).collect())
}
