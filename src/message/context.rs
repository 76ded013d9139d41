//! Whose lines these are, and what the lines before have made of them.

use super::grammar::{Kind, Parsed, Role, Talk, Words, key_of};
use crate::engine::{FactionId, Subject};
use std::{collections::BTreeMap, ops::Range};

const HANDING_OVER: [&str; 12] =
    ["for", "from", "now", "next", "sent", "says", "said", "wants", "these", "orders", "moves", "behalf"];

/// What holds until another speaker or heading. When in doubt it forgets the faction: a refusal is
/// better than an order given to the wrong one.
#[derive(Clone, Default)]
pub struct Voice {
    speaker: Option<String>,
    heading: Option<FactionId>,
    /// The faction of the paragraph's last order.
    implied: Option<FactionId>,
    /// The faction of the speaker, who is on the list of players.
    pub player: Option<FactionId>,
    /// Talk of another faction has left it open whose lines follow, even if the sender is known.
    in_doubt: bool,
    pub has_ordered: bool,
    pub turn: Option<u32>,
    /// A line that puts the orders below it under a condition or in another turn.
    pub hedged_by: Option<usize>,
}

#[derive(Default)]
pub struct Context {
    pub voice: Voice,
    /// The faction that each speaker last spoke for.
    speakers: BTreeMap<String, FactionId>,
    /// The voice outside each quote that is open, with its depth.
    outer: Vec<(usize, Voice)>,
    depth: usize,
    pub previous: Previous,
}

/// What the line directly above was.
#[derive(Clone, Default, PartialEq, Eq)]
pub enum Previous {
    #[default]
    Empty,
    Talk,
    /// A sign-off, or a line of the signature below it.
    Farewell,
    /// An order, kept or refused. It is open if it has no full stop, and broken if more of it is to come.
    Order {
        open: bool,
        broken: bool,
    },
    /// It named these, and gave them no order yet.
    Subjects(Vec<Subject>),
    /// It broke off in the middle of a condition or the like.
    Unfinished,
}

impl Context {
    pub fn faction(&self, sender: Option<FactionId>) -> Option<FactionId> {
        let Voice { heading, implied, .. } = self.voice;
        match heading {
            _ if self.voice.in_doubt => None,
            _ if sender.is_some() => heading.or(sender),
            Some(heading) if implied.is_some_and(|implied| implied != heading) => None,
            _ => heading.or(implied),
        }
    }

    pub fn end_paragraph(&mut self) {
        if matches!(self.previous, Previous::Order { .. }) {
            self.voice.hedged_by = None;
        }
        if self.voice.heading.is_none() && self.voice.speaker.is_none() {
            self.voice.implied = None;
        }
        self.previous = Previous::Empty;
    }

    /// What was said in a quote does not go on after it.
    pub fn enter_depth(&mut self, depth: usize) {
        if depth > self.depth {
            self.outer.push((self.depth, self.voice.clone()));
        }
        while let Some((_, outer)) = self.outer.pop_if(|(level, _)| *level >= depth) {
            if outer.heading.is_some() || self.voice.has_ordered || self.voice.speaker != outer.speaker {
                self.voice = outer;
            }
        }
        self.depth = depth;
    }

    pub fn change_speaker(&mut self, words: &Words, name: Range<usize>) {
        let (key, signs) = (key_of(&words.tokens[name.clone()]), words.signs(name.clone()));
        let named = signs.faction.filter(|_| !signs.several_factions).or_else(|| words.misnamed_faction(name.clone()));
        if self.voice.speaker.as_ref() != Some(&key) {
            // A title above the whole chat stays in force for its first speaker.
            let is_first = self.voice.speaker.is_none() && !self.voice.has_ordered;
            let kept = if is_first { std::mem::take(&mut self.voice) } else { Voice::default() };
            let player = faction_of_player(words, name);
            let heading = player.or(self.speakers.get(&key).copied()).or(kept.heading);
            self.voice = Voice { speaker: Some(key), heading, player, ..kept };
        }
        named.into_iter().for_each(|faction| self.head(faction));
    }

    pub fn head(&mut self, faction: FactionId) {
        if self.voice.has_ordered {
            self.voice.hedged_by = None;
        }
        (self.voice.heading, self.voice.implied, self.voice.has_ordered) = (Some(faction), None, false);
        self.voice.in_doubt = false;
        self.speakers.extend(self.voice.speaker.clone().zip(Some(faction)));
    }

    /// "And now for the Sun" and "Blue sent me these" may hand over to another faction.
    pub fn doubt_if_another(&mut self, words: &Words, sender: Option<FactionId>) {
        let by_word = |at: usize| match words.known.faction_words.get(words.key(at)) {
            &[faction] if words.role(at).is_none() && words.place(at).is_none() => Some(faction),
            _ => None,
        };
        let current = self.faction(sender);
        let mut named =
            (0..words.len()).filter_map(|at| words.faction(at).map(|(faction, _)| faction).or_else(|| by_word(at)));
        let hands_over =
            (0..words.len()).any(|at| HANDING_OVER.contains(&words.key(at))) || words.has(words.len() - 1, Kind::Colon);
        self.voice.in_doubt |= hands_over
            && !words.signs(0..words.len()).polite
            && named.any(|named| current.is_some_and(|current| current != named));
    }

    /// Another message may begin here.
    pub fn forget_faction(&mut self) {
        if self.voice.has_ordered {
            (self.voice.heading, self.voice.implied) = (None, None);
        }
    }

    pub fn ordered(&mut self, faction: Option<FactionId>) {
        (self.voice.implied, self.voice.has_ordered) = (faction, true);
        self.voice.in_doubt &= faction.is_none();
        self.speakers.extend(self.voice.speaker.clone().zip(self.faction(None)));
    }

    /// Takes in the speaker and the turn that a line opens with, before its orders are read.
    pub fn read_opening(&mut self, words: &Words, parsed: &Parsed, has_speaker: bool) {
        let first = parsed.talk().next().filter(|talk| (0..talk.tokens.start).all(|at| !words.is_wordy(at)));
        let is_name = |talk: &&Talk| {
            let is_word = |at: usize| {
                words
                    .role(at)
                    .is_none_or(|(role, _)| matches!(role, Role::Manner | Role::Ground | Role::Article | Role::Unit))
                    || matches!(words.key(at), "will" | "may")
            };
            talk.heads.is_none()
                && talk.signs.words <= 4
                && !talk.signs.verb
                && words.has(talk.tokens.start, Kind::Word)
                && talk.tokens.clone().all(is_word)
        };
        if let Some(talk) = first.filter(is_name).filter(|_| !has_speaker && self.previous != Previous::Farewell) {
            let is_alone = parsed.orders().next().is_none()
                && !matches!(words.kind(words.len() - 1), Some(Kind::Stop | Kind::Query | Kind::Comma));
            let is_due = self.voice.has_ordered || faction_of_player(words, talk.tokens.clone()).is_some();
            let is_title = is_alone && parsed.talk().all(|talk| talk.signs.words <= 4) && is_due;
            if words.has(talk.tokens.end, Kind::Colon) && (is_due || parsed.parts.len() > 1) || is_title {
                self.change_speaker(words, talk.tokens.clone());
            }
        }
        let titles = parsed.talk().filter(|talk| talk.signs.unknown <= 3 && !talk.signs.polite);
        if let Some(turn) = titles.filter_map(|talk| talk.signs.turn).next_back() {
            self.voice.turn = Some(turn);
        }
    }

    /// Takes in a line that has no order. Returns the faction that it heads.
    pub fn read_talk(
        &mut self,
        words: &Words,
        parsed: &Parsed,
        number: usize,
        sender: Option<FactionId>,
    ) -> Option<FactionId> {
        let opens_with = |role| parsed.talk().next().is_some_and(|talk| words.is(talk.tokens.start, &[role]).is_some());
        let is_signature = self.previous == Previous::Farewell
            && !parsed.talk().any(|talk| talk.signs.heading_word)
            && !words.has(words.len() - 1, Kind::Colon);
        // Nobody signs with another faction's name.
        let is_another = |heads: &FactionId| self.faction(None).is_some_and(|faction| faction != *heads);
        let heads = parsed.heading(words).filter(|heads| !is_signature || is_another(heads));
        let names_another =
            parsed.talk().any(|talk| talk.signs.faction.is_some_and(|named| Some(named) != self.voice.heading));
        let is_strange_title = parsed.talk().any(|talk| {
            talk.signs.heading_word
                && talk.signs.unknown > 0
                && (talk.signs.words <= 4 || words.has(talk.tokens.end, Kind::Colon))
        });
        let is_new_message = opens_with(Role::Greeting) && self.voice.speaker.is_none()
            || is_strange_title
            || names_another && (self.previous == Previous::Empty || words.has(words.len() - 1, Kind::Colon));
        self.doubt_if_another(words, sender);
        if heads.is_some() && self.previous == Previous::Empty && self.voice.has_ordered {
            self.voice.player = None;
        }
        match heads {
            Some(faction) => self.head(faction),
            None if is_new_message => self.forget_faction(),
            None => {}
        }
        if parsed.talk().any(|talk| talk.signs.heading_word && talk.signs.unknown == 0) && self.voice.has_ordered
            || (0..words.len()).any(|at| words.key(at) == "this" && words.key(at + 1).starts_with("turn"))
        {
            self.voice.hedged_by = None;
        }
        self.read_hedge(words, parsed, number);
        self.previous = match () {
            () if is_unfinished(words) => Previous::Unfinished,
            () if is_signature && heads.is_none() || opens_with(Role::Farewell) && self.voice.has_ordered => {
                Previous::Farewell
            }
            () => Previous::Talk,
        };
        heads
    }

    /// "If Blue attacks:" and "Last turn" govern the lines below them.
    pub fn read_hedge(&mut self, words: &Words, parsed: &Parsed, number: usize) {
        let has_colon = words.has(words.len() - 1, Kind::Colon);
        let is_title = parsed.parts.len() == 1 && words.len() <= 4 && words.is_wordy(words.len() - 1);
        let last = parsed
            .parts
            .iter()
            .rev()
            .map(|part| part.tokens())
            .find(|tokens| words.skip(tokens.start, &[Role::Then, Role::Filler]) < tokens.end);
        let counts = |role| {
            has_colon && role != Role::Negation
                || matches!(role, Role::Condition | Role::Fallback | Role::Tense)
                || has_colon && (words.len() < 6 || !last.is_some_and(|last| words.signs(last.clone()).heading_word))
        };
        let is_hedge = |tokens: &Range<usize>| {
            !words.signs(tokens.clone()).polite && words.hedge(tokens.clone(), &[], counts).is_some()
        };
        let is_dismissed = has_colon
            && last.is_some_and(|last| {
                words
                    .is(last.start, &[Role::Retract, Role::RetractAll])
                    .is_some_and(|end| matches!(words.key(end - 1), "these" | "this"))
            });
        if is_dismissed || (has_colon || is_title) && last.is_some_and(is_hedge) {
            self.voice.hedged_by = Some(number);
        }
    }
}

/// The faction of the player who has just this name.
fn faction_of_player(words: &Words, name: Range<usize>) -> Option<FactionId> {
    let players = &words.scene.players;
    let whole = players.longest(&words.tokens[name.clone()], |length| {
        name.start + length == name.end || words.has(name.start + length, Kind::Open)
    });
    if let Some((&[faction], _)) = whole { Some(faction) } else { None }
}

/// Whether the sentence goes on in the next line, with a hedge in it so far.
pub fn is_unfinished(words: &Words) -> bool {
    /// Mail is wrapped at about 72 columns.
    const WRAPPED: usize = 60;
    let end = words.len();
    let start = (0..end).rfind(|&at| matches!(words.kind(at), Some(Kind::Stop | Kind::Query))).map_or(0, |at| at + 1);
    let is_conditional =
        words.hedge(start..end, &[], |role| role == Role::Condition).is_some() && !words.signs(start..end).polite;
    let dangles = (end.saturating_sub(3)..end).any(|at| {
        words.is(at, &[Role::Condition, Role::Fallback, Role::Choice, Role::Negation]) == Some(end)
            && words.key(at) != "no"
    });
    let breaks_off = words.has(end - 1, Kind::Comma) && words.is(start, &[Role::Condition]).is_some();
    dangles
        || is_conditional
            && (breaks_off || words.text.len() > WRAPPED && words.text.len() < 80 && words.is_wordy(end - 1))
}
