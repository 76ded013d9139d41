//! The campaign's time zone: times as people type and read them.

use super::{
    Club,
    when::{self, When},
    zone,
};
use crate::form::Moment;
use jiff::{SignedDuration, Timestamp, tz::TimeZone};

pub struct Calendar(TimeZone);

impl Club {
    /// In UTC until the campaign has a zone.
    pub fn calendar(&self) -> Calendar {
        Calendar(self.zone.as_deref().and_then(zone::saved).unwrap_or(TimeZone::UTC))
    }
}

impl Calendar {
    /// The one time that `typed` can mean, or why there is none.
    pub fn read(&self, typed: &str, now: Moment) -> Result<Timestamp, String> {
        let local = match when::read(typed, self.0.to_datetime(now.at))? {
            When::At(local) => local,
            When::InHours(hours) => {
                let minute = Timestamp::from_second(now.at.as_second() / 60 * 60);
                let then = minute.and_then(|minute| minute.checked_add(SignedDuration::from_hours(hours)));
                return then.map_err(|fault| fault.to_string());
            }
        };
        self.0.to_ambiguous_timestamp(local).unambiguous().map_err(|_| {
            format!("the clocks change at {}, so that time comes twice or never; choose another", when::written(local))
        })
    }

    /// "Fri 15 Jan 2027 20:00 GMT".
    pub fn written(&self, at: Timestamp) -> String {
        let info = self.0.to_offset_info(at);
        let zone = match info.abbreviation() {
            digits if digits.starts_with(['+', '-']) => zone::offset_name(info.offset()),
            letters => letters.into(),
        };
        format!("{} {zone}", when::written(self.0.to_datetime(at)))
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
