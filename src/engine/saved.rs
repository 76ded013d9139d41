//! A position in its saved form, and the checks that one must pass to be played on.

use super::{MOST_TURNS, Position, Progress, Rules, Stage};
use crate::{
    dice::Secret,
    document::{Fault, from_json},
    form::Terms,
    house::{grade::Grade, spoils::MOST_CREDITS},
    map::Map,
    names::Names,
};
use serde::Serialize;
use serde_json::{Value as Json, json};
use std::sync::Arc;

/// The parts of a save's `[position]`.
#[derive(Clone, Copy)]
pub struct SavedPosition<'a> {
    pub factions: &'a Json,
    pub progress: &'a Json,
    pub state: &'a Json,
}

impl Fault {
    pub(crate) fn impossible(why: String) -> Self {
        Self { path: vec!["position".into()], message: format!("this position is impossible: {why}") }
    }
}

impl<R: Rules> Position<R> {
    pub(crate) fn open(map: Map, board: &Json, position: SavedPosition, secret: Secret) -> Result<Self, Fault> {
        let names = saved_names(Arc::new(map), position)?;
        let board = names.scope(|| from_json(board, &["board"]))?;
        Self::read(names, Arc::new(board), position, secret)
    }

    /// The same campaign at another of its saved positions.
    pub(crate) fn at_position(&self, position: SavedPosition) -> Result<Self, Fault> {
        Self::read(saved_names(self.names.map.clone(), position)?, self.board.clone(), position, self.secret.clone())
    }

    fn read(names: Names, board: Arc<R::Board>, position: SavedPosition, secret: Secret) -> Result<Self, Fault> {
        let progress: Progress<_> = names.scope(|| from_json(position.progress, &["position", "progress"]))?;
        let state = names.scope(|| from_json(position.state, &["position", "state"]))?;
        let own = progress.house.own.clone();
        Self::new(names, board, secret, progress, state).with_house(own).checked().map_err(Fault::impossible)
    }

    pub(crate) fn saved(&self) -> Json {
        let Self { names, progress, state, .. } = self;
        names
            .scope(|| json!({ "factions": saved(&names.factions), "progress": saved(progress), "state": saved(state) }))
    }

    pub(crate) fn checked(self) -> Result<Self, String> {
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
        if let Some(chart) = self.progress.house.own.charts().find(|chart| !chart.is_whole()) {
            return Err(format!("the table {} has a gap", chart.name));
        }
        let is_too_much = |grade: &&Grade| grade.figures().any(|(_, figure)| figure > MOST_CREDITS);
        if let Some(grade) = self.progress.house.grades.iter().find(is_too_much) {
            return Err(format!("the grade {} gives more than {MOST_CREDITS} credits or tries", grade.name));
        }
        self.state.check(self.world())?;
        Ok(self)
    }
}

fn saved_names(map: Arc<Map>, position: SavedPosition) -> Result<Names, Fault> {
    const PLACE: [&str; 2] = ["position", "factions"];
    let names = Names::checked(map, from_json(position.factions, &PLACE)?);
    names.map_err(|message| Fault { path: PLACE.map(String::from).into(), message })
}

/// A part of the position as it is saved: without nulls, which TOML lacks. Call it inside [`Names::scope`].
pub(crate) fn saved(value: &impl Serialize) -> Json {
    without_nulls(json!(value), 0)
}

/// An event or a roll as it is saved. A table's only key may name an enum's variant, so that null stays.
pub(crate) fn logged(value: &impl Serialize) -> Json {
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
