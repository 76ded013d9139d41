//! A proof as lines of text that survive any format, and being wrapped, quoted or cut into messages.
//!
//! Each statement stands between `*` and `;`, and holds nothing that a format must escape. The reader ignores
//! spacing, quote marks and whatever lies between statements.

use super::{Proof, short_hash};
use crate::{
    dice::{Face, TurnKey},
    engine::{Closing, Roll},
    report::wrap,
};
use itertools::Itertools;
use std::collections::BTreeMap;

/// The start of the first statement, squeezed.
const OPENING: &str = "wartabledice:campaign";
const WIDTH: usize = 80;
/// What is left of a line for an order.
const ORDER_WIDTH: usize = WIDTH - "* order ;".len();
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
        let mut statements = self.statements(hashes.collect(), packed, order_statements);
        statements.push(format!("end {}", self.check_sum()));
        statements.iter().flat_map(|statement| wrap(&format!("* {statement};"), WIDTH, "  ")).collect()
    }

    /// It is taken over every hash and a statement for each roll, however the lines were written.
    fn check_sum(&self) -> String {
        let single = |roll: &Roll| format!("{} ({}): {}", encoded(&roll.label), die(roll), faces(roll, ", "));
        let rolls = |rolls: &[Roll]| rolls.iter().map(single).collect();
        let order = |order: &str| vec![format!("order {}", squeezed(order))];
        short_hash(&self.statements(self.hashes.iter().collect(), rolls, order).join(";"))
    }

    fn statements(
        &self,
        hashes: Vec<(&u32, &String)>,
        rolls: impl Fn(&[Roll]) -> Vec<String>,
        order: impl Fn(&str) -> Vec<String>,
    ) -> Vec<String> {
        let turn = self.turn;
        let hash = |(turn, hash): &(&u32, &String)| format!("turn {turn} hash {hash}");
        let (so_far, later) = hashes.split_at(hashes.partition_point(|(of, _)| **of <= turn));
        let mut statements = vec![format!("wartable dice: campaign {}, turn {turn}", self.campaign)];
        statements.extend(so_far.iter().map(hash));
        statements.extend(self.key.iter().map(|key| format!("turn {turn} key {}", key.hex())));
        statements.extend(self.hidden_key.iter().map(|key| format!("secret key {}", key.hex())));
        let (before_word, after_word) = self.rolls.split_at(self.rolls.partition_point(|roll| !roll.after_word));
        statements.extend(self.earlier.iter().flat_map(closing_statements));
        statements.extend(rolls(before_word));
        statements.extend(self.closing.iter().flat_map(closing_statements));
        statements.extend(self.salt.iter().map(|salt| format!("salt {salt}")));
        statements.extend(self.closing.iter().flat_map(|closing| &closing.orders).flat_map(|each| order(each)));
        statements.extend(rolls(after_word));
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
            earlier: None,
            closing: None,
            salt: None,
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
            let after_word = self.closing.as_ref().is_some_and(|closing| closing.word.is_some());
            self.rolls.extend(rolls.into_iter().map(|roll| Roll { after_word, ..roll }));
        } else if let Some(salt) = statement.strip_prefix("salt") {
            self.salt = Some(salt.into());
        } else if let Some(order) = statement.strip_prefix("order") {
            self.closing.as_mut()?.orders.push(order.into());
        } else if let Some(more) = statement.strip_prefix("...") {
            *self.closing.as_mut()?.orders.last_mut()? += more;
        } else if let Some((turn, hash)) = of_turn(statement, "closed") {
            *self.closing_of(turn) = Some(Closing { turn, hash: hash.into(), ..Closing::default() });
        } else if let Some((turn, word)) = of_turn(statement, "word") {
            self.closing_of(turn).as_mut()?.word = Some(word.into());
        } else if let Some(key) = statement.strip_prefix("secretkey") {
            self.hidden_key = Some(TurnKey::from_hex(key.into()));
        } else if let Some(key) = statement.strip_prefix(&format!("turn{}key", self.turn)) {
            let key = TurnKey::from_hex(key.into());
            self.hashes.entry(self.turn).or_insert_with(|| key.commitment());
            self.key = Some(key);
        } else {
            let (turn, hash) = of_turn(statement, "hash")?;
            self.hashes.insert(turn, hash.into());
        }
        Some(())
    }

    fn closing_of(&mut self, turn: u32) -> &mut Option<Closing> {
        if turn == self.turn { &mut self.closing } else { &mut self.earlier }
    }
}

/// The turn and the value of a squeezed `turn 4 NAME VALUE`.
fn of_turn<'a>(statement: &'a str, name: &str) -> Option<(u32, &'a str)> {
    let (turn, value) = statement.strip_prefix("turn")?.split_once(name)?;
    Some((turn.parse().ok()?, value))
}

fn closing_statements(Closing { turn, hash, word, .. }: &Closing) -> Vec<String> {
    let word = word.iter().map(|word| format!("turn {turn} word {word}"));
    [format!("turn {turn} closed {hash}")].into_iter().chain(word).collect()
}

/// A long order goes on in further statements, so that each fits a line.
fn order_statements(order: &str) -> Vec<String> {
    let openings = ["order"].into_iter().chain(std::iter::repeat("..."));
    openings.zip(wrap(order, ORDER_WIDTH, "")).map(|(opening, part)| format!("{opening} {part}")).collect()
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

/// `terrain/red-1 (D6): 4, 6`. Reports that clubs have posted hold rolls in this form, and must still verify.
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
        after_word: false,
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
