//! The lines that an order page puts around its message. They say which campaign, turn and phase it was made for.

use crate::{history::Campaign, text::fold};
use itertools::Itertools;

const OPENING: &str = "Order page ";
/// The last line of an order page's message.
pub const LAST_LINE: &str = "End of order page";

/// The first line of an order page's message, as in `Order page 2656ff29, turn 7, orders: "Winter War"`.
pub fn first_line(campaign: &Campaign) -> String {
    let game = campaign.game();
    // A general posts this, so nothing in the name may be a mention or markup.
    let name = campaign.name.split(|c: char| !c.is_alphanumeric() && c != '\'').filter(|word| !word.is_empty());
    format!("{OPENING}{}, turn {}, {}: \"{}\"", campaign.mark(), game.turn(), game.phase(), name.format(" "))
}

pub(super) fn is_last_line(line: &str) -> bool {
    line.contains(LAST_LINE) && fold(line) == fold(LAST_LINE)
}

/// A first line, as it was found.
pub(super) struct Stamp<'a> {
    /// What a chat has put before it.
    pub before: &'a str,
    mark: &'a str,
    turn: u32,
    phase: &'a str,
    name: &'a str,
}

impl<'a> Stamp<'a> {
    pub fn in_line(line: &'a str) -> Option<Self> {
        let (before, rest) = line.split_once(OPENING)?;
        let (mark, rest) = rest.split_once(", turn ")?;
        let (turn, rest) = rest.split_once(", ")?;
        let (phase, name) = rest.split_once(':')?;
        let is_mark = mark.chars().all(|c| c.is_ascii_hexdigit());
        is_mark.then_some(Self { before, mark, turn: turn.parse().ok()?, phase, name })
    }

    /// Whether its page is for the phase that `campaign` is in.
    pub fn check(&self, campaign: &Campaign) -> Result<(), String> {
        let (turn, phase) = (campaign.game().turn(), campaign.game().phase());
        let (made_for, now) = if self.mark != campaign.mark() {
            ("another campaign".into(), format!("this one is {}", campaign.name))
        } else if self.turn != turn {
            (format!("turn {}", self.turn), format!("the campaign is in turn {turn}"))
        } else if self.phase != phase {
            ("another phase".into(), format!("turn {turn} is in its {phase} phase"))
        } else {
            return Ok(());
        };
        Err(format!("this is from an order page for {made_for}, and {now}; use the latest page"))
    }

    /// Whether more than the campaign's name follows. A mail may have moved the name's end to the next line.
    pub fn runs_on(&self, campaign: &Campaign) -> bool {
        !fold(&campaign.name).starts_with(&fold(self.name))
    }
}
