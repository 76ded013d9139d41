//! The sender and the time that a chat or a forum puts before what was written.

use super::words::{Role::*, Scene, Word, has};

/// A time comes within this many words of a line's start.
const LONGEST_OPENING: usize = 20;
const LONGEST_NAME: usize = 7;

#[derive(Clone, Copy, Default)]
pub struct Byline<'a> {
    /// Empty if the line names no sender.
    pub name: &'a [Word],
    /// It has a time, and so is surely a chat's.
    pub is_stamped: bool,
    pub body: &'a [Word],
}

fn is_stamp(word: &Word) -> bool {
    word.is(&[Date, Clock, At, Comma, Dash, Open, Close])
        || matches!(&*word.key, "today" | "yesterday" | "sun" | "edited")
}

/// "[12:37] Dave: text", "12/01/2027, 12:37 - Dave: text", "Dave — Today at 12:37", "Dave (12:37): text", "Dave: text".
pub fn byline(words: &[Word]) -> Byline<'_> {
    stamped(words).unwrap_or_else(|| {
        let is_name = |name: &[Word]| {
            name.len() <= 4
                && name.iter().all(|word| word.role == Unknown || matches!(&*word.key, "will" | "may" | "the"))
        };
        let (name, body) = before_colon(words).filter(|(name, _)| is_name(name)).unwrap_or((&[], words));
        Byline { name, is_stamped: false, body }
    })
}

/// A player's name as an organizer puts it before their orders: "Dave - text", "From Dave: text", "Dave (by phone): text".
pub fn listed_player<'a>(words: &'a [Word], scene: &Scene) -> Option<Byline<'a>> {
    let words = &words[usize::from(words.first()?.role == From)..];
    let end = words.iter().take(LONGEST_NAME + 1).position(|word| word.is(&[Colon, Dash]))?;
    let (name, body) = (&words[..end], &words[end + 1..]);
    let key: String = name.iter().take_while(|word| word.role != Open).map(|word| &*word.key).collect();
    let is_plain = name.iter().all(|word| word.role.hedge().is_none() && !word.is_predicate() && !word.is_subject());
    (is_plain && !scene.players.get(&key).is_empty()).then_some(Byline { name, is_stamped: false, body })
}

fn before_colon(words: &[Word]) -> Option<(&[Word], &[Word])> {
    let colon = words.iter().take(LONGEST_NAME + 1).position(|word| word.role == Colon)?;
    Some((&words[..colon], &words[colon + 1..]))
}

fn stamped(words: &[Word]) -> Option<Byline<'_>> {
    let clock = words.iter().take(LONGEST_OPENING).position(|word| word.role == Clock)?;
    let start = words[..clock].iter().rposition(|word| !is_stamp(word)).map_or(0, |last| last + 1);
    let is_past_stamp = |word: &Word| !word.is(&[Date, Clock, Comma, Dash, Close, Colon]);
    let rest = &words[clock + words[clock..].iter().position(is_past_stamp).unwrap_or(words.len() - clock)..];
    if start == 0 {
        let is_name = |name: &[Word]| {
            // The plus of "+44 7700 900123" reads as "and".
            let is_phone = name.first().is_some_and(|first| first.text == "+");
            let is_title = has(name, &[Heading, Turn, Amend]) && !has(name, &[Faction]);
            is_phone || !is_title && !holds_order(name)
        };
        let (name, body) = before_colon(rest).filter(|(name, _)| is_name(name)).unwrap_or((&[], rest));
        return Some(Byline { name, is_stamped: true, body });
    }
    // "See you at 19:30" names no sender.
    let name = &words[..start];
    let is_name =
        name.len() <= LONGEST_NAME && words[start].role != At && !has(name, &[Farewell, Greeting, Polite, Me]);
    let is_posted = name.iter().any(|word| matches!(&*word.key, "by" | "posted"));
    (!holds_order(name) && (is_name || is_posted)).then_some(Byline { name, is_stamped: true, body: rest })
}

/// A name may hold a number or a verb, as "dave99" and "Mark Hold" do, but does not open with one.
fn holds_order(name: &[Word]) -> bool {
    let has_number = name.iter().skip(1).any(|word| word.role == Number && !word.glued);
    name.first()
        .is_some_and(|first| first.is_predicate() && !first.guessed || first.is_subject() || first.is(&[To, Noun]))
        || has(name, &[Piece])
        || has_number && has(name, &[Faction, Verb, To])
        || has(name, &[Verb]) && has(name, &[Faction, Me, Place])
}
