//! The guided set-up is a form like any other. It writes a setup file, which is then read as usual.

use super::house_guide::{self, Trial};
use crate::{
    document::{Source, Table},
    engine::{DICE, Draft, OptionKind, OptionSpec, Scale, TURNS},
    form::{Choice, Filler, Form, Halt, Refusal, Term, terms},
    map::{Fairness, SectionId, Survey},
    map_rules::{Choosing, MapKit, Surveyor},
    names::Names,
    text::count,
};
use itertools::Itertools;
use std::{cell::RefCell, collections::BTreeMap};

const USUAL_FACTIONS: u8 = 4;
/// How many sets of starts are offered.
const OFFERED: usize = 3;

terms! {
    enum OtherOptions {
        Usual => Term::new("usual", ""),
        Choose => Term::new("choose", ""),
    }
}

/// The guided set-up for one rule set on one map.
pub struct Guide {
    names: Names,
    maps: MapKit,
    surveyor: Box<Surveyor>,
    /// Each army that has a special rule, with that rule.
    armies: Vec<(String, String)>,
    /// The starts found so far, by the number of factions and of sets. The form runs again for every answer.
    offered: RefCell<BTreeMap<(usize, usize), Vec<Fairness>>>,
}

impl Guide {
    pub(crate) fn on_map(table: &Table, maps: MapKit, armies: Vec<(String, String)>) -> Option<Self> {
        let read = (maps.read)(table)?;
        Some(Self {
            names: Names::of_map(read.map),
            maps,
            surveyor: read.surveyor,
            armies,
            offered: RefCell::default(),
        })
    }

    /// Asks for the options, the factions and the house rules. Returns the setup file.
    pub fn fill(&self, mut draft: Draft, trial: Trial, filler: &mut dyn Filler) -> Result<Source, Halt> {
        Form::run(&self.names, filler, |form| {
            let factions = self.ask_options(form, &mut draft)?;
            let starts = self.ask_factions(form, &mut draft, factions)?;
            house_guide::ask(form, &mut draft, &self.maps, &starts, trial)?;
            let summary = |_: &String| format!("{factions} factions; Esc goes back to change an answer");
            form.choose(Choice::new("what to do now", ["create the campaign".to_owned()]).hint(&summary))
        })?;
        Ok(draft.source())
    }

    /// Returns the number of factions, which comes before the options whose defaults depend on it.
    fn ask_options(&self, form: &mut Form, draft: &mut Draft) -> Result<usize, Halt> {
        let (info, survey) = (self.maps.rules, (self.surveyor)(&self.names.map, 2));
        if let Some(error) = self.maps.lack_of_room(&survey, 2) {
            return Err(Refusal::NotNow(error).into());
        }
        let (main, mut others): (Vec<_>, Vec<_>) =
            info.options.iter().flat_map(|table| table.options).partition(|option| option.is_main);
        others.retain(|option| !option.is_house_rule);
        let (scaled, plain): (Vec<_>, Vec<_>) =
            main.into_iter().partition(|option| matches!(option.kind, OptionKind::Scaled { .. }));
        let mut scale = Scale::of(&self.names, Default::default());
        ask_each(form, &[&DICE], &mut scale)?;
        ask_each(form, &plain, &mut scale)?;
        match info.turns {
            _ if info.options.iter().any(|table| table.sets_length) => {}
            Some(usual) => ask_each(form, &[&TURNS.by_default(usual)], &mut scale)?,
            None => ask_each(form, &[&TURNS], &mut scale)?,
        }

        let roomy = self.names.map.ids().len() / self.maps.start.elbow_room;
        let most = self.maps.room(&survey).min(roomy).max(2) as u8;
        scale.factions = form.amount("the number of factions", 2..=most, most.min(USUAL_FACTIONS))?.into();
        ask_each(form, &scaled, &mut scale)?;
        let hint = |choice: &OtherOptions| match choice {
            OtherOptions::Usual => "keep the defaults".into(),
            OtherOptions::Choose => format!("set {}", others.iter().map(|option| option.key).join(", ")),
        };
        if !others.is_empty() && form.choose(Choice::any("the other options").hint(&hint))? == OtherOptions::Choose {
            ask_each(form, &others, &mut scale)?;
        }
        draft.options = scale.values;
        Ok(scale.factions)
    }

    /// Returns their starts, or none if those are left to turn 0.
    fn ask_factions(&self, form: &mut Form, draft: &mut Draft, factions: usize) -> Result<Vec<SectionId>, Halt> {
        let (map, start) = (&self.names.map, self.maps.start);
        let survey = (self.surveyor)(map, factions);
        let one_by_one = start.choosing == Choosing::InSetup;
        let fair = one_by_one.then(|| self.offered_starts(&survey, factions, 1).pop()).flatten();
        let fair = fair.map(|set| set.sections()).unwrap_or_default();
        let mut starts = Vec::new();
        for _ in 0..factions {
            let name = draft.faction(form)?;
            if !self.armies.is_empty() {
                draft.faction_key("army", self.ask_army(form, &name)?);
            }
            if one_by_one {
                starts.push(ask_start(form, &format!("the {} of {name}", start.name), &survey, &fair, &starts)?);
            }
        }
        if one_by_one { Ok(starts) } else { self.ask_starts(form, &survey, factions) }
    }

    /// Sets of starts to offer: the map's own first, then the best that a search finds.
    fn offered_starts(&self, survey: &Survey, factions: usize, most: usize) -> Vec<Fairness> {
        let search = || {
            let found = std::iter::once_with(|| survey.fair_starts(factions, most)).flatten();
            let sets = survey.listed(factions).into_iter().chain(found);
            sets.unique_by(|set| set.sections().into_iter().sorted().collect_vec()).take(most).collect()
        };
        self.offered.borrow_mut().entry((factions, most)).or_insert_with(search).clone()
    }

    fn ask_army(&self, form: &mut Form, faction: &str) -> Result<String, Halt> {
        let known = |army: &String| self.armies.iter().find(|(name, _)| name == army);
        let rule = |army: &String| known(army).map(|(_, rule)| rule.clone()).unwrap_or_default();
        let prompt = format!("the army of {faction}");
        let choice = Choice::new(&prompt, self.armies.iter().map(|(name, _)| name.clone())).hint(&rule);
        form.maybe("another army", choice)?.map_or_else(|| form.text("the army's name", Some("Mercenaries")), Ok)
    }

    /// One of a few fair sets, or none to leave the starts to set-up play.
    fn ask_starts(&self, form: &mut Form, survey: &Survey, factions: usize) -> Result<Vec<SectionId>, Halt> {
        let (sets, start) = (self.offered_starts(survey, factions, OFFERED), self.maps.start);
        let label = |set: &Fairness| set.starts.iter().map(|start| &survey.map[start.at].id).join(", ");
        let labelled = |typed: &String| sets.iter().find(|set| label(set) == *typed);
        let hint = |typed: &String| labelled(typed).map(Fairness::verdict).unwrap_or_default();
        let prompt = format!("the {}s, in the factions' order", start.name);
        let is_drawn = start.choosing == Choosing::Drawn;
        let usual = sets.first().filter(|_| !is_drawn).map(label);
        let choice = Choice::new(&prompt, sets.iter().map(label)).default(usual).hint(&hint);
        let later = if is_drawn { "draw them from a hat in" } else { "leave them to" };
        let picked = form.maybe(&format!("{later} turn 0 ({})", start.rule), choice)?;
        Ok(picked.as_ref().and_then(labelled).map(Fairness::sections).unwrap_or_default())
    }
}

fn ask_each(form: &mut Form, options: &[&OptionSpec], scale: &mut Scale) -> Result<(), Halt> {
    for option in options {
        let value = option.ask(form, scale, 1)?;
        scale.values.insert(option.key.into(), value);
    }
    Ok(())
}

/// One faction's start. The fair ones are offered first, then those farthest from the `taken` ones.
fn ask_start(
    form: &mut Form,
    prompt: &str,
    survey: &Survey,
    fair: &[SectionId],
    taken: &[SectionId],
) -> Result<SectionId, Halt> {
    let steps = survey.map.distances(taken.iter().copied());
    let rank =
        |at: &SectionId| (!fair.contains(at), survey.sites[*at].drawback.is_some(), std::cmp::Reverse(steps[*at]));
    let free = survey.legal_starts().filter(|at| !taken.contains(at)).sorted_by_key(rank);
    let hint = |at: &SectionId| {
        let words = [
            fair.contains(at).then(|| "a fair start".into()),
            survey.sites[*at].drawback.map(|drawback| format!("legal, but {drawback}")),
            Some(survey.map[*at].terrain.id().into()),
            steps[*at].map(|steps| format!("{} from a rival", count(steps as usize, "step"))),
        ];
        words.into_iter().flatten().join(", ")
    };
    form.choose(Choice::new(prompt, free).hint(&hint))
}
