//! The keys that rule sets add to a section, described for readers that know no rule set.

use crate::document::Node;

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

    /// Notes a value that the feature cannot hold.
    pub fn judge(&self, node: Node) {
        match &self.holds {
            Holds::Word(words) => _ = node.one_of(&Vec::from_iter(words.iter().map(|word| word[0])), |word| word),
            Holds::Number(most) => _ = node.number(0..=*most),
            Holds::Flag => _ = node.flag(),
            Holds::Name => _ = node.name(),
            Holds::Prose => _ = node.prose(),
        }
    }
}
