//! `overrule set PATH VALUE`: the last resort, which edits the state in its saved form.

use super::{
    Overrule,
    revision::{Revision, unsound},
};
use crate::{
    document::from_json,
    engine::{Viewer, World, saved},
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
    let world = World { viewer: Viewer::Public, ..revision.ruling.world };
    let json = |state: &R| world.names.scope(|| saved(state));
    let public = |state: &R| {
        let mut state = state.clone();
        state.redact(world);
        json(&state)
    };
    let edit = |old: &Json| {
        let with = |value| {
            let state = edited(old, &keys, value, R::FIXED_KEYS)?;
            world.names.scope(|| from_json::<R>(&state, &[])).map_err(|error| error.to_string())
        };
        // A section's id is text, though it is typed as a number.
        let state = with(parsed(&typed)).or_else(|error| with(typed.as_str().into()).map_err(|_| error));
        state.map_err(|error| Refusal::Unreadable(format!("cannot set {}: {error}", quoted(path))))
    };
    let (old, old_public) = (json(&revision.state), public(&revision.state));
    if let Err(sealed) = revision.ruling.unsealed() {
        // The edit is tried on what everyone knows, so that no refusal depends on a secret.
        let tried = edit(&old_public)?;
        let new = json(&tried);
        let only_in_secret = new == old_public && old != old_public;
        if new != public(&tried) || only_in_secret || is_masked(at(&old, &keys), at(&old_public, &keys)) {
            return Err(sealed.into());
        }
    }
    revision.state = edit(&old)?;
    revision.state.check(revision.ruling.world).map_err(unsound)?;

    let (new, new_public) = (json(&revision.state), public(&revision.state));
    Ok(if at(&old, &keys) == at(&old_public, &keys) && at(&new, &keys) == at(&new_public, &keys) {
        format!("{path} is set to {typed}")
    } else {
        // The keys inside a secret are secret too.
        let known = (1..keys.len()).take_while(|&length| at(&new_public, &keys[..length]).is_some()).count();
        format!("{} is changed", keys[..=known].join("."))
    })
}

fn edited(old: &Json, keys: &[&str], value: Json, fixed_keys: &[&str]) -> Result<Json, String> {
    if !is_plain(&value) {
        return Err("a value holds only whole numbers, true, false and printable text".into());
    }
    let mut state = old.clone();
    put(&mut state, keys, value).ok_or("nothing stands at that path")?;
    match fixed_keys.iter().find(|key| values_of(old, key) != values_of(&state, key)) {
        Some(fixed) => Err(format!("`{fixed}` is kept by the program")),
        None => Ok(state),
    }
}

fn at<'a>(json: &'a Json, keys: &[&str]) -> Option<&'a Json> {
    keys.iter().try_fold(json, |json, key| json.get(key).or_else(|| json.get(key.parse::<usize>().ok()?)))
}

/// Whether a placeholder stands anywhere in `public`. A key that it lacks does not count: that would tell of it.
fn is_masked(real: Option<&Json>, public: Option<&Json>) -> bool {
    match (real, public) {
        (Some(real), Some(Json::Object(fields))) => {
            fields.iter().any(|(key, field)| is_masked(real.get(key), Some(field)))
        }
        _ => public.is_some() && real != public,
    }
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
