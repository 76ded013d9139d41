//! The log, narrowed down to a turn, a faction, a section, a piece or some words.

use crate::{
    engine::{EventText, Viewer},
    form::{BattleId, Refusal},
    history::{Campaign, EntryForm, plain_event},
    map::SectionId,
    names::{FactionId, Id, PieceId},
    text::slug,
};
use std::collections::BTreeSet;

/// All that is given must hold. The default lets everything pass.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct LogFilter {
    pub turn: Option<u32>,
    /// The faction itself, or any of its pieces.
    pub faction: Option<FactionId>,
    pub section: Option<SectionId>,
    pub piece: Option<PieceId>,
    /// Words to find in the sentence or its ruling, in any order, case and accents. A number must be whole.
    pub words: String,
}

/// A command in the history.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PastCommand {
    /// From 1, through the whole campaign.
    pub number: usize,
    pub turn: u32,
    pub form: EntryForm,
    /// As the organizer may read them.
    pub words: String,
    /// A faction's id, unless the organizer gave it.
    pub by: Option<String>,
    pub at: String,
}

impl PastCommand {
    /// Steps and the end only follow from what was entered. Undo takes them back.
    pub fn is_correctable(&self) -> bool {
        !self.form.moves_on()
    }
}

impl Campaign {
    /// The events that pass `filter`, oldest first under the headings of their phases, and then the record.
    pub fn search(&self, viewer: Viewer, filter: &LogFilter) -> Result<Vec<EventText>, Refusal> {
        filter.turn.map_or(Ok(()), |turn| self.require_turn(turn))?;
        let mut matcher = Matcher::new(filter);
        // A turn begins in the last line of the one before. A battle may be much older.
        let earliest = filter.turn.filter(|_| matcher.topics.is_empty()).unwrap_or(0).saturating_sub(1);
        let lines = self.history.done().iter().filter(|line| line.turn >= earliest);
        let mut found = Vec::new();
        let mut heading = None;
        for line in lines.take_while(|line| filter.turn.is_none_or(|turn| line.turn <= turn)) {
            let entry = line.entry()?;
            let ids = entry.ids(self.game.names());
            let mut turn = line.turn;
            for event in &entry.events {
                let Some(told) = self.tell_one(event, viewer)? else { continue };
                turn = told.opens_turn.unwrap_or(turn);
                let on_topic = matcher.is_on_topic(&ids, &told);
                match told {
                    _ if filter.turn.is_some_and(|wanted| wanted != turn) => {}
                    // A phase in which nothing happened is worth its line only in the whole log.
                    EventText { heading: true, .. } => {
                        found.extend(heading.replace(told).filter(|_| matcher.lets_all_pass()))
                    }
                    _ if on_topic && matcher.has_words(&told) => found.extend(heading.take().into_iter().chain([told])),
                    _ => {}
                }
            }
        }
        let notes = self.history.notes().into_iter().filter(|note| filter.turn.is_none_or(|turn| note.turn() == turn));
        let notes = notes.map(|note| plain_event(note.text()));
        let mut notes = notes.filter(|note| matcher.topics.is_empty() && matcher.has_words(note)).peekable();
        found.extend(notes.peek().map(|_| EventText { heading: true, ..plain_event("The record".into()) }));
        found.extend(notes);
        Ok(found)
    }

    /// The commands that pass `filter`, oldest first, for the organizer.
    pub fn commands(&self, filter: &LogFilter) -> Result<Vec<PastCommand>, Refusal> {
        filter.turn.map_or(Ok(()), |turn| self.require_turn(turn))?;
        let mut matcher = Matcher::new(filter);
        let viewer = self.game.club().organizer();
        let mut found = Vec::new();
        for (number, line) in (1..).zip(self.history.done()) {
            let in_turn = filter.turn.is_none_or(|turn| line.turn == turn);
            if !in_turn && matcher.topics.is_empty() {
                continue;
            }
            let entry = line.entry()?;
            let ids = entry.ids(self.game.names());
            let mut on_topic = matcher.topics.is_empty();
            let events = if on_topic { &[] } else { &entry.events[..] };
            for event in events {
                let told = self.game.tell(event, viewer).map_err(Refusal::Damaged)?;
                on_topic |= told.is_some_and(|told| matcher.is_on_topic(&ids, &told));
            }
            let words = self.words_of(&entry);
            if in_turn && on_topic && has_words(&words, &filter.words) {
                found.push(PastCommand {
                    number,
                    turn: line.turn,
                    form: entry.form,
                    words,
                    by: entry.by,
                    at: entry.at,
                });
            }
        }
        Ok(found)
    }
}

struct Matcher<'a> {
    words: &'a str,
    /// Each with the numbers of the battles that have been about it, since later events name only the number.
    topics: Vec<(Id, BTreeSet<u32>)>,
}

impl<'a> Matcher<'a> {
    fn new(filter: &'a LogFilter) -> Self {
        let topics = [filter.faction.map(Id::Faction), filter.section.map(Id::Section), filter.piece.map(Id::Piece)];
        Self {
            words: &filter.words,
            topics: topics.into_iter().flatten().map(|topic| (topic, BTreeSet::new())).collect(),
        }
    }

    fn lets_all_pass(&self) -> bool {
        self.topics.is_empty() && self.words.is_empty()
    }

    fn has_words(&self, told: &EventText) -> bool {
        self.words.is_empty() || has_words(&format!("{} {}", told.text, told.rule.unwrap_or_default()), self.words)
    }

    /// Call it for the events in their order, each with the ids of its entry.
    fn is_on_topic(&mut self, of_entry: &[Id], told: &EventText) -> bool {
        let route = told.route.iter().flat_map(|route| &route.path).copied().map(Id::Section);
        let result = told.result.map(|(battle, _)| match battle {
            BattleId::At(section) => Id::Section(section),
            BattleId::Numbered(number) => Id::Battle(number),
        });
        let ids: Vec<Id> = told.about.iter().chain(of_entry).copied().chain(route).chain(result).collect();
        let battle = ids.iter().find_map(|id| if let Id::Battle(number) = *id { Some(number) } else { None });
        let mut all = true;
        for (topic, battles) in &mut self.topics {
            let named = ids
                .iter()
                .any(|id| id == topic || matches!(id, Id::Piece(piece) if Id::Faction(piece.faction) == *topic));
            battles.extend(battle.filter(|_| named));
            all &= named || battle.is_some_and(|battle| battles.contains(&battle));
        }
        all
    }
}

fn has_phrase(text: &str, phrase: &str) -> bool {
    !text.is_empty() && format!("-{}-", slug(text)).contains(&format!("-{}-", slug(phrase)))
}

fn has_words(text: &str, words: &str) -> bool {
    let has_digit = |word: &str| word.contains(|c: char| c.is_ascii_digit());
    words
        .split_whitespace()
        .all(|word| if has_digit(word) { has_phrase(text, word) } else { slug(text).contains(&slug(word)) })
}
