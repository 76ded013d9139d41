//! One small document model for sheets, details, standings and reports. Front ends lay it out.

use super::EventText;
use crate::{
    map::{Map, SectionId},
    names::{Faction, FactionId, Names},
    sorting::OrderBy,
};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Page {
    pub title: String,
    pub blocks: Vec<Block>,
    /// In standings, each row's faction and its place.
    pub places: Vec<(FactionId, usize)>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Block {
    /// Opens one of the main parts of a long page. Headings stand below it.
    Part(String),
    Heading(String),
    Text(String),
    /// A paragraph of a story, in which headlines are stressed.
    Prose(Vec<EventText>),
    /// Small print.
    Aside(String),
    List(Vec<String>),
    /// A list that opens on demand, which formats that cannot fold it leave out.
    Folded {
        title: String,
        items: Vec<String>,
    },
    /// Lines to be copied as they are.
    Verbatim(Vec<String>),
    /// SVG, which formats without pictures leave out.
    Picture(String),
    /// To a file beside the page. Links that follow each other make a menu.
    Link {
        text: String,
        file: String,
    },
    /// Rows of cells in columns. An empty header is left out.
    Table {
        header: Vec<String>,
        rows: Vec<Vec<String>>,
    },
}

impl Page {
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    /// The factions by `rank`, lowest first, with a place that those who tie share.
    pub fn standings<K: Ord>(
        names: &Names,
        rank: impl Fn(FactionId) -> K,
        columns: &[&str],
        cells: impl Fn(FactionId) -> Vec<String>,
    ) -> Self {
        let mut factions: Vec<FactionId> = names.faction_ids().collect();
        factions.order_by_key(|&faction| rank(faction));
        let place = |id| 1 + factions.iter().take_while(|&&other| rank(other) < rank(id)).count();
        let places: Vec<(FactionId, usize)> = factions.iter().map(|&id| (id, place(id))).collect();
        let row = |&(id, place): &(FactionId, usize)| {
            let Faction { tag, name, .. } = names.faction(id);
            [vec![place.to_string(), format!("{tag} {name}")], cells(id)].concat()
        };
        let mut page = Self::new("Standings");
        page.table(&[&["#", "Faction"], columns].concat(), places.iter().map(row));
        Self { places, ..page }
    }

    pub fn part(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Part(text.into()));
    }

    pub fn aside(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Aside(text.into()));
    }

    /// Adds `other` under a heading of its title.
    pub fn include(&mut self, other: Self) {
        self.heading(other.title);
        self.blocks.extend(other.blocks);
    }

    pub fn heading(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Heading(text.into()));
    }

    pub fn text(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Text(text.into()));
    }

    pub fn table(&mut self, header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) {
        let header = header.iter().map(|&cell| cell.into()).collect();
        self.blocks.push(Block::Table { header, rows: rows.into_iter().collect() });
    }

    /// A section's neighbours, and what is in each.
    pub fn borders(&mut self, map: &Map, at: SectionId, there: impl Fn(SectionId) -> String) {
        self.table(&["Borders", "There"], map.neighbours(at).map(|to| vec![map.title(to), there(to)]));
    }

    /// Labelled rows under a heading, or nothing if there are none.
    pub fn listed(&mut self, heading: &str, rows: Vec<Vec<String>>) {
        if !rows.is_empty() {
            self.heading(heading);
            self.table(&[], rows);
        }
    }

    /// Labelled values, without those that are empty.
    pub fn facts<'a>(&mut self, facts: impl IntoIterator<Item = (&'a str, String)>) {
        self.table(
            &[],
            facts.into_iter().filter(|(_, value)| !value.is_empty()).map(|(label, value)| vec![label.into(), value]),
        );
    }
}
