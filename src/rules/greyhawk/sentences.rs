//! How each event reads, with the ruling behind it.

use super::{
    Event,
    casualties::{Group, Kind},
    plan::March,
    results::Report,
};
use crate::{
    rules::{
        phrases::{by_rules, from_owner},
        prelude::*,
    },
    text::{and_list, count},
};

impl Event {
    pub(super) fn rule(&self) -> &'static str {
        match self {
            Self::Founded { .. } | Self::NoRoom(_) => "G1",
            Self::OverCap { .. } => "G3",
            Self::Allotted { .. } | Self::Paid { .. } => "G4",
            Self::Ordered { .. } | Self::Moved { .. } | Self::StayedBehind { .. } => "G5",
            Self::Invaded { .. } | Self::CalledUp { .. } => "G6",
            Self::Withdrew { .. } => "G7",
            Self::Recorded { .. } | Self::Conquered { .. } | Self::Retreated { .. } => "G8",
            Self::Casualties { .. } => "G9",
            Self::Rostered { .. } => "G10",
            Self::Drew { .. } | Self::Discarded { .. } | Self::Traded(_) | Self::Played { .. } => "G11",
            Self::Related { .. } | Self::Gave { .. } => "G12",
            Self::Fell { .. } => "G13",
        }
    }

    pub(super) fn sentence(&self, names: &Names) -> String {
        let place = |at: &SectionId| names.map.title(*at);
        match self {
            Self::Founded { nation, lands, rolled } => {
                let capital = std::iter::once(" (its Capital)").chain(std::iter::repeat(""));
                let shares = lands
                    .iter()
                    .zip(capital)
                    .map(|((at, troops), mark)| format!("{troops} points in {}{mark}", place(at)));
                let (lands, rolled) = (and_list(shares), roll_off(rolled));
                say!(names, "{}{rolled} starts with {lands}.", nation)
            }
            Self::NoRoom(nation) => say!(names, "{} finds too few connected territories, and is out.", nation),
            Self::Ordered { nation, order } | Self::Allotted { nation, order } => {
                say!(names, "{} orders: {order}.", nation)
            }
            Self::Paid { nation, income, raised, banks } => {
                say!(names, "{} earned {income} points and raised {raised} as troops; it has {banks} banked.", nation)
            }
            Self::Moved { nation, march: March { from, to, troops } } => {
                say!(names, "{} moved {troops} points from {} to ", nation, from) + &place(to) + "."
            }
            Self::StayedBehind { nation, march: March { from, to, troops } } => {
                say!(names, "{troops} points of {} stayed in {}, since {} could not take them.", nation, from, to)
            }
            Self::Invaded { battle, invader, march: March { from, to, troops }, defender, rolled, betrays } => {
                let breach = if *betrays { " The two were Friendly, and are now Foes." } else { "" };
                let holder = defender.map_or_else(|| "neutral".into(), |defender| say!(names, "held by {}", defender));
                let (to, force) = (place(to), say!(names, "{troops} points from {}", from) + &roll_off(rolled));
                say!(names, "Battle {battle}: {} invades {to}, {holder}, with {force}.{breach}", invader)
            }
            Self::Withdrew { invader, at } => say!(names, "{} withdraws from {}.", invader, at),
            Self::CalledUp { nation, at, points } => {
                say!(names, "{} called up {points} points from the bank of {}.", nation, at)
            }
            Self::OverCap { nation, at, excess } => {
                say!(names, "{} lost {excess} points that were over the cap in {}.", nation, at)
            }
            Self::Recorded { battle, report } => {
                format!("Battle {battle}: {}{}.", report.words(names), fallen(report, names))
            }
            Self::Casualties { group, rolled, returned, by } => casualties(*group, rolled, *returned, by, names),
            Self::Conquered { invader, at, from, bank } => {
                let bank = if *bank > 0 { format!(", with its bank of {bank}") } else { String::new() };
                format!("{} took {}{}{bank}.", invader.name(names), place(at), from_owner(*from, names))
            }
            Self::Retreated { nation, troops, from, to: Some(to) } => {
                say!(names, "{} brought {troops} points back from {} to {}.", nation, from, to)
            }
            Self::Retreated { nation, troops, from, to: None } => {
                say!(names, "{} lost {troops} points that had no way back from {}.", nation, from)
            }
            Self::Drew { nation, card } => say!(names, "{} drew the card {card}.", nation),
            Self::Discarded { nation, card } => say!(names, "{} discarded {card}.", nation),
            Self::Traded([from, to]) => say!(names, "{} handed a card to {}.", from, to),
            Self::Played { nation, battle, card } => say!(names, "{} plays {card} in battle {battle}.", nation),
            Self::Related { pair, relation } => say!(names, "{} are now ", pair) + relation.term().help + ".",
            Self::Gave { pair: [from, to], points } => {
                say!(names, "{} gave {points} points to the Capital of {}.", from, to)
            }
            Self::Rostered { nation, name, unit: Some(unit) } => {
                say!(names, "{} has {name} ", nation) + &unit.words(names) + "."
            }
            Self::Rostered { nation, name, unit: None } => say!(names, "{} struck {name} from its roster.", nation),
            Self::Fell { nation, heir, territories, banks } => {
                let spoils = format!("{} and {banks} banked points", count(*territories, "territory"));
                let heir = heir.map_or_else(|| "nobody, since its conquerors fell too".into(), |heir| heir.name(names));
                say!(names, "{} has lost its Capital and is out; {spoils} pass to {heir}.", nation)
            }
        }
    }
}

fn roll_off(rolled: &[Face]) -> String {
    if rolled.is_empty() { String::new() } else { format!(" (rolled off {})", rolled.iter().join(" then ")) }
}

fn fallen(report: &Report, names: &Names) -> String {
    let clause = |nation| {
        let points = report.fallen(nation);
        say!(names, "; {points} points of {} fell", nation)
    };
    report.casualties.iter().map(|group| group.nation).unique().map(clause).join("")
}

fn casualties(
    Group { nation, kind, models, each }: Group,
    rolled: &[Face],
    returned: u32,
    by: &[String],
    names: &Names,
) -> String {
    let lost = u64::from(models.saturating_sub(returned)) * u64::from(each);
    let fallen = count(models as usize, if kind == Kind::Characters { "character" } else { "model" });
    let how = match kind {
        Kind::Net => " as casualties".into(),
        Kind::Destroyed => format!(": {fallen} at {each} points, destroyed with no roll"),
        Kind::Models | Kind::Characters => {
            let dice = if rolled.is_empty() { "no roll".into() } else { format!("rolled {}", rolled.iter().join(" ")) };
            format!(": of {fallen} at {each} points, {returned} returned ({dice}{})", by_rules(by))
        }
    };
    say!(names, "{} lost {lost} points{how}.", nation)
}
