//! What a rule set publishes, and what it lets a club's rules say.

use super::{
    ClubRules, Rule,
    armies::{Match, identify},
    grade::Grade,
    in_force::in_force,
    read_rule::read_published,
    spoils::Building,
};
use crate::{
    document::{Node, Source, Table},
    form::Term,
    map::Map,
    names::Names,
};

/// Every rule set has `points` and `note`, and the conditions that are not named here.
#[derive(Debug, Clone, Copy, Default)]
pub struct Vocabulary {
    /// The rolls that a rule can change.
    pub rolls: &'static [&'static str],
    pub abilities: &'static [Term],
    /// It has supporters, rivers, fortifying, last turn's winners, and an allowance that the land supports.
    pub has_banners: bool,
    /// Its sections have fortification dots.
    pub has_dots: bool,
    pub seasons: &'static [Term],
    /// Tags that come and go in play, such as buildings. A club's own buildings come on top.
    pub marks: &'static [&'static str],
    /// Results earn credits and tries, rules can have a price, and buildings are the club's to define.
    pub has_spoils: bool,
    /// The rolls that are not passed or failed, each with the only keys that can change it.
    pub narrow_rolls: &'static [(&'static str, &'static [&'static str])],
}

impl Vocabulary {
    pub(super) fn has_tiles(&self) -> bool {
        self.has_spoils || !self.marks.is_empty()
    }
}

#[derive(Debug)]
pub struct RuleBook {
    pub vocabulary: Vocabulary,
    /// The published rules as a file to edit.
    pub text: &'static str,
    pub rules: Vec<Rule>,
    pub grades: Vec<Grade>,
    pub buildings: Vec<Building>,
    /// Each army's proper name, with one of its spellings.
    spellings: Vec<(String, String)>,
}

impl RuleBook {
    /// `armies` is a table of the other spellings of each army's name.
    pub fn new(vocabulary: Vocabulary, text: &'static str, armies: &str) -> Self {
        let spellings = bundled(armies, |file| {
            let armies = file.entries("armies");
            let spelled = armies.into_iter().flat_map(|(army, others)| {
                let others = others.items().into_iter().filter_map(|node| node.text());
                std::iter::once(army).chain(others).map(move |spelling| (army.into(), spelling.into()))
            });
            spelled.collect()
        });
        bundled(text, |file| {
            let grade = |node: Node| node.table(|keys| Grade::read(keys, &vocabulary));
            let grades = file.items("grade").into_iter().filter_map(grade).collect();
            let buildings = file.items("building").iter().filter_map(|node| node.table(Building::read)).collect();
            let book = Self { vocabulary, text, rules: Vec::new(), grades, buildings, spellings };
            Self { rules: read_published(&book, file), ..book }
        })
    }

    /// The buildings in force.
    pub fn buildings_under(&self, own: &ClubRules) -> Vec<Building> {
        in_force(&self.buildings, &own.buildings, &own.drop, |building| &building.name)
    }

    /// The armies that its rules name, each with one of its spellings.
    pub fn spellings_with_rules(&self) -> Vec<(&str, &str)> {
        let named =
            self.spellings.iter().filter(|(army, _)| self.rules.iter().any(|rule| rule.when.army.contains(army)));
        named.map(|(army, spelling)| (army.as_str(), spelling.as_str())).collect()
    }

    /// The rules for one army, each by name and in words.
    pub fn army_rules(&self) -> Vec<(String, String)> {
        let names = Names::of_map(Map::default());
        let of_armies = self.rules.iter().filter(|rule| !rule.when.army.is_empty());
        of_armies.map(|rule| (rule.name.clone(), rule.words_for_army(&self.vocabulary, &names))).collect()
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
