//! The lines of a briefing that a general fills in and sends back.

use super::words::faction_sign;
use crate::names::{FactionId, Names};
use std::borrow::Cow;

/// A line of the form with a sign in place of its faction's name, since that may look like markup or like an order.
pub(super) fn with_faction_sign<'a>(line: &'a str, names: &Names) -> Cow<'a, str> {
    /// Quote marks and tags before the name take no more bytes.
    const MARGIN: usize = 40;
    let opens_form = |rest: &str| {
        let numbered = rest.strip_prefix(' ').map(|rest| rest.trim_start_matches(|c: char| c.is_ascii_digit()));
        let numbered = numbered.filter(|after| after.len() + 1 < rest.len());
        rest.starts_with(':')
            || rest.starts_with(" capital:")
            || numbered.is_some_and(|after| after.starts_with(':') || after.starts_with(" (in "))
    };
    let is_margin =
        |before: &str| before.ends_with([']', '>', '`']) || before.chars().all(|c| c == '>' || c.is_whitespace());
    let found = |faction: FactionId| {
        let name = &names.faction(faction).name;
        let mut starts = (0..=MARGIN).filter(|&start| line.get(start..).is_some_and(|rest| rest.starts_with(name)));
        let start = starts.find(|&start| is_margin(&line[..start]) && opens_form(&line[start + name.len()..]))?;
        Some((name.len(), start, faction))
    };
    match names.faction_ids().filter(|&faction| line.contains(&names.faction(faction).name)).filter_map(found).max() {
        Some((length, start, faction)) => {
            format!("{}{}{}", &line[..start], faction_sign(faction), &line[start + length..]).into()
        }
        None => line.into(),
    }
}
