//! The map file.

use super::{Border, DIRECTIONS, Hex, MOST_SECTIONS, Map, Section, SectionId, Terrain, id_key};
use crate::{
    document::{Node, Table},
    text::quoted,
};

use std::collections::BTreeMap;

const LONGEST_ID: usize = 16;

/// Reads the keys that a rule set adds to a section.
pub type Features<'a> = dyn FnMut(SectionId, &Table) + 'a;

/// A section's lists of other sections, kept until every id is known.
struct Links<'d> {
    from: SectionId,
    hex: Option<Node<'d>>,
    borders: Vec<Node<'d>>,
    rivers: Vec<Node<'d>>,
    bridges: Vec<Node<'d>>,
}

impl Map {
    /// Reads as much as makes sense, so that a setup can be checked against a faulty map too.
    pub fn read(table: &Table, features: &mut Features) -> Option<Self> {
        let name = table.require("name", "name = \"Vale\"").and_then(|node| node.name());
        let mut map = Self { name: name.unwrap_or_default(), ..Self::default() };
        table.get("rules").and_then(|node| node.text());
        let starts = table.get("starts");
        let listed = table.require("section", "a [[section]] for each")?;
        let sections = listed.items();
        if !(1..=MOST_SECTIONS).contains(&sections.len()) {
            return listed.refuse(format!("a map has from 1 to {MOST_SECTIONS} sections, not {}", sections.len()));
        }
        let links: Vec<Links> =
            sections.iter().filter_map(|node| node.table(|table| map.read_section(table, features))).collect();
        map.link_hexes(&links);
        map.link(&links);
        for (factions, sections) in starts.map(|node| node.entries()).unwrap_or_default() {
            map.read_starts(factions, sections);
        }
        Some(map)
    }

    /// The section that a file names, by id or name.
    pub fn section_at(&self, node: Node) -> Option<SectionId> {
        self.find(node.word()?).map_err(|fault| node.error(fault)).ok()
    }

    fn read_section<'d>(&mut self, table: &Table<'d>, features: &mut Features) -> Option<Links<'d>> {
        let from = SectionId(self.sections.len() as u16);
        let id = table.require("id", "id = 38").and_then(|node| self.read_id(node));
        let section = Section {
            id: id.unwrap_or("?").into(),
            name: table.get("name").and_then(|node| node.name()),
            terrain: table.get("terrain").and_then(|node| node.one_of(&Terrain::ALL, Terrain::id)).unwrap_or_default(),
            borders: Vec::new(),
            edge: table.flag("edge").unwrap_or(false),
            at: table.get("at").and_then(read_point),
            hex: table.get("hex").and_then(read_hex),
        };
        if let Some(id) = id {
            self.by_id.insert(id_key(id), from);
        }
        self.sections.push(section);
        features(from, table);
        Some(Links {
            from,
            hex: table.get("hex"),
            borders: table.items("borders"),
            rivers: table.items("rivers"),
            bridges: table.items("bridges"),
        })
    }

    fn read_id<'d>(&self, node: Node<'d>) -> Option<&'d str> {
        let id = node.word()?;
        let fit =
            id.starts_with(char::is_alphanumeric) && id.chars().all(|c| c.is_alphanumeric() || "-_. ".contains(c));
        if !fit || id.chars().count() > LONGEST_ID {
            node.refuse(format!(
                "{} cannot be an id: use up to {LONGEST_ID} letters and digits, as in 38 or C4",
                quoted(id)
            ))
        } else if self.by_id(id).is_some() {
            node.refuse(format!("there is a section {id} already; give each section its own id"))
        } else {
            Some(id)
        }
    }

    fn link_hexes(&mut self, links: &[Links]) {
        let mut by_hex = BTreeMap::new();
        for (from, node, hex) in links.iter().filter_map(|link| Some((link.from, link.hex?, self[link.from].hex?))) {
            if let Some(other) = by_hex.insert(hex, from) {
                node.error(format!("section {} is on this hex already", self[other].id));
            }
        }
        for (hex, from) in &by_hex {
            let touching = (0..DIRECTIONS.len()).filter_map(|direction| by_hex.get(&hex.towards(direction)));
            self.sections[from.index()].borders.extend(touching.map(|&to| Border { to, river: false, bridge: false }));
        }
    }

    /// Borders come first, then rivers, then bridges: each needs the one before, named on either side.
    fn link(&mut self, links: &[Links]) {
        for Links { from, borders, .. } in links {
            for &node in borders {
                match self.section_at(node) {
                    Some(to) if to == *from => node.error("a section cannot border itself"),
                    Some(to) => {
                        for (here, to) in [(*from, to), (to, *from)] {
                            self.sections[here.index()].borders.push(Border { to, river: false, bridge: false });
                        }
                    }
                    None => {}
                }
            }
        }
        for section in &mut self.sections {
            section.borders.sort_by_key(|border| border.to);
            section.borders.dedup_by_key(|border| border.to);
        }
        for Links { from, rivers, .. } in links {
            for &node in rivers {
                if let Some(Border { to, .. }) = self.border_at(*from, node) {
                    self.mark(*from, to, |border| border.river = true);
                    self.mark(to, *from, |border| border.river = true);
                }
            }
        }
        for Links { from, bridges, .. } in links {
            for &node in bridges {
                match self.border_at(*from, node) {
                    Some(Border { to, river: true, .. }) => self.mark(*from, to, |border| border.bridge = true),
                    Some(Border { to, .. }) => {
                        node.error(format!("this bridge crosses no river; add {} to `rivers`", self[to].id));
                    }
                    None => {}
                }
            }
        }
    }

    fn border_at(&self, from: SectionId, node: Node) -> Option<Border> {
        let to = self.section_at(node)?;
        self.border(from, to).or_else(|| {
            node.refuse(format!("{} does not border {1}; add {1} to `borders`", self[from].id, self[to].id))
        })
    }

    fn mark(&mut self, from: SectionId, to: SectionId, mark: impl Fn(&mut Border)) {
        self.sections[from.index()].borders.iter_mut().filter(|border| border.to == to).for_each(mark);
    }

    fn read_starts(&mut self, factions: &str, node: Node) {
        let listed = node.items();
        if factions.parse() != Ok(listed.len()) {
            return node.error("the key must be the number of sections in its list, as in 2 = [5, 40]");
        }
        let sections = listed.iter().filter_map(|&node| self.section_at(node)).collect();
        self.starts.insert(listed.len(), sections);
    }
}

fn read_hex(node: Node) -> Option<Hex> {
    let reach = -(MOST_SECTIONS as i32)..=MOST_SECTIONS as i32;
    match node.items()[..] {
        [q, r] => q.number(reach.clone()).zip(r.number(reach)).map(|(q, r)| Hex([q, r])),
        _ => node.refuse("`hex` must be two whole numbers, as in hex = [1, -2]"),
    }
}

fn read_point(node: Node) -> Option<[f64; 2]> {
    match node.items()[..] {
        [x, y] => x.real().zip(y.real()).map(Into::into),
        _ => node.refuse("`at` must be two numbers, as in at = [4, 2]"),
    }
}
