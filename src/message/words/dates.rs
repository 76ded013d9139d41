//! Dates and times, whose numbers are no pieces and no sections.

use super::{
    Role, Word, is_among,
    tagger::{Found, Tagger},
    tokens::Kind,
};

const MONTHS: &str = "january february march april may june july august september october november december";
const COUNTED: &str = "am pm oclock minute minutes min mins hour hours hrs day days week weeks month months year years \
    reply replies likes times";

impl Tagger<'_> {
    pub(super) fn date(&self, at: usize) -> Option<Found> {
        let clock = self.clock_end(at).map(|end| (Word::of(Role::Clock), end));
        clock.or_else(|| self.date_end(at).map(|end| (Word::of(Role::Date), end)))
    }

    /// "19:15", "7:17 p.m.", and "19.16" after a date or a bracket.
    fn clock_end(&self, at: usize) -> Option<usize> {
        let (hour, rest) = self.key(at).split_once(' ').filter(|_| self.has(at, Kind::Figure))?;
        let end = match (self.key(at + 1), self.key(at + 3)) {
            ("am" | "pm", _) => at + 2,
            ("a" | "p", "m") => at + 4 + usize::from(self.has(at + 4, Kind::Stop)),
            _ => at + 1,
        };
        let is_dated = self.words.iter().rev().take(2).any(|word| word.is(&[Role::Date, Role::Open, Role::At]));
        let is_time = self.source(at, at + 1).contains(':') || is_dated || end > at + 1;
        (is_time && hour.parse().is_ok_and(|hour: u8| hour < 24) && rest.split(' ').all(|part| part.len() == 2))
            .then_some(end)
    }

    fn date_end(&self, at: usize) -> Option<usize> {
        let is_day = |at: usize| self.digits(at).is_some_and(|day| day <= 31);
        let is_suffix = |at: usize| self.is_glued(at) && ["st", "nd", "rd", "th"].contains(&self.key(at));
        let year_end = |at: usize| {
            let at = at + usize::from(self.has(at, Kind::Comma));
            self.digits(at).filter(|year| (2000..2100).contains(year)).map(|_| at + 1)
        };
        // "March" and "may" are months only with a year, or after a word such as "until".
        let dated = |month: usize, end: usize| {
            let key = self.key(month);
            let is_month = MONTHS.split(' ').any(|name| name == key || key.len() == 3 && name.starts_with(key));
            let is_led = matches!(self.key(at.wrapping_sub(1)), "until" | "till" | "since" | "on" | "by" | "of" | "in");
            is_month.then(|| year_end(end).or((is_led || !matches!(key, "march" | "may")).then_some(end))).flatten()
        };
        let joins = |kind| [1, 3].iter().all(|gap| self.has(at + gap, kind) && self.has(at + gap + 1, Kind::Number));
        let has_year = self.key(at).len() == 4 || self.key(at + 4).len() == 4;
        match self.tokens[at].kind {
            Kind::Figure if self.key(at).split(' ').count() == 3 => Some(at + 1),
            Kind::Number if joins(Kind::Slash) || joins(Kind::Dash) && has_year && self.is_glued(at + 1) => {
                Some(at + 5)
            }
            Kind::Number if is_suffix(at + 1) => dated(at + 2, at + 3).or(Some(at + 2)),
            Kind::Number if is_among(COUNTED, self.key(at + 1)) => Some(at + 2),
            Kind::Number if is_day(at) => dated(at + 1, at + 2),
            Kind::Word if is_day(at + 1) => dated(at, at + 2 + usize::from(is_suffix(at + 2))),
            _ => None,
        }
    }
}
