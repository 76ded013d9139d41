//! The commands that every rule set has besides orders, answers and results.

use super::{Player, Seal, StandIn, Task, people, proposals, schedule, settle};
use crate::engine::{BattleId, Choice, FactionId, Form, Halt, Issued, Refusal, Term, Whole, play::Play, terms, umpire};

/// Clears a deadline, a contact or a part of a fixture.
const NONE: &str = "none";

terms! {
    pub enum Chore {
        Deadline => Term::new("deadline", "set or clear the deadline for orders or games"),
        Fixture => Term::new("fixture", "note a battle's agreed date, its players, or a remark").also(&["schedule"]),
        Settle => Term::new("settle", "settle games that were not played"),
        Confirm => Term::new("confirm", "confirm a proposed result or alliance"),
        Decline => Term::new("decline", "turn a proposal down, or take it back"),
        Overrule => Term::new("overrule", "change the position by hand, with a reason"),
        Player => Term::new("player", "name a player of a faction"),
        Contact => Term::new("contact", "note how to reach a player"),
        Leave => Term::new("leave", "take a player off the list"),
        HandOver => Term::new("hand-over", "give a faction to another player"),
        Away => Term::new("away", "mark a faction absent: standing orders or a bot stand in").also(&["absent"]),
        Back => Term::new("back", "an absent faction is back").also(&["present"]),
        Admit => Term::new("admit", "a faction joins late"),
        Withdraw => Term::new("withdraw", "a faction leaves the campaign"),
        Ready => Term::new("ready", "a faction is done with this phase"),
        Unready => Term::new("unready", "a faction is not done after all"),
        Seal => Term::new("seal", "hide the generals' secrets from yourself"),
        Unseal => Term::new("unseal", "see the secrets again; this goes on the record"),
        Zone => Term::new("zone", "set the campaign's time zone"),
    }
}

/// A chore whose form is filled.
pub enum Errand<R: crate::engine::Rules> {
    Overruling(Box<umpire::Overruling<R>>),
    Zone(String),
    Deadline(Task, Option<String>),
    Fixture(BattleId, schedule::Detail, Option<String>),
    Settle(settle::Games, settle::Settlement),
    Proposal { number: u32, confirmed: bool },
    Player { player: Player, alone: bool },
    Contact(String, Option<String>),
    Leave(String),
    Absence(FactionId, Option<StandIn>),
    Ready(FactionId, bool),
    Seal(Option<Seal>),
}

impl<R: Whole> Play<R> {
    pub(in crate::engine) fn chore_form(&self, chore: Chore, form: &mut Form) -> Result<Errand<R>, Halt> {
        let overruling = |made| Errand::Overruling(Box::new(made));
        let club = &self.progress.club;
        Ok(match chore {
            Chore::Overrule => overruling(umpire::overrule(self, form)?),
            Chore::Admit => overruling(umpire::admit(self, form)?),
            Chore::Withdraw => overruling(umpire::withdraw(self, form)?),
            Chore::Zone => Errand::Zone(schedule::zone_form(form)?),
            Chore::Deadline => schedule::deadline_form(form)?,
            Chore::Fixture => schedule::fixture_form(&self.battles(), form)?,
            Chore::Settle => settle::form(self, &self.games_to_play(), form)?,
            Chore::Confirm | Chore::Decline => {
                Errand::Proposal { number: proposals::form(club, form)?, confirmed: chore == Chore::Confirm }
            }
            Chore::Player | Chore::HandOver => people::player_form(club, chore == Chore::HandOver, form)?,
            Chore::Contact => Errand::Contact(people::known_player(club, form)?, remark(form, "the contact")?),
            Chore::Leave => Errand::Leave(people::known_player(club, form)?),
            Chore::Away => self.absence_form(form)?,
            Chore::Back => {
                let absent = offered(club.absent.keys().copied(), "no faction is marked absent")?;
                Errand::Absence(form.choose(Choice::new("the faction", absent))?, None)
            }
            Chore::Ready | Chore::Unready => Errand::Ready(any_faction(form)?, chore == Chore::Ready),
            Chore::Seal if club.seal.is_some() => {
                return Err(Refusal::NotNow("the orders are sealed already".into()).into());
            }
            Chore::Seal => {
                let own =
                    form.maybe("I play none", Choice::new("the faction that you play", self.names.faction_ids()))?;
                Errand::Seal(Some(Seal { own }))
            }
            Chore::Unseal => {
                club.seal.map(|_| Errand::Seal(None)).ok_or(Refusal::NotNow("the orders are not sealed".into()))?
            }
        })
    }

    /// Refuses the errand with no change, or does it.
    pub(in crate::engine) fn run_errand(&mut self, errand: Errand<R>, issued: Issued) -> Result<(), Refusal> {
        match errand {
            Errand::Overruling(overruling) => {
                let umpire::Overruling { play, what, reason } = *overruling;
                *self = play;
                self.events.insert(0, crate::engine::event::Happening::Overruled { what, reason });
            }
            Errand::Zone(zone) => self.set_zone(zone),
            Errand::Deadline(task, when) => self.set_deadline(task, when, issued.at)?,
            Errand::Fixture(battle, detail, text) => self.arrange(battle, detail, text, issued.at)?,
            Errand::Settle(games, settlement) => self.settle(games, settlement, issued)?,
            Errand::Proposal { number, confirmed } => self.decide(number, confirmed, issued)?,
            Errand::Player { player, alone } => self.enrol(player, alone),
            Errand::Contact(name, contact) => self.note_contact(name, contact),
            Errand::Leave(name) => self.strike(name),
            Errand::Absence(faction, stand_in) => self.mark_absence(faction, stand_in),
            Errand::Ready(faction, ready) => self.mark_ready(faction, ready),
            Errand::Seal(seal) => self.set_seal(seal),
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
