//! How each event reads, with the ruling behind it.

use super::{
    betrayals::Treachery,
    chase,
    end::Placing,
    event::{Event, Missed},
    execute::{Blocked, RAZE_NEEDED, SURFACE_NEEDED},
    figures::Figures,
    sheet::obstacle_words,
    terrain::{Check, Hazard},
    throw::Throw,
};
use crate::{
    rules::{phrases::from_owner, prelude::*},
    text::{and_list, count},
};

impl Event {
    pub(super) fn sentence(&self, names: &Names) -> (&'static str, String) {
        let place = |at: &SectionId| names.map.title(*at);
        match self {
            Self::Ordered { banner, order, replaces } => {
                let replaces =
                    replaces.map_or_else(String::new, |earlier| format!(", in place of {}", earlier.words(names)));
                ("N5", say!(names, "{} is ordered: ", banner) + &order.words(names) + &replaces + ".")
            }
            Self::Allied(pair) => ("N6", Relation::Ally.sentence(*pair, names)),
            Self::Parted(pair) => ("N6", Relation::Neutral.sentence(*pair, names)),
            Self::Betrayed { banner, ally, by } => {
                let (rule, deed) = match by {
                    Treachery::Razing(at) => ("N6", say!(names, "razes {}", at)),
                    Treachery::Claiming(at) => ("N6", say!(names, "claims {}", at)),
                    Treachery::Refusing(friend) => ("N15", say!(names, "refuses to support {}", friend)),
                };
                (rule, say!(names, "{} betrayed its ally {}: {} {deed}.", banner.faction, ally, banner))
            }
            Self::KeptFaith { banner, ally, order } => {
                let order = order.words(names);
                let why = if names.are_team_mates([banner.faction, *ally]) { "a team-mate" } else { "bound by honour" };
                ("N6", say!(names, "{} is {why} and will not betray {}: its order becomes {order}.", banner, ally))
            }

            Self::Razed { banner, at, again } => {
                let (place, again) = (place(at), if *again { " again" } else { "" });
                ("N7", say!(names, "{} razed {place}{again}.", banner))
            }
            Self::RazedTooLong { banner, at, rolled } => {
                let dice = rolled.words(RAZE_NEEDED);
                ("N7", say!(names, "{} took too long razing and stays in {} ({dice}).", banner, at))
            }
            Self::Bogged { banner, to, check } => {
                let feat = match check.hazard {
                    Hazard::River => "cross the river into",
                    Hazard::Mountain => "climb the mountains of",
                    Hazard::Marsh => "wade into the marsh of",
                    Hazard::Place => "enter",
                };
                let dice = check.dice();
                ("N8", say!(names, "{} could not {feat} {} ({dice}).", banner, to))
            }
            Self::MetInTheNight { winner, loser, rolled } => {
                let how = rolled.as_ref().map_or_else(
                    || "it needs no roll".into(),
                    |[won, lost]| format!("rolled {} against {}", faces(won), faces(lost)),
                );
                ("N9", say!(names, "{} met {} in the night and won ({how}), so {1} holds.", winner, loser))
            }
            Self::TurnedBack { banner, to, by } => {
                ("N10", say!(names, "{} holds: ", banner) + &blocked(by, *to, names))
            }
            Self::Moved { banner, from, to, raze, check } => {
                let raze = raze.as_ref().map(|rolled| format!("razing: {}", rolled.words(RAZE_NEEDED)));
                let rolls = raze.into_iter().chain(check.iter().map(checked)).join("; ");
                let (rule, rolls) = match (check, rolls.is_empty()) {
                    (_, true) => ("N10", rolls),
                    (check, false) => (if check.is_some() { "N8" } else { "N7" }, format!(" ({rolls})")),
                };
                let to = place(to);
                (rule, say!(names, "{} moved from {} to {to}{rolls}.", banner, from))
            }
            Self::WentUnderground { banner, at, until } => {
                ("N11", say!(names, "{} went underground in {}, to come up in turn {until}.", banner, at))
            }
            Self::Surfaced { banner, at, rolled } => {
                let (place, dice) = (place(at), rolled.words(SURFACE_NEEDED));
                ("N11", say!(names, "{} came up in {place} ({dice}).", banner))
            }
            Self::Returned { banner, at, missed } => {
                ("N11", format!("{} and came up in {}.", astray(*banner, missed, names), place(at)))
            }
            Self::LostUnderground { banner, missed } => {
                ("N11", astray(*banner, missed, names) + ", had no room at home either, and is scattered.")
            }
            Self::Took { banner, at, from } => {
                ("N12", say!(names, "{} took ", banner) + &place(at) + &from_owner(*from, names) + ".")
            }
            Self::Fortified { banner, at } => ("N13", say!(names, "{} fortified ", banner) + &place(at) + "."),
            Self::CaughtDigging { banner, at } => {
                ("N13", say!(names, "{} was attacked before it could fortify {}.", banner, at))
            }
            Self::Recovery { banner, at, rolled, needed } => {
                let (did, place) = (if rolled.passed(*needed) { "recovered" } else { "could not recover" }, place(at));
                let dice = rolled.words(*needed);
                ("N13", say!(names, "{} {did} {place} ({dice}).", banner))
            }

            Self::Sacrificed { banner, rolled, rerolls } => {
                ("N15", say!(names, "{} gave up its fortified bonus for {rerolls} re-rolls (rolled {rolled}).", banner))
            }
            Self::Raided { banner, rolled, lost: 0, .. } => {
                ("N15", say!(names, "{} lost nothing to the Herdstone's beasts (rolled {rolled}).", banner))
            }
            Self::Raided { banner, rolled, raiders, lost } => {
                let dice = format!("rolled {rolled}, then {}", raiders.iter().join("+"));
                ("N15", say!(names, "{} lost {lost} points to the Herdstone's beasts ({dice}).", banner))
            }
            Self::Obstacles { banner, rolled, obstacles, own_barricades } => {
                let (built, rolled) = (obstacle_words(obstacles, *own_barricades), rolled.iter().join(", "));
                ("N16", say!(names, "{} places {built} (rolled {rolled}).", banner))
            }
            Self::Battle { at, points: [(first, ours), (second, theirs)], defender } => {
                let defender = defender.map_or_else(|| "Nobody".into(), |defender| defender.name(names));
                let sides = say!(names, "{} with {ours} points against {} with {theirs}", first, second);
                ("N14", format!("Battle in {}: {sides}. {defender} defends.", place(at)))
            }
            Self::Recorded { at, outcome } => {
                ("N17", format!("The battle in {}: {}.", place(at), outcome.words(names)))
            }

            Self::Conquered { banner, at, from } => {
                ("N17", say!(names, "{} won and took ", banner) + &place(at) + &from_owner(*from, names) + ".")
            }
            Self::Held { banner, at } => ("N17", say!(names, "{} won and held ", banner) + &place(at) + "."),
            Self::Retreated { banner, from, to, pushed_by } => {
                let why = pushed_by.map_or_else(String::new, |friend| say!(names, " to make room for {}", friend));
                let to = place(to);
                ("N18", say!(names, "{} retreated from {} to {to}{why}.", banner, from))
            }
            Self::Endured { banner, from, to } => {
                let to = place(to);
                ("N19", say!(names, "{} would scatter, but it endures: it withdrew from {} to {to}.", banner, from))
            }
            Self::Scattered { banner, from, massacred: true } => {
                ("N17", say!(names, "{} was massacred in {} and is scattered.", banner, from))
            }
            Self::Scattered { banner, from, massacred: false } => {
                ("N18", say!(names, "{} is scattered: no friendly section next to {} is open to it.", banner, from))
            }
            Self::Chased { banner, prey, to, rolled, check } => {
                let dice = chase_dice(rolled, check.as_ref());
                ("N21", say!(names, "{} chased {} into {} ({dice}). They fight again next turn.", banner, prey, to))
            }
            Self::Escaped { banner, prey, to, rolled, check } => {
                let dice = chase_dice(rolled, check.as_ref());
                ("N20", say!(names, "{} could not follow {} into {} ({dice}).", banner, prey, to))
            }

            Self::HqLost { faction, holder, turns, own_limit } => {
                let limit = own_limit.unwrap_or(Figures::PUBLISHED.turns_to_fall);
                let left = count(limit.saturating_sub(*turns).into(), "turn");
                ("N22", say!(names, "{} holds the HQ of {}, which has {left} left to retake it.", holder, faction))
            }
            Self::Eliminated { faction, holder, own_limit } => {
                let turns = count(own_limit.unwrap_or(Figures::PUBLISHED.turns_to_fall).into(), "turn");
                ("N22", say!(names, "{} is out: enemies have held its HQ for {turns}, lastly {}.", faction, holder))
            }
            Self::Dissolved { banner, allowance } => {
                let allowance = count(*allowance, "banner");
                ("N23", say!(names, "{} is dissolved: {} can support only {allowance}.", banner, banner.faction))
            }
            Self::CalledOff { at, banner } => ("N23", say!(names, "The battle in {} is off: {} is gone.", at, banner)),
            Self::Raised { banner, allowance } => {
                let allowance = count(*allowance, "banner");
                ("N24", say!(names, "{} raised {}: it can support {allowance}.", banner.faction, banner))
            }
            Self::Placed { banner, at, how } => {
                let how = match how {
                    Placing::Hq => "its HQ".into(),
                    Placing::Nearest => "the free own section nearest its HQ".into(),
                    Placing::Summoned(None) => "the only free neighbour of its HQ".into(),
                    Placing::Summoned(Some((face, sides))) => format!("next to its HQ (rolled {face} on a D{sides})"),
                };
                ("N24", say!(names, "{} is placed in ", banner) + &format!("{}, {how}.", place(at)))
            }
            Self::Waiting { banners, hq_lost } => {
                let why =
                    if *hq_lost { "the faction does not own its HQ" } else { "there is no room to place a banner" };
                ("N24", say!(names, "{} must wait: {why}.", banners))
            }
        }
    }
}

fn faces(rolled: &[Face]) -> String {
    rolled.iter().join(" then ")
}

fn checked(check: &Check) -> String {
    format!("{}: {}", check.hazard.name(), check.dice())
}

fn chase_dice(rolled: &Throw, check: Option<&Check>) -> String {
    std::iter::once(rolled.words(chase::NEEDED)).chain(check.map(checked)).join("; ")
}

fn blocked(by: &Blocked, to: SectionId, names: &Names) -> String {
    match by {
        Blocked::Friend(friend) => say!(names, "{} is still in {}.", friend, to),
        Blocked::Full(pair) => say!(names, "{} already fill {}.", pair, to),
        Blocked::RollOff { rolled, to: winners } => {
            let rolled = faces(rolled);
            let winners =
                and_list(winners.iter().map(|(banner, rolled)| say!(names, "{} rolled ", banner) + &faces(rolled)));
            say!(names, "it lost the roll-off for {} (rolled {rolled}; {winners}).", to)
        }
    }
}

fn astray(banner: PieceId, missed: &Missed, names: &Names) -> String {
    match missed {
        Some((at, rolled)) => say!(names, "{} missed {} (", banner, at) + &rolled.words(SURFACE_NEEDED) + ")",
        None => say!(names, "{} found no razed section with room", banner),
    }
}
