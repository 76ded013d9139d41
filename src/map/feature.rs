//! The keys that rule sets add to a section, described for readers that know no rule set.

use crate::document::{Node, Table};
use serde_json::{Map, Value};

#[derive(Debug, Clone)]
pub struct Feature {
    pub key: &'static str,
    /// Other headings for its column in a spreadsheet.
    pub synonyms: &'static [&'static str],
    pub holds: Holds,
}

#[derive(Debug, Clone)]
pub enum Holds {
    /// One of some words. Each has its spellings, the proper one first.
    Word(Vec<Vec<&'static str>>),
    /// From 0 to this.
    Number(u32),
    Flag,
    Name,
    Prose,
}

impl Feature {
    /// One feature for each key. Where several hold words, it holds all of theirs.
    pub fn merged(features: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut merged: Vec<Self> = Vec::new();
        for feature in features {
            match (merged.iter_mut().find(|known| known.key == feature.key), &feature.holds) {
                (Some(Self { holds: Holds::Word(known), .. }), Holds::Word(words)) => known.extend_from_slice(words),
                (Some(_), _) => {}
                (None, _) => merged.push(feature),
            }
        }
        merged
    }

    /// The values that a section gives for any of `features`. One that its feature cannot hold is noted and left out.
    pub fn read_all(features: &[Self], section: &Table) -> Map<String, Value> {
        let read = |feature: &Self| Some((feature.key.into(), feature.read(section.get(feature.key)?)?));
        features.iter().filter_map(read).collect()
    }

    fn read(&self, node: Node) -> Option<Value> {
        Some(match &self.holds {
            Holds::Word(words) => node.one_of(&Vec::from_iter(words.iter().map(|word| word[0])), |word| word)?.into(),
            Holds::Number(most) => node.number(0..=*most)?.into(),
            Holds::Flag => node.flag()?.into(),
            Holds::Name => node.name()?.into(),
            Holds::Prose => node.prose()?.into(),
        })
    }
}
