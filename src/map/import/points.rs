//! A table with a pixel in each section of a picture.

use super::{
    Coordinates, Reader,
    columns::{Column, column},
    record::Row,
    sheet::{MOST_ABOVE, SEPARATORS, rows},
    words::{number, without_fraction},
};
use crate::{
    document::{Diagnosis, Read, Source},
    map::{MOST_SECTIONS, Map, build::id_fault},
    text::{name_error, quoted},
};
use itertools::Itertools;

const WANTED: &str = "give a table with the headings Id, X and Y, and a row such as 38,410,275 for each section";
/// A row for each section needs a fraction of it.
const LARGEST: usize = 2 << 20;

pub struct Point {
    /// `None` marks what is no section.
    pub id: Option<String>,
    pub name: Option<String>,
    pub at: [u32; 2],
}

/// Which column holds what.
struct Columns {
    id: usize,
    name: Option<usize>,
    at: [usize; 2],
}

impl Columns {
    fn headed(headings: &[String]) -> Option<Self> {
        let columns = headings.iter().map(|heading| column(heading, &[])).collect_vec();
        let find = |wanted: Column| columns.iter().position(|column| *column == wanted);
        let axis = |axis| find(Column::Place { kind: Coordinates::Point, axis: Some(axis) });
        let id = find(Column::Id).or_else(|| find(Column::Section)).or_else(|| find(Column::Name))?;
        Some(Self { id, name: find(Column::Name).filter(|&name| name != id), at: [axis(0)?, axis(1)?] })
    }
}

/// With a `typed` map, each row names one of its sections, and gets that section's id.
pub fn points(source: &Source, typed: Option<&Map>) -> Result<Read<Vec<Point>>, Diagnosis> {
    if source.text.contains('\0') || source.text.len() > LARGEST {
        return Err(source.fault(&format!("this is no table of points saved as CSV; {WANTED}")));
    }
    let tables = SEPARATORS.into_iter().chain([b' ']).map(|separator| table(&source.text, separator));
    let (columns, head, body) = tables
        .flatten()
        .min_by_key(|(_, head, _)| head.is_none())
        .ok_or_else(|| source.fault(&format!("no points were found; {WANTED}")))?;
    source.scan(|diagnostics| {
        let reader = Reader { text: &source.text, diagnostics, features: &[] };
        let body = body.iter().filter(|row| head.as_ref().is_none_or(|head| head.cells != row.cells));
        let points = body.take_while(|_| !diagnostics.is_full()).filter_map(|row| point(&reader, &columns, row, typed));
        let points = points.collect_vec();
        if !diagnostics.has_errors() && (points.len() > MOST_SECTIONS || points.iter().all(|point| point.id.is_none()))
        {
            diagnostics.error(None, format!("a map has from 1 to {MOST_SECTIONS} sections; {WANTED}"));
        }
        Some(points)
    })
}

/// Its columns, its row of headings if it has one, and the rows below.
fn table(text: &str, separator: u8) -> Option<(Columns, Option<Row>, Vec<Row>)> {
    let mut rows = rows(text, separator);
    if separator == b' ' {
        rows.iter_mut().for_each(|row| row.cells.retain(|cell| !cell.is_empty()));
    }
    let headed =
        rows.iter().take(MOST_ABOVE).enumerate().find_map(|(at, row)| Some((at, Columns::headed(&row.cells)?)));
    if let Some((head, columns)) = headed {
        let body = rows.split_off(head + 1);
        return Some((columns, rows.pop(), body));
    }
    let is_point = matches!(&rows.first()?.cells[..], [_, x, y] if number(x).and(number(y)).is_some());
    is_point.then_some((Columns { id: 0, name: None, at: [1, 2] }, None, rows))
}

fn point(reader: &Reader, columns: &Columns, Row { line, cells }: &Row, typed: Option<&Map>) -> Option<Point> {
    let cell = |index: usize| cells.get(index).map_or("", String::as_str);
    // A spreadsheet takes a bare dash for a formula, so people put an apostrophe before it.
    let written = without_fraction(cell(columns.id).trim_start_matches('\''));
    let is_note = columns.at.iter().all(|&index| cell(index).is_empty()) && id_fault(written).is_some();
    if is_note || written.to_lowercase().starts_with("total") {
        reader.warn(line, "this row is no point, so it is left out");
        return None;
    }
    let refuse = |word: &str, fault: String| reader.error_at(line, word, fault);
    let id = match typed {
        _ if written.is_empty() => Err("this point has no id; write - if it marks no section".into()),
        _ if written.chars().all(|c| "-–—−".contains(c)) => Ok(None),
        Some(map) => map.find(written).map(|section| Some(map[section].id.clone())),
        None => id_fault(written).map_or_else(|| Ok(Some(written.into())), Err),
    };
    let id = id.map_err(|fault| refuse(written, fault));
    let [x, y] = columns.at.map(|index| pixels(cell(index), written).map_err(|fault| refuse(cell(index), fault)));
    let name = columns.name.map(cell).filter(|name| !name.is_empty());
    if let Some((name, fault)) = name.and_then(|name| Some((name, name_error(name)?))) {
        refuse(name, fault);
    }
    Some(Point { id: id.ok()?, name: name.map(String::from), at: [x.ok()?, y.ok()?] })
}

fn pixels(cell: &str, id: &str) -> Result<u32, String> {
    let text = cell.trim_end_matches("px").replace([' ', '\'', '’'], "");
    let has_groups = text.split_once(['.', ',']).is_some_and(|(whole, rest)| whole.len() <= 2 && rest.len() == 3);
    match number(&text) {
        _ if has_groups => {
            Err(format!("{} may be thousands or a fraction; write whole pixels, as in 1250", quoted(cell)))
        }
        Some(pixels) if pixels >= 0.0 => Ok(pixels as u32),
        Some(_) => Err(format!("point {id} is outside the picture; X and Y count from 0, at its top left corner")),
        None if cell.is_empty() => Err(format!("point {id} needs both X and Y")),
        None => Err(format!("{} is no number of pixels", quoted(cell))),
    }
}
