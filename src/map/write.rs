//! A map as the keys of its file.

use super::{Border, Map, Outline, PerSection, Section, Terrain};
use crate::document::write_table;
use serde_json::{Value, json};

/// The keys that a rule set adds to a section, with their values.
pub type Keys = Vec<(&'static str, Value)>;

/// Ids and coordinates that are whole numbers lose their quotes and fractions.
fn as_typed(value: &Value) -> Value {
    let whole = match value {
        Value::Array(items) => return items.iter().map(as_typed).collect(),
        Value::String(id) => id.parse::<i64>().ok().filter(|number| number.to_string() == *id),
        other => other.as_f64().filter(|real| real.fract() == 0.0 && real.abs() < 1e15).map(|real| real as i64),
    };
    whole.map_or_else(|| value.clone(), Value::from)
}

impl Map {
    /// A map file as a person would write it. `keys` add to a section's own, or replace them.
    pub fn to_file(&self, rules: Option<&str>, keys: &PerSection<Keys>) -> String {
        let mut text = String::new();
        let has_ids = self.picture_has_ids.then_some(true);
        let head = json!({ "name": self.name, "rules": rules, "picture": self.picture, "picture_has_ids": has_ids });
        write_table(&mut text, "", &head);
        if !self.starts.is_empty() {
            let mut starts = self.starts_table();
            starts.values_mut().for_each(|sections| *sections = as_typed(sections));
            write_table(&mut text, "starts", &starts.into());
        }
        for (at, keys) in keys.iter() {
            let mut row = self.row(&self[at]);
            keys.iter().for_each(|(key, value)| row[key] = value.clone());
            ["id", "borders", "rivers", "bridges", "at"].into_iter().for_each(|key| row[key] = as_typed(&row[key]));
            text += "\n[[section]]\n";
            write_table(&mut text, "", &row);
        }
        text
    }

    fn starts_table(&self) -> serde_json::Map<String, Value> {
        let ids = |sections: &[super::SectionId]| sections.iter().map(|&at| &*self[at].id).collect();
        self.starts.iter().map(|(factions, sections)| (factions.to_string(), ids(sections))).collect()
    }

    /// The table that [`Map::read`] reads back, without any rule set's features.
    pub fn to_table(&self) -> Value {
        let starts = self.starts_table();
        let sections: Vec<Value> = self.sections.iter().map(|section| self.row(section)).collect();
        let starts = (!starts.is_empty()).then_some(starts);
        json!({
            "name": self.name,
            "picture": self.picture,
            "picture_has_ids": self.picture_has_ids.then_some(true),
            "starts": starts,
            "section": sections,
        })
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
            "tags": (!section.place.tags.is_empty()).then_some(&section.place.tags),
            "worth": section.place.worth,
            "supports": section.place.supports,
            "rule": section.place.rule,
            "mission": section.place.mission,
            "outline": section.outline.as_ref().map(Outline::to_string),
        })
    }
}
