//! G6 and G7: what comes before the games of a round. Invaders engage, and defenders call up their banks.

use super::{Event, Greyhawk, Query, Step, invasion::Invasion, ledger::Account};
use crate::engine::{Ask, Choice, Flow, Label, Term, Wait, say, terms};
use itertools::Itertools;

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
        let withdraws =
            invasion.second && step.choose(ask, || Choice::<Resolve>::any("the answer"))? == Resolve::Withdraw;
        if withdraws {
            state.invasions.remove(&number);
            state.retreating.push(invasion.homeward());
            step.emit(Event::Withdrew { invader, at: target });
        } else if !state.is_guarded(target) {
            state.invasions.remove(&number);
            state.capture(step, &invasion);
        } else {
            state.invasions.entry(number).and_modify(|invasion| invasion.engaged = true);
            state.make_foes(invader, target);
        }
        Ok(())
    })?;
    if state.next_in_line().next().is_some() {
        return Ok(Flow::Again);
    }
    Ok(Flow::Done)
}

/// G6: each defender may turn the territory's bank into troops.
pub fn call_up(state: &mut Greyhawk, step: &mut Step) -> Result<Flow, Wait> {
    let names = step.world.names;
    let defended = state.battles().filter_map(|(_, invasion)| Some((state.lands[invasion.target].owner?, invasion)));
    let called = step.each(defended, |step, (nation, &Invasion { invader, target: at, troops, .. })| {
        let (bank, room) = (state.lands[at].bank, state.room_to_raise(at));
        let text = &|| {
            let warning = (bank > room).then(|| format!(" Anything above {room} is over the cap, and is lost."));
            let (place, warning) = (names.map.title(at), warning.unwrap_or_default());
            say!(names, "{} invades {place} with {troops} points. ", invader)
                + &format!("How much of the {bank} in its bank becomes troops?{warning}")
        };
        let ask = Ask { label: Label::new(Query::CallUp, nation).and(at), rule: "G6", text };
        Ok((nation, at, step.ask(ask, |form| form.amount("the points", 0..=bank, bank.min(room)))?))
    })?;

    for (nation, at, points) in called.into_iter().filter(|(.., points)| *points > 0) {
        let excess = points.saturating_sub(state.room_to_raise(at));
        state.lands[at].bank -= points;
        state.lands[at].troops += points - excess;
        state.post(nation, step.world.turn, Account::Lost, excess, say!(names, "called up over the cap in {}", at));
        step.emit(Event::CalledUp { nation, at, points });
        if excess > 0 {
            step.emit(Event::OverCap { nation, at, excess });
        }
    }
    Ok(Flow::Done)
}
