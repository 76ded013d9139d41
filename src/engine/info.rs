//! What front ends know of a rule set without a campaign.

use super::{OptionTable, Page, TableRules, results::Verdict};
use crate::{
    form::{Term, Terms},
    house::RuleBook,
};
use serde_json::{Map, Value as Json};

/// One of several sets of published rules, where those differ only in data.
#[derive(Debug)]
pub struct Style {
    pub term: Term,
    pub rule_book: fn() -> &'static RuleBook,
    /// A commented setup file. The options that it sets are the style's defaults.
    pub example: &'static str,
}

impl Style {
    pub fn options(&self) -> Map<String, Json> {
        let mut setup: Json = toml::from_str(self.example).expect("the tests read it");
        if let Json::Object(options) = setup["options"].take() { options } else { Map::new() }
    }
}

#[derive(Debug)]
pub struct Info {
    pub id: &'static str,
    pub name: &'static str,
    pub summary: &'static str,
    /// The titles of the panes for pieces and for orders.
    pub pieces_title: &'static str,
    pub orders_title: &'static str,
    /// What the marks before a section's neighbours mean.
    pub legend: &'static str,
    /// If the marks are these directions, the map shows a column for each.
    pub directions: &'static [&'static str],
    /// What becomes of those that have no order when the phase is stepped.
    pub without_orders: &'static str,
    /// Its orders' first words and its own actions, which have keys in the dashboard's panes.
    pub verbs: &'static [&'static [Term]],
    /// The actions that change how two factions stand. They have keys too.
    pub pacts: &'static [Term],
    /// What a result may begin with. These have keys too.
    pub verdicts: &'static [Verdict],
    /// The turn limit of a setup that gives none.
    pub turns: Option<u32>,
    pub options: &'static [&'static OptionTable],
    /// The rules page in Markdown. Each ruling is under a heading such as `### N8 Difficult terrain`.
    pub rulings: &'static str,
    pub victory_rule: &'static str,
    /// The ruling on a club's random events, where the rule set has no tables of its own.
    pub events_rule: &'static str,
    /// Bundled maps by name, the usual one first.
    pub maps: &'static [(&'static str, &'static str)],
    /// Tables that a setup may replace, by name.
    pub tables: &'static [(&'static str, &'static str)],
    pub table_rules: TableRules,
    /// Whether its own form of a result asks about a massacre. Elsewhere that is a grade like any other.
    pub has_massacres: bool,
    /// The published rules that a club may change, and what its own can say.
    pub rule_book: fn() -> &'static RuleBook,
    /// The first is the one of `rule_book` and `example`.
    pub styles: &'static [Style],
    /// A commented setup file. Simulations play it too.
    pub example: &'static str,
    /// A save in mid-campaign.
    pub demo: &'static str,
}

impl Info {
    /// The one with this id, or else the first.
    pub fn style(&self, id: Option<&str>) -> Option<&'static Style> {
        self.styles.iter().find(|style| Some(style.term.id) == id).or(self.styles.first())
    }

    pub fn book(&self, style: Option<&str>) -> &'static RuleBook {
        self.style(style).map_or(self.rule_book, |style| style.rule_book)()
    }

    /// The options whose defaults are a style's own.
    pub fn style_options(&self, style: Option<&str>) -> Map<String, Json> {
        self.style(style).map(Style::options).unwrap_or_default()
    }

    /// Every word that may have a key in the panes, in any phase.
    pub fn pane_terms(&self) -> impl Iterator<Item = &'static Term> + use<> {
        self.verbs.iter().copied().flatten().chain(self.pacts).chain(self.verdicts.iter().map(|verdict| verdict.term()))
    }

    /// Every ruling, in order.
    pub fn ruling_pages(&self) -> impl Iterator<Item = Page> + use<> {
        self.rulings.split("\n### ").skip(1).map(|section| {
            let section = section.split("\n## ").next().unwrap_or_default().replace(['`', '*'], "");
            let (title, body) = section.split_once('\n').unwrap_or((&section, ""));
            let mut page = Page::new(title);
            for paragraph in body.trim().replace("\n- ", "\n\n- ").split("\n\n").filter(|text| !text.is_empty()) {
                page.text(paragraph.split_whitespace().collect::<Vec<_>>().join(" "));
            }
            page
        })
    }

    /// The ruling with a number such as `N8`.
    pub fn ruling(&self, number: &str) -> Option<Page> {
        self.ruling_pages().find(|page| page.title.split(' ').next().is_some_and(|id| id.eq_ignore_ascii_case(number)))
    }
}
