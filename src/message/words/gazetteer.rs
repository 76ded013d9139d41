//! The campaign's names, indexed once for a whole message.

use super::dictionary::Dictionary;
use crate::{
    map::SectionId,
    names::{FactionId, Names},
};
use itertools::Itertools;

/// Words of place names, each with its short form. Either may be written for the other.
const SHORT_FORMS: &str = "road rd, street st, saint st, avenue ave, lane ln, square sq, mount mt, fort ft";

pub struct Gazetteer {
    pub names: Names,
    /// Whether small typos are corrected, and a lone piece needs no number.
    pub is_lenient: bool,
    pub section_ids: Dictionary<SectionId>,
    pub section_names: Dictionary<SectionId>,
    /// Each word of a section's name: "Heath" for Ash Heath.
    pub section_words: Dictionary<SectionId>,
    pub abbreviations: Dictionary<SectionId>,
    pub factions: Dictionary<FactionId>,
    /// Each word of a faction's name: "Sun" for the Order of the Sun.
    pub faction_words: Dictionary<FactionId>,
}

impl Gazetteer {
    pub fn new(names: &Names, is_lenient: bool) -> Self {
        let map = &names.map;
        let named = map.ids().filter_map(|at| Some((map[at].name.as_deref()?, at)));
        let named = named.filter(|(name, _)| name.contains(char::is_alphabetic)).flat_map(without_article);
        let short = named
            .clone()
            .flat_map(|(name, at)| abbreviations(name).into_iter().map(move |short| (short, at)))
            .collect_vec();
        let factions = || names.faction_ids().map(|id| (names.faction(id).name.as_str(), id));
        let ids = names.faction_ids().map(|id| (names.faction(id).id.as_str(), id));
        Self {
            names: names.clone(),
            is_lenient,
            section_ids: Dictionary::new(map.ids().map(|at| (map[at].id.as_str(), at))),
            section_words: Dictionary::new(named.clone().flat_map(words)),
            section_names: Dictionary::new(named),
            abbreviations: Dictionary::new(short.iter().map(|(name, at)| (name.as_str(), *at))),
            factions: Dictionary::new(factions().flat_map(without_article).chain(ids)),
            faction_words: Dictionary::new(factions().flat_map(words)),
        }
    }
}

pub(super) fn words<T: Copy>((name, meaning): (&str, T)) -> impl Iterator<Item = (&str, T)> {
    let is_long = |word: &&str| word.chars().filter(|c| c.is_alphabetic()).count() > 2;
    name.split([' ', '-']).filter(is_long).map(move |word| (word, meaning))
}

pub(super) fn without_article<T: Copy>((name, meaning): (&str, T)) -> impl Iterator<Item = (&str, T)> + Clone {
    let short = name.strip_prefix("The ").filter(|short| short.contains(char::is_alphabetic));
    std::iter::once(name).chain(short).map(move |name| (name, meaning))
}

/// "Mill Rd" for Mill Road. A name of one word has none.
fn abbreviations(name: &str) -> Vec<String> {
    let words = name.split_whitespace().collect_vec();
    let swap = |(index, [from, to]): (usize, [&str; 2])| {
        let is_word = words.len() > 1 && words[index].trim_end_matches('.').eq_ignore_ascii_case(from);
        is_word.then(|| [&words[..index], &[to], &words[index + 1..]].concat().join(" "))
    };
    let pairs = SHORT_FORMS.split(", ").filter_map(|pair| pair.split_once(' '));
    let both_ways = pairs.flat_map(|(long, short)| [[long, short], [short, long]]);
    (0..words.len()).cartesian_product(both_ways).filter_map(swap).collect()
}
