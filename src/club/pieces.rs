//! A piece's own name, and the player who leads it within its faction.

use super::{Club, ClubChange, ClubGame, commands::offered, event::ClubEvent};
use crate::{
    engine::{Focus, Page, Viewer, is_default},
    form::{Choice, Form, Halt, NONE, not_now},
    names::{Named, Names, PieceId, Subject, say},
    text::{fold, fold_alike},
};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PieceNote {
    pub name: Option<String>,
    /// One of its faction's players.
    pub player: Option<String>,
}

impl Club {
    pub fn player_of(&self, piece: PieceId) -> Option<&str> {
        self.pieces.get(&piece)?.player.as_deref()
    }

    /// The pieces of the player with this name, in any spelling.
    pub fn pieces_of(&self, player: &str) -> Vec<PieceId> {
        let is_theirs = |piece: &PieceId| self.player_of(*piece).is_some_and(|own| fold_alike(own, player));
        self.pieces.keys().copied().filter(is_theirs).collect()
    }

    /// "R1 (The Iron Fist)".
    pub fn with_name(&self, piece: PieceId, names: &Names) -> String {
        let own = self.pieces.get(&piece).and_then(|note| note.name.as_ref());
        own.map_or_else(|| piece.name(names), |own| say!(names, "{} ({own})", piece))
    }

    /// Follows the list of players: one who has left a faction leads none of its pieces.
    pub(super) fn tidy_pieces(&mut self) {
        for (piece, note) in &mut self.pieces {
            let mut own = self.players.iter().filter(|player| player.faction == piece.faction);
            let known = note.player.as_ref().and_then(|name| own.find(|player| fold_alike(&player.name, name)));
            note.player = known.map(|player| player.name.clone());
        }
        self.pieces.retain(|_, note| !is_default(note));
    }
}

impl ClubGame {
    /// The game's page, with the names and players of the pieces that it is about.
    pub fn page(&self, viewer: Viewer, focus: Focus) -> Option<Page> {
        let mut page = self.game.page(viewer, focus)?;
        let pieces = match focus {
            _ if self.club.pieces.is_empty() => Vec::new(),
            Focus::Battle(id) => {
                let rivals =
                    self.battles().into_iter().filter(|battle| battle.id == id).flat_map(|battle| battle.rivals);
                rivals.filter_map(|rival| rival.piece).collect()
            }
            Focus::Subject(Subject::Piece(piece)) => vec![piece],
            Focus::Subject(Subject::Faction(own)) => self.pieces().filter(|piece| piece.faction == own).collect(),
            Focus::Section(_) | Focus::Standings => Vec::new(),
        };
        let row = |piece: PieceId| {
            let PieceNote { name, player } = self.club.pieces.get(&piece)?;
            let player = player.as_ref().map(|player| format!("played by {player}"));
            Some(vec![piece.name(self.names()), name.iter().chain(&player).join(", ")])
        };
        let rows = pieces.into_iter().filter_map(row).collect_vec();
        if !rows.is_empty() {
            page.table(&[], rows);
        }
        Some(page)
    }

    fn pieces(&self) -> impl Iterator<Item = PieceId> {
        let factions = self.game.view(Viewer::Public).panes.factions;
        factions.into_iter().flat_map(|faction| faction.pieces).map(|piece| piece.id)
    }

    fn choose_piece(&self, form: &mut Form) -> Result<(PieceId, PieceNote), Halt> {
        let piece = form.choose(Choice::new("the piece", offered(self.pieces(), "this campaign has no pieces")?))?;
        Ok((piece, self.club.pieces.get(&piece).cloned().unwrap_or_default()))
    }

    pub(super) fn piece_name_form(&self, form: &mut Form) -> Result<ClubChange, Halt> {
        let (piece, note) = self.choose_piece(form)?;
        let name = name_or_none(form, "its name, or none")?;
        let folded = name.as_deref().map(fold);
        let has_it = |other: &PieceId| {
            let own = self.club.pieces.get(other).and_then(|note| note.name.as_deref());
            *other != piece && own.is_some() && own.map(fold) == folded
        };
        match self.pieces().find(has_it) {
            Some(other) => not_now(say!(form.names, "{} has that name already", other)),
            None => Ok(ClubChange::Piece(piece, PieceNote { name, ..note })),
        }
    }

    pub(super) fn piece_player_form(&self, form: &mut Form) -> Result<ClubChange, Halt> {
        let (piece, note) = self.choose_piece(form)?;
        let own = self.club.players_of(piece.faction).map(|player| player.name.clone());
        let own = offered(own, &say!(form.names, "{} has no player yet; name one with `player`", piece.faction))?;
        let player = form.choose(Choice::new("its player", own.into_iter().chain([NONE.into()])))?;
        Ok(ClubChange::Piece(piece, PieceNote { player: Some(player).filter(|player| player != NONE), ..note }))
    }

    pub(super) fn note_piece(&mut self, piece: PieceId, note: PieceNote) {
        self.club.pieces.insert(piece, note.clone());
        self.club.tidy_pieces();
        self.announce(ClubEvent::PieceNoted { piece, name: note.name, player: note.player });
    }
}

fn name_or_none(form: &mut Form, prompt: &str) -> Result<Option<String>, Halt> {
    Ok(Some(form.text(prompt, None)?).filter(|name| !name.eq_ignore_ascii_case(NONE)))
}
