//! What can happen in both tile campaigns, and how it reads.

use super::{
    empires::Building,
    expeditions::Save,
    relations::Relation,
    results::{Report, Verdict},
    seasons::Season,
    tables::Do,
};
use crate::{
    dice::Face,
    engine::{self, Audience, BattleId, FactionId, Named, Names, Outcome, PieceId, Route, Terms, Weight, say},
    map::SectionId,
    text::{and_list, capitalised},
};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Event<Own> {
    Related {
        pair: [FactionId; 2],
        relation: Relation,
    },
    Capital {
        faction: FactionId,
        at: SectionId,
    },
    Appointed {
        army: PieceId,
        hero: String,
    },
    Placed(Vec<(PieceId, SectionId)>),
    /// With the distances rolled for it, if any; a second is a re-roll.
    Marched {
        army: PieceId,
        from: SectionId,
        to: SectionId,
        rolled: Vec<i32>,
    },
    SeasonEnded(Season),

    Challenged {
        battle: u32,
        at: SectionId,
        sides: Vec<PieceId>,
    },
    NoChallenge {
        faction: FactionId,
        engaged: bool,
    },
    Passed {
        faction: FactionId,
    },
    Declined {
        faction: FactionId,
        challenger: FactionId,
    },
    Mustered {
        battle: u32,
        points: Vec<u32>,
    },
    Sized {
        battle: u32,
        points: u32,
    },
    Recorded {
        battle: u32,
        report: Report,
    },
    Routed {
        army: PieceId,
        rolled: Face,
    },
    DrivenBack {
        army: PieceId,
        from: SectionId,
        to: SectionId,
    },
    Removed {
        army: PieceId,
        cornered: bool,
    },

    Rolled {
        faction: FactionId,
        army: Option<PieceId>,
        at: Option<SectionId>,
        table: String,
        house: bool,
        rolled: u16,
        text: String,
    },
    RolledAgain {
        faction: FactionId,
        rolled: u16,
    },
    SubRolled {
        die: String,
        rolled: u16,
        text: String,
    },
    HeldAlready {
        rolled: u16,
    },
    Multiplied {
        amount: i32,
        rolled: u16,
    },
    Gained {
        holder: String,
        what: String,
        lasts: String,
    },
    Lost {
        holder: String,
        what: String,
    },
    NoEffect {
        effect: Do,
    },
    Enrolled {
        army: PieceId,
        unit: String,
    },
    Found {
        faction: FactionId,
        relic: String,
    },
    Died {
        faction: FactionId,
        hero: String,
    },
    Captured {
        faction: FactionId,
        hero: String,
        captor: FactionId,
    },
    Freed {
        faction: FactionId,
        hero: String,
    },
    Abandoned {
        faction: FactionId,
        at: SectionId,
    },
    Demolished {
        faction: FactionId,
        at: SectionId,
        building: Building,
    },

    Clashed {
        army: PieceId,
        foe: PieceId,
        rolled: Face,
    },
    Bribed {
        faction: FactionId,
        taker: FactionId,
        relics: Vec<String>,
    },
    Saved {
        army: PieceId,
        at: SectionId,
        owner: FactionId,
        rolled: Face,
        save: Save,
    },
    Annexed {
        faction: FactionId,
        at: SectionId,
        from: Option<FactionId>,
    },
    Built {
        faction: FactionId,
        at: SectionId,
        building: Building,
    },
    Out(FactionId),

    #[serde(untagged)]
    Own(Own),
}

/// A table's text, as a sentence.
fn closed(text: &str) -> String {
    if text.ends_with(['.', '!', '?']) { text.into() } else { format!("{text}.") }
}

impl<Own: engine::Event> engine::Event for Event<Own> {
    fn audience(&self) -> Audience {
        if let Self::Own(event) = self { event.audience() } else { Audience::Everyone }
    }

    fn weight(&self) -> Weight {
        match self {
            Self::Own(event) => event.weight(),
            Self::Died { .. } | Self::Out(_) => Weight::Headline,
            Self::Saved { rolled, save, .. } if i32::from(*rolled) >= save.needed() => Weight::Notable,
            // A roll for an army or a tile shows in what follows from it, and on the next sheet.
            Self::Rolled { army: None, at: None, .. }
            | Self::Related { .. }
            | Self::Capital { .. }
            | Self::SeasonEnded(_)
            | Self::DrivenBack { .. }
            | Self::Removed { .. }
            | Self::Found { .. }
            | Self::Captured { .. }
            | Self::Freed { .. }
            | Self::Demolished { .. }
            | Self::Clashed { .. }
            | Self::Bribed { .. }
            | Self::Built { .. } => Weight::Notable,
            _ => Weight::Routine,
        }
    }

    fn result(&self) -> Option<(BattleId, Outcome)> {
        let (battle, report) = match self {
            Self::Own(event) => return event.result(),
            Self::Recorded { battle, report } => (*battle, report),
            _ => return None,
        };
        let outcome = match report.verdict {
            Verdict::Winner | Verdict::Garrison => {
                Outcome::Won { winner: report.winner.map(|army| army.faction), forfeit: report.forfeit }
            }
            Verdict::Draw => Outcome::Drawn,
            Verdict::Unplayed => Outcome::Postponed,
        };
        Some((BattleId::Numbered(battle), outcome))
    }

    fn route(&self) -> Option<Route> {
        match *self {
            Self::Own(ref event) => event.route(),
            Self::Marched { army, from, to, .. } | Self::DrivenBack { army, from, to } if from != to => {
                Some(Route { faction: army.faction, path: vec![from, to], failed: false })
            }
            _ => None,
        }
    }

    fn tell(&self, names: &Names) -> (&'static str, String) {
        let place = |at: &SectionId| names.map.title(*at);
        match self {
            Self::Own(event) => event.tell(names),
            Self::Related { pair, relation } => ("T6", say!(names, "{} are now ", pair) + relation.words() + "."),
            Self::Capital { faction, at } => ("T11", say!(names, "The capital of {} is ", faction) + &place(at) + "."),
            Self::Appointed { army, hero } => ("T2", say!(names, "{} is now led by {hero}.", army)),
            Self::Placed(placed) => {
                ("T2", and_list(placed.iter().map(|(army, at)| say!(names, "{} starts in {}", army, at))) + ".")
            }
            Self::Marched { army, from, to, rolled } => {
                let rolled = if rolled.is_empty() {
                    String::new()
                } else {
                    format!(" (rolled a move of {})", rolled.iter().join(", then "))
                };
                let went = if from == to { "stayed in".into() } else { say!(names, "marched from {} to", from) };
                ("T5", format!("{} {went} {}{rolled}.", army.name(names), place(to)))
            }
            Self::SeasonEnded(season) => {
                ("T2", format!("{} is over, and the armies leave the map.", capitalised(season.id())))
            }

            Self::Challenged { battle, at, sides } => {
                let garrison = if sides.len() == 1 { " against the garrison" } else { "" };
                (
                    "T6",
                    format!(
                        "Battle {battle}, for {}: {}{garrison}.",
                        place(at),
                        sides.iter().map(|side| side.name(names)).join(" against ")
                    ),
                )
            }
            Self::NoChallenge { faction, engaged: true } => {
                ("T6", say!(names, "{} has been challenged, and issues no challenge.", faction))
            }
            Self::NoChallenge { faction, engaged: false } => {
                ("T6", say!(names, "{} has nobody to challenge.", faction))
            }
            Self::Passed { faction } => ("T6", say!(names, "{} chose not to challenge.", faction)),
            Self::Declined { faction, challenger } => {
                ("T6", say!(names, "{} declined a second game, against {}.", faction, challenger))
            }
            Self::Mustered { battle, points } => {
                ("T7", format!("Battle {battle} is at {} points.", points.iter().join(" against ")))
            }
            Self::Sized { battle, points } => {
                ("T7", format!("The players agreed on {points} points for battle {battle}."))
            }
            Self::Recorded { battle, report } => {
                let fallen = if report.fallen.is_empty() {
                    String::new()
                } else {
                    say!(names, "; commanders fell in {}", report.fallen)
                };
                ("T8", format!("Battle {battle}: {}{fallen}.", report.words(names)))
            }
            Self::Routed { army, rolled } => {
                ("T9", say!(names, "{} flees: rolled {rolled} (1-3 driven back, 4-6 removed).", army))
            }
            Self::DrivenBack { army, from, to } => {
                ("T9", say!(names, "{} is driven back from {} to ", army, from) + &place(to) + ".")
            }
            Self::Removed { army, cornered } => {
                let why = if *cornered { "has nowhere to be driven to, and " } else { "" };
                ("T9", say!(names, "{} {why}leaves the map until next season.", army))
            }

            Self::Rolled { faction, army, at, table, house, rolled, text } => {
                let who = army.map_or_else(|| faction.name(names), |army| army.name(names));
                let (site, house) = (
                    at.map_or_else(String::new, |at| say!(names, " for {}", at)),
                    if *house { " (house table)" } else { "" },
                );
                ("T12", format!("{who} rolled {rolled} on {table}{house}{site}. {}", closed(text)))
            }
            Self::RolledAgain { faction, rolled } => {
                ("T12", say!(names, "{} set aside a roll of {rolled} and rolled again.", faction))
            }
            Self::SubRolled { die, rolled, text } => ("T12", format!("Then {rolled} on a {die}: {}", closed(text))),
            Self::HeldAlready { rolled } => {
                ("T12", format!("A roll of {rolled} gives a rule that is held already, and is made again."))
            }
            Self::Multiplied { amount, rolled } => ("T12", format!("Rolled {rolled}, times {amount}.")),
            Self::Gained { holder, what, lasts } => {
                ("T12", format!("On the roster of {holder}, {lasts}: {}", closed(what)))
            }
            Self::Lost { holder, what } => ("T12", format!("Struck from the roster of {holder}: {}", closed(what))),
            Self::NoEffect { effect } => {
                ("T12", format!("There is nothing that this can apply to ({}).", effect.term().help))
            }
            Self::Enrolled { army, unit } => ("T12", say!(names, "{} has a new named unit: {unit}.", army)),
            Self::Found { faction, relic } => ("T12", say!(names, "{} gains a relic: {relic}.", faction)),
            Self::Died { faction, hero } => ("T12", say!(names, "{} mourns {hero}, who is dead.", faction)),
            Self::Captured { faction, hero, captor } => {
                ("T12", say!(names, "{} holds {hero} of {} captive.", captor, faction))
            }
            Self::Freed { faction, hero } => ("T12", say!(names, "{} has {hero} back.", faction)),
            Self::Abandoned { faction, at } => {
                ("T12", say!(names, "{} lost ", faction) + &place(at) + ", which is neutral again.")
            }
            Self::Demolished { faction, at, building } => {
                ("T12", format!("{} lost its {} in {}.", faction.name(names), building.id(), place(at)))
            }

            Self::Clashed { army, foe, rolled } => {
                ("T10", say!(names, "{} clashed with {} and rolled {rolled} (1-3 it loses, 4-6 it wins).", army, foe))
            }
            Self::Bribed { faction, taker, relics } => {
                ("T13", say!(names, "{} handed {} ", faction, taker) + &and_list(relics) + ".")
            }
            Self::Saved { army, at, owner, rolled, save } => {
                let (did, needed) =
                    (if i32::from(*rolled) >= save.needed() { "held" } else { "could not hold" }, save.words());
                ("T13", say!(names, "{} {did} {} against {} (rolled {rolled}, needed {needed}).", owner, at, army))
            }
            Self::Annexed { faction, at, from } => (
                "T10",
                say!(names, "{} took ", faction)
                    + &place(at)
                    + &from.map_or_else(String::new, |from| say!(names, " from {}", from))
                    + ".",
            ),
            Self::Built { faction, at, building } => {
                ("T10", format!("{} built a {} in {}.", faction.name(names), building.id(), place(at)))
            }
            Self::Out(faction) => ("T11", say!(names, "{} has no tile left, and is out.", faction)),
        }
    }
}
