//! The guided set-up is a form like any other. It writes a setup file, which is then read as usual.

use super::{
    Choice, Filler, Form, Halt, Names, Refusal, charting::Charting, names::name_clash, progress::Thrower,
    setup::read_map,
};
use crate::{
    document::{Source, Table, write_table},
    map::{Fairness, PerSection, Survey},
};
use itertools::Itertools;
use serde::Serialize;
use serde_json::{Map, Value as Json, json};

const NAMES: [&str; 8] = ["Red", "Blue", "Green", "Yellow", "Purple", "Teal", "Orange", "White"];

impl Form<'_> {
    /// The name of a faction that joins a running campaign.
    pub fn newcomer(&mut self) -> Result<String, Halt> {
        let names = self.names;
        self.faction_name(&names.factions.iter().map(|faction| faction.name.as_str()).collect::<Vec<_>>())
    }

    fn faction_name(&mut self, earlier: &[&str]) -> Result<String, Halt> {
        let clash = |name: &str| earlier.iter().find_map(|other| name_clash(name, other));
        let default = NAMES
            .into_iter()
            .map(String::from)
            .chain([format!("Player {}", earlier.len() + 1)])
            .find(|name| clash(name).is_none());
        let name = self.text(&format!("the name of faction {}", earlier.len() + 1), default.as_deref())?;
        clash(&name).map_or(Ok(name), |fault| Err(Refusal::Unreadable(fault).into()))
    }
}

/// A setup file in the making.
pub struct Draft {
    file: Json,
    options: Map<String, Json>,
    factions: Vec<Json>,
}

impl Draft {
    pub fn new(name: &str, rules: &str, map: &str) -> Self {
        Self { file: json!({ "name": name, "rules": rules, "map": map }), options: Map::new(), factions: Vec::new() }
    }

    pub fn option(&mut self, key: &str, value: impl Serialize) {
        self.options.insert(key.into(), json!(value));
    }

    /// 0 is no limit.
    pub fn turn_limit(&mut self, turns: u32) {
        self.option("turns", (turns > 0).then_some(turns));
    }

    /// Asks for the next faction's name and adds the faction. Returns the name.
    pub fn faction(&mut self, form: &mut Form) -> Result<String, Halt> {
        let earlier: Vec<&str> = self.factions.iter().filter_map(|faction| faction["name"].as_str()).collect();
        let name = form.faction_name(&earlier)?;
        self.factions.push(json!({ "name": name }));
        Ok(name)
    }

    /// Sets a key of the faction that was added last.
    pub fn faction_key(&mut self, key: &str, value: impl Serialize) {
        if let Some(faction) = self.factions.last_mut() {
            faction[key] = json!(value);
        }
    }

    fn source(mut self) -> Source {
        self.file["faction"] = self.factions.into();
        self.file["options"] = self.options.into();
        let mut text = String::new();
        write_table(&mut text, "", &self.file);
        Source::new("the guided set-up", text)
    }
}

/// Sets of starts to offer: the map's own first, then the best that a search finds.
pub fn offered_starts(survey: &Survey, factions: usize, most: usize) -> Vec<Fairness> {
    let sets = survey
        .listed(factions)
        .into_iter()
        .chain(std::iter::once_with(|| survey.fair_starts(factions, most)).flatten());
    sets.unique_by(|set| set.sections().into_iter().sorted().collect_vec()).take(most).collect()
}

/// Offers fair starts, unless the rule set has asked for each faction's own.
fn ask_starts<R: Charting>(form: &mut Form, features: &PerSection<R::Features>, draft: &mut Draft) -> Result<(), Halt> {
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
    pub(super) fn on_map<R: Charting>(table: &Table) -> Option<Self> {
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
