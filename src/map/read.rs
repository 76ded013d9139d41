//! The map file.

use super::{Border, Hex, MOST_SECTIONS, Map, Outline, Section, SectionId, Terrain, build::id_fault};
use crate::{
    document::{Node, Table},
    text::quoted,
};

/// After this many unknown sections the rest get no suggestion, since each costs a search of the whole map.
const MOST_MENDED: usize = 30;

/// Reads the keys that a rule set adds to a section.
pub type Features<'a> = dyn FnMut(SectionId, &Table) + 'a;

/// Where a file says what, so that a later check can point at it.
#[derive(Default)]
pub struct Places<'d> {
    /// Each section's `id`, in map order, unless that was refused.
    pub ids: Vec<Option<Node<'d>>>,
    /// Each border that a section names.
    pub borders: Vec<([SectionId; 2], Node<'d>)>,
    /// Each section in `starts`.
    pub starts: Vec<(SectionId, Node<'d>)>,
    /// How many unknown sections have been given a suggestion.
    unknown: usize,
}

/// A section's lists of other sections, kept until every id is known.
struct Links<'d> {
    from: SectionId,
    id: Option<Node<'d>>,
    hex: Option<Node<'d>>,
    borders: Vec<Node<'d>>,
    rivers: Vec<Node<'d>>,
    bridges: Vec<Node<'d>>,
    settled: Vec<Node<'d>>,
}

impl Map {
    /// Reads as much as makes sense, so that a setup can be checked against a faulty map too.
    pub fn read(table: &Table, features: &mut Features) -> Option<Self> {
        Self::read_with_places(table, features).map(|(map, _)| map)
    }

    pub fn read_with_places<'d>(table: &Table<'d>, features: &mut Features) -> Option<(Self, Places<'d>)> {
        let name = table.name("Vale");

        // The caller has picked the rule set, so this key need only be text.
        table.get("rules").and_then(|node| node.text());
        let picture = table.get("picture").and_then(|node| node.text()).map(String::from);
        let picture_has_ids = table.flag("picture_has_ids").unwrap_or(false);
        let sea = table.items("sea").into_iter().filter_map(read_point).collect();
        let starts = table.get("starts");
        let listed = table.require("section", "a [[section]] for each")?;
        let sections = listed.items();
        if !(1..=MOST_SECTIONS).contains(&sections.len()) {
            return listed.refuse(format!("a map has from 1 to {MOST_SECTIONS} sections, not {}", sections.len()));
        }
        let mut map = Self::with_room(name.unwrap_or_default(), sections.len());
        map.picture = picture;
        map.picture_has_ids = picture_has_ids;
        map.sea = sea;
        let mut links = Vec::with_capacity(sections.len());
        links.extend(sections.iter().filter_map(|node| node.table(|table| Some(map.read_section(table, features)))));
        let mut places = Places { ids: links.iter().map(|link| link.id).collect(), ..Places::default() };
        for (at, fault) in map.join_hexes() {
            if let Some(node) = links[at.index()].hex {
                node.error(fault);
            }
        }
        map.link(&links, &mut places);
        for (factions, sections) in starts.map(|node| node.entries()).unwrap_or_default() {
            map.read_starts(factions, sections, &mut places);
        }
        Some((map, places))
    }

    /// The section that a file names, by id or name.
    pub fn section_at(&self, node: Node) -> Option<SectionId> {
        node.accept(self.find(node.word()?))
    }

    /// The same, for the map's own lists, which may all be wrong.
    fn listed_at(&self, node: Node, places: &mut Places) -> Option<SectionId> {
        let typed = node.word()?;
        if let Some(section) = self.by_id(typed) {
            return Some(section);
        }
        match self.candidates(typed)[..] {
            [section] => Some(section),
            _ if places.unknown >= MOST_MENDED => node.refuse(format!("no section {}", quoted(typed))),
            _ => {
                places.unknown += 1;
                self.section_at(node)
            }
        }
    }

    fn read_section<'d>(&mut self, table: &Table<'d>, features: &mut Features) -> Links<'d> {
        let id = table.require("id", "id = 38").and_then(|node| Some((node, self.read_id(node)?)));
        let from = self.add(Section {
            id: id.map_or("?", |(_, id)| id).into(),
            name: table.get("name").and_then(|node| node.name()),
            terrain: table.get("terrain").and_then(|node| node.one_of(&Terrain::ALL, Terrain::id)).unwrap_or_default(),
            borders: Vec::new(),
            edge: table.flag("edge").unwrap_or(false),
            at: table.get("at").and_then(read_point),
            outline: table.get("outline").and_then(Outline::read),
            hex: table.get("hex").and_then(read_hex),
            place: super::Place::read(table),
        });
        features(from, table);
        Links {
            from,
            id: id.map(|(node, _)| node),
            hex: table.get("hex"),
            borders: table.items("borders"),
            rivers: table.items("rivers"),
            bridges: table.items("bridges"),
            settled: table.items("settled"),
        }
    }

    fn read_id<'d>(&self, node: Node<'d>) -> Option<&'d str> {
        let id = node.word()?;
        let taken = || self.by_id(id).map(|_| format!("there is a section {id} already; give each section its own id"));
        id_fault(id).or_else(taken).map_or(Some(id), |fault| node.refuse(fault))
    }

    /// Borders come first, then rivers, then bridges: each needs the one before, named on either side.
    fn link<'d>(&mut self, links: &[Links<'d>], places: &mut Places<'d>) {
        for Links { from, borders, .. } in links {
            for &node in borders {
                match self.listed_at(node, places) {
                    Some(to) if to == *from => node.error("a section cannot border itself"),
                    Some(to) => {
                        self.join(*from, to);
                        places.borders.push(([*from, to], node));
                    }
                    None => {}
                }
            }
        }
        self.sort_borders();
        for &Links { from, ref settled, .. } in links {
            let others = Vec::from_iter(settled.iter().filter_map(|&node| self.listed_at(node, places)));
            self.settled.extend(others.into_iter().map(|to| [from.min(to), from.max(to)]));
        }
        for Links { from, rivers, .. } in links {
            for &node in rivers {
                if let Some(Border { to, .. }) = self.border_at(*from, node, places) {
                    self.river(*from, to);
                }
            }
        }
        for Links { from, bridges, .. } in links {
            for &node in bridges {
                match self.border_at(*from, node, places) {
                    Some(Border { to, river: true, .. }) => self.bridge(*from, to),
                    Some(Border { to, .. }) => {
                        node.error(format!("this bridge crosses no river; add {} to `rivers`", self[to].id));
                    }
                    None => {}
                }
            }
        }
    }

    fn border_at(&self, from: SectionId, node: Node, places: &mut Places) -> Option<Border> {
        let to = self.listed_at(node, places)?;
        self.border(from, to).or_else(|| {
            let (from, to) = (&self[from].id, &self[to].id);
            node.refuse(format!("{from} does not border {to}; add {to} to `borders`"))
        })
    }

    fn read_starts<'d>(&mut self, factions: &str, node: Node<'d>, places: &mut Places<'d>) {
        let listed = node.items();
        if factions.parse() != Ok(listed.len()) {
            return node.error("the key must be the number of sections in its list, as in 2 = [5, 40]");
        }
        let starts: Vec<_> = listed.iter().filter_map(|&node| Some((self.listed_at(node, places)?, node))).collect();
        self.starts.insert(listed.len(), starts.iter().map(|(at, _)| *at).collect());
        places.starts.extend(starts);
    }
}

fn read_hex(node: Node) -> Option<Hex> {
    match node.items()[..] {
        [q, r] => q.number(Hex::REACH).zip(r.number(Hex::REACH)).map(|(q, r)| Hex([q, r])),
        _ => node.refuse("`hex` must be two whole numbers, as in hex = [1, -2]"),
    }
}

fn read_point(node: Node) -> Option<[f64; 2]> {
    match node.items()[..] {
        [x, y] => x.real().zip(y.real()).map(Into::into),
        _ => node.refuse("a place must be two numbers, as in at = [4, 2]"),
    }
}
