//! G8: after the games, territories change hands and the beaten go home.

use super::{
    Event, Greyhawk, Query, Step,
    house::Ability,
    invasion::{Column, Invasion},
    ledger::Account,
    view,
};
use crate::rules::prelude::*;

impl Greyhawk {
    /// Troops enter an own territory. What exceeds the cap is lost.
    pub(super) fn station(&mut self, step: &mut Step, nation: FactionId, at: SectionId, troops: u32) {
        let excess = troops.saturating_sub(self.room(at));
        self.lands[at].troops += troops - excess;
        if let Some((postponed, _)) = self.battle_for(at) {
            self.invasions.entry(postponed).and_modify(|invasion| invasion.onlookers += troops - excess);
        }
        if excess > 0 {
            self.post(nation, step.world.turn, Account::Lost, excess, say!(step.world.names, "over the cap in {}", at));
            step.emit(Event::OverCap { nation, at, excess });
        }
    }

    pub(super) fn capture(&mut self, step: &mut Step, invasion: &Invasion) {
        let (&Invasion { invader, target: at, troops, .. }, land) = (invasion, self.lands[invasion.target]);
        (self.lands[at].owner, self.lands[at].troops) = (Some(invader), 0);
        if let Some(owner) = land.owner {
            let what = say!(step.world.names, "the bank of {}, taken by {}", at, invader);
            self.transfer([owner, invader], step.world.turn, land.bank, what);
            self.retreating.push(Column { nation: owner, troops: land.troops, at, home: None });
        }
        step.emit(Event::Conquered { invader, at, from: land.owner, bank: land.bank });
        self.station(step, invader, at, troops);
    }
}

/// Every territory is settled before anyone goes home.
pub fn settle(state: &mut Greyhawk, step: &mut Step) -> Result<Flow, Wait> {
    for number in state.battles().map(|(number, _)| number).collect_vec() {
        let Some(report) = state.invasions.get_mut(&number).and_then(|invasion| invasion.report.take()) else {
            continue;
        };
        let Some(invasion) = state.invasions.remove(&number) else { continue };
        if report.was_played() {
            if let Some(defender) = state.lands[invasion.target].owner {
                state.set_fought([invasion.invader, defender], true);
            }
            let draws = |&winner: &FactionId| state.has(step.world, winner, invasion.meeting(state), Ability::Cards);
            state.victors.extend(report.winner.filter(draws).map(|winner| [winner, invasion.invader]));
        }
        if report.verdict == Verdict::Postpone {
            state.invasions.insert(number, Invasion { put_off: true, ..invasion });
        } else if report.winner == Some(invasion.invader) {
            state.capture(step, &invasion);
        } else {
            state.retreating.push(invasion.homeward());
        }
    }
    Ok(Flow::Done)
}

/// All are asked at once, since no column's way depends on another's.
pub fn retreat(state: &mut Greyhawk, step: &mut Step) -> Result<Flow, Wait> {
    let world = step.world;
    let columns = state.retreating.iter().copied().filter(|column| column.troops > 0);
    let ways = step.each(columns, |step, column @ Column { nation, troops, at, .. }| {
        let places = column.ways_back(state, world.map);
        let ask = Ask {
            label: Label::new(Query::Retreat, nation).and(at),
            rule: "G8",
            text: &|| format!("{troops} points retreat from {}. Where to?", world.map.title(at)),
        };
        Ok((column, step.pick(ask, "the territory", &places, &|&place| view::land_hint(state, world, place))?))
    })?;
    state.retreating.clear();
    for (Column { nation, troops, at, .. }, to) in ways {
        step.emit(Event::Retreated { nation, troops, from: at, to });
        match to {
            Some(to) => {
                state.station(step, nation, to, troops);
                step.emit_all(state.follow(nation, |_, place| (place == at).then_some(to)));
            }
            None => state.post(nation, world.turn, Account::Lost, troops, say!(world.names, "cut off in {}", at)),
        }
    }
    Ok(Flow::Done)
}
