//! What only its neighbours show of a word: above all, whether a number is a piece, a section or an amount.

use super::{Role::*, Scene, Word, lexicon::MONEY};
use crate::{
    form::{ATTACKING, RETREATING, STAYING},
    names::{FactionId, PieceId},
};

/// A number alone is sooner a piece than a section, up to this.
const HIGHEST_USUAL: i64 = 9;
/// No look back or ahead passes over more words, so that reading a line takes time in step with its length.
const HORIZON: usize = 12;

struct Settling<'a> {
    scene: &'a Scene<'a>,
    /// Whose words these are so far.
    faction: Option<FactionId>,
    done: Vec<Word>,
}

/// `words` with the roles and marks that they have in a line of this faction's.
pub fn settle(words: &[Word], scene: &Scene, faction: Option<FactionId>) -> Vec<Word> {
    let mut settling = Settling { scene, faction, done: Vec::with_capacity(words.len()) };
    let mut rest = words;
    while let Some((word, after)) = rest.split_first() {
        rest = &after[settling.take(word.clone(), after)..];
    }
    settling.done
}

/// Gives the sender the pieces whose tag is another's, but as well the start of the sender's name or of the word for a
/// piece: G1 from Grey, or b1 for banner 1.
pub fn claim_tags(words: &mut [Word], scene: &Scene, sender: FactionId) {
    let [name, noun] = [&*scene.names().faction(sender).name, scene.view.panes.look.piece].map(crate::text::fold);
    let mut is_object = false;
    for word in words.iter_mut() {
        let tag = word.key.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_tag = word.role == Piece && word.faction.is_some() && word.places.is_empty() && tag.len() == 1;
        // B1 is as the program prints another's piece.
        let is_own = name.starts_with(tag) || noun.starts_with(tag) && word.text.starts_with(char::is_lowercase);
        if is_tag && !is_object && is_own {
            word.faction = Some(sender);
        }
        is_object = word.is(&[To, At, Aside, Faction]) || ATTACKING.contains(&word.spelling());
    }
}

fn is_significant(word: &&Word) -> bool {
    !word.is(&[Filler, Article, Mine, Ground, Please])
}

fn next(after: &[Word]) -> Option<&Word> {
    after.iter().take(HORIZON).find(is_significant)
}

fn acts(after: &[Word]) -> bool {
    let next = after.iter().take(HORIZON).filter(is_significant).find(|word| !word.is(&[Be, Both, All]));
    next.is_some_and(|word| word.is(&[Verb, To, From, Same]))
}

fn is_relative(word: &Word) -> bool {
    matches!(&*word.key, "which" | "who")
}

impl Settling<'_> {
    /// The words that matter before this one, nearest first.
    fn before(&self) -> impl Iterator<Item = &Word> {
        self.done.iter().rev().take(HORIZON).filter(is_significant)
    }

    /// The same, as far back as the last punctuation.
    fn phrase(&self) -> impl Iterator<Item = &Word> {
        self.before().take_while(|word| !word.is_punctuation() && !word.is(&[And, Then]))
    }

    /// Settles one word. Returns how many of those `after` it have gone into it.
    fn take(&mut self, mut word: Word, after: &[Word]) -> usize {
        word.mark = self.before().next().filter(|last| last.is(&[To, From, At, Via, With, For])).map(|last| last.role);
        if let Some(piece) = self.piece_by_place(&word, after) {
            self.done.push(Word { role: Piece, number: Some(piece.number.into()), places: Vec::new(), ..word });
            return 1;
        }
        word.role = self.role(&word, after);
        match word.role {
            Seat => self.seat(&mut word, after),
            Filler if self.scene.go_repeats() => self.point_back(&mut word, after),
            Number if after.first().is_some_and(|next| next.role == Unit && MONEY.contains(&&*next.key)) => {
                (word.mark, word.places) = (Some(With), vec![])
            }
            Number if after.first().is_some_and(|next| next.role == Unit) => {
                (word.mark, word.places) = (Some(Unit), vec![])
            }
            Number if word.number.is_none() => word.mark = Some(Unit),
            Piece => return self.piece(word, after),
            Faction if !self.is_foe(&word, after) => self.faction = word.faction,
            Faction if after.first().is_none_or(|next| !next.is(&[Piece, Number])) || !self.scene.has_pieces() => {
                word.role = Foe;
            }
            _ => {}
        }
        if word.is_value() && word.mark.is_none() {
            self.link(&mut word);
        }
        self.done.push(word);
        0
    }

    /// In "claim 12 and build a city there", "there" is 12.
    fn point_back(&self, word: &mut Word, after: &[Word]) {
        let is_place = word.key == "there" || word.key == "it" && word.mark == Some(At);
        let lacks_one = self.phrase().any(|word| word.is(&[Verb, Detail]))
            && !self.phrase().chain(after.iter().take_while(|next| !next.is_punctuation()).take(2)).any(Word::is_value);
        if let Some(place) = self.before().find(|last| !last.places.is_empty()).filter(|_| is_place && lacks_one) {
            *word = Word { role: Place, places: place.places.clone(), guessed: true, ..word.clone() };
        }
    }

    /// "The Oakford banner", "the Oakford one".
    fn piece_by_place(&self, word: &Word, after: &[Word]) -> Option<PieceId> {
        let is_noun = after.first().is_some_and(|next| next.role == Noun || next.key == "one");
        let is_named = word.role == Place && is_noun && self.done.last().is_some_and(|last| last.is(&[Article, Mine]));
        let mut there = self.scene.fielded(Some(self.faction?)).filter(|(_, at)| is_named && word.places.contains(at));
        there.next().filter(|_| there.next().is_none()).map(|(piece, _)| piece)
    }

    fn role(&self, word: &Word, after: &[Word]) -> super::Role {
        let scene = self.scene;
        let next = next(after);
        let is_next = |roles: &[super::Role]| next.is_some_and(|next| next.is(roles));
        let past_to = after.iter().take(4).filter(is_significant).find(|next| next.role != To);
        let stands_alone = self.phrase().all(|word| !word.is_subject() && !word.is_predicate());
        let has_object =
            after.iter().take(HORIZON).take_while(|word| !word.is_punctuation()).any(|word| word.is_predicate());
        match word.role {
            Number | Piece if scene.has_pieces() => self.piece_or_place(word, after),
            All if scene.moves_amounts() => Number,
            // "Build 2 mines" names no section.
            Number
                if scene.go_repeats()
                    && after.first().is_some_and(|next| next.is(&[Detail, Ground]) && next.key.ends_with('s')) =>
            {
                Odd
            }
            Aside if matches!(&*word.key, "against" | "vs") && scene.view.takes_any_game() && is_next(&[Faction]) => {
                Filler
            }
            Aside
                if word.key == "against"
                    && self
                        .before()
                        .next()
                        .is_some_and(|last| last.travels() || last.mark == Some(From) && is_next(&[Place, Number])) =>
            {
                To
            }
            // "Going to hold", "to attack", "put a pin".
            To if is_next(&[Verb]) && self.before().next().is_none_or(|last| !last.is_idle()) => Filler,
            Verb if word.spelling() == "go" && past_to.is_some_and(|next| next.is(&[Verb, Be])) => Filler,
            Verb if word.key == "wait" && stands_alone && self.phrase().all(|word| word.role != Me) => Amend,
            Verb if matches!(&*word.key, "moves" | "plan" | "plans") && stands_alone && !has_object => Heading,
            Verb if word.key == "troops" && (has_object || self.phrase().any(|word| word.role == Verb)) => Unit,
            Verb if word.key == "no"
                && after.first().is_some_and(|next| !next.is_punctuation() && next.role != Farewell) =>
            {
                Negation
            }
            // "The Black Guard", "the drop pods".
            Verb if word.key == "guard" && self.done.last().is_some_and(|last| last.is(&[Unknown, Article, Mine])) => {
                Unknown
            }
            Verb if !word.is_telling_verb()
                && self.done.last().is_some_and(|last| last.role == Article)
                && after.first().is_some_and(|next| next.role == Unknown) =>
            {
                Unknown
            }
            Negation if self.makes_exception(word, after) => And,
            Ask if is_relative(word)
                && self.before().find(|last| last.role != Comma).is_some_and(|last| last.role == Piece)
                && acts(after) =>
            {
                Filler
            }
            Doubt if self.opens_request(word, after) => Request,
            // "Can banner 1 move" and "should I hold" ask, with or without the question mark.
            Filler | Be if self.opens_question(word, after) => Ask,
            Unknown if word.has_apostrophe() && word.key.ends_with('s') && is_next(&[Noun, Piece, Seat]) => Stranger,
            // In "can't make it on Friday" nothing is amended.
            Amend
                if word.key == "makeit"
                    && self.phrase().next().is_some_and(|last| !last.is(&[Amend, Retract, Polite])) =>
            {
                Unknown
            }
            role => role,
        }
    }

    /// "All hold except 3, which moves" gives 3 an order of its own. "All except 3 hold" does not.
    fn makes_exception(&self, word: &Word, after: &[Word]) -> bool {
        let [piece, rest @ ..] = after else { return false };
        let relative = rest.iter().take(2).position(is_relative);
        matches!(&*word.key, "except" | "exceptfor" | "apartfrom" | "otherthan" | "bar")
            && piece.is(&[Piece, Number])
            && acts(&rest[relative.map_or(0, |at| at + 1)..])
            && self.before().take_while(|last| !last.is_subject()).any(|last| last.role == Verb)
            && self.before().any(|last| last.is(&[All, Both]))
    }

    /// "Could army 2 build a bastion?" and "may I hold please". With more to it, it may ask what the rules allow.
    fn opens_request(&self, word: &Word, after: &[Word]) -> bool {
        let sentence = || after.iter().take(HORIZON).take_while(|word| !word.is(&[Stop, Query]));
        let mut words = sentence().filter(is_significant);
        let is_polite = sentence().any(|word| word.role == Please);
        let is_subject = |next: &Word| next.is(&[Piece, Number, Noun, All, Both]) || next.role == Me && is_polite;
        (word.key == "could" || word.key == "may" && is_polite)
            && self.phrase().all(|word| word.is(&[Greeting, Polite]))
            && words.next().is_some_and(is_subject)
            && words.next().is_some_and(|next| next.role == Verb)
            && (is_polite || !sentence().any(Word::is_idle))
    }

    fn opens_question(&self, word: &Word, after: &[Word]) -> bool {
        let is_auxiliary =
            matches!(&*word.key, "can" | "should" | "shall" | "will" | "do" | "does" | "is" | "are" | "am" | "has");
        let has_subject = after.first().is_some_and(|next| {
            next.is(&[Me, Mine, Piece, Number, Faction, Stranger, Noun, Place])
                || matches!(&*next.key, "it" | "that" | "the")
        });
        let is_polite = after.iter().take(HORIZON).any(|word| word.role == Please);
        is_auxiliary && has_subject && !is_polite && self.phrase().all(|word| word.is(&[Greeting, Polite]))
    }

    fn piece_or_place(&self, word: &Word, after: &[Word]) -> super::Role {
        let number = word.number.unwrap_or_default();
        let is_tagged = word.role == Piece;
        let place = if is_tagged { Place } else { Number };
        let counts = |next: &Word| next.role == Noun || next.role == Ground && next.key.ends_with('s');
        let is_own = match is_tagged {
            true => self.faction.is_none_or(|faction| word.faction == Some(faction)),
            false => self.scene.has_piece(self.faction, number),
        };
        let mut before = self.before();
        let last = before.next();
        let earlier = before.next();
        let is_last = |roles: &[super::Role]| last.is_some_and(|last| last.is(roles));
        let is_next = |roles: &[super::Role]| next(after).is_some_and(|next| next.is(roles));
        let is_section = self.done.last().is_some_and(|last| last.role == Ground && !last.key.starts_with('n'));
        let is_titled = after.first().is_some_and(|name| name.role == Place && name.places == word.places);
        match last {
            _ if is_tagged && word.places.is_empty() => Piece,
            _ if after.first().is_some_and(|next| next.role == Unit) => Number,
            // "Fortify x2"
            _ if word.glued && last.is_some_and(|last| last.key == "x") => Odd,
            _ if number <= HIGHEST_USUAL && after.first().is_some_and(counts) => Odd,
            _ if is_section || word.is_marked(&[To, From, At, Via]) => place,
            // "Move 6 Saltfen"
            _ if is_titled && (is_last(&[Verb]) || is_last(&[Comma]) && earlier.is_some_and(Word::is_value)) => place,
            _ if word.places.is_empty() => {
                let is_piece = number <= HIGHEST_USUAL && !is_last(&[Verb]) || is_last(&[Faction]) && is_next(&[Verb]);
                if is_own || is_piece { Piece } else { place }
            }
            _ if !is_own => {
                let is_led = is_last(&[Faction]) && next(after).is_some() || is_next(&[Verb]) && !is_last(&[Verb]);
                if is_led && !is_tagged && number <= HIGHEST_USUAL { Piece } else { place }
            }
            // From here on it could be either.
            Some(last) if last.travels() || word.is_marked(&[For]) && earlier.is_some_and(Word::travels) => {
                let has_subject =
                    self.before().take_while(|word| !word.is_value() && !word.is(&[Stop, Comma])).any(Word::is_subject);
                let is_sent =
                    is_next(&[To, From]) || is_next(&[Place, Number]) && !ATTACKING.contains(&last.spelling());
                let is_asked = !self.scene.view.asked.is_empty() && last.spelling() == "move";
                if !has_subject && (is_sent || is_asked || is_next(&[And])) { Piece } else { place }
            }
            Some(last)
                if last.role == Piece
                    || last.is(&[Dash, Colon, Open]) && earlier.is_some_and(|word| word.role == Piece) =>
            {
                let listed = after.iter().take(HORIZON).find(|next| !next.is(&[Number, Dash, And, Filler]));
                let stays = listed.is_some_and(|next| next.role == Verb && !next.travels());
                if last.is(&[Piece, Dash]) && stays { Piece } else { place }
            }
            // "Fortify 1" is a piece, and "3 fortifies 1" a section.
            Some(last)
                if last.role == Verb && earlier.is_some_and(|word| word.role == Piece) && next(after).is_none() =>
            {
                place
            }
            _ => {
                let step = [last, earlier].into_iter().flatten().find(|word| !word.is(&[Comma, Dash, Then, And]));
                let map = &self.scene.names().map;
                let borders = |from: &Word| {
                    from.is_value() && from.places.iter().any(|&from| map.border(from, word.places[0]).is_some())
                };
                let opens_order = acts(after) && !is_last(&[Dash])
                    || is_next(&[Colon])
                    || is_last(&[Comma, And]) && is_next(&[Dash, Number, Place, And]);
                if step.is_some_and(borders) && !opens_order { place } else { Piece }
            }
        }
    }

    /// Whether another's faction or piece stands after a verb, with no order of its own.
    fn is_foe(&self, word: &Word, after: &[Word]) -> bool {
        let after =
            &after[usize::from(word.role == Faction && after.first().is_some_and(|next| next.is(&[Number, Piece])))..];
        let Some(verb) = self.phrase().find(|word| word.role == Verb) else { return false };
        let is_another = self.faction.map_or(ATTACKING.contains(&verb.spelling()), |own| word.faction != Some(own));
        word.faction.is_some() && is_another && !(acts(after) && next(after).is_some_and(|next| next.role != From))
    }

    /// Joins a piece with its faction's name, before it or after it. Returns how many words after it that took.
    fn piece(&mut self, mut word: Word, after: &[Word]) -> usize {
        word.places.clear();
        let back =
            self.done.iter().rev().take(3).position(|last| !(last.role == Dash && last.glued || last.role == Filler));
        let owner = back.map(|back| self.done.len() - 1 - back).filter(|&at| self.done[at].role == Faction);
        if let Some(at) = owner.filter(|&at| word.faction.is_none_or(|own| self.done[at].faction == Some(own))) {
            let owner = self.done.drain(at..).next().unwrap_or_default();
            word = Word { text: format!("{} {}", owner.text, word.text), number: word.number, role: Piece, ..owner };
        }
        let names_it = |other: &Word| other.role == Faction || other.role == Piece && other.number == word.number;
        let (owner, taken) = match after {
            [open, other, close, ..] if open.role == Open && names_it(other) && close.role == Close => {
                (other.faction, 3)
            }
            [of, other, ..] if of.key == "of" && other.role == Faction => (other.faction, 2),
            _ => (None, 0),
        };
        let agrees = word.faction.is_none() || word.faction == owner;
        word.faction = word.faction.or(owner);
        if self.is_foe(&word, after) {
            word.role = Foe;
        } else {
            self.faction = word.faction.or(self.faction);
        }
        // "1-3 hold"
        if let [.., first, dash] = &self.done[..]
            && first.role == Piece
            && dash.role == Dash
            && dash.glued
            && let Some((first, last)) = first.number.zip(word.number).filter(|(first, last)| last - first < 40)
        {
            self.done.pop();
            self.done.extend((first + 1..last).map(|number| Word { number: Some(number), ..word.clone() }));
        }
        self.done.push(word);
        if agrees { taken } else { 0 }
    }

    /// A dash after a piece or a place says "to", and brackets after a piece say where it stands.
    fn link(&mut self, word: &mut Word) {
        let follows_verb = self.done.iter().nth_back(2).is_some_and(|word| word.role == Verb);
        let [.., from, link] = &mut self.done[..] else { return };
        let is_route =
            !word.places.is_empty() && (from.is(&[Piece, Close]) || from.is_value() && !from.places.is_empty());
        match link.role {
            Dash if is_route && from.mark != Some(Unit) && (self.scene.has_pieces() || from.mark != Some(To)) => {
                link.role = To;
                word.mark = Some(To);
            }
            // "Reinforce 1 and 2" is no route.
            And if is_route && from.mark.is_none() && self.scene.moves_amounts() && follows_verb => word.role = Odd,
            Open if from.role == Piece => word.mark = Some(From),
            // A section in brackets only says the one before it again.
            Open if from.is_value()
                && is_route
                && !from.places.iter().any(|at| word.places.contains(at))
                && self.scene.has_pieces() =>
            {
                word.role = Odd;
            }
            _ => {}
        }
    }

    /// "Back to HQ" and "to my capital" name the own. "Attacks the capital" may be an enemy's.
    fn seat(&self, word: &mut Word, after: &[Word]) {
        let verb = self.phrase().find(|word| word.role == Verb).map(Word::spelling);
        let goes_back = self.done.iter().rev().take(4).any(|word| word.key == "back")
            || verb.is_some_and(|verb| verb == "return" || RETREATING.contains(&verb));
        let has_lead = self.phrase().any(|word| word.is_predicate() || word.is_subject());
        let is_own = match self.done.last().map(|last| last.role) {
            Some(Mine) => true,
            Some(Article) => {
                goes_back || verb.is_some_and(|verb| STAYING.contains(&verb)) || self.scene.moves_amounts()
            }
            Some(Faction | Foe | Stranger | Unknown) => false,
            _ => true,
        };
        let is_attacked = verb.is_some_and(|verb| ATTACKING.contains(&verb)) && word.mark != Some(From);
        let own = self.faction.and_then(|faction| self.scene.seat(faction));
        // "Move the capital to 54"
        let is_sent = !is_attacked
            && self.phrase().all(|word| !word.is_subject() && !word.is_value())
            && next(after).is_some_and(|next| next.role == To);
        if after.iter().take(2).find(|next| !next.is(&[Open, At])).is_some_and(|next| !next.places.is_empty())
            && word.mark.is_some()
            && self.scene.has_pieces()
        {
            word.role = Filler;
        } else if word.key == "capital" && word.mark.is_none() && (!has_lead || is_sent) && self.scene.has_pieces() {
            word.role = Capital;
        } else if let Some(own) = own.filter(|_| is_own && !is_attacked && (has_lead || goes_back)) {
            word.role = Place;
            word.places = vec![own];
            word.guessed = true;
        } else if has_lead {
            word.role = Odd;
        }
    }
}
