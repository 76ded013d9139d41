//! What front ends know of a rule set without a campaign.

use super::{OptionTable, Page, TableRules, results::Verdict};
use crate::form::{Term, Terms};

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
    /// What a result may begin with. These have keys too.
    pub verdicts: &'static [Verdict],
    /// The turn limit of a setup that gives none.
    pub turns: Option<u32>,
    pub options: &'static [&'static OptionTable],
    /// The rules page in Markdown. Each ruling is under a heading such as `### N8 Difficult terrain`.
    pub rulings: &'static str,
    pub victory_rule: &'static str,
    /// Bundled maps by name, the usual one first.
    pub maps: &'static [(&'static str, &'static str)],
    /// Tables that a setup may replace, by name.
    pub tables: &'static [(&'static str, &'static str)],
    pub table_rules: TableRules,
    /// Whether its own form of a result asks about a massacre. Elsewhere that is a grade like any other.
    pub has_massacres: bool,
    /// The published rules that a club may change, and what its own can say.
    pub rule_book: fn() -> &'static crate::house::RuleBook,
    /// A commented setup file. Simulations play it too.
    pub example: &'static str,
    /// A save in mid-campaign.
    pub demo: &'static str,
}

impl Info {
    /// Every word that may have a key in the panes, in any phase.
    pub fn pane_terms(&self) -> impl Iterator<Item = &'static Term> + use<> {
        self.verbs.iter().copied().flatten().chain(self.verdicts.iter().map(|verdict| verdict.term()))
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
