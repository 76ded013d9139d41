//! Time zones as people name them.

use crate::text::{could_be, did_you_mean, fold, quoted};
use itertools::Itertools;
use jiff::{
    Timestamp,
    tz::{Offset, TimeZone, TimeZoneDatabase},
};

/// What a short name means, summer time included. The database has some of these too, but without it.
const SHORT_NAMES: [(&[&str], &[&str]); 15] = [
    (&["bst", "uk", "british", "britain"], &["Europe/London"]),
    (&["cet", "cest", "mez", "mesz", "centraleuropean"], &["Europe/Brussels"]),
    (&["eet", "eest", "easterneuropean"], &["Europe/Athens"]),
    (&["wet", "west", "westerneuropean"], &["Europe/Lisbon"]),
    (&["est", "edt", "et", "eastern"], &["America/New_York"]),
    (&["cdt", "ct", "central"], &["America/Chicago"]),
    (&["mdt", "mt", "mountain"], &["America/Denver"]),
    (&["pst", "pdt", "pt", "pacific"], &["America/Los_Angeles"]),
    (&["aedt"], &["Australia/Sydney"]),
    (&["awst"], &["Australia/Perth"]),
    (&["nzst", "nzdt", "newzealand"], &["Pacific/Auckland"]),
    (&["cst"], &["America/Chicago", "America/Mexico_City", "Asia/Shanghai"]),
    (&["mst"], &["America/Denver", "America/Phoenix"]),
    (&["ist"], &["Europe/Dublin", "Asia/Kolkata", "Asia/Jerusalem"]),
    (&["aest", "aet"], &["Australia/Sydney", "Australia/Brisbane"]),
];
/// As in "Pacific Standard Time".
const FILLERS: [&str; 4] = ["time", "standard", "daylight", "summer"];
const FARTHEST_HOURS: i32 = 14;
/// A day in January and one in July: zones whose clocks agree on both are one choice.
const SEASONS: [Timestamp; 2] = [Timestamp::constant(1_800_000_000, 0), Timestamp::constant(1_815_000_000, 0)];

/// The zone that a campaign keeps as `name`. The built-in database gives every machine the same answer.
pub fn saved(name: &str) -> Option<TimeZone> {
    offset(name).map(TimeZone::fixed).or_else(|| TimeZoneDatabase::bundled().get(name).ok())
}

/// The name to keep for the zone that `typed` means: an offset, a short name, a full name or a city.
pub fn zone_named(typed: &str) -> Result<String, String> {
    if let Some(offset) = offset(typed) {
        return Ok(offset_name(offset));
    }
    let zones = TimeZoneDatabase::bundled();
    let words = typed.split_whitespace().map(fold);
    let folded = words.filter(|word| !FILLERS.contains(&word.as_str())).join("");
    let short = SHORT_NAMES.iter().find(|(names, _)| names.contains(&folded.as_str()));
    let names = zones.available().map(|name| name.to_string()).collect_vec();
    let whole = names.iter().find(|name| name.eq_ignore_ascii_case(&typed.trim().replace(' ', "_")));
    let meant: Vec<&str> = match (short, whole) {
        (Some((_, meant)), _) => meant.to_vec(),
        (None, Some(name)) => vec![name],
        // The signs in the database's Etc/GMT+1 and the like are the wrong way round.
        (None, None) => {
            let cities = names.iter().map(String::as_str).filter(|name| !name.starts_with("Etc/"));
            let clocks = |name: &&str| saved(name).map(|zone| SEASONS.map(|at| zone.to_offset(at)));
            cities
                .filter(|name| name.rsplit('/').next().map(fold).as_ref() == Some(&folded))
                .unique_by(clocks)
                .collect()
        }
    };
    match meant[..] {
        [name] => Ok(name.into()),
        [] => Err(match did_you_mean(typed, names.iter().filter(|name| !name.contains("GMT"))) {
            hint if hint.is_empty() => {
                format!("no time zone {}; write one such as Europe/London or UTC+1", quoted(typed))
            }
            hint => format!("no time zone {}{hint}", quoted(typed)),
        }),
        _ => Err(could_be(typed, meant.iter()) + "; which one?"),
    }
}

/// GMT+1, UTC-3:30, +0100: how far the clocks are ahead of UTC.
fn offset(typed: &str) -> Option<Offset> {
    let typed = typed.to_lowercase().replace([' ', '(', ')'], "").replace(['−', '–'], "-");
    let signed = typed.strip_prefix("utc").or(typed.strip_prefix("gmt")).unwrap_or(&typed);
    let digits = signed.strip_prefix(['+', '-']).filter(|rest| rest.chars().all(|c| c.is_ascii_digit() || c == ':'))?;
    let (hours, minutes) = match digits.split_once(':') {
        Some(parts) => parts,
        None if digits.len() > 2 => digits.split_at(digits.len() - 2),
        None => (digits, "00"),
    };
    let hours = hours.parse::<i32>().ok().filter(|hours| *hours <= FARTHEST_HOURS)?;
    let minutes = minutes.parse::<i32>().ok().filter(|minutes| [0, 30, 45].contains(minutes))?;
    let seconds = (hours * 60 + minutes) * 60;
    Offset::from_seconds(if signed.starts_with('-') { -seconds } else { seconds }).ok()
}

/// "UTC+1", "UTC-3:30".
pub fn offset_name(offset: Offset) -> String {
    let sign = if offset.is_negative() { '-' } else { '+' };
    let minutes = offset.seconds().abs() / 60;
    match (minutes / 60, minutes % 60) {
        (0, 0) => "UTC".into(),
        (hours, 0) => format!("UTC{sign}{hours}"),
        (hours, minutes) => format!("UTC{sign}{hours}:{minutes:02}"),
    }
}
