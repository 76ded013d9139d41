//! What the program wrote is read one way only, from JSON values, so that serde's code for each type is built once.

use serde::de::DeserializeOwned;
use serde_json::Value as Json;
use serde_path_to_error::Segment;

/// The first mistake in such a value.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Fault {
    /// The keys and list indices that lead to it.
    pub path: Vec<String>,
    pub message: String,
}

/// `place` is the path of `json` itself.
pub fn from_json<T: DeserializeOwned>(json: &Json, place: &[&str]) -> Result<T, Fault> {
    serde_path_to_error::deserialize(json).map_err(|error| fault(&error, place))
}

fn fault(error: &serde_path_to_error::Error<serde_json::Error>, place: &[&str]) -> Fault {
    let key = |segment: &Segment| match segment {
        Segment::Seq { index } => index.to_string(),
        key => key.to_string(),
    };
    let path = place.iter().map(|&key| key.into()).chain(error.path().iter().map(key)).collect();
    Fault { path, message: error.inner().to_string() }
}
