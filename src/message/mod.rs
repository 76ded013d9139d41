//! Orders as people write them: a message, a thread or a table.
//!
//! A line goes through `layout` (markup, old text, cells), `words` (what each stands for), `clauses` (who is told what,
//! and whether anything hedges that) and `resolve` (the legal order that the words point to). `conversation` carries the
//! `context` from line to line. `review` then looks back over the whole, and the message is read again if that changes
//! any line. A line is kept whole, refused with a reason and the likeliest order, or holds no order. A line that
//! tells how a game ended is read by `results` instead.

mod byline;
mod clauses;
mod context;
mod conversation;
mod layout;
mod notes;
mod order_form;
mod reading;
mod resolve;
mod results;
mod retraction;
mod review;
pub mod stamp;
mod words;

pub use reading::{Fate, Kept, Passed, ReadLine, Reading};

use crate::{
    form::{Actor, Issued, Refusal},
    history::Campaign,
    names::FactionId,
};
use conversation::{Conversation, Pass};
use itertools::Itertools;
use layout::Outline;
use order_form::with_faction_sign;
use resolve::Resolver;
use review::Review;
use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};
use words::{Gazetteer, Scene};

/// The most that a message may hold, as UTF-8.
pub const MOST_BYTES: usize = 1 << 20;
/// The most lines, and the most orders, that a message may hold.
pub const MOST_LINES: usize = 10_000;

/// The refusal of a message that is over [`MOST_BYTES`] or [`MOST_LINES`].
pub fn too_long() -> Refusal {
    Refusal::Unreadable(format!(
        "the message is too long: the limit is {} MB and {MOST_LINES} lines or orders; send it in parts",
        MOST_BYTES >> 20
    ))
}

fn unreadable<T>(reason: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal::Unreadable(reason.into()))
}

/// How `text` would be read. Nothing changes.
///
/// With a `sender`, lines need not name that faction and cannot order another. A general is always the sender.
pub fn read(campaign: &Campaign, issued: Issued, text: &str, sender: Option<FactionId>) -> Result<Reading, Refusal> {
    read_with(&Options { sender, ..Options::default() }, campaign, issued, text)
}

/// Where a text comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Origin {
    /// A message, whose writer is not at hand: small typos are corrected, and chatter is passed over.
    #[default]
    Sent,
    /// Words that were typed just now, and are better fixed by the one who typed them.
    Typed,
}

/// How to read a text. Lines are counted from 1.
#[derive(Debug, Clone, Default)]
pub struct Options {
    pub origin: Origin,
    pub sender: Option<FactionId>,
    /// The senders of single lines, in a thread.
    pub senders: BTreeMap<usize, FactionId>,
    /// The lines whose likeliest orders are to be given, if they are refused.
    pub confirmed: BTreeSet<usize>,
    /// Lines may change what generals have ordered in their seats.
    pub replaces_seats: bool,
}

/// As [`read`], with options.
pub fn read_with(options: &Options, campaign: &Campaign, issued: Issued, text: &str) -> Result<Reading, Refusal> {
    if text.len() > MOST_BYTES {
        return Err(too_long());
    }
    let text = crate::text::unify_line_ends(text);
    if text.lines().nth(MOST_LINES).is_some() {
        return Err(too_long());
    }
    let text = layout::unwrapped(text.lines());
    let text: Vec<&str> = text.iter().map(String::as_str).collect();
    if campaign.game().is_over() {
        return Err(Refusal::Over);
    }
    let sender = match issued.by {
        Actor::Organizer => options.sender,
        Actor::Faction(faction) => Some(faction),
        Actor::Spectator => return Err(Refusal::Forbidden),
    };
    let names = campaign.game().names();
    let signed = text.iter().map(|line| with_faction_sign(line, names)).collect_vec();
    let signed = signed.iter().map(|line| &**line).collect_vec();
    let outline = Outline::of(&text, &signed, names);
    let known = Gazetteer::new(names, options.origin == Origin::Sent);
    let scene = Rc::new(Scene::new(&known, &campaign.forms_for(issued.by), issued.by.viewer(campaign.game())));
    let pass = |review: &Review| {
        Conversation::read(Resolver::new(campaign, issued, sender), Rc::clone(&scene), &outline, options, review)
    };
    let mut review = Review::default();
    let mut latest = pass(&review)?;
    review.by_number = review::by_number(&latest.lines, &latest.traces, &latest.view);
    if !review.by_number.is_empty() {
        latest = pass(&review)?;
    }
    // What is left must be legal without the lines that turn out not to stand.
    review.verdicts = review::verdicts(&latest.lines, &latest.traces);
    if !review.verdicts.is_empty() {
        latest = pass(&review)?;
    }
    let Pass { mut lines, traces, view } = latest;
    notes::add(&mut lines, &traces, &review, &view);
    Ok(Reading { lines, turn: campaign.game().turn() })
}
