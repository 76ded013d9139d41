//! G9: casualties, which are entered as groups and may come back.

use super::{
    Event, Greyhawk, Roll, Step, World,
    house::{Ability, ROLLS},
    invasion::Invasion,
    ledger::Account,
};
use crate::{house::Check, rules::prelude::*};
use serde::{Deserialize, Serialize};

/// In one group.
pub const MOST_MODELS: u32 = 50;

terms! {
    pub enum Kind {
        Models => Term::new("models", "ordinary models; each rolls to return").key('m').also(&["model", "troops"]),
        Characters => Term::new("characters", "characters and HQ models; each rolls to return").key('c').also(&["character", "hq"]),
        Destroyed => Term::new("destroyed", "exploded, or killed outright with no save; no roll").key('d').also(&["exploded"]),
        Net => Term::new("net", "points lost after rolls made at the table").key('p').also(&["points"]),
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Group {
    pub nation: FactionId,
    pub kind: Kind,
    pub models: u32,
    pub each: u32,
}

impl Group {
    /// A group of at most `left` points.
    pub fn ask(form: &mut Form, nation: FactionId, left: u32) -> Result<Self, Halt> {
        let kind = form.choose(Choice::<Kind>::any("their kind"))?;
        if kind == Kind::Net {
            return Ok(Self { nation, kind, models: 1, each: form.amount("the points lost", 1..=left, 1)? });
        }
        let models = form.amount("the number of models", 1..=left.min(MOST_MODELS), 1)?;
        Ok(Self { nation, kind, models, each: form.amount("the points of each", 1..=left / models, 1)? })
    }
}

/// From here on the round's results stand.
pub fn resurrect(state: &mut Greyhawk, step: &mut Step) -> Result<Flow, Wait> {
    let sides =
        state.battles().flat_map(|battle @ (_, invasion)| invasion.nations(state).map(move |side| (battle, side)));
    let losses = step.each(sides, |step, ((number, invasion), nation)| {
        Ok((number, invasion.target, nation, stay_dead(state, step, invasion, nation)?))
    })?;
    for (number, at, nation, lost) in losses {
        match state.invasions.get_mut(&number).filter(|invasion| invasion.invader == nation) {
            Some(invasion) => invasion.troops -= lost,
            None => state.lands[at].troops -= lost,
        }
        state.post(nation, step.world.turn, Account::Lost, lost, say!(step.world.names, "casualties in {}", at));
    }
    state.settling = true;
    Ok(Flow::Done)
}

/// What each of a group's models must roll to come back, if they can.
fn check<'a>(state: &Greyhawk, world: World<'a>, invasion: &Invasion, group: Group) -> Option<Check<'a>> {
    let (usual, rolls) = match group.kind {
        Kind::Models => (state.figures.models_return, &ROLLS[..1]),
        Kind::Characters => (state.figures.characters_return, ROLLS),
        Kind::Destroyed | Kind::Net => return None,
    };
    let meeting = invasion.meeting(state);
    let rules = world.house.changing(rolls, &meeting.situation(state, world, group.nation));
    state.has(world, group.nation, meeting, Ability::Resurrection).then(|| Check::new(usual, rules))
}

/// Rolls for one side's casualties, and then again for the failures that may. Returns the points that do not come back.
fn stay_dead(state: &Greyhawk, step: &mut Step, invasion: &Invasion, nation: FactionId) -> Result<u32, Wait> {
    let casualties = invasion.report.iter().flat_map(|report| &report.casualties);
    let groups = casualties.filter(|group| group.nation == nation);
    let groups = groups.map(|&group| (group, check(state, step.world, invasion, group))).collect_vec();
    let mut dice = Dice { label: Label::new(Roll::Resurrection, nation).and(invasion.invader), used: 0 };
    let first = groups.iter().map(|(group, check)| match check {
        Some(check) if !check.skip => group.models as usize,
        _ => 0,
    });
    let first = dice.roll(step, first.collect())?;
    let again = groups.iter().zip(&first).map(|((_, check), faces)| match check {
        Some(check) if check.reroll => faces.iter().filter(|&&face| face < check.needed).count(),
        _ => 0,
    });
    let again = dice.roll(step, again.collect())?;

    let mut lost = 0;
    for ((group, check), first, again) in itertools::izip!(groups, first, again) {
        let rolled = [first, again].concat();
        let returned = match &check {
            None => 0,
            Some(check) if check.skip => group.models,
            Some(check) => rolled.iter().filter(|&&face| face >= check.needed).count() as u32,
        };
        lost += (group.models - returned) * group.each;
        let by = check.into_iter().flat_map(|check| check.by).map(String::from).collect();
        step.emit(Event::Casualties { group, rolled, returned, by });
    }
    Ok(lost)
}

/// The dice of one label, which are read on from where the last throw ended.
struct Dice {
    label: Label,
    used: usize,
}

impl Dice {
    /// One throw, shared out among the groups.
    fn roll(&mut self, step: &mut Step, counts: Vec<usize>) -> Result<Vec<Vec<Face>>, Wait> {
        let earlier = self.used;
        self.used += counts.iter().sum::<usize>();
        let faces = if self.used > earlier { step.dice(&self.label, self.used, 6)? } else { Vec::new() };
        let mut faces = faces.into_iter().skip(earlier);
        Ok(counts.into_iter().map(|count| faces.by_ref().take(count).collect()).collect())
    }
}
