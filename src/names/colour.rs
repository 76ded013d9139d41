//! A colour, its names, and how like another it looks.

use crate::text::{did_you_mean, fold, quoted};
use serde::{Deserialize, Serialize};

/// Red, green and blue. It is saved as `#rrggbb`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Colour(pub [u8; 3]);

impl Colour {
    /// The colours that can be chosen by name. The first eight are Okabe and Ito's for colour-blind eyes, but for a
    /// deeper red and a softer black.
    pub const NAMED: [(&str, Self); 21] = [
        ("red", Self::hex(0xc8401a)),
        ("blue", Self::hex(0x0072b2)),
        ("green", Self::hex(0x009e73)),
        ("yellow", Self::hex(0xf0e442)),
        ("pink", Self::hex(0xcc79a7)),
        ("black", Self::hex(0x2b2b2b)),
        ("orange", Self::hex(0xe69f00)),
        ("sky", Self::hex(0x56b4e9)),
        ("purple", Self::hex(0x5b2a9d)),
        ("white", Self::hex(0xffffff)),
        ("maroon", Self::hex(0x882255)),
        ("olive", Self::hex(0x999933)),
        ("brown", Self::hex(0x7a4a1e)),
        ("teal", Self::hex(0x44aa99)),
        ("grey", Self::hex(0x808890)),
        ("navy", Self::hex(0x1c2f6b)),
        ("gold", Self::hex(0xe8b80e)),
        ("crimson", Self::hex(0xb3122e)),
        ("violet", Self::hex(0x9a6fd6)),
        ("silver", Self::hex(0xc0c4cc)),
        ("lime", Self::hex(0x9acd32)),
    ];

    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }

    pub fn named(word: &str) -> Option<Self> {
        let word = fold(word).replace("gray", "grey");
        Self::NAMED.iter().find(|(name, _)| *name == word).map(|&(_, colour)| colour)
    }

    /// Its name, or else its code.
    pub fn word(self) -> String {
        Self::NAMED.iter().find(|(_, colour)| *colour == self).map_or(self.to_string(), |(name, _)| name.to_string())
    }

    fn linear(self) -> [f64; 3] {
        self.0.map(|part| (f64::from(part) / 255.0).powf(2.2))
    }

    /// From 0 for black to 1 for white.
    pub fn luminance(self) -> f64 {
        let [red, green, blue] = self.linear();
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    /// Grows with how unlike two colours look. Hue counts for more than lightness, since a darker red is still red.
    pub fn distance(self, other: Self) -> u32 {
        let [first, second] = [self, other].map(|colour| {
            let [red, green, blue] = colour.0.map(i32::from);
            [(red + 2 * green + blue) / 5, 3 * (red - green) / 2, (red + green) / 2 - blue]
        });
        first.into_iter().zip(second).map(|(first, second)| first.abs_diff(second).pow(2)).sum()
    }

    /// Whether two colours are near for those who lack red cones or green ones, by Viénot, Brettel and Mollon's model.
    pub fn could_pass_for(self, other: Self) -> bool {
        const LACKING: [[f64; 2]; 2] = [[0.1124, 0.004], [0.2928, -0.0223]];
        /// Two colours that are nearer than this for some eyes cannot be relied on to differ.
        const ALIKE: f64 = 48.0;
        LACKING.iter().any(|[red_share, leak]| {
            let [first, second] = [self, other].map(Self::linear).map(|[red, green, blue]| {
                let seen = [red * red_share + green * (1.0 - red_share), blue + leak * (red - green)];
                seen.map(|part| part.clamp(0.0, 1.0).powf(1.0 / 2.2) * 255.0)
            });
            ((first[0] - second[0]) * 1.6).hypot(first[1] - second[1]) < ALIKE
        })
    }
}

impl std::str::FromStr for Colour {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let digits = typed.trim().trim_start_matches('#');
        let digits: String =
            if digits.len() == 3 { digits.chars().flat_map(|c| [c, c]).collect() } else { digits.into() };
        let coded = || Some(Self(hex::decode(&digits).ok()?.try_into().ok()?));
        Self::named(typed).or_else(coded).ok_or_else(|| {
            let names = Self::NAMED.map(|(name, _)| name);
            let suggestion = match did_you_mean(typed, names) {
                suggestion if suggestion.is_empty() => {
                    format!("; use a code such as \"#8b0000\", or one of: {}", names.join(", "))
                }
                suggestion => suggestion,
            };
            format!("{} is not a colour{suggestion}", quoted(typed))
        })
    }
}

impl std::fmt::Display for Colour {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "#{}", hex::encode(self.0))
    }
}

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Colour> for String {
    fn from(colour: Colour) -> Self {
        colour.to_string()
    }
}
