//! Blood in the Badlands: hex tiles, secret plotted marches, random events.
//!
//! `docs/tiles.md` and `docs/badlands.md` have the rulings that the numbers refer to.

mod actions;
mod bot;
mod event;
mod fastness;
mod forecast;
mod guard;
mod house;
mod map_rules;
mod marches;
mod overrule;
mod plans;
mod realms;
mod turn;
mod variant;
mod view;
mod war;

use super::tiles::{TileGame, event::Event as TileEvent};
use crate::rules::prelude::*;
use actions::OwnEntry;
use event::Event;
use house::Ability;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use turn::{Go, Phase};

type Game = TileGame<Badlands>;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Badlands {
    options: house::Figures,
    fastness: Option<SectionId>,
    /// This turn's paths, without the tile that they start from.
    plans: BTreeMap<PieceId, Vec<SectionId>>,
    capital_plans: BTreeMap<FactionId, Vec<SectionId>>,
    /// This turn's marches have been made.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    marched: bool,
    songs: BTreeMap<FactionId, String>,
    /// The winner of a final battle.
    champion: Option<FactionId>,
}
