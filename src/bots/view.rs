//! All that a bot has to go on, and its way of giving orders.

use super::tie_breaker::TieBreaker;
use crate::{
    engine::{Position, Rules, Viewer, World},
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

impl<'a, R: Rules> BotView<'a, R> {
    pub(crate) fn new(position: &'a Position<R>, faction: FactionId, luck: u64) -> Self {
        let (state, world) = position.seen_by(Viewer::Faction(faction));
        let luck = TieBreaker(luck).about(world.turn as usize).about(faction.index());
        Self { state: state.into_owned(), world, faction, luck, orders: Vec::new() }
    }

    pub(crate) fn into_orders(self) -> Vec<Command> {
        self.orders
    }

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

    /// Gives each order that the faction still lacks, with every choice drawn by [`Self::draw`].
    pub fn order_at_random(&mut self) {
        let forms = self.state.forms(self.world);
        let subjects = forms.iter().filter_map(FormId::subject).filter(|subject| subject.faction() == self.faction);
        for (index, subject) in subjects.collect::<Vec<_>>().into_iter().enumerate() {
            if self.state.orders(self.world).iter().any(|line| line.subject == subject && line.order.is_some()) {
                continue;
            }
            self.luck = self.luck.about(index);
            let mut drawing = Drawing { bot: self, form: FormId::Order(subject) };
            let drawn =
                Form::run(self.world.names, &mut drawing, |form| self.state.order_form(self.world, subject, form));
            // A form may refuse across its fields, and then its defaults will do.
            self.order(subject, drawn.map(|(_, values)| values).unwrap_or_default());
        }
    }

    /// One of the options of `field`, each with a chance in proportion to its [`Rules::appeal`].
    pub fn draw(&self, form: &FormId, field: &Field) -> Option<Value> {
        let Kind::Choice { options, .. } = field.kind else { return None };
        let weight = |option| f64::from(self.state.appeal(self.world, form, field, option));
        let mut left = self.luck.fraction(field.earlier.len()) * options.iter().map(weight).sum::<f64>();
        let drawn = options.iter().find(|&option| {
            left -= weight(option);
            left < 0.0
        });
        drawn.cloned()
    }

    /// Gives whole orders that were planned together, without trying them on [`Self::state`] first. They are checked as they are entered.
    pub fn dispatch(&mut self, orders: Vec<Command>) {
        self.orders = orders;
    }

    /// The one of `options` that is worth most, with that worth.
    pub fn best<T: Copy>(&self, options: impl IntoIterator<Item = T>, worth: impl Fn(T) -> f64) -> Option<(T, f64)> {
        let rated = options.into_iter().enumerate();
        let rated = rated.map(|(place, option)| (option, worth(option) + TIE_BREAK * self.luck.fraction(place)));
        rated.max_by(|first, second| first.1.total_cmp(&second.1))
    }

    /// The best of the options of type `T` that `field` offers, if it offers any.
    pub fn pick<T: Pick + Copy>(&self, field: &Field, worth: impl Fn(T) -> f64) -> Option<Value> {
        let Kind::Choice { options, .. } = field.kind else { return None };
        self.best(options.iter().filter_map(T::from_value), worth).map(|(option, _)| option.value())
    }
}

struct Drawing<'a, R: Rules> {
    bot: &'a BotView<'a, R>,
    form: FormId,
}

impl<R: Rules> Filler for Drawing<'_, R> {
    fn fill(&mut self, field: &Field, _: &Names) -> Result<Value, Halt> {
        self.bot.draw(&self.form, field).map_or_else(|| field.fallback(), Ok)
    }
}

struct Wishes<I>(I);

impl<I: Iterator<Item = Value>> Filler for Wishes<I> {
    fn fill(&mut self, field: &Field, _: &Names) -> Result<Value, Halt> {
        self.0.next().map_or_else(|| field.fallback(), |wish| field.accept(wish).ok_or(Halt::Paused))
    }
}
