//! `overrule house RULES`: the club's own rules are replaced. The command holds them whole, so a replay needs no file.

use super::{
    Overrule,
    revision::{Revision, unsound},
};
use crate::{
    document::{Source, from_json},
    engine::{HouseFile, OptionTable, Position, Viewer, is_default, saved, teams},
    form::{Choice, Form, Halt, NONE, Refusal, Term, not_now, terms},
    map::MOST_WORTH,
};
use itertools::Itertools;

pub fn form<R: Overrule>(revision: &mut Revision<R>, form: &mut Form) -> Result<String, Halt> {
    let line = form.line("the club's rules, as in { rule = [{ name = \"Bold\", points = 50 }] }", Some("{}"))?;
    Ok(format!("the house rules change: {}", replace(revision, &line)?.join("; ")))
}

/// What `line` would change.
pub fn changes<R: Overrule>(position: &Position<R>, line: &str) -> Result<Vec<String>, Refusal> {
    replace(&mut Revision::of(position, &position.names, Viewer::Public), line)
}

terms! {
    enum Aspect {
        Worth => Term::new("worth", "what it adds to its owner's score"),
        Tags => Term::new("tags", "the words that house rules know it by").also(&["tag"]),
        Rule => Term::new("rule", "a text for its battles' sheets").also(&["text"]),
        Mission => Term::new("mission", "the scenario that is played there").also(&["scenario"]),
    }
}

/// Changes one of the club's keys for a section. With `none`, the map's counts again.
pub fn section<R: Overrule>(revision: &mut Revision<R>, form: &mut Form) -> Result<String, Halt> {
    let at = revision.ruling.section(form, "the section")?;
    let mut file = HouseFile { rules: revision.before.progress.house.own.clone(), ..HouseFile::default() };
    let mut place = file.rules.places.remove(&at).unwrap_or_default();
    let now = revision.ruling.world.place(at);
    let text = |form: &mut Form, now: &Option<String>| {
        form.line("the text, or none", now.as_deref())
            .map(|text| Some(text).filter(|text| !text.eq_ignore_ascii_case(NONE)))
    };
    match form.choose(Choice::any("what to change"))? {
        Aspect::Worth => place.worth = Some(form.amount_or("its worth", 0..=MOST_WORTH, now.worth)?),
        Aspect::Tags => {
            let tags = (!now.tags.is_empty()).then(|| now.tags.join(", "));
            place.tags = form.list_or("the tags, with commas between them, or none", tags.as_deref())?;
        }
        Aspect::Rule => place.rule = text(form, &now.rule)?,
        Aspect::Mission => place.mission = text(form, &now.mission)?,
    }
    file.rules.places.extend((!is_default(&place)).then_some((at, place)));
    Ok(replace(revision, &file.line(form.names, R::INFO))?.join("; "))
}

/// Reads the club's rules from one line, with all the checks of a file. Returns what differs.
fn replace<R: Overrule>(revision: &mut Revision<R>, line: &str) -> Result<Vec<String>, Refusal> {
    let (before, names) = (revision.before, revision.ruling.world.names);
    let no_files = |_, _: &str| Err("a table's file is read only by `wartable house --file`".into());
    let read = Source::new("the rules", format!("house = {line}"))
        .read(|file| file.get("house")?.table(|keys| Some(before.read_house(keys, &no_files))));
    let file = read.map_err(|faults| Refusal::Unreadable(faults.messages().join("; ")))?.value;

    let house = before.resolve_house(file.rules, &revision.state);
    let mut changes = house.changes_from(&before.progress.house, &(R::INFO.rule_book)().vocabulary, names);
    changes.extend(house.own.table_changes(&before.progress.house.own));
    changes.extend(file.teams.iter().flat_map(|after| teams::changes(names, after)));
    revision.state.keep_sheets(before.world());
    let mut state = names.scope(|| saved(&revision.state));
    for ((table, option), (_, was)) in R::INFO.house_options().zip(before.house_options()) {
        if let Some(value) = file.options.get(option.key).filter(|&value| *value != was) {
            OptionTable::values_in(&mut state, table)[option.key] = value.clone();
            changes.push(format!("the option {} is {}", option.term.id, option.words(value)));
        }
    }
    if changes.is_empty() {
        return not_now("those are the rules in force already, so nothing would change");
    }
    revision.state = names.scope(|| from_json(&state, &[])).map_err(|error| unsound(error.to_string()))?;
    revision.house = Some(house.own.clone());
    revision.names = file.teams;
    Ok(changes)
}
