//! N7 to N10: simultaneous movement. Each stage takes marches out; those left arrive together.

use crate::{
    dice::Chance,
    rules::{
        nordland::{
            Event, Nordland, Step, World,
            house::Ability,
            state::{Occupancy, Place},
            terrain::Check,
            throw::Throw,
            vocabulary::Roll,
        },
        prelude::*,
    },
};
use serde::{Deserialize, Serialize};

pub const RAZE_NEEDED: Face = 3;

/// A march that nothing has stopped yet, with the rolls that it has passed.
#[derive(Clone)]
pub struct Mover {
    pub banner: PieceId,
    pub from: SectionId,
    pub to: SectionId,
    pub raze: Option<Throw>,
    pub check: Option<Check>,
}

/// Banners from the highest roll to the lowest, each with its dice.
pub type Ranking = Vec<(PieceId, Vec<Face>)>;

/// Decides the roll-offs of N9 and N10: the dice in Execute, and every way in turn in the forecast.
pub trait RollOffs {
    fn rank(&mut self, roll: Roll, banners: &[PieceId]) -> Result<Ranking, Wait>;

    fn report(&mut self, _: Event) {}
}

impl RollOffs for Step<'_> {
    fn rank(&mut self, roll: Roll, banners: &[PieceId]) -> Result<Ranking, Wait> {
        self.roll_off(banners, |banner| Label::new(roll, banner))
    }

    fn report(&mut self, event: Event) {
        self.emit(event);
    }
}

/// N10: why a banner found no room.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Blocked {
    Friend(PieceId),
    Full([PieceId; 2]),
    RollOff { rolled: Vec<Face>, to: Vec<(PieceId, Vec<Face>)> },
}

pub fn march(state: &mut Nordland, step: &mut Step) -> Result<Flow, Wait> {
    let mut movers = set_out(state, step)?;
    let standing = state.occupancy(step.world.map);
    settle_clashes(state, step.world, &standing, step, &mut movers)?;
    for Mover { banner, from, to, raze, check } in movers {
        let moved = state.banner_mut(banner);
        moved.go(Place::Field(to));
        moved.moved_in = true;
        step.emit(Event::Moved { banner, from, to, raze, check });
    }
    Ok(Flow::Done)
}

/// N7 and N8: each banner's own rolls.
fn set_out(state: &Nordland, step: &mut Step) -> Result<Vec<Mover>, Wait> {
    let movers = step.each(state.ordered(), |step, (banner, from, order)| {
        let Some(to) = order.march().map(|march| march.to) else { return Ok(None) };
        let test = order.razes().then(|| state.check_of(step.world, Roll::Raze, RAZE_NEEDED, banner, from));
        let mut raze = test.map(|test| Throw::of(step, &Label::new(Roll::Raze, banner), &test)).transpose()?;
        if let Some(rolled) = raze.take_if(|rolled| !rolled.passed(RAZE_NEEDED)) {
            step.emit(Event::RazedTooLong { banner, at: from, rolled });
            return Ok(None);
        }
        match state.roll_check(step, Roll::Terrain, banner, [from, to])? {
            Some(check) if !check.passed() => {
                step.emit(Event::Bogged { banner, to, check });
                Ok(None)
            }
            check => Ok(Some(Mover { banner, from, to, raze, check })),
        }
    })?;
    Ok(movers.into_iter().flatten().collect())
}

/// The chance that [`set_out`] lets a march go. `state` has this turn's razing done.
pub fn chance_to_set_out(
    state: &Nordland,
    world: World,
    banner: PieceId,
    route: [SectionId; 2],
    razes: bool,
) -> Chance {
    let raze =
        if razes { state.check_of(world, Roll::Raze, RAZE_NEEDED, banner, route[0]).chance() } else { Chance::CERTAIN };
    raze.and(state.crossing_chance(world, Roll::Terrain, banner, route))
}

/// The rolls that [`chance_to_set_out`] hangs on.
pub fn causes_to_stay(
    state: &Nordland,
    world: World,
    banner: PieceId,
    route: [SectionId; 2],
    razes: bool,
) -> Vec<String> {
    let raze =
        razes.then(|| state.check_of(world, Roll::Raze, RAZE_NEEDED, banner, route[0])).filter(|test| !test.skip);
    let terrain = state.hazard(world, Roll::Terrain, banner, route).map(|(hazard, check)| check.named(hazard.name()));
    raze.map(|test| test.named("razing")).into_iter().chain(terrain).collect()
}

/// N9 and N10: takes out the marches that others stop.
pub fn settle_clashes(
    state: &Nordland,
    world: World,
    standing: &Occupancy,
    dice: &mut dyn RollOffs,
    movers: &mut Vec<Mover>,
) -> Result<(), Wait> {
    meet_in_the_night(state, world, standing, dice, movers)?;
    find_room(state, standing, dice, movers)
}

/// Runs all of `rolls`, even after one waits, so that the missing dice are asked for together.
fn all<T>(rolls: impl Iterator<Item = Result<T, Wait>>) -> Result<Vec<T>, Wait> {
    rolls.collect_vec().into_iter().collect()
}

fn goal_of(banner: PieceId, movers: &[Mover]) -> Option<SectionId> {
    movers.iter().find(|mover| mover.banner == banner).map(|mover| mover.to)
}

/// N9.
fn meet_in_the_night(
    state: &Nordland,
    world: World,
    standing: &Occupancy,
    dice: &mut dyn RollOffs,
    movers: &mut Vec<Mover>,
) -> Result<(), Wait> {
    let meetings = movers.iter().filter_map(|mover| {
        let oncoming = standing[mover.to].iter().rfind(|&&other| goal_of(other, movers) == Some(mover.from))?;
        Some([mover.banner, *oncoming])
    });
    let hostile = meetings.filter(|[first, second]| first < second && !state.friendly(first.faction, second.faction));
    let losers = all(hostile.map(|pair @ [first, second]| {
        let (winner, loser, rolled) = match pair.map(|banner| state.has(world, banner, Ability::NightMarch)) {
            [true, false] => (first, second, None),
            [false, true] => (second, first, None),
            _ => {
                let ranking = dice.rank(Roll::Night, &pair)?;
                (ranking[0].0, ranking[1].0, Some([ranking[0].1.clone(), ranking[1].1.clone()]))
            }
        };
        dice.report(Event::MetInTheNight { winner, loser, rolled });
        Ok(loser)
    }))?;
    movers.retain(|mover| !losers.contains(&mover.banner));
    Ok(())
}

/// N10: all sections are judged at once, in rounds, until a round turns nobody back.
fn find_room(
    state: &Nordland,
    standing: &Occupancy,
    dice: &mut dyn RollOffs,
    movers: &mut Vec<Mover>,
) -> Result<(), Wait> {
    loop {
        let entrants = movers.iter().map(|mover| (mover.to, mover.banner)).ordered_by_key(|&(to, _)| to).collect_vec();
        // Most banners go alone into an empty section, and need no judging.
        let crowds = entrants.chunk_by(|one, other| one.0 == other.0);
        let crowds = crowds.filter(|crowd| crowd.len() + standing[crowd[0].0].len() > 1);
        let turned_back = all(crowds.map(|crowd| {
            let (to, _) = crowd[0];
            let staying = standing[to].iter().copied().filter(|&other| goal_of(other, movers).is_none()).collect_vec();
            admit(state, dice, to, &staying, crowd.iter().map(|&(_, banner)| banner))
        }))?
        .concat();
        if turned_back.is_empty() {
            return Ok(());
        }
        movers.retain(|mover| !turned_back.contains(&mover.banner));
    }
}

/// Judges one section. Returns the entrants that it turns back.
fn admit(
    state: &Nordland,
    dice: &mut dyn RollOffs,
    to: SectionId,
    staying: &[PieceId],
    entrants: impl Iterator<Item = PieceId>,
) -> Result<Vec<PieceId>, Wait> {
    let mut turned_back = Vec::new();
    let mut rivals = Vec::new();
    for banner in entrants {
        match (staying.iter().find(|other| state.friendly(banner.faction, other.faction)), staying) {
            (Some(&friend), _) => turned_back.push((banner, Blocked::Friend(friend))),
            (None, &[first, second]) => turned_back.push((banner, Blocked::Full([first, second]))),
            (None, _) => rivals.push(banner),
        }
    }
    if !state.all_fit(&rivals, staying) {
        let (mut inside, mut let_in) = (staying.to_vec(), Vec::new());
        for (banner, rolled) in dice.rank(Roll::Contest, &rivals)? {
            if state.has_room(banner, &inside) {
                inside.push(banner);
                let_in.push((banner, rolled));
            } else {
                turned_back.push((banner, Blocked::RollOff { rolled, to: let_in.clone() }));
            }
        }
    }
    let report = |(banner, by)| {
        dice.report(Event::TurnedBack { banner, to, by });
        banner
    };
    Ok(turned_back.into_iter().map(report).collect())
}
