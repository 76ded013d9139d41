//! G9: casualties, which are entered as groups and may come back.

use super::{Event, Greyhawk, Roll, Step, invasion::Invasion, ledger::Account};
use crate::rules::prelude::*;
use serde::{Deserialize, Serialize};

/// In one group.
pub const MOST_MODELS: u32 = 50;

terms! {
    pub enum Kind {
        Models => Term::new("models", "ordinary models; each returns on 4+").key('m').also(&["model", "troops"]),
        Characters => Term::new("characters", "characters and HQ models; each returns on 3+").key('c').also(&["character", "hq"]),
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

impl Kind {
    /// The roll on which a model comes back, if it has one.
    fn needs(self) -> Option<Face> {
        match self {
            Self::Characters => Some(3),
            Self::Models => Some(4),
            Self::Destroyed | Self::Net => None,
        }
    }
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

    fn dice(self) -> usize {
        self.kind.needs().map_or(0, |_| self.models as usize)
    }
}

/// From here on the round's results stand.
pub fn resurrect(state: &mut Greyhawk, step: &mut Step) -> Result<Flow, Wait> {
    let sides =
        state.battles().flat_map(|battle @ (_, invasion)| invasion.nations(state).map(move |side| (battle, side)));
    let losses = step.each(sides, |step, ((number, invasion), nation)| {
        Ok((number, invasion.target, nation, stay_dead(step, invasion, nation)?))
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

/// Rolls for one side's casualties. Returns the points that do not come back.
fn stay_dead(step: &mut Step, invasion: &Invasion, nation: FactionId) -> Result<u32, Wait> {
    let casualties = invasion.report.iter().flat_map(|report| &report.casualties);
    let groups = casualties.copied().filter(|group| group.nation == nation);
    let mut faces = match groups.clone().map(Group::dice).sum() {
        0 => Vec::new().into_iter(),
        dice => step.dice(&Label::new(Roll::Resurrection, nation).and(invasion.invader), dice, 6)?.into_iter(),
    };
    let mut lost = 0;
    for group in groups {
        let rolled = faces.by_ref().take(group.dice()).collect_vec();
        let returned =
            rolled.iter().filter(|&&face| group.kind.needs().is_some_and(|needed| face >= needed)).count() as u32;
        lost += (group.models - returned) * group.each;
        step.emit(Event::Casualties { group, rolled, returned });
    }
    Ok(lost)
}
