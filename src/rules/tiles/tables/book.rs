//! B3: for an organizer who has the book. The program rolls, and the effects are typed in.

use super::{Against, Chart, Do, MOST_AMOUNT, On, Spec};
use crate::{overrule::Either, rules::tiles::prelude::*};

pub fn citation(chart: &Chart) -> String {
    chart.page.map_or_else(|| "See the book.".into(), |page| format!("See page {page} of the book."))
}

/// `points 50 army battle relic`: any number of effects. What they leave open is then asked as for any row.
pub fn form(form: &mut Form, in_battle: bool) -> Result<Vec<Spec>, Halt> {
    let mut specs = Vec::new();
    let actions = || Do::ALL.iter().copied().filter(|&action| in_battle || action != Do::Capture);
    let openings = || actions().map(Either::First).chain([Either::Second(On::Rival)]);
    while let Some(opening) = form.maybe("no more effects", Choice::new("an effect", openings()))? {
        let mut spec = match opening {
            Either::First(action) => Spec::new(action),
            Either::Second(on) => {
                let action =
                    form.choose(Choice::new("what befalls it", actions().filter(|action| action.can_strike())))?;
                Spec { on: Some(on), ..Spec::new(action) }
            }
        };
        let action = spec.action;
        if matches!(action, Do::Rule | Do::Stat | Do::Note) {
            spec.names.push(form.text(&format!("the {}", action.id()), Some("see the book"))?);
        }
        if action.needs_amount() {
            spec.amount = Some(form.amount("the amount", -MOST_AMOUNT..=MOST_AMOUNT, 1)?);
        }
        if action.lasts() {
            let holders = On::ALL.iter().copied().filter(|&on| in_battle || on != On::Opponent);
            spec.on = Some(form.choose(Choice::new("whom it is on", holders).default(Some(spec.on())))?);
            let spans = Choice::<Until>::any("how long it lasts");
            spec.until = Some(form.choose(spans.default(Some(spec.until())))?);
            if in_battle {
                spec.against = form.maybe("against anyone", Choice::<Against>::any("whom it counts against"))?;
            }
        }
        specs.push(spec);
    }
    Ok(specs)
}
