//! `[tables]` and `[[grade]]` in a setup file or a file of house rules. A table is a file's name, or is written in place.

use super::{Info, Loader, Wanted};
use crate::{
    document::{Node, Source, Table, inline, write_table},
    form::Terms,
    house::{
        ClubRules, House,
        grade::{DRAW, Grade, MOST_GRADES},
        spoils::Building,
        tables::{BOOK, Chart, Do, Spec, TableName, read_chart, read_source},
    },
    text::quoted,
};
use serde_json::{Map, Value as Json};
use std::collections::BTreeMap;

/// In `[tables]`, this does without a table of the club's.
const NONE: &str = "none";

/// What a rule set can do with tables that are rolled on.
#[derive(Debug)]
pub struct TableRules {
    /// Why it cannot carry an effect out. The table has no name if it is a grade's.
    pub fault: fn(&Spec, &Table, Option<TableName>) -> Option<String>,
    /// They are in its book, so that they can be looked up there.
    pub are_published: bool,
}

pub(super) struct TableReader<'a> {
    pub info: &'a Info,
    pub load: &'a Loader<'a>,
}

impl TableReader<'_> {
    /// Sets the file's tables over those in `rules`, and adds its grades. `fixed` takes those that are not rolled on.
    pub fn read(&self, file: &Table, rules: &mut ClubRules, fixed: &mut dyn FnMut(Node, &'static str, Source, Json)) {
        let book = self.info.book(rules.style.as_deref());
        let buildings = &book.buildings_under(rules);
        let read = |keys: &Table| {
            for &(key, bundled) in self.info.tables {
                let Some(node) = keys.get(key) else { continue };
                match TableName::from_id(key) {
                    Some(_) if node.is_word(NONE) => drop(rules.tables.remove(key)),
                    Some(name) => {
                        rules.tables.extend(self.named(node, name, bundled, buildings).map(|chart| (key.into(), chart)))
                    }
                    None => drop(self.written(node, key).map(|(source, json)| fixed(node, key, source, json))),
                }
            }
            Some(())
        };
        file.get("tables").and_then(|node| node.table(read));
        let is_new = |grade: &Grade| book.grades.iter().all(|published| !published.is_called(&grade.name));
        for node in file.items("grade") {
            match node.table(|keys| self.grade(keys, buildings)) {
                Some(grade) if is_new(&grade) && rules.grades.iter().filter(|it| is_new(it)).count() == MOST_GRADES => {
                    return node.error(format!("a club can have at most {MOST_GRADES} grades"));
                }
                Some(grade) if rules.grade(&grade.name).is_some() => {
                    node.error(format!("there is a grade {} already; give each its own name", quoted(&grade.name)));
                }
                grade => rules.grades.extend(grade),
            }
        }
    }

    fn source(&self, node: Node) -> Option<Source> {
        (self.load)(Wanted::Table, node.text()?).map_err(|error| node.error(error)).ok()
    }

    /// A table that is not rolled on. The rule set finds its mistakes.
    fn written(&self, node: Node, key: &str) -> Option<(Source, Json)> {
        if node.is_table() {
            let (json, mut text) = (node.json()?, String::new());
            write_table(&mut text, "", &json);
            return Some((Source::new(format!("the table {key}"), text), json));
        }
        let source = self.source(node)?;
        let json = toml::from_str(&source.text).unwrap_or_default();
        Some((source, json))
    }

    fn named(&self, node: Node, name: TableName, bundled: &str, buildings: &[Building]) -> Option<Chart> {
        if !(self.info.table_rules.are_published && node.is_word(BOOK)) {
            return self.chart(node, Some(name), buildings);
        }
        let published = read_source(&Source::new("a bundled table", bundled), &|_, _| None).ok()?;
        Some(Chart { house: false, rows: Vec::new(), ..published })
    }

    fn chart(&self, node: Node, name: Option<TableName>, buildings: &[Building]) -> Option<Chart> {
        let has_spoils = (self.info.rule_book)().vocabulary.has_spoils;
        let judge = |spec: &Spec, keys: &Table| {
            let mut named = spec.names.iter().filter(|_| has_spoils && matches!(spec.action, Do::Build | Do::Demolish));
            (self.info.table_rules.fault)(spec, keys, name)
                .or_else(|| named.find_map(|it| Building::find(buildings, it).err()))
        };
        if node.is_table() {
            return node.table(|keys| read_chart(keys, &judge));
        }
        read_source(&self.source(node)?, &judge).map_err(|faults| node.include(faults)).ok()
    }

    fn grade(&self, keys: &Table, buildings: &[Building]) -> Option<Grade> {
        let grade = Grade::read(keys, &(self.info.rule_book)().vocabulary);
        let [both, winner, loser] = ["both", "winner", "loser"].map(|key| keys.get(key));
        let chart = |node: Option<Node>| self.chart(node?, None, buildings);
        let (shared, one_sided) = (chart(both), winner.or(loser));
        let (winner, loser) = (chart(winner), chart(loser));
        let grade = Grade { winner, loser, ..grade? };
        match one_sided {
            Some(node) if grade.is_called(DRAW) => {
                node.refuse("a draw has no winner or loser; give its table as `both`")
            }
            Some(node) if both.is_some() => node.refuse("`both` gives this side a table already"),
            Some(_) => Some(grade),
            None => Some(Grade { loser: shared.clone().filter(|_| !grade.is_called(DRAW)), winner: shared, ..grade }),
        }
    }
}

/// What `[tables]` would say of the club's tables.
fn written(rules: &ClubRules) -> BTreeMap<String, Json> {
    let charts = rules.tables.iter().map(|(name, chart)| (name.clone(), chart.written()));
    charts.chain(rules.fixed_tables.clone()).collect()
}

/// The keys `tables` and `grade`, which leave no table to what was there before.
pub(super) fn keys(rules: &ClubRules, info: &Info) -> [(&'static str, Json); 2] {
    let unused = info.tables.iter().filter(|(name, _)| TableName::from_id(name).is_some());
    let mut tables: Map<_, _> = unused.map(|&(name, _)| (name.into(), NONE.into())).collect();
    tables.extend(rules.tables.iter().map(|(name, chart)| (name.clone(), chart.written())));
    let grade = |grade: &Grade| -> Json {
        let tables = grade.tables().map(|(key, chart)| (key, chart.written()));
        let figures = grade.figures().map(|(key, figure)| (key, figure.into()));
        [("name", grade.name.as_str().into())].into_iter().chain(figures).chain(tables).collect()
    };
    [("tables", tables.into()), ("grade", rules.grades.iter().map(grade).collect())]
}

/// Appends the tables and grades, each whole, so that the file needs no other.
pub(super) fn write(text: &mut String, house: &House) {
    let (whole, words): (Vec<_>, Vec<_>) = written(&house.own).into_iter().partition(|(_, table)| table.is_object());
    if !words.is_empty() {
        write_table(text, "tables", &words.into_iter().collect());
    }
    whole.iter().for_each(|(name, table)| write_table(text, &format!("tables.{name}"), table));
    for grade in &house.grades {
        *text += &format!("\n[[grade]]\nname = {}\n", inline(&grade.name.as_str().into()));
        grade.figures().for_each(|(key, figure)| *text += &format!("{key} = {figure}\n"));
        grade.tables().for_each(|(key, chart)| write_table(text, &format!("grade.{key}"), &chart.written()));
    }
}
