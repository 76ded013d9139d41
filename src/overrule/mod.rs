//! What the organizer may do that no rule provides for.
//!
//! An overruling is a form that changes a copy of the state. The rule set then tidies whatever depended on the
//! change, and the copy replaces the position only if it passes the check that a save must pass.

mod common;
mod edit;
mod examples;
mod fields;
mod house;
mod members;
mod options;
mod reading;
mod revision;
mod ruling;

pub(crate) use common::Common;
pub(crate) use examples::{help_page, usual_start};
pub use fields::{Change, Either, YesNo, among, choose_battle, yes_or_no};
pub(crate) use house::changes as house_changes;
pub use members::cluster;
pub(crate) use reading::read;
pub use ruling::Ruling;

use crate::{
    engine::{LoggedEvent, Position, Viewer, World, alliances::Alliances},
    form::{BattleId, Choice, ClubCommand, Form, Halt, Refusal, Term, checked_remark, terms, unreadable},
    map::SectionId,
    names::FactionId,
};
use revision::Revision;

/// One kind of overruling: its word, and the form that makes the change and returns it in words. It need not tidy up.
pub type Kind<R> = (Term, fn(&mut R, &mut Ruling<R>, &mut Form) -> Result<String, Halt>);

type DrawnStart<R> = fn(&mut R, World<R>, FactionId) -> Result<(), Refusal>;

/// A rule set says how its state is changed; the forms and their sentences are the same for all.
pub trait Overrule: Alliances {
    /// Keys of the saved state that keep a step's place, and that `set` must leave alone.
    const FIXED_KEYS: &'static [&'static str] = &[];
    /// Where the dice can pick a newcomer's start: enrols one whose start is still to be drawn.
    const DRAWN_START: Option<DrawnStart<Self>> = None;

    /// What can be overruled, besides what every rule set has.
    fn kinds() -> Vec<&'static Kind<Self>> {
        Vec::new()
    }

    fn set_owner(&mut self, at: SectionId, owner: Option<FactionId>);

    /// The battles that can still be given another result, or be called off.
    fn open_to_ruling(&self, ruling: &Ruling<Self>) -> Result<Vec<BattleId>, Refusal> {
        Ok(ruling.panes.battles.iter().map(|battle| battle.id).collect())
    }

    /// The phase whose form takes an overruled result.
    fn result_phase(ruling: &Ruling<Self>) -> Result<Self::Phase, Refusal> {
        Ok(ruling.world.phase)
    }

    /// Calls a battle off, and returns what that came to.
    fn cancel(&mut self, ruling: &mut Ruling<Self>, battle: BattleId, form: &mut Form) -> Result<String, Halt>;
    /// Where the rule set's own options fix the campaign's length.
    fn last_turn(&self) -> Option<u32> {
        None
    }
    fn set_army(&mut self, world: World<Self>, faction: FactionId, name: String);
    /// The army with a special rule that `name`, which has none, may have been meant as.
    fn army_meant(_: World<Self>, _name: &str) -> Option<String> {
        None
    }

    /// Whether a faction could start in a section, or else why not. The state may not know the faction yet.
    fn may_start(&self, _: World<Self>, _: FactionId, _: SectionId) -> Result<(), String> {
        Ok(())
    }
    /// Gives a start to a newcomer, or to a faction that was out.
    fn admit(&mut self, ruling: &mut Ruling<Self>, faction: FactionId, at: SectionId);
    /// Puts a faction out. Its land goes to `heir`, or turns neutral.
    fn withdraw(&mut self, faction: FactionId, heir: Option<FactionId>);

    /// The house rules are about to change, so open battles must keep whatever their sheets still look up.
    fn keep_sheets(&mut self, _: World<Self>) {}
    /// Brings orders, battles and books into line with all that has changed since `before`, or refuses the change.
    ///
    /// What it says is public, so whether an order lapses must not depend on what the order is.
    fn tidy(&mut self, _: &mut Ruling<Self>, _before: &Self) -> Result<(), Refusal> {
        Ok(())
    }
}

terms! {
    /// It closes the fields, so that a slip in an optional one cannot pass for the start of the reason.
    pub(crate) enum Because {
        Because => Term::connective("because"),
    }
}

/// Asks for an overruling that tells `viewer` no secret. Returns the checked position that it leads to.
pub(crate) fn form<R: Overrule>(
    position: &Position<R>,
    command: ClubCommand,
    viewer: Viewer,
    form: &mut Form,
) -> Result<Position<R>, Halt> {
    match command {
        ClubCommand::Admit => members::admit(position, viewer, form),
        ClubCommand::Withdraw => members::withdraw(position, viewer, form),
        _ => common::overrule(position, viewer, form),
    }
}

pub(crate) fn army_name(form: &mut Form) -> Result<String, Halt> {
    form.text("the army's name", Some("Mercenaries"))
}

/// Checks the revision, shows what it comes to, and asks why. With a `usual` reason, none need be given.
pub(crate) fn conclude<R: Overrule>(
    revision: Revision<R>,
    form: &mut Form,
    usual: Option<&str>,
) -> Result<Position<R>, Halt> {
    let (mut position, what) = revision.finish()?;
    form.choose(Choice::<Because>::any("the word before the reason"))?;
    let typed = form.line(&format!("the reason why {what}"), usual)?;
    match checked_remark("the reason", &typed)? {
        reason if reason.is_empty() => unreadable("the reason is empty; everyone will read it, so say why"),
        reason => {
            position.events.insert(0, LoggedEvent::Overruled { what, reason });
            Ok(position)
        }
    }
}
