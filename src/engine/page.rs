//! One small document model for sheets, details and standings. Front ends lay it out.

use super::{FactionId, Names};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Page {
    pub title: String,
    pub blocks: Vec<Block>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Block {
    Heading(String),
    Text(String),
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
            let (place, faction) =
                (1 + factions.iter().take_while(|&&other| rank(other) < rank(id)).count(), names.faction(id));
            [vec![place.to_string(), format!("{} {}", faction.tag, faction.name)], cells(id)].concat()
        };
        let mut page = Self::new("Standings");
        page.table(&[&["#", "Faction"], columns].concat(), factions.iter().map(row));
        page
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

    /// Labelled values, without those that are empty.
    pub fn facts<'a>(&mut self, facts: impl IntoIterator<Item = (&'a str, String)>) {
        self.table(
            &[],
            facts.into_iter().filter(|(_, value)| !value.is_empty()).map(|(label, value)| vec![label.into(), value]),
        );
    }
}
