//! N22 to N24: the end of a turn, in its sequence.

use super::{
    Event, Nordland, Step,
    figures::Figures,
    house::Ability,
    state::{Occupancy, Overflow, Place},
    view,
    vocabulary::{Query, Roll},
};
use crate::{rules::prelude::*, text::count};
use serde::{Deserialize, Serialize};

/// N24: how a banner's section was found.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Placing {
    Hq,
    Nearest,
    /// With the face and the sides of the die, if there was a choice.
    #[serde(rename = "daemons")]
    Summoned(Option<(Face, Face)>),
}

/// N22. All factions are judged before any goes.
pub fn eliminate(state: &mut Nordland, step: &mut Step) -> Result<Flow, Wait> {
    let limit = state.figures.turns_to_fall;
    let own_limit = (limit != Figures::PUBLISHED.turns_to_fall).then_some(limit);
    let mut fallen = Vec::new();
    for faction in state.living().filter(|_| state.options.elimination).collect_vec() {
        let holder = state.sections[state.realm(faction).hq].owner.filter(|&owner| !state.friendly(faction, owner));
        if holder.is_none() && state.realm(faction).hq_lost_for == 0 {
            continue;
        }
        let realm = state.realm_mut(faction);
        realm.hq_lost_for = holder.map_or(0, |_| realm.hq_lost_for.saturating_add(1));
        match (holder, realm.hq_lost_for) {
            (Some(holder), turns) if turns >= limit => fallen.push((faction, holder)),
            (Some(holder), turns) => step.emit(Event::HqLost { faction, holder, turns, own_limit }),
            (None, _) => {}
        }
    }
    for (faction, holder) in fallen {
        step.emit(Event::Eliminated { faction, holder, own_limit });
        state.put_out(faction, None);
        for banner in state.banners_of(faction).map(|(banner, _)| banner).collect_vec() {
            remove(state, step, banner);
        }
    }
    Ok(Flow::Done)
}

/// A banner leaves the campaign, and its battle with it.
fn remove(state: &mut Nordland, step: &mut Step, banner: PieceId) {
    if let Some(at) = state.banners.remove(&banner).and_then(|gone| gone.at())
        && state.battles.remove(&at).is_some()
    {
        step.emit(Event::CalledOff { at, banner });
    }
}

/// N23.
pub fn dissolve(state: &mut Nordland, step: &mut Step) -> Result<Flow, Wait> {
    let tallies = state.tallies(step.world);
    step.each(state.living().collect_vec(), |step, faction| {
        let allowance = tallies[faction.index()].allowance;
        let mut picks = 0;
        while state.banners_of(faction).count() > allowance {
            let highest =
                |place| state.banners_of(faction).rfind(|(_, banner)| banner.place == place).map(|(id, _)| id);
            let banner = match highest(Place::Scattered).or_else(|| highest(Place::Waiting)) {
                Some(banner) => banner,
                None => {
                    picks += 1;
                    pick(state, step, faction, allowance, picks)?
                }
            };
            step.emit(Event::Dissolved { banner, allowance });
            remove(state, step, banner);
        }
        Ok(())
    })?;
    Ok(Flow::Done)
}

fn pick(state: &Nordland, step: &mut Step, faction: FactionId, allowance: usize, number: u32) -> Result<PieceId, Wait> {
    let world = step.world;
    let banners: Vec<PieceId> = state.banners_of(faction).map(|(banner, _)| banner).collect();
    let text = &|| {
        let has = count(banners.len(), "banner");
        say!(world.names, "{} has {has} and can keep {allowance}. Which is dissolved?", faction)
    };
    let hint = |&banner: &PieceId| view::banner_hint(state, world, banner);
    let key = format!("{}/{allowance}", banners.len());
    let ask = Ask { label: Label::new(Query::Dissolve, faction).numbered(number, key), rule: "N23", text };
    step.choose(ask, || Choice::new("the banner", banners.clone()).default(banners.last().copied()).hint(&hint))
}

/// N24.
pub fn raise(state: &mut Nordland, step: &mut Step) -> Result<Flow, Wait> {
    state.change_banners(|_, banner| banner.place == Place::Scattered, |banner| banner.place = Place::Waiting);
    let tallies = state.tallies(step.world);
    let mut standing = state.occupancy(step.world.map);
    for faction in state.living().collect_vec() {
        let allowance = tallies[faction.index()].allowance;
        for _ in state.banners_of(faction).count()..allowance {
            let Some(banner) = state.raise(faction, Place::Waiting) else { break };
            step.emit(Event::Raised { banner, allowance });
        }
        let waiting = state.banners_of(faction).filter(|(_, banner)| banner.place == Place::Waiting).map(|(id, _)| id);
        let mut unplaced = Vec::new();
        for banner in waiting.collect_vec() {
            match find_place(state, step, &standing, banner)? {
                Some((at, how)) => {
                    state.banner_mut(banner).go(Place::Field(at));
                    standing.add(banner, at);
                    step.emit(Event::Placed { banner, at, how });
                }
                None => unplaced.push(banner),
            }
        }
        if !unplaced.is_empty() {
            step.emit(Event::Waiting { banners: unplaced, hq_lost: !state.owns_hq(faction) });
        }
    }
    Ok(Flow::Done)
}

fn find_place(
    state: &Nordland,
    step: &mut Step,
    standing: &Occupancy,
    banner: PieceId,
) -> Result<Option<(SectionId, Placing)>, Wait> {
    let (map, hq) = (step.world.map, state.realm(banner.faction).hq);
    let free = |&section: &SectionId| standing[section].is_empty();
    if !state.owns_hq(banner.faction) {
        return Ok(None);
    }
    let usual = if state.has(step.world, banner, Ability::Summoning) {
        match map.neighbours(hq).filter(free).collect_vec()[..] {
            [] => None,
            [only] => Some((only, Placing::Summoned(None))),
            ref several => {
                let sides = several.len() as Face;
                let face = step.die(&Label::new(Roll::Deploy, banner), 0, sides)?;
                Some((several[usize::from(face) - 1], Placing::Summoned(Some((face, sides)))))
            }
        }
    } else {
        Some(hq).filter(free).map(|hq| (hq, Placing::Hq))
    };
    if usual.is_some() || state.options.overflow == Overflow::Wait {
        return Ok(usual);
    }
    let steps = step.world.board.steps_from_hq(map, hq);
    let own = map.ids().filter(free).filter(|&section| state.sections[section].owner == Some(banner.faction));
    Ok(own.min_by_key(|&section| steps[section].unwrap_or(u32::MAX)).map(|at| (at, Placing::Nearest)))
}
