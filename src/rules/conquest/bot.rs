//! How a bot plays: land before buildings, and all the gold that a sheet can take.

use super::{
    Conquest, PAIRING, Phase, Query, World,
    games::{Verb, useful_gold},
    market::Market,
    setup::Fixtures,
    view,
};
use crate::{
    bots::{Bot, BotView, DueGame},
    house::spoils::Spoil,
    rules::prelude::*,
};

/// The best first.
const LIKED: [Spoil; 7] =
    [Spoil::Try, Spoil::Claim, Spoil::Take, Spoil::Build, Spoil::Demolish, Spoil::Raid, Spoil::Buy];
/// In points of score: each free or own section next door, and each point that the owner has.
const NEIGHBOUR: f64 = 0.05;
const LEAD: f64 = 0.02;
/// And each gold that a building brings in a round, with middling dice.
const INCOME: f64 = 0.01;

impl Bot for Conquest {
    fn give_orders(bot: &mut BotView<Self>) {
        let player = bot.faction;
        // The order is for the last game that is to be played.
        let Some((_, game)) = bot.state.games_of(player).rfind(|(_, game)| !game.is_played()) else { return };
        let gold = useful_gold(&bot.state, game, player);
        if gold > game.spent(player) {
            bot.order(Subject::Faction(player), [Verb::Spend.value(), Value::Amount(gold.into())]);
        }
    }

    /// The draft's and a challenge's defaults are good picks already.
    fn answer(bot: &BotView<Self>, question: &Label, field: &Field) -> Option<Value> {
        question.kind().filter(|&kind: &Query| kind == Query::Spoils)?;
        let Some(spoil) = field.earlier.first().and_then(Spoil::from_value) else {
            return LIKED.into_iter().find_map(|spoil| field.accept(spoil.value()));
        };
        let BotView { state, world, faction, .. } = bot;
        let market = Market { state, world: *world, player: *faction };
        let totals = if spoil == Spoil::Try { totals_of(state.figures.try_dice) } else { Vec::new() };
        let section = |at| {
            let near = state.touching(world.map, at, None) + state.touching(world.map, at, *faction);
            let rival = state.plots[at].owner.filter(|owner| owner != faction);
            let lead = rival.map_or(0, |rival| state.size(rival));
            let chance = if spoil == Spoil::Try { market.check(at).total_chance(&totals) } else { 1.0 };
            chance * (f64::from(state.worth(*world, at)) + NEIGHBOUR * near as f64 + LEAD * lead as f64)
        };
        let item = |name: &str| {
            let income = |gold: crate::house::spoils::Gold| INCOME * f64::from(gold.amount(&vec![3; gold.dice.into()]));
            world.house.building(name).map_or(0.0, |it| f64::from(it.worth.unwrap_or(1)) + it.gold.map_or(0.0, income))
        };
        match (spoil, field.earlier.len()) {
            (Spoil::Build | Spoil::Buy, 1) => {
                let open = market.items(spoil).into_iter().filter(|&it| field.accept(Value::Text(it.into())).is_some());
                bot.best(open, item).map(|(name, _)| Value::Text(name.into()))
            }
            (Spoil::Raid, _) => bot.pick(field, |rival: FactionId| state.players[&rival].gold.into()),
            _ => bot.pick(field, section),
        }
    }

    fn games_due(&self, world: World) -> Vec<DueGame> {
        let open = self.games.iter().filter(|(_, game)| world.phase == Phase::Games && !game.is_played());
        open.map(|(&number, game)| DueGame { id: BattleId::Numbered(number), rivals: view::rivals(self, game) })
            .collect()
    }

    /// Where players would meet whom they like, each has one drawn game a round.
    fn rehearse(&mut self, phase: Phase, stage: &mut Stage) {
        if self.options.games == Fixtures::Free {
            self.options.games = Fixtures::Drawn;
            if phase == Phase::Games && *stage == Stage::Open {
                *stage = Stage::Entering(PAIRING.into());
            }
        }
    }
}
