//! From the entries to a map file.

use super::{
    EXAMPLE, Entry, Line, Link, Listing, MOST_BORDERS, Purpose, Reader,
    borders::Finder,
    hexes,
    line::read_head,
    words::{self, Crossing, bare_words, is_id_like, without_fraction},
};
use crate::{
    map::{Keys, MOST_SECTIONS, Map, PerSection, Section, SectionId, build::id_fault, lookup::id_key},
    sorting::OrderBy,
    text::name_error,
};
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet};

/// A border as one entry names it.
struct Side {
    ends: [SectionId; 2],
    crossing: Crossing,
    /// False where it is only named for its river or bridge.
    joins: bool,
    line: Line,
}

pub fn map_file(reader: &Reader, listing: Listing, purpose: &Purpose) -> Option<String> {
    if listing.is_full() {
        let last = listing.links.last().map(|link| &link.line).or(listing.entries.last().map(|entry| &entry.line))?;
        reader
            .error(last, if listing.sections.len() > MOST_SECTIONS { too_many_sections() } else { too_many_borders() });
        return None;
    }
    let Listing { title, mut entries, pairs, links, one_sided, .. } = listing;
    if pairs {
        add_partners(reader, &mut entries);
    }
    let name = purpose.name.map(String::from).or(title).unwrap_or(purpose.fallback_name.into());
    let mut map = Map::with_room(name, entries.len());
    let owners = add_sections(reader, &mut map, &entries, pairs)?;
    let sides = read_sides(reader, &map, &mut entries, &owners, links)?;
    let (mut keys, firsts) = describe(&mut map, &entries, &owners);
    let line_of = |at: SectionId| &entries[firsts[at]].line;
    map.join_hexes().into_iter().for_each(|(at, fault)| reader.error(line_of(at), fault));
    join(reader, &mut map, &sides);
    if reader.diagnostics.has_errors() {
        return None;
    }
    if map.ids().all(|at| map[at].borders.is_empty()) {
        reader.error(&entries[0].line, format!("no line names a border; write each as in {EXAMPLE}"));
        return None;
    }
    if purpose.hexes {
        give_hexes(reader, &mut map).map_err(|(at, fault)| reader.error(line_of(at), fault)).ok()?;
    }
    for island in map.lands().iter().skip(1) {
        reader.warn(line_of(island[0]), map.island_fault(island));
    }
    if !pairs && !one_sided {
        let named = sides.iter().filter(|side| side.joins).map(|side| (side.ends, side)).collect_vec();
        for (side, warning) in map.one_sided(&named) {
            reader.warn_at(&side.line, &map[side.ends[1]].id, warning);
        }
        borders_as_typed(&map, &sides, &mut keys);
    }
    Some(map.to_file(purpose.rules, &keys))
}

/// Gives the sections what their entries say of them. Returns their features, and the index of each one's first entry.
fn describe(map: &mut Map, entries: &[Entry], owners: &[SectionId]) -> (PerSection<Keys>, PerSection<usize>) {
    let (mut keys, mut firsts) = (PerSection::<Keys>::new(map), PerSection::new(map));
    for (index, (entry, &at)) in entries.iter().zip(owners).enumerate().rev() {
        let section = &mut map.sections[at.index()];
        section.terrain = entry.terrain.unwrap_or(section.terrain);
        section.edge |= entry.edge;
        keys[at].extend(entry.keys.iter().cloned());
        firsts[at] = index;
    }
    (keys, firsts)
}

/// The file names each border where the list did, so that `map check` sees the same slips.
fn borders_as_typed(map: &Map, sides: &[Side], keys: &mut PerSection<Keys>) {
    let mut typed: PerSection<Vec<&str>> = PerSection::new(map);
    for [from, to] in sides.iter().filter(|side| side.joins).map(|side| side.ends).unique() {
        typed[from].push(&map[to].id);
    }
    for (at, ids) in typed.iter() {
        keys[at].push(("borders", (!ids.is_empty()).then(|| ids.clone()).into()));
    }
}

fn too_many_sections() -> String {
    format!("a map has at most {MOST_SECTIONS} sections, and this is one more")
}

fn too_many_borders() -> String {
    format!("a list has at most {MOST_BORDERS} borders, and this is one more")
}

/// In a list of pairs, a section may only ever be the second of a pair.
fn add_partners(reader: &Reader, entries: &mut Vec<Entry>) {
    let mut partners = Vec::new();
    for entry in entries.iter_mut() {
        let Some(text) = entry.borders.first().cloned() else {
            reader.error(&entry.line, "a border joins two sections, and this names one");
            continue;
        };
        entry.crossings.iter_mut().for_each(|(_, listed)| listed.clone_from(&text));
        let mut partner = Entry::on(&entry.line);
        match bare_words(&text).find(|word| is_id_like(word)) {
            _ if entry.id.is_some() && entry.name.is_some() => read_head(reader, &mut partner, &text, true),
            id if entry.id.is_some() => partner.id = Some(without_fraction(id.unwrap_or(text.trim())).into()),
            _ => {
                let is_note = |(_, note): &(&str, &str)| bare_words(note).any(|word| words::crossing(word).is_some());
                let name = text.rsplit_once('(').filter(is_note).map_or(text.as_str(), |(name, _)| name);
                partner.name = Some(name.trim_matches([' ', '~', '=', ',', ';', '"']).into());
            }
        }
        partners.push(partner);
    }
    entries.extend(partners);
    entries
        .order_by_key(|entry| (entry.id.as_ref().map(|id| id.parse::<u64>().unwrap_or(u64::MAX)), entry.line.number));
}

/// Returns the section of each entry. Those without an id are numbered.
fn add_sections(reader: &Reader, map: &mut Map, entries: &[Entry], pairs: bool) -> Option<Vec<SectionId>> {
    let mut known: BTreeMap<String, (SectionId, usize)> = BTreeMap::new();
    let ids: BTreeSet<_> = entries.iter().filter_map(|entry| entry.id.as_deref().map(id_key)).collect();
    let mut numbers = (1_usize..).map(|number| number.to_string()).filter(|number| !ids.contains(number.as_str()));
    let mut owners = Vec::new();
    for entry @ Entry { line, name, at, hex, .. } in entries {
        if let Some(&(section, first)) = known.get(&entry.identity()) {
            if !pairs {
                let what = entry.id.as_ref().or(name.as_ref()).map_or("", String::as_str);
                reader.error(line, format!("there is a section {what} already, on line {first}; give each one line"));
            }
            owners.push(section);
            continue;
        }
        if known.len() == MOST_SECTIONS {
            reader.error(line, too_many_sections());
            return None;
        }
        let id = entry.id.clone().or_else(|| numbers.next())?;
        if let Some(fault) = id_fault(&id) {
            reader.error_at(line, &id, fault);
        }
        match name.as_deref().map(|name| (name, name_error(name))) {
            Some((name, Some(fault))) => reader.error_at(line, name, fault),
            None if entry.id.is_none() => reader.error(line, "this line names no section before its borders"),
            _ => {}
        }
        let section = map.add(Section { name: name.clone(), at: *at, hex: *hex, ..Section::bare(id) });
        known.insert(entry.identity(), (section, line.number));
        owners.push(section);
    }
    if entries.is_empty() && !reader.diagnostics.has_errors() {
        reader.diagnostics.error(None, format!("there is no section in it; write each as in {EXAMPLE}"));
    }
    (!entries.is_empty()).then_some(owners)
}

fn read_sides(
    reader: &Reader,
    map: &Map,
    entries: &mut [Entry],
    owners: &[SectionId],
    links: Vec<Link>,
) -> Option<Vec<Side>> {
    let finder = Finder::new(map);
    let mut sides = Vec::new();
    for Link { ends, crossing, line } in links.into_iter().take_while(|_| !reader.diagnostics.is_full()) {
        let find = |id: String| finder.id(&id).ok_or_else(|| reader.error_at(&line, &id, map.unknown(&id, &[])));
        if let [Ok(from), Ok(to)] = ends.map(find) {
            sides.push(Side { ends: [from, to], crossing, joins: true, line });
        }
    }
    for (entry, &from) in entries.iter_mut().zip(owners) {
        let borders = std::mem::take(&mut entry.borders).into_iter().map(|text| (Crossing::Plain, text));
        for (least, text) in borders.chain(std::mem::take(&mut entry.crossings)) {
            for (to, crossing) in finder.read(reader, entry, &text) {
                let (crossing, joins) = (crossing.max(least), least == Crossing::Plain);
                sides.push(Side { ends: [from, to], crossing, joins, line: entry.line.clone() });
            }
            if sides.len() > MOST_BORDERS {
                reader.error(&entry.line, too_many_borders());
                return None;
            }
        }
    }
    for Side { ends: [at, _], line, .. } in sides.extract_if(.., |side| side.ends[0] == side.ends[1]) {
        reader.error_at(&line, &map[at].id, format!("{} cannot border itself", map.title(at)));
    }
    Some(sides)
}

fn join(reader: &Reader, map: &mut Map, sides: &[Side]) {
    sides.iter().filter(|side| side.joins).for_each(|side| map.join(side.ends[0], side.ends[1]));
    map.sort_borders();
    for &Side { ends: [from, to], crossing, ref line, .. } in
        sides.iter().filter(|side| side.crossing != Crossing::Plain)
    {
        if map.border(from, to).is_none() {
            let what = if crossing == Crossing::Bridge { "bridge" } else { "river" };
            let fault = format!("this {what} is on no border: {} does not border {}", map[from].id, map[to].id);
            reader.error_at(line, &map[to].id, fault);
        }
        map.river(from, to);
        if crossing == Crossing::Bridge {
            map.bridge(from, to);
        }
    }
}

fn give_hexes(reader: &Reader, map: &mut Map) -> Result<(), (SectionId, String)> {
    let Some(lacking) = map.ids().find(|&at| map[at].hex.is_none()) else { return Ok(()) };
    if map.ids().any(|at| map[at].hex.is_some()) {
        return Err((
            lacking,
            format!("{} has no hex, and others have; give one to all or to none", map.title(lacking)),
        ));
    }
    let hexes = hexes::place(map).map_err(|at| {
        let advice = "check them and its neighbours', or give every section its hex as q and r";
        (at, format!("the borders of {} do not fit on a map of hexes; {advice}", map.title(at)))
    })?;
    hexes.iter().for_each(|(at, hex)| map.sections[at.index()].hex = *hex);
    let doubt = "the hexes were worked out from the borders, so the map may lie turned or mirrored";
    reader.diagnostics.warn(None, format!("{doubt}; `wartable map draw` shows it"));
    Ok(())
}
