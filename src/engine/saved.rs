//! A position in its saved form, and the checks that one must pass to be played on.

use super::{
    Game, Names, Terms, Whole,
    play::Play,
    progress::{MOST_TURNS, Progress, Stage},
};
use crate::{dice::Secret, document::Table, map::Map};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value as Json, json};
use std::sync::Arc;

/// Opens the `map`, `board` and `position` of a save. No rule is run.
pub(super) fn open<R: Whole>(save: &Table, secret: Secret) -> Option<Box<dyn Game>> {
    let part = |key| save.require(key, "it from a copy of the save");
    let (map, board, position) = (part("map"), part("board"), part("position"));
    let map = Arc::new(map?.table(|table| Map::read(table, &mut |_, _| ()))?);
    position?.table(|table| {
        let part = |key| table.require(key, "it from a copy of the save");
        let (factions, progress, state) = (part("factions"), part("progress"), part("state"));
        let names = Names::checked(map, factions?.deserialize()?).map_or_else(|fault| factions?.refuse(fault), Some)?;
        let (board, progress, state) =
            names.scope(|| Some((board?.deserialize(), progress?.deserialize(), state?.deserialize())))?;
        match Play::<R>::new(names, board?, secret, progress?, state?).checked() {
            Ok(play) => Some(Box::new(play) as Box<dyn Game>),
            Err(fault) => position?.refuse(format!("this position is impossible: {fault}")),
        }
    })
}

impl<R: Whole> Play<R> {
    /// The same campaign at another of its saved positions.
    pub(super) fn at_position(&self, position: &Json) -> Result<Self, String> {
        fn part<T: DeserializeOwned>(position: &Json, key: &str) -> Result<T, String> {
            T::deserialize(&position[key]).map_err(|error| error.to_string())
        }
        let names = Names::checked(self.names.map.clone(), part(position, "factions")?)?;
        let (progress, state) = names.scope(|| (part(position, "progress"), part(position, "state")));
        Self::new(names, self.board.clone(), self.secret.clone(), progress?, state?).checked()
    }

    pub(super) fn checked(self) -> Result<Self, String> {
        let Progress { turn, stage, settings, .. } = &self.progress;
        if *turn.max(&settings.turns.unwrap_or(0)) > MOST_TURNS {
            return Err(format!("a campaign has at most {MOST_TURNS} turns"));
        }
        if let (Stage::Entering(step) | Stage::Resolving(step), None) = (stage, self.cursor()) {
            return Err(format!("the {} phase has no step {step}", self.progress.phase.id()));
        }
        if self.progress.entered_dice.values().flatten().any(|&face| face == 0) {
            return Err("a die shows 0".into());
        }
        self.progress.club.check()?;
        self.state.check(self.world())?;
        Ok(self)
    }
}

/// A part of the position as it is saved: without nulls, which TOML lacks. Call it inside [`Names::scope`].
pub(super) fn saved(value: &impl Serialize) -> Json {
    without_nulls(json!(value), 0)
}

/// An event or a roll as it is saved. A table's only key may name an enum's variant, so that null stays.
pub(super) fn logged(value: &impl Serialize) -> Json {
    without_nulls(json!(value), 1)
}

/// Drops the nulls from every table that has more than `keys` keys.
fn without_nulls(json: Json, keys: usize) -> Json {
    match json {
        Json::Object(fields) => {
            let spared = fields.len() <= keys;
            let kept = fields.into_iter().filter(|(_, field)| spared || !field.is_null());
            kept.map(|(key, field)| (key, without_nulls(field, keys))).collect()
        }
        Json::Array(items) => items.into_iter().map(|item| without_nulls(item, keys)).collect(),
        plain => plain,
    }
}
