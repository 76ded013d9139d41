//! What the club's commands did, in words.

use super::{Noun, Proposal, Task, schedule::Detail, stand_in::Cover};
use crate::{
    dice::Face,
    engine::{Audience, Weight, asked_of},
    form::Terms,
    names::{FactionId, Names, PieceId, say},
};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ClubEvent {
    ZoneSet {
        zone: String,
    },
    DeadlineSet {
        task: Task,
        when: Option<String>,
    },
    Arranged {
        battle: String,
        detail: Detail,
        text: Option<String>,
    },
    /// Each band is a side and its highest face.
    RolledFor {
        battle: String,
        bands: Vec<(String, Face)>,
        face: Face,
    },
    Enrolled {
        faction: FactionId,
        name: String,
    },
    HandedOver {
        faction: FactionId,
        name: String,
    },
    /// A player of this faction is about to be given another.
    ChangedSides {
        faction: FactionId,
        name: String,
    },
    ContactNoted {
        name: String,
    },
    Left {
        name: String,
    },
    PieceNoted {
        piece: PieceId,
        name: Option<String>,
        player: Option<String>,
    },
    /// Without the text, so that a report's list of events does not keep one that was taken back.
    Posted {
        battle: Option<String>,
        posted: bool,
    },
    Renamed {
        usual: String,
        own: Option<Noun>,
    },
    Absence {
        faction: FactionId,
        cover: Option<Cover>,
    },
    StoodIn {
        faction: FactionId,
        cover: Cover,
    },
    StandingOrderLapsed {
        faction: FactionId,
        order: String,
        reason: String,
    },
    Ready {
        faction: FactionId,
        ready: bool,
    },
    Proposed(Proposal),
    Decided {
        proposal: Proposal,
        confirmed: bool,
        by: Option<FactionId>,
    },
    Sealed {
        own: Option<FactionId>,
    },
    Unsealed {},
    OrdersClosed {
        hash: String,
        witness: Option<FactionId>,
    },
    WordGiven {
        witness: FactionId,
        word: String,
    },
    PassedOver {
        silent: FactionId,
        next: FactionId,
    },
}

impl ClubEvent {
    pub fn audience(&self) -> Audience {
        match self {
            Self::StandingOrderLapsed { faction, .. } => Audience::Only(*faction),
            Self::Proposed(proposal) | Self::Decided { proposal, .. } => {
                Audience::Parties(proposal.by, proposal.to.first().copied())
            }
            _ => Audience::Everyone,
        }
    }

    pub fn weight(&self) -> Weight {
        match self {
            Self::Unsealed {} => Weight::Headline,
            Self::HandedOver { .. } | Self::RolledFor { .. } => Weight::Notable,
            _ => Weight::Routine,
        }
    }

    pub fn tell(&self, names: &Names) -> String {
        match self {
            Self::ZoneSet { zone } => format!("The campaign's time zone is {zone}."),
            Self::DeadlineSet { task, when: Some(when) } => format!("The {} are due by {when}.", task.id()),
            Self::DeadlineSet { task, when: None } => format!("The {} have no deadline.", task.id()),
            Self::Arranged { battle, detail, text: None } => format!("Battle {battle} has no {}.", detail.id()),
            Self::Arranged { battle, detail, text: Some(text) } => format!("Battle {battle}, {}: {text}", detail.id()),
            Self::RolledFor { battle, bands, face } => {
                let lowest = [1].into_iter().chain(bands.iter().map(|(_, top)| top.saturating_add(1)));
                let bands =
                    bands.iter().zip(lowest).map(|((side, top), low)| format!("{side} on {low}-{top}")).join(", ");
                format!("By house rule, battle {battle} is settled by a D100 weighted by points ({bands}): {face}.")
            }
            Self::Enrolled { faction, name } => say!(names, "{name} plays {}.", faction),
            Self::HandedOver { faction, name } => say!(names, "{name} takes over {}.", faction),
            Self::ChangedSides { faction, name } => say!(names, "{name} leaves {}.", faction),
            Self::ContactNoted { name } => format!("The contact of {name} is noted."),
            Self::Left { name } => format!("{name} no longer plays."),
            Self::PieceNoted { piece, name, player } => {
                let name = name.as_ref().map(|name| format!("called {name}"));
                match name.into_iter().chain(player.as_ref().map(|player| format!("played by {player}"))).join(", and ")
                {
                    what if what.is_empty() => say!(names, "{} has no name or player of its own.", piece),
                    what => say!(names, "{} is {what}.", piece),
                }
            }
            Self::Posted { battle: None, posted: true } => "This turn's announcement is noted.".into(),
            Self::Posted { battle: None, posted: false } => "This turn has no announcement.".into(),
            Self::Posted { battle: Some(battle), posted: true } => format!("{battle} has its story."),
            Self::Posted { battle: Some(battle), posted: false } => format!("{battle} has no story."),
            Self::Renamed { usual, own: Some(Noun { one, many }) } => {
                format!("The reports say {one} and {many} for `{usual}`.")
            }
            Self::Renamed { usual, own: None } => format!("The reports say `{usual}` again."),
            Self::Absence { faction, cover: None } => say!(names, "{} is back.", faction),
            Self::Absence { faction, cover: Some(cover) } => {
                say!(names, "{} is absent: ", faction) + cover.term().help + "."
            }
            Self::StoodIn { faction, cover: Cover::Bot } => say!(names, "A bot decides for {}.", faction),
            Self::StoodIn { faction, cover: Cover::Orders } => {
                say!(names, "{} is absent; its standing orders apply.", faction)
            }
            Self::StoodIn { faction, cover: Cover::Defaults } => {
                say!(names, "{} is absent; the default applies.", faction)
            }
            Self::StandingOrderLapsed { faction, order, reason } => {
                say!(names, "{}'s standing order \"{order}\" cannot be given: {reason}.", faction)
            }
            Self::Ready { faction, ready: true } => say!(names, "{} is ready.", faction),
            Self::Ready { faction, ready: false } => say!(names, "{} is not ready yet.", faction),
            Self::Proposed(Proposal { number, by, to, words, .. }) => {
                let others = to.iter().map(|other| say!(names, "{} or ", other)).join("");
                say!(names, "{} proposes `{words}`; {others}the organizer can `confirm {number}`.", by)
            }
            Self::Decided { proposal, confirmed, by } => {
                let did = if *confirmed { "confirms" } else { "declines" };
                format!("{} {did} `{}`.", asked_of(*by, names), proposal.words)
            }
            Self::Sealed { own: None } => "The orders are sealed: the organizer sees only who has handed in.".into(),
            Self::Sealed { own: Some(own) } => {
                say!(names, "The orders are sealed: the organizer sees only those of {}.", own)
            }
            Self::Unsealed {} => "The organizer has unsealed the orders.".into(),
            Self::OrdersClosed { hash, witness } => {
                format!("The orders are closed with the hash {hash}. {} is the witness.", asked_of(*witness, names))
            }
            Self::WordGiven { witness, word } => say!(names, "The word of {} is `{word}`.", witness),
            Self::PassedOver { silent, next } => {
                say!(names, "{} is passed over, and {} is the witness.", silent, next)
            }
        }
    }
}
