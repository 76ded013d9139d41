//! A game's view with the club's part: who is awaited, and whose orders were lost.

use super::{Club, ClubGame};
use crate::{
    engine::{GameView, Viewer},
    names::{FactionId, Subject},
};
use serde_json::{Value as Json, json};
use std::ops::Deref;

#[derive(Debug, Clone)]
pub struct View {
    pub game: GameView,
    pub club: Club,
    /// Only the history knows of these, so a campaign's view has them and a game's has not.
    pub lost: Vec<Lost>,
}

/// An order that no longer stands, as one viewer may see it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Lost {
    pub faction: FactionId,
    /// Who is awaited again for it.
    pub subject: Option<Subject>,
    /// What was lost and why, for those who may read the faction's orders.
    pub text: Option<String>,
}

impl Deref for View {
    type Target = GameView;

    fn deref(&self) -> &GameView {
        &self.game
    }
}

impl View {
    /// Who owes an order, an answer, a die, a word or a game, in faction order.
    pub fn awaited(&self) -> Vec<FactionId> {
        let games = self.unplayed.iter().filter_map(|&id| self.battle(id)).flat_map(|battle| battle.factions.clone());
        let awaited = (self.owed_orders().map(Subject::faction))
            .chain(self.asked.iter().copied())
            .chain(self.rolls.iter().filter_map(|roll| roll.faction))
            .chain(self.witness().map(|(witness, _)| witness))
            .chain(games);
        std::collections::BTreeSet::from_iter(awaited).into_iter().collect()
    }
}

impl ClubGame {
    pub fn view(&self, viewer: Viewer) -> View {
        let mut game = self.game.view(viewer);
        game.panes.orders.iter_mut().for_each(|line| self.club.annotate(line, self.names()));
        View { game, club: self.club.seen_by(viewer), lost: Vec::new() }
    }

    /// The output of `show --json`.
    pub fn json_of(&self, view: &View) -> Json {
        let mut json = self.game.json_of(view);
        self.names().scope(|| {
            json["awaited"] = json!(view.awaited());
            json["lost"] = view.lost.iter().map(|lost| json!({ "faction": lost.faction, "text": lost.text })).collect();
            for faction in self.names().faction_ids() {
                json["factions"][&self.names().faction(faction).id]["absent"] =
                    view.club.absent.contains_key(&faction).into();
            }
            if let Some((witness, hash)) = view.witness() {
                json["witness"] = json!({ "faction": witness, "hash": hash });
            }
            json["club"] = view.club.json();
        });
        json
    }

    pub fn json(&self, viewer: Viewer) -> Json {
        self.json_of(&self.view(viewer))
    }
}
