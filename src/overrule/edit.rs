//! `overrule set PATH VALUE`: the last resort, which edits the state in its saved form.

use super::{
    Overrule,
    revision::{Revision, unsound},
};
use crate::{
    engine::saved,
    form::{Form, Halt, Refusal, is_one_line},
    text::quoted,
};
use serde_json::{Map, Value as Json};

/// The tables that the state stands in, which a path may begin with.
const PREFIXES: [&str; 2] = ["position.", "state."];

pub fn form<R: Overrule>(revision: &mut Revision<R>, form: &mut Form) -> Result<String, Halt> {
    let (path, typed) = (line(form, "the path")?, line(form, "the value")?);
    let path = PREFIXES.iter().fold(path.as_str(), |path, prefix| path.strip_prefix(prefix).unwrap_or(path));
    let keys: Vec<&str> = path.split('.').collect();
    let secret = keys.iter().position(|key| R::SECRET_KEYS.contains(key));
    if secret.is_some() {
        revision.ruling.unsealed()?;
    }
    let (world, old) = (revision.ruling.world, form.names.scope(|| saved(&revision.state)));
    let edited = |value: Json| -> Result<R, String> {
        if !is_plain(&value) {
            return Err("a value holds only whole numbers, true, false and printable text".into());
        }
        let mut state = old.clone();
        put(&mut state, &keys, value).ok_or("nothing stands at that path")?;
        if let Some(fixed) = R::FIXED_KEYS.iter().find(|key| values_of(&old, key) != values_of(&state, key)) {
            return Err(format!("`{fixed}` is kept by the program"));
        }
        world.names.scope(|| R::deserialize(&state)).map_err(|error| error.to_string())
    };
    // A section's id is text, though it is typed as a number.
    let state = edited(parsed(&typed)).or_else(|fault| edited(typed.as_str().into()).map_err(|_| fault));
    revision.state = state.map_err(|fault| Refusal::Unreadable(format!("cannot set {}: {fault}", quoted(path))))?;
    revision.state.check(world).map_err(unsound)?;

    let holds_secret = R::SECRET_KEYS.iter().any(|key| !values_of(&parsed(&typed), key).is_empty());
    Ok(match secret {
        Some(secret) => format!("{} is changed", keys[..=secret].join(".")),
        None if holds_secret => format!("{path} is changed"),
        None => format!("{path} is set to {typed}"),
    })
}

fn line(form: &mut Form, prompt: &str) -> Result<String, Halt> {
    let empty = || Refusal::Unreadable(format!("{prompt} is missing")).into();
    Some(form.remark(prompt)?).filter(|typed| !typed.is_empty()).ok_or_else(empty)
}

/// A TOML value, or else a bare word. `none` takes the key away.
fn parsed(typed: &str) -> Json {
    match toml::from_str::<Json>(&format!("value = {typed}")) {
        Ok(mut table) => table["value"].take(),
        Err(_) if typed == "none" => Json::Null,
        Err(_) => typed.into(),
    }
}

fn is_plain(value: &Json) -> bool {
    match value {
        Json::Number(number) => number.is_i64(),
        Json::String(text) => is_one_line(text),
        Json::Array(items) => items.iter().all(is_plain),
        Json::Object(fields) => fields.iter().all(|(key, field)| is_one_line(key) && is_plain(field)),
        Json::Null | Json::Bool(_) => true,
    }
}

/// Tables on the way are made, since a save leaves out those that are empty. A list grows by its next index.
fn put(place: &mut Json, keys: &[&str], value: Json) -> Option<()> {
    let Some((key, rest)) = keys.split_first() else {
        *place = value;
        return Some(());
    };
    let removes = rest.is_empty() && value.is_null();
    if place.is_null() {
        *place = Map::new().into();
    }
    match place {
        Json::Object(fields) if removes => fields.shift_remove(*key).map(drop),
        Json::Object(fields) => put(fields.entry(*key).or_insert(Json::Null), rest, value),
        Json::Array(items) => {
            let index = key.parse().ok().filter(|&index: &usize| index <= items.len())?;
            if removes {
                return (index < items.len()).then(|| drop(items.remove(index)));
            }
            items.resize(items.len().max(index + 1), Json::Null);
            put(&mut items[index], rest, value)
        }
        _ => None,
    }
}

/// What stands under `key`, at any depth.
fn values_of<'a>(json: &'a Json, key: &str) -> Vec<&'a Json> {
    match json {
        Json::Object(fields) => {
            fields.get(key).into_iter().chain(fields.values().flat_map(|field| values_of(field, key))).collect()
        }
        Json::Array(items) => items.iter().flat_map(|item| values_of(item, key)).collect(),
        _ => Vec::new(),
    }
}
