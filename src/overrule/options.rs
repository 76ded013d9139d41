//! `overrule option NAME VALUE`: the rule set's options, and those that every campaign has.

use super::{
    Overrule,
    revision::{Revision, unsound},
};
use crate::{
    document::{Fault, from_json},
    engine::{COMMON_OPTIONS, OptionSpec, OptionTable, Progress, Scale, Thrower, saved},
    form::{Choice, Form, Halt, Refusal, not_now},
};
use serde_json::Value as Json;

pub fn form<R: Overrule>(revision: &mut Revision<R>, form: &mut Form) -> Result<String, Halt> {
    let (names, progress) = (form.names, &revision.before.progress);
    let (table, option) = choose(form, R::INFO.options)?;
    let unreadable = |error: Fault| unsound(error.to_string());
    let value = if let Some(table) = table {
        let mut state = names.scope(|| saved(&revision.state));
        let value = change(form, option, OptionTable::values_in(&mut state, table.saved_at), progress.turn)?;
        revision.state = names.scope(|| from_json(&state, &[])).map_err(unreadable)?;
        value
    } else {
        let mut settings = saved(&revision.settings);
        let value = change(form, option, &mut settings, progress.turn)?;
        revision.settings = from_json(&settings, &[]).map_err(unreadable)?;
        check_dice(progress, revision.settings.dice)?;
        match (revision.settings.turns, revision.state.last_turn()) {
            (Some(turns), Some(last)) if turns > last => {
                let reason = format!("to go past turn {last}, change the options that fix the length");
                return not_now(reason);
            }
            (None, Some(last)) => {
                revision.settings.turns = Some(last);
                last.to_string()
            }
            _ => value,
        }
    };
    Ok(format!("the option {} is {value}", option.term.id))
}

/// An option, with its table if it is the rule set's own.
fn choose(
    form: &mut Form,
    tables: &[&'static OptionTable],
) -> Result<(Option<&'static OptionTable>, &'static OptionSpec), Halt> {
    let own = tables.iter().flat_map(|&table| table.options.iter().map(move |option| (Some(table), option)));
    let all = own.chain(COMMON_OPTIONS.iter().map(|option| (None, option)));
    let mut open = all.filter(|(_, option)| !option.is_fixed);
    let name = form.choose(Choice::new("the option", open.clone().map(|(_, option)| &option.term)))?;
    open.find(|(_, option)| option.term == *name).ok_or(Halt::Paused)
}

/// Changes the option in its saved table. Returns the new value in words.
fn change(form: &mut Form, option: &OptionSpec, table: &mut Json, turn: u32) -> Result<String, Halt> {
    let Json::Object(values) = table else { return Err(unsound(format!("it has no {}", option.key)).into()) };
    let mut scale = Scale::of(form.names, std::mem::take(values));
    let words = option.change(form, &mut scale, turn)?;
    *values = scale.values;
    Ok(words)
}

/// Closed orders never go without a word. A step may read a roll again, and the table could not repeat dice that the program rolled.
fn check_dice<Phase>(before: &Progress<Phase>, dice: Thrower) -> Result<(), Refusal> {
    if before.witnessing.awaited().is_some() && dice != before.settings.dice {
        return not_now("the orders are closed, so this turn needs its word first; `pass-over` asks the next witness");
    }
    let entered = |label| before.entered_dice.get(label).map_or(0, Vec::len);
    let has_rolled = before.used_dice.iter().any(|(label, &used)| used > entered(label));
    if has_rolled && dice != before.settings.dice && dice == Thrower::Table {
        return not_now("the program has rolled dice in this turn; change over as the next one begins");
    }
    Ok(())
}
