//! What a rule set publishes, and what it lets a club's rules say.

use super::{
    Rule,
    armies::{Match, identify},
    read::read_published,
};
use crate::{
    document::{Source, Table},
    form::Term,
};

/// Every rule set has `points` and `note`, and the conditions that are not named here.
#[derive(Debug, Clone, Copy, Default)]
pub struct Vocabulary {
    /// The rolls that a rule can change.
    pub rolls: &'static [&'static str],
    pub abilities: &'static [Term],
    /// It has supporters, rivers, fortifying, last turn's winners, and an allowance that the land supports.
    pub has_banners: bool,
    pub seasons: &'static [Term],
}

#[derive(Debug)]
pub struct RuleBook {
    pub vocabulary: Vocabulary,
    /// The published rules as a file to edit.
    pub text: &'static str,
    pub rules: Vec<Rule>,
    /// Each army's proper name, with one of its spellings.
    spellings: Vec<(String, String)>,
}

impl RuleBook {
    /// `armies` is a table of the other spellings of each army's name.
    pub fn new(vocabulary: Vocabulary, text: &'static str, armies: &str) -> Self {
        let spellings = bundled(armies, |file| {
            let armies = file.get("armies").map(|node| node.entries()).unwrap_or_default();
            let spelled = armies.into_iter().flat_map(|(army, others)| {
                let others = others.items().into_iter().filter_map(|node| node.text());
                std::iter::once(army).chain(others).map(move |spelling| (army.into(), spelling.into()))
            });
            spelled.collect()
        });
        let mut book = Self { vocabulary, text, rules: Vec::new(), spellings };
        book.rules = bundled(text, |file| read_published(&book, file));
        book
    }

    /// Which of the armies that it knows `name` is.
    pub fn army(&self, name: &str) -> Match<&str> {
        match self.spellings.iter().find(|(army, _)| army == name) {
            Some((army, _)) => Match::Is(army),
            None => identify(name, self.spellings.iter().map(|(army, spelling)| (army.as_str(), spelling.as_str()))),
        }
    }

    /// Whether an army that is played as `played`, which is `known` to the book, is one that a rule has `named`.
    pub(super) fn is_among(&self, played: &str, known: Match<&str>, named: &[String]) -> bool {
        named.iter().any(|named| match self.spellings.iter().any(|(army, _)| army == named) {
            true => known == Match::Is(named.as_str()),
            false => identify(played, [((), named.as_str())]) == Match::Is(()),
        })
    }
}

fn bundled<T>(text: &str, reader: impl FnOnce(&Table) -> T) -> T {
    Source::new("the published rules", text).read(|file| Some(reader(file))).expect("the tests read them").value
}
