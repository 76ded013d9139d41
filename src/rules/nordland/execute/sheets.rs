//! N15 and N16: points, obstacles and scenario for each new battle.

use crate::{
    engine::Scores,
    house::{Advantages, Line, Per, Situation},
    map::Terrain,
    rules::{
        nordland::{
            Event, Nordland, Step, World,
            betrayals::Treachery,
            figures::{OBSTACLES, RAID},
            house::{Ability, FORTIFIED, SUPPORT},
            sheet::{Bonus, Cause, Obstacle, Scenario, Sheet, Side, with_bonuses},
            state::Occupancy,
            vocabulary::{Query, Roll},
        },
        prelude::*,
    },
};

terms! {
    pub enum Support {
        Points => Term::new("points", "points from the supported army's own list").key('p'),
        Models => Term::new("models", "points in the ally's own models").key('m'),
        Refuse => Term::new("refuse", "no support; this betrays the alliance").key('r'),
    }
}

terms! {
    enum Sacrifice {
        Points => Term::new("points", "keep the bonus").key('p'),
        Rerolls => Term::new("rerolls", "re-rolls instead").key('r'),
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
    if state.battles.values().any(|battle| battle.sheet.is_none()) {
        make_sheets(state, step)?;
    }
    state.change_banners(|_, banner| banner.lookout, |banner| banner.lookout = false);
    Ok(Flow::Done)
}

fn make_sheets(state: &mut Nordland, step: &mut Step) -> Result<(), Wait> {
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
    musters.iter().for_each(|muster| state.events.join(muster.at, &[muster.banner.faction]));
    let scores = Scores::new();
    let sheets = step.each(musters.chunks(2), |step, pair| {
        let sides = (side(state, step, &pair[0], &scores), side(state, step, &pair[1], &scores));
        let (at, sheet) = (pair[0].at, sheet(state, step.world, pair[0].at, [sides.0?, sides.1?]));
        let points = sheet.sides.each_ref().map(|side| (side.banner, side.points));
        step.emit(Event::Battle { at, points, defender: state.battles[&at].defender });
        Ok((at, sheet))
    })?;
    for (at, sheet) in sheets {
        state.battles.entry(at).and_modify(|battle| battle.sheet = Some(sheet));
    }
    Ok(())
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
    let sides_with = |other: &PieceId, side: PieceId| state.friendly(other.faction, side.faction);
    alone.filter(|other| sides_with(other, banner) && !sides_with(other, foe)).sorted().collect()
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
    step.choose(ask, || Choice::new("the kind of support", Support::ALL.iter().copied().filter(may_give)))
}

fn ask_sacrifice(state: &Nordland, step: &mut Step, at: SectionId, banner: PieceId) -> Result<bool, Wait> {
    if !state.has(step.world, banner, Ability::Sacrifice) || !state.situation(step.world, banner).fortified {
        return Ok(false);
    }
    let names = step.world.names;
    let text = &|| say!(names, "Does {} take points or re-rolls for its defences in {}?", banner, at);
    let ask = Ask { label: Label::new(Query::Sacrifice, banner), rule: "N15", text };
    Ok(step.choose(ask, || Choice::<Sacrifice>::any("points or re-rolls"))? == Sacrifice::Rerolls)
}

/// The side's lines of points, and its notes.
fn advantages(state: &Nordland, world: World, muster: &Muster, scores: &Scores) -> (Vec<Bonus>, Vec<String>) {
    let support = || muster.support.iter().filter_map(|&(from, support)| Cause::of_support(from, support));
    let mut situation = Situation { supporters: support().count(), ..state.situation(world, muster.banner) };
    situation.land.shared_scores = Some(scores);
    let Advantages { lines, notes } =
        state.events.added_to(world.house.advantages(&situation), muster.at, muster.banner.faction);
    let mut bonuses = Vec::new();
    for Line { rule, points } in lines {
        match rule.points {
            _ if muster.sacrifices && rule.when.fortified == Some(true) => {}
            Some(each) if rule.name == SUPPORT && rule.per == Some(Per::Supporter) => {
                bonuses.extend(support().map(|cause| Bonus::new(cause, each)));
            }
            _ if rule.name == FORTIFIED && state.is_standing_hq(muster.banner.faction, muster.at) => {
                bonuses.push(Bonus::new(Cause::Hq, points));
            }
            _ => bonuses.push(Bonus::new(Cause::Rule(rule.name.clone()), points)),
        }
    }
    (bonuses, notes)
}

fn side(state: &Nordland, step: &mut Step, muster: &Muster, scores: &Scores) -> Result<Side, Wait> {
    let (world, &Muster { at, banner, foe, .. }) = (step.world, muster);
    let (rerolls, raided, obstacles) =
        (rerolls(state, step, muster), raid(state, step, banner), obstacles(state, step, at, banner));
    let (bonuses, notes) = advantages(state, world, muster, scores);

    Ok(Side {
        banner,
        points: with_bonuses(state.options.base_points(world.turn), &bonuses).saturating_sub(raided?),
        bonuses,
        notes,
        raided: raided?,
        obstacles: obstacles?,
        own_barricades: state.figures.own_barricades(),
        rerolls: rerolls?,
        stavern: state.has(world, banner, Ability::WiderLimits),
        shares: state.figures.into(),
        picks_deployment: state.banners[&banner].lookout,
        hatred: state.has(step.world, banner, Ability::Honour)
            && state.realm(banner.faction).betrayed_by.contains(&foe.faction),
    })
}

fn rerolls(state: &Nordland, step: &mut Step, muster: &Muster) -> Result<Face, Wait> {
    if !muster.sacrifices {
        return Ok(0);
    }
    let rolled = step.die(&Label::new(Roll::Rerolls, muster.banner), 0, state.figures.sacrifice_die)?;
    let rerolls = rolled + state.figures.sacrifice_bonus;
    step.emit(Event::Sacrificed { banner: muster.banner, rolled, rerolls });
    Ok(rerolls)
}

/// The points that the Herdstone's beasts take.
fn raid(state: &Nordland, step: &mut Step, banner: PieceId) -> Result<u32, Wait> {
    if !state.has(step.world, banner, Ability::Raid) {
        return Ok(0);
    }
    let rolled = step.d6(&Label::new(Roll::Raid, banner))?;
    let a_pip = state.options.raid.unwrap_or(RAID)[usize::from(rolled) - 1];
    let raiders = if a_pip > 0 {
        step.dice(&Label::new(Roll::Raiders, banner), state.figures.raid_dice.into(), 6)?
    } else {
        Vec::new()
    };
    let lost = a_pip.saturating_mul(raiders.iter().sum::<Face>().into());
    step.emit(Event::Raided { banner, rolled, raiders, lost });
    Ok(lost)
}

fn obstacles(state: &Nordland, step: &mut Step, at: SectionId, banner: PieceId) -> Result<Vec<Obstacle>, Wait> {
    let usual = match state.banners[&banner].fortified {
        _ if state.is_standing_hq(banner.faction, at) => state.figures.hq_obstacles,
        true => state.figures.fortified_obstacles,
        false => 0,
    };
    let wanted = usize::from(usual) + usize::from(state.has(step.world, banner, Ability::Obstacle));
    if wanted == 0 {
        return Ok(Vec::new());
    }
    let (mut obstacles, mut rolled) = (Vec::new(), Vec::new());
    while obstacles.len() < wanted {
        let read = rolled.len();
        rolled = step.dice(&Label::new(Roll::Obstacles, banner), read + wanted - obstacles.len(), 6)?;
        for face in &rolled[read..] {
            match state.options.obstacles.unwrap_or(OBSTACLES)[usize::from(*face) - 1] {
                Obstacle::Watchtower if obstacles.contains(&Obstacle::Watchtower) => {}
                obstacle => obstacles.push(obstacle),
            }
        }
    }
    let own_barricades = state.figures.own_barricades();
    step.emit(Event::Obstacles { banner, rolled, obstacles: obstacles.clone(), own_barricades });
    Ok(obstacles)
}

fn sheet(state: &Nordland, world: World, at: SectionId, sides: [Side; 2]) -> Sheet {
    let terrain = Some(world.map[at].terrain).filter(|_| !state.sections[at].razed);
    let scenario = if sides.iter().any(|side| state.has(world, side.banner, Ability::Watchtower)) {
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
        mission: state.place(world, at).and_then(|place| place.mission.clone()),
        rule: state.place(world, at).and_then(|place| place.rule.clone()),
        forest: terrain == Some(Terrain::Forest),
        sides,
    }
}
