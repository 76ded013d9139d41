//! What the random bot leans towards. Every option keeps some weight, so simulations reach every rule.

use super::{Nordland, World, execute::Support, orders::Verb};
use crate::rules::prelude::*;

pub fn appeal(state: &Nordland, world: World, form: &FormId, field: &Field, option: &Value) -> u32 {
    match (form, option) {
        (FormId::Order(Subject::Piece(banner)), Value::Section(to)) => match state.friend_owns(banner.faction, *to) {
            true => 1 + 2 * u32::from(world.map.neighbours(*to).any(|next| !state.friend_owns(banner.faction, next))),
            false => 4 + 4 * state.worth(world, *to),
        },
        (FormId::Order(_), _) if field.earlier.is_empty() => match Verb::from_value(option) {
            Some(Verb::Move) => 48,
            Some(Verb::Recover) => 40,
            Some(Verb::Fortify) => 5,
            _ => 1,
        },
        (FormId::Result(_), _) if *option == Verdict::Winner.value() => 10,
        (FormId::Result(_), _) if Manner::from_value(option).is_some() => 1,
        (FormId::Answer(_), _) if Support::from_value(option) == Some(Support::Points) => 4,
        (_, Value::Skip) => 6,
        _ => 1,
    }
}
