//! The colour that a faction chooses for itself.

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
