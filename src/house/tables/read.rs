//! Table files. A gap, an overlap or an unknown effect is refused at its row.

use super::{Against, Chart, Coverage, Die, Do, MOST_AMOUNT, On, Row, Spec, spreadsheet};
use crate::{
    document::{Diagnosis, Node, Source, Table},
    form::Terms,
};

const DEEPEST: usize = 4;

fn term<T: Terms>(table: &Table, key: &'static str) -> Option<T> {
    table.get(key)?.one_of(T::ALL, T::id)
}

/// Says why a rule set cannot carry an effect out.
pub type Judge<'a> = dyn Fn(&Spec, &Table) -> Option<String> + 'a;

/// A file in TOML, or from a spreadsheet.
pub fn read_source(source: &Source, judge: &Judge) -> Result<Chart, Diagnosis> {
    let reader = |file: &Table| read_chart(file, judge);
    let read = match spreadsheet::is_one(source) {
        true => source.read_rewritten(spreadsheet::rewrite, reader),
        false => source.read(reader),
    };
    Ok(read?.value)
}

pub fn read_chart(file: &Table, judge: &Judge) -> Option<Chart> {
    let name = file.name("Spoils of War");
    let (house, page) = (file.flag("house").unwrap_or(false), file.number("page", 1..=9999));
    let (die, rows) = read_rows(file, judge, 0)?;
    Some(Chart { name: name?, house, page, die, rows })
}

fn read_rows(parent: &Table, judge: &Judge, depth: usize) -> Option<(Die, Vec<Row>)> {
    let (node, listed) = (parent.require("die", "die = \"D6\""), parent.items("row"));
    let die = node?.one_of(Die::ALL, Die::id)?;
    if depth > DEEPEST {
        return node?.refuse(format!("sub-rolls go at most {DEEPEST} deep"));
    }
    let mut coverage = Coverage::new(die.results());
    let rows: Vec<Option<Row>> =
        listed.iter().map(|node| node.table(|row| read_row(row, judge, depth, &mut coverage))).collect();
    coverage.finish(node?)?;
    Some((die, rows.into_iter().collect::<Option<_>>()?))
}

fn read_row(row: &Table, judge: &Judge, depth: usize, coverage: &mut Coverage) -> Option<Row> {
    let roll = coverage.read(row);
    let name = row.get("name").and_then(|node| node.name());
    let text = row.require("text", "text = \"What happens.\"").and_then(|node| node.prose());
    let effects: Vec<Option<Spec>> =
        row.items("effects").into_iter().map(|node| node.table(|spec| read_spec(spec, judge))).collect();
    let (die, rows) = match (row.get("die"), row.get("row")) {
        (None, None) => (None, Vec::new()),
        _ => read_rows(row, judge, depth + 1).map(|(die, rows)| (Some(die), rows))?,
    };
    Some(Row { roll: roll?, name, text: text?, effects: effects.into_iter().collect::<Option<_>>()?, die, rows })
}

fn read_spec(keys: &Table, judge: &Judge) -> Option<Spec> {
    let mut spec = Spec {
        names: keys.one_or_more("name").iter().filter_map(Node::prose).collect(),
        amount: keys.number("amount", -MOST_AMOUNT..=MOST_AMOUNT),
        times: keys.get("times").and_then(|node| node.one_of(&[Die::D3, Die::D6], Die::id)),
        on: term(keys, "on"),
        until: term(keys, "until"),
        against: term(keys, "against"),
        when: term(keys, "if"),
        unless: term(keys, "unless"),
        otherwise: keys.flag("otherwise").unwrap_or(false),
        flaw: keys.flag("flaw").unwrap_or(false),
        ..Spec::new(Do::Note)
    };
    let node = keys.require("do", "do = \"points\", or another effect")?;
    spec.action = node.one_of(Do::ALL, Do::id)?;
    if spec.action.can_strike() && spec.on() == On::Opponent {
        (spec.on, spec.against) = (Some(On::Rival), Some(Against::Opponent));
    }
    match judge(&spec, keys) {
        Some(fault) => node.refuse(fault),
        None => Some(spec),
    }
}
