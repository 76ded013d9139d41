//! What must hold of any position, so that an edited save is refused before a rule trips on it.

use super::{Nordland, Phase, World};
use crate::rules::prelude::*;

pub fn soundness(state: &Nordland, world: World) -> Result<(), String> {
    state.figures.check()?;
    state.options.obstacles.iter().try_for_each(|chart| super::figures::check_obstacles(chart))?;
    let names = world.names;
    for faction in names.faction_ids() {
        ensure(state.realms.contains_key(&faction), || say!(names, "{} has no realm", faction))?;
    }
    for (&faction, realm) in state.realms.iter() {
        let mutual = realm.allies.iter().all(|&ally| ally != faction && state.allied(ally, faction));
        ensure(mutual, || say!(names, "an alliance of {} is one-sided", faction))?;
        let owns = || state.sections.iter().any(|(_, land)| land.owner == Some(faction));
        let gone = || state.banners_of(faction).next().is_none() && !owns();
        ensure(!realm.out || gone(), || say!(names, "{} is out, but has banners or sections", faction))?;
    }
    ensure(!state.options.points.is_empty(), || "the schedule of points is empty".into())?;
    for (id, at, order) in state.ordered() {
        // Once a banner has moved, it stands in its target.
        let astray = order.march().is_some_and(|march| march.to != at && world.map.border(at, march.to).is_none());
        ensure(!world.phase.has_orders_pending() || !astray, || {
            say!(names, "{} is ordered to a section that does not border {}", id, at)
        })?;
    }
    for &id in state.banners.keys() {
        let numbered = (1..=state.realm(id.faction).last_banner).contains(&id.number);
        ensure(numbered, || say!(names, "{} has a number that {} has not used", id, id.faction))?;
    }
    let standing = state.occupancy(world.map);
    for at in world.map.ids() {
        let fits = match standing[at] {
            [] | [_] => true,
            [first, second] => !state.friendly(first.faction, second.faction),
            _ => false,
        };
        ensure(fits, || say!(names, "{} cannot all stand in {}", standing[at], at))?;
    }
    for (&at, battle) in state.battles.iter() {
        // Once the retreats are made, a decided battle's banners may stand anywhere.
        let retreated = world.phase == Phase::Retreats && battle.outcome.is_some();
        let there = standing[at] == battle.banners
            || retreated && battle.banners.iter().all(|id| state.banners.contains_key(id));
        let named = battle.defender.into_iter().chain(battle.winner());
        let sheeted = battle.sheet.iter().flat_map(|sheet| &sheet.sides).map(|side| side.banner);
        let has_winner = !matches!(battle.outcome, Some(Outcome::Won { winner: None, .. }));
        let fighting = has_winner && named.chain(sheeted).all(|banner| battle.banners.contains(&banner));
        ensure(there && fighting, || say!(names, "the battle in {} names a banner that is not there", at))?;
    }
    Ok(())
}
