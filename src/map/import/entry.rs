//! What one line or row says of a section.

use super::{
    Line, Reader,
    words::{self, Crossing},
};
use crate::{
    map::{Feature, Hex, Holds, Keys, Terrain, lookup::id_key},
    text::{LONGEST_PROSE, fold, name_error, quoted, suggest_among},
};
use serde_json::Value;

#[derive(Debug, Clone, Default)]
pub struct Entry {
    pub line: Line,
    pub id: Option<String>,
    pub name: Option<String>,
    pub terrain: Option<Terrain>,
    pub edge: bool,
    pub at: Option<[f64; 2]>,
    pub hex: Option<Hex>,
    pub keys: Keys,
    pub borders: Vec<String>,
    /// Lists of borders that have a river or a bridge. They add no border.
    pub crossings: Vec<(Crossing, String)>,
}

/// What a pair of numbers gives.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Coordinates {
    /// Where to draw the section.
    Point,
    Hex,
}

/// One thing that a few words say of a section.
enum Trait {
    Terrain(Terrain),
    Edge,
    Key(&'static str, Value),
}

impl Entry {
    pub fn on(line: &Line) -> Self {
        Self { line: line.clone(), ..Self::default() }
    }

    /// What makes two entries one section.
    pub fn identity(&self) -> String {
        self.id.as_deref().map_or_else(|| fold(self.name.as_deref().unwrap_or_default()), |id| id_key(id).into())
    }

    /// Takes in words such as `forest`, `edge`, `herdstone` or `3 vp`. False if they are none of those.
    pub fn describe(&mut self, reader: &Reader, text: &str) -> bool {
        let each = || text.split_whitespace().map(|word| read_trait(reader.features, word)).collect::<Option<Vec<_>>>();
        let Some(traits) = read_trait(reader.features, text).map(|one| vec![one]).or_else(each) else { return false };
        for found in traits {
            match found {
                Trait::Terrain(terrain) => match self.terrain.replace(terrain) {
                    Some(other) if other != terrain => {
                        let (first, second) = (other.id(), terrain.id());
                        reader.error_at(
                            &self.line,
                            text,
                            format!("a section has one terrain, not {first} and {second}"),
                        );
                    }
                    _ => {}
                },
                Trait::Edge => self.edge = true,
                Trait::Key(key, value) => self.set(reader, text, key, value),
            }
        }
        true
    }

    /// Like [`Self::describe`], where the words can be nothing else.
    pub fn insist(&mut self, reader: &Reader, text: &str) {
        if !self.describe(reader, text) {
            let mend = suggest_among(text, &Terrain::ALL.map(Terrain::id));
            reader.error_at(&self.line, text, format!("{} is no terrain{mend}", quoted(text)));
        }
    }

    /// Takes in a spreadsheet's cell from the column of a feature.
    pub fn feature(&mut self, reader: &Reader, feature: &Feature, cell: &str) {
        let one_line = cell.split_whitespace().collect::<Vec<_>>().join(" ");
        let value = match &feature.holds {
            Holds::Word(_) if words::flag(cell) == Some(false) => return,
            Holds::Word(known) => proper(known, &fold(cell))
                .map(Value::from)
                .ok_or_else(|| suggest_among(cell, &Vec::from_iter(known.iter().map(|word| word[0])))),
            Holds::Number(most) => amount(words::without_fraction(cell), *most)
                .map(Value::from)
                .ok_or_else(|| format!("; it is a whole number from 0 to {most}")),
            Holds::Flag => words::flag(cell).map(Value::from).ok_or_else(|| "; write yes or no".into()),
            Holds::Name => name_error(&one_line).map_or(Ok(one_line.into()), |fault| Err(format!("; {fault}"))),
            Holds::Prose if one_line.chars().count() <= LONGEST_PROSE => Ok(one_line.into()),
            Holds::Prose => Err(format!("; it has at most {LONGEST_PROSE} characters")),
        };
        match value {
            Ok(value) if value == false || value == 0 => {}
            Ok(value) => self.set(reader, cell, feature.key, value),
            Err(mend) => {
                reader.error_at(&self.line, cell, format!("`{}` cannot be {}{mend}", feature.key, quoted(cell)))
            }
        }
    }

    fn set(&mut self, reader: &Reader, text: &str, key: &'static str, value: Value) {
        match self.keys.iter().find(|(known, _)| *known == key) {
            Some((_, other)) if *other == value => {}
            Some((_, other)) => {
                reader.error_at(&self.line, text, format!("a section has one `{key}`, not {other} and {value}"))
            }
            None => self.keys.push((key, value)),
        }
    }

    pub fn place(&mut self, reader: &Reader, kind: Coordinates, numbers: &[&str]) {
        let point = <[&str; 2]>::try_from(numbers).ok().and_then(|[x, y]| Some([words::number(x)?, words::number(y)?]));
        let whole = |along: &f64| along.fract() == 0.0 && Hex::REACH.contains(&(*along as i32));
        let refuse = |wanted| reader.error(&self.line, format!("{wanted}, not {}", quoted(&numbers.join(", "))));
        match (kind, point) {
            (Coordinates::Point, Some(point)) => self.at = Some(point),
            (Coordinates::Point, None) => refuse("a place is two numbers, x and y"),
            (Coordinates::Hex, Some(point)) if point.iter().all(whole) => {
                self.hex = Some(Hex(point.map(|along| along as i32)))
            }
            (Coordinates::Hex, _) => refuse("a hex is two whole numbers, q and r"),
        }
    }
}

fn amount(digits: &str, most: u32) -> Option<u32> {
    digits.parse().ok().filter(|number| *number <= most)
}

fn proper(known: &[Vec<&'static str>], folded: &str) -> Option<&'static str> {
    known.iter().find(|spellings| spellings.iter().any(|word| fold(word) == folded)).map(|spellings| spellings[0])
}

fn read_trait(features: &[Feature], text: &str) -> Option<Trait> {
    let folded = fold(text);
    let key = |feature: &Feature| {
        let mut names = [feature.key].into_iter().chain(feature.synonyms.iter().copied()).map(fold);
        let rest = names.find_map(|name| folded.strip_prefix(&name).or(folded.strip_suffix(&name)));
        let value = match &feature.holds {
            Holds::Word(known) => proper(known, &folded).or_else(|| proper(known, rest?))?.into(),
            Holds::Number(most) if !text.contains(['-', '.']) => amount(rest?, *most)?.into(),
            Holds::Flag if rest == Some("") => true.into(),
            _ => return None,
        };
        Some(Trait::Key(feature.key, value))
    };
    let edge = || ["edge", "mapedge", "ontheedge", "onedge"].contains(&folded.as_str()).then_some(Trait::Edge);
    words::terrain(text).map(Trait::Terrain).or_else(edge).or_else(|| features.iter().find_map(key))
}
