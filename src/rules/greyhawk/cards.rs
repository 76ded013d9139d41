//! G11: Strategy Cards.

use super::{Event, Greyhawk, Query, Roll, Step};
use crate::{
    document::Table,
    rules::{prelude::*, take_one},
    text::{count, fold},
};
use serde::{Deserialize, Serialize};

pub const BUNDLED: &str = include_str!("cards.toml");
/// What stands for a card in a redacted hand, since everyone knows how many a nation holds.
pub const FACE_DOWN: &str = "a face-down card";
const MOST_KINDS: usize = 500;
const MOST_COPIES: u8 = 99;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Card {
    pub name: String,
    pub text: String,
    pub copies: u8,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Deck {
    pub house: bool,
    pub cards: Vec<Card>,
}

impl Deck {
    pub fn text(&self, name: &str) -> String {
        self.cards.iter().find(|card| card.name == name).map(|card| card.text.clone()).unwrap_or_default()
    }
}

pub fn read(file: &Table) -> Option<Deck> {
    // The title is for those who read the file, and is only checked.
    file.get("name").and_then(|node| node.name());
    let (house, listed) = (file.flag("house").unwrap_or(false), file.require("card", "a [[card]] for each")?);
    let mut cards: Vec<Card> = Vec::new();
    for node in listed.items() {
        cards.extend(node.table(|keys| read_card(keys, &cards)));
    }
    Some(Deck { house, cards })
}

fn read_card(keys: &Table, earlier: &[Card]) -> Option<Card> {
    let node = keys.require("name", "name = \"Ambush\"");
    let text = keys.require("text", "text = \"What it does.\"").and_then(|node| node.prose());
    let (copies, name) = (keys.number("copies", 1..=MOST_COPIES).unwrap_or(1), node?.name()?);
    if earlier.len() == MOST_KINDS || earlier.iter().any(|card| fold(&card.name) == fold(&name)) {
        let fault =
            format!("a deck has at most {MOST_KINDS} cards, each with its own name; use `copies` for more of one");
        return node?.refuse(fault);
    }
    Some(Card { name, text: text?, copies })
}

/// All cards that are in no hand: one that was played or discarded is back in the deck.
fn pile<'d>(state: &Greyhawk, deck: &'d Deck) -> Vec<&'d String> {
    let held = state.nations.values().flat_map(|nation| &nation.cards).counts();
    let left = |card: &Card| usize::from(card.copies).saturating_sub(held.get(&card.name).copied().unwrap_or(0));
    let cards = deck.cards.iter().flat_map(|card| std::iter::repeat_n(&card.name, left(card)));
    cards.take(Face::MAX.into()).collect()
}

pub fn draw(state: &mut Greyhawk, step: &mut Step) -> Result<Flow, Wait> {
    for [nation, invader] in std::mem::take(&mut state.victors) {
        let pile = pile(state, step.world.board);
        if !pile.is_empty() {
            let face = step.hidden_die(&Label::new(Roll::Card, nation).and(invader), pile.len() as Face);
            let card = pile[usize::from(face) - 1].clone();
            state.nation_mut(nation).cards.push(card.clone());
            step.emit(Event::Drew { nation, card });
        }
    }
    Ok(Flow::Done)
}

/// Down to a full hand, one card at a time. This also closes the round of combat.
pub fn discard(state: &mut Greyhawk, step: &mut Step) -> Result<Flow, Wait> {
    let world = step.world;
    let most = state.figures.hand;
    let over = state.nations.iter_mut().filter(|(_, nation)| nation.cards.len() > most.into());
    let discards = step.each(over, |step, (&id, nation)| {
        let ask = Ask {
            label: Label::new(Query::Discard, id),
            rule: "G11",
            text: &|| format!("A hand holds {}. Which one is discarded?", count(most.into(), "card")),
        };
        let hand = nation.cards.iter().unique().cloned().collect_vec();
        let card = step.pick(ask, "the card", &hand, &|card| world.board.text(card))?.unwrap_or_default();
        take_one(&mut nation.cards, &card);
        step.emit(Event::Discarded { nation: id, card });
        Ok(())
    })?;
    state.settling = !discards.is_empty();
    Ok(if state.settling { Flow::Again } else { Flow::Done })
}
