//! Reading who an order is for: `Red`, `Red's banners`, `banner 1 of Red`, `all`, `the rest`.

use super::{
    lexicon::Role,
    names::Match,
    tokens::Kind,
    who::{Which, Who},
    words::Words,
};
use crate::engine::FactionId;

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
    pub(super) fn owner(&self, start: usize, who: &mut Who) -> usize {
        if self.led(start).is_some() {
            return start;
        }
        let at = if self.faction(start).is_some() { start } else { self.skip(start, &[Role::Article]) };
        let Some((faction, end)) = self.faction(at).or_else(|| self.loose_owner(at, who)) else { return at };
        who.faction = Some(faction);
        end + usize::from(self.is_hyphen(end))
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
                _ => self.has(end, Kind::Number) || self.is(end, &[Role::Piece]) || self.verb(end).is_some(),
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

    /// The first token from `at` on that could be a verb.
    pub fn before_verb(&self, at: usize) -> usize {
        let at = at + usize::from(matches!(self.kind(at), Some(Kind::Colon | Kind::Dash)));
        self.skip(at, &[Role::Filler, Role::Both, Role::All, Role::Amend])
    }

    /// Whether what stands at `at` tells a subject what to do.
    pub fn acts(&self, at: usize) -> bool {
        let at = self.before_verb(at);
        self.verb(at).is_some() || self.has(at, Kind::Arrow) || self.is(at, &[Role::To, Role::From, Role::Same])
    }
}
