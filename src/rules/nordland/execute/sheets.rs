//! N15 and N16: points, obstacles and scenario for each new battle.

use crate::{
    map::Terrain,
    rules::{
        nordland::{
            Event, Nordland, Step, World,
            army::Race,
            betrayals::Treachery,
            sheet::{Bonus, Cause, Obstacle, Scenario, Sheet, Side, with_bonuses},
            state::{Occupancy, Special},
            vocabulary::{Query, Roll},
        },
        prelude::*,
    },
};

/// Bonuses, in thousandths of the base points.
const TWENTIETH: u32 = 50;
const TENTH: u32 = 100;
const EIGHTH: u32 = 125;

terms! {
    pub enum Support {
        Points => Term::new("points", "+10% from the supported army's own list").key('p'),
        Models => Term::new("models", "+10% in the ally's own models").key('m'),
        Refuse => Term::new("refuse", "no support; this betrays the alliance").key('r'),
    }
}

terms! {
    enum Sacrifice {
        Points => Term::new("points", "keep the +10%").key('p'),
        Rerolls => Term::new("rerolls", "D3+1 re-rolls instead").key('r'),
    }
}

/// One side of a battle, with what the players have chosen for it.
struct Muster {
    at: SectionId,
    banner: PieceId,
    foe: PieceId,
    support: Vec<(PieceId, Support)>,
    sacrifices: bool,
}

pub fn draw_up(state: &mut Nordland, step: &mut Step) -> Result<Flow, Wait> {
    let standing = state.occupancy(step.world.map);
    let new_battles = state.battles.iter().filter(|(_, battle)| battle.sheet.is_none());
    let sides = new_battles.flat_map(|(&at, battle)| {
        let [first, second] = battle.banners;
        [(at, first, second), (at, second, first)]
    });
    // Every question is put before any die is rolled, and on the alliances as they stand.
    let musters = step.each(sides, |step, (at, banner, foe)| {
        let support = step.each(supporters(state, step.world, &standing, at, [banner, foe]), |step, supporter| {
            Ok((supporter, ask_support(state, step, at, supporter, banner)?))
        });
        let sacrifices = ask_sacrifice(state, step, at, banner);
        Ok(Muster { at, banner, foe, support: support?, sacrifices: sacrifices? })
    })?;
    for Muster { banner, support, .. } in &musters {
        for &(supporter, _) in support.iter().filter(|(_, support)| *support == Support::Refuse) {
            state.betray(step, supporter, banner.faction, Treachery::Refusing(*banner));
        }
    }
    let staverns = step.world.map.ids().filter(|&at| state.special(step.world, at) == Some(Special::Stavern));
    let stavern_owners: Vec<FactionId> = staverns.filter_map(|at| state.sections[at].owner).collect();
    let sheets = step.each(musters.chunks(2), |step, pair| {
        let sides = (side(state, step, &pair[0], &stavern_owners), side(state, step, &pair[1], &stavern_owners));
        let (at, sheet) = (pair[0].at, sheet(state, step.world, pair[0].at, [sides.0?, sides.1?]));
        let points = sheet.sides.each_ref().map(|side| (side.banner, side.points));
        step.emit(Event::Battle { at, points, defender: state.battles[&at].defender });
        Ok((at, sheet))
    })?;
    for (at, sheet) in sheets {
        state.battles.entry(at).and_modify(|battle| battle.sheet = Some(sheet));
    }
    state.change_banners(|_, banner| banner.lookout, |banner| banner.lookout = false);
    Ok(Flow::Done)
}

/// Adjacent banners that are in no battle and are friendly to this side alone, in banner order.
fn supporters(
    state: &Nordland,
    world: World,
    standing: &Occupancy,
    at: SectionId,
    [banner, foe]: [PieceId; 2],
) -> Vec<PieceId> {
    let alone =
        world.map.neighbours(at).filter_map(|next| if let [other] = standing[next] { Some(other) } else { None });
    let mut supporters: Vec<PieceId> = alone
        .filter(|other| state.friendly(other.faction, banner.faction) && !state.friendly(other.faction, foe.faction))
        .collect();
    supporters.sort();
    supporters
}

fn ask_support(
    state: &Nordland,
    step: &mut Step,
    at: SectionId,
    supporter: PieceId,
    banner: PieceId,
) -> Result<Support, Wait> {
    if supporter.faction == banner.faction {
        return Ok(Support::Points);
    }
    let names = step.world.names;
    let text = &|| say!(names, "How does {} support its ally {} in the battle in {}?", supporter, banner, at);
    let ask = Ask { label: Label::new(Query::Support, supporter).and(banner), rule: "N15", text };
    let is_bound = state.keeps_faith(step.world, supporter, banner.faction);
    let may_give = |&support: &Support| support != Support::Refuse || !is_bound;
    step.choose(ask, || Choice::new("the support", Support::ALL.iter().copied().filter(may_give)))
}

fn ask_sacrifice(state: &Nordland, step: &mut Step, at: SectionId, banner: PieceId) -> Result<bool, Wait> {
    if !state.is(banner, Race::DarkElves) || defences(state, at, banner).is_none() {
        return Ok(false);
    }
    let names = step.world.names;
    let text = &|| say!(names, "Does {} take points or re-rolls for its defences in {}?", banner, at);
    let ask = Ask { label: Label::new(Query::Sacrifice, banner), rule: "N15", text };
    Ok(step.choose(ask, || Choice::<Sacrifice>::any("the gain"))? == Sacrifice::Rerolls)
}

/// Why a banner has the fortified bonus, if it has. It counts once, and the HQ's is the stronger.
fn defences(state: &Nordland, at: SectionId, banner: PieceId) -> Option<Cause> {
    let in_hq = state.realms[&banner.faction].hq == at && state.owns_hq(banner.faction) && !state.sections[at].razed;
    if in_hq { Some(Cause::Hq) } else { state.banners[&banner].fortified.then_some(Cause::Fortified) }
}

fn bonuses(state: &Nordland, world: World, muster: &Muster) -> Vec<Bonus> {
    let Muster { at, banner, .. } = *muster;
    let is = |race| state.is(banner, race);
    let support =
        muster.support.iter().filter_map(|&(from, support)| Some(Bonus(Cause::of_support(from, support)?, TENTH)));
    let defences = defences(state, at, banner).filter(|_| !muster.sacrifices);
    let won_last_turn = state.banners[&banner].won_in.is_some_and(|turn| turn.saturating_add(1) == world.turn);
    let own = [
        defences.map(|cause| Bonus(cause, if is(Race::Empire) { EIGHTH } else { TENTH })),
        is(Race::Ogres).then_some(Bonus(Cause::Ogres, TWENTIETH)),
        (is(Race::WoodElves) && world.map[at].terrain == Terrain::Forest).then_some(Bonus(Cause::WoodElves, TWENTIETH)),
        (is(Race::VampireCounts) && won_last_turn).then_some(Bonus(Cause::Vampires, EIGHTH)),
    ];
    support.chain(own.into_iter().flatten()).collect()
}

fn side(state: &Nordland, step: &mut Step, muster: &Muster, stavern_owners: &[FactionId]) -> Result<Side, Wait> {
    let (world, Muster { at, banner, foe, .. }) = (step.world, muster);
    let (at, banner) = (*at, *banner);
    let (rerolls, raided, obstacles) =
        (rerolls(step, muster), raid(state, step, at, banner), obstacles(state, step, at, banner));
    let bonuses = bonuses(state, world, muster);

    Ok(Side {
        banner,
        points: with_bonuses(state.options.base_points(world.turn), &bonuses).saturating_sub(raided?),
        bonuses,
        raided: raided?,
        obstacles: obstacles?,
        rerolls: rerolls?,
        stavern: stavern_owners.contains(&banner.faction),
        picks_deployment: state.banners[&banner].lookout,
        hatred: state.is(banner, Race::Bretonnians) && state.realms[&banner.faction].betrayed_by.contains(&foe.faction),
    })
}

fn rerolls(step: &mut Step, muster: &Muster) -> Result<Face, Wait> {
    if !muster.sacrifices {
        return Ok(0);
    }
    let rolled = step.die(&Label::new(Roll::Rerolls, muster.banner), 0, 3)?;
    step.emit(Event::Sacrificed { banner: muster.banner, rolled, rerolls: rolled + 1 });
    Ok(rolled + 1)
}

/// The points that the Herdstone's beasts take.
fn raid(state: &Nordland, step: &mut Step, at: SectionId, banner: PieceId) -> Result<u32, Wait> {
    if state.special(step.world, at) != Some(Special::Herdstone) {
        return Ok(0);
    }
    let rolled = step.d6(&Label::new(Roll::Raid, banner))?;
    let a_pip = match rolled {
        ..=2 => 0,
        3..=5 => 10,
        _ => 25,
    };
    let raiders = if a_pip > 0 { step.dice(&Label::new(Roll::Raiders, banner), 2, 6)? } else { Vec::new() };
    let lost = u32::from(raiders.iter().sum::<Face>()) * a_pip;
    step.emit(Event::Raided { banner, rolled, raiders, lost });
    Ok(lost)
}

fn obstacles(state: &Nordland, step: &mut Step, at: SectionId, banner: PieceId) -> Result<Vec<Obstacle>, Wait> {
    let Some(cause) = defences(state, at, banner) else { return Ok(Vec::new()) };
    let wanted = if cause == Cause::Hq { 3 } else { 1 } + usize::from(state.is(banner, Race::Empire));
    let (mut obstacles, mut rolled) = (Vec::new(), Vec::new());
    while obstacles.len() < wanted {
        let read = rolled.len();
        rolled = step.dice(&Label::new(Roll::Obstacles, banner), read + wanted - obstacles.len(), 6)?;
        for face in &rolled[read..] {
            match face {
                ..=3 => obstacles.push(Obstacle::Barricades),
                4 | 5 => obstacles.push(Obstacle::Hill),
                _ if obstacles.contains(&Obstacle::Watchtower) => {}
                _ => obstacles.push(Obstacle::Watchtower),
            }
        }
    }
    step.emit(Event::Obstacles { banner, rolled, obstacles: obstacles.clone() });
    Ok(obstacles)
}

fn sheet(state: &Nordland, world: World, at: SectionId, sides: [Side; 2]) -> Sheet {
    let terrain = Some(world.map[at].terrain).filter(|_| !state.sections[at].razed);
    let scenario = if state.special(world, at) == Some(Special::Garrison) {
        Scenario::Watchtower
    } else if terrain == Some(Terrain::Road) {
        Scenario::Pass
    } else if sides.iter().any(|side| side.obstacles.contains(&Obstacle::Watchtower)) {
        Scenario::Watchtower
    } else {
        Scenario::Roll
    };
    Sheet {
        turn: world.turn,
        base: state.options.base_points(world.turn),
        scenario,
        forest: terrain == Some(Terrain::Forest),
        sides,
    }
}
