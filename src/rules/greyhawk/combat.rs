//! G6 and G7: what comes before the games of a round. Invaders engage, and defenders call up their banks.

use super::{Event, Greyhawk, Query, Step, invasion::Invasion, ledger::Account};
use crate::rules::prelude::*;

terms! {
    pub enum Resolve {
        Fight => Term::new("fight", "against whoever holds it now").key('f'),
        Withdraw => Term::new("withdraw", "the troops go home").key('w'),
    }
}

/// G7: the first invader of each territory engages. One that was second may withdraw instead.
pub fn bring_forward(state: &mut Greyhawk, step: &mut Step) -> Result<Flow, Wait> {
    let (names, fronts) = (step.world.names, state.next_in_line().collect_vec());
    step.each(fronts, |step, number| {
        let invasion = state.invasions[&number].clone();
        let Invasion { invader, target, .. } = invasion;
        let text =
            &|| say!(names, "The first battle for {} is over. Does {} fight for it, or withdraw?", target, invader);
        let ask = Ask { label: Label::new(Query::Second, invader), rule: "G7", text };
        let withdraws = state.is_team_land(names, invader, target)
            || invasion.second && step.choose(ask, || Choice::<Resolve>::any("the answer"))? == Resolve::Withdraw;
        if withdraws {
            state.invasions.remove(&number);
            state.retreating.push(invasion.homeward());
            step.emit(Event::Withdrew { invader, at: target });
        } else if !state.is_guarded(target) {
            state.invasions.remove(&number);
            state.capture(step, &invasion);
        } else {
            state.invasions.entry(number).and_modify(|invasion| invasion.engaged = true);
            state.events.join(number, &invasion.nations(state).collect_vec());
            state.make_foes(names, invader, target);
        }
        Ok(())
    })?;
    if state.next_in_line().next().is_some() {
        return Ok(Flow::Again);
    }
    // The published rules give the same at any time, so they need not be kept.
    if !step.world.house.is_published() {
        state.keep_briefs(step.world);
    }
    Ok(Flow::Done)
}

/// G6: each defender may turn the territory's bank into troops. Each answer counts at once.
pub fn call_up(state: &mut Greyhawk, step: &mut Step) -> Result<Flow, Wait> {
    let before = std::mem::take(&mut state.calling_up);
    let is_due = |(number, invasion): &(u32, &Invasion)| match before[..] {
        [] => !invasion.resumed,
        _ => before.contains(number),
    };
    let mut waiting = None;
    for number in state.battles().filter(is_due).map(|(number, _)| number).collect_vec() {
        if let Err(wait) = call_up_for(state, step, number) {
            state.calling_up.push(number);
            waiting = Some(wait);
        }
    }
    match waiting {
        None => Ok(Flow::Done),
        Some(wait) if state.calling_up == before => Err(wait),
        Some(_) => Ok(Flow::Again),
    }
}

fn call_up_for(state: &mut Greyhawk, step: &mut Step, battle: u32) -> Result<(), Wait> {
    let (names, invasion) = (step.world.names, &state.invasions[&battle]);
    let &Invasion { invader, target: at, troops, .. } = invasion;
    let Some(nation) = state.lands[at].owner else { return Ok(()) };
    let bank = state.bank_on_call(step.world, invasion.meeting(state));
    // Casualties that are entered already must have taken the field.
    let fallen = invasion.report.as_ref().map_or(0, |report| report.fallen(nation) as u32);
    let least = fallen.saturating_sub(invasion.defending(state));
    // They stand even if the rules have taken the call-up away since.
    let (bank, room) = (bank.max(least.min(state.lands[at].bank)), state.room_to_raise(at).max(least));
    let text = &|| {
        let warning = (bank > room).then(|| format!(" Anything above {room} is over the cap, and is lost."));
        let (place, warning) = (names.map.title(at), warning.unwrap_or_default());
        say!(names, "{} invades {place} with {troops} points. ", invader)
            + &format!("How much of the {bank} in its bank becomes troops?{warning}")
    };
    let ask = Ask { label: Label::new(Query::CallUp, nation).and(at), rule: "G6", text };
    let points = step.ask(ask, |form| form.amount("the points", least..=bank, bank.min(room)))?;

    let excess = points.saturating_sub(room);
    state.lands[at].bank -= points;
    state.lands[at].troops += points - excess;
    state.post(nation, step.world.turn, Account::Lost, excess, say!(names, "called up over the cap in {}", at));
    if points > 0 {
        step.emit(Event::CalledUp { nation, at, points });
    }
    if excess > 0 {
        step.emit(Event::OverCap { nation, at, excess });
    }
    Ok(())
}
