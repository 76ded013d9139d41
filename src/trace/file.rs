//! What was traced, as a map file.

use super::Traced;
use crate::map::Map;
use itertools::Itertools;
use std::collections::BTreeSet;
use toml_edit::{Array, DocumentMut, Item, Table, TableLike, TomlError, Value, value};

/// A whole number loses its quotes.
fn as_typed(id: &str) -> Value {
    id.parse::<i64>().ok().filter(|number| number.to_string() == id).map_or_else(|| id.into(), Value::from)
}

fn pair<T: Into<i64>>(numbers: [T; 2]) -> Value {
    numbers.into_iter().map(Into::<i64>::into).collect::<Array>().into()
}

/// A comment after the old value stays.
fn set(table: &mut dyn TableLike, key: &str, mut new: Value) {
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        None => drop(table.insert(key, new.into())),
    }
}

impl Traced {
    /// `picture` is its path from the map file.
    pub fn to_file(&self, name: &str, rules: Option<&str>, picture: &str) -> String {
        let mut file = DocumentMut::new();
        file["name"] = value(name);
        if let Some(rules) = rules {
            file["rules"] = value(rules);
        }
        file["picture"] = value(picture);
        let neighbours = self.borders().flat_map(|[one, other]| [(one, other), (other, one)]).sorted().into_group_map();
        let sections = self.sections.iter().enumerate().map(|(index, section)| {
            let mut table = Table::new();
            table["id"] = as_typed(&section.id).into();
            if let Some(name) = self.names.get(&section.id) {
                table["name"] = value(name);
            }
            if let Some(neighbours) = neighbours.get(&index) {
                table["borders"] =
                    value(neighbours.iter().map(|&to| as_typed(&self.sections[to].id)).collect::<Array>());
            }
            if section.edge {
                table["edge"] = value(true);
            }
            table["at"] = pair(section.at).into();
            if let Some(hex) = self.hexes.get(index) {
                table["hex"] = pair(hex.0).into();
            }
            table["outline"] = value(section.outline.to_string());
            table
        });
        file["section"] = Item::ArrayOfTables(sections.collect());
        file.to_string()
    }

    /// A typed map's `text`, with the picture and each section's place and outline, and all else as it was. The
    /// sections here are those of that map, in its order.
    pub fn attached_to(&self, text: &str, picture: &str) -> Result<String, TomlError> {
        let mut file: DocumentMut = text.parse()?;
        set(file.as_table_mut(), "picture", picture.into());
        for (index, section) in self.sections.iter().enumerate() {
            if let Some(table) = file["section"].get_mut(index).and_then(Item::as_table_like_mut) {
                set(table, "at", pair(section.at));
                set(table, "outline", section.outline.to_string().into());
            }
        }
        Ok(file.to_string())
    }

    /// The borders that only the picture has, and those that only `typed` has, whose sections these are.
    pub fn differences(&self, typed: &Map) -> [Vec<[usize; 2]>; 2] {
        let sides = typed.ids().flat_map(|from| typed.neighbours(from).map(move |to| [from.index(), to.index()]));
        let is_on_grid = |pair: &[usize; 2]| pair.iter().all(|&index| index < self.hexes.len());
        let typed: BTreeSet<_> = sides.filter(|pair| pair[0] < pair[1] && !is_on_grid(pair)).collect();
        let traced = self.borders().collect();
        [BTreeSet::difference(&traced, &typed).copied().collect(), typed.difference(&traced).copied().collect()]
    }
}
