//! Everything that can happen in Conquest, and how it reads.

use crate::{
    house::{
        grade::{DRAW, WIN},
        spoils::{Reward, Spoil},
    },
    rules::prelude::*,
    text::count,
};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Event {
    RolledOff { order: Vec<FactionId> },
    Started { player: FactionId, land: Vec<SectionId> },
    Alliance { pair: [FactionId; 2], allied: bool },
    Income { player: FactionId, gold: u32, rolled: Vec<Face> },
    Announced { battle: u32, players: [FactionId; 2], is_challenge: bool },
    Bye { player: FactionId },
    Sized { battle: u32, size: u32 },
    Spent { battle: u32, player: FactionId, gold: u32, earlier: u32 },
    Result { battle: u32, players: [FactionId; 2], outcome: Outcome, grade: Option<String>, uncounted: Vec<FactionId> },
    Late { battle: u32 },
    Off { battle: u32, players: [FactionId; 2], refunds: [u32; 2] },
    Earned { player: FactionId, reward: Reward, opponent: Option<FactionId> },
    Bought(Purchase),
    Tried { player: FactionId, rival: FactionId, at: SectionId, needed: String, totals: Vec<Face>, won: bool },
    Lapsed { player: FactionId, left: Reward },
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Purchase {
    pub player: FactionId,
    pub spoil: Spoil,
    pub price: u32,
    pub at: Option<SectionId>,
    pub rival: Option<FactionId>,
    pub item: Option<String>,
    pub gold: u32,
}

impl crate::engine::Event for Event {
    fn weight(&self) -> Weight {
        match self {
            Self::Started { .. } | Self::Alliance { .. } | Self::Bought(_) | Self::Tried { .. } => Weight::Notable,
            Self::Income { .. } | Self::Bye { .. } | Self::Late { .. } | Self::Off { .. } | Self::Lapsed { .. } => {
                Weight::Detail
            }
            _ => Weight::Routine,
        }
    }

    fn result(&self) -> Option<(BattleId, Outcome)> {
        if let Self::Result { battle, outcome, .. } = *self {
            Some((BattleId::Numbered(battle), outcome))
        } else {
            None
        }
    }

    fn gains(&self) -> Vec<(FactionId, SectionId)> {
        match *self {
            Self::Started { player, ref land } => land.iter().map(|&at| (player, at)).collect(),
            Self::Bought(Purchase { player, spoil: Spoil::Claim | Spoil::Take, at: Some(at), .. })
            | Self::Tried { player, at, won: true, .. } => vec![(player, at)],
            _ => Vec::new(),
        }
    }

    fn tell(&self, names: &Names) -> (&'static str, String) {
        match self {
            Self::RolledOff { order } => ("C2", say!(names, "The order of the draft is {}.", order)),
            Self::Started { player, land } => ("C2", say!(names, "{} starts with {}.", player, land)),
            Self::Alliance { pair, allied } => ("C3", Relation::ally_if(*allied).sentence(*pair, names)),
            Self::Income { player, gold, rolled } => {
                let rolled =
                    if rolled.is_empty() { String::new() } else { format!(" (rolled {})", rolled.iter().join(", ")) };
                ("C8", say!(names, "The buildings of {} bring {gold} gold{rolled}.", player))
            }
            Self::Announced { battle, players: [first, second], is_challenge } => {
                let meets = if *is_challenge { "challenges" } else { "is drawn against" };
                ("C3", say!(names, "Battle {battle}: {} {meets} {}.", first, second))
            }
            Self::Bye { player } => ("C3", say!(names, "{} has a bye.", player)),
            Self::Sized { battle, size } => ("C4", format!("Battle {battle} is played at {size} points.")),
            Self::Spent { battle, player, gold, earlier } => {
                let instead = if *earlier > 0 { format!(", in place of {earlier}") } else { String::new() };
                ("C4", say!(names, "{} spends {gold} gold on battle {battle}{instead}.", player))
            }
            Self::Result { battle, players, outcome, grade, uncounted } => {
                let grade = grade.as_ref().filter(|grade| ![WIN, DRAW, FORFEIT.id].contains(&grade.as_str()));
                let grade = grade.map(|grade| format!(" ({grade})")).unwrap_or_default();
                let what = match *outcome {
                    Outcome::Won { winner: Some(winner), by } => {
                        let loser = players[usize::from(players[0] == winner)];
                        say!(names, "{} beat {}", winner, loser) + Manner::words(by)
                    }
                    Outcome::Postponed => say!(names, "{} keep their game for the next round", players),
                    _ => say!(names, "{} drew", players),
                };
                let extra = say!(names, " It earns {} nothing, as earlier games of the round count first.", uncounted);
                let extra = if uncounted.is_empty() || *outcome == Outcome::Postponed { "" } else { &extra };
                ("C5", format!("Battle {battle}: {what}{grade}.{extra}"))
            }
            Self::Late { battle } => ("C3", format!("Battle {battle} counts in the next round, if there is one.")),
            Self::Off { battle, players, refunds } => {
                let refund = if *refunds == [0, 0] { "" } else { " The gold is given back." };
                ("C3", say!(names, "Battle {battle} between {} was not played, and is off.{refund}", players))
            }
            Self::Earned { player, reward, opponent } => {
                let cause = opponent.map_or("for the bye".into(), |opponent| say!(names, "against {}", opponent));
                ("C5", say!(names, "{} earned {reward} {cause}.", player))
            }
            Self::Bought(Purchase { player, spoil, price, at, rival, item, gold }) => {
                let place = at.map(|at| names.map.title(at)).unwrap_or_default();
                let rival = rival.map(|rival| rival.name(names)).unwrap_or_default();
                let item = item.as_deref().unwrap_or_default();
                let what = match spoil {
                    Spoil::Claim => format!("claimed {place}"),
                    Spoil::Take => format!("took {place} from {rival}"),
                    Spoil::Build => format!("built the {item} of {place}"),
                    Spoil::Demolish => format!("pulled down the {item} of {place}, which belongs to {rival},"),
                    Spoil::Raid => format!("raided {gold} gold from {rival}"),
                    _ if *gold > 0 => format!("bought {item}, which brought {gold} gold,"),
                    _ => format!("bought {item}"),
                };
                ("C6", format!("{} {what} for {}.", player.name(names), count(*price as usize, "credit")))
            }
            Self::Tried { player, rival, at, needed, totals, won } => {
                let (took, place) = (if *won { "took" } else { "failed to take" }, names.map.title(*at));
                let dice = format!("rolled {}, and needed {needed}", totals.iter().join(", then "));
                let dice = if totals.is_empty() { "no roll was needed" } else { &dice };
                ("C7", say!(names, "{} {took} {place} from {}: {dice}.", player, rival))
            }
            Self::Lapsed { player, left } => ("C6", say!(names, "{} left {left} unused.", player)),
        }
    }
}
