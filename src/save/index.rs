//! Opens a save without reading its turns, by the `index` at its end: `TURN:LINES:BYTES` for each turn.

use super::format::{self, MOST_COMMANDS, TURNS_HEADER};
use crate::{
    document::Source,
    history::{Campaign, Line},
};
use itertools::Itertools;
use std::{fs::File, ops::Range, os::unix::fs::FileExt, sync::Arc};

/// Room for the index of the longest campaign.
const TAIL: u64 = 24 << 10;

/// `None` unless the file is laid out as it was written. Reading it whole then opens it, or says what is wrong.
pub(super) fn open(file: &Arc<File>, size: u64) -> Option<Campaign> {
    let tail = bytes_at(file, size.saturating_sub(TAIL)..size)?;
    let tail = String::from_utf8_lossy(&tail);
    let end = &tail[tail.rfind("\n[end]\n")?..];
    let index = end.lines().find_map(|line| line.strip_prefix("index = \"")?.strip_suffix('"'))?;
    let numbers = |turn: &str| turn.split(':').map_while(|number| number.parse::<u32>().ok()).collect_tuple();
    let turns: Vec<(u32, u32, u32)> = index.split_whitespace().map(numbers).collect::<Option<_>>()?;
    let commands: usize = turns.iter().map(|&(_, count, _)| count as usize).sum();
    if commands > MOST_COMMANDS || !turns.is_sorted_by(|earlier, later| earlier.0 < later.0) {
        return None;
    }
    let history: u64 = turns.iter().map(|&(_, _, bytes)| u64::from(bytes)).sum();
    let mut start = size.checked_sub(history + end.len() as u64)?;
    let head = String::from_utf8(bytes_at(file, 0..start)?).ok().filter(|head| head.ends_with(TURNS_HEADER))?;

    let mut lines = Vec::with_capacity(commands);
    for (turn, count, bytes) in turns {
        let range = start..start + u64::from(bytes);
        start = range.end;
        let file = file.clone();
        lines.extend(Line::unread(turn, count as usize, Box::new(move || lines_at(&file, range))));
    }
    format::read_around(&Source::new("", head + end), lines)
}

/// The lines between a turn's key and its closing quotes.
fn lines_at(file: &File, range: Range<u64>) -> Vec<String> {
    let text = bytes_at(file, range).and_then(|bytes| String::from_utf8(bytes).ok()).unwrap_or_default();
    text.lines().skip(1).map(String::from).collect()
}

fn bytes_at(file: &File, range: Range<u64>) -> Option<Vec<u8>> {
    let mut bytes = vec![0; usize::try_from(range.end - range.start).ok()?];
    file.read_exact_at(&mut bytes, range.start).ok().map(|()| bytes)
}
