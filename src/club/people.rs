//! Players, who is ready, and the organizer's seal.

use super::{
    Club, ClubChange, ClubGame, Player, Seal,
    commands::{any_faction, offered},
    event::ClubEvent,
};
use crate::{
    engine::Setup,
    form::{Choice, Form, Halt, not_now},
    names::FactionId,
    text::fold_alike,
};

const MOST_PLAYERS: usize = 500;

/// Each faction's `players` in a setup file.
pub fn read(setup: &Setup) -> Vec<Player> {
    let mut players: Vec<Player> = Vec::new();
    for (faction, table) in setup.factions() {
        for (node, name) in table.items("players").into_iter().filter_map(|node| Some((node, node.name()?))) {
            if players.len() == MOST_PLAYERS {
                node.error(format!("a campaign has at most {MOST_PLAYERS} players"));
                return players;
            }
            if players.iter().any(|other| fold_alike(&other.name, &name)) {
                node.error(format!("{name} is named already; a player has one faction"));
            }
            players.push(Player { name, faction, contact: None });
        }
    }
    players
}

pub fn player_form(club: &Club, alone: bool, form: &mut Form) -> Result<ClubChange, Halt> {
    let faction = any_faction(form)?;
    let name = form.text("the player's name", None)?;
    let known = club.players.iter().find(|player| fold_alike(&player.name, &name));
    if known.is_none() && club.players.len() >= MOST_PLAYERS {
        return not_now(format!("a campaign has at most {MOST_PLAYERS} players"));
    }
    Ok(ClubChange::Player {
        player: Player { name, faction, contact: known.and_then(|known| known.contact.clone()) },
        alone,
    })
}

pub fn known_player(club: &Club, form: &mut Form) -> Result<String, Halt> {
    let names = offered(club.players.iter().map(|player| player.name.clone()), "no player has been named yet")?;
    form.choose(Choice::new("the player", names))
}

impl ClubGame {
    /// A player who is known already changes faction, which is said. One who takes it `alone` ends its absence too.
    pub(super) fn enrol(&mut self, player: Player, alone: bool) {
        let Player { name, faction, .. } = player.clone();
        let moved = |other: &&Player| fold_alike(&other.name, &name) && other.faction != faction;
        if let Some(Player { name, faction, .. }) = self.club.players.iter().find(moved).cloned() {
            self.announce(ClubEvent::ChangedSides { faction, name });
        }
        let club = &mut self.club;
        club.players.retain(|other| !(fold_alike(&other.name, &name) || alone && other.faction == faction));
        club.players.push(player);
        club.tidy_pieces();
        if alone {
            club.absent.remove(&faction);
        }
        self.announce(if alone {
            ClubEvent::HandedOver { faction, name }
        } else {
            ClubEvent::Enrolled { faction, name }
        });
    }

    pub(super) fn note_contact(&mut self, name: String, contact: Option<String>) {
        let players = self.club.players.iter_mut();
        players.filter(|player| player.name == name).for_each(|player| player.contact.clone_from(&contact));
        self.announce(ClubEvent::ContactNoted { name });
    }

    pub(super) fn strike(&mut self, name: String) {
        self.club.players.retain(|player| player.name != name);
        self.club.tidy_pieces();
        self.announce(ClubEvent::Left { name });
    }

    pub(super) fn mark_ready(&mut self, faction: FactionId, ready: bool) {
        let done = &mut self.club.ready;
        if ready {
            done.insert(faction)
        } else {
            done.remove(&faction)
        };
        self.announce(ClubEvent::Ready { faction, ready });
    }

    pub(super) fn set_seal(&mut self, seal: Option<Seal>) {
        self.club.organizer_played = self.club.seal.filter(|_| seal.is_none()).and_then(|broken| broken.own);
        self.club.seal = seal;
        self.announce(seal.map_or(ClubEvent::Unsealed {}, |seal| ClubEvent::Sealed { own: seal.own }));
    }
}
