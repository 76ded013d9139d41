//! A map of the game Domination: `[countries]` with a number, a name, a continent and a place, then `[borders]`.

use super::{Coordinates, Entry, Line, Link, Listing, Reader, words::Crossing};
use crate::text::name_error;
use itertools::Itertools;

/// `None` if the file is no such map.
pub fn read(reader: &Reader) -> Option<Listing> {
    reader.lines().find(|(_, text)| heading(text).as_deref() == Some("countries"))?;
    let (mut listing, mut part) = (Listing::default(), String::new());
    for (line, text) in reader.lines() {
        let words = text.split(';').next().unwrap_or_default().split_whitespace().collect_vec();
        match (heading(text), part.as_str(), &words[..]) {
            _ if listing.is_full() || reader.diagnostics.is_full() => break,
            (_, _, []) => {}
            (Some(heading), ..) => {
                if !["files", "countries", "borders"].contains(&heading.as_str()) {
                    reader.warn(&line, "this is no part of a map, so it is left out");
                }
                part = heading;
            }
            (_, "", ["name", name @ ..]) => {
                listing.title = Some(name.join(" ")).filter(|name| name_error(name).is_none());
            }
            (_, "countries", [id, rest @ ..]) => listing.add(country(reader, &line, id, rest)),
            (_, "borders", [from, others @ ..]) => {
                for to in others {
                    let ends = [from, to].map(|&id| id.to_owned());
                    listing.link(Link { ends, crossing: Crossing::Plain, line: line.clone() });
                }
            }
            _ => {}
        }
    }
    Some(listing)
}

fn heading(text: &str) -> Option<String> {
    Some(text.trim().strip_prefix('[')?.split_once(']')?.0.trim().to_lowercase())
}

fn country(reader: &Reader, line: &Line, id: &str, rest: &[&str]) -> Entry {
    let mut entry = Entry { id: Some(id.into()), ..Entry::on(line) };
    let numbers = rest.iter().skip(1).rev().take(3).take_while(|word| word.parse::<i32>().is_ok()).count();
    let (name, numbers) = rest.split_at(rest.len() - numbers);
    // The game shows an underscore as a space.
    entry.name = Some(name.join(" ").replace('_', " ")).filter(|name| !name.is_empty());
    match numbers {
        [_continent, x, y] => entry.place(reader, Coordinates::Point, &[x, y]),
        [_continent] => {}
        _ => reader.error(line, "a country has a number, a name, a continent, x and y, as in 1 Oakford 1 40 25"),
    }
    entry
}
