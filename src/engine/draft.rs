//! A setup file in the making, as the guided set-up asks for it.

use crate::{
    document::{Source, write_table},
    form::{Form, Halt, Refusal},
    names::name_clash,
};
use serde::Serialize;
use serde_json::{Map, Value as Json, json};
use std::collections::BTreeMap;

const NAMES: [&str; 8] = ["Red", "Blue", "Green", "Yellow", "Purple", "Teal", "Orange", "White"];

impl Form<'_> {
    /// The name of a faction that joins a running campaign.
    pub fn newcomer(&mut self) -> Result<String, Halt> {
        let names = self.names;
        self.faction_name(&names.factions.iter().map(|faction| faction.name.as_str()).collect::<Vec<_>>())
    }

    fn faction_name(&mut self, earlier: &[&str]) -> Result<String, Halt> {
        let clash = |name: &str| earlier.iter().find_map(|other| name_clash(name, other));
        let default = NAMES
            .into_iter()
            .map(String::from)
            .chain([format!("Player {}", earlier.len() + 1)])
            .find(|name| clash(name).is_none());
        let name = self.text(&format!("the name of faction {}", earlier.len() + 1), default.as_deref())?;
        clash(&name).map_or(Ok(name), |fault| Err(Refusal::Unreadable(fault).into()))
    }
}

pub struct Draft {
    pub(crate) file: Json,
    pub(crate) options: Map<String, Json>,
    pub(crate) factions: Vec<Json>,
    lists: BTreeMap<&'static str, Vec<Json>>,
}

impl Draft {
    pub fn new(name: &str, rules: &str, map: &str) -> Self {
        Self {
            file: json!({ "name": name, "rules": rules, "map": map }),
            options: Map::new(),
            factions: Vec::new(),
            lists: BTreeMap::new(),
        }
    }

    /// Asks for the next faction's name and adds the faction. Returns the name.
    pub fn faction(&mut self, form: &mut Form) -> Result<String, Halt> {
        let earlier: Vec<&str> = self.faction_names().collect();
        let name = form.faction_name(&earlier)?;
        self.factions.push(json!({ "name": name }));
        Ok(name)
    }

    /// Sets a key of the faction that was added last.
    pub fn faction_key(&mut self, key: &str, value: impl Serialize) {
        if let Some(faction) = self.factions.last_mut() {
            faction[key] = json!(value);
        }
    }

    pub(crate) fn faction_names(&self) -> impl Iterator<Item = &str> {
        self.factions.iter().filter_map(|faction| faction["name"].as_str())
    }

    /// The list under this key of the file.
    pub(crate) fn list(&mut self, key: &'static str) -> &mut Vec<Json> {
        self.lists.entry(key).or_default()
    }

    pub(crate) fn source(&self) -> Source {
        let mut file = self.file.clone();
        file["faction"] = json!(self.factions);
        file["options"] = json!(self.options);
        for (&key, items) in self.lists.iter().filter(|(_, items)| !items.is_empty()) {
            file[key] = json!(items);
        }
        let mut text = String::new();
        write_table(&mut text, "", &file);
        Source::new("the guided set-up", text)
    }
}
