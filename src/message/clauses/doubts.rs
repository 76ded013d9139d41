//! The talk in a line. Beside an order it may hedge it, or be another order. By itself it may still look like one.

use super::{Line, Phrase, Setting, has_clue, phrase::is_report};
use crate::{
    form::STAYING,
    message::words::{RESULTS, Role::*, Scene, Word, has, text_of},
    text::{did_you_mean, quoted},
};
use itertools::Itertools;

/// What is said of a command that no message can give.
pub fn organizer_only(command: &str) -> String {
    format!("a message gives only orders and answers; enter this with `{command}`")
}

fn hedged(word: &Word) -> String {
    format!("{} {}", word.quoted(), word.role.hedge().unwrap_or_default())
}

impl Line<'_> {
    /// Why the line cannot be taken. `talk` has the phrases that are in no clause, each after so many clauses.
    pub(super) fn doubt(&self, talk: &[(usize, usize)], setting: Setting) -> Option<String> {
        let mut phrases = talk.iter().map(|&(index, _)| &self.phrases[index]);
        if self.clauses.is_empty() {
            return phrases
                .find(|phrase| phrase.looks_like_order(setting))
                .map(|phrase| phrase.why_unread(setting.scene));
        }
        let is_talk = |index: usize| talk.binary_search_by_key(&index, |(index, _)| *index).is_ok();
        let ordering =
            self.phrases.iter().enumerate().filter(|(index, phrase)| !is_talk(*index) && has_clue(phrase.words));
        let (indices, sentences): (Vec<usize>, Vec<usize>) =
            ordering.map(|(index, phrase)| (index, phrase.sentence)).unzip();
        let last = indices.last().copied().unwrap_or(0);
        let has_order = |phrase: &Phrase| sentences.binary_search(&phrase.sentence).is_ok();
        let error = |&(index, before): &(usize, usize)| {
            let phrase = &self.phrases[index];
            let next = self.phrases.get(index + 1);
            // "I was going to hold, but I'll move to 37"
            let is_dropped = before == 0 && next.and_then(|next| next.link).is_some_and(|link| link.key == "but");
            let is_club_command = phrase.opens_with(&[Faction])
                && phrase.club_command(setting.scene).is_some()
                && !has_clue(phrase.words);
            if is_club_command
                || phrase.is_courtesy()
                || is_report(&self.phrases, index)
                || is_dropped && !has(phrase.words, &[Piece, Condition])
            {
                return None;
            }
            let stray = self.is_stray(phrase, before, setting).then(|| phrase.why_unread(setting.scene));
            stray.or_else(|| Self::hedge_in(phrase, before > 0, index > last, has_order(phrase)).map(hedged))
        };
        let is_request = self.phrases.iter().any(|phrase| has(phrase.words, &[Request, Please]));
        let asks = |(index, phrase): (usize, &Phrase)| {
            let is_own_question = is_talk(index)
                && (phrase.idle() > 0 || has(phrase.words, &[Ask, Stranger]))
                && !phrase.says(&["that", "this", "it", "possible", "legal", "allowed"]);
            phrase.end == Some(Query) && has_order(phrase) && !is_own_question && !is_request
        };
        (talk.iter().find_map(error))
            .or_else(|| {
                self.runs_together().then(|| "which order is for which piece? Part them with a semicolon".into())
            })
            .or_else(|| {
                self.phrases.iter().enumerate().any(asks).then(|| "this is a question; give it as an order".into())
            })
            .or_else(|| {
                self.is_mere_mention(phrases, setting, is_request).then(|| "say what is to be done there".into())
            })
    }

    /// In "fortify 1, 2, 3 to 37" the 2 may go with either.
    pub(super) fn runs_together(&self) -> bool {
        self.phrases.iter().tuple_windows().any(|(one, next)| {
            one.words.iter().any(Word::is_predicate)
                && one.words.last().is_some_and(|last| last.role == Piece)
                && next.link.is_some_and(|link| link.role == Comma)
                && matches!(next.words, [piece, link, ..] if piece.role == Piece && link.is(&[Comma, And]))
        })
    }

    /// A place alone is an order only in a line that says little else.
    fn is_mere_mention<'p>(
        &self,
        mut talk: impl Iterator<Item = &'p Phrase<'p>>,
        setting: Setting,
        is_request: bool,
    ) -> bool {
        let is_bare =
            self.clauses.iter().all(|clause| clause.who.is_empty() && !clause.has_verb() && !clause.travels());
        let is_name = |phrase: &Phrase| phrase.words.len() == 1 && phrase.words[0].is_capitalised();
        let says_more = |phrase: &Phrase| {
            (phrase.idle() > 0 || phrase.hedge().is_some())
                && !phrase.is_polite()
                && !is_name(phrase)
                && phrase.end != Some(Colon)
        };
        is_bare && !is_request && !setting.is_led && !setting.scene.moves_amounts() && talk.any(says_more)
    }

    /// A hedge in talk counts if the talk has little else to be about. `is_after`: an order comes before it.
    /// `is_last`: none comes after it. `is_near`: its sentence has one.
    pub(super) fn hedge_in<'p>(phrase: &Phrase<'p>, is_after: bool, is_last: bool, is_near: bool) -> Option<&'p Word> {
        let idle = phrase.idle();
        let is_remark = phrase.is_polite() || phrase.end == Some(Query) && !is_near && idle > 0;
        let is_lead = !is_after && (is_near || phrase.end == Some(Colon));
        let is_about_order = has(phrase.words, &[Heading]) || phrase.says(&["that", "this", "these", "yet"]);
        let is_first = |word: &Word| phrase.first().is_some_and(|first| std::ptr::eq(first, word));
        phrase.words.iter().find(|word| match word.role {
            Retract | RetractAll => is_after && is_last && !phrase.is_polite(),
            Condition if phrase.is_polite() => !matches!(&*word.key, "if" | "whether" | "incase"),
            _ if is_remark => false,
            // "If anyone wants a game, ..." is a sentence of its own.
            Condition => is_near || word.key != "if" || !phrase.says(&["anyone"]),
            Proviso => is_first(word) && (is_near || is_after && idle < 3) && phrase.end != Some(Query),
            Choice => is_first(word) || is_near && idle < 2,
            Negation => (idle == 0 || is_about_order && idle < 3) && (is_after || phrase.end == Some(Colon)),
            Doubt => idle <= 1 || is_lead || is_about_order && idle < 3,
            Past | Later => (idle == 0 || is_lead && (idle == 1 || is_about_order)) && !has(phrase.words, &[Negation]),
            Ask => is_lead && phrase.end != Some(Query),
            Odd => idle == 0 && is_near,
            _ => false,
        })
    }

    /// Whether talk beside the orders may be an order too, or a part of one.
    fn is_stray(&self, phrase: &Phrase, before: usize, Setting { scene, .. }: Setting) -> bool {
        let words = phrase.words;
        let clause = &self.clauses[before.saturating_sub(1)];
        let is_remark = phrase.opens_with(&[Aside, Farewell]);
        let predicate = || {
            self.clauses
                .iter()
                .take(super::LONGEST_PREDICATE)
                .flat_map(|clause| clause.predicate.iter().take(super::LONGEST_PREDICATE))
        };
        // What others do, and what is done at another time, is no order.
        let is_others =
            |word: &Word| word.is(&[Stranger, Foe]) || word.role == Faction && word.faction != clause.faction;
        let own = words.split(is_others).next().unwrap_or_default();
        let is_now = !has(words, &[Past, Later]);
        let has_predicate = own.iter().any(|word| word.is_predicate() && !word.guessed);
        let names_piece = own.iter().any(|word| {
            let is_spelt = !word.key.starts_with(|c: char| c.is_ascii_digit());
            word.role == Piece
                && (has_predicate
                    || !is_remark && (is_spelt || phrase.opens_with(&[Piece, Negation, Choice]) || phrase.idle() < 2))
        });
        let names_group =
            phrase.opens_with(&[Rest, Other, Both, Capital]) || phrase.opens_with(&[All]) && has_predicate;
        let map = &scene.names().map;
        let is_new_place = |word: &&Word| {
            let is_said = predicate().any(|action| action.places.iter().any(|at| word.places.contains(at)));
            let goes_on =
                |at| predicate().flat_map(|action| &action.places).any(|&from| map.border(from, at).is_some());
            let is_near = word.mark == Some(To)
                || word.places.iter().any(|&at| goes_on(at) || scene.is_in_reach(clause.faction, at));
            let is_amount = word.role == Number && scene.moves_amounts() && phrase.idle() < 2;
            let is_aside = is_remark || phrase.is_polite() && word.role == Number && word.mark != Some(To);
            word.is_value() && (!is_said && is_near || is_amount || phrase.amends()) && !is_aside
        };
        let opener = own.iter().find(|word| !word.is(&[Filler, Me, Please, Be, Aside, Amend, Polite]));
        // A verb that opens the talk may say the order again. After other words, it may be another piece's.
        let has_others = scene.fielded(clause.faction).count() > 1 && !is_remark;
        let is_new_verb = own.iter().enumerate().filter(|(_, word)| word.role == Verb).any(|(at, word)| {
            let is_said = |action: &Word| action.spelling() == word.spelling() || word.travels() && clause.travels();
            let stays =
                matches!(word.spelling(), "stay" | "remain") && !has(&own[..at], &[Negation]) && phrase.idle() <= 3;
            let has_goal = own[at..].iter().any(|next| next.is_value() && next.mark == Some(To));
            match opener.is_some_and(|opener| std::ptr::eq(opener, word)) {
                true => word.is_telling_verb() && !predicate().any(is_said),
                false => {
                    has_others && !own[at - 1].is(&[Article, For]) && (word.is_telling_verb() || stays || has_goal)
                }
            }
        });
        // "Marches to 23, 33, Nowhere", "23 then north", "1 to 37, actually Nowhere".
        let is_step = words.len() <= 2
            && !phrase.is_polite()
            && before > 0
            && clause.travels()
            && match phrase.link {
                Some(link) if link.role == Then => {
                    phrase.idle() == 0 && !has(words, &[Please]) || words[0].is_capitalised()
                }
                Some(link) if link.role == Comma => {
                    clause.goals().count() > 1
                        && words[0].role == Unknown
                        && scene.has_pieces()
                        && !clause.who.is_empty()
                        && words[0].is_capitalised()
                }
                _ => false,
            };
        let is_correction =
            before == self.clauses.len() && has(words, &[Amend]) && phrase.idle() > 0 && phrase.opens_with(&[Amend]);
        let is_detail = has(own, &[Detail]) && !is_remark;
        names_piece
            || names_group
            || is_detail
            || is_step
            || is_correction
            || is_now && (is_new_verb || own.iter().any(|word| is_new_place(&word)))
    }

    /// The command for a line that reports a game, or asks for one of the rule set's own commands.
    pub fn club_command(&self, scene: &Scene) -> Option<&'static str> {
        self.phrases.iter().filter(|phrase| phrase.opens_with(&[Faction])).find_map(|phrase| phrase.club_command(scene))
    }
}

impl Phrase<'_> {
    /// Whether it would be wrong to pass over a line that has this phrase and no order.
    fn looks_like_order(&self, Setting { scene, faction, is_signature, .. }: Setting) -> bool {
        let idle = self.idle();
        let has_verb = has(self.words, &[Verb]);
        let is_asked = scene.view.questions.iter().any(|open| faction.is_some() && open.faction == faction);
        let names = |word: &Word| match word.role {
            // "No" may be the answer.
            Negation => is_asked && word.verb.is_some(),
            Number | Verb if is_asked && !word.travels() && word.mark != Some(Unit) => true,
            Piece => !is_signature || has_verb || idle == 0 || !word.key.starts_with(|c: char| c.is_ascii_digit()),
            Verb => word.is_telling_verb() || idle <= 2 && !self.is_polite() && STAYING.contains(&word.spelling()),
            Place if is_signature => word.places.iter().any(|&at| scene.is_in_reach(faction, at)),
            Place => !word.guessed || word.mark.is_some() || idle <= 1 || word.text.len() > 5,
            Number => {
                let is_short =
                    idle <= 1 && !self.is_polite() && (!word.places.is_empty() || has_verb || word.mark == Some(To));
                is_short
                    || word.places.iter().any(|&at| has_verb || word.mark == Some(To) || scene.is_in_reach(faction, at))
            }
            Noun => word.key.starts_with("ban") || has_verb,
            All | Both | Rest | Other => has_verb && idle <= 2 || word.role != All && self.opens_with(&[word.role]),
            Past => word.key.ends_with("ed") || matches!(&*word.key, "held" | "dug"),
            Odd => idle == 0 && !word.key.is_empty() && !self.is_polite(),
            Detail | Same | Foe | Capital => true,
            _ => false,
        };
        self.words.iter().any(names)
            || self.club_command(scene).is_some() && (!self.opens_with(&[Faction]) || has(self.words, &[Number]))
    }

    /// "Red beat Blue", "I ally with Blue".
    fn club_command(&self, scene: &Scene) -> Option<&'static str> {
        let mut words = self.words.iter().filter(|word| !word.is(&[Filler, Me, Please, Be]));
        let action = words.find(|word| word.role != Faction)?;
        let command = scene.actions.get(&action.key).and_then(|actions| actions.first()).map(|(_, id)| *id);
        let result = (RESULTS.contains(&&*action.key) && self.opens_with(&[Faction])).then_some("result");
        let is_between = words.any(|word| word.is(&[Faction, Foe])) && !has(self.words, &[Later, Doubt, Condition]);
        command.or(result).filter(|_| is_between)
    }

    fn why_unread(&self, scene: &Scene) -> String {
        let name = self.words.iter().take_while(|word| word.role == Unknown).count();
        let order_follows =
            self.words.get(name).is_some_and(|next| next.role == Piece || next.role == Verb && !scene.has_pieces());
        let strange = self.words.iter().position(|word| word.role == Unknown);
        let strange = strange.filter(|&at| at > 0 && self.words[at..].iter().all(Word::is_idle));
        let is_goal = |&at: &usize| self.words[at - 1].role == To || self.words[at - 1].travels();
        if let Some(command) = self.club_command(scene) {
            organizer_only(command)
        } else if let Some(hedge) = self.hedge() {
            hedged(hedge)
        } else if let (1.., true, Err(unknown)) =
            (name, order_follows, scene.names().find_faction(&text_of(&self.words[..name])))
        {
            unknown
        } else if let Some(at) = strange.filter(is_goal) {
            scene.names().map.unknown(&text_of(&self.words[at..]), &[])
        } else if let Some(at) = strange.filter(|&at| self.words[at - 1].role == Piece) {
            let typed = text_of(&self.words[at..]);
            let verbs = scene.verbs.values().flatten().map(|(_, verb)| &verb.spelling).sorted().dedup();
            format!("{} cannot be the order{}", quoted(&typed), did_you_mean(&typed, verbs))
        } else {
            let typed = quoted(&text_of(self.words));
            format!("{typed} looks like an order, but cannot be read as one; write who, then what")
        }
    }
}
