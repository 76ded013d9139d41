//! What the pure core cannot get for itself besides files: the time, and chance.

use super::Error;
use crate::{dice::Secret, form::Moment};
use jiff::tz::{Offset, TimeZone};
use rand::{TryRng, rngs::SysRng};

pub fn system_secret() -> Result<Secret, Error> {
    let mut bytes = [0; 32];
    SysRng
        .try_fill_bytes(&mut bytes)
        .map_err(|error| Error::Other(format!("the system gave no random numbers: {error}")))?;
    Ok(Secret::new(bytes))
}

pub fn now() -> Moment {
    jiff::ZonedDateTime::now().into()
}

/// This machine's time zone, by its IANA name. `None` if it has no name, and is not simply UTC.
pub fn local_zone() -> Option<String> {
    let Ok(zone) = TimeZone::try_system() else {
        // A machine with no zone at all keeps UTC.
        return std::env::var_os("TZ").is_none().then(|| "UTC".into());
    };
    let is_utc = || zone.to_offset(now().at) == Offset::UTC && zone.following(now().at).next().is_none();
    zone.iana_name().or_else(|| is_utc().then_some("UTC")).map(String::from)
}
