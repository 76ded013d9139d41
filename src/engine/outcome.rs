//! The results that every rule set's result form can take, for those who must enter one unaided.

use super::{BattleView, Rival};
use crate::{
    form::{Domain, Field, Filler, Halt, Kind, Pick, Refusal, Value},
    names::{FactionId, Names, Subject},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// The winner is `None` for a neutral garrison.
    Won {
        winner: Option<FactionId>,
        forfeit: bool,
    },
    Drawn,
    Postponed,
}

impl Outcome {
    /// The win that `ticket`, from 0 to below [`BattleView::total_points`], falls to: each point is one ticket.
    pub fn by_points(battle: &BattleView, ticket: u64) -> Self {
        Self::among(&battle.rivals, ticket)
    }

    /// As [`Self::by_points`], for a game whose sides are known without its view.
    pub fn among(rivals: &[Rival], mut ticket: u64) -> Self {
        let mut passed = |rival: &Rival| ticket.checked_sub(rival.tickets()).map(|left| ticket = left).is_some();
        let side = rivals.iter().find(|rival| !passed(rival));
        side.map_or(Self::Drawn, |side| Self::Won { winner: side.factions.first().copied(), forfeit: false })
    }
}

impl BattleView {
    pub fn total_points(&self) -> u64 {
        self.rivals.iter().map(Rival::tickets).sum()
    }
}

impl Rival {
    /// One for each point. Even a side with none has a chance.
    pub fn tickets(&self) -> u64 {
        self.points.max(1).into()
    }
}

impl Filler for Outcome {
    fn fill(&mut self, field: &Field, _: &Names) -> Result<Value, Halt> {
        let Kind::Choice { options, domain, .. } = field.kind else { return field.fallback() };
        let is = |option: &Value, id| matches!(option, Value::Term(term) if term.id == id);
        let picked = match (*self, field.earlier, domain) {
            (_, [], Domain::Terms(terms)) => {
                let word = match self {
                    Self::Won { winner: Some(_), .. } => "winner",
                    Self::Won { winner: None, .. } => "garrison",
                    Self::Drawn => "draw",
                    Self::Postponed => "postpone",
                };
                // Taken from all the words, so that one that is not offered gets the rule set's own refusal.
                let term = terms.iter().find(|term| term.id == word);
                Some(Value::Term(term.ok_or_else(|| Refusal::NotNow(format!("this battle takes no `{word}`")))?))
            }
            (Self::Won { winner: Some(winner), .. }, [_], _) => {
                let fights = |option: &&Value| Subject::from_value(option).map(Subject::faction) == Some(winner);
                Some(options.iter().find(fights).cloned().unwrap_or(Value::Faction(winner)))
            }
            (Self::Won { forfeit: true, .. }, ..) => options.iter().find(|option| is(option, "forfeit")).cloned(),
            _ => None,
        };
        picked.map_or_else(|| field.fallback(), Ok)
    }
}
