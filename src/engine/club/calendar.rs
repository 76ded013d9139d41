//! The campaign's time zone: times as people type and read them.

use super::{Club, when};
use crate::{
    engine::Moment,
    text::{did_you_mean, fold, quoted},
};
use jiff::{
    Timestamp,
    tz::{TimeZone, TimeZoneDatabase},
};

/// The zone's full name, from that or from its city's.
pub fn zone_named(typed: &str) -> Result<String, String> {
    let zones = TimeZoneDatabase::bundled();
    if let Some(name) = zones.get(typed.trim()).ok().as_ref().and_then(TimeZone::iana_name) {
        return Ok(name.into());
    }
    let names: Vec<String> = zones.available().map(|name| name.to_string()).collect();
    let is_city = |name: &&String| name.rsplit('/').next().map(fold) == Some(fold(typed));
    names.iter().find(is_city).cloned().ok_or_else(|| match did_you_mean(typed, &names) {
        mend if mend.is_empty() => format!("no time zone {}; write one such as Europe/London", quoted(typed)),
        mend => format!("no time zone {}{mend}", quoted(typed)),
    })
}

pub struct Calendar(TimeZone);

impl Club {
    /// In UTC until the campaign has a zone.
    pub fn calendar(&self) -> Calendar {
        // The built-in database gives every machine the same answer, and needs no file.
        let zone = self.zone.as_ref().and_then(|zone| TimeZoneDatabase::bundled().get(zone).ok());
        Calendar(zone.unwrap_or(TimeZone::UTC))
    }
}

impl Calendar {
    /// The one time that `typed` can mean, or why there is none.
    pub fn read(&self, typed: &str, now: Moment) -> Result<Timestamp, String> {
        let local = when::read(typed, self.0.to_datetime(now.at))?;
        self.0.to_ambiguous_timestamp(local).unambiguous().map_err(|_| {
            format!("the clocks change at {}, so that time comes twice or never; choose another", when::written(local))
        })
    }

    /// "Fri 15 Jan 2027 20:00 GMT".
    pub fn written(&self, at: Timestamp) -> String {
        format!("{} {}", when::written(self.0.to_datetime(at)), self.0.to_offset_info(at).abbreviation())
    }

    /// "Fri 20:00" within the week, else "15 Jan".
    pub fn brief(&self, at: Timestamp, now: Moment) -> String {
        let near = (0..6).contains(&self.days_between(now.at, at));
        self.0.to_datetime(at).strftime(if near { "%a %H:%M" } else { "%-d %b" }).to_string()
    }

    /// How many midnights lie between two times.
    pub fn days_between(&self, earlier: Timestamp, later: Timestamp) -> i64 {
        self.0.to_datetime(later).date().duration_since(self.0.to_datetime(earlier).date()).as_hours() / 24
    }
}
