//! The built-in typeface: its files, and the width of text in it.

use skrifa::{
    FontRef, MetadataProvider,
    charmap::Charmap,
    instance::{LocationRef, Size},
    metrics::GlyphMetrics,
};
use std::sync::LazyLock;

/// A viewer that lacks the first takes one of about the same width.
pub const FAMILIES: &str = "'DejaVu Serif Condensed',Georgia,'Times New Roman',serif";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Face {
    Regular,
    Bold,
    Italic,
    /// For scripts that the others lack, such as Arabic and Hebrew.
    Spare,
}

struct Metrics {
    letters: Charmap<'static>,
    glyphs: GlyphMetrics<'static>,
}

/// In the order of [`Face::ALL`], at a size of 1000.
static METRICS: LazyLock<[Metrics; 4]> = LazyLock::new(|| {
    Face::ALL.map(|face| {
        let font = FontRef::new(face.file()).expect("the built-in fonts are sound");
        Metrics { letters: font.charmap(), glyphs: font.glyph_metrics(Size::new(1000.0), LocationRef::default()) }
    })
});

impl Face {
    pub const ALL: [Self; 4] = [Self::Regular, Self::Bold, Self::Italic, Self::Spare];

    pub fn file(self) -> &'static [u8] {
        match self {
            Self::Regular => dejavu::serif_condensed::regular(),
            Self::Bold => dejavu::serif_condensed::bold(),
            Self::Italic => dejavu::serif_condensed::italic(),
            Self::Spare => dejavu::sans_condensed::bold(),
        }
    }

    /// `None` if the face lacks the letter.
    pub fn advance(self, letter: char) -> Option<f64> {
        let Metrics { letters, glyphs } = &METRICS[self as usize];
        Some(f64::from(glyphs.advance_width(letters.map(letter)?)?) / 1000.0)
    }

    /// At a size of 1, and enough for the letters themselves as well as for what [`drawable`] makes of them.
    pub fn width(self, text: &str) -> f64 {
        let spelt = |letter| in_latin(letter).chars().filter_map(|latin| self.advance(latin)).sum::<f64>().max(1.0);
        let advance = |letter| self.advance(letter).or_else(|| Self::Spare.advance(letter));
        text.chars().map(|letter| advance(letter).unwrap_or_else(|| spelt(letter))).sum()
    }
}

fn in_latin(letter: char) -> String {
    let spelling = deunicode::deunicode_char(letter).unwrap_or_default();
    spelling.chars().filter(|latin| latin.is_ascii_alphanumeric() || *latin == ' ').collect()
}

/// `text` with each letter that no face has, such as Chinese, spelt in Latin ones.
pub fn drawable(text: &str) -> String {
    let mut drawable = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter.is_ascii() || Face::ALL.iter().any(|face| face.advance(letter).is_some()) {
            true => drawable.push(letter),
            false => drawable.push_str(&in_latin(letter)),
        }
    }
    drawable
}
