//! One row of a spreadsheet, below its headings.

use super::{
    Coordinates, Entry, Line, Listing, Reader,
    columns::{Column, Mark},
    line::{identify, read_head, read_parts},
    words::{self, Crossing, bare, bare_words, is_id_like, is_nothing},
};
use crate::{map::build::id_fault, text::quoted};
use itertools::Itertools;

pub struct Row {
    pub line: Line,
    pub cells: Vec<String>,
}

pub struct Records<'a> {
    reader: &'a Reader<'a>,
    columns: &'a [Column],
    /// The sections have ids, and not only names.
    numbered: bool,
    /// Each row is one border.
    pairs: bool,
    has_names: bool,
}

impl<'a> Records<'a> {
    pub fn new(reader: &'a Reader<'a>, columns: &'a [Column], numbered: bool) -> Self {
        let (pairs, has_names) = (columns.contains(&Column::Partner), columns.contains(&Column::Name));
        Self { reader, columns, numbered, pairs, has_names }
    }

    /// Borders run on past the last heading.
    fn column(&self, index: usize) -> Option<&Column> {
        self.columns.get(index).or(self.columns.last().filter(|last| matches!(last, Column::Borders | Column::Loose)))
    }

    pub fn add(&self, listing: &mut Listing, Row { line, cells }: &Row) {
        let (reader, mut entry) = (self.reader, Entry::on(line));
        let filled = cells.iter().enumerate().filter(|(_, cell)| !is_nothing(cell));
        let filled = filled.map(|(index, cell)| (self.column(index), cell.as_str())).collect_vec();
        for &(column, cell) in &filled {
            let outcome = match column {
                _ if cell.len() > Reader::LONGEST_TEXT => Err("is too long for one cell"),
                Some(column) => self.read_cell(&mut entry, column, cell),
                None => Err("is past the last heading; put quotes around a cell that holds the separator"),
            };
            outcome.unwrap_or_else(|fault| reader.error_at(line, cell, format!("{} {fault}", quoted(cell))));
        }
        for kind in [Coordinates::Point, Coordinates::Hex] {
            let axis =
                |axis| filled.iter().find(|(column, _)| *column == Some(&Column::Place { kind, axis: Some(axis) }));
            let numbers = [0, 1].into_iter().filter_map(axis).map(|(_, cell)| *cell).collect_vec();
            if !numbers.is_empty() {
                entry.place(reader, kind, &numbers);
            }
        }
        let is_list = |cell: &String| bare_words(cell).filter(|word| is_id_like(word)).count() > 1;
        if self.columns.last() == Some(&Column::Loose) && entry.borders.len() > 1 && entry.borders.iter().any(is_list) {
            let advice = "add a row of headings, such as Id, Name, Borders";
            reader.error(line, format!("more than one cell could be the borders; {advice}"));
        }
        let only_borders =
            filled.iter().all(|(column, _)| matches!(column, Some(Column::Borders | Column::Crossings(_))));
        match (listing.entries.last_mut(), &entry.id, &entry.name) {
            // Merged cells leave the id out of the rows below the first.
            (Some(above), None, None) if only_borders => {
                above.line.span.end = line.span.end;
                above.borders.append(&mut entry.borders);
                above.crossings.append(&mut entry.crossings);
            }
            (_, None, name) if name.is_none() || self.numbered => reader.error(line, "this row has no id"),
            _ => listing.add(entry),
        }
    }

    /// A fault is in words that follow the cell's text.
    fn read_cell(&self, entry: &mut Entry, column: &Column, cell: &str) -> Result<(), &'static str> {
        let (reader, is_one_of) =
            (self.reader, |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(cell)));
        let flag = |own_word: bool| words::flag(cell).or(own_word.then_some(true)).ok_or("is neither yes nor no");
        match column {
            Column::Id if self.has_names || id_fault(bare(cell)).is_none() => {
                entry.id = Some(words::without_fraction(bare(cell)).into());
            }
            Column::Id | Column::Section if self.numbered => read_head(reader, entry, cell, true),
            Column::Id | Column::Section | Column::Name => entry.name = Some(cell.split_whitespace().join(" ")),
            Column::Partner => entry.borders.insert(0, cell.into()),
            // In a list of pairs, the border that a crossing is on is filled in later.
            Column::Terrain if self.pairs && is_one_of(&["land", "border", "normal", "open"]) => {}
            Column::Terrain if self.pairs => {
                let crossing = words::crossing(cell).ok_or("cannot lie on a border; write river, bridge or nothing")?;
                entry.crossings.push((crossing, String::new()));
            }
            Column::Crossings(heading) if self.pairs => {
                let named = words::crossing(cell);
                entry.crossings.extend(flag(named.is_some())?.then(|| (named.unwrap_or(*heading), String::new())));
            }
            Column::Terrain => cell.split([',', ';', '/', '+']).for_each(|part| entry.insist(reader, part.trim())),
            Column::Borders => entry.borders.push(cell.into()),
            Column::Crossings(_) if is_one_of(&["no", "false"]) => {}
            Column::Crossings(crossing) => entry.crossings.push((*crossing, cell.into())),
            Column::Edge => entry.edge |= flag(is_one_of(&["edge"]))?,
            Column::Place { kind, axis: None } => entry.place(reader, *kind, &bare_words(cell).collect_vec()),
            Column::Feature(feature) => entry.feature(reader, &reader.features[*feature], cell),
            Column::Towards(label) => read_mark(entry, label, cell)?,
            Column::Loose => read_loose(reader, entry, cell),
            Column::Place { .. } | Column::Blank | Column::Unknown => {}
        }
        Ok(())
    }
}

/// A cell of a matrix. The diagonal says nothing, whatever is on it.
fn read_mark(entry: &mut Entry, label: &str, cell: &str) -> Result<(), &'static str> {
    let is_own = || match &entry.id {
        Some(own) => identify(label).is_some_and(|(id, _)| id == own),
        None => entry.name.as_deref() == Some(label),
    };
    let sign = match Mark::read(cell) {
        Some(Mark::Apart) => return Ok(()),
        _ if is_own() => return Ok(()),
        Some(Mark::Border(Crossing::Plain)) => "",
        Some(Mark::Border(Crossing::River)) => "~",
        Some(Mark::Border(Crossing::Bridge)) => "=",
        None => return Err("is no mark of a border; write x or 1, r for a river, or b for a bridge"),
    };
    entry.borders.push(format!("{sign}{label}"));
    Ok(())
}

/// A cell without a heading: borders if it starts with an id, and else a name, a terrain or the like.
fn read_loose(reader: &Reader, entry: &mut Entry, cell: &str) {
    let lists_ids = bare_words(cell).next().is_some_and(is_id_like)
        && bare_words(cell).all(|word| is_id_like(word) || word.starts_with(char::is_lowercase));
    match (entry.borders.last_mut(), words::crossing(cell)) {
        _ if lists_ids => entry.borders.push(cell.into()),
        (Some(last), Some(_)) if entry.name.is_none() && !last.contains([' ', ',']) => *last += &format!(" ({cell})"),
        _ => read_parts(reader, entry, &[cell]),
    }
}
