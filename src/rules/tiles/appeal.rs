//! What the random bot leans towards. Every option keeps some weight, so simulations reach every rule.

use crate::rules::tiles::prelude::*;

pub fn appeal(empires: &Empires, form: &FormId, field: &Field, option: &Value) -> u32 {
    match (form, option) {
        (_, Value::Term(term)) => match term.id {
            "claim" | "conquer" | "march" | "move" | "winner" | "play" => 12,
            "build" | "jump" | "yes" => 4,
            _ => 1,
        },
        (FormId::Order(subject), Value::Section(at)) if empires.owns(subject.faction(), *at) => 1,
        (FormId::Order(_), Value::Section(_)) => 4,
        (_, Value::Section(at)) if empires.tiles[*at].special.is_some() => 6,
        (FormId::Answer(_), Value::Section(at)) if empires.tiles[*at].owner.is_none() => 3,
        // A list ends sooner the longer it is.
        (_, Value::Skip) => 1 + 2 * field.earlier.len() as u32,
        _ => 1,
    }
}
