//! The small words of English that hold an order together, or cast doubt on it. Verbs come from the rule set.

use std::{collections::HashMap, sync::LazyLock};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    // Who.
    Article,
    /// As an article, but never before the piece that is ordered.
    Theirs,
    Piece,
    Numero,
    Capital,
    All,
    Both,
    Rest,
    // Where, and how much.
    From,
    To,
    At,
    Via,
    With,
    Unit,
    /// A word for a section.
    Ground,
    /// It may stand between a verb and its target, but is never a target itself.
    Manner,
    And,
    Then,
    /// It changes nothing, wherever it stands.
    Filler,
    Same,
    /// What follows says why.
    Reason,
    // Around the orders.
    Heading,
    Turn,
    Greeting,
    Farewell,
    Courtesy,
    Calendar,
    Amend,
    /// It takes back the last order.
    Retract,
    /// It takes back all orders so far.
    RetractAll,
    // Hedges: an order with one of these is refused.
    Condition,
    /// A second order, for when the first fails.
    Fallback,
    Choice,
    Negation,
    Doubt,
    Tense,
}

/// Phrases as they fold: lower case, with no apostrophes. The longest that matches wins.
const PHRASES: &[(Role, &str)] = &[
    (Role::Article, "the, my, our, a, an, its"),
    (Role::Theirs, "their, his, her"),
    (Role::Piece, "banner, banners, army, armies, unit, units, force, forces, stack, bnr, baner, bannner, the one"),
    (Role::Numero, "number, numbers, nr, num"),
    (Role::Capital, "capital"),
    (Role::All, "all, everyone, everybody, everything, every, each, all of them"),
    (Role::Both, "both, both of them"),
    (
        Role::Rest,
        "rest, others, other, remaining, remainder, all other, all others, all the other, all the others, all the rest, \
        all my other, all remaining, all else, every other, everyone else, everybody else, everything else",
    ),
    (Role::From, "from, out of, leaving, leaves, leave, starting in, starting at, starting from"),
    (Role::To, "to, into, onto, in to, on to, towards, toward, for, ending in, ending at, end in, end at"),
    (Role::At, "in, at, on, currently in, currently at, now in, standing in, stationed in, stationed at, based in"),
    (Role::Via, "via, through, thru, by way of"),
    (Role::With, "with, using, x"),
    (Role::Unit, "points, point, pts, pt, troops, men"),
    (
        Role::Ground,
        "section, sections, map section, sector, tile, tiles, hex, territory, square, area, region, zone, sec, \
        place, village, town, land, road, razed section",
    ),
    (
        Role::Manner,
        "north, south, east, west, northeast, northwest, southeast, southwest, forward, forwards, onward, onwards, back, \
        up, down, over, across, off, out, along, straight, home, river, bridge",
    ),
    (Role::And, "and, but, plus, while, whilst, meanwhile"),
    (Role::Then, "then, next, finally, lastly"),
    (
        Role::Filler,
        "i, we, ill, well, id, wed, im, were going to, ive, it, they, them, he, she, will, shall, should, must, is, are, am, \
        be, is to, are to, going to, gonna, want, wants, want to, wants to, like, would like, would like to, like to, have, \
        has to, let, lets, please, pls, plz, kindly, just, simply, also, too, as well, now, for now, again, still, so, ok, \
        okay, right, alright, here, there, of, this turn, for this turn, this round, this week, this time, as planned, \
        as usual, position, positions, ground, put, firm, fast, tight, steady, the line, the fort, in place, in position, \
        where it is, where they are, where he is, to the ground, is ordered, is ordered to, ordered to, tries to, try to, \
        attempts to, attempt to, continues to, continue to, can just, income, hq, keeps",
    ),
    (
        Role::Same,
        "same as last turn, same as last time, same as last round, same as last week, same as before, same as last, \
        same as previous turn, same as the previous turn, same as the last turn, same again, same orders, same order, \
        same orders as last turn, same order as last turn, same orders as last time, same orders as before, \
        does the same as last turn, do the same as last turn, as last turn, as last time, as before, like last turn, \
        like last time, as per last turn, repeat, repeats, repeat last turn, repeats last turn, repeat last turns, \
        repeats last turns, repeat last, repeats last, repeats its last, repeat my last",
    ),
    (
        Role::Reason,
        "because, since, so that, in order to, against, to support, to help, to block, to cover, to defend, to guard, \
        to protect, to join, to meet, to face, to fight, to stop, to reinforce, to keep, to get, to secure, to cut",
    ),
    (
        Role::Heading,
        "order, orders, my moves, our moves, the moves, my move, my go, movement, movements, plan, plans, marching orders, \
        faction, player, nation, team, general, this is, heres, here is, here are, here goes, these are, as follows, re, \
        fwd, fw, final, new, note, ps, pps, nb, speaking, reporting, playing, target, destination, action",
    ),
    (Role::Turn, "turn, round, week"),
    (
        Role::Greeting,
        "hi, hello, hey, hiya, heya, yo, dear, greetings, morning, evening, good morning, good evening, hail",
    ),
    (
        Role::Farewell,
        "cheers, thanks, thank you, thx, ty, ta, regards, best, best regards, kind regards, all the best, yours, bye, \
        see you, see ya, cya, good luck, gl, have fun, sincerely, sent from, many thanks",
    ),
    (
        Role::Courtesy,
        "sorry, apologies, let me know, lmk, tell me, shout, ping me, hope, no worries, no rush, no problem, cant wait, \
        looking forward, thats all, thats it, that is all, lol, haha, edited, hold on, hang on, hold up, on hold, \
        nice move, good move, your move, if thats ok, if thats okay, if you dont mind, if its not too late, if you need anything, \
        if you have any questions, if anything is wrong, if anything is unclear, as always, all good",
    ),
    (
        Role::Calendar,
        "today, yesterday, tonight, tomorrow, pm, utc, gmt, cet, est, ago, st, nd, rd, th, minute, minutes, min, mins, hour, \
        hours, h, day, days, weeks, month, months, year, years, oclock, monday, tuesday, wednesday, thursday, friday, \
        saturday, sunday, mon, tue, tues, thu, thur, thurs, fri, january, february, april, june, july, august, \
        september, october, november, december, jan, feb, mar, apr, jun, jul, aug, sep, sept, oct, nov, dec, reply, \
        replies, likes, more",
    ),
    (
        Role::Amend,
        "actually, instead, correction, edit, update, updated, revised, oops, oh, change of plan, change of plans, \
        changed my mind, on second thought, on second thoughts, after all, i meant, i mean",
    ),
    (
        Role::Retract,
        "scratch that, scrap that, cancel that, ignore that, forget that, disregard that, strike that, belay that, \
        ignore this, never mind, nevermind, nvm, just kidding, jk, only joking, wait no, no wait, actually no, \
        i take that back, thats wrong, that is wrong, thats a mistake, make that",
    ),
    (
        Role::RetractAll,
        "ignore the above, ignore above, ignore those, ignore these, ignore all that, ignore my last, ignore my previous, \
        ignore my earlier, ignore previous, disregard the above, disregard my last, disregard my previous, \
        disregard previous, scratch all that, scrap all that, cancel all, cancel those, cancel my orders, cancel the above",
    ),
    (
        Role::Condition,
        "if, only if, iff, unless, provided, providing, assuming, as long as, so long as, in case, depending, depends, \
        whether, on condition, subject to, only when, but only, where possible, in the event, on the condition, \
        under no, conditional, contingent, barring, should the, should it, should he, should she, should they, should there",
    ),
    (
        Role::Fallback,
        "otherwise, else, or else, failing that, alternatively, plan b, backup, fallback, if not, if that",
    ),
    (Role::Choice, "or, either, whichever, option, instead of, rather than"),
    (
        Role::Negation,
        "not, no, never, dont, doesnt, didnt, wont, cant, cannot, shouldnt, mustnt, isnt, arent, wouldnt, nor, neither, \
        nope, nah, nobody, without, except, all but, apart from, other than, cancel, cancels, cancelled, canceled, ignore, stop",
    ),
    (
        Role::Doubt,
        "maybe, perhaps, probably, possibly, might, may, could, think, thinking, considering, tempted, guess, unsure, \
        not sure, undecided, tentative, tentatively, provisional, provisionally, draft, tbc, tbd, example, eg, e g, suppose, \
        hopefully, ideally, not final, only",
    ),
    (
        Role::Tense,
        "last turn, last turns, last time, last week, last weeks, last round, next turn, next turns, next time, next week, \
        next round, previous, previously, old, earlier, originally, later, was, were, had, when, once, until, till, after, \
        before, afterwards, eventually",
    ),
];

/// Where amounts are moved, it may say where they go, as in "reinforce 2 from 1".
pub const REINFORCE: &str = "reinforce";
/// After a faction's name they report a game.
pub const RESULTS: [&str; 8] = ["beat", "beats", "defeated", "defeats", "won", "wins", "lost", "drew"];
pub const SEATS: [&str; 3] = ["hq", "headquarters", "capital"];

const CARDINALS: [&str; 12] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
const ORDINALS: [&str; 10] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];
const ROMAN: [&str; 6] = ["i", "ii", "iii", "iv", "v", "vi"];

/// Phrases by their first word, longest first, each with its other words.
pub type Phrases<T> = HashMap<String, Vec<(Vec<String>, T)>>;

pub fn add_phrase<T>(phrases: &mut Phrases<T>, first: String, rest: Vec<String>, meaning: T) {
    let known = phrases.entry(first).or_default();
    if !known.iter().any(|(other, _)| *other == rest) {
        known.insert(known.partition_point(|(other, _)| other.len() >= rest.len()), (rest, meaning));
    }
}

pub static ROLES: LazyLock<Phrases<Role>> = LazyLock::new(|| {
    let mut roles = Phrases::new();
    for (role, phrase) in PHRASES.iter().flat_map(|(role, list)| list.split(',').map(move |phrase| (role, phrase))) {
        let mut words = phrase.split_whitespace().map(String::from);
        add_phrase(&mut roles, words.next().unwrap_or_default(), words.collect(), *role);
    }
    roles
});

impl Role {
    /// Why an order cannot be taken with such a word in it.
    pub fn hedge(self) -> Option<&'static str> {
        Some(match self {
            Self::Condition | Self::Fallback => "sets a condition, and an order cannot have one; give one plain order",
            Self::Choice => "leaves a choice open; give one plain order",
            Self::Negation => "says what not to do; say what is to be done",
            Self::Doubt => "leaves it in doubt; give the order without it",
            Self::Tense => "speaks of another time; give only this turn's order",
            _ => return None,
        })
    }

    pub fn is_polite(self) -> bool {
        matches!(self, Self::Greeting | Self::Farewell | Self::Courtesy)
    }
}

fn place_in(list: &[&str], word: &str) -> Option<u16> {
    (1..).zip(list).find(|(_, known)| **known == word).map(|(number, _)| number)
}

pub fn cardinal(word: &str) -> Option<u16> {
    place_in(&CARDINALS, word)
}

pub fn ordinal(word: &str) -> Option<u16> {
    place_in(&ORDINALS, word)
}

pub fn roman(word: &str) -> Option<u16> {
    place_in(&ROMAN, word)
}

/// A verb as it may stand in an order. The past tense is a report, and so is left out.
pub fn inflections(verb: &str) -> Vec<String> {
    let (stem, last) = verb.split_at(verb.char_indices().last().map_or(0, |(at, _)| at));
    let third = match last {
        "y" if !stem.ends_with(['a', 'e', 'o']) => format!("{stem}ies"),
        "h" | "o" | "s" | "x" => format!("{verb}es"),
        _ => format!("{verb}s"),
    };
    let ongoing = if last == "e" { format!("{stem}ing") } else { format!("{verb}ing") };
    vec![verb.into(), third, ongoing, format!("{verb}{last}ing")]
}
