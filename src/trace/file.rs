//! What was traced, as a map file.

use super::Traced;
use crate::{document::styled, map::Map};
use itertools::Itertools;
use std::collections::BTreeSet;
use toml_edit::{Array, DocumentMut, Item, Table, TomlError, Value, value};

fn pair<T: Into<i64>>(numbers: [T; 2]) -> Value {
    numbers.into_iter().map(Into::<i64>::into).collect::<Array>().into()
}

impl Traced {
    fn note_picture(&self, file: &mut DocumentMut, picture: &str) {
        styled::set(file.as_item_mut(), "picture", picture.into());
        if self.sea.is_empty() {
            styled::remove(file.as_item_mut(), "sea");
        } else {
            styled::set(file.as_item_mut(), "sea", self.sea.iter().copied().map(pair).collect());
        }
    }

    /// `picture` is its path from the map file.
    pub fn to_file(&self, name: &str, rules: Option<&str>, picture: &str) -> String {
        let mut file = DocumentMut::new();
        file["name"] = value(name);
        if let Some(rules) = rules {
            file["rules"] = value(rules);
        }
        self.note_picture(&mut file, picture);
        let neighbours = self.borders().flat_map(|[one, other]| [(one, other), (other, one)]).sorted().into_group_map();
        let sections = self.sections.iter().enumerate().map(|(index, section)| {
            let mut table = Table::new();
            table["id"] = styled::id(&section.id).into();
            if let Some(name) = self.names.get(&section.id) {
                table["name"] = value(name);
            }
            if let Some(neighbours) = neighbours.get(&index) {
                table["borders"] =
                    value(neighbours.iter().map(|&to| styled::id(&self.sections[to].id)).collect::<Array>());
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
        self.note_picture(&mut file, picture);
        for (index, section) in self.sections.iter().enumerate() {
            if let Some(table) = file["section"].get_mut(index) {
                styled::set(table, "at", pair(section.at));
                styled::set(table, "outline", section.outline.to_string().into());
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
