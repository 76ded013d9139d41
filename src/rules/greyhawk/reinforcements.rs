//! G4: income, and turning it and the banks into troops.

use super::{Entry, Event, Greyhawk, Step, World, ledger::Account, view};
use crate::{rules::prelude::*, text::count};

terms! {
    pub enum Verb {
        Raise => Term::new("raise", "say how much of one territory's bank and income becomes troops").key('r').also(&["muster", "recruit", "reinforce"]),
        Bank => Term::new("bank", "bank the income of one territory, or of all").key('b').also(&["save"]),
        Troops => Term::new("troops", "all income becomes troops, up to the cap").key('h').also(&["hold"]),
    }
}

pub fn own_territory(state: &Greyhawk, world: World, nation: FactionId, at: SectionId) -> Result<(), Refusal> {
    if state.owns(nation, at) {
        Ok(())
    } else {
        illegal("G1", say!(world.names, "{} is not a territory of {}", at, nation))
    }
}

pub fn unbesieged(state: &Greyhawk, world: World, at: SectionId) -> Result<(), Refusal> {
    let reason = || say!(world.names, "no troops join or leave {} until its postponed battle is fought", at);
    if state.is_besieged(at) { Err(Refusal::Illegal { rule: "G8", reason: reason() }) } else { Ok(()) }
}

pub fn form(state: &Greyhawk, world: World, nation: FactionId, form: &mut Form) -> Result<Entry, Halt> {
    let hint = |&at: &SectionId| view::land_hint(state, world, at);
    let foreign = |&at: &SectionId| own_territory(state, world, nation, at);
    let territory = || Choice::new("the territory", state.lands_of(nation)).hint(&hint).otherwise(&foreign);
    let amounts = match form.choose(Choice::<Verb>::any("the order"))? {
        Verb::Raise => {
            let at = form.choose(territory())?;
            let most = (state.lands[at].bank + state.figures.income).min(state.room_for_recruits(at));
            let prompt = match state.is_besieged(at) {
                false => "the points that become troops",
                true => "the points that become troops while its battle is postponed",
            };
            vec![(at, form.amount(prompt, 0..=most, most)?)]
        }
        Verb::Bank => form
            .maybe("all territories", territory())?
            .map_or_else(|| state.lands_of(nation).map(|at| (at, 0)).collect(), |at| vec![(at, 0)]),
        Verb::Troops => state.lands_of(nation).map(|at| (at, state.figures.income.min(state.room(at)))).collect(),
    };
    Ok(Entry::Raise(nation, amounts))
}

/// "raise 350 in 4, bank 5".
pub fn words(state: &Greyhawk, nation: FactionId, amounts: &[(SectionId, u32)], names: &Names) -> String {
    let order = |&(at, amount): &(SectionId, u32)| match amount {
        0 => say!(names, "bank {}", at),
        _ => say!(names, "raise {amount} in {}", at),
    };
    match same_for_several(amounts).filter(|_| amounts.len() == state.lands_of(nation).count()) {
        Some(0) => "bank all income".into(),
        Some(amount) => format!("raise {amount} in every territory"),
        None => amounts.iter().map(order).join(", "),
    }
}

/// "raise 4 350, raise 5 0", as scripts and saves have it.
pub fn commands(amounts: &[(SectionId, u32)], names: &Names) -> String {
    match same_for_several(amounts) {
        Some(0) => format!("bank the income of {}", count(amounts.len(), "territory")),
        Some(amount) => format!("raise {amount} in each of {}", count(amounts.len(), "territory")),
        None => amounts.iter().map(|(at, amount)| say!(names, "raise {} {amount}", at)).join(", "),
    }
}

fn same_for_several(amounts: &[(SectionId, u32)]) -> Option<u32> {
    amounts.iter().map(|(_, amount)| *amount).all_equal_value().ok().filter(|_| amounts.len() > 1)
}

impl Greyhawk {
    /// G3 and G8: how much of a territory's bank and income can become troops.
    pub(super) fn room_for_recruits(&self, at: SectionId) -> u32 {
        if self.is_besieged(at) { 0 } else { self.room_to_raise(at) }
    }

    /// The nation's orders for this turn's income.
    pub(super) fn raises(&self, nation: FactionId) -> Vec<(SectionId, u32)> {
        self.lands_of(nation).filter_map(|at| Some((at, self.lands[at].raise?))).collect()
    }

    /// Returns the troops raised. It goes in map order, which is who goes short under a nation's cap.
    pub(super) fn collect_income(&mut self, nation: FactionId) -> u64 {
        let income = self.figures.income;
        let mut raised = 0;
        for at in self.lands_of(nation).collect_vec() {
            let (room, land) = (self.room_for_recruits(at), &mut self.lands[at]);
            let amount = land.raise.take().unwrap_or(income).min(room).min(land.bank + income);
            (land.troops, land.bank) = (land.troops + amount, land.bank + income - amount);
            raised += u64::from(amount);
        }
        raised
    }
}

pub fn pay(state: &mut Greyhawk, step: &mut Step) -> Result<Flow, Wait> {
    for nation in state.living().collect_vec() {
        let (lands, raised) = (state.lands_of(nation).count(), state.collect_income(nation));
        let income = u64::from(state.figures.income) * lands as u64;
        state.post(nation, step.world.turn, Account::Income, income, count(lands, "territory"));
        step.emit(Event::Paid { nation, income, raised, banks: state.banks_of(nation) });
    }
    Ok(Flow::Done)
}
