//! Table files. A gap, an overlap or an unknown effect is refused at its row.

use super::{super::Variant, Against, Chart, Die, Do, MOST_AMOUNT, On, Row, Spec, TableName, Tables, spreadsheet};
use crate::{
    document::{Node, Table},
    rules::{prelude::*, rows::Coverage},
    text::{quoted, suggest_among},
};

/// In `[tables]`, this has the program roll and the organizer type the effect.
const BOOK: &str = "book";
const DEEPEST: usize = 4;

pub fn read_all<V: Variant>(setup: &Setup) -> Option<Tables> {
    let read = |&(name, bundled): &(TableName, &str)| {
        let node = setup.table_named(name.id());
        let book = node.is_some_and(|node| node.is_word(BOOK));
        let chart = read_file(setup, node.filter(|_| !book), bundled, &|spec, keys| fault::<V>(spec, keys, name))?;
        Some((name, if book { Chart { house: false, rows: Vec::new(), ..chart } } else { chart }))
    };
    // All are read before any failure counts, so that every mistake is listed.
    let charts: Vec<Option<(TableName, Chart)>> = V::TABLES.iter().map(read).collect();
    charts.into_iter().collect()
}

fn term<T: Terms>(table: &Table, key: &'static str) -> Option<T> {
    table.get(key)?.one_of(T::ALL, T::id)
}

/// Says why a rule set cannot carry an effect out.
type Judge<'a> = dyn Fn(&Spec, &Table) -> Option<String> + 'a;

/// The file that `node` names, in TOML or from a spreadsheet, or else `bundled`.
pub fn read_file(setup: &Setup, node: Option<Node>, bundled: &str, judge: &Judge) -> Option<Chart> {
    let reader = |file: &Table| read_chart(file, judge);
    setup.table_by(node, bundled, |source| match spreadsheet::is_one(source) {
        true => source.read_rewritten(spreadsheet::rewrite, reader),
        false => source.read(reader),
    })
}

fn read_chart(file: &Table, judge: &Judge) -> Option<Chart> {
    let name = file.require("name", "name = \"Spoils of War\"").and_then(|node| node.name());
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
    let names: Vec<Node> =
        keys.get("name").map_or_else(Vec::new, |node| if node.is_list() { node.items() } else { vec![node] });
    let mut spec = Spec {
        names: names.iter().filter_map(Node::prose).collect(),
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

/// What is wrong with an effect whose keys are each right alone. A key that was refused already is not missed.
fn fault<V: Variant>(spec: &Spec, keys: &Table, table: TableName) -> Option<String> {
    let action = spec.action.id();
    let buildings: Vec<&str> = V::BUILDINGS.iter().map(|building| building.id()).collect();
    let unknown = spec.names.iter().find(|name| !buildings.contains(&name.as_str()));
    let unnamed = keys.get("name").is_none_or(|node| node.is_list() && node.items().is_empty());
    let needs_opponent = spec.action == Do::Capture || spec.on() == On::Opponent || spec.against.is_some();
    Some(match (spec.action, unknown) {
        (Do::Build | Do::Demolish | Do::TakeTile, Some(name)) => {
            format!("no building {}{}", quoted(name), suggest_among(name, &buildings))
        }
        _ if spec.action.needs_amount() && keys.get("amount").is_none() => format!("`{action}` needs an `amount`"),
        (Do::Note, _) if unnamed => "`note` needs its text as `name`".into(),
        _ if spec.action.is_personal() && !matches!(spec.on(), On::Commander | On::Hero) => {
            format!("`{action}` can only be on a commander or hero")
        }
        _ if spec.on() == On::Rival && !spec.action.lasts() && !spec.action.can_strike() => {
            format!("`{action}` cannot be on a rival")
        }
        _ if needs_opponent && matches!(table, TableName::Events | TableName::Mines) => {
            format!("this effect needs an opponent, and the {} table is not rolled for a battle", table.id())
        }
        _ => return None,
    })
}
