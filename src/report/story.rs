//! A turn as a few paragraphs: who is ahead, what mattered in each phase, and what became of the land.

use super::{chapter::Chapter, land, results::retold, standings::Standing};
use crate::{
    engine::{Block, EventText, Weight},
    form::{BattleId, Refusal},
};
use itertools::Itertools;

/// In characters. A longer run of events is split evenly.
const LONGEST_PARAGRAPH: usize = 480;
/// A shorter one joins the one before it, if there is room.
const SHORTEST_PARAGRAPH: usize = 130;

pub struct Story {
    pub before: Standing,
    pub after: Standing,
    events: Vec<EventText>,
    /// How the campaign ended, if it did in this turn. That is told in place of who leads.
    ending: Option<String>,
    finished: bool,
}

impl Story {
    pub fn of(chapter: &Chapter) -> Result<Self, Refusal> {
        let (before, after) = (Standing::of(&chapter.start), Standing::of(&chapter.end));
        let mut events = retold(chapter)?;
        stress_attacks(&mut events, &after);
        let last = events.iter().rposition(|told| told.ends_campaign);
        let ending = last.map(|index| events.remove(index).text);
        Ok(Self { before, after, events, ending, finished: chapter.is_finished() })
    }

    fn race(&self) -> Option<String> {
        self.ending.clone().or_else(|| self.after.race(&self.before))
    }

    /// Who is ahead, and how many games are open.
    pub fn opening(&self) -> Block {
        let view = &self.after.view;
        let games = match view.panes.to_play.len() {
            games if games == 0 || view.winners.is_some() => None,
            1 => Some("There is one game to be played.".into()),
            games => Some(format!("There are {games} games to be played.")),
        };
        Block::Prose(self.race().into_iter().chain(games).map(unstressed).collect())
    }

    pub fn body(&self) -> Vec<Block> {
        let land = land::changes(&self.before, &self.after, &self.events);
        let deeds = self.events.split(|told| told.heading).flat_map(phase).coalesce(|first, next| {
            let fits = length(&next) < SHORTEST_PARAGRAPH && length(&first) + length(&next) <= LONGEST_PARAGRAPH;
            let joins = fits && !first.iter().chain(&next).any(|told| stands_alone(told) || told.as_cause.is_some());
            if joins { Ok([first, next].concat()) } else { Err((first, next)) }
        });
        match deeds.chain(paragraphs(&land)).map(Block::Prose).collect_vec() {
            body if !body.is_empty() || self.ending.is_some() || !self.after.view.panes.to_play.is_empty() => body,
            _ if self.finished => vec![Block::Text("It was a quiet turn.".into())],
            _ => vec![Block::Text("Nothing of note has happened yet in this turn.".into())],
        }
    }

    /// Only what everyone will talk of, for the chronicle.
    pub fn summary(&self) -> Block {
        let land = land::changes(&self.before, &self.after, &[]);
        let headlines = self.events.iter().chain(&land).filter(|told| told.weight == Weight::Headline);
        let mut sentences: Vec<EventText> = headlines.map(|told| unstressed(told.text.clone())).collect();
        if sentences.is_empty() {
            sentences = land;
        }
        sentences.extend(self.race().map(|text| EventText { text, weight: Weight::Headline, ..EventText::default() }));
        Block::Prose(sentences)
    }
}

/// A move is part of the story if it led to a battle.
fn stress_attacks(events: &mut [EventText], after: &Standing) {
    let fought =
        events.iter().filter_map(|told| if let (BattleId::At(at), _) = told.result? { Some(at) } else { None });
    let fields = fought.chain(after.view.panes.battles.iter().filter_map(|battle| battle.at)).collect_vec();
    for told in events {
        if told.route.as_ref().and_then(|route| route.path.last()).is_some_and(|to| fields.contains(to)) {
            told.weight = told.weight.max(Weight::Detail);
        }
    }
}

/// A phase's paragraphs. A roll on a table and all that follows from it are one.
fn phase(mut events: &[EventText]) -> Vec<Vec<EventText>> {
    let mut done = Vec::new();
    while let Some(start) = events.iter().position(|told| told.as_cause.is_some()) {
        done.extend(paragraphs(&events[..start]));
        let follows =
            |told: &&EventText| told.weight >= Weight::Effect && told.as_cause.is_none() && told.result.is_none();
        let end = start + 1 + events[start + 1..].iter().take_while(follows).count();
        let mut chain = events[start..end].to_vec();
        if chain.iter().any(|told| told.weight == Weight::Effect) {
            chain[0].text = chain[0].as_cause.clone().unwrap_or_default();
        }
        done.push(chain);
        events = &events[end..];
    }
    done.extend(paragraphs(events));
    done
}

fn length(sentences: &[EventText]) -> usize {
    sentences.iter().map(|told| told.text.len()).sum()
}

fn paragraphs(events: &[EventText]) -> Vec<Vec<EventText>> {
    let sentences: Vec<EventText> = events.iter().filter(|told| told.weight >= Weight::Detail).cloned().collect();
    let evenly = |run: &[EventText]| {
        let each = run.len().div_ceil(length(run).div_ceil(LONGEST_PARAGRAPH).max(1));
        run.chunks(each).map(<[EventText]>::to_vec).collect_vec()
    };
    sentences.chunk_by(|first, next| !stands_alone(first) && !stands_alone(next)).flat_map(evenly).collect()
}

/// An event of several sentences, such as an overruling with its reason, is a paragraph of its own.
fn stands_alone(told: &EventText) -> bool {
    told.text.contains(". ")
}

fn unstressed(text: String) -> EventText {
    EventText { text, ..EventText::default() }
}
