//! Dice as a function of secret, turn and label, so that undo cannot re-roll and one order cannot
//! move another's dice.
//!
//! ```
//! use wartable::dice::{Secret, Stream};
//! let key = Secret::from_seed(7).key(Stream::Public, 4);
//! assert_eq!(key.face("terrain/red-1", 0, 6), key.face("terrain/red-1", 0, 6));
//! ```

mod chance;

pub use chance::Chance;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// What a die shows, from 1.
pub type Face = u16;

/// The campaign's source of chance. Whoever knows it can foresee every roll.
#[derive(Clone, Serialize, Deserialize)]
pub struct Secret(#[serde(with = "hex")] [u8; 32]);

/// Secret draws have keys of their own, so that a turn's public key can be shown without them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    Public,
    Hidden,
}

impl Secret {
    pub fn new(bytes: [u8; 32]) -> Self {
        Self(bytes)
    }

    pub fn from_seed(seed: i128) -> Self {
        Self(Sha256::digest(format!("seed {seed}")).into())
    }

    /// One turn's key tells nothing of another's.
    pub fn key(&self, stream: Stream, turn: u32) -> TurnKey {
        let stream = match stream {
            Stream::Public => "public",
            Stream::Hidden => "hidden",
        };
        TurnKey::from_hex(sha256(&format!("{} {stream} {turn}", hex::encode(self.0))))
    }
}

/// The SHA-256 of `text`, in lower-case hex.
pub fn sha256(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}

/// What all of one turn's dice follow from.
#[derive(Clone)]
pub struct TurnKey {
    hex: String,
    /// A hash that has taken in the key, and waits for a label.
    primed: Sha256,
}

impl TurnKey {
    pub fn from_hex(hex: String) -> Self {
        Self { primed: Sha256::new_with_prefix(&hex), hex }
    }

    pub fn hex(&self) -> &str {
        &self.hex
    }

    /// Shown ahead of the turn, it binds the organizer to this key and gives no die away.
    pub fn commitment(&self) -> String {
        sha256(&self.hex)
    }

    /// The die at `index` (from 0) of the roll `label`. `docs/reports.md` has the formula.
    pub fn face(&self, label: &str, index: usize, sides: Face) -> Face {
        let hash = self.primed.clone().chain_update(format!(" {label} {}", index + 1)).finalize();
        let word = hash[..8].iter().fold(0_u64, |word, &byte| word << 8 | u64::from(byte));
        // The remainder's bias is below one part in 10^14.
        (word % u64::from(sides.max(1))) as Face + 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Running campaigns depend on these. They were worked out from the documented formula with `sha256sum`.
    #[test]
    fn faces_are_pinned() {
        let key = Secret::from_seed(7).key(Stream::Public, 4);
        let faces: Vec<Face> = (0..8).map(|index| key.face("terrain/red-1", index, 6)).collect();
        assert_eq!(faces, [4, 6, 6, 3, 4, 3, 3, 2]);
    }

    #[test]
    fn every_face_is_about_as_likely() {
        let key = Secret::from_seed(1).key(Stream::Public, 1);
        let mut seen = [0; 6];
        (0..6000).for_each(|index| seen[usize::from(key.face("x", index, 6)) - 1] += 1);
        assert!(seen.iter().all(|count| (900..1100).contains(count)), "{seen:?}");
    }
}
