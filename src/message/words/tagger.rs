//! Gives each word of a line its role. Where several readings start at one token, the longest wins.

use super::{
    Word,
    dictionary::{Dictionary, key_of},
    lexicon::{CARDINALS, MONEY, ORDINALS, Phrases, ROLES, ROMAN, Role},
    scene::{Scene, Verb},
    tokens::{Kind, Token, tokenise},
};
use crate::names::Named;
use itertools::Itertools;

/// A word, and the index after its last token.
pub(super) type Found = (Word, usize);

pub(super) struct Tagger<'a> {
    text: &'a str,
    pub tokens: Vec<Token>,
    pub scene: &'a Scene<'a>,
    /// The small word and the verb that start at each token, with their ends. Most readings ask for them.
    small_words: Vec<Option<(&'a Role, usize)>>,
    verbs: Vec<Option<(&'a Verb, usize)>>,
    /// Those before the token that is being read.
    pub words: Vec<Word>,
}

pub fn tag(text: &str, scene: &Scene) -> Vec<Word> {
    let mut tagged = scene.tagged.borrow_mut();
    tagged.entry(text.into()).or_insert_with(|| Tagger::new(text, scene).tag_all()).clone()
}

fn place_in(list: &[&str], key: &str) -> Option<i64> {
    (1..).zip(list).find(|(_, known)| **known == key).map(|(number, _)| number)
}

impl<'a> Tagger<'a> {
    fn new(text: &'a str, scene: &'a Scene<'a>) -> Self {
        let tokens = tokenise(text);
        let mut tagger = Self { text, tokens, scene, small_words: Vec::new(), verbs: Vec::new(), words: Vec::new() };
        for at in 0..tagger.tokens.len() {
            tagger.small_words.push(tagger.phrase(&ROLES, at).or_else(|| tagger.phrase(&scene.nouns, at)));
            tagger.verbs.push(tagger.phrase(&scene.verbs, at));
        }
        tagger
    }

    fn tag_all(mut self) -> Vec<Word> {
        let mut at = 0;
        while at < self.tokens.len() {
            let (word, end) = self.sign(at).unwrap_or_else(|| self.word(at));
            let text = if word.text.is_empty() { self.source(at, end).into() } else { word.text.clone() };
            self.words.push(Word { text, key: key_of(&self.tokens[at..end]), glued: self.is_glued(at), ..word });
            at = end;
        }
        self.words
    }

    pub fn key(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| &token.key)
    }

    pub fn has(&self, at: usize, kind: Kind) -> bool {
        self.tokens.get(at).is_some_and(|token| token.kind == kind)
    }

    pub fn is_glued(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(|token| token.glued)
    }

    pub fn is_wordy(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(Token::is_wordy)
    }

    /// The text of these tokens, as it was written.
    pub fn source(&self, start: usize, end: usize) -> &str {
        let tokens = self.tokens.get(start..end).unwrap_or_default();
        tokens.first().zip(tokens.last()).map_or("", |(first, last)| &self.text[first.span.start..last.span.end])
    }

    /// Whether a written word ends before the token `at`. A sign such as & stands by itself.
    pub fn ends_word(&self, at: usize) -> bool {
        let spelt = |at: usize| self.is_wordy(at) && self.source(at, at + 1).starts_with(char::is_alphanumeric);
        !(self.is_glued(at) && spelt(at) && spelt(at - 1))
    }

    pub fn digits(&self, at: usize) -> Option<i64> {
        self.has(at, Kind::Number).then(|| self.key(at).parse().ok()).flatten()
    }

    pub fn follows(&self, roles: &[Role]) -> bool {
        self.words.last().is_some_and(|word| word.is(roles))
    }

    fn phrase<'p, T>(&self, phrases: &'p Phrases<T>, at: usize) -> Option<(&'p T, usize)> {
        let follow = |rest: &[String]| {
            rest.iter().try_fold(at + 1, |next, word| {
                let next = next + usize::from(self.has(next, Kind::Dash) && self.is_glued(next));
                (self.key(next) == word).then_some(next + 1)
            })
        };
        phrases.get(self.key(at))?.iter().find_map(|(rest, meaning)| Some((meaning, follow(rest)?)))
    }

    /// One of the lexicon, or the club's word for a piece.
    pub fn small_word(&self, at: usize) -> Option<(&Role, usize)> {
        *self.small_words.get(at)?
    }

    pub fn verb(&self, at: usize) -> Option<(&Verb, usize)> {
        *self.verbs.get(at)?
    }

    fn name<'d, T: Copy + PartialEq>(&self, names: &'d Dictionary<T>, at: usize) -> Option<(&'d [T], usize)> {
        let may_end = |length| self.ends_word(at + length) || self.has(at + length, Kind::Number);
        names.longest(self.tokens.get(at..)?, may_end).map(|(meanings, length)| (meanings, at + length))
    }

    /// Punctuation, and the signs that stand for a word.
    fn sign(&self, at: usize) -> Option<Found> {
        let is_tight = self.is_glued(at) && self.is_glued(at + 1);
        let role = match self.tokens[at].kind {
            Kind::Word | Kind::Number | Kind::Figure => return None,
            Kind::Faction(index) => {
                let faction = self.scene.names().faction_ids().nth(index);
                let text = faction.map(|faction| faction.name(self.scene.names())).unwrap_or_default();
                return Some((
                    Word { faction, text, ..Word::of(faction.map_or(Role::Filler, |_| Role::Faction)) },
                    at + 1,
                ));
            }
            // A spreadsheet's error: #N/A, #REF!
            Kind::Hash if ["n", "ref", "value", "name", "num", "null", "div", "error"].contains(&self.key(at + 1)) => {
                let end = (at + 1..).find(|&end| !self.is_glued(end) || self.has(end, Kind::Comma)).unwrap_or(at);
                return Some((Word::of(Role::Odd), end.max(at + 1)));
            }
            Kind::Hash => Role::Filler,
            Kind::Arrow => Role::To,
            Kind::Slash if self.follows(&[Role::With]) => Role::Filler,
            Kind::Slash if is_tight && self.follows(&[Role::Number, Role::Place]) => Role::Choice,
            Kind::Comma | Kind::Slash => Role::Comma,
            Kind::Colon => Role::Colon,
            // "In-laws"
            Kind::Dash
                if is_tight
                    && self.follows(&[Role::At, Role::Unknown])
                    && self.has(at + 1, Kind::Word)
                    && self.place(at + 1).is_none()
                    && self.verb(at + 1).is_none() =>
            {
                Role::Filler
            }
            Kind::Dash => Role::Dash,
            Kind::Sign if self.scene.has_pieces() && self.source(at, at + 1) == "-" => Role::Dash,
            Kind::Sign => Role::Odd,
            Kind::Open => Role::Open,
            Kind::Close => Role::Close,
            Kind::Semicolon | Kind::Stop => Role::Stop,
            Kind::Query => Role::Query,
        };
        Some((Word::of(role), at + 1))
    }

    /// Of readings that are as long, the later in the list wins.
    fn word(&self, at: usize) -> Found {
        if self.follows(&[Role::Number]) && self.scene.view.takes_any_game() && MONEY.contains(&self.key(at)) {
            return (Word::of(Role::Unit), at + 1);
        }
        let place = self.place(at);
        let faction = self.faction(at);
        let is_goal = self.follows(&[Role::To, Role::From, Role::At]);
        let heads = |(_, end): &Found| self.has(*end, Kind::Number) || self.has(*end, Kind::Colon);
        let term = |role, found: Option<(&Verb, usize)>| {
            found.map(|(verb, end)| (Word { verb: Some(verb.clone()), ..Word::of(role) }, end))
        };
        let small = self.small(at);
        let is_unit = self.follows(&[Role::Number]) && small.as_ref().is_some_and(|(word, _)| word.role == Role::Unit);
        let readings = [
            self.leader(at),
            self.turn(at),
            place.clone(),
            faction.clone(),
            small,
            term(Role::Detail, self.phrase(&self.scene.details, at)),
            term(Role::Verb, self.verb(at)).filter(|_| !is_unit),
            faction.filter(heads),
            place.filter(|_| is_goal),
            self.number(at),
            self.date(at),
            self.piece(at),
            self.rank(at),
        ];
        let exact = readings.into_iter().flatten().max_by_key(|(_, end)| *end);
        let guess = self.guess(at, exact.as_ref().map_or(at, |(_, end)| *end));
        guess.or(exact).unwrap_or_else(|| (Word::of(self.unknown(at)), at + 1))
    }

    fn unknown(&self, at: usize) -> Role {
        let key = self.key(at);
        let stems = key.strip_suffix("ed").into_iter().chain(key.strip_suffix('d').filter(|stem| stem.ends_with('e')));
        match self.tokens[at].kind {
            Kind::Word if self.follows(&[Role::Number]) && !self.ends_word(at) => Role::Odd,
            Kind::Word if stems.into_iter().any(|stem| self.scene.verb(stem).is_some()) => Role::Past,
            Kind::Word => Role::Unknown,
            _ => Role::Odd,
        }
    }

    fn small(&self, at: usize) -> Option<Found> {
        // "No. 2"
        if self.key(at) == "no" && self.source(at + 1, at + 2) == "." && self.has(at + 2, Kind::Number) {
            return Some((Word::of(Role::Ground), at + 2));
        }
        let (&role, end) = self.small_word(at)?;
        // "We're" and "we'll" fold as "were" and "well" do.
        let is_we = matches!(self.key(at), "were" | "well") && self.source(at, at + 1).len() > 4;
        // The A of A9 is no article, but "to37" says where.
        let stands = self.ends_word(end) || matches!(role, Role::Ground | Role::To | Role::With);
        stands.then(|| (Word::of(if is_we { Role::Me } else { role }), end))
    }

    /// Of two as long, an id goes before a name, and a name before an abbreviation.
    fn place(&self, at: usize) -> Option<Found> {
        let known = self.scene.known;
        let found = [&known.abbreviations, &known.section_names, &known.section_ids].map(|names| self.name(names, at));
        let (places, end) =
            found.into_iter().flatten().filter(|(_, end)| self.ends_word(*end)).max_by_key(|found| found.1)?;
        // Ids may differ only in their punctuation.
        let by_id = known.names.map.by_id(self.source(at, end)).filter(|_| places.len() > 1);
        Some((Word { places: by_id.map_or_else(|| places.to_vec(), |id| vec![id]), ..Word::of(Role::Place) }, end))
    }

    fn faction(&self, at: usize) -> Option<Found> {
        // Where players arrange their own games, they call each other by name. Bob Jones is not Bob Marsh.
        let is_alone = |(_, end): &(_, usize)| !self.source(*end, end + 1).starts_with(char::is_uppercase);
        let first_name = || self.name(&self.scene.first_names, at).filter(is_alone);
        let player =
            || self.name(&self.scene.players, at).or_else(first_name).filter(|_| !self.scene.view.go_verbs.is_empty());
        let named = self.name(&self.scene.known.factions, at).or_else(|| self.name(&self.scene.armies, at));
        let (factions, end) = named.or_else(player)?;
        let &[faction] = factions else { return None };
        Some((Word { faction: Some(faction), ..Word::of(Role::Faction) }, end))
    }

    fn leader(&self, at: usize) -> Option<Found> {
        let (&[piece], end) = self.name(&self.scene.leaders, at)? else { return None };
        Some((Word { faction: Some(piece.faction), number: Some(piece.number.into()), ..Word::of(Role::Piece) }, end))
    }

    /// "My general holds". By itself the word may be a heading or a signature.
    fn rank(&self, at: usize) -> Option<Found> {
        let (&[number], end) = self.name(&self.scene.ranks, at)? else { return None };
        let acts = end > at + 1 || self.opens_order(self.past_fillers(end)) || self.follows(&[Role::Mine]);
        acts.then(|| (Word { number: Some(number.into()), ..Word::of(Role::Piece) }, end))
    }

    /// "Turn 3", "T3", "turn 3/30".
    fn turn(&self, at: usize) -> Option<Found> {
        let digits = at + 1 + usize::from(self.has(at + 1, Kind::Hash));
        let number = matches!(self.key(at), "turn" | "round" | "t").then(|| self.cardinal(digits))??;
        let of_last = 2 * usize::from(self.has(digits + 1, Kind::Slash) && self.has(digits + 2, Kind::Number));
        let is_this_turn = self.words.last().is_some_and(|word| word.key == "this");
        (!is_this_turn).then(|| (Word { number: Some(number), ..Word::of(Role::Turn) }, digits + 1 + of_last))
    }

    fn cardinal(&self, at: usize) -> Option<i64> {
        self.digits(at).or_else(|| place_in(&CARDINALS, self.key(at)))
    }

    /// The first token from `at` that is no word such as "can", "will" or "both".
    fn past_fillers(&self, at: usize) -> usize {
        let skip = |&at: &usize| {
            let (role, end) = self.small_word(at).filter(|_| !self.opens_order(at))?;
            matches!(role, Role::Filler | Role::Be | Role::Both | Role::All).then_some(end)
        };
        std::iter::successors(Some(at), skip).take(4).last().unwrap_or(at)
    }

    fn opens_order(&self, at: usize) -> bool {
        self.key(at) == "to" || self.has(at, Kind::Arrow) || self.verb(at).is_some()
    }

    fn number(&self, at: usize) -> Option<Found> {
        if let Some((number, end)) = self.thousands(at).filter(|_| !self.scene.has_pieces()) {
            return Some((Word { number: Some(number), ..Word::of(Role::Number) }, end));
        }
        // "The Oakford one" is known by its place.
        let acts = self.opens_order(self.past_fillers(at + 1))
            && !(self.key(at) == "one" && self.follows(&[Role::Place]))
            || self.key(at + 1) == "and" && self.cardinal(at + 2).is_some();
        let is_section = !self.has(at, Kind::Number)
            && self.words.last().is_some_and(|last| last.role == Role::Ground && !last.key.starts_with('n'));
        let number = self
            .cardinal(at)
            .filter(|_| self.has(at, Kind::Number) || is_section || acts && self.scene.has_pieces())?;
        let id = if is_section { number.to_string() } else { self.key(at).into() };
        let places = self.scene.known.section_ids.get(&id).to_vec();
        Some((Word { number: Some(number), places, ..Word::of(Role::Number) }, at + 1))
    }

    /// `1,000`, `1.000`, `1 000` and `1.5k`. After a space, only what cannot be a section and an amount.
    fn thousands(&self, at: usize) -> Option<(i64, usize)> {
        if self.key(at + 1) == "k" && self.is_glued(at + 1) {
            let thousands: f64 = self.source(at, at + 1).parse().ok()?;
            return Some(((thousands * 1000.0).round() as i64, at + 2));
        }
        let join = |high: &str, low: &str| {
            (high.len() <= 3 && low.len() == 3).then(|| format!("{high}{low}").parse::<i64>().ok()).flatten()
        };
        if let Some((high, low)) = self.source(at, at + 1).split_once('.') {
            return join(high, low).zip(Some(at + 1));
        }
        let is_comma = |at: usize| self.source(at, at + 1) == "," && self.is_glued(at) && self.is_glued(at + 1);
        let low = at + 1 + usize::from(is_comma(at + 1));
        let is_section =
            self.follows(&[Role::To, Role::From, Role::At, Role::Ground]) || at.checked_sub(1).is_some_and(is_comma);
        let is_joined = match self.source(at, low + 1).contains(' ') {
            _ if self.key(low).starts_with('0') => true,
            false => !is_section && !is_comma(low + 1) && self.scene.known.section_ids.get(self.key(low)).is_empty(),
            true => {
                self.follows(&[Role::With])
                    || self.words.last().is_some_and(Word::travels) && self.key(low + 1) == "from"
            }
        };
        join(self.key(at), self.key(low)).filter(|_| is_joined && self.has(at, Kind::Number)).zip(Some(low + 1))
    }

    /// "Banner no. 2", "army II", "R1", "my second banner". A number by itself is settled later.
    fn piece(&self, at: usize) -> Option<Found> {
        let (number, end) = self.by_noun(at).or_else(|| self.by_ordinal(at)).unzip();
        let by_words = end.map(|end| (Word { number, ..Word::of(Role::Piece) }, end));
        by_words.or_else(|| self.by_tag(at)).filter(|(_, end)| self.scene.has_pieces() && self.ends_word(*end))
    }

    fn noun_end(&self, at: usize) -> Option<usize> {
        if let Some((_, end)) = self.phrase(&self.scene.nouns, at) {
            return Some(end);
        }
        // "Banenr"
        let (key, noun) = (self.key(at), self.scene.view.panes.look.piece);
        let letters = |word: &str| word.to_lowercase().bytes().sorted().collect_vec();
        if self.scene.known.is_lenient
            && key.len() == noun.len()
            && noun.to_lowercase().starts_with(key.get(..1)?)
            && letters(key) == letters(noun)
        {
            return Some(at + 1);
        }
        let (_, end) = self.small_word(at).filter(|(role, _)| **role == Role::Noun)?;
        ["ban", "bnr", "arm", "unit", "force", "stack"].iter().any(|noun| self.key(at).starts_with(noun)).then_some(end)
    }

    fn by_noun(&self, at: usize) -> Option<(i64, usize)> {
        let mut next = self.noun_end(at)?;
        if matches!(self.key(next), "no" | "nr" | "num" | "number") || self.has(next, Kind::Dash) && self.is_glued(next)
        {
            next += 1 + usize::from(self.has(next + 1, Kind::Stop));
        }
        next += usize::from(self.has(next, Kind::Hash));
        let acts = self.opens_order(next + 1) || self.key(next + 1) == "from" || self.has(next + 1, Kind::Colon);
        let roman = || place_in(&ROMAN, self.key(next)).filter(|&number| number > 1 || acts);
        let number = self.cardinal(next).or_else(roman)?;
        // "Banner 37" may send the only banner there.
        let is_section = !self.scene.has_piece(None, number) && number > 9 && self.place(next).is_some();
        (!is_section).then_some((number, next + 1))
    }

    fn by_ordinal(&self, at: usize) -> Option<(i64, usize)> {
        let is_suffixed = ["st", "nd", "rd", "th"].contains(&self.key(at + 1)) && self.is_glued(at + 1);
        let spelt = place_in(&ORDINALS, self.key(at)).zip(Some(at + 1));
        let (number, end) = spelt.or(self.digits(at).zip(is_suffixed.then_some(at + 2)))?;
        let noun = self.small_word(end).filter(|(role, _)| **role == Role::Noun).map(|(_, end)| end);
        let noun = noun.filter(|&end| self.cardinal(end).is_none_or(|_| self.place(end).is_some()));
        let next = self.past_fillers(end);
        // "First raze" and "my second attack" name no piece.
        let is_bare = self
            .verb(end)
            .is_some_and(|(verb, _)| !self.key(end).ends_with('s') && (verb.travels || self.key(at) == "first"));
        let is_label = [Kind::Colon, Kind::Dash].iter().any(|&kind| self.has(end, kind)) && self.opens_order(end + 1);
        let is_told = number > 1 && (self.place(end).is_some() || next > end && !self.is_wordy(next));
        let acts = self.opens_order(next) && !is_bare || is_label || is_told && !self.follows(&[Role::At]);
        let end = noun.or((self.key(end) == "one").then_some(end + 1)).or(acts.then_some(end))?;
        Some((number, end))
    }

    /// A faction's tag, or the B of "banner" or the A of "army", before a number. On a grid it may be a section too.
    fn by_tag(&self, at: usize) -> Option<Found> {
        let digits = at + 1 + usize::from(self.has(at + 1, Kind::Dash) && self.is_glued(at + 1));
        let number = self.digits(digits)?;
        let names = self.scene.names();
        let is_joined = self.is_glued(at + 1);
        let faction = names.faction_ids().find(|&id| names.faction(id).tag.eq_ignore_ascii_case(self.key(at)));
        let faction = faction.filter(|_| is_joined || self.small_word(at).is_none());
        let places =
            self.place(at).filter(|(_, end)| *end == digits + 1).map_or_else(Vec::new, |(word, _)| word.places);
        let stands = match places.is_empty() {
            true => faction.is_some() || is_joined && matches!(self.key(at), "a" | "b"),
            false => faction.is_some() && self.scene.has_piece(faction, number),
        };
        stands.then(|| (Word { faction, number: Some(number), places, ..Word::of(Role::Piece) }, digits + 1))
    }
}
