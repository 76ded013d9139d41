//! The guided set-up as one form: rule set, name and map here, the rest by the rule set.

use crate::{
    document::Source,
    engine::{Choice, Draft, Filler, Form, Halt, Names, Refusal, RuleSet},
    map::Map,
    rules,
    save::{self, Folder},
};
use std::path::{Path, PathBuf};

/// A finished set-up: the setup file, and where its campaign will be kept.
pub struct Plan {
    pub setup: Source,
    pub path: PathBuf,
}

fn refuse(reason: impl ToString) -> Halt {
    Refusal::Unreadable(reason.to_string()).into()
}

pub fn fill(folder: &Folder, filler: &mut dyn Filler) -> Result<Plan, Halt> {
    let no_names = Names::of_map(Map::default());
    let ((rules, name, path, map), _) = Form::run(&no_names, filler, |form| {
        let rules = ask_rules(form)?;
        let free = |name: &String| folder.place_for(name).is_ok_and(|path| !path.exists());
        let mut suggestions = (1..100).map(|number| format!("{} {number}", rules.info.name));
        let name = form.text("the campaign's name", suggestions.find(free).as_deref())?;
        let path = folder.place_for(&name).map_err(refuse)?;
        if path.exists() {
            return Err(refuse(format!("there is a campaign {name} already; choose another name")));
        }
        Ok((rules, name, path, ask_map(form, rules)?))
    })?;
    let source = save::load_map(Path::new(""), &map).map_err(refuse)?;
    let guide = source.read(rules.guide).map_err(refuse)?.value;
    Ok(Plan { setup: guide.fill(Draft::new(&name, rules.info.id, &map), filler)?, path })
}

fn ask_rules(form: &mut Form) -> Result<RuleSet, Halt> {
    let named = |name: &String| rules::ALL.iter().find(|rules| rules.info.name == name);
    let summary = |name: &String| named(name).map_or("", |rules| rules.info.summary).into();
    let name = form.choose(
        Choice::new("the rule set", rules::ALL.iter().map(|rules| rules.info.name.to_owned())).hint(&summary),
    )?;
    named(&name).copied().ok_or(Halt::Paused)
}

fn ask_map(form: &mut Form, rules: RuleSet) -> Result<String, Halt> {
    let bundled = || rules.info.maps.iter().map(|(name, _)| (*name).to_owned());
    let choice = Choice::new("the map", bundled()).default(bundled().next()).hint(&|_| "bundled".into());
    form.maybe("a map file of your own", choice)?.map_or_else(|| form.path("the path of the map file"), Ok)
}
