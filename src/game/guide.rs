//! The guided set-up is a form like any other. It writes a setup file, which is then read as usual.

use crate::{
    document::{Source, Table},
    engine::{Draft, Thrower, read_map},
    form::{Choice, Filler, Form, Halt},
    map::{Fairness, PerSection, Survey},
    map_rules::MapRules,
    names::Names,
};
use itertools::Itertools;

/// Sets of starts to offer: the map's own first, then the best that a search finds.
pub fn offered_starts(survey: &Survey, factions: usize, most: usize) -> Vec<Fairness> {
    let sets = survey
        .listed(factions)
        .into_iter()
        .chain(std::iter::once_with(|| survey.fair_starts(factions, most)).flatten());
    sets.unique_by(|set| set.sections().into_iter().sorted().collect_vec()).take(most).collect()
}

/// Offers fair starts, unless the rule set has asked for each faction's own.
fn ask_starts<R: MapRules>(form: &mut Form, features: &PerSection<R::Features>, draft: &mut Draft) -> Result<(), Halt> {
    const OFFERED: usize = 3;
    let (map, factions) = (&form.names.map, draft.factions.len());
    if draft.factions.iter().any(|faction| faction.get(R::START_KEY).is_some()) {
        return Ok(());
    }
    let sets = offered_starts(&R::survey(map, features, factions), factions, OFFERED);
    let label = |set: &Fairness| set.starts.iter().map(|start| &map[start.at].id).join(", ");
    let labelled = |typed: &String| sets.iter().find(|set| label(set) == *typed);
    let hint = |typed: &String| labelled(typed).map(Fairness::verdict).unwrap_or_default();
    let prompt = format!("the {}s, in the factions' order", R::START);
    let usual = sets.first().filter(|_| !R::DRAWS_STARTS).map(label);
    let choice = Choice::new(&prompt, sets.iter().map(label)).default(usual).hint(&hint);
    let later = if R::DRAWS_STARTS { "draw them from a hat in" } else { "leave them to" };
    let picked = form.maybe(&format!("{later} turn 0 ({})", R::START_RULE), choice)?;
    if let Some(set) = picked.as_ref().and_then(labelled) {
        for (faction, seat) in draft.factions.iter_mut().zip(R::seats(map, &set.sections())) {
            faction[R::START_KEY] = seat;
        }
    }
    Ok(())
}

type Questions = dyn Fn(&mut Form, &mut Draft) -> Result<(), Halt>;

/// The guided set-up for one rule set on one map.
pub struct Guide {
    names: Names,
    questions: Box<Questions>,
}

impl Guide {
    pub(crate) fn on_map<R: MapRules>(table: &Table) -> Option<Self> {
        let (map, features) = read_map::<R>(table)?;
        Some(Self {
            names: Names::of_map(map),
            questions: Box::new(move |form, draft| {
                R::guide(form, &features, draft)?;
                ask_starts::<R>(form, &features, draft)
            }),
        })
    }

    /// Asks for the options and the factions. Returns the setup file.
    pub fn fill(&self, mut draft: Draft, filler: &mut dyn Filler) -> Result<Source, Halt> {
        Form::run(&self.names, filler, |form| {
            draft.option("dice", form.choose(Choice::<Thrower>::any("who rolls the dice"))?);
            (self.questions)(form, &mut draft)?;
            let summary = |_: &String| format!("{} factions; Esc goes back to change an answer", draft.factions.len());
            form.choose(Choice::new("what to do now", ["create the campaign".to_owned()]).hint(&summary))
        })?;
        Ok(draft.source())
    }
}
