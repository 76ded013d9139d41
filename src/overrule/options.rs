//! `overrule option NAME VALUE`: the rule set's options, and those that every campaign has.

use super::{Either, Overrule, revision::Revision};
use crate::{
    engine::{MOST_TURNS, Progress, Thrower},
    form::{Choice, Form, Halt, Pick, Refusal, Term, Terms, terms},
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

pub fn form<R: Overrule>(revision: &mut Revision<R>, form: &mut Form) -> Result<String, Halt> {
    let option = form.choose(Choice::<Either<R::Setting, Common>>::any("the option"))?;
    let (name, settings) = (option.value().id(form.names), &mut revision.settings);
    let value = match option {
        Either::First(setting) => revision.state.adjust(revision.ruling.world, setting, form)?,
        Either::Second(Common::Turns) => {
            let fixed = revision.state.last_turn();
            let range = 0..=fixed.unwrap_or(MOST_TURNS);
            let bound =
                fixed.map_or("0: no limit".into(), |last| format!("to go past {last}, change the options that fix it"));
            let turns =
                form.amount(&format!("the last turn ({bound})"), range, settings.turns.or(fixed).unwrap_or(0))?;
            settings.turns = (turns > 0).then_some(turns).or(fixed);
            settings.turns.map_or(NONE.into(), |turns| turns.to_string())
        }
        Either::Second(Common::EndDate) => {
            settings.end_date = date(&form.text("the date, as 2027-01-15, or none", Some(NONE))?)?;
            settings.end_date.map_or(NONE.into(), |date| date.to_string())
        }
        Either::Second(Common::Dice) => {
            settings.dice = form.choose(Choice::<Thrower>::any("who rolls"))?;
            // A step may read a roll again, and the table could not repeat dice that the program rolled.
            let Progress { used_dice, entered_dice, .. } = &revision.before.progress;
            let rolled = used_dice.iter().any(|(label, &used)| used > entered_dice.get(label).map_or(0, Vec::len));
            if rolled && settings.dice != revision.before.progress.settings.dice && settings.dice == Thrower::Table {
                let reason = "the program has rolled dice in this turn; change over as the next one begins";
                return Err(Refusal::NotNow(reason.into()).into());
            }
            settings.dice.id().into()
        }
    };
    Ok(format!("the option {name} is {value}"))
}

fn date(typed: &str) -> Result<Option<Date>, Refusal> {
    let unreadable = |_| Refusal::Unreadable(format!("{} is not a date such as 2027-01-15, nor none", quoted(typed)));
    (!typed.eq_ignore_ascii_case(NONE)).then(|| typed.parse().map_err(unreadable)).transpose()
}
