//! What the organizer may do that no rule provides for, and the look ahead.
//!
//! An overruling is a form that changes a copy of the state. The rule set then tidies whatever depended on the
//! change, and the copy replaces the position only if it passes the check that a save must pass.

mod edit;
mod examples;
mod fields;
mod forecast;
mod members;
mod odds;
mod options;
mod reading;
mod revision;
mod ruling;

pub use super::progress::Stage;
pub use examples::{matters, usual_start};
pub use fields::{Change, Either, among, numbered, yes_or_no};
pub use forecast::{Forecast, Outlook, Prospect};
pub use members::cluster;
pub(super) use members::{admit, withdraw};
pub use odds::{Fork, Odds, percent};
pub use reading::read;
pub use ruling::Ruling;

use super::{
    BattleId, Choice, FactionId, Form, Halt, Listed, Pick, Refusal, Rules, Sequel, Term, Value, Viewer, Whole, World,
    form::checked_remark, play::Play, say, terms,
};
use crate::map::SectionId;
use revision::Revision;

/// Opens the last prompt, which goes on to say what will change.
const ASKING_WHY: &str = "the reason why";

pub trait Umpire: Rules {
    /// What can be overruled, besides what every rule set has.
    type Matter: Listed;
    /// Its options that can change in mid-campaign.
    type Setting: Listed;

    /// Keys of the saved state below which nothing may be told to everyone.
    const SECRET_KEYS: &'static [&'static str];
    /// Keys of the saved state that keep a step's place, and that `set` must leave alone.
    const FIXED_KEYS: &'static [&'static str];

    /// Asks for the rest of a matter, makes the change and says it. It need not tidy up.
    fn overrule(&mut self, ruling: &mut Ruling<Self>, matter: Self::Matter, form: &mut Form) -> Result<(), Halt>;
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

    /// The games that are still to be played, postponed ones among them. They count for nothing if the campaign ends.
    fn undecided(&self, world: World<Self>) -> Vec<BattleId>;
    /// The organizer ends the campaign. Returns the phases, from this one on, that carry out the recorded results.
    fn wind_up(&mut self, _: World<Self>) -> &'static [Self::Phase] {
        &[]
    }

    /// What may come of the orders that `viewer` can read.
    fn outlook(&self, world: World<Self>, stage: &Stage, viewer: Viewer) -> Outlook;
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
    enum Because {
        Because => Term::connective("because"),
    }
}

/// A checked position to go on from, in place of the present one.
pub(super) struct Overruling<R: Rules> {
    pub play: Play<R>,
    /// What was changed, as a sentence without its full stop that everyone may read.
    pub what: String,
    pub reason: String,
}

/// `overrule MATTER ... because REASON`.
pub(super) fn overrule<R: Whole>(play: &Play<R>, form: &mut Form) -> Result<Overruling<R>, Halt> {
    let mut revision = Revision::of(play, &play.names);
    match form.choose(Choice::<Either<R::Matter, Common>>::any("the matter"))? {
        Either::First(matter) => revision.state.overrule(&mut revision.ruling, matter, form)?,
        Either::Second(Common::Army) => {
            let faction = revision.ruling.faction(form, "the faction")?;
            let army = army_name(form)?;
            revision.ruling.say(say!(form.names, "{} plays {army}", faction));
            revision.state.set_army(play.world(), faction, army);
        }
        Either::Second(Common::Option) => options::form(&mut revision, form)?,
        Either::Second(Common::Set) => edit::form(&mut revision, form)?,
    }
    conclude(revision, form, None)
}

/// What follows the matter with this id.
pub(super) fn sequel_of<R: Whole>(matter: &str) -> Sequel {
    let matters = Either::<R::Matter, Common>::all();
    let sequel = matters.iter().find_map(|known| match known.value() {
        Value::Term(term) if term.id == matter => Some(term.sequel),
        _ => None,
    });
    sequel.unwrap_or(Sequel::Plain)
}

fn army_name(form: &mut Form) -> Result<String, Halt> {
    form.text("the army's name", Some("Mercenaries"))
}

/// Checks the revision, shows what it comes to, and asks why. With a `usual` reason, none need be given.
fn conclude<R: Whole>(revision: Revision<R>, form: &mut Form, usual: Option<&str>) -> Result<Overruling<R>, Halt> {
    let (play, what) = revision.finish()?;
    form.choose(Choice::<Because>::any("the word before the reason"))?;
    let typed = form.line(&format!("{ASKING_WHY} {what}"), usual)?;
    match checked_remark("the reason", &typed)? {
        reason if reason.is_empty() => {
            Err(Refusal::Unreadable("the reason is empty; everyone will read it, so say why".into()).into())
        }
        reason => Ok(Overruling { play, what, reason }),
    }
}
