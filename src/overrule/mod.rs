//! What the organizer may do that no rule provides for, and the look ahead.
//!
//! An overruling is a form that changes a copy of the state. The rule set then tidies whatever depended on the
//! change, and the copy replaces the position only if it passes the check that a save must pass.

mod edit;
mod examples;
mod fields;
mod members;
mod options;
mod reading;
mod revision;
mod ruling;

pub(crate) use examples::{help_page, usual_start};
pub use fields::{Change, Either, among, numbered, yes_or_no};
pub use members::cluster;
pub(crate) use reading::read;
pub use ruling::Ruling;

use crate::{
    engine::{LoggedEvent, Position, Rules, Stage, Viewer, World},
    forecast::Forecast,
    form::{Choice, ClubCommand, Form, Halt, Listed, Pick, Refusal, Sequel, Term, Value, checked_remark, terms},
    map::SectionId,
    names::{FactionId, say},
};
use revision::Revision;

pub trait Overrule: Rules {
    /// What can be overruled, besides what every rule set has.
    type OverruleKind: Listed;
    /// Its options that can change in mid-campaign.
    type Setting: Listed;

    /// Keys of the saved state below which nothing may be told to everyone.
    const SECRET_KEYS: &'static [&'static str];
    /// Keys of the saved state that keep a step's place, and that `set` must leave alone.
    const FIXED_KEYS: &'static [&'static str];

    /// Asks for the rest of a matter, makes the change and says it. It need not tidy up.
    fn overrule(&mut self, ruling: &mut Ruling<Self>, matter: Self::OverruleKind, form: &mut Form) -> Result<(), Halt>;
    /// Asks for an option's value and sets it. Returns the value in words.
    fn adjust(&mut self, world: World<Self>, setting: Self::Setting, form: &mut Form) -> Result<String, Halt>;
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
    fn may_start(&self, world: World<Self>, faction: FactionId, at: SectionId) -> Result<(), String>;
    /// Gives a start to a newcomer, or to a faction that was out.
    fn admit(&mut self, ruling: &mut Ruling<Self>, faction: FactionId, at: SectionId);
    /// Puts a faction out. Its land goes to `heir`, or turns neutral.
    fn withdraw(&mut self, ruling: &mut Ruling<Self>, faction: FactionId, heir: Option<FactionId>);

    /// Brings orders, battles and books into line with all that has changed since `before`, or refuses the change.
    ///
    /// What it says is public, so whether an order lapses must not depend on what the order is.
    fn tidy(&mut self, ruling: &mut Ruling<Self>, before: &Self) -> Result<(), Refusal>;

    /// What may come of the orders that `viewer` can read.
    fn forecast(&self, world: World<Self>, stage: &Stage, viewer: Viewer) -> Forecast;
}

terms! {
    /// The matters that every rule set has.
    enum Common {
        Army => Term::new("army", "the army that a faction plays").also(&["race"]),
        Option => Term::new("option", "an option of the campaign").also(&["setting"]),
        Set => Term::new("set", "anything else, by its path in the save").before(Sequel::Secret),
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
        _ => overrule(position, viewer, form),
    }
}

/// `overrule KIND ... because REASON`.
fn overrule<R: Overrule>(position: &Position<R>, viewer: Viewer, form: &mut Form) -> Result<Position<R>, Halt> {
    let mut revision = Revision::of(position, &position.names, viewer);
    match form.choose(Choice::<Either<R::OverruleKind, Common>>::any("the matter"))? {
        Either::First(matter) => revision.state.overrule(&mut revision.ruling, matter, form)?,
        Either::Second(Common::Army) => {
            let faction = revision.ruling.faction(form, "the faction")?;
            let army = army_name(form)?;
            revision.ruling.say(say!(form.names, "{} plays {army}", faction));
            revision.state.set_army(position.world(), faction, army);
        }
        Either::Second(Common::Option) => options::form(&mut revision, form)?,
        Either::Second(Common::Set) => edit::form(&mut revision, form)?,
    }
    conclude(revision, form, None)
}

/// What follows the matter with this id.
pub(crate) fn sequel_of<R: Overrule>(matter: &str) -> Sequel {
    let matters = Either::<R::OverruleKind, Common>::all();
    let sequel = matters.iter().find_map(|known| match known.value() {
        Value::Term(term) if term.id == matter => Some(term.sequel),
        _ => None,
    });
    sequel.unwrap_or(Sequel::Plain)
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
        reason if reason.is_empty() => {
            Err(Refusal::Unreadable("the reason is empty; everyone will read it, so say why".into()).into())
        }
        reason => {
            position.events.insert(0, LoggedEvent::Overruled { what, reason });
            Ok(position)
        }
    }
}
