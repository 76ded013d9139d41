//! N6: making, ending and betraying alliances.

use super::{
    Entry, Event, Nordland, Phase, Step, World,
    army::Race,
    orders::{March, Order},
};
use crate::{
    engine::{Choice, FactionId, Flow, Form, Halt, Names, PieceId, Refusal, Term, Terms, Wait, say, terms},
    map::SectionId,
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

enum Illegal {
    Same,
    Out(FactionId),
    Allies,
    NotAllies,
    AtWar(SectionId),
}

impl Illegal {
    fn refusal(self, names: &Names, pair: [FactionId; 2]) -> Refusal {
        let reason = match self {
            Self::Same => "an alliance needs two different factions".into(),
            Self::Out(faction) => say!(names, "{} is out of the campaign", faction),
            Self::Allies => say!(names, "{} are allies already", pair),
            Self::NotAllies => say!(names, "{} are not allies", pair),
            Self::AtWar(at) => say!(names, "{} still have a battle to fight in {}", pair, at),
        };
        Refusal::Illegal { rule: "N6", reason }
    }
}

fn judge(state: &Nordland, action: Action, pair @ [first, second]: [FactionId; 2]) -> Result<(), Illegal> {
    if let Some(out) = pair.into_iter().find(|faction| state.realms[faction].out) {
        return Err(Illegal::Out(out));
    }
    let between = |banners: [PieceId; 2]| banners.iter().all(|banner| pair.contains(&banner.faction));
    match (action, state.allied(first, second)) {
        _ if first == second => Err(Illegal::Same),
        (Action::Ally, true) => Err(Illegal::Allies),
        (Action::Unally, false) => Err(Illegal::NotAllies),
        _ => state
            .battles
            .iter()
            .find(|(_, battle)| between(battle.banners))
            .map_or(Ok(()), |(&at, _)| Err(Illegal::AtWar(at))),
    }
}

fn partners(state: &Nordland, action: Action, first: FactionId) -> impl Iterator<Item = FactionId> {
    state.living().filter(move |&second| judge(state, action, [first, second]).is_ok())
}

fn proposers(state: &Nordland, action: Action) -> impl Iterator<Item = FactionId> {
    state.living().filter(move |&first| partners(state, action, first).next().is_some())
}

pub fn open_actions(state: &Nordland) -> impl Iterator<Item = Action> {
    Action::ALL.iter().copied().filter(|&action| proposers(state, action).next().is_some())
}

pub fn form(state: &Nordland, world: World, action: Action, form: &mut Form) -> Result<Entry, Halt> {
    if world.phase != Phase::Orders {
        let reason = "alliances are made and ended only in the orders phase".into();
        return Err(Refusal::Illegal { rule: "N6", reason }.into());
    }
    let allies = |faction: &FactionId| match Vec::from_iter(state.realms[faction].allies.iter().copied()) {
        allies if allies.is_empty() => String::new(),
        allies => say!(world.names, "ally of {}", allies),
    };
    // Any first faction passes, since the reason for a refusal needs both.
    let first =
        form.choose(Choice::new("the first faction", proposers(state, action)).hint(&allies).otherwise(&|_| Ok(())))?;
    let refuse = |&second: &FactionId| {
        judge(state, action, [first, second]).map_err(|why| why.refusal(world.names, [first, second]))
    };
    let second =
        form.choose(Choice::new("the other faction", partners(state, action, first)).hint(&allies).otherwise(&refuse))?;
    Ok(Entry::Alliance(action, [first, second]))
}

pub fn enter(state: &mut Nordland, action: Action, pair: [FactionId; 2]) -> Event {
    state.set_alliance(pair, action == Action::Ally);
    if action == Action::Ally { Event::Allied(pair) } else { Event::Parted(pair) }
}

impl Nordland {
    pub(super) fn set_alliance(&mut self, [first, second]: [FactionId; 2], allied: bool) {
        for (faction, other) in [(first, second), (second, first)] {
            let allies = &mut self.realm_mut(faction).allies;
            if allied {
                allies.insert(other)
            } else {
                allies.remove(&other)
            };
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
