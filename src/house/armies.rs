//! Army names, matched kindly in every rule set that has special rules by army.

use crate::text::{fold, nearest, slug};

/// Spellings this short are abbreviations, which nothing is a slip for.
const ABBREVIATION: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Match<T> {
    Is(T),
    /// It has no special rule, but may have been meant as this.
    Near(T),
    Other,
}

impl<T> Match<T> {
    pub fn near(self) -> Option<T> {
        if let Self::Near(army) = self { Some(army) } else { None }
    }
}

/// Which of `known`, each with one of its spellings, `name` is.
pub fn identify<'a, T: Copy + PartialEq>(name: &str, known: impl IntoIterator<Item = (T, &'a str)>) -> Match<T> {
    let name = name.trim().to_lowercase();
    let typed = fold(name.strip_prefix("the ").unwrap_or(&name));
    let known: Vec<(T, String)> = known.into_iter().map(|(army, spelling)| (army, fold(spelling))).collect();
    let armies_where = |test: &dyn Fn(&str) -> bool| {
        let mut armies: Vec<T> = known.iter().filter(|(_, spelling)| test(spelling)).map(|(army, _)| *army).collect();
        armies.dedup();
        armies
    };
    let whole = armies_where(&|spelling| spelling == typed);
    let cut_short = armies_where(&|spelling| typed.len() >= 3 && spelling.starts_with(&typed));
    if let ([army], _) | ([], [army]) = (&whole[..], &cut_short[..]) {
        return Match::Is(*army);
    }
    if let Some(army) = within(&name, &known) {
        return Match::Is(army);
    }
    let slip =
        nearest(&typed, known.iter().map(|(_, spelling)| spelling).filter(|spelling| spelling.len() > ABBREVIATION));
    let overlaps = |spelling: &str| {
        spelling.len() > ABBREVIATION
            && typed.len() >= ABBREVIATION
            && (typed.contains(spelling) || spelling.contains(&typed))
    };
    let near =
        armies_where(&|spelling| slip.is_some_and(|slip| slip == spelling)).into_iter().chain(armies_where(&overlaps));
    near.map(Match::Near).next().unwrap_or(Match::Other)
}

/// The army in a longer name: at its head, as in "Wood Elf Realms", or after "of", as in "Kingdom of Bretonnia".
/// Any other word before it may make another army, as in "Chaos Dwarfs".
fn within<T: Copy>(name: &str, known: &[(T, String)]) -> Option<T> {
    let slug = slug(name);
    let words: Vec<&str> = slug.split('-').filter(|&word| word != "the").collect();
    let starts = (0..words.len()).filter(|&start| start == 0 || words[start - 1] == "of");
    let phrases = starts.flat_map(|start| (start + 1..=words.len()).rev().map(move |end| start..end));
    // Two letters, such as WE, are as likely an ordinary word.
    let mut phrases = phrases.map(|phrase| words[phrase].concat()).filter(|phrase| phrase.len() > 2);
    phrases.find_map(|phrase| known.iter().find(|(_, spelling)| *spelling == phrase)).map(|(army, _)| *army)
}

pub fn near_miss_warning(name: &str, meant: &str) -> String {
    format!("{} has no special rule; did you mean {meant}?", crate::text::quoted(name))
}
