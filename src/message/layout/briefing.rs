//! A briefing that is sent back whole. Only its order form is read, since the rest lists orders that were never given.

use crate::text::fold;
use std::ops::Range;

/// Whether the line is this heading, in any of a report's formats.
fn is_heading(line: &str, heading: &str) -> bool {
    const LONGEST: usize = 60;
    let untagged = || ["[b]", "[/b]", "[u]", "[/u]"].iter().fold(line.to_owned(), |line, tag| line.replace(tag, ""));
    line.len() < LONGEST && fold(line).contains(heading) && fold(&untagged()) == heading
}

/// The stretches of `lines` that belong to a briefing and not to its form, in order.
pub fn around_forms(lines: &[&str]) -> Vec<Range<usize>> {
    let mut stretches = Vec::new();
    let mut start = 0;
    let mut dice = None;
    for (index, line) in lines.iter().enumerate() {
        if line.contains(", briefing for ") {
            start = index;
        } else if is_heading(line, "yourorderform") {
            stretches.push(start..index + 1);
            start = index + 1;
            dice = None;
        } else if !stretches.is_empty() && is_heading(line, "thedice") {
            dice = Some(index);
        } else if let Some(first) = dice.take_if(|_| fold(line).starts_with("end")) {
            stretches.push(first..index + 1);
            start = index + 1;
        }
    }
    stretches
}
