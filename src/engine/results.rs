//! A battle's result: its words, and the form that asks for it. A rule set says which words it takes.

use super::{BattleView, Rival};
use crate::{
    form::{
        BattleId, Choice, Domain, Field, Filler, Form, Halt, Kind, Pick, Refusal, Term, Terms, Value, illegal, terms,
    },
    names::{FactionId, Named, Names, Subject, say},
};
use serde::{Deserialize, Serialize};

terms! {
    pub enum Verdict {
        Winner => Term::new("winner", "one side won").key('w').also(&["win", "won", "won by"]),
        Draw => Term::new("draw", "nobody won").key('d').also(&["drawn", "tie"]),
        Postpone => Term::new("postpone", "the game was not played this turn").key('P').also(&["postponed", "unplayed", "not played"]),
        CallOff => Term::new("call-off", "the attackers go home").key('c').also(&["cancel"]),
        Garrison => Term::new("garrison", "the neutral garrison won").key('g').also(&["winner garrison"]),
    }
}

/// The actions of a rule set whose games need no announcing. Their forms begin with the winner, then the other side.
pub const BEAT: Term = Term::new("beat", "record a win").key('b').also(&["beats", "defeated"]).result();
pub const DREW: Term = Term::new("drew", "record a draw").key('=').also(&["tied"]).result();

/// For a rule set that offers it among its own details of a result.
pub const FORFEIT: Term = Term::new("forfeit", "the loser did not play").key('f');

terms! {
    /// How a game was won.
    pub enum Manner {
        Massacre => Term::new("massacre", "no model of the loser was left").key('m'),
        Forfeit => FORFEIT,
        TieBreak => Term::new("tie-break", "on the game's victory points").key('t'),
    }
}

impl Manner {
    /// What follows "won".
    pub fn words(by: Option<Self>) -> &'static str {
        match by {
            None => "",
            Some(Self::Massacre) => " a massacre",
            Some(Self::Forfeit) => " by forfeit",
            Some(Self::TieBreak) => " on the game's victory points",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome<Side = FactionId> {
    /// The winner is `None` for a neutral garrison.
    Won {
        winner: Option<Side>,
        by: Option<Manner>,
    },
    Drawn,
    Postponed,
}

impl<Side: Copy + Named> Outcome<Side> {
    pub fn new(verdict: Verdict, winner: Option<Side>, forfeit: bool) -> Self {
        match verdict {
            Verdict::Winner | Verdict::Garrison => Self::Won { winner, by: forfeit.then_some(Manner::Forfeit) },
            Verdict::Draw => Self::Drawn,
            Verdict::Postpone | Verdict::CallOff => Self::Postponed,
        }
    }

    pub fn winner(self) -> Option<Side> {
        if let Self::Won { winner, .. } = self { winner } else { None }
    }

    pub fn map<T>(self, side: impl FnOnce(Side) -> T) -> Outcome<T> {
        match self {
            Self::Won { winner, by } => Outcome::Won { winner: winner.map(side), by },
            Self::Drawn => Outcome::Drawn,
            Self::Postponed => Outcome::Postponed,
        }
    }

    pub fn words(self, names: &Names) -> String {
        match self {
            Self::Won { winner, by } => {
                let winner = winner.map_or("the garrison".into(), |winner| winner.name(names));
                format!("{winner} won{}", Manner::words(by))
            }
            Self::Drawn => "drawn".into(),
            Self::Postponed => "postponed".into(),
        }
    }
}

/// The form of a result. A side is a faction or a piece.
pub struct ResultForm<'a, Side> {
    pub rule: &'static str,
    pub battle: BattleId,
    pub sides: &'a [Side],
    /// Those that are offered.
    pub verdicts: &'a [Verdict],
    /// What a verdict leads to, for those whose own help does not say enough.
    pub hints: &'a [(Verdict, &'a str)],
}

impl<Side: Copy + Pick + Named> ResultForm<'_, Side> {
    /// The whole result. With [`Manner::TieBreak`] among `manners`, a draw goes to the side that was ahead.
    pub fn ask(&self, form: &mut Form, manners: &[Manner]) -> Result<Outcome<Side>, Halt> {
        let (verdict, winner) = self.verdict(form)?;
        match Outcome::new(verdict, winner, false) {
            Outcome::Won { winner, .. } => {
                let manners = manners.iter().copied().filter(|&manner| manner != Manner::TieBreak);
                Ok(Outcome::Won { winner, by: form.maybe("a plain win", Choice::new("the kind of win", manners))? })
            }
            Outcome::Drawn if manners.contains(&Manner::TieBreak) => {
                let names = form.names;
                let stranger = |side: &Side| self.find(names, side.value()).map(drop);
                let ahead = Choice::new("who had more of the game's victory points", self.sides.iter().copied());
                let winner = form.maybe("level on victory points too", ahead.otherwise(&stranger))?;
                Ok(winner.map_or(Outcome::Drawn, |_| Outcome::Won { winner, by: Some(Manner::TieBreak) }))
            }
            outcome => Ok(outcome),
        }
    }

    /// The first fields alone, for a rule set that goes on to ask for casualties.
    pub fn verdict(&self, form: &mut Form) -> Result<(Verdict, Option<Side>), Halt> {
        let hint = |verdict: &Verdict| {
            let own = self.hints.iter().find(|(hinted, _)| hinted == verdict);
            own.map_or(verdict.term().help, |(_, hint)| hint).into()
        };
        let refuse = |&verdict: &Verdict| match verdict {
            Verdict::Postpone => {
                illegal(self.rule, "a battle needs no postponing: it stays open until it has a result")
            }
            _ => illegal(self.rule, format!("this battle cannot end with `{}`", verdict.id())),
        };
        // Where no garrison fights, "winner garrison" may name a faction.
        let known = if self.verdicts.contains(&Verdict::Garrison) {
            Verdict::TERMS
        } else {
            &Verdict::TERMS[..Verdict::Garrison as usize]
        };
        let choice = Choice::new("the result", self.verdicts.iter().copied()).within(Domain::Terms(known));
        let verdict = form.choose(choice.hint(&hint).otherwise(&refuse))?;
        let winner = (verdict == Verdict::Winner).then(|| self.side(form, "the winner", self.sides)).transpose()?;
        Ok((verdict, winner))
    }

    /// Any side of the battle, though only those in `offered` are listed. A piece may go by its faction's name.
    pub fn side(&self, form: &mut Form, prompt: &str, offered: &[Side]) -> Result<Side, Halt> {
        let names = form.names;
        let hint =
            |side: &Subject| if let Subject::Piece(piece) = side { piece.faction.name(names) } else { String::new() };
        let domain = if let Domain::Factions = Side::DOMAIN { Domain::Factions } else { Domain::Subjects };
        let choice = Choice::new(prompt, offered.iter().filter_map(|side| Subject::from_value(&side.value())));
        let named = form.choose(choice.within(domain).hint(&hint).otherwise(&|_| Ok(())))?;
        Ok(self.find(names, named.value())?)
    }

    fn find(&self, names: &Names, named: Value) -> Result<Side, Refusal> {
        let found = self.sides.iter().find(|side| names_side(&named, &side.value()));
        let place = if let BattleId::At(_) = self.battle { "" } else { "battle " };
        let reason = || say!(names, "{} does not fight in {place}{}; {} do", named, self.battle, self.sides);
        found.copied().ok_or_else(|| Refusal::Illegal { rule: self.rule, reason: reason() })
    }
}

fn names_side(named: &Value, side: &Value) -> bool {
    named == side || matches!(side, Value::Piece(piece) if *named == Value::Faction(piece.faction))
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
        side.map_or(Self::Drawn, |side| Self::Won { winner: side.factions.first().copied(), by: None })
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

/// Fills any rule set's result form, for a result that nobody types.
impl Filler for Outcome {
    fn fill(&mut self, field: &Field, _: &Names) -> Result<Value, Halt> {
        let Kind::Choice { options, .. } = field.kind else { return field.fallback() };
        let picked = match (*self, field.earlier) {
            (Self::Won { winner: Some(_), .. }, []) => Some(Verdict::Winner.value()),
            (Self::Won { winner: None, .. }, []) => Some(Verdict::Garrison.value()),
            (Self::Drawn, []) => Some(Verdict::Draw.value()),
            (Self::Postponed, []) => Some(Verdict::Postpone.value()),
            (Self::Won { winner: Some(winner), .. }, [_]) => {
                let named = winner.value();
                Some(options.iter().find(|side| names_side(&named, side)).cloned().unwrap_or(named))
            }
            (Self::Won { by: Some(manner), .. }, _) => field.accept(manner.value()),
            _ => None,
        };
        picked.map_or_else(|| field.fallback(), Ok)
    }
}
