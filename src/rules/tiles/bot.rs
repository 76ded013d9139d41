//! How a bot plays what the two tile campaigns share: what a tile is worth to an army, and the common questions.

use super::{expeditions::Verb, fortification};
use crate::{
    house::{Role, Situation},
    rules::tiles::prelude::*,
};

pub type BotView<'a, V> = crate::bots::BotView<'a, TileGame<V>>;

/// Worths are in points of score. Taking a rival's also costs the rival.
const RIVALRY: f64 = 1.6;
/// What each free tile next door adds.
const ROOM: f64 = 0.05;
/// What a building adds to a tile that is worth having.
const BUILDING: f64 = 0.1;
/// The share of a tile's worth that is at stake when an enemy army stands next to it.
const THREAT: f64 = 0.12;
/// A capital is worth this many of the player's other tiles.
const CAPITAL: f64 = 1.5;
/// The share of its worth that is left to a battle that is not sought: a defence, or one against the odds.
const CAUTION: f64 = 0.8;
/// A neutral spaceport costs a game, and the player's one challenge.
const SPACEPORT: f64 = 0.5;
/// What a tile loses as a start once another army has been placed there.
const CROWDING: f64 = 0.5;

/// What it is worth to `army` to end its move on a tile.
pub fn prospect<V: Variant>(bot: &BotView<V>, army: PieceId, at: SectionId) -> f64 {
    let (game, world, faction) = (&bot.state, bot.world, army.faction);
    let (empires, tile) = (&game.empires, game.empires.tiles[at]);
    let foe = empires.enemies_in(faction, at).next();
    let wins = foe.map_or(1.0, |foe| chance(bot, army, foe, at));
    let gain = match (tile.owner, tile.special) {
        (Some(owner), _) if owner == faction => {
            let stake = RIVALRY * if empires.capital(faction) == Some(at) { CAPITAL } else { 1.0 };
            let threatened = world.map.neighbours(at).any(|next| empires.enemies_in(faction, next).next().is_some());
            match foe {
                Some(_) => stake * wins * CAUTION,
                None if threatened => stake * THREAT,
                None => 0.0,
            }
        }
        (Some(_), _) => fortification::save(game, world, army, at).map_or(0.0, |save| {
            let falls = 1.0 - save.chance().percent() as f64 / 100.0;
            RIVALRY * falls * likely_defence(bot, army, at)
        }),
        (None, None) => wins,
        (None, Some(Special::Spaceport)) if world.turn > 1 => SPACEPORT * wins,
        (None, Some(_)) => 0.0,
    };
    let extras = if tile.building.is_some() && gain > 0.0 { BUILDING } else { 0.0 };
    gain * worth(bot, at) + extras + ROOM * room(bot, at)
}

fn worth<V: Variant>(bot: &BotView<V>, at: SectionId) -> f64 {
    bot.world.place(at).worth.unwrap_or(1).into()
}

/// Of winning the battle that entering an enemy's tile brings. An army that is behind is wary of it.
fn likely_defence<V: Variant>(bot: &BotView<V>, army: PieceId, at: SectionId) -> f64 {
    let empires = &bot.state.empires;
    let present = empires.enemies_in(army.faction, at).next();
    let anywhere = || empires.fielded_of(empires.tiles[at].owner?).map(|(foe, _)| foe).next();
    match present.or_else(anywhere).map(|foe| chance(bot, army, foe, at)) {
        Some(wins) if wins < 0.5 => wins * CAUTION,
        wins => wins.unwrap_or(1.0),
    }
}

/// Of beating `foe` in a tile, by the points that each has from its roster and from the rules in force.
fn chance<V: Variant>(bot: &BotView<V>, army: PieceId, foe: PieceId, at: SectionId) -> f64 {
    let (game, empires) = (&bot.state, &bot.state.empires);
    let defends = empires.owns(army.faction, at);
    let points = |army: PieceId, foe: PieceId, defends| {
        let situation = Situation {
            role: Some(Role::defender_if(defends)),
            foe: Some(foe.faction),
            tiles_fewer: empires.size(foe.faction).saturating_sub(empires.size(army.faction)),
            ..game.situation(bot.world, army.faction, Some(at))
        };
        let by_rules = bot.world.house.fielded(&situation, empires.options.points);
        let bonuses =
            empires.effects_on(army).map(|effect| if let EffectKind::Points(more) = effect.kind { more } else { 0 });
        (f64::from(by_rules) + bonuses.map(f64::from).sum::<f64>()).max(1.0)
    };
    let (ours, theirs) = (points(army, foe, defends), points(foe, army, !defends));
    ours / (ours + theirs)
}

/// How many tiles next door could be claimed.
fn room<V: Variant>(bot: &BotView<V>, at: SectionId) -> f64 {
    let tiles = bot.world.map.neighbours(at).map(|next| bot.state.empires.tiles[next]);
    tiles.filter(|tile| tile.owner.is_none() && tile.special.is_none()).count() as f64
}

/// How many tiles next door are an enemy's.
fn exposure<V: Variant>(bot: &BotView<V>, at: SectionId) -> f64 {
    let empires = &bot.state.empires;
    let next_door = bot.world.map.neighbours(at);
    next_door.filter(|&next| empires.enemy_owner(bot.faction, next).is_some()).count() as f64
}

/// Defences on the border, and whatever brings points inland.
pub fn building<V: Variant>(bot: &BotView<V>, field: &Field, at: SectionId) -> Option<Value> {
    let exposed = exposure(bot, at) > 0.0;
    bot.pick(field, |building| match building {
        Building::City => 3.0,
        Building::Fortress | Building::Shield if exposed => 2.0,
        Building::Mine | Building::Manufactorum => 1.0,
        _ => 0.0,
    })
}

/// The defaults are sound elsewhere: a fair capital, the nearest army as defender, a rescue before a ransom.
pub fn answer<V: Variant>(bot: &BotView<V>, question: &Label, field: &Field) -> Option<Value> {
    let (empires, faction) = (&bot.state.empires, bot.faction);
    let any_army = faction.piece(1);
    match question.kind()? {
        Query::Capital if empires.capital(faction).is_some() => bot.pick(field, |at| -exposure(bot, at)),
        Query::Draft => bot.pick(field, |at| prospect(bot, any_army, at)),
        Query::Place => bot.pick(field, |at: SectionId| {
            let next_door = bot.world.map.neighbours(at).map(|next| prospect(bot, any_army, next));
            let crowded = field.earlier.contains(&at.value());
            next_door.fold(0.0, f64::max) + ROOM * room(bot, at) - if crowded { CROWDING } else { 0.0 }
        }),
        Query::Challenge if field.earlier.is_empty() => challenge(bot, field),
        Query::Expedition => match field.earlier {
            [] => bot.pick(field, |deed: Verb| if deed == Verb::Wait { 0.0 } else { 1.0 }),
            _ => building(bot, field, empires.at(question.part(0)?)?),
        },
        Query::Bribe => {
            let Kind::Choice { options, .. } = field.kind else { return None };
            let at_capital = empires.at(question.part(1)?) == empires.capital(faction);
            options.last().filter(|_| at_capital).cloned()
        }
        // A tile to gain, or to send an army to; among the player's own, the one that is least use.
        Query::Effect | Query::Reward => bot.pick(field, |at| match empires.owns(faction, at) {
            true => 1.0 - worth(bot, at) - ROOM * room(bot, at),
            false => prospect(bot, any_army, at),
        }),
        _ => None,
    }
}

/// Home comes first. A game that the player need not ask for is passed up unless a tile hangs on it.
fn challenge<V: Variant>(bot: &BotView<V>, field: &Field) -> Option<Value> {
    let (empires, faction) = (&bot.state.empires, bot.faction);
    let stake = |at: SectionId| match empires.tiles[at].owner {
        _ if empires.capital(faction) == Some(at) => 3.0,
        Some(owner) if owner == faction => 2.0,
        None if empires.armies_in(at).any(|army| army.faction == faction) => 1.0,
        _ => 0.0,
    };
    let at = SectionId::from_value(&bot.pick(field, stake)?)?;
    Some(field.accept(Value::Skip).filter(|_| stake(at) == 0.0).unwrap_or(at.value()))
}
