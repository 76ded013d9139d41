//! How a bot plays.

mod plan;

use super::{Nordland, Phase, World, state::Place, vocabulary::Query};
use crate::{
    bots::{Bot, BotView, DueGame},
    rules::prelude::*,
};
use plan::{Plan, prizes};

impl Bot for Nordland {
    fn give_orders(bot: &mut BotView<Self>) {
        let (state, world) = (&bot.state, bot.world);
        let unordered = state.banners_of(bot.faction).filter(|(_, banner)| banner.order.is_none());
        let mut unordered = unordered.filter_map(|(id, banner)| Some((id, banner.at()?))).peekable();
        if world.phase != Phase::Orders || unordered.peek().is_none() {
            return;
        }
        let mut plan = Plan::new(bot);
        let order = |(banner, at)| {
            let values = match plan.decide(banner, at) {
                // A bot claims nothing from an ally.
                (verb, Some(to)) => vec![verb.value(), to.value(), Value::Skip],
                (verb, None) => vec![verb.value()],
            };
            Command::Enter { form: FormId::Order(Subject::Piece(banner)), values }
        };
        let orders = unordered.map(order).collect();
        bot.dispatch(orders);
    }

    /// The defaults are sound elsewhere: allies get support, and a retreat displaces the fewest.
    fn answer(bot: &BotView<Self>, question: &Label, field: &Field) -> Option<Value> {
        let (state, faction) = (&bot.state, bot.faction);
        let hq = state.realms[&faction].hq;
        match question.kind()? {
            Query::Surface => {
                let prizes = prizes(state, bot.world, faction);
                bot.pick(field, |at: SectionId| prizes[at])
            }
            Query::Retreat | Query::Return => {
                field.accept(hq.value()).filter(|_| state.fielded().all(|(_, at)| at != hq))
            }
            Query::Dissolve => {
                let steps = bot.world.board.steps_from_hq(bot.world.map, hq);
                let from_home = |banner: PieceId| match state.banners.get(&banner).map(|banner| banner.place) {
                    Some(Place::Field(at)) => steps[at].unwrap_or(u32::MAX),
                    _ => u32::MAX,
                };
                bot.pick(field, |banner| from_home(banner).into())
            }
            _ => None,
        }
    }

    /// Straight from the sheets: a simulation would spend longer on a view than on the turn.
    fn games_due(&self, world: World) -> Vec<DueGame> {
        let due = |id: BattleId| {
            let BattleId::At(at) = id else { return None };
            let sides = self.battles[&at].sheet.as_ref()?.sides.iter();
            let rivals = sides.map(|side| Rival {
                piece: Some(side.banner),
                factions: vec![side.banner.faction],
                points: side.points,
            });
            Some(DueGame { id, rivals: rivals.collect() })
        };
        self.unplayed(world).into_iter().filter_map(due).collect()
    }

    fn ordered_in(phase: Phase) -> Option<Phase> {
        (phase == Phase::Execute).then_some(Phase::Orders)
    }
}
