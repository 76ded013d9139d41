//! Checks a finished turn's dice against the promise of an earlier report. It needs no save.

use super::{Proof, lines::Found};
use crate::{
    dice::orders_hash,
    document::Source,
    engine::{Closing, Page, Roll},
    text::{and_list, count, quoted},
};
use itertools::Itertools;

const MOST_FAULTS: usize = 100;

/// What a check found.
#[derive(Default)]
pub struct Findings {
    /// Each mismatch, or why nothing could be checked. The dice are sound if there is none.
    pub faults: Vec<String>,
    /// What was checked, and what could not be.
    pub account: Page,
}

pub fn verify(earlier: &Source, later: &Source) -> Findings {
    compare(earlier, later).unwrap_or_else(|fault| Findings { faults: vec![fault], ..Findings::default() })
}

fn compare(earlier: &Source, later: &Source) -> Result<Findings, String> {
    let find = |source: &Source| {
        Proof::find(&source.text)
            .ok_or_else(|| format!("{} has no dice lines; they are at the end of each report", source.name))
    };
    let first = find(earlier)?;
    let second = find(later)?;
    let promised = promise(&first, &second, &earlier.name, &later.name)?;
    let mut faults = Vec::new();
    if second.proof.key.as_ref().is_some_and(|key| key.commitment() != promised) {
        let turn = second.proof.turn;
        faults.push(format!("the key of turn {turn} in {} is not the one that {} promised", later.name, earlier.name));
    }
    if let Some(turn) = second.proof.rewitnessed_since(&first.proof) {
        faults.push(format!(
            "the orders' hash or the word of turn {turn} is not the same in {} and {}",
            earlier.name, later.name
        ));
    }
    for (found, source) in [(&second, later), (&first, earlier)] {
        let mut own = found.proof.faults();
        if own.is_empty() && !found.whole {
            own.push(DAMAGED.into());
        }
        faults.extend(own.iter().map(|fault| format!("{}: {fault}", source.name)));
    }
    Ok(Findings { account: account(&second.proof, faults.is_empty()), faults })
}

const DAMAGED: &str = "the dice lines were changed, or some are missing; copy them whole, down to `* end`";

/// The earlier report's hash for the later report's turn, if the two make a pair.
fn promise<'a>(first: &'a Found, second: &Found, earlier: &str, later: &str) -> Result<&'a str, String> {
    let ours = &first.proof;
    let theirs = &second.proof;
    let turn = second.proof.turn;
    let fault = match ours.hashes.get(&turn) {
        _ if ours.campaign != theirs.campaign => format!("{earlier} and {later} are reports of different campaigns"),
        _ if (ours.turn, ours.key.is_some()) > (turn, theirs.key.is_some()) => {
            format!("{earlier} is the later report; give the earlier one first")
        }
        _ if theirs.key.is_none() => {
            format!("there is nothing to check: {later} shows no key, since turn {turn} was not finished then")
        }
        _ if ours.turn == turn && ours.key.is_some() => {
            format!(
                "there is nothing to check: {earlier} already shows the key of turn {turn}; give a report from before that turn's end"
            )
        }
        Some(hash) => return Ok(hash),
        None => format!(
            "{earlier} is of turn {}, and makes no promise for turn {turn}; give the report that came before {later}",
            ours.turn
        ),
    };
    let damaged = [(first, earlier), (second, later)].into_iter().find(|(found, _)| !found.whole);
    Err(damaged.map_or(fault, |(_, name)| format!("{name}: {DAMAGED}")))
}

impl Proof {
    /// The turn whose hash or word is not the one that `first` showed.
    fn rewitnessed_since(&self, first: &Self) -> Option<u32> {
        let is_same_turn = first.turn == self.turn;
        let last = first.closing.as_ref().filter(|_| !is_same_turn).or(first.earlier.as_ref());
        let posted = |closing: &Closing| (closing.turn, closing.hash.clone(), closing.word.clone());
        if last.map(posted) != self.earlier.as_ref().map(posted) {
            return last.or(self.earlier.as_ref()).map(|closing| closing.turn);
        }
        let then = first.closing.as_ref().filter(|_| is_same_turn)?;
        let is_kept = |now: &Closing| now.hash == then.hash && (then.word.is_none() || now.word == then.word);
        (!self.closing.as_ref().is_some_and(is_kept)).then_some(self.turn)
    }

    /// Where it contradicts itself.
    fn faults(&self) -> Vec<String> {
        let Some(key) = &self.key else { return Vec::new() };
        if self.hashes.get(&self.turn) != Some(&key.commitment()) {
            return vec![format!("the key of turn {} does not fit the hash beside it", self.turn)];
        }
        let salt = self.salt.as_deref().unwrap_or_default();
        if self.closing.as_ref().is_some_and(|closing| orders_hash(salt, &closing.orders) != closing.hash) {
            return vec![format!("the orders of turn {} do not fit the hash that closed them", self.turn)];
        }
        let fault = |roll: &Roll| {
            let label = quoted(&roll.label);
            let Some(key) = (if roll.hidden { self.hidden_key.as_ref() } else { Some(key) }) else {
                return Some(format!("the secret draw {label} comes without its key"));
            };
            let closing = if roll.after_word { &self.closing } else { &self.earlier };
            let key = closing.iter().fold(key.clone(), |key, closing| closing.mix(key));
            roll.faces.iter().enumerate().skip(roll.by_hand).find_map(|(index, &shown)| {
                let due = key.face(&roll.label, index, roll.sides);
                (due != shown).then(|| format!("die {} of {label} shows {shown}, but the key gives {due}", index + 1))
            })
        };
        self.rolls.iter().filter_map(fault).take(MOST_FAULTS).collect()
    }
}

fn account(proof: &Proof, sound: bool) -> Page {
    let mut page = Page::default();
    let rolled = |hidden| -> usize {
        proof.rolls.iter().filter(|roll| roll.hidden == hidden).map(|roll| roll.faces.len() - roll.by_hand).sum()
    };
    if sound {
        let dice = match rolled(false) {
            0 => "The program rolled no die in the open.".into(),
            1 => "The 1 die that the program rolled follows from it.".into(),
            dice => format!("All {dice} dice that the program rolled follow from it."),
        };
        page.text(format!("Turn {} checks out: its key is the one that was promised. {dice}", proof.turn));
    }
    if let Some(comparison) = proof.comparison().filter(|_| sound) {
        let before_word = proof.rolls.iter().filter(|roll| !roll.after_word);
        let kinds = and_list(before_word.filter_map(|roll| roll.label.split('/').next()).unique());
        page.text(match kinds.is_empty() {
            true => "The orders fit their hash, and every roll came after the word.".into(),
            false => format!("The orders fit their hash. These rolls came before the word: {kinds}."),
        });
        page.text(comparison);
    } else if sound && proof.earlier.is_some() {
        page.text(format!("No witness gave a word in turn {}.", proof.turn));
    }
    if sound && rolled(true) > 0 {
        let draws = count(rolled(true), "secret draw");
        page.text(format!("The secret key fits {draws}, but no earlier report promised that key."));
    }
    let thrown = |roll: &Roll| {
        vec![format!("  {}", roll.label), format!("D{}: {}", roll.sides, roll.faces[..roll.by_hand].iter().join(", "))]
    };
    let by_hand: Vec<Vec<String>> = proof.rolls.iter().filter(|roll| roll.by_hand > 0).map(thrown).collect();
    if !by_hand.is_empty() {
        page.heading("Entered by hand, which no key can vouch for:");
        page.table(&[], by_hand);
    } else if sound {
        page.text("No die was entered by hand.");
    }
    page
}
