//! N6: making, ending and betraying alliances.

use super::{
    Entry, Event, Nordland, Phase, Step, World,
    army::Race,
    orders::{March, Order},
};
use crate::rules::{
    pairs::{Pairs, both_ways, set_listed},
    prelude::*,
};
use serde::{Deserialize, Serialize};

terms! {
    pub enum Action {
        Ally => Term::new("ally", "make an alliance").key('a'),
        Unally => Term::new("unally", "end an alliance with honour").key('e'),
    }
}

/// What a banner did to an ally.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Treachery {
    Razing(SectionId),
    Claiming(SectionId),
    Refusing(PieceId),
}

fn pairs(state: &Nordland, action: Action) -> Pairs<'_> {
    Pairs::new(state.living(), "N6", move |pair @ [first, second]| {
        let between = |banners: [PieceId; 2]| banners.iter().all(|banner| pair.contains(&banner.faction));
        match (action, state.allied(first, second)) {
            (Action::Ally, true) => Err("{pair} are allies already"),
            (Action::Unally, false) => Err("{pair} are not allies"),
            _ if state.battles.values().any(|battle| between(battle.banners)) => {
                Err("{pair} still have a battle to fight")
            }
            _ => Ok(()),
        }
    })
}

pub fn open_actions(state: &Nordland) -> impl Iterator<Item = Action> {
    Action::ALL.iter().copied().filter(|&action| pairs(state, action).any())
}

pub fn form(state: &Nordland, world: World, action: Action, form: &mut Form) -> Result<Entry, Halt> {
    if world.phase != Phase::Orders {
        let reason = "alliances are made and ended only in the orders phase".into();
        return Err(Refusal::Illegal { rule: "N6", reason }.into());
    }
    Ok(Entry::Alliance(action, pairs(state, action).choose(form)?))
}

pub fn enter(state: &mut Nordland, action: Action, pair: [FactionId; 2]) -> Event {
    state.set_alliance(pair, action == Action::Ally);
    if action == Action::Ally { Event::Allied(pair) } else { Event::Parted(pair) }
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
        let treacheries = state.treacheries(banner, at, order);
        if !state.is(banner, Race::Bretonnians) {
            breaks.extend(treacheries.into_iter().map(|(ally, by)| (banner, ally, by)));
        } else if let Some(&(ally, _)) = treacheries.first() {
            let order = treacheries.iter().fold(order, |order, &(_, by)| without(order, by));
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
