//! P4 to P6: what a battle is fought for, its mission, and its points.

use super::{Event, Game, Planetary, Shared, Stake, Strike, buildings};
use crate::{
    engine::{FactionId, Flow, PieceId, Wait, say},
    map::SectionId,
    rules::tiles::{
        Step, World, empires::Special, results::Verdict, seasons::Season, sheet::Terms as SheetTerms, war::Battle,
    },
};

const POINTS_A_TILE: i64 = 50;

/// P4: whether a win on this special tile would take it for `faction`.
pub fn may_assault(game: &Game, world: World<Planetary>, faction: FactionId, at: SectionId) -> bool {
    let (empires, tile) = (&game.empires, game.empires.tiles[at]);
    let holds = |direction| world.map.towards(at, direction).is_some_and(|next| empires.owns(faction, next));
    world.turn > 1
        && tile.owner.is_none_or(|owner| empires.hostile(faction, owner))
        && match tile.special {
            Some(Special::Hive) => (0..3).any(|direction| holds(direction) && holds(direction + 3)),
            Some(Special::Spaceport) => tile.owner.is_none(),
            None => false,
        }
}

pub fn set_stake(game: &mut Game, world: World<Planetary>, number: u32) {
    let (empires, battle) = (&game.empires, &game.empires.battles[&number]);
    // A tile is at stake only against its holder: its owner, or its garrison.
    let against_holder = empires.tiles[battle.at].owner.map_or(battle.sides.len() == 1, |owner| battle.has(owner));
    let stake = |&army: &PieceId| match game.own.turn.strikes.contains_key(&army) {
        true => Some(Stake::Planetstrike(army)),
        false => may_assault(game, world, army.faction, battle.at).then_some(Stake::Assault(army)),
    };
    let found =
        battle.sides.iter().filter(|&&army| against_holder && empires.at(army) == Some(battle.at)).find_map(stake);
    game.own.turn.stakes.extend(found.map(|stake| (number, stake)));
}

fn has_won(game: &Game, number: u32, army: PieceId) -> bool {
    game.empires
        .battles
        .get(&number)
        .and_then(|battle| battle.report.as_ref())
        .is_some_and(|report| report.winner == Some(army))
}

pub fn won_strike(game: &Game, army: PieceId) -> bool {
    game.own
        .turn
        .stakes
        .iter()
        .any(|(&number, &stake)| stake == Stake::Planetstrike(army) && has_won(game, number, army))
}

pub fn collect_stake(game: &mut Game, step: &mut Step<Planetary>, number: u32) {
    let army = match game.own.turn.stakes.get(&number) {
        Some(&Stake::Planetstrike(army)) if game.own.options.planetstrike == Strike::Capture => army,
        Some(&Stake::Assault(army)) => army,
        _ => return,
    };
    if has_won(game, number, army) && !game.empires.realms[&army.faction].out {
        step.emit(game.empires.annex(army.faction, game.empires.battles[&number].at));
    }
}

/// P3: a Planetstrike that was not played goes back to its port.
pub fn recall_strikes(game: &mut Game, step: &mut Step<Planetary>) -> Result<Flow, Wait> {
    for (army, port) in game.own.turn.strikes.clone() {
        let reported = |number| game.empires.battles.get(number).and_then(|battle: &Battle| battle.report.as_ref());
        let mut stakes = game.own.turn.stakes.iter().filter(|(_, stake)| **stake == Stake::Planetstrike(army));
        let played =
            stakes.any(|(number, _)| reported(number).is_some_and(|report| report.verdict != Verdict::Unplayed));
        if !played && game.empires.armies.get(&army).is_some_and(|army| army.at.is_some() && !army.driven_back) {
            game.empires.put(army, Some(port));
            step.emit(Shared::Own(Event::Recalled { army, port }));
        }
    }
    Ok(Flow::Done)
}

pub fn season_rule(season: Season) -> &'static str {
    match season {
        Season::Spring => "Spring: Dangerous Terrain tests fail on 1 or 2",
        Season::Summer => "Summer: Night Fighting only on a 5+",
        Season::Autumn => "Autumn: HQs and transports give 2 kill points",
        Season::Winter => "Winter: each vehicle starts stunned on a D6 roll of 1, whatever else applies",
    }
}

fn mission(game: &Game, world: World<Planetary>, battle: &Battle, stake: Option<Stake>) -> String {
    let tile = game.empires.tiles[battle.at];
    match stake {
        Some(Stake::Planetstrike(_)) if tile.building.is_some() => "Planetstrike: Stranglehold".into(),
        Some(Stake::Planetstrike(_)) => "Planetstrike: Planetfall".into(),
        Some(Stake::Assault(_)) if tile.special == Some(Special::Hive) => "Capture Hive City".into(),
        _ if tile.building.is_none() => "Purge the Alien, Big Guns Never Tire or The Scouring".into(),
        _ => {
            // Whoever challenged, the tile's owner is the one who defends it.
            let attacker =
                battle.sides.iter().find(|army| Some(army.faction) != tile.owner).unwrap_or(&battle.sides[0]);
            say!(
                world.names,
                "Crusade or The Emperor's Will: {} picks the mission, the defender the deployment",
                attacker
            )
        }
    }
}

pub fn terms(game: &Game, world: World<Planetary>, number: u32, battle: &Battle) -> SheetTerms {
    let (empires, stake) = (&game.empires, game.own.turn.stakes.get(&number).copied());
    let prize = match stake {
        Some(Stake::Planetstrike(army)) if game.own.options.planetstrike == Strike::Save => {
            say!(world.names, "a win for {} puts -5 on the tile's save", army)
        }
        Some(Stake::Planetstrike(army) | Stake::Assault(army)) => {
            say!(world.names, "a win for {} takes the tile", army)
        }
        None => String::new(),
    };
    let facts = [
        ("Mission", mission(game, world, battle, stake)),
        ("Stake", prize),
        ("Season", season_rule(empires.options.season(world.turn)).into()),
    ];
    let mut terms = SheetTerms {
        facts: facts
            .into_iter()
            .filter(|(_, text)| !text.is_empty())
            .map(|(label, text)| (label.into(), text))
            .collect(),
        ..SheetTerms::default()
    };
    for &army in &battle.sides {
        let largest = battle.foes_of(army).map(|foe| empires.size(foe.faction)).max().unwrap_or(0);
        let fewer = largest.saturating_sub(empires.size(army.faction)) as i64;
        terms.bonuses.extend((fewer > 0).then(|| (army, "fewer tiles".into(), fewer * POINTS_A_TILE)));
        if stake != Some(Stake::Planetstrike(army)) {
            buildings::add_edge(game, world, battle, army, &mut terms);
        }
    }
    terms
}
