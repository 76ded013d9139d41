//! N17: battles and their results.

use super::{Entry, Event, Nordland, Phase, Step, World, sheet::Sheet, state::Draw};
use crate::rules::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Battle {
    /// In banner order.
    pub banners: [PieceId; 2],
    pub defender: Option<PieceId>,
    /// Made at the end of Execute. A battle that a chase has set up waits a turn for it.
    pub sheet: Option<Sheet>,
    pub outcome: Option<Outcome<PieceId>>,
}

impl Battle {
    pub fn new(mut banners: [PieceId; 2], defender: Option<PieceId>) -> Self {
        banners.sort();
        Self { banners, defender, sheet: None, outcome: None }
    }

    pub fn foe_of(&self, banner: PieceId) -> PieceId {
        self.banners[usize::from(self.banners[0] == banner)]
    }

    pub fn is_decided(&self) -> bool {
        self.outcome.is_some_and(|outcome| outcome != Outcome::Postponed)
    }

    pub fn winner(&self) -> Option<PieceId> {
        self.outcome?.winner()
    }

    /// Those who must leave the field, in banner order.
    pub fn losers(&self, draw: Draw) -> impl Iterator<Item = PieceId> {
        self.banners.into_iter().filter(move |&banner| match self.outcome {
            Some(Outcome::Won { winner, .. }) => Some(banner) != winner,
            Some(Outcome::Drawn) => draw == Draw::BothRetreat || Some(banner) != self.defender,
            Some(Outcome::Postponed) | None => false,
        })
    }
}

pub fn form(state: &Nordland, world: World, id: BattleId, form: &mut Form) -> Result<Entry, Halt> {
    let names = world.names;
    let found = id.section().and_then(|at| Some((at, state.battles.get(&at)?)));
    let (at, battle) = found.ok_or_else(|| Refusal::NotNow(say!(names, "there is no battle {}", id)))?;
    if world.phase != Phase::Battles {
        return illegal(
            "N17",
            format!("results are entered in the battles phase, and this is the {} phase", world.phase.id()),
        );
    }
    let result = ResultForm {
        rule: "N17",
        battle: id,
        sides: &battle.banners,
        verdicts: &[Verdict::Winner, Verdict::Draw, Verdict::Postpone],
        hints: &[
            (Verdict::Draw, state.options.draw.term().help),
            (Verdict::Postpone, "both hold, and fight next turn"),
        ],
    };
    Ok(Entry::Result(at, result.ask(form, &[Manner::Massacre, Manner::Forfeit])?))
}

/// N18: control is settled for all battles before anyone retreats.
pub fn settle(state: &mut Nordland, step: &mut Step) -> Result<Flow, Wait> {
    let wins: Vec<_> = state.battles.iter().filter_map(|(&at, battle)| Some((at, battle.winner()?))).collect();
    for (at, banner) in wins {
        state.banner_mut(banner).won_in = Some(step.world.turn);
        step.emit(match state.take(banner, at) {
            Some(from) => Event::Conquered { banner, at, from },
            None => Event::Held { banner, at },
        });
    }
    Ok(Flow::Done)
}
