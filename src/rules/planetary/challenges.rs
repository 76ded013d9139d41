//! P3 and P4: who must or may challenge whom.

use super::{Game, Planetary, missions::may_assault};
use crate::rules::tiles::{
    prelude::*,
    war::{Duty, Target},
};

/// The player's armies that have jumped onto an enemy's tile this turn.
fn strikers(game: &Game, faction: FactionId) -> impl Iterator<Item = (PieceId, SectionId)> {
    game.empires.fielded_of(faction).filter(|(army, _)| game.own.turn.strikes.contains_key(army))
}

/// Those with a Planetstrike go first.
pub fn line_up(game: &mut Game, step: &mut Step<Planetary>) -> Result<Flow, Wait> {
    game.line_up(step, |_, faction| [Task::Challenge(faction)])?;
    let striking = game.empires.living().filter(|&faction| strikers(game, faction).next().is_some()).collect_vec();
    game.agenda.order_by_key(|task| !matches!(task, Task::Challenge(faction) if striking.contains(faction)));
    Ok(Flow::Done)
}

/// Planetstrikes, then the three criteria of T6. No special tile is attacked during the truce.
pub fn causes(game: &Game, world: World<Planetary>, faction: FactionId) -> [Vec<Target>; 4] {
    let tiles = &game.empires.tiles;
    let strikes = strikers(game, faction).filter_map(|(_, at)| Some(Target { foe: Some(tiles[at].owner?), at }));
    let [meetings, invaders, invaded] = game.empires.causes_of_war(faction);
    let mut causes = [strikes.sorted().dedup().collect(), meetings, invaders, invaded];
    if game.own.is_truce(world.turn) {
        let attacks_special =
            |target: &Target| tiles[target.at].special.is_some() && tiles[target.at].owner == target.foe;
        causes.iter_mut().for_each(|targets| targets.retain(|target| !attacks_special(target)));
    }
    causes
}

pub fn duty(game: &Game, world: World<Planetary>, faction: FactionId) -> Duty {
    let empires = &game.empires;
    // A tile that only a battle can take is fought for even if its owner has no army on the map.
    let at_stake = |at| strikers(game, faction).any(|(_, there)| there == at) || may_assault(game, world, faction, at);
    let is_open = |&target: &Target| {
        !empires.is_challenged(faction)
            && target.foe.is_none_or(|foe| !empires.battles.values().any(|battle| battle.has(foe)))
            && empires.may_challenge(faction, target)
            && (empires.can_answer(target) || at_stake(target.at))
    };
    for mut targets in causes(game, world, faction) {
        targets.retain(is_open);
        if !targets.is_empty() {
            return Duty { targets, compulsory: true };
        }
    }
    let is_defended_hive =
        |at| empires.tiles[at].special == Some(Special::Hive) && empires.enemies_in(faction, at).next().is_some();
    let has_garrison = |&at: &SectionId| {
        empires.tiles[at].owner.is_none()
            && empires.battles.values().all(|battle| battle.at != at)
            && may_assault(game, world, faction, at)
            && !is_defended_hive(at)
    };
    let garrisons =
        empires.fielded_of(faction).map(|(_, at)| at).filter(has_garrison).map(|at| Target { foe: None, at });
    Duty { targets: garrisons.filter(is_open).sorted().dedup().collect(), compulsory: false }
}

/// A Planetstrike is fought by the army that made it.
pub fn challengers(game: &Game, map: &Map, faction: FactionId, at: SectionId) -> Vec<PieceId> {
    let striking = strikers(game, faction).filter(|(_, there)| *there == at).map(|(army, _)| army).collect_vec();
    if striking.is_empty() { game.empires.able_to_fight(map, faction, at) } else { striking }
}
