//! N17: battles and their results.

use super::{Entry, Event, Nordland, Phase, Step, World, sheet::Sheet};
use crate::rules::prelude::*;
use serde::{Deserialize, Serialize};

terms! {
    pub enum Report {
        Winner => Term::new("winner", "one side won").key('w').also(&["win", "won", "won by"]),
        Draw => Term::new("draw", "the defender stays; any other banner retreats").key('d').also(&["drawn", "tie"]),
        Postpone => Term::new("postpone", "both hold, and fight next turn").key('p').also(&["postponed"]),
    }
}

terms! {
    pub enum Manner {
        Massacre => Term::new("massacre", "no model of the loser was left: it scatters").key('m'),
        Forfeit => Term::new("forfeit", "the game was not played; a plain win").key('f'),
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Won { winner: PieceId, by: Option<Manner> },
    Drawn,
    Postponed,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Battle {
    /// In banner order.
    pub banners: [PieceId; 2],
    pub defender: Option<PieceId>,
    /// Made at the end of Execute. A battle that a chase has set up waits a turn for it.
    pub sheet: Option<Sheet>,
    pub outcome: Option<Outcome>,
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
        if let Some(Outcome::Won { winner, .. }) = self.outcome { Some(winner) } else { None }
    }

    /// Those who must leave the field, in banner order.
    pub fn losers(&self) -> impl Iterator<Item = PieceId> {
        self.banners.into_iter().filter(|&banner| match self.outcome {
            Some(Outcome::Won { winner, .. }) => banner != winner,
            Some(Outcome::Drawn) => Some(banner) != self.defender,
            Some(Outcome::Postponed) | None => false,
        })
    }
}

pub fn form(state: &Nordland, world: World, id: BattleId, form: &mut Form) -> Result<Entry, Halt> {
    let names = world.names;
    let found = if let BattleId::At(at) = id { state.battles.get(&at).map(|battle| (at, battle)) } else { None };
    let (at, battle) = found.ok_or_else(|| Refusal::NotNow(say!(names, "there is no battle {}", id)))?;
    if world.phase != Phase::Battles {
        let reason = format!("results are entered in the battles phase, and this is the {} phase", world.phase.id());
        return Err(Refusal::Illegal { rule: "N17", reason }.into());
    }
    let outcome = match form.choose(Choice::<Report>::any("the result"))? {
        Report::Draw => Outcome::Drawn,
        Report::Postpone => Outcome::Postponed,
        Report::Winner => {
            let banner_of = |side: Subject| {
                let named =
                    |banner: &PieceId| [Subject::Piece(*banner), Subject::Faction(banner.faction)].contains(&side);
                let reason = || say!(names, "{} does not fight in {}; {} do", side, at, battle.banners);
                battle.banners.into_iter().find(named).ok_or_else(|| Refusal::Illegal { rule: "N17", reason: reason() })
            };
            let side = form.choose(
                Choice::new("the winner", battle.banners.map(Subject::Piece))
                    .hint(&|side| side.faction().name(names))
                    .otherwise(&|&side| banner_of(side).map(drop)),
            )?;
            let by = form.maybe("a plain win", Choice::<Manner>::any("the kind of win"))?;
            Outcome::Won { winner: banner_of(side)?, by }
        }
    };
    Ok(Entry::Result(at, outcome))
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
