//! Bots: what a faction would do, judged from what it may see.
//!
//! A rule set's [`Bot`] are handed a [`BotView`], which holds a copy of the state with the other factions' secrets
//! taken out, and no dice. So a bot cannot cheat, however it is written.

mod rehearsal;
mod tie_breaker;
mod view;

pub(crate) use rehearsal::rehearsal;
pub use rehearsal::{DueGame, games_among};
pub use view::BotView;

use crate::{
    engine::{Position, Rules, Secrets, World},
    form::{Command, Defaults, Field, Filler, FormId, Halt, Label, Value},
    names::{FactionId, Names},
};
use itertools::Itertools;

/// How bots play a rule set, and what a simulation must know of it.
pub trait Bot: Secrets {
    /// Orders whatever the general has that takes an order now and has none.
    fn give_orders(_: &mut BotView<Self>) {}
    /// The value for one field of a question's form. `None` takes its default.
    fn answer(general: &BotView<Self>, question: &Label, field: &Field) -> Option<Value>;

    fn is_out(&self, faction: FactionId) -> bool;
    /// The games that a simulation plays before it steps.
    fn games_due(&self, world: World<Self>) -> Vec<DueGame> {
        games_among(self, world, &self.unplayed(world))
    }
    /// The phase that takes the secret orders which `phase` carries out, if it carries any out.
    fn ordered_in(_phase: Self::Phase) -> Option<Self::Phase> {
        None
    }
}

pub(crate) fn commands<R: Bot>(position: &Position<R>, faction: FactionId, luck: u64) -> Vec<Command> {
    if position.is_over() {
        return Vec::new();
    }
    let mut general = BotView::brief(&position.state, position.world(), faction, luck);
    let asked = position.progress.questions.iter().filter(|question| question.faction == Some(faction));
    let answers: Vec<Command> = (asked.map(|question| &question.label).dedup())
        .filter_map(|label| answer(position, &general, FormId::Answer(label.clone())))
        .collect();
    if !answers.is_empty() {
        return answers;
    }
    R::give_orders(&mut general);
    general.into_orders()
}

/// The bot meets the question as a player does, field by field. A form may refuse across its fields.
fn answer<R: Bot>(position: &Position<R>, general: &BotView<R>, form: FormId) -> Option<Command> {
    let fill = |filler: &mut dyn Filler| position.fill_form(&form, position.viewer, filler);
    let considered = fill(&mut Answering { general, question: None });
    let (_, values) = considered.or_else(|_| fill(&mut Defaults::default())).ok()?;
    Some(Command::Enter { form, values })
}

struct Answering<'a, R: Rules> {
    general: &'a BotView<'a, R>,
    question: Option<Label>,
}

impl<R: Bot> Filler for Answering<'_, R> {
    fn hear(&mut self, question: &Label) {
        self.question = Some(question.clone());
    }

    fn fill(&mut self, field: &Field, _: &Names) -> Result<Value, Halt> {
        let wanted = self.question.as_ref().and_then(|question| R::answer(self.general, question, field));
        wanted.and_then(|value| field.accept(value)).map_or_else(|| field.fallback(), Ok)
    }
}
