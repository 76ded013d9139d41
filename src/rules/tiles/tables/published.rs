//! The tables that a variant comes with, and the effects that it can carry out.

use super::{Do, On, Spec, TableName, Tables};
use crate::{
    document::{Source, Table},
    engine::TableRules,
    house::tables::read_source,
    rules::tiles::prelude::*,
    text::{quoted, suggest_among},
};

pub const fn rules<V: Variant>() -> TableRules {
    TableRules { fault: fault::<V>, are_published: true }
}

/// The variant's tables that are rolled on, each with the bundled one.
pub fn bundled<V: Variant>() -> impl Iterator<Item = (TableName, &'static str)> {
    V::INFO.tables.iter().filter_map(|&(name, text)| Some((TableName::from_id(name)?, text)))
}

/// A club's own are among its house rules, and stand over these.
pub fn read_all<V: Variant>(setup: &Setup) -> Option<Tables> {
    let read = |(name, text): (TableName, &str)| {
        let chart =
            read_source(&Source::new("a bundled table", text), &|spec, keys| fault::<V>(spec, keys, Some(name)));
        Some((name, chart.map_err(|faults| setup.file.include(faults)).ok()?))
    };
    bundled::<V>().map(read).collect()
}

/// What is wrong with an effect whose keys are each right alone. A key that was refused already is not missed.
fn fault<V: Variant>(spec: &Spec, keys: &Table, table: Option<TableName>) -> Option<String> {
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
        _ if needs_opponent && matches!(table, Some(TableName::Events | TableName::Mines)) => {
            format!("this effect needs an opponent, and the {} table is not rolled for a battle", table?.id())
        }
        _ => return None,
    })
}
