//! A table from a spreadsheet that was saved as CSV. It is rewritten as TOML, so that one reader judges both.

use super::Die;
use crate::{
    document::{Diagnostics, Rewrite, Source},
    form::Terms,
    text::{fold, quoted, suggest_among, whole_number},
};
use itertools::Itertools;
use serde_json::{Map, Value as Json, json};
use std::{ops::Range, path::Path};

const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];
/// Far more than the 36 results of a D66 need.
const MOST_LINES: usize = 2000;
const ROW_KEYS: [&str; 3] = ["roll", "name", "text"];
/// `what` is an effect's `name`, since a row has one too.
const EFFECT_KEYS: [&str; 11] =
    ["do", "what", "amount", "times", "on", "until", "against", "if", "unless", "otherwise", "flaw"];

struct Line {
    span: Range<usize>,
    cells: Vec<String>,
}

pub fn is_one(source: &Source) -> bool {
    let extension = Path::new(&source.name).extension().unwrap_or_default();
    ["csv", "tsv"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// The key that a heading stands for.
fn key(heading: &str) -> Option<&'static str> {
    match &*fold(heading) {
        "d3" | "d6" | "d66" | "die" | "dice" => Some("roll"),
        "event" | "title" => Some("name"),
        "description" | "effect" => Some("text"),
        heading => ROW_KEYS.into_iter().chain(EFFECT_KEYS).find(|key| *key == heading),
    }
}

/// Those that say something, from the headings on. Titles above those are passed over.
fn lines(text: &str, separator: u8) -> Vec<Line> {
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let line = |record: csv::StringRecord| {
        let rest = text.get(record.position()?.byte() as usize..)?.trim_start_matches('\n');
        let start = text.len() - rest.len();
        let cells = record.iter().map(|cell| cell.trim().to_owned()).collect_vec();
        let span = start..start + rest.find('\n').unwrap_or(rest.len());
        cells.iter().any(|cell| !cell.is_empty()).then_some(Line { span, cells })
    };
    let is_head = |line: &Line| {
        line.cells.iter().any(|cell| key(cell) == Some("roll"))
            && line.cells.iter().filter(|cell| !cell.is_empty()).count() > 1
    };
    reader.into_records().flatten().filter_map(line).take(MOST_LINES + 1).skip_while(|line| !is_head(line)).collect()
}

/// A line without a roll adds an effect to the row above.
pub fn rewrite(source: &Source, notes: &Diagnostics) -> Option<Rewrite> {
    let tries = SEPARATORS.into_iter().map(|separator| lines(&source.text, separator));
    let Some(lines) = tries.into_iter().find(|lines| !lines.is_empty()) else {
        notes.error(None, "no line has the columns' headings; start with one such as roll,name,text,do,amount".into());
        return None;
    };
    let (head, body) = lines.split_first()?;
    if body.len() >= MOST_LINES {
        notes.error(None, format!("a table has fewer than {MOST_LINES} lines"));
    }
    check_headings(head, notes);
    let mut rows = Vec::new();
    for line in body {
        let [row, effect] = parts(head, line, notes);
        if rows.is_empty() && row.is_empty() {
            notes.error(Some(line.span.clone()), "this effect belongs to no row; give it a roll and a text".into());
        }
        rows.extend((!row.is_empty()).then_some(("[[row]]", row, &line.span)));
        rows.extend((!effect.is_empty()).then_some(("[[row.effects]]", effect, &line.span)));
    }
    let highest = |roll: &str| roll.rsplit(|c: char| !c.is_ascii_digit()).next()?.parse::<u16>().ok();
    let highest = rows.iter().filter_map(|(_, row, _)| highest(row.get("roll")?.as_str()?)).max().unwrap_or(6);
    let named = Die::ALL.iter().find(|die| head.cells.iter().any(|cell| cell.eq_ignore_ascii_case(die.id())));
    let die = named.copied().unwrap_or(match highest {
        ..=3 => Die::D3,
        4..=10 => Die::D6,
        _ => Die::D66,
    });
    let name = Path::new(&source.name).file_stem().unwrap_or_default().to_string_lossy();
    let mut rewrite = Rewrite::default();
    rewrite.add("", &json!({ "name": name, "die": die.id() }), head.span.clone());
    rows.into_iter().for_each(|(header, keys, span)| rewrite.add(header, &keys.into(), span.clone()));
    (!notes.has_errors()).then_some(rewrite)
}

fn check_headings(head: &Line, notes: &Diagnostics) {
    let known = ROW_KEYS.into_iter().chain(EFFECT_KEYS).collect_vec();
    let error = |message| notes.error(Some(head.span.clone()), message);
    for unknown in head.cells.iter().filter(|cell| !cell.is_empty() && key(cell).is_none()) {
        error(format!("unknown column {}{}", quoted(unknown), suggest_among(unknown, &known)));
    }
    for twice in head.cells.iter().filter_map(|cell| key(cell)).duplicates() {
        error(format!("two columns stand for `{twice}`; keep one"));
    }
}

/// The keys of a line's row, and those of its effect.
fn parts(head: &Line, line: &Line, notes: &Diagnostics) -> [Map<String, Json>; 2] {
    let [mut row, mut effect] = [Map::new(), Map::new()];
    for (column, cell) in line.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
        let Some(heading) = head.cells.get(column).filter(|heading| !heading.is_empty()) else {
            let message = format!("{} stands under no heading; put a text with commas in quotes", quoted(cell));
            notes.error(Some(line.span.clone()), message);
            break;
        };
        let Some(key) = key(heading) else { continue };
        let part = if ROW_KEYS.contains(&key) { &mut row } else { &mut effect };
        part.insert(if key == "what" { "name" } else { key }.into(), value(key, cell));
    }
    [row, effect]
}

/// A cell that does not fit its key stays text, for the reader to refuse.
fn value(key: &str, cell: &str) -> Json {
    match (key, &*cell.to_lowercase()) {
        // A spreadsheet takes 1-2 for a date, so people write "1 to 2".
        ("roll", roll) => json!(roll.replace(" to ", "-")),
        ("what", _) => cell.split('|').map(str::trim).collect(),
        ("amount", _) => whole_number(&cell.replace('−', "-")).map_or(json!(cell), Json::from),
        ("otherwise" | "flaw", "true" | "yes" | "x") => json!(true),
        ("otherwise" | "flaw", "false" | "no") => json!(false),
        _ => json!(cell),
    }
}
