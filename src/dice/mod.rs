//! Dice as a function of secret, turn and label, so that undo cannot re-roll and one order cannot
//! move another's dice.
//!
//! ```
//! use wartable::dice::{Secret, Stream};
//! let key = Secret::from_seed(7).key(Stream::Public, 4);
//! assert_eq!(key.face("terrain/red-1", 0, 6), key.face("terrain/red-1", 0, 6));
//! ```

mod chance;
mod random;

pub use chance::Chance;
pub use random::Random;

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
        let hash = with_words(Sha256::new_with_prefix(in_hex(self.0)), [stream, &turn.to_string()]);
        TurnKey::from_hex(in_hex(hash))
    }

    /// What keeps players from guessing a turn's orders by their hash.
    pub fn salt(&self, turn: u32) -> String {
        sha256(&format!("{} salt {turn}", in_hex(self.0)))[..POSTED_DIGITS].into()
    }
}

/// Few enough hex digits to compare by eye, and too many to find other orders for.
const POSTED_DIGITS: usize = 32;

/// The hash that closes a turn's orders. It ignores spaces, as the reader of a report's dice lines does.
pub fn orders_hash(salt: &str, orders: &[String]) -> String {
    let text = orders.iter().fold(salt.to_owned(), |text, order| text + ";" + order);
    sha256(&text.replace(' ', ""))[..POSTED_DIGITS].into()
}

/// The SHA-256 of `text`, in lower-case hex.
pub fn sha256(text: &str) -> String {
    in_hex(Sha256::digest(text).into())
}

/// The hash of what `start` has taken in, and then of each word after a space.
fn with_words(start: Sha256, words: [&str; 2]) -> [u8; 32] {
    words.iter().fold(start, |hash, word| hash.chain_update(" ").chain_update(word)).finalize().into()
}

/// Simulations make a key each turn, and `hex::encode` is slow enough to show there.
fn in_hex(bytes: [u8; 32]) -> String {
    let mut digits = [0; 64];
    // There is room for them, and they are ASCII.
    let _ = hex::encode_to_slice(bytes, &mut digits);
    str::from_utf8(&digits).unwrap_or_default().into()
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

    /// The key that this one, the orders' hash and a witness's word make together.
    pub fn witnessed(&self, hash: &str, word: &str) -> Self {
        Self::from_hex(in_hex(with_words(self.primed.clone(), [hash, word])))
    }

    /// The die at `index` (from 0) of the roll `label`. `docs/reports.md` has the formula.
    pub fn face(&self, label: &str, index: usize, sides: Face) -> Face {
        let hash = with_words(self.primed.clone(), [label, &(index + 1).to_string()]);
        let word = hash[..8].iter().fold(0_u64, |word, &byte| word << 8 | u64::from(byte));
        // The remainder's bias is below one part in 10^14.
        (word % u64::from(sides.max(1))) as Face + 1
    }
}
