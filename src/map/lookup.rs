//! Finding a section by what people type: its id, its name, or the start of that.

use super::{Map, SectionId};
use crate::text::{could_be, did_you_mean, fold, quoted};
use itertools::Itertools;
use std::{borrow::Cow, collections::BTreeMap};

/// A longer word is put in quotes when a message repeats it.
const LONGEST_BARE: usize = 12;

/// Ids are compared without case or spacing, and otherwise exactly.
pub fn id_key(id: &str) -> Cow<'_, str> {
    if id.bytes().all(|byte| byte.is_ascii_digit() || byte.is_ascii_lowercase()) {
        return id.into();
    }
    id.chars().filter(|c| !c.is_whitespace()).flat_map(char::to_lowercase).collect()
}

impl Map {
    pub fn by_id(&self, id: &str) -> Option<SectionId> {
        self.by_id.get(&*id_key(id)).copied()
    }

    /// What `typed` may mean: the section with that id, else those with that name, else those
    /// whose names start so.
    pub fn candidates(&self, typed: &str) -> Vec<SectionId> {
        if let Some(section) = self.by_id(typed) {
            return vec![section];
        }
        let typed = fold(typed);
        if typed.bytes().all(|byte| byte.is_ascii_digit()) {
            return Vec::new();
        }
        if let Some(whole) = self.names().get(&typed) {
            return whole.clone();
        }
        let starting = self.names().range(typed.clone()..).take_while(|(name, _)| name.starts_with(&typed));
        starting.flat_map(|(_, sections)| sections).copied().sorted().collect()
    }

    pub(super) fn names(&self) -> &BTreeMap<String, Vec<SectionId>> {
        self.by_name.get_or_init(|| {
            let named = self.ids().filter_map(|section| Some((fold(self[section].name.as_ref()?), section)));
            named.into_group_map().into_iter().collect()
        })
    }

    /// The one section that `typed` means, or why there is none.
    pub fn find(&self, typed: &str) -> Result<SectionId, String> {
        match self.candidates(typed)[..] {
            [section] => Ok(section),
            [] => Err(self.unknown(typed, &[])),
            ref several => Err(self.ambiguous(typed, several)),
        }
    }

    pub(super) fn ambiguous(&self, typed: &str, sections: &[SectionId]) -> String {
        could_be(typed, sections.iter().map(|&section| self.title(section)))
    }

    /// Says that there is no such section, and suggests one, from `likely` if any is near.
    pub fn unknown(&self, typed: &str, likely: &[SectionId]) -> String {
        let spellings = |id: SectionId| [Some(&self[id].id), self[id].name.as_ref()].into_iter().flatten();
        let mut mend = did_you_mean(typed, likely.iter().copied().flat_map(spellings));
        if mend.is_empty() {
            mend = did_you_mean(typed, self.ids().flat_map(spellings));
        }
        let plain = (1..=LONGEST_BARE).contains(&typed.len()) && typed.chars().all(|c| c.is_ascii_alphanumeric());
        format!("no section {}{mend}", if plain { typed.into() } else { quoted(typed) })
    }
}
