//! What a faction may be called, so that typed words can always tell it from the others.

use super::{Faction, FactionId, MOST_FACTIONS, Names, split_number};
use crate::{
    map::Map,
    text::{fold_alike, name_error, quoted, slug},
};
use std::sync::Arc;

impl Names {
    pub(crate) fn checked(map: Arc<Map>, factions: Vec<Faction>) -> Result<Self, String> {
        if factions.len() > MOST_FACTIONS {
            return Err(format!("a campaign has at most {MOST_FACTIONS} factions"));
        }
        let error = (0..factions.len()).find_map(|index| faction_error(&factions[index], &factions[..index]));
        let names = Self { map, factions: Arc::new(factions) };
        error.or_else(|| names.faction_ids().find_map(|faction| names.team_error(faction))).map_or(Ok(names), Err)
    }

    /// Adds a faction whose name clashes with none.
    pub(crate) fn admit(&mut self, name: &str) {
        let tag = free_tag(name, |tag| self.factions.iter().any(|other| other.tag.eq_ignore_ascii_case(tag)));
        let colours = self.colours();
        Arc::make_mut(&mut self.factions).push(Faction::new(name.into(), tag));
        self.keep_colours(&colours);
    }

    /// Gives a faction a tag, unless it cannot have it.
    pub(crate) fn set_tag(&mut self, faction: FactionId, tag: String) -> Result<(), String> {
        let mut others = self.factions.to_vec();
        let tagged = Faction { tag, ..others.remove(faction.index()) };
        faction_error(&tagged, &others).map_or(Ok(()), Err)?;
        Arc::make_mut(&mut self.factions)[faction.index()] = tagged;
        Ok(())
    }
}

/// The name's first letter, else that with the next word's or a later letter of the name.
pub fn free_tag(name: &str, taken: impl Fn(&str) -> bool) -> String {
    let slug = slug(name);
    let slug = slug.strip_prefix("the-").unwrap_or(&slug);
    let letters = || slug.chars().filter(char::is_ascii_alphabetic);
    let initials = slug.split('-').skip(1).filter_map(|word| word.chars().next()).filter(char::is_ascii_alphabetic);
    let seconds = initials.chain(letters().skip(1)).chain('a'..='z');
    let firsts = letters().take(1).chain('a'..='z').map(|first| first.to_ascii_uppercase());
    let mut tags = firsts.flat_map(|first| {
        std::iter::once(first.to_string()).chain(seconds.clone().map(move |second| format!("{first}{second}")))
    });
    tags.find(|tag| !taken(tag)).unwrap_or_default()
}

/// Why `faction` cannot stand beside `others`, if it cannot.
pub fn faction_error(faction: &Faction, others: &[Faction]) -> Option<String> {
    let Faction { id, name, tag, .. } = faction;
    if let Some(error) = name_error(name) {
        return Some(error);
    }
    if id.is_empty() || *id != slug(id) {
        return Some(format!("{} is not an id such as dark-host", quoted(id)));
    }
    if !(1..=2).contains(&tag.len()) || !tag.chars().all(|c| c.is_ascii_alphabetic()) {
        return Some(format!("the tag of {name} must be one or two letters from A to Z, not {}", quoted(tag)));
    }
    others.iter().find_map(|other| {
        let same_tag = other.tag.eq_ignore_ascii_case(tag).then(|| format!("{} has the tag {tag} already", other.name));
        name_clash(name, &other.name).or(same_tag)
    })
}

/// Why two factions cannot have these names, if they cannot.
pub fn name_clash(name: &str, other: &str) -> Option<String> {
    let piece_of = |long: &str, short: &str| split_number(&slug(long)).is_some_and(|(head, _)| fold_alike(head, short));
    if fold_alike(name, other) {
        Some(format!("there is a faction {other} already; give each its own name"))
    } else if piece_of(name, other) || piece_of(other, name) {
        Some(format!("{name} and {other} cannot both be factions, since one reads as a piece of the other"))
    } else {
        None
    }
}
