//! Whose lines these are, and what the lines before have made of them.

use super::{
    clauses::{Line, Phrase, has_clue},
    words::{Role::*, Scene, Word, has},
};
use crate::names::{FactionId, PieceId, Subject};
use itertools::Itertools;
use std::collections::BTreeMap;

/// A name or a title has at most this many words.
const SHORT: usize = 4;

/// What holds until another speaker or heading. When in doubt it forgets the faction: a refusal is
/// better than an order given to the wrong one.
#[derive(Clone, Default)]
pub struct Speaker {
    name: Option<String>,
    heading: Option<FactionId>,
    /// The faction of the paragraph's last order.
    implied: Option<FactionId>,
    /// The faction of the speaker, who can order no other.
    pub player: Option<FactionId>,
    /// Those that are the speaker's own within it.
    pub pieces: Vec<PieceId>,
    /// It is open whose lines follow, even if the sender is known.
    in_doubt: bool,
    /// The speaker is named in an organizer's list.
    pub is_listed: bool,
    pub has_ordered: bool,
    pub turn: Option<u32>,
    /// A line that puts the orders below it under a condition or in another turn.
    pub hedged_by: Option<usize>,
}

#[derive(Default)]
pub struct Context {
    pub speaker: Speaker,
    /// The faction that each speaker last spoke for.
    speakers: BTreeMap<String, FactionId>,
    /// The speaker outside each quote that is open, with its depth.
    outer: Vec<(usize, Speaker)>,
    depth: usize,
    pub previous: Previous,
    /// Counts the messages of a thread.
    pub message: usize,
    /// Counts the parts of a message. What stands below a rule or a sign-off may be an older one.
    pub stretch: usize,
}

/// What the line directly above was.
#[derive(Clone, Default, PartialEq, Eq)]
pub enum Previous {
    #[default]
    Empty,
    Talk,
    /// A sign-off, or a line of the signature below it.
    Farewell,
    /// An order, kept or refused. It is open if it has no full stop.
    Order {
        is_open: bool,
    },
    /// It named these, and gave them no order yet.
    Subjects(Vec<Subject>),
    /// It broke off in the middle of a condition or the like.
    Unfinished,
}

impl Context {
    pub fn faction(&self, sender: Option<FactionId>) -> Option<FactionId> {
        let Speaker { heading, implied, .. } = self.speaker;
        match heading {
            _ if self.speaker.in_doubt => None,
            _ if sender.is_some() => heading.or(sender),
            Some(heading) if implied.is_some_and(|implied| implied != heading) => None,
            _ => heading.or(implied),
        }
    }

    pub fn is_chat(&self) -> bool {
        self.speaker.name.is_some()
    }

    pub fn end_paragraph(&mut self) {
        if matches!(self.previous, Previous::Order { .. }) {
            self.speaker.hedged_by = None;
        }
        if self.speaker.heading.is_none() && self.speaker.name.is_none() {
            self.speaker.implied = None;
            self.message += usize::from(matches!(self.previous, Previous::Order { .. } | Previous::Farewell));
        }
        // A reply may stand well below the piece that it quotes.
        if self.depth == 0 || !matches!(self.previous, Previous::Subjects(_)) {
            self.previous = Previous::Empty;
        }
    }

    /// What was said in a quote does not go on after it.
    pub fn enter_depth(&mut self, depth: usize) {
        if depth > self.depth {
            self.outer.push((self.depth, self.speaker.clone()));
        }
        while let Some((_, outer)) = self.outer.pop_if(|(level, _)| *level >= depth) {
            if outer.heading.is_some() || self.speaker.has_ordered || self.speaker.name != outer.name {
                self.speaker = outer;
            }
        }
        if depth != self.depth && !matches!(self.previous, Previous::Subjects(_)) {
            self.previous = Previous::Empty;
        }
        self.depth = depth;
    }

    /// `is_stamped` says that the name is surely a sender's, as in a chat.
    pub fn change_speaker(&mut self, scene: &Scene, name: &[Word], is_stamped: bool, sender: Option<FactionId>) {
        let key: String = name.iter().take_while(|word| word.role != Open).map(|word| &*word.key).collect();
        let named =
            name.iter().filter(|word| word.role == Faction).filter_map(|word| word.faction).all_equal_value().ok();
        if self.speaker.name.as_ref() != Some(&key) {
            // A title above the whole chat stays in force for its first speaker.
            let is_first = self.speaker.name.is_none() && !self.speaker.has_ordered;
            let kept = if is_first { std::mem::take(&mut self.speaker) } else { Speaker::default() };
            // "Priya Nair" is the player Priya.
            let keys = [Some(&key), name.first().map(|first| &first.key)];
            let known = keys.into_iter().flatten().find(|key| scene.players.get(key).len() == 1);
            let pieces = known.map(|key| scene.view.club.pieces_of(key)).unwrap_or_default();
            let player = known.map(|key| scene.players.get(key)[0]).or(named.filter(|_| is_stamped));
            let heading = player.or(self.speakers.get(&key).copied()).or(kept.heading);
            // One sender has one name in a chat.
            let in_doubt =
                is_stamped && heading.is_none() && self.speakers.values().any(|&faction| Some(faction) == sender);
            self.speaker = Speaker { name: Some(key), heading, player, pieces, in_doubt, ..kept };
            self.message += usize::from(!is_first);
        }
        if is_stamped {
            self.previous = Previous::Talk;
            self.stretch = 0;
        }
        named.into_iter().for_each(|faction| self.head(faction));
    }

    pub fn head(&mut self, faction: FactionId) {
        if self.speaker.has_ordered {
            self.speaker.hedged_by = None;
            self.message += usize::from(self.faction(None) != Some(faction));
        }
        self.speaker.heading = Some(faction);
        self.speaker.implied = None;
        self.speaker.has_ordered = false;
        self.speaker.in_doubt = false;
        self.speakers.extend(self.speaker.name.clone().zip(Some(faction)));
    }

    /// Another message may begin here.
    pub fn forget_faction(&mut self) {
        if self.speaker.has_ordered {
            self.speaker.heading = None;
            self.speaker.implied = None;
            self.message += 1;
        }
    }

    pub fn ordered(&mut self, faction: Option<FactionId>) {
        self.speaker.implied = faction;
        self.speaker.has_ordered = true;
        self.speaker.in_doubt &= faction.is_none();
        self.speakers.extend(self.speaker.name.clone().zip(self.faction(None)));
    }

    /// Takes in the turn that a line names. "Great game in turn 1" heads nothing.
    pub fn read_turn(&mut self, line: &Line) {
        for phrase in &line.phrases {
            let is_title = phrase.idle() <= 3 && !phrase.is_polite() && !has(phrase.words, &[At, Be, Past, Foreign]);
            let is_remark = phrase.is_polite() && !has_clue(phrase.words) && !has(phrase.words, &[For]);
            let turn = phrase.words.iter().find(|word| word.role == Turn);
            let turn = turn.filter(|_| is_title || line.is_order_like() && !is_remark || has(phrase.words, &[Heading]));
            self.speaker.turn = turn.and_then(|turn| turn.number?.try_into().ok()).or(self.speaker.turn);
        }
    }

    /// Takes in a line that has no order. Returns the faction that it heads.
    pub fn read_talk(
        &mut self,
        scene: &Scene,
        words: &[Word],
        line: &Line,
        sender: Option<FactionId>,
    ) -> Option<FactionId> {
        let ends_in_colon = words.last().is_some_and(|last| last.role == Colon);
        let is_signature = self.previous == Previous::Farewell && !has(words, &[Heading, Turn]) && !ends_in_colon;
        // Nobody signs with another faction's name.
        let is_another = |heads: &FactionId| self.faction(None).is_some_and(|faction| faction != *heads);
        let heads = line.heading.filter(|heads| !is_signature || is_another(heads));
        let current = self.faction(sender);
        let names_another = words.iter().any(|word| word.role == Faction && word.faction != current);
        let is_name = words.len() <= SHORT && words.iter().all(|word| word.role == Unknown) && !is_signature;
        let key: String = words.iter().map(|word| &*word.key).collect();
        // "And now for the Sun" and "Blue sent me these" may hand over to another faction.
        let hands_over = ends_in_colon
            || words.iter().any(|word| {
                word.is(&[Heading, For, From])
                    || matches!(&*word.key, "now" | "next" | "sent" | "says" | "said" | "wants" | "these")
            });
        self.speaker.in_doubt |=
            current.is_some() && names_another && hands_over && !line.phrases.iter().any(Phrase::is_polite);
        if let Some(faction) = heads {
            // A heading after an empty line opens another's message.
            self.speaker.player.take_if(|_| self.previous == Previous::Empty && self.speaker.has_ordered);
            self.head(faction);
        } else if is_name
            && (self.speaker.has_ordered && words[0].is_capitalised() || !scene.players.get(&key).is_empty())
        {
            self.change_speaker(scene, words, false, sender);
        } else if self.opens_message(line) || names_another && (self.previous == Previous::Empty || ends_in_colon) {
            self.forget_faction();
        }
        let is_plain_title = has(words, &[Heading, Turn]) && !words.iter().any(Word::is_idle);
        if is_plain_title && self.speaker.has_ordered || words.iter().any(|word| word.key == "thisturn") {
            self.speaker.hedged_by = None;
        }
        self.speaker.turn.take_if(|_| words.iter().any(|word| word.key == "thisturn") && !has(words, &[Turn]));
        let signs_off =
            self.speaker.has_ordered && line.phrases.first().is_some_and(|first| first.opens_with(&[Farewell]));
        // Such a line may say "wrote:" in any language.
        let may_quote = ends_in_colon && heads.is_none() && !has(words, &[Heading, Amend, Retract, RetractAll]);
        self.stretch += usize::from(signs_off || may_quote);
        self.previous = if signs_off || is_signature && heads.is_none() { Previous::Farewell } else { Previous::Talk };
        heads
    }

    /// A greeting, or "Greenskin orders" where there is no such faction.
    fn opens_message(&self, line: &Line) -> bool {
        let is_strange_title = |phrase: &Phrase| {
            has(phrase.words, &[Heading])
                && phrase.idle() > 0
                && (phrase.words.len() <= SHORT || phrase.end == Some(Colon))
        };
        self.speaker.name.is_none() && line.phrases.first().is_some_and(|first| first.opens_with(&[Greeting]))
            || line.phrases.iter().any(is_strange_title)
    }

    /// Takes in what a line that gives no order says of those below it.
    pub fn read_hedge(&mut self, words: &[Word], line: &Line, number: usize, width: usize) {
        if hedges_what_follows(line) {
            self.speaker.hedged_by = Some(number);
        }
        if is_unfinished(words, width) {
            self.previous = Previous::Unfinished;
        }
    }
}

/// "If Blue attacks:", "Last turn", "Here is what I sent before" and "Ignore these:" govern the lines below them.
fn hedges_what_follows(line: &Line) -> bool {
    let Some(last) = line.phrases.iter().rfind(|phrase| phrase.first().is_some()).filter(|last| !last.is_polite())
    else {
        return false;
    };
    let points_below = has(last.words, &[Heading]) || last.says(&["below", "following", "these"]);
    let is_label = last.words.len() <= 2 || last.opens_with(&[Condition, Past, Later, Doubt, Heading, For, From]);
    let is_title =
        is_label && line.phrases.len() == 1 && last.words.len() <= SHORT && last.end.is_none() && last.idle() <= 1;
    match last.end {
        // "I have not much time so here are my orders:" negates nothing.
        Some(Colon) => last.words.iter().any(|word| match word.role {
            Negation => last.words.len() < 6 || !has(last.words, &[Heading]),
            Retract | RetractAll => word.key.ends_with("these") || word.key.ends_with("this"),
            Foreign | Odd => false,
            // "Got these by phone:" says how they came.
            Past if matches!(&*word.key, "took" | "got") => !points_below || has(last.words, &[Aside]),
            role => role.hedge().is_some(),
        }),
        _ => {
            (is_title || points_below && !has(last.words, &[Negation]))
                && has(last.words, &[Condition, Past, Later, Doubt])
                && !line.is_order_like()
        }
    }
}

/// Whether the sentence goes on in the next line, with a hedge in it so far. `width` is that of the line.
fn is_unfinished(words: &[Word], width: usize) -> bool {
    /// The widths of a line that was wrapped, as mail is at about 72 columns.
    const WRAPPED: std::ops::Range<usize> = 61..80;
    let sentence = words.rsplit(|word| word.is(&[Stop, Query])).next().unwrap_or_default();
    let (Some(first), Some(last)) = (sentence.first(), sentence.last()) else { return false };
    let dangles = last.is(&[Condition, Choice, Negation]) && !matches!(&*last.key, "no" | "nope" | "nah" | "nothing");
    let is_wrapped = WRAPPED.contains(&width) && !last.is_punctuation() && !has(sentence, &[Aside, Polite, Farewell]);
    dangles
        || has(sentence, &[Condition]) && is_wrapped
        || first.role == Condition && !has(sentence, &[Comma, Colon])
        || first.role == Condition && last.role == Comma
}
