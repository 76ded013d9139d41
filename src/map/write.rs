//! A map as the keys of its file.

use super::{Border, Map, Section, Terrain};
use serde_json::{Value, json};

impl Map {
    /// The table that [`Map::read`] reads back, without any rule set's features.
    pub fn to_table(&self) -> Value {
        let starts: serde_json::Map<String, Value> = self
            .starts
            .iter()
            .map(|(factions, sections)| (factions.to_string(), sections.iter().map(|&s| &*self[s].id).collect()))
            .collect();
        let sections: Vec<Value> = self.sections.iter().map(|section| self.row(section)).collect();
        json!({ "name": self.name, "starts": (!starts.is_empty()).then_some(starts), "section": sections })
    }

    fn row(&self, section: &Section) -> Value {
        let across = |wanted: fn(&Border) -> bool| {
            let ids: Vec<&str> = section.borders.iter().filter(|b| wanted(b)).map(|b| &*self[b.to].id).collect();
            (!ids.is_empty()).then_some(ids)
        };
        json!({
            "id": section.id,
            "name": section.name,
            "terrain": (section.terrain != Terrain::Open).then(|| section.terrain.id()),
            "borders": across(|_| true),
            "rivers": across(|border| border.river),
            "bridges": across(|border| border.bridge),
            "edge": section.edge.then_some(true),
            "at": section.at,
            "hex": section.hex.map(|hex| hex.0),
        })
    }
}
