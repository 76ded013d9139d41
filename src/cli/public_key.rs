//! An SSH public key, as OpenSSH writes it.

use crate::text::printable;
use base64::{Engine, prelude::BASE64_STANDARD};
use itertools::Itertools;
use sha2::{Digest, Sha256};

/// The bytes of a key's hash that a seat's id is made from.
const FINGERPRINT: usize = 4;

/// The types that sshd takes as they stand in authorized_keys. DSA has been off since OpenSSH 7.0.
const TYPES: [&str; 7] = [
    "ssh-ed25519",
    "ecdsa-sha2-nistp256",
    "ecdsa-sha2-nistp384",
    "ecdsa-sha2-nistp521",
    "sk-ssh-ed25519@openssh.com",
    "sk-ecdsa-sha2-nistp256@openssh.com",
    "ssh-rsa",
];
const FEWEST_RSA_BITS: usize = 1024;
/// Several times the largest RSA key.
const LONGEST_FILE: usize = 16 << 10;

pub struct PublicKey {
    /// Type, key and comment.
    pub line: String,
    pub fingerprint: String,
}

impl PublicKey {
    /// Takes one bare key only: a second line, or options of its own, would get round the forced command.
    pub fn read(text: &str) -> Result<Self, &'static str> {
        if text.len() > LONGEST_FILE {
            return Err("this is far too long for a public key");
        }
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
        let fields = fields(&key).filter(|fields| fields.len() >= 2 && fields[0] == kind.as_bytes()).ok_or(unfit)?;
        match (kind, &fields[..]) {
            _ if kind.contains("-cert-") => Err("this is a certificate; ask for the plain .pub file beside it"),
            _ if !TYPES.contains(&kind) => {
                Err("sshd does not take this type of key; ask for a new one, from `ssh-keygen -t ed25519`")
            }
            ("ssh-rsa", [_, _, modulus]) if bits(modulus) < FEWEST_RSA_BITS => {
                Err("this RSA key is too short for sshd; ask for a new one, from `ssh-keygen -t ed25519`")
            }
            _ => Ok(()),
        }?;
        Ok(Self {
            line: printable(&line.split_whitespace().join(" ")),
            fingerprint: hex::encode(&Sha256::digest(&key)[..FINGERPRINT]),
        })
    }
}

/// The length of a number whose highest byte comes first.
fn bits(number: &[u8]) -> usize {
    let first = number.iter().position(|&byte| byte != 0);
    first.map_or(0, |first| (number.len() - first) * 8 - number[first].leading_zeros() as usize)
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
