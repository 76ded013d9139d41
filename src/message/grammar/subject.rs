//! Who an order is for: `Red 1`, `R1`, `banners 1 and 2`, `my second banner`, `all`, `the rest`.

use super::{
    lexicon::{Role, cardinal, ordinal, roman},
    tokens::Kind,
    words::{Match, Words},
};
use crate::engine::FactionId;
use std::ops::Range;

/// No list of pieces is read beyond this length.
const LONGEST_LIST: usize = 40;

#[derive(Debug, Clone, Default)]
pub struct Who {
    pub faction: Option<FactionId>,
    pub which: Which,
    /// Words that were taken for a faction's name without being it.
    pub guessed: Option<Range<usize>>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Which {
    #[default]
    Unsaid,
    /// "The banner", to be known by where it stands.
    Unnumbered,
    Capital,
    Pieces(Vec<Numbered>),
    All,
    Both,
    Rest,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Numbered {
    pub faction: Option<FactionId>,
    pub number: u16,
    pub style: Style,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// A number alone, which could be anything.
    Bare,
    /// `B1`, which may be Blue's first, or "banner 1".
    Initial,
    Plain,
}

impl Who {
    /// Whether these words can be nothing but a piece.
    pub fn is_certain(&self) -> bool {
        matches!(&self.which, Which::Pieces(pieces) if pieces[0].style != Style::Bare)
    }

    pub fn is_bare(&self) -> bool {
        matches!(self.which, Which::Pieces(_)) && !self.is_certain()
    }
}

impl Words<'_> {
    pub fn subject(&self, start: usize) -> Option<(Who, usize)> {
        let mut who = Who::default();
        let mut at = self.owner(start, &mut who);
        if let Some((role @ (Role::All | Role::Both | Role::Rest), end)) = self.role(at) {
            who.which = match role {
                Role::All => Which::All,
                Role::Both => Which::Both,
                _ => Which::Rest,
            };
            at = self.owner(end + usize::from(self.key(end) == "of"), &mut who);
            if role != Role::Both || self.pieces(at, &mut who.clone()).is_none() {
                return Some((who, self.skip(at, &[Role::Piece])));
            }
        }
        if let Some(end) = self.pieces(at, &mut who) {
            let end = self.owner_after(end, &mut who).unwrap_or(end);
            return Some((who, end));
        }
        match self.role(at) {
            Some((Role::Capital, end)) => Some((Who { which: Which::Capital, ..who }, end)),
            Some((Role::Piece, end)) if self.scene.has_pieces() => Some((Who { which: Which::Unnumbered, ..who }, end)),
            _ => who.faction.is_some().then_some((who, at)),
        }
    }

    /// Passes over articles and a faction's name.
    fn owner(&self, start: usize, who: &mut Who) -> usize {
        if self.led(start).is_some() {
            return start;
        }
        let at = if self.faction(start).is_some() { start } else { self.skip(start, &[Role::Article]) };
        let Some((faction, end)) = self.faction(at).or_else(|| self.loose_owner(at, who)) else { return at };
        who.faction = Some(faction);
        end + usize::from(self.has(end, Kind::Dash) && self.is_glued(end) && self.is_glued(end + 1))
    }

    /// "Banner 1 of Red", "banner 1 (Red)".
    fn owner_after(&self, at: usize, who: &mut Who) -> Option<usize> {
        // "Army 1 (Varg)" names the same piece twice.
        if let (Which::Pieces(pieces), Some((led, end))) =
            (&who.which, self.led(at + 1).filter(|_| self.has(at, Kind::Open)))
        {
            let is_same =
                pieces[0].number == led.number && pieces[0].faction.is_none_or(|faction| faction == led.faction);
            if is_same && pieces.len() == 1 && self.has(end, Kind::Close) {
                who.faction = Some(led.faction);
                return Some(end + 1);
            }
        }
        let is_unowned = matches!(&who.which, Which::Pieces(pieces) if pieces[0].faction.is_none());
        let is_bracketed = self.has(at, Kind::Open);
        let name =
            (is_unowned && (is_bracketed || self.key(at) == "of")).then(|| self.skip(at + 1, &[Role::Article]))?;
        let (faction, end) = self.faction(name).filter(|&(_, end)| !is_bracketed || self.has(end, Kind::Close))?;
        who.faction = Some(faction);
        Some(end + usize::from(is_bracketed))
    }

    /// A faction that is not named in full counts only where a piece or a verb follows.
    fn loose_owner(&self, at: usize, who: &mut Who) -> Option<(FactionId, usize)> {
        if !self.has(at, Kind::Word) || self.verb(at).is_some() || self.tag(at).is_some() || self.place(at).is_some() {
            return None;
        }
        let piece_follows = |end: usize| {
            let end = end + usize::from(self.has(end, Kind::Dash) && self.is_glued(end));
            match self.role(at) {
                // "Order 1: ..." numbers a list, and "Order 1 hold" may be the Order of the Sun's.
                Some(_) if end == at + 1 => self.has(end, Kind::Number) && self.verb(end + 1).is_some(),
                _ if !self.scene.has_pieces() => self.verb(end).is_some(),
                _ => self.has(end, Kind::Number) || self.is(end, &[Role::Piece]).is_some() || self.verb(end).is_some(),
            }
        };
        let found = self.guess_faction(at, piece_follows)?;
        let &[faction] = &found.meanings[..] else { return None };
        // "I move" is not the Imperials.
        if self.verb(found.end).is_some() && (self.scene.has_pieces() || self.role(at).is_some()) {
            return None;
        }
        who.guessed = (found.by == Match::Misspelt).then_some(at..found.end);
        Some((faction, found.end))
    }

    /// The faction whose tag stands at `at`, before a number.
    fn tag(&self, at: usize) -> Option<(FactionId, usize)> {
        let end = at + 1 + usize::from(self.has(at + 1, Kind::Dash) && self.is_glued(at + 1));
        let names = &self.known.names;
        let stands = self.has(end, Kind::Number) && self.role(at).is_none() && self.scene.has_pieces();
        let faction =
            names.faction_ids().find(|&id| stands && names.faction(id).tag.eq_ignore_ascii_case(self.key(at)))?;
        // On a grid, C2 is a section unless there is such a piece.
        let exists =
            self.scene.pieces.iter().any(|(piece, _)| Some(*piece) == self.number(end).map(|n| faction.piece(n)));
        (exists || self.place(at).is_none()).then_some((faction, end))
    }

    /// A list of pieces. Those after the first share its faction.
    fn pieces(&self, start: usize, who: &mut Who) -> Option<usize> {
        let (first, mut at) = self.piece(start, who.faction)?;
        let mut pieces = vec![first];
        while let Some(&last) = pieces.last().filter(|_| pieces.len() < LONGEST_LIST) {
            let is_range = self.has(at, Kind::Dash) && self.is_glued(at) && self.is_glued(at + 1);
            let after = at + usize::from(is_range || matches!(self.kind(at), Some(Kind::Comma | Kind::Slash)));
            let after = after + usize::from(self.key(after) == "and");
            let mut other = Who::default();
            let own = if after > at { self.owner(after, &mut other) } else { break };
            let Some((next, end)) = self.piece(own, other.faction).filter(|_| other.guessed.is_none()) else { break };
            if next.style == Style::Bare && !self.scene.is_piece_number(next.number) && self.verb(end).is_none() {
                break;
            }
            let next = Numbered { faction: next.faction.or(last.faction), style: first.style, ..next };
            if is_range {
                if self.verb(self.before_verb(end)).is_none()
                    || !(1..LONGEST_LIST as u16).contains(&next.number.saturating_sub(last.number))
                {
                    break;
                }
                pieces.extend((last.number + 1..next.number).map(|number| Numbered { number, ..last }));
            }
            pieces.push(next);
            at = end;
        }
        who.which = Which::Pieces(pieces);
        Some(at)
    }

    fn piece(&self, start: usize, faction: Option<FactionId>) -> Option<(Numbered, usize)> {
        if !self.scene.has_pieces() {
            return None;
        }
        if let Some((piece, end)) =
            self.led(start).filter(|(piece, _)| faction.is_none_or(|named| named == piece.faction))
        {
            return Some((Numbered { faction: Some(piece.faction), number: piece.number, style: Style::Plain }, end));
        }
        let numbered = |number, style, end| self.ends_word(end).then_some((Numbered { faction, number, style }, end));
        let suffixed = ["st", "nd", "rd", "th"].contains(&self.key(start + 1)) && self.is_glued(start + 1);
        let nth =
            ordinal(self.key(start)).zip(Some(start + 1)).or(self.number(start).zip(suffixed.then_some(start + 2)));
        if let Some((number, end)) = nth {
            let after = self.skip(end, &[Role::Piece]) + usize::from(self.key(end) == "one");
            let counts = after > end || self.key(start.wrapping_sub(1)) == "the" && self.acts(end);
            return numbered(number, Style::Plain, after).filter(|_| counts);
        }
        let is_initial = matches!(self.key(start), "a" | "b") && self.is_glued(start + 1);
        if let Some((tagged, at)) = self.tag(start).filter(|_| faction.is_none() || !is_initial) {
            let (piece, end) =
                numbered(self.number(at)?, if is_initial { Style::Initial } else { Style::Plain }, at + 1)?;
            return faction
                .is_none_or(|named| named == tagged)
                .then_some((Numbered { faction: Some(tagged), ..piece }, end));
        }
        let noun = self.is(start, &[Role::Piece]).or((is_initial && self.place(start).is_none()).then_some(start + 1));
        let mut at = noun.unwrap_or(start);
        if noun.is_some()
            && (self.key(at) == "no" || self.has(at, Kind::Colon) || self.has(at, Kind::Dash) && self.is_glued(at))
        {
            at += 1 + usize::from(self.has(at + 1, Kind::Stop));
        }
        at = self.skip(at, &[Role::Numero]);
        at += usize::from(self.has(at, Kind::Hash));
        let style = if at > start || faction.is_some() { Style::Plain } else { Style::Bare };
        let spelt =
            cardinal(self.key(at)).filter(|_| style == Style::Plain || self.acts(at + 1) || self.key(at + 1) == "and");
        let number =
            self.number(at).or(spelt).or(roman(self.key(at)).filter(|_| noun.is_some() && self.acts(at + 1)))?;
        // "500 points" and "2 days" are no pieces.
        numbered(number, style, at + 1).filter(|_| {
            self.is(at + 1, &[Role::Unit, Role::Calendar]).is_none() && !(noun.is_none() && self.is_count(at))
        })
    }

    /// "3 banners" and "2 sections" count things, and name none.
    pub fn is_count(&self, at: usize) -> bool {
        let counts_pieces = self.is(at + 1, &[Role::Piece]).is_some_and(|end| {
            !matches!(self.kind(end), Some(Kind::Number | Kind::Hash)) && cardinal(self.key(end)).is_none()
        });
        let counts_ground = self.is(at + 1, &[Role::Ground]).is_some() && self.key(at + 1).ends_with('s');
        self.number::<u8>(at).is_some_and(|number| number < 10)
            && self.scene.has_pieces()
            && (counts_pieces || counts_ground)
    }

    /// The first token from `at` on that could be a verb.
    pub fn before_verb(&self, at: usize) -> usize {
        let at = at + usize::from(matches!(self.kind(at), Some(Kind::Colon | Kind::Dash)));
        self.skip(at, &[Role::Filler, Role::Both, Role::All, Role::Amend])
    }

    /// Whether what stands at `at` tells a subject what to do.
    pub fn acts(&self, at: usize) -> bool {
        let at = self.before_verb(at);
        self.verb(at).is_some()
            || self.has(at, Kind::Arrow)
            || self.is(at, &[Role::To, Role::From, Role::Same]).is_some()
    }
}
