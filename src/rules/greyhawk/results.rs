//! G8 and G9: a game's result, with its casualties as groups.

use super::{Entry, Greyhawk, Phase, World, combat::Invasion};
use crate::engine::{BattleId, Choice, FactionId, Form, Halt, Names, Refusal, Term, Terms, say, terms};
use serde::{Deserialize, Serialize};

const MOST_GROUPS: usize = 20;
const MOST_MODELS: u32 = 50;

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
        let sides = invasion.sides(state);
        let fought =
            |group: &Group| group.models <= MOST_MODELS && sides.iter().any(|(nation, _)| *nation == group.nation);
        self.casualties.iter().all(fought) && sides.iter().all(|&(nation, troops)| self.fallen(nation) <= troops.into())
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
    let found = state
        .battles()
        .find(|(number, _)| BattleId::Numbered(*number) == id)
        .filter(|_| world.phase == Phase::Combat && !state.settling);
    let (number, invasion) = found
        .ok_or_else(|| Refusal::Illegal { rule: "G8", reason: say!(names, "battle {} takes no result now", id) })?;
    let sides = invasion.sides(state);
    let stranger = |nation: &FactionId| {
        Err(Refusal::Illegal { rule: "G8", reason: say!(names, "{} has no troops left in battle {number}", nation) })
    };
    let verdict = form.choose(Choice::new(
        "the result",
        Verdict::ALL.iter().copied().filter(|&verdict| verdict != Verdict::Garrison || sides.len() == 1),
    ))?;
    let winner = (verdict == Verdict::Winner)
        .then(|| form.choose(Choice::new("the winner", sides.iter().map(|(nation, _)| *nation)).otherwise(&stranger)))
        .transpose()?;
    let mut report = Report { verdict, winner, forfeit: false, casualties: Vec::new() };
    while report.was_played() && report.casualties.len() < MOST_GROUPS {
        let left = |nation: FactionId| {
            sides.iter().filter(|side| side.0 == nation).map(|side| side.1 - report.fallen(nation) as u32).sum::<u32>()
        };
        let standing: Vec<FactionId> =
            sides.iter().map(|(nation, _)| *nation).filter(|&nation| left(nation) > 0).collect();
        let details = [
            (Detail::Lost, !standing.is_empty()),
            (Detail::Forfeit, verdict != Verdict::Draw && report.casualties.is_empty()),
        ];
        match form.maybe(
            "that is all",
            Choice::new("what else happened", details.into_iter().filter(|(_, can)| *can).map(|(detail, _)| detail)),
        )? {
            Some(Detail::Lost) => {
                let hint = |&nation: &FactionId| format!("{} points not yet entered as lost", left(nation));
                let nation = form.choose(Choice::new("whose casualties", standing).hint(&hint).otherwise(&stranger))?;
                let kind = form.choose(Choice::new("their kind", Kind::ALL.iter().copied()))?;
                let models = if kind == Kind::Net {
                    1
                } else {
                    form.amount("the number of models", 1..=left(nation).min(MOST_MODELS), 1)?
                };
                let each = form.amount(
                    if kind == Kind::Net { "the points lost" } else { "the points of each" },
                    1..=left(nation) / models,
                    1,
                )?;
                report.casualties.push(Group { nation, kind, models, each });
            }
            Some(Detail::Forfeit) => report.forfeit = true,
            None => break,
        }
    }
    Ok(Entry::Result(number, report))
}
