//! How a bot plays.

mod plan;

use super::{Nordland, Phase, World, vocabulary::Query};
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
        let hq = state.realm(faction).hq;
        match question.kind()? {
            Query::Surface => {
                let prizes = prizes(state, bot.world, faction);
                bot.pick(field, |at: SectionId| prizes[at])
            }
            Query::Retreat | Query::Return => {
                field.accept(hq.value()).filter(|_| state.standing_in(hq).next().is_none())
            }
            Query::Dissolve => {
                let steps = bot.world.board.steps_from_hq(bot.world.map, hq);
                let from_home = |banner: PieceId| steps[state.banners.get(&banner)?.at()?];
                bot.pick(field, |banner| from_home(banner).unwrap_or(u32::MAX).into())
            }
            _ => None,
        }
    }

    /// Straight from the sheets: a simulation would spend longer on a view than on the turn.
    fn games_due(&self, world: World) -> Vec<DueGame> {
        let due = |id: BattleId| Some(DueGame { id, rivals: self.battles[&id.section()?].sheet.as_ref()?.rivals() });
        self.unplayed(world).into_iter().filter_map(due).collect()
    }

    fn ordered_in(phase: Phase) -> Option<Phase> {
        (phase == Phase::Execute).then_some(Phase::Orders)
    }
}
