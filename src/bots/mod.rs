//! Bots: what a faction would do, judged from what it may see.
//!
//! A rule set's [`Bot`] is handed a [`BotView`], which holds a copy of the state with the other factions' secrets
//! taken out, and no dice. So a bot cannot cheat, however it is written.

mod rehearsal;
mod tie_breaker;
mod view;

pub(crate) use rehearsal::rehearsal;
pub use rehearsal::{DueGame, games_among};
pub use view::BotView;

use crate::{
    engine::{Answer, Position, Rules, Stage, World},
    form::{Command, Defaults, Field, Filler, FormId, Halt, Label, Value},
    names::{FactionId, Names},
};
use itertools::Itertools;

/// How bots play a rule set, and what a simulation must know of it. By default they choose at random, as
/// [`Rules::appeal`] weighs the options.
pub trait Bot: Rules {
    /// Orders whatever the faction has that takes an order now and has none.
    fn give_orders(bot: &mut BotView<Self>) {
        bot.order_at_random();
    }
    /// The value for one field of a question's form. `None` takes its default.
    fn answer(bot: &BotView<Self>, question: &Label, field: &Field) -> Option<Value> {
        bot.draw(&FormId::Answer(question.text(bot.world.names)), field)
    }

    /// The games that a simulation plays before it steps.
    fn games_due(&self, world: World<Self>) -> Vec<DueGame> {
        games_among(self, world, &self.unplayed(world))
    }
    /// Sets a simulation to arrange what a club's players would among themselves.
    fn rehearse(&mut self, _: Self::Phase, _: &mut Stage) {}
    /// The phase that takes the secret orders which `phase` carries out, if it carries any out.
    fn ordered_in(_phase: Self::Phase) -> Option<Self::Phase> {
        None
    }
}

pub(crate) fn commands<R: Bot>(position: &Position<R>, faction: FactionId, luck: u64) -> Vec<Command> {
    if position.is_over() {
        return Vec::new();
    }
    let mut bot = BotView::new(position, faction, luck);
    let asked = position.progress.questions.iter().filter(|question| question.faction == Some(faction));
    let answers: Vec<Command> = (asked.map(|question| &question.label).dedup())
        .filter_map(|label| {
            Some(Command::Enter {
                values: answer(position, &bot, label, true)?.values,
                form: FormId::Answer(label.clone()),
            })
        })
        .collect();
    if !answers.is_empty() {
        return answers;
    }
    R::give_orders(&mut bot);
    bot.into_orders()
}

/// Enters the bot's answer to the first open question. That runs its step once, where a command would run it twice.
pub(crate) fn answer_first<R: Bot>(position: &mut Position<R>, luck: u64) -> Option<()> {
    let question = position.progress.questions.first()?;
    let answer = answer(position, &BotView::new(position, question.faction?, luck), &question.label, false)?;
    position.accept(answer);
    Some(())
}

/// The bot meets the question as a player does, field by field. A form may refuse across its fields.
fn answer<R: Bot>(position: &Position<R>, bot: &BotView<R>, label: &str, is_dry: bool) -> Option<Answer<R>> {
    let fill = |filler: &mut dyn Filler| position.try_answer(label, position.viewer, filler, is_dry);
    fill(&mut Answering { bot, question: None }).or_else(|_| fill(&mut Defaults::default())).ok()
}

struct Answering<'a, R: Rules> {
    bot: &'a BotView<'a, R>,
    question: Option<Label>,
}

impl<R: Bot> Filler for Answering<'_, R> {
    fn hear(&mut self, question: &Label) {
        self.question = Some(question.clone());
    }

    fn fill(&mut self, field: &Field, _: &Names) -> Result<Value, Halt> {
        let wanted = self.question.as_ref().and_then(|question| R::answer(self.bot, question, field));
        wanted.and_then(|value| field.accept(value)).map_or_else(|| field.fallback(), Ok)
    }
}
