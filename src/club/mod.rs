//! The people around the map: their time, their names and their absences. Rules see only who is absent.

mod authority;
mod bulletin;
mod calendar;
mod commands;
mod completion;
mod dues;
mod event;
mod game;
mod nouns;
mod overruling;
mod people;
mod pieces;
mod proposals;
mod run_on;
mod schedule;
mod settle;
mod stand_in;
mod view;
mod when;
mod witness;
mod words;
mod zone;

pub use calendar::Calendar;
pub use commands::gives_a_date;
pub use completion::completions;
pub use dues::{Due, Owed};
pub use game::ClubGame;
pub use nouns::Noun;
pub use proposals::Proposal;
pub use run_on::{LikelyStop, Run, Stop};
pub use schedule::Task;
pub use view::{Lost, View};
pub use words::{read_command, read_command_as};
pub use zone::zone_named;

use crate::{
    document::Node,
    engine::{Audience, OrderView, Setup, Viewer, is_default},
    form::{BattleId, Pick},
    names::{FactionId, Named, Names, PieceId},
    sorting::Ordered,
};
use bulletin::Notice;
use commands::ClubChange;
use pieces::PieceNote;
use schedule::{Deadline, Fixture};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};
use stand_in::{Cover, StandIn};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Club {
    /// An IANA name, such as `Europe/London`, or an offset such as `UTC+1`.
    pub zone: Option<String>,
    pub seal: Option<Seal>,
    /// The faction that the organizer named in a seal that is broken. It is still no witness.
    pub organizer_played: Option<FactionId>,
    /// The last one to be asked for a word.
    pub witness: Option<FactionId>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub deadlines: BTreeMap<Task, Deadline>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub players: Vec<Player>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub pieces: BTreeMap<PieceId, PieceNote>,
    /// By the rule set's own word.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub nouns: BTreeMap<String, Noun>,
    /// Those of this turn and the last.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notices: Vec<Notice>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub absent: BTreeMap<FactionId, StandIn>,
    /// The orders of this turn that a stand-in gave, by their subject's id.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub covered: BTreeMap<String, Cover>,
    /// Those who have said that they are done with this phase.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub ready: BTreeSet<FactionId>,
    /// By the battle's id.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub fixtures: BTreeMap<String, Fixture>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub proposals: Vec<Proposal>,
    /// How many proposals there have been, so that no number means two.
    #[serde(skip_serializing_if = "is_default")]
    pub proposed: u32,
}

/// The organizer has given up seeing secrets.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seal {
    /// The faction that the organizer plays.
    pub own: Option<FactionId>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Player {
    pub name: String,
    pub faction: FactionId,
    /// Only the organizer sees it.
    pub contact: Option<String>,
}

impl Club {
    /// Its keys of a setup file.
    pub fn read(setup: &Setup) -> Self {
        let zone = |node: Node| node.accept(zone_named(node.text()?));
        let absent = setup.factions().filter_map(|(id, table)| Some((id, StandIn::read(setup, table)?)));
        let own = setup.option("organizer_plays").and_then(|node| setup.faction(node));
        Self {
            zone: setup.option("time_zone").and_then(zone),
            seal: own.map(|own| Seal { own: Some(own) }),
            absent: absent.collect_tree(),
            players: people::read(setup),
            ..Self::default()
        }
    }

    /// What the organizer may see.
    pub fn organizer(&self) -> Viewer {
        self.seal.map_or(Viewer::Organizer, |seal| Viewer::Sealed(seal.own))
    }

    pub fn players_of(&self, faction: FactionId) -> impl Iterator<Item = &Player> {
        self.players.iter().filter(move |player| player.faction == faction)
    }

    /// "Red (Anna and Bo)".
    pub fn with_players(&self, faction: FactionId, names: &Names) -> String {
        match crate::text::and_list(self.players_of(faction).map(|player| &player.name)) {
            players if players.is_empty() => faction.name(names),
            players => format!("{} ({players})", faction.name(names)),
        }
    }

    pub fn fixture(&self, battle: BattleId, names: &Names) -> Option<&Fixture> {
        self.fixtures.get(&battle.name(names))
    }

    /// Without what is not for `viewer`.
    pub(super) fn seen_by(&self, viewer: Viewer) -> Self {
        let mut club = self.clone();
        club.players.iter_mut().filter(|_| !viewer.organizes()).for_each(|player| player.contact = None);
        for (&faction, stand_in) in &mut club.absent {
            if matches!(stand_in, StandIn::Orders(_)) && !viewer.sees(Audience::Only(faction)) {
                *stand_in = StandIn::Orders("(secret)".into());
            }
        }
        let concerns = |proposal: &Proposal| proposal.parties().any(|party| viewer == Viewer::Faction(party));
        club.proposals.retain(|proposal| viewer.organizes() || concerns(proposal));
        club.proposed = 0;
        club
    }

    /// Marks an order that a stand-in gave, or will give.
    pub(super) fn annotate(&self, line: &mut OrderView, names: &Names) {
        if self.absent.is_empty() && self.covered.is_empty() {
            return;
        }
        let cover = match line.order {
            Some(_) => self.covered.get(&Pick::value(&line.subject).id(names)).copied(),
            None => self.absent.get(&line.subject.faction()).map(StandIn::cover),
        };
        let mark = match cover {
            Some(Cover::Bot) => "(bot)",
            Some(Cover::Orders) => "(standing order)",
            Some(Cover::Defaults) => "(absent)",
            None => return,
        };
        line.note = format!("{mark} {}", line.note).trim_end().into();
    }

    /// For `show --json`, which holds no time but those that were typed. Call it inside [`Names::scope`].
    pub(super) fn json(&self) -> Json {
        let fixture = |Fixture { turn, date, players, note, .. }: &Fixture| json!({ "since_turn": turn, "date": date, "players": players, "note": note });
        let absence = |stand_in: &StandIn| json!({ "cover": stand_in.cover(), "orders": if let StandIn::Orders(orders) = stand_in { Some(orders) } else { None } });
        json!({
            "zone": self.zone,
            "sealed": self.seal.is_some(),
            "deadlines": BTreeMap::from_iter(self.deadlines.iter().map(|(task, deadline)| (task, deadline.at))),
            "players": self.players,
            "pieces": self.pieces,
            "nouns": self.nouns,
            "notices": self.notices,
            "absent": BTreeMap::from_iter(self.absent.iter().map(|(faction, stand_in)| (faction, absence(stand_in)))),
            "covered": self.covered,
            "ready": self.ready,
            "fixtures": BTreeMap::from_iter(self.fixtures.iter().map(|(battle, known)| (battle, fixture(known)))),
            "proposals": self.proposals,
        })
    }

    /// Refuses what no command could have left in a save.
    pub(super) fn check(&self) -> Result<(), String> {
        if let Some(name) = self.zone.as_ref().filter(|name| zone::saved(name).is_none()) {
            return Err(format!("no time zone {}", crate::text::quoted(name)));
        }
        let of_pieces = self.pieces.values().flat_map(|note| note.name.iter().chain(&note.player));
        let nouns = self.nouns.iter().flat_map(|(usual, own)| [usual, &own.one, &own.many]);
        let mut names = self.players.iter().map(|player| &player.name).chain(of_pieces).chain(nouns);
        let error = names.find_map(|name| crate::text::name_error(name));
        error.or_else(|| self.notices.iter().find_map(Notice::error)).map_or(Ok(()), Err)
    }
}
