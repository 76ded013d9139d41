//! The orders of a faction that moves amounts. A clause may hold several, and need not repeat the verb after a comma.

use super::{Desk, fitter::Fitter, orders::is_foe};
use crate::{
    engine::{Command, FormId, Refusal, Subject, Value, say, words::STAYING},
    message::{
        grammar::{Arg, Clause, Deed, Which},
        unreadable,
    },
};
use itertools::Itertools;

/// Among more places than this, a start that is left out is not looked for.
const MOST_ORIGINS: usize = 100;

struct Fit {
    values: Vec<Value>,
    notes: Vec<String>,
}

impl Desk<'_> {
    pub(super) fn amounts(&mut self, fitter: Fitter, clause: &Clause, subject: Subject) -> Result<(), Refusal> {
        let (words, form) = (fitter.words, FormId::Order(subject));
        for deed in &clause.deeds {
            if !self.is_meant(clause, deed, subject)? {
                continue;
            }
            let mut left: Vec<&Arg> = deed.args.iter().filter(|arg| !is_foe(arg, clause, subject)).collect();
            loop {
                let first = |length: usize| Fitter {
                    verbs: deed.verb.iter().collect(),
                    args: left[..length].to_vec(),
                    ..fitter.clone()
                };
                let mut breaks = (1..left.len()).filter(|&length| left[length].after_break);
                let (length, Fit { values, notes }) =
                    match breaks.find_map(|length| Some((length, self.fit(&form, &mut first(length)).ok()?))) {
                        Some(shortest) => shortest,
                        None => (left.len(), self.fit_with_origin(&form, &first(left.len()))?),
                    };
                self.enter(words, Command::Enter { form: form.clone(), values }, Some(subject.faction()), notes)?;
                left.drain(..length);
                if left.is_empty() {
                    break;
                }
            }
        }
        Ok(())
    }

    /// "Hold" clears the faction's orders, so after some it must be plain. "The rest hold" then needs no order.
    fn is_meant(&self, clause: &Clause, deed: &Deed, subject: Subject) -> Result<bool, Refusal> {
        let stays = deed.is_among(STAYING);
        let clears = stays && self.ordered.contains(&subject);
        match clause.who.which {
            Which::Rest if clears && deed.args.is_empty() => Ok(false),
            Which::Rest if !stays => unreadable("\"the rest\" cannot be read here; name each section"),
            Which::Unsaid if clause.who.faction.is_some() && clause.deeds.len() == 1 => Ok(true),
            _ if clears => {
                let plainly = say!(self.game.names(), "\"{} hold\"", subject);
                unreadable(format!("this would take back the orders above; if you mean that, write {plainly}"))
            }
            _ => Ok(true),
        }
    }

    fn fit(&self, form: &FormId, fitter: &mut Fitter) -> Result<Fit, Refusal> {
        let values = self.game.fill(form, fitter)?;
        // "Bank everything" leaves the territory out.
        fitter.args.retain(|arg| !(arg.all && values.last() == Some(&Value::Skip)));
        fitter.refuse_leftovers()?;
        Ok(Fit { values, notes: std::mem::take(&mut fitter.notes) })
    }

    /// "Attack 13 with 500" needs no start if only one reaches 13. The amount has no say, since it may be the mistake.
    fn fit_with_origin(&self, form: &FormId, fitter: &Fitter) -> Result<Fit, Refusal> {
        let mut plain = fitter.clone();
        let fit = self.fit(form, &mut plain);
        if plain.origins.len() > MOST_ORIGINS {
            return fit;
        }
        let from = |&origin| {
            let mut assuming = Fitter { origin: Some(origin), ..fitter.clone() };
            let fit = self.fit(form, &mut assuming);
            assuming.at_amount.then_some(fit)
        };
        plain.origins.iter().filter_map(from).exactly_one().unwrap_or(fit)
    }
}
