//! One small document model for sheets, details, standings and reports. Front ends lay it out.

use super::{FactionId, Names, Told};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Page {
    pub title: String,
    pub blocks: Vec<Block>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Block {
    /// Opens one of the main parts of a long page. Headings stand below it.
    Part(String),
    Heading(String),
    Text(String),
    /// A paragraph of a story, in which headlines are stressed.
    Prose(Vec<Told>),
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
        Self { title: title.into(), blocks: Vec::new() }
    }

    /// The factions by `rank`, lowest first, with a place that those who tie share.
    pub fn standings<K: Ord>(
        names: &Names,
        rank: impl Fn(FactionId) -> K,
        columns: &[&str],
        cells: impl Fn(FactionId) -> Vec<String>,
    ) -> Self {
        let mut factions: Vec<FactionId> = names.faction_ids().collect();
        factions.sort_by_key(|&faction| rank(faction));
        let row = |&id: &FactionId| {
            let place = 1 + factions.iter().take_while(|&&other| rank(other) < rank(id)).count();
            [vec![place.to_string(), listed_as(id, names)], cells(id)].concat()
        };
        let mut page = Self::new("Standings");
        page.table(&[&["#", "Faction"], columns].concat(), factions.iter().map(row));
        page
    }

    /// The factions of a page that [`Self::standings`] made, each with its place, row by row.
    pub fn places(&self, names: &Names) -> Vec<(FactionId, usize)> {
        let Some(Block::Table { rows, .. }) = self.blocks.first() else { return Vec::new() };
        let place = |row: &Vec<String>| {
            let faction = names.faction_ids().find(|&id| row.get(1) == Some(&listed_as(id, names)))?;
            Some((faction, row.first()?.parse().ok()?))
        };
        rows.iter().filter_map(place).collect()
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

fn listed_as(faction: FactionId, names: &Names) -> String {
    let faction = names.faction(faction);
    format!("{} {}", faction.tag, faction.name)
}
