//! The log, narrowed down to a turn, a faction, a section, a piece or some words.

use crate::{
    club::ClubGame,
    engine::{EventText, Viewer},
    form::{Refusal, moves_on},
    history::{Campaign, Entry},
    map::SectionId,
    names::{FactionId, Named, Names, PieceId},
    text::slug,
};
use serde_json::Value as Json;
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
    /// As the organizer may read them.
    pub words: String,
    /// A faction's id, unless the organizer gave it.
    pub by: Option<String>,
    pub at: String,
}

impl PastCommand {
    /// Steps and the end only follow from what was entered. Undo takes them back.
    pub fn is_correctable(&self) -> bool {
        !moves_on(&self.words)
    }
}

impl Campaign {
    /// The events that pass `filter`, oldest first under the headings of their phases, and then the record.
    pub fn search(&self, viewer: Viewer, filter: &LogFilter) -> Result<Vec<EventText>, Refusal> {
        filter.turn.map_or(Ok(()), |turn| self.require_turn(turn))?;
        let mut sieve = Sieve::new(self.game(), filter);
        // A turn begins in the last line of the one before. A battle may be much older.
        let earliest = filter.turn.filter(|_| sieve.topics.is_empty()).unwrap_or(0).saturating_sub(1);
        let lines = self.history.done().iter().filter(|line| line.turn >= earliest);
        let (mut found, mut heading) = (Vec::new(), None);
        for line in lines.take_while(|line| filter.turn.is_none_or(|turn| line.turn <= turn)) {
            let (entry, mut turn) = (line.entry()?, u64::from(line.turn));
            for event in &entry.events {
                let Some(told) = self.tell_one(event, viewer)? else { continue };
                turn = event["began"]["turn"].as_u64().unwrap_or(turn);
                let on_topic = sieve.is_on_topic(&entry, event, &told);
                match told {
                    _ if filter.turn.is_some_and(|wanted| u64::from(wanted) != turn) => {}
                    // A phase in which nothing happened is worth its line only in the whole log.
                    EventText { heading: true, .. } => {
                        found.extend(heading.replace(told).filter(|_| sieve.lets_all_pass()))
                    }
                    _ if on_topic && sieve.has_words(&told) => found.extend(heading.take().into_iter().chain([told])),
                    _ => {}
                }
            }
        }
        let notes = self.history.notes().into_iter().filter(|note| filter.turn.is_none_or(|turn| note.turn() == turn));
        let notes = notes.map(|note| EventText { text: note.text(), ..EventText::default() });
        let mut notes = notes.filter(|note| sieve.topics.is_empty() && sieve.has_words(note)).peekable();
        found.extend(notes.peek().map(|_| EventText {
            text: "The record".into(),
            heading: true,
            ..EventText::default()
        }));
        found.extend(notes);
        Ok(found)
    }

    /// The commands that pass `filter`, oldest first, for the organizer.
    pub fn commands(&self, filter: &LogFilter) -> Result<Vec<PastCommand>, Refusal> {
        filter.turn.map_or(Ok(()), |turn| self.require_turn(turn))?;
        let (mut sieve, viewer) = (Sieve::new(self.game(), filter), self.game.club().organizer());
        let mut found = Vec::new();
        for (number, line) in (1..).zip(self.history.done()) {
            let in_turn = filter.turn.is_none_or(|turn| line.turn == turn);
            if !in_turn && sieve.topics.is_empty() {
                continue;
            }
            let entry = line.entry()?;
            let mut on_topic = sieve.topics.is_empty();
            let events = if on_topic { &[] } else { &entry.events[..] };
            for event in events {
                let told = self.game.tell(event, viewer).map_err(Refusal::Damaged)?;
                on_topic |= told.is_some_and(|told| sieve.is_on_topic(&entry, event, &told));
            }
            let words = self.redact_words(&entry.command);
            if in_turn && on_topic && has_words(&words, &filter.words) {
                found.push(PastCommand { number, turn: line.turn, words, by: entry.by, at: entry.at });
            }
        }
        Ok(found)
    }
}

#[derive(Clone, Copy)]
enum Topic {
    Faction(FactionId),
    Section(SectionId),
    Piece(PieceId),
}

struct Sieve<'a> {
    game: &'a ClubGame,
    words: &'a str,
    /// Each with the numbers of the battles that have been about it, since later events name only the number.
    topics: Vec<(Topic, BTreeSet<u64>)>,
}

impl<'a> Sieve<'a> {
    fn new(game: &'a ClubGame, filter: &'a LogFilter) -> Self {
        let topics =
            [filter.faction.map(Topic::Faction), filter.section.map(Topic::Section), filter.piece.map(Topic::Piece)];
        Self {
            game,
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

    /// Show it the events in their order.
    fn is_on_topic(&mut self, entry: &Entry, event: &Json, told: &EventText) -> bool {
        let (names, battle) = (self.game.names(), Entry::battle_in(event));
        let mut all = true;
        for (topic, battles) in &mut self.topics {
            let named = topic.is_id_in(event, self.game) || topic.is_in_words(entry, event, told, names);
            battles.extend(battle.filter(|_| named));
            all &= named || battle.is_some_and(|battle| battles.contains(&battle));
        }
        all
    }
}

impl Topic {
    fn has_id(self, text: &str, names: &Names) -> bool {
        match self {
            Self::Section(section) => names.map[section].id == text,
            Self::Piece(piece) => names.piece_id(piece) == text,
            Self::Faction(faction) => text.strip_prefix(&names.faction(faction).id).is_some_and(|rest| {
                rest.is_empty() || rest.strip_prefix('-').is_some_and(|number| number.parse::<u16>().is_ok())
            }),
        }
    }

    /// A text that only looks like the id, such as a die "D6" or an answer "7", could be any other text. An id could not.
    fn is_id_in(self, event: &Json, game: &ClubGame) -> bool {
        let mut blanked = event.clone();
        let mut found = false;
        for_each_text(&mut blanked, &mut |text| {
            if self.has_id(text, game.names()) {
                (*text, found) = (String::new(), true);
            }
        });
        found && game.tell(&blanked, Viewer::Public).is_err()
    }

    /// For the events that keep words in place of ids: orders, answers, dice by hand, effects and overrulings.
    fn is_in_words(self, entry: &Entry, event: &Json, told: &EventText, names: &Names) -> bool {
        let ruling = event["overruled"]["what"].as_str().unwrap_or_default();
        let name = match self {
            Self::Section(section) => {
                let on_route = told.route.as_ref().is_some_and(|route| route.path.contains(&section));
                return on_route || has_phrase(ruling, &section.name(names));
            }
            Self::Faction(faction) => faction.name(names),
            Self::Piece(piece) => piece.name(names),
        };
        let fields = event.as_object().into_iter().flatten().filter_map(|(_, fields)| fields.as_object()).flatten();
        let mut texts = fields.filter_map(|(_, field)| field.as_str());
        let is_label = |text: &str| text.split('/').skip(1).any(|part| self.has_id(part, names));
        let subject = entry.command.strip_prefix("order ").and_then(|rest| rest.split(' ').next());
        let is_section = names.map.by_id(&name).is_some();
        subject.is_some_and(|subject| self.has_id(subject, names))
            || texts.any(|text| is_label(text) || text == name && !is_section)
            || has_phrase(ruling, &name)
    }
}

fn for_each_text(json: &mut Json, visit: &mut impl FnMut(&mut String)) {
    match json {
        Json::String(text) => visit(text),
        Json::Array(items) => items.iter_mut().for_each(|item| for_each_text(item, visit)),
        Json::Object(fields) => fields.values_mut().for_each(|field| for_each_text(field, visit)),
        _ => {}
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
