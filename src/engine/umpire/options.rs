//! `overrule option NAME VALUE`: the rule set's options, and those that every campaign has.

use super::{Either, Listed, draft::Draft};
use crate::{
    engine::{Choice, Form, Halt, MOST_TURNS, Pick, Refusal, Term, Terms, Whole, progress::Thrower, terms},
    text::quoted,
};
use jiff::civil::Date;

const NONE: &str = "none";

terms! {
    enum Common {
        Turns => Term::new("turns", "the last turn"),
        EndDate => Term::new("end-date", "the day after which no turn begins"),
        Dice => Term::new("dice", "who rolls"),
    }
}

pub fn form<R: Whole>(draft: &mut Draft<R>, form: &mut Form) -> Result<(), Halt> {
    let option = form.choose(Choice::new("the option", Either::<R::Setting, Common>::all()))?;
    let (name, settings) = (option.value().id(form.names), &mut draft.settings);
    let value = match option {
        Either::First(setting) => draft.state.adjust(draft.ruling.world, setting, form)?,
        Either::Second(Common::Turns) => {
            let fixed = draft.state.last_turn();
            let range = 0..=fixed.unwrap_or(MOST_TURNS);
            let turns = form.amount("the last turn (0: no limit)", range, settings.turns.or(fixed).unwrap_or(0))?;
            settings.turns = (turns > 0).then_some(turns).or(fixed);
            settings.turns.map_or(NONE.into(), |turns| turns.to_string())
        }
        Either::Second(Common::EndDate) => {
            settings.end_date = date(&form.text("the date, as 2027-01-15, or none", Some(NONE))?)?;
            settings.end_date.map_or(NONE.into(), |date| date.to_string())
        }
        Either::Second(Common::Dice) => {
            settings.dice = form.choose(Choice::new("who rolls", Thrower::all()))?;
            settings.dice.id().into()
        }
    };
    draft.ruling.say(format!("the option {name} is {value}"));
    Ok(())
}

fn date(typed: &str) -> Result<Option<Date>, Refusal> {
    let unreadable = |_| Refusal::Unreadable(format!("{} is not a date such as 2027-01-15, nor none", quoted(typed)));
    (!typed.eq_ignore_ascii_case(NONE)).then(|| typed.parse().map_err(unreadable)).transpose()
}
