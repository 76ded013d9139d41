//! N6: alliances, and how they are betrayed.

use super::{
    Event, Nordland, Phase, Step, World,
    house::Ability,
    orders::{March, Order},
};
use crate::rules::prelude::*;
use serde::{Deserialize, Serialize};

/// What a banner did to an ally.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Treachery {
    Razing(SectionId),
    Claiming(SectionId),
    Refusing(PieceId),
}

impl Alliances for Nordland {
    const ALLIANCE_RULE: &'static str = "N6";

    fn in_play(&self) -> Vec<FactionId> {
        self.living().collect()
    }

    fn relation_of(&self, [first, second]: [FactionId; 2]) -> Relation {
        Relation::ally_if(self.allied(first, second))
    }

    fn set_relation(&mut self, pair: [FactionId; 2], relation: Relation) -> Event {
        self.set_alliance(pair, relation == Relation::Ally);
        if relation == Relation::Ally { Event::Allied(pair) } else { Event::Parted(pair) }
    }

    fn have_battle(&self, pair: [FactionId; 2]) -> bool {
        self.battles.values().any(|battle| battle.banners.iter().all(|banner| pair.contains(&banner.faction)))
    }

    fn forbids(&self, world: World, _: [FactionId; 2], _: Relation) -> Option<&'static str> {
        (world.phase != Phase::Orders).then_some("alliances are made and ended only in the orders phase")
    }
}

impl Nordland {
    pub(super) fn set_alliance(&mut self, pair: [FactionId; 2], allied: bool) {
        for (faction, other) in both_ways(pair) {
            set_listed(&mut self.realm_mut(faction).allies, other, allied);
        }
    }

    pub(super) fn betray(&mut self, step: &mut Step, banner: PieceId, ally: FactionId, by: Treachery) {
        self.set_alliance([banner.faction, ally], false);
        self.realm_mut(ally).betrayed_by.insert(banner.faction);
        step.emit(Event::Betrayed { banner, ally, by });
    }

    /// Whether the banner cannot betray this ally.
    pub(super) fn keeps_faith(&self, world: World, banner: PieceId, ally: FactionId) -> bool {
        self.has(world, banner, Ability::Honour) || world.names.are_team_mates([banner.faction, ally])
    }

    /// The allies that `order` would betray.
    pub(super) fn treacheries(&self, banner: PieceId, at: SectionId, order: Order) -> Vec<(FactionId, Treachery)> {
        let razed = order.razes().then_some((at, Treachery::Razing(at)));
        let claimed = order.march().filter(|march| march.claim).map(|march| (march.to, Treachery::Claiming(march.to)));
        let against_ally = |(section, by)| Some((self.allied_owner(banner.faction, section)?, by));
        razed.into_iter().chain(claimed).filter_map(against_ally).collect()
    }
}

/// As Execute begins. All breaks are judged on the alliances as they stood.
pub fn break_by_orders(state: &mut Nordland, step: &mut Step) -> Result<Flow, Wait> {
    let mut breaks = Vec::new();
    for (banner, at, order) in state.ordered() {
        let treacheries = state.treacheries(banner, at, order).into_iter();
        let (dropped, done): (Vec<_>, Vec<_>) =
            treacheries.partition(|&(ally, _)| state.keeps_faith(step.world, banner, ally));
        breaks.extend(done.into_iter().map(|(ally, by)| (banner, ally, by)));
        if let Some(&(ally, _)) = dropped.first() {
            let order = dropped.iter().fold(order, |order, &(_, by)| without(order, by));
            state.banner_mut(banner).order = Some(order);
            step.emit(Event::KeptFaith { banner, ally, order });
        }
    }
    breaks.into_iter().for_each(|(banner, ally, by)| state.betray(step, banner, ally, by));
    Ok(Flow::Done)
}

fn without(order: Order, treachery: Treachery) -> Order {
    match (order, treachery) {
        (Order::RazeAndHold, Treachery::Razing(_)) => Order::Hold,
        (Order::RazeAndMove(march), Treachery::Razing(_)) => Order::Move(march),
        (Order::Move(march), Treachery::Claiming(_)) => Order::Move(March { claim: false, ..march }),
        (Order::RazeAndMove(march), Treachery::Claiming(_)) => Order::RazeAndMove(March { claim: false, ..march }),
        _ => order,
    }
}
