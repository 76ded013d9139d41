//! G8 and G9: a game's result, with its casualties as groups.

use super::{
    Entry, Greyhawk, World,
    casualties::{Group, MOST_MODELS},
    invasion::Invasion,
};
use crate::rules::prelude::*;
use serde::{Deserialize, Serialize};

const MOST_GROUPS: usize = 20;

terms! {
    pub enum Verdict {
        Winner => Term::new("winner", "one nation won").key('w').also(&["win", "won"]),
        Garrison => Term::new("garrison", "the neutral garrison won").key('g').also(&["winner garrison"]),
        Draw => Term::new("draw", "the defender keeps the territory").key('d'),
        Postpone => Term::new("postpone", "the troops stay committed until next turn").key('p'),
        CallOff => Term::new("call-off", "the invaders go home").key('c').also(&["cancel"]),
    }
}

terms! {
    enum Detail {
        Lost => Term::new("lost", "enter casualties").key('c').also(&["casualties"]),
        Forfeit => Term::new("forfeit", "the game was not played").key('f'),
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Report {
    pub verdict: Verdict,
    pub winner: Option<FactionId>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub forfeit: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub casualties: Vec<Group>,
}

impl Report {
    pub fn was_played(&self) -> bool {
        !self.forfeit && !matches!(self.verdict, Verdict::Postpone | Verdict::CallOff)
    }

    pub fn fallen(&self, nation: FactionId) -> u64 {
        self.casualties
            .iter()
            .filter(|group| group.nation == nation)
            .map(|group| u64::from(group.models) * u64::from(group.each))
            .sum()
    }

    pub fn fits(&self, state: &Greyhawk, invasion: &Invasion) -> bool {
        let fought = |group: &Group| group.models <= MOST_MODELS && invasion.nations(state).contains(&group.nation);
        self.casualties.iter().all(fought)
            && invasion
                .nations(state)
                .all(|nation| self.fallen(nation) <= invasion.most_casualties(state, nation).into())
    }

    pub fn words(&self, names: &Names) -> String {
        let forfeit = if self.forfeit { " by forfeit" } else { "" };
        match (self.winner, self.verdict) {
            (Some(winner), _) => say!(names, "{} won{forfeit}", winner),
            (_, Verdict::Draw) => "drawn".into(),
            (_, Verdict::Postpone) => "postponed".into(),
            (_, Verdict::CallOff) => "called off".into(),
            _ => format!("the garrison won{forfeit}"),
        }
    }
}

/// `winner red lost red models 10 15 lost blue net 300`. The garrison's own losses are not entered.
pub fn form(state: &Greyhawk, world: World, id: BattleId, form: &mut Form) -> Result<Entry, Halt> {
    let names = world.names;
    let closed = || Refusal::Illegal { rule: "G8", reason: say!(names, "battle {} takes no result now", id) };
    let (number, invasion) =
        state.open_battles(world).find(|(number, _)| BattleId::Numbered(*number) == id).ok_or_else(closed)?;
    let stranger = |nation: &FactionId| {
        Err(Refusal::Illegal {
            rule: "G8",
            reason: say!(names, "{} is not in battle {number}, or has no troops left there", nation),
        })
    };
    let is_neutral = state.lands[invasion.target].owner.is_none();
    let verdicts = Verdict::ALL.iter().copied().filter(|&verdict| verdict != Verdict::Garrison || is_neutral);
    let hint = |&verdict: &Verdict| match verdict {
        Verdict::CallOff if invasion.is_cut_off(state, world.map) => {
            "the invaders have no way home, and are lost".into()
        }
        _ => verdict.term().help.into(),
    };
    let verdict = form.choose(Choice::new("the result", verdicts).hint(&hint))?;
    let winner = match verdict {
        Verdict::Winner => Some(form.choose(Choice::new("the winner", invasion.nations(state)).otherwise(&stranger))?),
        _ => None,
    };
    let mut report = Report { verdict, winner, forfeit: false, casualties: Vec::new() };
    while report.was_played() && report.casualties.len() < MOST_GROUPS {
        let left = |nation| invasion.most_casualties(state, nation) - report.fallen(nation) as u32;
        let standing = invasion.nations(state).filter(|&nation| left(nation) > 0).collect_vec();
        let may_forfeit = verdict != Verdict::Draw && report.casualties.is_empty();
        let details = [(!standing.is_empty()).then_some(Detail::Lost), may_forfeit.then_some(Detail::Forfeit)];
        match form.maybe("that is all", Choice::new("what else happened", details.into_iter().flatten()))? {
            Some(Detail::Lost) => {
                let hint = |&nation: &FactionId| format!("{} points not yet entered as lost", left(nation));
                let nation = form.choose(Choice::new("whose casualties", standing).hint(&hint).otherwise(&stranger))?;
                let group = Group::ask(form, nation, left(nation))?;
                report.casualties.push(group);
            }
            Some(Detail::Forfeit) => report.forfeit = true,
            None => break,
        }
    }
    Ok(Entry::Result(number, report))
}
