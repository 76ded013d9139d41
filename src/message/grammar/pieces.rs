//! Reading pieces: `R1`, `banner #1`, `my second banner`, `Varg`, `1, 2 and 4`, `1-3`.

use super::{
    lexicon::{Role, cardinal, ordinal, roman},
    tokens::Kind,
    who::{Numbered, Style, Which, Who},
    words::Words,
};
use crate::engine::FactionId;

/// No list of pieces is read beyond this length.
const LONGEST_LIST: u16 = 40;
/// A number alone is sooner a piece than a section, up to this.
pub const HIGHEST_USUAL: u16 = 9;

/// A piece's number, how it was written, and its end.
type Number = (u16, Style, usize);

impl Words<'_> {
    /// A list of pieces. Those after the first share its faction.
    pub(super) fn pieces(&self, start: usize, who: &mut Who) -> Option<usize> {
        let (first, mut at) = self.piece(start, who.faction)?;
        let (mut pieces, mut last) = (vec![first], first);
        while pieces.len() < LONGEST_LIST.into()
            && let Some((next, end)) = self.next_in_list(at)
        {
            if self.is_hyphen(at) {
                let is_range = (1..LONGEST_LIST).contains(&next.number.saturating_sub(last.number));
                if !is_range || self.verb(self.before_verb(end)).is_none() {
                    break;
                }
                pieces.extend((last.number + 1..next.number).map(|number| Numbered { number, ..last }));
            }
            last = Numbered { faction: next.faction.or(last.faction), style: first.style, ..next };
            pieces.push(last);
            at = end;
        }
        who.which = Which::Pieces(pieces);
        Some(at)
    }

    /// The piece after the comma, hyphen or "and" that stands at `at`.
    fn next_in_list(&self, at: usize) -> Option<(Numbered, usize)> {
        let after = at + usize::from(self.is_hyphen(at) || matches!(self.kind(at), Some(Kind::Comma | Kind::Slash)));
        let after = after + usize::from(self.key(after) == "and");
        let mut other = Who::default();
        let start = (after > at).then(|| self.owner(after, &mut other))?;
        let (next, end) = self.piece(start, other.faction).filter(|_| other.guessed.is_none())?;
        let is_piece = next.style != Style::Bare || self.scene.is_piece_number(next.number) || self.verb(end).is_some();
        is_piece.then_some((next, end))
    }

    /// `faction` is the one that was named before it.
    fn piece(&self, start: usize, faction: Option<FactionId>) -> Option<(Numbered, usize)> {
        if !self.scene.has_pieces() {
            return None;
        }
        let agrees = |owner: FactionId| faction.is_none_or(|named| named == owner);
        if let Some((piece, end)) = self.led(start).filter(|(piece, _)| agrees(piece.faction)) {
            return Some((Numbered { faction: Some(piece.faction), number: piece.number, style: Style::Plain }, end));
        }
        let tag = self.tag(start).filter(|_| faction.is_none() || !self.is_initial(start));
        let (faction, (number, style, end)) = match (self.nth(start), tag) {
            (Some((number, end)), _) => (faction, (number, Style::Plain, self.after_nth(start, end)?)),
            (_, Some((tagged, at))) => {
                let style = if self.is_initial(start) { Style::Initial } else { Style::Plain };
                (Some(agrees(tagged).then_some(tagged)?), (self.number(at)?, style, at + 1))
            }
            _ => (faction, self.by_number(start, faction.is_some())?),
        };
        self.ends_word(end).then_some((Numbered { faction, number, style }, end))
    }

    /// The A of "A1" and the B of "B1" may stand for "army" and "banner".
    fn is_initial(&self, at: usize) -> bool {
        matches!(self.key(at), "a" | "b") && self.is_glued(at + 1)
    }

    /// The faction whose tag stands at `at`, before a number.
    pub(super) fn tag(&self, at: usize) -> Option<(FactionId, usize)> {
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

    /// "Second", "2nd".
    fn nth(&self, at: usize) -> Option<(u16, usize)> {
        let suffixed = ["st", "nd", "rd", "th"].contains(&self.key(at + 1)) && self.is_glued(at + 1);
        ordinal(self.key(at)).zip(Some(at + 1)).or(self.number(at).zip(suffixed.then_some(at + 2)))
    }

    /// An ordinal names a piece only as in "second banner", "second one" or "the second holds".
    fn after_nth(&self, start: usize, end: usize) -> Option<usize> {
        let after = self.skip(end, &[Role::Piece]) + usize::from(self.key(end) == "one");
        (after > end || self.key(start.wrapping_sub(1)) == "the" && self.acts(end)).then_some(after)
    }

    /// "Banner no. 2", "#2", "army II", "two", "2".
    fn by_number(&self, start: usize, is_owned: bool) -> Option<Number> {
        let initial = (self.is_initial(start) && self.place(start).is_none()).then_some(start + 1);
        let noun = self.after(start, &[Role::Piece]).or(initial);
        let mut at = noun.unwrap_or(start);
        let is_link =
            self.key(at) == "no" || self.has(at, Kind::Colon) || self.has(at, Kind::Dash) && self.is_glued(at);
        if noun.is_some() && is_link {
            at += 1 + usize::from(self.has(at + 1, Kind::Stop));
        }
        at = self.skip(at, &[Role::Numero]);
        at += usize::from(self.has(at, Kind::Hash));
        let style = if at > start || is_owned { Style::Plain } else { Style::Bare };
        let spelt =
            cardinal(self.key(at)).filter(|_| style == Style::Plain || self.acts(at + 1) || self.key(at + 1) == "and");
        let roman = roman(self.key(at)).filter(|_| noun.is_some() && self.acts(at + 1));
        let number = self.number(at).or(spelt).or(roman)?;
        // "500 points" and "2 days" are no pieces.
        let counts = self.is(at + 1, &[Role::Unit, Role::Calendar]) || noun.is_none() && self.is_count(at);
        (!counts).then_some((number, style, at + 1))
    }

    /// "3 banners" and "2 sections" count things, and name none.
    pub fn is_count(&self, at: usize) -> bool {
        let counts_pieces = self.after(at + 1, &[Role::Piece]).is_some_and(|end| {
            !matches!(self.kind(end), Some(Kind::Number | Kind::Hash)) && cardinal(self.key(end)).is_none()
        });
        let counts_ground = self.is(at + 1, &[Role::Ground]) && self.key(at + 1).ends_with('s');
        self.number(at).is_some_and(|number: u16| number <= HIGHEST_USUAL)
            && self.scene.has_pieces()
            && (counts_pieces || counts_ground)
    }
}
