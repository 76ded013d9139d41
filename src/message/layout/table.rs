//! A spreadsheet's rows, known by their header: as CSV with any usual separator, pasted with tabs, or in Markdown.

use crate::text::fold;

const SEPARATORS: [u8; 4] = [b'\t', b';', b',', b'|'];
/// A longer line is no header.
const LONGEST_HEADER: usize = 1000;
/// A cell in quotes may run over this many lines.
const TALLEST_CELL: usize = 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Column {
    Faction,
    Piece,
    Order,
    From,
    Target,
    Amount,
    Turn,
    Battle,
    Winner,
    Result,
    Details,
}

/// Where a header has two names of one column, the earlier here is the column.
const NAMES: [(Column, &[&str]); 11] = [
    (Column::Faction, &["faction", "factionname", "nation", "team", "player", "name"]),
    (Column::Piece, &["banner", "bannerno", "bannernumber", "piece", "unit", "army"]),
    (Column::Order, &["order", "orders", "action", "command", "thisturn"]),
    (Column::From, &["from", "origin", "start"]),
    (Column::Target, &["target", "targetsection", "destination", "to", "whereto", "path", "square"]),
    (Column::Amount, &["amount", "points", "pts", "troops"]),
    (Column::Turn, &["turn"]),
    (Column::Battle, &["battle", "section", "game", "tile", "location"]),
    (Column::Winner, &["winner", "victor", "wonby"]),
    (Column::Result, &["result", "outcome"]),
    (Column::Details, &["details", "detail", "manner", "how", "type", "kind", "margin"]),
];

pub struct Table {
    separator: u8,
    /// Folded.
    header: Vec<String>,
    columns: Vec<(Column, usize)>,
}

pub struct Row<'a> {
    table: &'a Table,
    cells: Vec<String>,
}

fn split(line: &str, separator: u8) -> Vec<String> {
    let line = if separator == b'|' { line.trim().trim_start_matches('|') } else { line };
    // A space after the separator would hide a cell's opening quote.
    let separator_char = char::from(separator);
    let capacity = line.len() + 1;
    let line = line.replace(&format!("{separator_char} \""), &format!("{separator_char}\""));
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(separator).has_headers(false).flexible(true).buffer_capacity(capacity);
    let record = reader.from_reader(line.as_bytes()).into_records().next().and_then(Result::ok).unwrap_or_default();
    record.iter().map(tidy).collect()
}

/// Without what a spreadsheet adds to a value, or puts in place of none.
fn tidy(cell: &str) -> String {
    let cell = cell.trim().trim_start_matches('\'');
    let whole = cell
        .split_once(['.', ','])
        .filter(|(whole, zeros)| whole.parse::<u32>().is_ok() && ["0", "00"].contains(zeros));
    let is_none =
        fold(cell).is_empty() && !cell.contains('?') || ["n/a", "na", "none", "null"].contains(&&*cell.to_lowercase());
    if is_none { String::new() } else { whole.map_or(cell, |(whole, _)| whole).replace('\n', " ") }
}

impl Table {
    /// The table that `line` is the header of.
    pub fn headed_by(line: &str) -> Option<Self> {
        let separators = SEPARATORS.map(char::from);
        let cells =
            Some(line).filter(|line| line.len() <= LONGEST_HEADER && line.contains(separators))?.split(separators);
        // Splitting a line as CSV is slow, so most are ruled out first.
        cells.map(fold).filter(|cell| NAMES.iter().any(|(_, names)| names.contains(&&**cell))).nth(1)?;
        SEPARATORS.into_iter().filter(|separator| line.as_bytes().contains(separator)).find_map(|separator| {
            let header: Vec<String> = split(line, separator).iter().map(|cell| fold(cell)).collect();
            let place = |names: &[&str]| names.iter().find_map(|name| header.iter().position(|cell| cell == name));
            let columns = NAMES.iter().filter_map(|(column, names)| Some((*column, place(names)?))).collect();
            let table = Self { separator, header, columns };
            let has = |columns: &[Column]| columns.iter().any(|&column| table.place(column).is_some());
            let of_orders = table.holds_orders() && has(&[Column::Faction, Column::Piece, Column::Target]);
            (of_orders || has(&[Column::Battle]) && has(&[Column::Winner, Column::Result])).then_some(table)
        })
    }

    fn place(&self, column: Column) -> Option<usize> {
        self.columns.iter().find(|(known, _)| *known == column).map(|(_, place)| *place)
    }

    pub fn holds_orders(&self) -> bool {
        let has = |column| self.place(column).is_some();
        has(Column::Order) || has(Column::From) && has(Column::Target) && !has(Column::Winner) && !has(Column::Result)
    }

    pub fn has_order_column(&self) -> bool {
        self.place(Column::Order).is_some()
    }

    /// The row that `lines` open with, and how many of them it takes. A line with too few cells is no row.
    pub fn row(&self, lines: &[&str]) -> Option<(Row<'_>, usize)> {
        let opens_cell =
            lines.first()?.starts_with('"') || lines[0].contains(&format!("{}\"", char::from(self.separator)));
        let mut quotes = lines.iter().take(TALLEST_CELL).scan(0, |quotes, line| {
            *quotes += line.matches('"').count();
            Some(*quotes)
        });
        let height = quotes.position(|quotes| quotes % 2 == 0).filter(|_| opens_cell).map_or(1, |last| last + 1);
        let cells = split(&lines[..height].join("\n"), self.separator);
        let needed = [Column::Order, Column::Winner, Column::Result, Column::From]
            .into_iter()
            .find_map(|column| self.place(column))?;
        (cells.len() > needed.max(1)).then_some((Row { table: self, cells }, height))
    }
}

impl Row<'_> {
    /// Empty if the table has no such column.
    pub fn cell(&self, column: Column) -> &str {
        self.table.place(column).and_then(|place| self.cells.get(place)).map_or("", String::as_str)
    }

    pub fn is_empty(&self) -> bool {
        self.cells.iter().all(String::is_empty)
    }

    /// The filled cells of the other columns. A tick stands for its column's name, and a cross for nothing.
    pub fn remarks(&self) -> impl Iterator<Item = &str> {
        let others = self.table.header.iter().zip(&self.cells).enumerate();
        let others = others.filter(|(place, _)| self.table.columns.iter().all(|(_, known)| known != place));
        others.filter_map(|(_, (name, cell))| match fold(cell).as_str() {
            "" | "no" | "n" | "false" | "0" => None,
            _ if name.starts_with("condition") || ["if", "onlyif", "unless"].contains(&name.as_str()) => Some("if"),
            "yes" | "y" | "x" | "true" | "1" => Some(name.as_str()),
            _ => Some(cell.as_str()),
        })
    }

    /// The filled cells that the header has no column for.
    pub fn overflow(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().skip(self.table.header.len()).map(String::as_str).filter(|cell| !cell.is_empty())
    }
}
