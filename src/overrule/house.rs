//! `overrule house RULES`: the club's own rules are replaced. The command holds them whole, so a replay needs no file.

use super::{
    Overrule,
    revision::{Revision, unsound},
};
use crate::{
    document::Source,
    engine::saved,
    form::{Form, Halt, Refusal},
};
use itertools::Itertools;

pub fn form<R: Overrule>(revision: &mut Revision<R>, form: &mut Form) -> Result<String, Halt> {
    let (before, names) = (revision.before, form.names);
    let line = form.line("the club's rules, as in { rule = [{ name = \"Bold\", points = 50 }] }", Some("{}"))?;
    let read = Source::new("the rules", format!("house = {line}"))
        .read(|file| file.get("house")?.table(|keys| Some(before.read_house(keys))));
    let file = read.map_err(|faults| Refusal::Unreadable(faults.messages().join("; ")))?.value;

    let house = before.resolve_house(file.rules, &revision.state);
    let mut changes = house.changes_from(&before.progress.house, &(R::INFO.rule_book)().vocabulary, names);
    let mut state = names.scope(|| saved(&revision.state));
    for ((table, option), (_, was)) in R::INFO.house_options().zip(before.house_options()) {
        if let Some((value, values)) =
            file.options.get(option.key).filter(|&value| *value != was).zip(state.pointer_mut(table))
        {
            values[option.key] = value.clone();
            changes.push(format!("the option {} is {}", option.term.id, option.words(value)));
        }
    }
    if changes.is_empty() {
        return Err(Refusal::NotNow("those are the rules in force already, so nothing would change".into()).into());
    }
    revision.state = names.scope(|| R::deserialize(&state)).map_err(|error| unsound(error.to_string()))?;
    revision.house = Some(house.own.clone());
    Ok(format!("the house rules change: {}", changes.join("; ")))
}
