//! The forms of the club's commands, and what each changes.

use super::{
    ClubGame, Noun, Player, Seal, Task, bulletin, people, pieces::PieceNote, proposals, schedule, settle,
    stand_in::StandIn,
};
use crate::{
    form::{BattleId, Choice, ClubCommand, Filler, Form, Halt, Issued, NONE, Pick, Refusal, Value, not_now},
    game::Game,
    names::{FactionId, PieceId},
};

/// A club command whose form is filled.
pub enum ClubChange {
    Overruling(Box<dyn Game>),
    Zone(String),
    Deadline(Task, Option<String>),
    Fixture(BattleId, schedule::Detail, Option<String>),
    Settle(settle::Games, settle::Settlement),
    Proposal { number: u32, confirmed: bool },
    Player { player: Player, alone: bool },
    Contact(String, Option<String>),
    Leave(String),
    Noun(String, Option<Noun>),
    Piece(PieceId, PieceNote),
    Notice { battle: Option<String>, text: Option<String> },
    Absence(FactionId, Option<StandIn>),
    Ready(FactionId, bool),
    Seal(Option<Seal>),
    Word(FactionId, String),
    PassOver { silent: FactionId, next: FactionId },
}

impl ClubGame {
    pub(super) fn fill_club_form(
        &self,
        command: ClubCommand,
        filler: &mut dyn Filler,
    ) -> Result<(ClubChange, Vec<Value>), Halt> {
        if self.is_over() {
            return Err(Refusal::Over.into());
        }
        Form::run(self.names(), filler, |form| self.club_form(command, form))
    }

    fn club_form(&self, command: ClubCommand, form: &mut Form) -> Result<ClubChange, Halt> {
        let club = &self.club;
        Ok(match command {
            ClubCommand::Overrule | ClubCommand::Admit | ClubCommand::Withdraw => {
                ClubChange::Overruling(self.overrule(command, club.organizer(), form)?)
            }
            ClubCommand::Zone => ClubChange::Zone(schedule::zone_form(form)?),
            ClubCommand::Deadline => schedule::deadline_form(form)?,
            ClubCommand::Fixture => schedule::fixture_form(&self.battles(), form)?,
            ClubCommand::Settle => settle::form(self, &self.games_to_play(), form)?,
            ClubCommand::Confirm | ClubCommand::Decline => ClubChange::Proposal {
                number: proposals::form(club, form)?,
                confirmed: command == ClubCommand::Confirm,
            },
            ClubCommand::Player | ClubCommand::HandOver => {
                people::player_form(club, command == ClubCommand::HandOver, form)?
            }
            ClubCommand::Contact => {
                ClubChange::Contact(people::known_player(club, form)?, remark(form, "the contact")?)
            }
            ClubCommand::Leave => ClubChange::Leave(people::known_player(club, form)?),
            ClubCommand::NamePiece => self.piece_name_form(form)?,
            ClubCommand::Assign => self.piece_player_form(form)?,
            ClubCommand::Noun => self.noun_form(form)?,
            ClubCommand::Announce => bulletin::announcement_form(form)?,
            ClubCommand::Story => bulletin::story_form(&self.battles(), form)?,
            ClubCommand::Away => self.absence_form(form)?,
            ClubCommand::Back => {
                let absent = offered(club.absent.keys().copied(), "no faction is marked absent")?;
                ClubChange::Absence(form.choose(Choice::new("the faction", absent))?, None)
            }
            ClubCommand::Ready | ClubCommand::Unready => {
                ClubChange::Ready(any_faction(form)?, command == ClubCommand::Ready)
            }
            ClubCommand::Seal if club.seal.is_some() => {
                return not_now("the orders are sealed already");
            }
            ClubCommand::Seal => {
                let own = form
                    .maybe("I play none", Choice::new("the faction that you play", self.game.names().faction_ids()))?;
                ClubChange::Seal(Some(Seal { own }))
            }
            ClubCommand::Word => self.word_form(form)?,
            ClubCommand::PassOver => self.passing_over()?,
            ClubCommand::Unseal => {
                club.seal.map(|_| ClubChange::Seal(None)).ok_or(Refusal::NotNow("the orders are not sealed".into()))?
            }
        })
    }

    /// Makes the change, or refuses it whole.
    pub(super) fn apply(&mut self, change: ClubChange, issued: Issued) -> Result<(), Refusal> {
        match change {
            ClubChange::Overruling(game) => self.go_on_from(game),
            ClubChange::Zone(zone) => self.set_zone(zone),
            ClubChange::Deadline(task, when) => self.set_deadline(task, when, issued.at)?,
            ClubChange::Fixture(battle, detail, text) => self.arrange(battle, detail, text, issued.at)?,
            ClubChange::Settle(games, settlement) => self.settle(games, settlement, issued)?,
            ClubChange::Proposal { number, confirmed } => self.decide(number, confirmed, issued)?,
            ClubChange::Player { player, alone } => self.enrol(player, alone),
            ClubChange::Contact(name, contact) => self.note_contact(name, contact),
            ClubChange::Leave(name) => self.strike(name),
            ClubChange::Noun(usual, own) => self.rename(usual, own),
            ClubChange::Piece(piece, note) => self.note_piece(piece, note),
            ClubChange::Notice { battle, text } => self.post(battle, text),
            ClubChange::Absence(faction, stand_in) => self.mark_absence(faction, stand_in),
            ClubChange::Ready(faction, ready) => self.mark_ready(faction, ready),
            ClubChange::Seal(seal) => self.set_seal(seal),
            ClubChange::Word(witness, word) => self.take_word(witness, word),
            ClubChange::PassOver { silent, next } => self.pass_over(silent, next),
        }
        Ok(())
    }
}

pub(super) fn any_faction(form: &mut Form) -> Result<FactionId, Halt> {
    form.choose(Choice::new("the faction", form.names.faction_ids()))
}

/// `options`, unless there are none.
pub(super) fn offered<T>(options: impl Iterator<Item = T>, lack: &str) -> Result<Vec<T>, Refusal> {
    Some(Vec::from_iter(options)).filter(|options| !options.is_empty()).ok_or_else(|| Refusal::NotNow(lack.into()))
}

/// A line of free text, or `None` for "none".
pub(super) fn remark(form: &mut Form, prompt: &str) -> Result<Option<String>, Halt> {
    Ok(Some(form.remark(prompt)?).filter(|text| !text.is_empty() && !text.eq_ignore_ascii_case(NONE)))
}

/// Whether the command has a time in it, which means nothing without a zone.
pub fn gives_a_date(command: ClubCommand, values: &[Value]) -> bool {
    let typed = match (command, values) {
        (ClubCommand::Deadline, [_, Value::Text(typed)]) => typed,
        (ClubCommand::Fixture, [_, detail, Value::Text(typed)]) if *detail == schedule::Detail::Date.value() => typed,
        _ => return false,
    };
    !typed.eq_ignore_ascii_case(NONE)
}
