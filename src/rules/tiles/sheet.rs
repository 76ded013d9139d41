//! T7: a battle's points, and all that is due in it.

use super::event::Event;
use crate::{
    house::{Advantages, Role, Situation},
    rules::tiles::prelude::*,
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// Frozen as text, since the rosters that it is read from change in the aftermath.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sheet {
    /// Lines for both sides, each under its heading.
    pub facts: Vec<(String, String)>,
    /// In the order of the battle's sides; a garrison is last.
    pub sides: Vec<Side>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Side {
    pub points: u32,
    /// Each with its cause. The cut of the larger army is among them.
    pub bonuses: Vec<(String, i64)>,
    /// Absent if there is none, or it misses this game.
    pub commander: Option<String>,
    /// Who must be fielded.
    pub compulsory: Vec<String>,
    pub rules: Vec<String>,
    /// The effects that playing this battle uses up.
    pub uses: Vec<u32>,
}

pub fn draw_up<V: Variant>(game: &mut TileGame<V>, step: &mut Step<V>) -> Result<Flow, Wait> {
    draw_up_all(game, step.world);
    for (&number, battle) in &game.empires.battles {
        let points = battle.columns().iter().map(|side| side.points).collect();
        step.emit(Event::Mustered { battle: number, points });
    }
    Ok(Flow::Done)
}

/// An effect for the next battle goes to the first of the turn's battles in which it is due.
/// Once that battle has been played, no other can take it over.
pub fn draw_up_all<V: Variant>(game: &mut TileGame<V>, world: World<V>) {
    let played = game.empires.battles.values().filter(|battle| battle.was_played());
    let mut taken: BTreeSet<u32> = played.flat_map(Battle::uses).collect();
    let mut sheets = Vec::new();
    for (&number, battle) in &game.empires.battles {
        if battle.was_played() {
            taken.retain(|id| !battle.uses().contains(id));
        }
        let mut sides = battle.sides.iter().map(|&army| side(game, world, number, army, &taken)).collect_vec();
        taken.extend(sides.iter().flat_map(|side| &side.uses));
        if battle.is_against_garrison() {
            sides.push(Side { points: battle.size, ..Side::default() });
        }
        cut_down(&mut sides, game.empires.figures.points_cap);
        let mut facts = V::facts(game, world, number);
        facts.extend(game.season_rule(world).map(|rule| ("Season".into(), rule)));
        for (label, text) in world.place(battle.at).texts() {
            facts.retain(|(usual, _)| usual != label);
            facts.push((label.into(), text));
        }
        sheets.push(Sheet { facts, sides });
    }
    game.empires.battles.values_mut().zip(sheets).for_each(|(battle, sheet)| battle.sheet = Some(sheet));
}

fn cut_down(sides: &mut [Side], cap: u32) {
    let smallest = sides.iter().map(|side| u64::from(side.points)).min().unwrap_or(0);
    let most = u32::try_from((smallest * u64::from(cap) + 50) / 100).unwrap_or(u32::MAX);
    for side in sides.iter_mut().filter(|side| side.points > most) {
        side.bonuses.push((format!("cut to {cap}% of the smaller"), i64::from(most) - i64::from(side.points)));
        side.points = most;
    }
}

/// The effects that count for an army in this battle, but for those that an earlier one has `taken`.
fn due<'a>(empires: &'a Empires, battle: &Battle, army: PieceId, taken: &BTreeSet<u32>) -> Vec<&'a Effect> {
    let foes: Vec<FactionId> = battle.foes_of(army).map(|foe| foe.faction).collect();
    let mut due: Vec<&Effect> = empires
        .effects_on(army)
        .filter(|effect| !effect.kind.is_for_the_map() || effect.until == Until::Battle)
        .filter(|effect| empires.counts_against(effect, &foes) && !taken.contains(&effect.id))
        .collect();
    // A commander who misses the game takes nothing else into it, and uses nothing up.
    if let Some(miss) = due.iter().find(|effect| effect.kind == EffectKind::Miss).map(|effect| effect.id) {
        due.retain(|effect| effect.id == miss || !matches!(effect.holder, Holder::Hero(_)));
    }
    due
}

/// The challenger is the attacker.
fn house_advantages<'a, V: Variant>(
    game: &TileGame<V>,
    world: World<'a, V>,
    battle: &Battle,
    army: PieceId,
) -> Advantages<'a> {
    let largest = battle.foes_of(army).map(|foe| game.empires.size(foe.faction)).max().unwrap_or(0);
    world.house.advantages(&Situation {
        tiles_fewer: largest.saturating_sub(game.empires.size(army.faction)),
        role: Some(Role::defender_if(battle.sides[0] != army)),
        foe: battle.foes_of(army).next().map(|foe| foe.faction).or(game.owner_of(battle.at)),
        ..game.situation(world, army.faction, Some(battle.at))
    })
}

fn side<V: Variant>(game: &TileGame<V>, world: World<V>, number: u32, army: PieceId, taken: &BTreeSet<u32>) -> Side {
    let (empires, battle) = (&game.empires, &game.empires.battles[&number]);
    let Side { mut bonuses, mut rules, .. } = V::advantages(game, world, number, army);
    let house = house_advantages(game, world, battle, army);
    bonuses.extend(house.amounts(battle.size));
    let season = game.season_rule(world);
    rules.extend(house.notes.into_iter().filter(|note| Some(note) != season.as_ref()));
    let due = due(empires, battle, army, taken);
    for effect in &due {
        match (&effect.kind, &effect.holder) {
            (&EffectKind::Points(points), _) => bonuses.push((effect.cause().into(), points.into())),
            (kind, Holder::Player | Holder::Army(_)) => rules.push(kind.words()),
            (kind, holder) => {
                rules.push(format!("{}: {}", empires.holder_name(world.names, army.faction, holder), kind.words()))
            }
        }
    }
    rules.extend(empires.realms[&army.faction].relics.iter().map(|relic| format!("relic: {relic}")));
    let misses = due.iter().any(|effect| effect.kind == EffectKind::Miss);
    let commander = empires.commander(army).map(|(_, hero)| hero).filter(|_| !misses);
    let equipped = commander.map(|hero| with_details(&hero.name, &hero.wargear));
    let points = bonuses.iter().map(|(_, points)| points).sum::<i64>() + i64::from(battle.size);
    Side {
        points: points.clamp(0, u32::MAX.into()) as u32,
        bonuses,
        commander: commander.map(|hero| hero.name.clone()),
        compulsory: equipped.into_iter().chain(empires.units_of(army).map(|unit| unit.name.clone())).collect(),
        rules: rules.into_iter().unique().collect(),
        uses: due.iter().filter(|effect| effect.until == Until::Battle).map(|effect| effect.id).collect(),
    }
}

/// "Ash (axe, helm)", or the bare name.
pub fn with_details(name: &str, details: &[String]) -> String {
    if details.is_empty() { name.into() } else { format!("{name} ({})", details.join(", ")) }
}
