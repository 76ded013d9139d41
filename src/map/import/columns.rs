//! What the headings of a spreadsheet's columns mean.

use super::{
    Coordinates,
    line::identify,
    words::{self, Crossing, PLACES, bare_words, is_id_like},
};
use crate::{map::Feature, text::fold};
use std::collections::BTreeSet;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Column {
    Id,
    Name,
    /// An id, a name or both.
    Section,
    Terrain,
    Borders,
    Crossings(Crossing),
    Edge,
    /// One coordinate, by its axis, or both.
    Place {
        kind: Coordinates,
        axis: Option<usize>,
    },
    /// By its index among the features.
    Feature(usize),
    /// In a list of pairs, the section at the other end.
    Partner,
    /// In a matrix, the section that a mark in this column borders.
    Towards(String),
    /// In a file without headings: told by what the cell holds.
    Loose,
    Blank,
    Unknown,
}

const BORDERS: [&str; 12] =
    ["border", "adj", "connect", "link", "exit", "nextto", "touch", "edges", "leadsto", "ways", "nachbar", "voisin"];
const DIRECTIONS: [&str; 16] = [
    "n",
    "ne",
    "e",
    "se",
    "s",
    "sw",
    "w",
    "nw",
    "north",
    "northeast",
    "east",
    "southeast",
    "south",
    "southwest",
    "west",
    "northwest",
];

pub fn column(heading: &str, features: &[Feature]) -> Column {
    // `Border 2` and `Borders (ids)` are `border` and `borders`.
    let folded = fold(heading.split('(').next().unwrap_or_default());
    let whole = folded.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_feature = |feature: &Feature| [feature.key].iter().chain(feature.synonyms).any(|name| fold(name) == whole);
    let place = PLACES.iter().find_map(|place| whole.strip_prefix("map").unwrap_or(whole).strip_prefix(place));
    if let Some(index) = features.iter().position(is_feature) {
        return Column::Feature(index);
    }
    match place.unwrap_or(whole) {
        _ if heading.ends_with('#') || heading == "№" => Column::Id,
        "" | "s" | "a" | "b" if place.is_some() => Column::Section,
        "" if heading.is_empty() => Column::Blank,
        "id" | "no" | "nr" | "num" | "number" | "code" | "key" | "ref" => Column::Id,
        "name" | "title" | "label" | "placename" => Column::Name,
        "from" | "source" | "origin" | "place" => Column::Section,
        "to" | "target" | "destination" => Column::Partner,
        "terrain" | "terraintype" | "type" | "kind" | "ground" | "landscape" | "biome" | "crossing" => Column::Terrain,
        "edge" | "mapedge" | "onedge" | "isedge" | "ontheedge" | "edgeofmap" => Column::Edge,
        "x" | "xpos" | "posx" | "col" | "column" => Column::Place { kind: Coordinates::Point, axis: Some(0) },
        "y" | "ypos" | "posy" | "row" => Column::Place { kind: Coordinates::Point, axis: Some(1) },
        "at" | "xy" | "position" | "pos" | "coords" | "coordinates" => {
            Column::Place { kind: Coordinates::Point, axis: None }
        }
        "q" => Column::Place { kind: Coordinates::Hex, axis: Some(0) },
        "r" => Column::Place { kind: Coordinates::Hex, axis: Some(1) },
        "qr" | "axial" => Column::Place { kind: Coordinates::Hex, axis: None },
        word if word.contains("bridge") => Column::Crossings(Crossing::Bridge),
        word if word.contains("river") => Column::Crossings(Crossing::River),
        word if word.contains("count") || word.starts_with("numberof") || word.starts_with("total") => Column::Unknown,
        word if word.contains("neighbo") => Column::Borders,
        word if word.len() < 24 && BORDERS.iter().any(|start| word.starts_with(start))
            || DIRECTIONS.contains(&word) =>
        {
            Column::Borders
        }
        _ => Column::Unknown,
    }
}

/// A line such as `id name, terrain: borders`, which explains the rest.
pub fn is_legend(text: &str) -> bool {
    let columns: Vec<Column> = bare_words(text).take(20).map(|word| column(word, &[])).collect();
    columns.first().is_some_and(names_sections)
        && columns.contains(&Column::Borders)
        && !columns.contains(&Column::Unknown)
        && !text.contains(|c: char| c.is_ascii_digit())
}

/// A word such as `Neighbours`, which is no direction.
pub fn heads_borders(text: &str) -> bool {
    column(text, &[]) == Column::Borders && !DIRECTIONS.contains(&fold(text).as_str())
}

/// The columns, if `row` is a row of headings. `below` are the rows after it.
pub fn headings(row: &[String], below: &[&[String]], features: &[Feature]) -> Option<Vec<Column>> {
    let mut columns: Vec<Column> = row.iter().map(|heading| column(heading, features)).collect();
    let first = below.first().copied().unwrap_or_default();
    if is_matrix(row, below) && (!is_id_like(&row[0]) || names_sections(&columns[0])) {
        let labels: BTreeSet<&String> = below.iter().filter_map(|row| row.first()).collect();
        for (column, heading) in columns.iter_mut().zip(row).skip(1) {
            if labels.contains(heading) || is_id_like(heading) && *column == Column::Unknown {
                *column = Column::Towards(heading.clone());
            }
        }
        columns[0] = Column::Section;
        return Some(columns);
    }
    // A club's own word for a section will do above the ids, if the borders' heading is plain.
    let own_word = !row[0].contains(|c: char| c.is_ascii_digit())
        && !is_id_like(&row[0])
        && first.first().is_some_and(|cell| identify(cell).is_some())
        && matches!(columns[0], Column::Unknown | Column::Blank);
    if own_word && columns.contains(&Column::Borders) && !columns.iter().any(names_sections) {
        columns[0] = Column::Section;
    }
    let known = columns.iter().filter(|column| !matches!(column, Column::Unknown | Column::Blank)).count();
    if known < 2 || is_record(row, first) || !columns.iter().any(names_sections) {
        return None;
    }
    settle(&mut columns, row, first);
    Some(columns)
}

/// Whether a row describes a section, although its words could be headings. `next` is the row below it.
fn is_record(row: &[String], next: &[String]) -> bool {
    let is_number =
        |cell: &String| !cell.is_empty() && cell.split_whitespace().all(|word| words::number(word).is_some());
    let is_sentence =
        |cell: &String| cell.trim_end_matches(':').contains(':') && !cell.starts_with("Unnamed") || cell.contains("->");
    // `Section 1, borders 2` reads like headings, but so does the line below it.
    let numbered = |row: &[String]| {
        row.first()
            .is_some_and(|cell| cell.ends_with(|c: char| c.is_ascii_digit()) && names_sections(&column(cell, &[])))
    };
    row.iter().any(|cell| is_number(cell) || is_sentence(cell)) || numbered(row) && (numbered(next) || next.is_empty())
}

fn names_sections(column: &Column) -> bool {
    matches!(column, Column::Id | Column::Name | Column::Section)
}

/// Decides what the vague headings mean, from the others.
fn settle(columns: &mut [Column], row: &[String], first: &[String]) {
    for index in 0..columns.len() {
        let (before, has) = (&columns[..index], |wanted: Column| columns.contains(&wanted));
        let is_pair = first
            .get(index)
            .is_some_and(|cell| bare_words(cell).filter(|word| words::number(word).is_some()).count() == 2);
        columns[index] = match &columns[index] {
            Column::Section if fold(&row[index]) == "hex" && is_pair => {
                Column::Place { kind: Coordinates::Hex, axis: None }
            }
            Column::Section | Column::Id if before.contains(&columns[index]) && !has(Column::Borders) => {
                Column::Partner
            }
            Column::Section if has(Column::Id) && !has(Column::Name) => Column::Name,
            Column::Section if has(Column::Name) && !has(Column::Id) => Column::Id,
            Column::Section if has(Column::Id) || before.contains(&Column::Section) => Column::Unknown,
            Column::Partner if has(Column::Name) || has(Column::Borders) => Column::Borders,
            Column::Blank if before.last() == Some(&Column::Borders) => Column::Borders,
            once @ (Column::Id | Column::Name | Column::Place { .. }) if before.contains(once) => Column::Unknown,
            other => other.clone(),
        };
    }
}

/// What a matrix's cell says of two sections.
pub enum Mark {
    Apart,
    Border(Crossing),
}

impl Mark {
    pub fn read(cell: &str) -> Option<Self> {
        let flag = |word| Some(if words::flag(word)? { Self::Border(Crossing::Plain) } else { Self::Apart });
        match cell.to_lowercase().as_str() {
            "r" | "~" => Some(Self::Border(Crossing::River)),
            "b" | "=" => Some(Self::Border(Crossing::Bridge)),
            word => words::crossing(word).map(Self::Border).or_else(|| flag(word)),
        }
    }
}

/// The first rows' own labels head columns, and under those headings are marks.
fn is_matrix(row: &[String], below: &[&[String]]) -> bool {
    let [first, second, ..] = below else { return false };
    let column_of = |label: &String| row.iter().skip(1).position(|heading| heading == label && !label.is_empty());
    let marked = |from: &[String], to: &[String]| {
        Some(from.get(1 + column_of(to.first()?)?).is_none_or(|cell| Mark::read(cell).is_some()))
    };
    marked(first, second) == Some(true) && marked(second, first) == Some(true)
}
