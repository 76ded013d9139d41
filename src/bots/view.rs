//! All that a bot has to go on, and its way of giving orders.

use super::{Bot, tie_breaker::TieBreaker};
use crate::{
    engine::{Rules, Viewer, World},
    form::{Command, Field, Filler, Form, FormId, Halt, Kind, Pick, Value},
    names::{FactionId, Names, Subject},
};

/// Small enough to decide only between options that are worth nearly the same.
const TIE_BREAK: f64 = 0.02;

pub struct BotView<'a, R: Rules> {
    /// The position as the faction may see it, with the orders given so far.
    pub state: R,
    pub world: World<'a, R>,
    pub faction: FactionId,
    pub luck: TieBreaker,
    orders: Vec<Command>,
}

impl<'a, R: Bot> BotView<'a, R> {
    pub(crate) fn brief(state: &R, world: World<'a, R>, faction: FactionId, luck: u64) -> Self {
        let mut state = state.clone();
        state.redact(world, Viewer::Faction(faction));
        let luck = TieBreaker(luck).about(world.turn as usize).about(faction.index());
        Self { state, world, faction, luck, orders: Vec::new() }
    }

    pub(crate) fn into_orders(self) -> Vec<Command> {
        self.orders
    }
}

impl<R: Rules> BotView<'_, R> {
    /// Gives an order if its form offers each of `wishes` in turn, and returns whether it did.
    /// An amount is brought into its range, and the fields after the last wish take their defaults.
    pub fn order(&mut self, subject: Subject, wishes: impl IntoIterator<Item = Value>) -> bool {
        let world = self.world;
        let filled =
            Form::run(world.names, &mut Wishes(wishes.into_iter()), |form| self.state.order_form(world, subject, form));
        let Ok((entry, values)) = filled else { return false };
        self.state.enter(world, entry, &mut |_| {});
        self.orders.push(Command::Enter { form: FormId::Order(subject), values });
        true
    }

    /// Gives whole orders that were planned together, without trying them on [`Self::state`] first. The door checks them.
    pub fn dispatch(&mut self, orders: Vec<Command>) {
        self.orders = orders;
    }

    /// The one of `options` that is worth most, with that worth.
    pub fn best<T: Copy>(&self, options: impl IntoIterator<Item = T>, worth: impl Fn(T) -> f64) -> Option<(T, f64)> {
        let rated = options.into_iter().enumerate();
        let rated = rated.map(|(place, option)| (option, worth(option) + TIE_BREAK * self.luck.whim(place)));
        rated.max_by(|first, second| first.1.total_cmp(&second.1))
    }

    /// The best of the options of type `T` that `field` offers, if it offers any.
    pub fn pick<T: Pick + Copy>(&self, field: &Field, worth: impl Fn(T) -> f64) -> Option<Value> {
        let Kind::Choice { options, .. } = field.kind else { return None };
        self.best(options.iter().filter_map(T::from_value), worth).map(|(option, _)| option.value())
    }
}

struct Wishes<I>(I);

impl<I: Iterator<Item = Value>> Filler for Wishes<I> {
    fn fill(&mut self, field: &Field, _: &Names) -> Result<Value, Halt> {
        self.0.next().map_or_else(|| field.fallback(), |wish| field.accept(wish).ok_or(Halt::Paused))
    }
}
