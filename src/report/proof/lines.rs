//! A proof as lines of text that survive any format, and being wrapped, quoted or cut into messages.
//!
//! Each statement stands between `*` and `;`, and holds nothing that a format must escape. The reader ignores
//! spacing, quote marks and whatever lies between statements.

use super::{Proof, short_hash};
use crate::{
    dice::{Face, TurnKey},
    engine::Roll,
    report::wrap,
};
use itertools::Itertools;
use std::collections::BTreeMap;

/// The start of the first statement, squeezed.
const OPENING: &str = "wartabledice:campaign";
const WIDTH: usize = 80;
/// No turn's dice take so many bytes, and checking more would take seconds.
const LONGEST: usize = 1 << 20;

/// A proof as it was found.
pub struct Found {
    pub proof: Proof,
    /// It ends in a check sum that fits, so nothing was lost or changed by accident.
    pub whole: bool,
}

impl Proof {
    /// A hash that the key beside it gives is left out, and rolls share lines.
    pub fn lines(&self) -> Vec<String> {
        let hashes = self.hashes.iter().filter(|(turn, _)| self.key.is_none() || **turn != self.turn);
        let mut statements = self.statements(hashes.collect(), packed(&self.rolls));
        statements.push(format!("end {}", self.check_sum()));
        statements.iter().flat_map(|statement| wrap(&format!("* {statement};"), WIDTH, "  ")).collect()
    }

    /// It is taken over every hash and a statement for each roll, however the lines were written.
    fn check_sum(&self) -> String {
        let rolls =
            self.rolls.iter().map(|roll| format!("{} ({}): {}", encoded(&roll.label), die(roll), faces(roll, ", ")));
        short_hash(&self.statements(self.hashes.iter().collect(), rolls.collect()).join(";"))
    }

    fn statements(&self, hashes: Vec<(&u32, &String)>, rolls: Vec<String>) -> Vec<String> {
        let turn = self.turn;
        let hash = |(turn, hash): &(&u32, &String)| format!("turn {turn} hash {hash}");
        let (so_far, later) = hashes.split_at(hashes.partition_point(|(of, _)| **of <= turn));
        let mut statements = vec![format!("wartable dice: campaign {}, turn {turn}", self.campaign)];
        statements.extend(so_far.iter().map(hash));
        statements.extend(self.key.iter().map(|key| format!("turn {turn} key {}", key.hex())));
        statements.extend(self.hidden_key.iter().map(|key| format!("secret key {}", key.hex())));
        statements.extend(rolls);
        statements.extend(later.iter().map(hash));
        statements
    }

    /// The last proof in `text`.
    pub fn find(text: &str) -> Option<Found> {
        let text = squeezed(text);
        let lines = &text[text.rfind(OPENING)?..];
        let lines = (0..=lines.len().min(LONGEST)).rev().find_map(|end| lines.get(..end))?;
        let mut statements = lines.split('*').filter_map(|rest| Some(rest.split_once(';')?.0));
        let (campaign, turn) = statements.next()?.strip_prefix(OPENING)?.split_once(",turn")?;
        let mut proof = Self {
            campaign: campaign.into(),
            turn: turn.parse().ok()?,
            hashes: BTreeMap::new(),
            key: None,
            hidden_key: None,
            rolls: Vec::new(),
        };
        for statement in statements {
            if proof.read(statement).is_none()
                && let Some(sum) = statement.strip_prefix("end")
            {
                return Some(Found { whole: sum == proof.check_sum(), proof });
            }
        }
        Some(Found { proof, whole: false })
    }

    /// Takes in one squeezed statement, if it is one.
    fn read(&mut self, statement: &str) -> Option<()> {
        if let Some(rolls) = read_packed(statement).or_else(|| Some(vec![read_single(statement)?])) {
            self.rolls.extend(rolls);
        } else if let Some(key) = statement.strip_prefix("secretkey") {
            self.hidden_key = Some(TurnKey::from_hex(key.into()));
        } else if let Some(key) = statement.strip_prefix(&format!("turn{}key", self.turn)) {
            let key = TurnKey::from_hex(key.into());
            self.hashes.entry(self.turn).or_insert_with(|| key.commitment());
            self.key = Some(key);
        } else {
            let (turn, hash) = statement.strip_prefix("turn")?.split_once("hash")?;
            self.hashes.insert(turn.parse().ok()?, hash.into());
        }
        Some(())
    }
}

/// Whether a reader of dice lines could take `text` for their start.
pub fn could_open_dice(text: &str) -> bool {
    text.contains(':') && squeezed(text).contains(OPENING)
}

fn squeezed(text: &str) -> String {
    text.chars().filter(|&c| !c.is_whitespace() && c != '>').collect()
}

/// `D6: terrain/red-1(4,6) raid/red-1(2 by hand, then 5,1)`. Each statement fits a line, so that none is cut in two
/// between messages.
fn packed(rolls: &[Roll]) -> Vec<String> {
    let mut statements: Vec<String> = Vec::new();
    for roll in rolls {
        let opening = format!("{}:", die(roll));
        let written = format!(" {}({})", encoded(&roll.label), faces(roll, ","));
        match statements.last_mut() {
            Some(open) if open.starts_with(&opening) && open.len() + written.len() + "* ;".len() <= WIDTH => {
                *open += &written;
            }
            _ => statements.push(opening + &written),
        }
    }
    statements
}

fn die(roll: &Roll) -> String {
    format!("{}D{}", if roll.hidden { "secret " } else { "" }, roll.sides)
}

fn faces(Roll { faces, by_hand, .. }: &Roll, comma: &str) -> String {
    let (thrown, rolled) = faces.split_at((*by_hand).min(faces.len()));
    let thrown = (!thrown.is_empty()).then(|| format!("{} by hand", thrown.iter().join(comma)));
    let rolled = (!rolled.is_empty()).then(|| rolled.iter().join(comma));
    thrown.into_iter().chain(rolled).join(", then ")
}

fn read_packed(statement: &str) -> Option<Vec<Roll>> {
    let (die, rolls) = statement.split_once(':')?;
    let roll = |written: &str| written.split_once('(').and_then(|(label, faces)| read_roll(label, die, faces));
    rolls.strip_suffix(')')?.split(')').map(roll).collect()
}

/// `terrain/red-1 (D6): 4, 6`, as in the reports of earlier releases.
fn read_single(statement: &str) -> Option<Roll> {
    let (label, rest) = statement.split_once('(')?;
    let (die, faces) = rest.split_once("):")?;
    read_roll(label, die, faces)
}

fn read_roll(label: &str, die: &str, faces: &str) -> Option<Roll> {
    let (thrown, rolled) = faces.split_once("byhand").unwrap_or(("", faces));
    let list = |faces: &str| faces.split_terminator(',').map(|face| face.parse().ok()).collect::<Option<Vec<Face>>>();
    let thrown = list(thrown)?;
    let rolled = list(rolled.trim_start_matches(",then"))?;
    Some(Roll {
        label: decoded(label)?,
        sides: die.trim_start_matches("secret").strip_prefix('D')?.parse().ok()?,
        by_hand: thrown.len(),
        faces: [thrown, rolled].concat(),
        hidden: die.starts_with("secret"),
    })
}

/// A label with `%` and two hex digits for each byte that is not plain.
fn encoded(label: &str) -> String {
    let byte = |byte: u8| match byte {
        b'/' | b'-' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    label.bytes().map(byte).collect()
}

fn decoded(label: &str) -> Option<String> {
    let mut parts = label.split('%');
    let mut bytes = parts.next()?.as_bytes().to_vec();
    for part in parts {
        let (byte, plain) = part.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(byte, 16).ok()?);
        bytes.extend(plain.as_bytes());
    }
    String::from_utf8(bytes).ok()
}
