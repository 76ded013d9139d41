//! An SSH public key, as OpenSSH writes it.

use crate::text::printable;
use base64::{Engine, prelude::BASE64_STANDARD};
use itertools::Itertools;
use sha2::{Digest, Sha256};

/// The bytes of a key's hash that a seat's id is made from.
const FINGERPRINT: usize = 4;

pub struct PublicKey {
    /// Type, key and comment.
    pub line: String,
    pub fingerprint: String,
}

impl PublicKey {
    /// Takes one bare key only: a second line, or options of its own, would get round the forced command.
    pub fn read(text: &str) -> Result<Self, &'static str> {
        if text.contains("PRIVATE KEY") || text.starts_with("PuTTY-User-Key-File") {
            return Err("this is a private key, which its owner must keep; ask for the .pub file beside it");
        }
        if text.contains("BEGIN SSH2 PUBLIC KEY") {
            return Err("this key is in another format; `ssh-keygen -i -f FILE` prints it as OpenSSH writes it");
        }
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
        let line = lines.exactly_one().map_err(|_| "it must hold exactly one public key, on one line")?;
        let unfit = "this is not a whole public key, as in `ssh-ed25519 AAAA... comment`";
        let (kind, encoded) = line.split_whitespace().next_tuple().ok_or(unfit)?;
        let key = BASE64_STANDARD.decode(encoded).map_err(|_| unfit)?;
        let named = kind.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-@.".contains(&byte));
        if !named || fields(&key).is_none_or(|fields| fields.len() < 2 || fields[0] != kind.as_bytes()) {
            return Err(unfit);
        }
        Ok(Self {
            line: printable(&line.split_whitespace().join(" ")),
            fingerprint: hex::encode(&Sha256::digest(&key)[..FINGERPRINT]),
        })
    }
}

/// A key is a run of fields, each after its length.
fn fields(mut key: &[u8]) -> Option<Vec<&[u8]>> {
    let mut fields = Vec::new();
    while !key.is_empty() {
        let (length, rest) = key.split_first_chunk()?;
        let (field, rest) = rest.split_at_checked(u32::from_be_bytes(*length) as usize)?;
        fields.push(field);
        key = rest;
    }
    Some(fields)
}
