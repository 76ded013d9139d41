//! G6 to G9: invasions, from the call-up to the survivors' way home.

use super::{
    Event, Greyhawk, Query, Roll, Step,
    ledger::Account,
    movement::March,
    results::{Kind, Report, Verdict},
    state::{Neutrals, Relation},
    view,
};
use crate::{
    engine::{Ask, Choice, FactionId, Flow, Label, Term, Terms, Wait, say, terms},
    map::SectionId,
};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::ops::Not;

terms! {
    pub enum Resolve {
        Fight => Term::new("fight", "against whoever holds it now").key('f'),
        Withdraw => Term::new("withdraw", "the troops go home").key('w'),
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Invasion {
    pub invader: FactionId,
    pub from: SectionId,
    pub target: SectionId,
    pub troops: u32,
    /// Its battle is the one for the territory now. Others wait behind it, by their numbers.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub engaged: bool,
    /// It has had to wait for another's battle.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub second: bool,
    /// It was postponed this turn.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub put_off: bool,
    /// The cards that have been played in it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cards: Vec<(FactionId, String)>,
    pub report: Option<Report>,
}

/// Troops that have to leave a territory.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Column {
    pub nation: FactionId,
    pub troops: u32,
    pub at: SectionId,
    /// Where they came from; defenders have no such place.
    pub home: Option<SectionId>,
}

impl Invasion {
    pub fn new(invader: FactionId, March { from, to, troops }: March) -> Self {
        Self {
            invader,
            from,
            target: to,
            troops,
            engaged: false,
            second: false,
            put_off: false,
            cards: Vec::new(),
            report: None,
        }
    }

    /// The invader and any defender, with their troops. The garrison comes on top.
    pub fn sides(&self, state: &Greyhawk) -> Vec<(FactionId, u32)> {
        let land = state.lands[self.target];
        std::iter::once((self.invader, self.troops)).chain(land.owner.map(|owner| (owner, land.troops))).collect()
    }

    fn homeward(&self) -> Column {
        Column { nation: self.invader, troops: self.troops, at: self.target, home: Some(self.from) }
    }
}

impl Greyhawk {
    /// The invasions that are fought in this round.
    pub(super) fn battles(&self) -> impl Iterator<Item = (u32, &Invasion)> {
        self.invasions
            .iter()
            .filter(|(_, invasion)| invasion.engaged && !invasion.put_off)
            .map(|(&number, invasion)| (number, invasion))
    }

    /// The first invasion of each territory, where it is not engaged yet.
    pub(super) fn next_in_line(&self) -> impl Iterator<Item = u32> {
        self.invasions
            .iter()
            .unique_by(|(_, invasion)| invasion.target)
            .filter(|(_, invasion)| !invasion.engaged)
            .map(|(&number, _)| number)
    }

    /// Troops enter an own territory. What exceeds the cap is lost.
    pub(super) fn station(&mut self, step: &mut Step, nation: FactionId, at: SectionId, troops: u32) {
        let excess = troops.saturating_sub(self.room(at));
        self.lands[at].troops += troops - excess;
        if excess > 0 {
            self.post(nation, step.world.turn, Account::Lost, excess, say!(step.world.names, "over the cap in {}", at));
            step.emit(Event::OverCap { nation, at, excess });
        }
    }

    fn capture(&mut self, step: &mut Step, invasion: &Invasion) {
        let (&Invasion { invader, target: at, troops, .. }, land) = (invasion, self.lands[invasion.target]);
        (self.lands[at].owner, self.lands[at].troops) = (Some(invader), 0);
        if let Some(owner) = land.owner {
            self.transfer(
                [owner, invader],
                step.world.turn,
                land.bank,
                say!(step.world.names, "the bank of {}, taken by {}", at, invader),
            );
            self.retreating.push(Column { nation: owner, troops: land.troops, at, home: None });
        }
        step.emit(Event::Conquered { invader, at, from: land.owner, bank: land.bank });
        self.station(step, invader, at, troops);
    }
}

/// G7: the first invader of each territory engages. One that was second may withdraw instead.
pub fn bring_forward(state: &mut Greyhawk, step: &mut Step) -> Result<Flow, Wait> {
    let (names, fronts) = (step.world.names, state.next_in_line().collect_vec());
    step.each(fronts, |step, number| {
        let invasion = state.invasions[&number].clone();
        let (invader, target, holder) = (invasion.invader, invasion.target, state.lands[invasion.target].owner);
        let text =
            &|| say!(names, "The first battle for {} is over. Does {} fight for it, or withdraw?", target, invader);
        let ask = Ask { label: Label::new(Query::Second, invader), rule: "G7", text };
        let withdraws = invasion.second
            && step.choose(ask, || Choice::new("the answer", Resolve::ALL.iter().copied()))? == Resolve::Withdraw;
        if withdraws {
            state.invasions.remove(&number);
            state.retreating.push(invasion.homeward());
            step.emit(Event::Withdrew { invader, at: target });
        } else if holder.is_none() && state.options.neutrals == Neutrals::WalkIn {
            state.invasions.remove(&number);
            state.capture(step, &invasion);
        } else {
            state.invasions.entry(number).and_modify(|invasion| invasion.engaged = true);
            holder.into_iter().for_each(|holder| state.relate([invader, holder], Relation::Foe));
        }
        Ok(())
    })?;
    Ok(if state.next_in_line().next().is_some() { Flow::Again } else { Flow::Done })
}

/// G6: each defender may turn the territory's bank into troops.
pub fn call_up(state: &mut Greyhawk, step: &mut Step) -> Result<Flow, Wait> {
    let defended = state
        .battles()
        .filter_map(|(_, invasion)| Some((state.lands[invasion.target].owner?, invasion.target, invasion.troops)))
        .collect_vec();
    let names = step.world.names;
    let called = step.each(defended, |step, (nation, at, invaders)| {
        let (bank, room) = (state.lands[at].bank, state.room_to_raise(at));
        let warning =
            if bank > room { format!(" Anything above {room} is over the cap, and is lost.") } else { String::new() };
        let text =
            &|| say!(names, "{invaders} points invade {}. How much of its bank of {bank} becomes troops?{warning}", at);
        let ask = Ask { label: Label::new(Query::CallUp, nation).and(at), rule: "G6", text };
        Ok((nation, at, step.ask(ask, |form| form.amount("the points", 0..=bank, bank.min(room)))?))
    })?;
    for (nation, at, points) in called.into_iter().filter(|(.., points)| *points > 0) {
        let excess = points.saturating_sub(state.room_to_raise(at));
        (state.lands[at].bank, state.lands[at].troops) =
            (state.lands[at].bank - points, state.lands[at].troops + points - excess);
        state.post(nation, step.world.turn, Account::Lost, excess, say!(names, "called up over the cap in {}", at));
        step.emit(Event::CalledUp { nation, at, points });
        if excess > 0 {
            step.emit(Event::OverCap { nation, at, excess });
        }
    }
    Ok(Flow::Done)
}

/// G9.
pub fn resurrect(state: &mut Greyhawk, step: &mut Step) -> Result<Flow, Wait> {
    let sides = state.battles().flat_map(|(number, invasion)| {
        invasion.sides(state).into_iter().map(move |(nation, _)| (number, invasion, nation))
    });
    let losses = step.each(sides, |step, (number, invasion, nation)| {
        let groups = invasion
            .report
            .iter()
            .flat_map(|report| &report.casualties)
            .filter(|group| group.nation == nation)
            .collect_vec();
        let needed = |kind| {
            [(Kind::Characters, 3), (Kind::Models, 4)]
                .into_iter()
                .find(|(rolling, _)| *rolling == kind)
                .map(|(_, needed)| needed)
        };
        let dice: u32 = groups.iter().filter(|group| needed(group.kind).is_some()).map(|group| group.models).sum();
        let label = Label::new(Roll::Resurrection, nation).and(invasion.invader);
        let mut faces = if dice > 0 { step.dice(&label, dice as usize, 6)? } else { Vec::new() }.into_iter();
        let mut lost = 0;
        for &group in groups {
            let rolled = faces.by_ref().take(needed(group.kind).map_or(0, |_| group.models as usize)).collect_vec();
            let returned = rolled.iter().filter(|&&face| Some(face) >= needed(group.kind)).count() as u32;
            lost += (group.models - returned) * group.each;
            step.emit(Event::Casualties { group, rolled, returned });
        }
        Ok((number, invasion.target, nation == invasion.invader, nation, lost))
    })?;
    for (number, at, invades, nation, lost) in losses {
        match state.invasions.get_mut(&number).filter(|_| invades) {
            Some(invasion) => invasion.troops -= lost,
            None => state.lands[at].troops -= lost,
        }
        state.post(nation, step.world.turn, Account::Lost, lost, say!(step.world.names, "casualties in {}", at));
    }
    state.settling = true;
    Ok(Flow::Done)
}

/// G8: every territory is settled before anyone goes home.
pub fn settle(state: &mut Greyhawk, step: &mut Step) -> Result<Flow, Wait> {
    for number in state.battles().map(|(number, _)| number).collect_vec() {
        let Some(report) = state.invasions.get_mut(&number).and_then(|invasion| invasion.report.take()) else {
            continue;
        };
        let Some(invasion) = state.invasions.remove(&number) else { continue };
        if report.was_played() {
            state.lands[invasion.target]
                .owner
                .into_iter()
                .for_each(|defender| state.note_fight([invasion.invader, defender]));
            state.victors.extend(report.winner.map(|winner| [winner, invasion.invader]));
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

/// G8. All are asked at once, since no column's way depends on another's.
pub fn retreat(state: &mut Greyhawk, step: &mut Step) -> Result<Flow, Wait> {
    let world = step.world;
    let columns = state.retreating.iter().copied().filter(|column| column.troops > 0);
    let ways = step.each(columns, |step, column @ Column { nation, troops, at, home }| {
        let own = |&place: &SectionId| state.owns(nation, place);
        let mut places =
            home.filter(own).map_or_else(|| world.map.neighbours(at).filter(own).collect_vec(), |home| vec![home]);
        places.sort_by_key(|&place| state.room(place) < troops);
        let ask = Ask {
            label: Label::new(Query::Retreat, nation).and(at),
            rule: "G8",
            text: &|| say!(world.names, "Where do the {troops} points of {} go from {}?", nation, at),
        };
        Ok((column, step.pick(ask, "the territory", &places, &|&place| view::land_hint(state, world, place))?))
    })?;
    state.retreating.clear();
    for (Column { nation, troops, at, .. }, to) in ways {
        step.emit(Event::Retreated { nation, troops, from: at, to });
        match to {
            Some(to) => state.station(step, nation, to, troops),
            None => state.post(nation, world.turn, Account::Lost, troops, say!(world.names, "cut off in {}", at)),
        }
    }
    Ok(Flow::Done)
}
