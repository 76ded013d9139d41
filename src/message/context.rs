//! Whose lines these are, and what the lines before have made of them.

use super::{
    cues,
    grammar::{Kind, Parsed, Role, Words, key_of},
};
use crate::engine::{FactionId, Subject};
use std::{collections::BTreeMap, ops::Range};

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
            let player = cues::faction_of_player(words, name);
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
        self.voice.in_doubt |= self.faction(sender).is_some_and(|current| cues::hands_over(words, current));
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
        let name = cues::opening_name(words, parsed).filter(|_| !has_speaker && self.previous != Previous::Farewell);
        if let Some(name) = name {
            let is_due = self.voice.has_ordered || cues::faction_of_player(words, name.clone()).is_some();
            let has_colon = words.has(name.end, Kind::Colon);
            if has_colon && (is_due || parsed.parts.len() > 1) || is_due && cues::is_title(words, parsed) {
                self.change_speaker(words, name);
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
        let is_signature = self.previous == Previous::Farewell
            && !parsed.talk().any(|talk| talk.signs.heading_word)
            && !words.ends_in(Kind::Colon);
        // Nobody signs with another faction's name.
        let is_another = |heads: &FactionId| self.faction(None).is_some_and(|faction| faction != *heads);
        let heads = parsed.heading(words).filter(|heads| !is_signature || is_another(heads));
        self.doubt_if_another(words, sender);
        match heads {
            Some(faction) => {
                // A heading after an empty line opens another's message.
                self.voice.player.take_if(|_| self.previous == Previous::Empty && self.voice.has_ordered);
                self.head(faction);
            }
            None if self.opens_message(words, parsed) => self.forget_faction(),
            None => {}
        }
        let is_plain_title = parsed.talk().any(|talk| talk.signs.heading_word && talk.signs.unknown == 0);
        if is_plain_title && self.voice.has_ordered || cues::says_this_turn(words) {
            self.voice.hedged_by = None;
        }
        self.read_hedge(words, parsed, number);
        let signs_off = self.voice.has_ordered && cues::opens_with(words, parsed, Role::Farewell);
        self.previous = if cues::is_unfinished(words) {
            Previous::Unfinished
        } else if signs_off || is_signature && heads.is_none() {
            Previous::Farewell
        } else {
            Previous::Talk
        };
        heads
    }

    fn opens_message(&self, words: &Words, parsed: &Parsed) -> bool {
        let names_another =
            parsed.talk().any(|talk| talk.signs.faction.is_some_and(|named| Some(named) != self.voice.heading));
        self.voice.speaker.is_none() && cues::opens_with(words, parsed, Role::Greeting)
            || cues::has_strange_title(words, parsed)
            || names_another && (self.previous == Previous::Empty || words.ends_in(Kind::Colon))
    }

    pub fn read_hedge(&mut self, words: &Words, parsed: &Parsed, number: usize) {
        if cues::hedges_what_follows(words, parsed) {
            self.voice.hedged_by = Some(number);
        }
    }
}

impl Previous {
    /// Whom the line named without an order.
    pub fn pending(&self) -> &[Subject] {
        if let Self::Subjects(subjects) = self { subjects } else { &[] }
    }
}
