//! A spreadsheet saved as CSV, or a table in Markdown.

use super::{
    Coordinates, Line, Listing, Reader,
    columns::{self, Column},
    line::{identify, split},
    list::{HABIT_LINES, are_pairs},
    record::{Records, Row},
    words::{self, is_id_like, mostly},
};
use crate::text::quoted;
use itertools::Itertools;
use std::collections::HashSet;

pub const SEPARATORS: [u8; 4] = [b'\t', b';', b',', b'|'];
/// The headings are among the first rows, under at most a few of title.
pub const MOST_ABOVE: usize = 20;
/// A matrix with more would pass the limit on cells.
const MOST_COLUMNS: usize = 1024;

struct Sheet {
    rows: Vec<Row>,
    /// The index of the row of headings, if there is one.
    head: Option<usize>,
    columns: Vec<Column>,
}

/// `None` if the file is no table.
pub fn read(reader: &Reader) -> Option<Listing> {
    let sheets = SEPARATORS.into_iter().filter_map(|separator| Sheet::with(reader, separator));
    let known = |sheet: &Sheet| sheet.columns.iter().filter(|column| **column != Column::Unknown).count();
    Some(sheets.rev().max_by_key(|sheet| (sheet.head.is_some(), known(sheet)))?.listing(reader))
}

/// The rows that say something, without the empty columns at their left.
pub fn rows(text: &str, separator: u8) -> Vec<Row> {
    // People type a space before a quoted cell. Swapping the two keeps every place in the file.
    let sign = char::from(separator);
    let text = text.replace(&format!("{sign} \""), &format!("{sign}\" "));
    let mut csv =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut rows, mut record, mut number, mut done) = (Vec::new(), csv::StringRecord::new(), 1, 0);
    while csv.read_record(&mut record).unwrap_or(false) {
        let end = csv.position().byte() as usize;
        let raw = text.get(done..end).unwrap_or_default();
        let blanks = raw.len() - raw.trim_start_matches('\n').len();
        let line = Line { number: number + blanks, span: done + blanks..done + blanks + raw.trim_matches('\n').len() };
        (number, done) = (number + raw.matches('\n').count(), end);
        let cells = record.iter().map(|cell| words::plain(cell).trim().to_owned()).collect_vec();
        let alone = cells.iter().filter(|cell| !cell.is_empty()).count() == 1;
        let remark = cells[0].starts_with("# ") || cells[0].starts_with('#') && alone;
        let ruled = cells.iter().all(|cell| cell.chars().all(|c| "-:=+ ".contains(c)));
        rows.extend((!remark && !ruled && !raw.starts_with("sep=")).then_some(Row { line, cells }));
    }
    let margin = rows.iter().filter_map(|row| row.cells.iter().position(|cell| !cell.is_empty())).min().unwrap_or(0);
    rows.iter_mut().for_each(|row| drop(row.cells.drain(..margin)));
    rows
}

/// An odd quote that stays in its cell, as in `6" apart`, opens nothing.
fn has_open_quote(reader: &Reader, row: &Row) -> bool {
    let raw = reader.text.get(row.line.span.clone()).unwrap_or_default();
    raw.matches('"').count() % 2 == 1 && (raw.contains('\n') || row.cells.iter().all(|cell| !cell.contains('"')))
}

impl Sheet {
    fn with(reader: &Reader, separator: u8) -> Option<Self> {
        let rows = rows(reader.text, reader.text.contains(char::from(separator)).then_some(separator)?);
        let cells = rows.iter().map(|row| &row.cells[..]).collect_vec();
        let found = (0..rows.len().min(MOST_ABOVE))
            .filter(|&head| cells[head].len() <= MOST_COLUMNS)
            .find_map(|head| Some((head, columns::headings(cells[head], &cells[head + 1..], reader.features)?)));
        if let Some((head, columns)) = found {
            return Some(Self { rows, head: Some(head), columns });
        }
        let is_record =
            |row: &Row| row.cells.len() > 1 && is_id_like(&row.cells[0]) && split(&row.cells.join(",")).is_none();
        let chained = rows.iter().all(|row| row.cells.iter().all(|cell| cell.contains('-')));
        (mostly(rows.iter().take(HABIT_LINES), is_record) && !chained).then(|| Self {
            rows,
            head: None,
            columns: vec![Column::Id, Column::Loose],
        })
    }

    fn has(&self, wanted: impl Fn(&Column) -> bool) -> bool {
        self.columns.iter().any(wanted)
    }

    fn listing(&self, reader: &Reader) -> Listing {
        let mut listing = Listing { guessed: self.head.is_none(), ..Listing::default() };
        let first_record = || self.rows.iter().position(|row| is_id_like(&row.cells[0])).unwrap_or(0);
        let (above, body) = self.rows.split_at(self.head.map_or_else(first_record, |head| head + 1));
        let head = self.head.map(|head| &self.rows[head]);
        for Row { line, cells } in &above[..self.head.unwrap_or(above.len())] {
            let text = cells.iter().filter(|cell| !cell.is_empty()).join(", ");
            if !columns::is_legend(&text) {
                reader.heading(&mut listing, line, &text);
            }
        }
        if let Some(head) = head {
            self.judge_headings(reader, head, body);
        }
        let key = self.columns.iter().position(|column| matches!(column, Column::Id | Column::Section));
        let key_of = |row: &'_ Row| key.and_then(|key| row.cells.get(key)).cloned().unwrap_or_default();
        let numbered = mostly(body.iter().take(HABIT_LINES).map(key_of).filter(|key| !key.is_empty()), |key| {
            identify(&key).is_some()
        });
        let records = Records::new(reader, &self.columns, numbered);
        let repeats_head = |row: &&Row| head.is_some_and(|head| head.cells == row.cells);
        for row in body.iter().filter(|row| !repeats_head(row)) {
            if listing.is_full() || reader.diagnostics.is_full() {
                break;
            }
            let (key, filled) = (key_of(row), row.cells.iter().filter(|cell| !cell.is_empty()).count());
            let is_aside = || filled == 1 || key.to_lowercase().starts_with("total");
            if has_open_quote(reader, row) {
                reader.error(&row.line, "a quote opens on this line and never closes");
            } else if numbered && !key.is_empty() && identify(&key).is_none() && is_aside() {
                reader.warn(&row.line, "this row is no section, so it is left out");
            } else {
                records.add(&mut listing, row);
            }
        }
        let repeats = || !listing.entries.iter().map(|entry| (&entry.id, &entry.name)).all_unique();
        listing.pairs =
            self.has(|column| *column == Column::Partner) || (head.is_none() || repeats()) && are_pairs(&listing);
        listing
    }

    fn judge_headings(&self, reader: &Reader, head: &Row, body: &[Row]) {
        let joins = |column: &Column| {
            matches!(
                column,
                Column::Borders | Column::Partner | Column::Towards(_) | Column::Place { kind: Coordinates::Hex, .. }
            )
        };
        if !self.has(joins) {
            reader.error(&head.line, "no column holds the borders; head it Borders or Neighbours");
        }
        let filled: HashSet<usize> =
            body.iter().flat_map(|row| row.cells.iter().positions(|cell| !cell.is_empty())).collect();
        for (index, heading) in head.cells.iter().enumerate() {
            if matches!(self.columns[index], Column::Unknown | Column::Blank) && filled.contains(&index) {
                let which =
                    if heading.is_empty() { format!("{}, which has no heading,", index + 1) } else { quoted(heading) };
                reader.warn_at(
                    &head.line,
                    heading,
                    format!("the column {which} is no part of a map, so it is left out"),
                );
            }
        }
    }
}
