//! What is known of a message's lines before they are read, and so is the same in every pass.

use super::{
    briefing::around_forms,
    old_text::{Framed, frames},
};
use crate::names::{FactionId, Names};
use itertools::Itertools;
use std::ops::Range;

pub struct Outline<'a> {
    pub lines: &'a [&'a str],
    /// The same with a sign for the faction in each line of an order form.
    pub signed: &'a [&'a str],
    /// One for each line.
    pub frames: Vec<Framed<'a>>,
    /// The stretches of a briefing that are not read.
    pub briefings: Vec<Range<usize>>,
    /// The factions whose tags the message uses.
    pub tagged: Vec<FactionId>,
}

impl<'a> Outline<'a> {
    pub fn of(lines: &'a [&'a str], signed: &'a [&'a str], names: &Names) -> Self {
        Self { lines, signed, frames: frames(signed), briefings: around_forms(lines), tagged: tagged(lines, names) }
    }
}

fn tagged(text: &[&str], names: &Names) -> Vec<FactionId> {
    let words = text.iter().flat_map(|line| line.split(|c: char| !c.is_alphanumeric()));
    let is_digit = |c: char| c.is_ascii_digit();
    let tags = words
        .filter(|word| word.ends_with(is_digit))
        .map(|word| word.trim_end_matches(is_digit))
        .unique()
        .collect_vec();
    names.faction_ids().filter(|&id| tags.iter().any(|tag| names.faction(id).tag.eq_ignore_ascii_case(tag))).collect()
}
