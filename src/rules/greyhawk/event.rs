//! Everything that can happen in Greyhawk, and how it reads.

use super::{
    movement::March,
    results::{Group, Kind, Report, Verdict},
    state::{Relation, Unit},
};
use crate::{
    dice::Face,
    engine::{self, Audience, BattleId, FactionId, Named, Names, Outcome, Route, Terms, Weight, say},
    map::SectionId,
    text::{and_list, count},
};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Event {
    /// The Capital is first.
    Founded {
        nation: FactionId,
        lands: Vec<(SectionId, u32)>,
        rolled: Vec<Face>,
    },
    NoRoom(FactionId),
    Ordered {
        nation: FactionId,
        order: String,
    },
    Allotted {
        nation: FactionId,
        order: String,
    },
    Paid {
        nation: FactionId,
        income: u64,
        raised: u64,
        banks: u64,
    },
    Moved {
        nation: FactionId,
        march: March,
    },
    /// With its dice, if it had to roll off against other invaders.
    Invaded {
        battle: u32,
        invader: FactionId,
        march: March,
        defender: Option<FactionId>,
        rolled: Vec<Face>,
    },
    Withdrew {
        invader: FactionId,
        at: SectionId,
    },
    CalledUp {
        nation: FactionId,
        at: SectionId,
        points: u32,
    },
    OverCap {
        nation: FactionId,
        at: SectionId,
        excess: u32,
    },
    Recorded {
        battle: u32,
        report: Report,
    },
    Casualties {
        group: Group,
        rolled: Vec<Face>,
        returned: u32,
    },
    Conquered {
        invader: FactionId,
        at: SectionId,
        from: Option<FactionId>,
        bank: u32,
    },
    Retreated {
        nation: FactionId,
        troops: u32,
        from: SectionId,
        to: Option<SectionId>,
    },
    Drew {
        nation: FactionId,
        card: String,
    },
    Discarded {
        nation: FactionId,
        card: String,
    },
    Traded([FactionId; 2]),
    Played {
        nation: FactionId,
        battle: u32,
        card: String,
    },
    Related {
        pair: [FactionId; 2],
        relation: Relation,
    },
    Gave {
        pair: [FactionId; 2],
        points: u32,
    },
    Rostered {
        nation: FactionId,
        name: String,
        unit: Option<Unit>,
    },
    Fell {
        nation: FactionId,
        heir: Option<FactionId>,
        territories: usize,
        banks: u64,
    },
}

impl Unit {
    pub fn words(&self, names: &Names) -> String {
        let rank =
            self.experience.map_or("a Special Character".into(), |experience| format!("{experience} experience"));
        [say!(names, "in {}", self.at), rank].into_iter().chain(self.abilities.clone()).join(", ")
    }
}

impl engine::Event for Event {
    fn audience(&self) -> Audience {
        match self {
            Self::Allotted { nation, .. }
            | Self::Ordered { nation, .. }
            | Self::Drew { nation, .. }
            | Self::Discarded { nation, .. } => Audience::Only(*nation),
            _ => Audience::Everyone,
        }
    }

    fn weight(&self) -> Weight {
        match self {
            Self::Fell { .. } | Self::NoRoom(_) => Weight::Headline,
            Self::Founded { .. }
            | Self::Invaded { defender: Some(_), .. }
            | Self::Withdrew { .. }
            | Self::Retreated { to: None, .. }
            | Self::Drew { .. }
            | Self::Discarded { .. }
            | Self::Played { .. }
            | Self::Related { .. }
            | Self::Gave { .. } => Weight::Notable,
            _ => Weight::Routine,
        }
    }

    fn result(&self) -> Option<(BattleId, Outcome)> {
        let Self::Recorded { battle, report } = self else { return None };
        let outcome = match report.verdict {
            Verdict::Winner | Verdict::Garrison => Outcome::Won { winner: report.winner, forfeit: report.forfeit },
            Verdict::Draw => Outcome::Drawn,
            Verdict::Postpone | Verdict::CallOff => Outcome::Postponed,
        };
        Some((BattleId::Numbered(*battle), outcome))
    }

    fn route(&self) -> Option<Route> {
        let (faction, from, to) = match *self {
            Self::Moved { nation, march: March { from, to, .. } }
            | Self::Invaded { invader: nation, march: March { from, to, .. }, .. }
            | Self::Retreated { nation, from, to: Some(to), .. } => (nation, from, to),
            _ => return None,
        };
        Some(Route { faction, path: vec![from, to], failed: false })
    }

    fn tell(&self, names: &Names) -> (&'static str, String) {
        let place = |at: &SectionId| names.map.title(*at);
        let roll_off = |rolled: &[Face]| {
            if rolled.is_empty() { String::new() } else { format!(" (rolled off {})", rolled.iter().join(" then ")) }
        };
        match self {
            Self::Founded { nation, lands, rolled } => {
                let lands = and_list(lands.iter().map(|(at, troops)| format!("{troops} points in {}", place(at))));
                (
                    "G1",
                    format!(
                        "{}{} starts with {lands}; the first is its Capital.",
                        nation.name(names),
                        roll_off(rolled)
                    ),
                )
            }
            Self::NoRoom(nation) => ("G1", say!(names, "{} finds no three connected territories, and is out.", nation)),
            Self::Ordered { nation, order } => ("G5", say!(names, "{} orders: {order}.", nation)),
            Self::Allotted { nation, order } => ("G4", say!(names, "{} orders: {order}.", nation)),
            Self::Paid { nation, income, raised, banks } => (
                "G4",
                say!(names, "{} earned {income} points and raised {raised} as troops; it has {banks} banked.", nation),
            ),
            Self::Moved { nation, march: March { from, to, troops } } => {
                ("G5", say!(names, "{} moved {troops} points from {} to ", nation, from) + &place(to) + ".")
            }
            Self::Invaded { battle, invader, march: March { from, to, troops }, defender, rolled } => {
                let (to, rolled, holder) = (
                    place(to),
                    roll_off(rolled),
                    defender.map_or_else(|| "neutral".into(), |defender| say!(names, "held by {}", defender)),
                );
                (
                    "G6",
                    say!(
                        names,
                        "Battle {battle}: {} invades {to}, {holder}, with {troops} points from {}{rolled}.",
                        invader,
                        from
                    ),
                )
            }
            Self::Withdrew { invader, at } => ("G7", say!(names, "{} withdraws from {}.", invader, at)),
            Self::CalledUp { nation, at, points } => {
                ("G6", say!(names, "{} called up {points} points from the bank of {}.", nation, at))
            }
            Self::OverCap { nation, at, excess } => {
                ("G3", say!(names, "{} lost {excess} points that were over the cap in {}.", nation, at))
            }
            Self::Recorded { battle, report } => {
                let nations = report.casualties.iter().map(|group| group.nation).unique();
                let fallen = nations
                    .map(|nation| format!("; {} points of {} fell", report.fallen(nation), nation.name(names)))
                    .join("");
                ("G8", format!("Battle {battle}: {}{fallen}.", report.words(names)))
            }
            Self::Casualties { group: Group { nation, kind, models, each }, rolled, returned } => {
                let lost = u64::from(models.saturating_sub(*returned)) * u64::from(*each);
                let how = match kind {
                    Kind::Net => "as entered".into(),
                    Kind::Destroyed => format!("{models} at {each} destroyed with no roll"),
                    _ => format!(
                        "{returned} of {models} {} at {each} returned (rolled {})",
                        kind.id(),
                        rolled.iter().join(" ")
                    ),
                };
                ("G9", say!(names, "{} lost {lost} points: {how}.", nation))
            }
            Self::Conquered { invader, at, from, bank } => {
                let from =
                    from.map_or_else(String::new, |owner| say!(names, " from {}, with its bank of {bank}", owner));
                ("G8", format!("{} took {}{from}.", invader.name(names), place(at)))
            }
            Self::Retreated { nation, troops, from, to: Some(to) } => {
                ("G8", say!(names, "{} brought {troops} points back from {} to {}.", nation, from, to))
            }
            Self::Retreated { nation, troops, from, to: None } => {
                ("G8", say!(names, "{} lost {troops} points that had no way back from {}.", nation, from))
            }
            Self::Drew { nation, card } => ("G11", say!(names, "{} drew the card {card}.", nation)),
            Self::Discarded { nation, card } => ("G11", say!(names, "{} discarded {card}.", nation)),
            Self::Traded([from, to]) => ("G11", say!(names, "{} handed a card to {}.", from, to)),
            Self::Played { nation, battle, card } => {
                ("G11", say!(names, "{} plays {card} in battle {battle}.", nation))
            }
            Self::Related { pair, relation } => ("G12", say!(names, "{} are now ", pair) + relation.term().help + "."),
            Self::Gave { pair: [from, to], points } => {
                ("G12", say!(names, "{} gave {points} points to the Capital of {}.", from, to))
            }
            Self::Rostered { nation, name, unit: Some(unit) } => {
                ("G10", say!(names, "{} has {name} ", nation) + &unit.words(names) + ".")
            }
            Self::Rostered { nation, name, unit: None } => {
                ("G10", say!(names, "{} struck {name} from its roster.", nation))
            }
            Self::Fell { nation, heir, territories, banks } => {
                let fate = heir.map_or_else(
                    || "to nobody, since its conquerors fell too".into(),
                    |heir| say!(names, "to {}", heir),
                );
                let territories = count(*territories, "territory");
                (
                    "G13",
                    say!(
                        names,
                        "{} has lost its Capital and is out; {territories} and {banks} banked points pass {fate}.",
                        nation
                    ),
                )
            }
        }
    }
}
