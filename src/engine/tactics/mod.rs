//! Bots: what a faction would do, judged from what it may see.
//!
//! A rule set's [`Tactics`] are handed a [`General`], which holds a copy of the state with the other factions' secrets
//! taken out, and no dice. So a bot cannot cheat, however it is written.

mod general;
mod rehearsal;
mod whims;

pub use general::General;
pub use rehearsal::{DueGame, Rehearse, games_among};
pub use whims::Whims;

use super::{
    Command, FactionId, Field, Filler, FormId, Game, Halt, Label, Names, Rules, Secrets, Term, Value, Whole, World,
    fillers::Defaults, play::Play,
};
use itertools::Itertools;

/// How bots play a rule set, and what a simulation must know of it.
pub trait Tactics: Secrets {
    /// Where players go by turns, the question that is a player's go.
    const GO: Option<&'static Term> = None;

    fn is_go(label: &str) -> bool {
        Self::GO.is_some_and(|go| label.split('/').next() == Some(go.id))
    }

    /// Orders whatever the general has that takes an order now and has none.
    fn give_orders(_: &mut General<Self>) {}
    /// The value for one field of a question's form. `None` takes its default.
    fn answer(general: &General<Self>, question: &Label, field: &Field) -> Option<Value>;

    fn is_out(&self, faction: FactionId) -> bool;
    /// The games that a simulation plays before it steps.
    fn games_due(&self, world: World<Self>) -> Vec<DueGame> {
        games_among(self, world, &self.unplayed(world))
    }
    /// The phase that takes the secret orders which `phase` carries out, if it carries any out.
    fn ordered_in(_phase: Self::Phase) -> Option<Self::Phase> {
        None
    }
    /// Brings back the players who are away, since a simulation has a bot for each.
    fn recall_absentees(&mut self) {}
}

pub trait Counsel: Rehearse {
    /// A bot's answers to the open questions of `faction` or, if it has none, the orders that the faction still lacks.
    /// They are legal when applied in order. `luck` breaks ties.
    fn counsel(&self, faction: FactionId, luck: u64) -> Vec<Command>;
}

impl<R: Whole> Counsel for Play<R> {
    fn counsel(&self, faction: FactionId, luck: u64) -> Vec<Command> {
        if self.is_over() {
            return Vec::new();
        }
        let mut general = General::brief(&self.state, self.world(), faction, luck);
        let asked = self.questions().iter().filter(|question| question.faction == Some(faction));
        let answers: Vec<Command> = (asked.map(|question| &question.label).dedup())
            .filter_map(|label| self.answer_of(&general, FormId::Answer(label.clone())))
            .collect();
        if !answers.is_empty() {
            return answers;
        }
        R::give_orders(&mut general);
        general.into_orders()
    }
}

impl<R: Whole> Play<R> {
    /// The bot meets the question as a player does, field by field. A form may refuse across its fields.
    fn answer_of(&self, general: &General<R>, form: FormId) -> Option<Command> {
        let considered = self.fill(&form, &mut Answering { general, question: None });
        let values = considered.or_else(|_| self.fill(&form, &mut Defaults::default())).ok()?;
        Some(Command::Enter { form, values })
    }
}

struct Answering<'a, R: Rules> {
    general: &'a General<'a, R>,
    question: Option<Label>,
}

impl<R: Tactics> Filler for Answering<'_, R> {
    fn hear(&mut self, question: &Label) {
        self.question = Some(question.clone());
    }

    fn fill(&mut self, field: &Field, _: &Names) -> Result<Value, Halt> {
        let wanted = self.question.as_ref().and_then(|question| R::answer(self.general, question, field));
        wanted.and_then(|value| field.accept(value)).map_or_else(|| field.fallback(), Ok)
    }
}
