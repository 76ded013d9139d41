//! T7: a battle's points, and all that is due in it.

use super::{
    Step, TileGame, Variant, World,
    effects::{Effect, Gift, Holder, Until},
    empires::Empires,
    event::Event,
    war::Battle,
};
use crate::engine::{FactionId, Flow, PieceId, Wait};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// The larger army is cut to this many hundredths of the smaller.
const CAP: u64 = 125;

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
    /// Each with its cause. The cut to 125% is among them.
    pub bonuses: Vec<(String, i64)>,
    /// Absent if there is none, or it misses this game.
    pub commander: Option<String>,
    /// Who must be fielded.
    pub compulsory: Vec<String>,
    pub rules: Vec<String>,
    /// The effects that playing this battle uses up.
    pub uses: Vec<u32>,
}

/// What a variant adds.
#[derive(Default)]
pub struct Terms {
    pub facts: Vec<(String, String)>,
    pub bonuses: Vec<(PieceId, String, i64)>,
    pub rules: Vec<(PieceId, String)>,
}

pub fn draw_up<V: Variant>(game: &mut TileGame<V>, step: &mut Step<V>) -> Result<Flow, Wait> {
    draw_up_all(game, step.world);
    for (&battle, Battle { sheet, .. }) in &game.empires.battles {
        step.emit(Event::Mustered {
            battle,
            points: sheet.iter().flat_map(|sheet| &sheet.sides).map(|side| side.points).collect(),
        });
    }
    Ok(Flow::Done)
}

/// An effect for the next battle goes to the first of the turn's battles in which it is due.
pub fn draw_up_all<V: Variant>(game: &mut TileGame<V>, world: World<V>) {
    let mut taken = BTreeSet::new();
    let sheet = |(&number, battle): (&u32, &Battle)| {
        let terms = V::terms(game, world, number, battle);
        let mut sides: Vec<Side> =
            battle.sides.iter().map(|&army| side(&game.empires, world, battle, army, &terms, &mut taken)).collect();
        if battle.sides.len() == 1 {
            sides.push(Side { points: battle.size, ..Side::default() });
        }
        let smallest = sides.iter().map(|side| u64::from(side.points)).min().unwrap_or(0);
        let most = u32::try_from((smallest * CAP + 50) / 100).unwrap_or(u32::MAX);
        for side in sides.iter_mut().filter(|side| side.points > most) {
            side.bonuses.push((format!("cut to {CAP}% of the smaller"), i64::from(most) - i64::from(side.points)));
            side.points = most;
        }
        Sheet { facts: terms.facts, sides }
    };
    let sheets: Vec<Sheet> = game.empires.battles.iter().map(sheet).collect();
    game.empires.battles.values_mut().zip(sheets).for_each(|(battle, sheet)| battle.sheet = Some(sheet));
}

fn side<V: Variant>(
    empires: &Empires,
    world: World<V>,
    battle: &Battle,
    army: PieceId,
    terms: &Terms,
    taken: &mut BTreeSet<u32>,
) -> Side {
    let foes: Vec<FactionId> = battle.foes_of(army).map(|foe| foe.faction).collect();
    let for_battles =
        |effect: &&Effect| !matches!(effect.gift, Gift::Save(_) | Gift::Movement(_)) || effect.until == Until::Battle;
    let mut due: Vec<&Effect> = empires
        .effects_on(army)
        .filter(for_battles)
        .filter(|effect| empires.counts_against(effect, &foes) && !taken.contains(&effect.id))
        .collect();
    // A commander who misses the game takes nothing else into it, and uses nothing up.
    let miss = due.iter().find(|effect| effect.gift == Gift::Miss).map(|effect| effect.id);
    due.retain(|effect| miss.is_none_or(|miss| effect.id == miss || !matches!(effect.holder, Holder::Hero(_))));
    let uses: Vec<u32> = due.iter().filter(|effect| effect.until == Until::Battle).map(|effect| effect.id).collect();
    taken.extend(&uses);

    let mut bonuses: Vec<(String, i64)> = terms
        .bonuses
        .iter()
        .filter(|(side, ..)| *side == army)
        .map(|(_, cause, points)| (cause.clone(), *points))
        .collect();
    let mut rules: Vec<String> =
        terms.rules.iter().filter(|(side, _)| *side == army).map(|(_, rule)| rule.clone()).collect();
    for effect in due {
        match (&effect.gift, &effect.holder) {
            (Gift::Points(points), _) => {
                bonuses.push((effect.from.split(':').next().unwrap_or_default().into(), (*points).into()))
            }
            (gift, Holder::Player | Holder::Army(_)) => rules.push(gift.words()),
            (gift, holder) => {
                rules.push(format!("{}: {}", empires.holder_name(world.names, army.faction, holder), gift.words()))
            }
        }
    }
    rules.extend(empires.realms[&army.faction].relics.iter().map(|relic| format!("relic: {relic}")));
    let commander = empires.commander(army).map(|(_, hero)| hero).filter(|_| miss.is_none());
    let equipped = commander.map(|hero| {
        if hero.wargear.is_empty() { hero.name.clone() } else { format!("{} ({})", hero.name, hero.wargear.join(", ")) }
    });
    let points = bonuses.iter().map(|(_, points)| points).sum::<i64>() + i64::from(battle.size);
    Side {
        points: points.clamp(0, u32::MAX.into()) as u32,
        bonuses,
        commander: commander.map(|hero| hero.name.clone()),
        compulsory: equipped.into_iter().chain(empires.units_of(army).map(|unit| unit.name.clone())).collect(),
        rules: rules.into_iter().unique().collect(),
        uses,
    }
}
