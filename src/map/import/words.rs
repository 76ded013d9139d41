//! What single words of a list or a spreadsheet mean.

use crate::{map::Terrain, text::fold};

/// What people call a section.
pub const PLACES: [&str; 12] = [
    "section",
    "territory",
    "region",
    "area",
    "province",
    "tile",
    "hex",
    "square",
    "zone",
    "location",
    "node",
    "space",
];

/// The keys of the settings that a file may have, as in `name: Vale`.
pub const TITLE_KEYS: &[&str] = &["name", "map", "title", "mapname"];
pub const RULES_KEYS: &[&str] = &["rules", "ruleset"];

/// What lies on a border.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Crossing {
    Plain,
    River,
    /// Over a river.
    Bridge,
}

pub fn crossing(word: &str) -> Option<Crossing> {
    match fold(word).as_str() {
        "river" | "rivers" | "stream" => Some(Crossing::River),
        "bridge" | "bridges" | "bridged" => Some(Crossing::Bridge),
        _ => None,
    }
}

/// Whether a word looks like 38, C4, B or LON, and not like a name.
pub fn is_id_like(word: &str) -> bool {
    let shaped =
        word.starts_with(char::is_alphanumeric) && word.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
    let short = || word.chars().count() == 1 || word.len() <= 3 && word.chars().all(|c| c.is_ascii_uppercase());
    shaped && (word.contains(|c: char| c.is_ascii_digit()) || short())
}

/// The words of a text, without the punctuation between and around them.
pub fn bare_words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    let apart = |c: char| c.is_whitespace() || ",;:/|&()[]{}~≈=\"“”".contains(c);
    text.split(apart).map(bare).filter(|word| !word.is_empty())
}

pub fn bare(word: &str) -> &str {
    word.trim_matches(|c| "#'’.*".contains(c))
}

/// A spreadsheet may write the number 38 as 38.0.
pub fn without_fraction(word: &str) -> &str {
    let zeros = |(whole, fraction): &(&str, &str)| whole.parse::<u64>().is_ok() && fraction.bytes().all(|b| b == b'0');
    word.split_once('.').filter(zeros).map_or(word, |(whole, _)| whole)
}

/// Whether a cell or a word says that there is nothing.
pub fn is_nothing(text: &str) -> bool {
    let dashes = text.chars().all(|c| c.is_whitespace() || "-–—.".contains(c));
    dashes
        || ["none", "nil", "null", "nothing", "n/a", "#n/a"].iter().any(|word| word.eq_ignore_ascii_case(text.trim()))
}

pub fn flag(cell: &str) -> Option<bool> {
    match without_fraction(&cell.to_lowercase()) {
        "x" | "y" | "yes" | "true" | "t" | "1" | "✓" | "✔" | "*" => Some(true),
        "n" | "no" | "false" | "f" | "0" => Some(false),
        other => is_nothing(other).then_some(false),
    }
}

/// With a decimal point or a decimal comma.
pub fn number(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").replace('−', "-").parse().ok().filter(|number: &f64| number.is_finite())
}

pub fn terrain(text: &str) -> Option<Terrain> {
    let folded = fold(text);
    let word = folded.strip_prefix("terrain").unwrap_or(&folded);
    let singular = |word: &str| match word {
        "open" | "openground" | "plain" | "clear" | "field" | "farmland" | "grass" | "grassland" => Some(Terrain::Open),
        "forest" | "wood" | "woodland" | "jungle" => Some(Terrain::Forest),
        "road" | "highway" => Some(Terrain::Road),
        "river" | "riverbank" => Some(Terrain::River),
        "marsh" | "marshes" | "marshland" | "swamp" | "bog" | "fen" => Some(Terrain::Marsh),
        "mountain" | "mountainous" | "mtn" => Some(Terrain::Mountain),
        "coast" | "coastal" | "shore" | "beach" => Some(Terrain::Coast),
        _ => None,
    };
    singular(word).or_else(|| singular(word.strip_suffix('s')?))
}

/// The value of a line such as `name: Vale` or `name = "Vale"`.
pub fn setting<'t>(line: &'t str, keys: &[&str]) -> Option<&'t str> {
    let (key, value) = line.split_once([':', '='])?;
    let is_key = key.len() < 20 && !key.contains('#') && keys.contains(&fold(key).as_str());
    is_key.then(|| value.trim_matches(|c: char| c.is_whitespace() || "\"',;".contains(c)))
}

/// Whether at least half of `items` pass, and at least one.
pub fn mostly<T>(items: impl IntoIterator<Item = T>, passes: impl Fn(T) -> bool) -> bool {
    let (passed, all) =
        items.into_iter().fold((0, 0), |(passed, all), item| (passed + usize::from(passes(item)), all + 1));
    passed > 0 && 2 * passed >= all
}

/// Without the odd spaces and the wide digits and punctuation that some keyboards and editors make.
pub fn plain(text: &str) -> String {
    let plain = |c: char| match c {
        '\u{a0}' | '\u{202f}' | '\u{feff}' | '\u{200b}' => ' ',
        '，' | '０'..='；' => char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c),
        other => other,
    };
    text.chars().map(plain).collect()
}
