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
    enum Detail {
        Lost => Term::new("lost", "the points that each side lost").key('c').also(&["casualties"]),
        Forfeit => FORFEIT,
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

    pub fn outcome(&self) -> Outcome {
        Outcome::new(self.verdict, self.winner, self.forfeit)
    }

    pub fn words(&self, names: &Names) -> String {
        if self.verdict == Verdict::CallOff { "called off".into() } else { self.outcome().words(names) }
    }
}

/// `winner red lost red models 10 15 lost blue net 300`. The garrison's own losses are not entered.
pub fn form(state: &Greyhawk, world: World, id: BattleId, form: &mut Form) -> Result<Entry, Halt> {
    let names = world.names;
    let closed = || Refusal::Illegal { rule: "G8", reason: say!(names, "battle {} takes no result now", id) };
    let (number, invasion) =
        state.open_battles(world).find(|(number, _)| BattleId::Numbered(*number) == id).ok_or_else(closed)?;
    let stranger = |nation: &FactionId| {
        illegal("G8", say!(names, "{} is not in battle {number}, or has no troops left there", nation))
    };
    let garrison = state.lands[invasion.target].owner.is_none().then_some(Verdict::Garrison);
    let verdicts =
        [Verdict::Winner].into_iter().chain(garrison).chain([Verdict::Draw, Verdict::Postpone, Verdict::CallOff]);
    let is_cut_off = invasion.is_cut_off(state, world.map);
    let result = ResultForm {
        rule: "G8",
        battle: id,
        sides: &invasion.nations(state).collect_vec(),
        verdicts: &verdicts.collect_vec(),
        hints: &[
            (Verdict::Draw, "the defender keeps the territory"),
            (Verdict::Postpone, "the troops stay committed until next turn"),
            (
                Verdict::CallOff,
                if is_cut_off { "the invaders have no way home, and are lost" } else { "the invaders go home" },
            ),
        ],
    };
    let (verdict, winner) = result.verdict(form)?;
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
