//! A faction's commanders, units, relics and effects in the setup file.

use crate::{
    document::{Node, Table},
    rules::tiles::{
        prelude::*,
        results::MOST_POINTS,
        roster::{Fate, Hero, Unit},
        tables::MOST_AMOUNT,
    },
};

/// Effects as they are read, before they have their numbers.
type Effects = Vec<(EffectKind, Holder, Until)>;

pub fn read<V: Variant>(setup: &Setup, faction: FactionId, table: &Table, empires: &mut Empires) {
    let armies = empires.figures.armies;
    let (realm, mut effects) = (empires.realm_mut(faction), Effects::new());
    realm.heroes = read_commanders::<V>(setup, &table.items("commanders"), armies, &mut effects);
    realm.units = table
        .items("units")
        .iter()
        .filter_map(|node| node.table(|keys| read_unit(keys, armies, &mut effects)))
        .collect();
    realm.relics = names(table, "relics");
    realm.spare_names = names(table, "spare_names");
    effects.extend(table.items("effects").iter().filter_map(|node| node.table(|keys| read_effect(keys, armies))));
    for (kind, holder, until) in effects {
        let effect = empires.new_effect(kind, holder, until, "the setup file".into());
        empires.realm_mut(faction).effects.push(effect);
    }
}

fn names(table: &Table, key: &'static str) -> Vec<String> {
    table.items(key).iter().filter_map(Node::name).collect()
}

fn read_rules(keys: &Table, holder: &Holder, effects: &mut Effects) {
    effects
        .extend(names(keys, "rules").into_iter().map(|rule| (EffectKind::Rule(rule), holder.clone(), Until::Campaign)));
}

/// One for each army, or none if turn 0 is to ask for them.
fn read_commanders<V: Variant>(setup: &Setup, listed: &[Node], armies: u16, effects: &mut Effects) -> Vec<Hero> {
    if listed.is_empty() && setup.turn.is_none() {
        return Vec::new();
    }
    let (mut heroes, mut leaders_cost) = (Vec::new(), None);
    for (index, army) in (1..=armies).enumerate() {
        let in_full = |keys: &Table| {
            read_rules(keys, &Holder::Hero(index), effects);
            let cost = keys.number("points", 1..=MOST_POINTS);
            if index == 0 {
                leaders_cost = cost;
            } else if V::LIEUTENANTS_COST_LESS && leaders_cost.is_some() && cost >= leaders_cost {
                keys.error(format!("a Lieutenant must cost less than the {} (P1)", V::LEADER));
            }
            read_hero(setup, keys, army)
        };
        let hero = match listed.get(index) {
            Some(node) if node.is_table() => node.table(in_full),
            Some(node) => node.name().map(|name| Hero::new(name, army)),
            None => None,
        };
        heroes.push(hero.unwrap_or_else(|| Hero::unnamed::<V>(army)));
    }
    if let Some(extra) = listed.get(heroes.len()) {
        extra.error(format!("a player has one commander for each army, which makes {armies}"));
    }
    heroes
}

fn read_hero(setup: &Setup, keys: &Table, army: u16) -> Option<Hero> {
    let held = keys.get("held_by").and_then(|node| setup.faction(node)).map(Fate::HeldBy);
    let dead = keys.flag("dead").unwrap_or(false).then_some(Fate::Dead);
    let wargear = names(keys, "wargear");
    Some(Hero { name: keys.require("name", "name = \"Aldric\"")?.name()?, army, wargear, fate: held.or(dead) })
}

fn read_unit(keys: &Table, armies: u16, effects: &mut Effects) -> Option<Unit> {
    let army = keys.number("army", 1..=armies).unwrap_or(1);
    let name = keys.require("name", "name = \"The Old Guard\"").and_then(|node| node.name());
    read_rules(keys, &Holder::Unit(name.clone().unwrap_or_default()), effects);
    Some(Unit { name: name?, army })
}

/// `{ points = 50, army = 1 }`, `{ rule = "Hatred", until = "season" }`, `{ misses = 2 }`.
fn read_effect(keys: &Table, armies: u16) -> Option<(EffectKind, Holder, Until)> {
    let amount = |key| keys.number(key, -MOST_AMOUNT..=MOST_AMOUNT);
    let holder = keys.number("army", 1..=armies).map_or(Holder::Player, Holder::Army);
    let until = keys.get("until").and_then(|node| node.one_of(Until::ALL, Until::id));
    let rule = keys.get("rule").and_then(|node| node.name()).map(EffectKind::Rule);
    let kinds = [
        amount("points").map(EffectKind::Points),
        rule,
        amount("save").map(EffectKind::Save),
        amount("movement").map(EffectKind::Movement),
    ];
    let kinds: Vec<EffectKind> = kinds.into_iter().flatten().collect();
    match (&kinds[..], keys.number("misses", 1..=usize::from(armies))) {
        ([], Some(commander)) => Some((EffectKind::Miss, Holder::Hero(commander - 1), Until::Battle)),
        ([kind], None) => {
            let usual = if kind.is_for_the_map() { Until::Turn } else { Until::Battle };
            Some((kind.clone(), holder, until.unwrap_or(usual)))
        }
        _ => {
            keys.error("an effect has one of `points`, `rule`, `save`, `movement` and `misses`");
            None
        }
    }
}
