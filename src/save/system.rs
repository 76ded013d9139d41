//! What the pure core cannot get for itself besides files: the time, and chance.

use super::Error;
use crate::{dice::Secret, engine::Moment};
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

/// This machine's time zone, by its IANA name.
pub fn local_zone() -> Option<String> {
    jiff::tz::TimeZone::system().iana_name().map(String::from)
}
