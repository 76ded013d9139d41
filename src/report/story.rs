//! A turn as a few paragraphs: who is ahead, what mattered in each phase, and what became of the land.

use super::standings::Standing;
use crate::engine::{Block, Told, Weight};

/// A longer run of events is split evenly.
const LONGEST_PARAGRAPH: usize = 6;

pub fn story(told: &[Told], before: &Standing, after: &Standing, finished: bool) -> Vec<Block> {
    let mut deeds: Vec<Block> = told.split(|told| told.heading).flat_map(paragraphs).collect();
    let land = after.land(before);
    if !land.is_empty() {
        deeds.push(Block::Prose(land.into_iter().map(unstressed).collect()));
    }
    let quiet = if finished { "It was a quiet turn." } else { "Nothing has happened yet." };
    let opening = deeds.is_empty().then(|| quiet.to_owned()).into_iter().chain(after.race(before));
    std::iter::once(Block::Prose(opening.map(unstressed).collect())).chain(deeds).collect()
}

/// Only what everyone will talk of, for the chronicle.
pub fn summary(told: &[Told], before: &Standing, after: &Standing) -> Vec<Block> {
    let headlines = told.iter().filter(|told| told.weight == Weight::Headline).map(|told| told.text.clone());
    let mut sentences: Vec<Told> = headlines.map(unstressed).collect();
    if sentences.is_empty() {
        sentences.extend(after.land(before).into_iter().map(unstressed));
    }
    if after.view.winners.is_none() {
        sentences.extend(after.race(before).map(|text| Told { weight: Weight::Headline, ..unstressed(text) }));
    }
    vec![Block::Prose(sentences)]
}

fn paragraphs(phase: &[Told]) -> Vec<Block> {
    let sentences: Vec<Told> = phase.iter().filter(|told| told.weight >= Weight::Notable).cloned().collect();
    let each = sentences.len().div_ceil(sentences.len().div_ceil(LONGEST_PARAGRAPH).max(1));
    sentences.chunks(each.max(1)).map(|sentences| Block::Prose(sentences.to_vec())).collect()
}

fn unstressed(text: String) -> Told {
    Told { text, ..Told::default() }
}
