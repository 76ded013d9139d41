//! The small words of English that hold an order together, or cast doubt on it. Verbs come from the rule set.

use std::{collections::HashMap, sync::LazyLock};

/// Declares the roles, each with its phrases as they fold: lower case, with no apostrophes. The longest phrase wins.
macro_rules! roles {
    ($($(#[$attribute:meta])* $role:ident $(= $phrases:literal)?,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
        pub enum Role { $($(#[$attribute])* $role,)* }
        const PHRASES: &[(Role, &str)] = &[$($((Role::$role, $phrases),)?)*];
    };
}

roles! {
    #[default]
    Unknown,
    // What the campaign or the digits tell.
    Piece,
    Faction,
    /// Another's faction or piece, as the object of a verb.
    Foe,
    Place,
    Number,
    Verb,
    /// A term that follows the verb, such as "claim".
    Detail,
    Turn,
    Date = "monday, tuesday, wednesday, thursday, friday, saturday, sunday, mon, tue, tues, wed, thu, thur, thurs, \
        fri, sat, weekend, utc, gmt, cet, ago",
    Clock,
    /// A sign or a figure that may change the sense: a cross, `~300`, `3O`, `#N/A`.
    Odd = "same, ditto, likewise, no change, no changes, unchanged, twice, thrice",
    // Punctuation.
    Comma,
    Colon,
    Dash,
    Open,
    Close,
    Stop,
    Query,
    // Who.
    Article = "the, da, a, an, another, some",
    Mine = "my, our, my own, our own, my only, our only, my one, my one and only, me own",
    Me = "i, we, ill, im, lets, let us, imma, ill have, well have, id like, wed like, i would like, we would like",
    Stranger = "he, she, they, hes, shes, theyre, theyll, hell, his, her, their, you, u, your, ur, youre, youll, \
        someone, somebody, anyone, anybody, enemy, enemies, whoever",
    /// A word for a piece.
    Noun = "banner, banners, army, armies, unit, units, force, forces, stack, bnr, ban, baner, bannner, the one, lads, throng, mob, horde, host, \
        boys, boyz, guys, lot, chaps, dudes, warband",
    /// An HQ or a capital, until it is known as a `Place` or as the `Capital` that marches.
    Seat = "hq, headquarters, capital, home, base",
    Capital,
    All = "all, everyone, everybody, everything, every, each, all of them, everywhere, the lot, the whole lot, max, \
        maximum, all in, all ive got, all i have, everything ive got, everything i have, everything i can, all three, \
        all four",
    Both = "both, both of them",
    Rest = "rest, others, remaining, remainder, all other, all others, all the other, all the others, all the rest, \
        all my other, all remaining, all else, every other, everyone else, everybody else, everything else, \
        other banners, other armies, other two, other three",
    /// The one piece that is left.
    Other = "other, other one",
    // Where, and how much.
    From = "from, frm, out of, leaving, leaves, leave, starting in, starting at, starting from",
    To = "to, into, onto, in to, on to, towards, toward, ending in, ending at, end in, end at, ending up in, \
        ending up at, finishing in, finishing at, finishing on, ending on, converge on, converges on, stopping in, stopping at",
    For = "for",
    At = "in, at, on, standing in, sitting in, stationed in, stationed at, based in, upon",
    Via = "via, through, thru, by way of",
    With = "with, w, using, x",
    Unit = "points, point, pts, pt, troops, men, soldiers",
    /// A word for a section.
    Ground = "section, sections, map section, sector, tile, tiles, hex, hexes, territory, square, squares, sq, area, \
        region, zone, sec, the place, village, town, land, road, razed section, number, nr, num",
    And = "and, n, but, plus, while, whilst, meanwhile",
    Then = "then, finally, lastly, followed by, after that",
    /// It makes a statement of words that have no verb of their own.
    Be = "is, are, am, be, being, has, have, ive, get, gets, thats, theres, own, owns",
    /// It changes nothing, wherever it stands.
    Filler = "it, its, itll, them, em, him, me, us, will, shall, should, must, can, do, does, is to, are to, has to, \
        have to, needs to, need to, gonna, wanna, gotta, want, wants, want to, wants to, would like, would like to, \
        like to, let, just, simply, also, too, as well, now, for now, again, still, so, ok, okay, k, right, alright, \
        well, here, there, of, this, that, this turn, this round, this week, this time, this go, this one, today, \
        tonight, as planned, as usual, as agreed, as discussed, as promised, position, positions, ground, firm, fast, \
        tight, steady, the line, the fort, in place, in position, at home, to the ground, at all costs, is ordered, \
        is ordered to, ordered to, tries to, try to, try and, attempts to, attempt to, continue to, continues to, \
        decided to, ive decided to, time to, go ahead, income, north, south, east, west, northeast, northwest, \
        southeast, southwest, forward, forwards, onward, onwards, back, up, down, over, across, off, out, along, \
        straight, river, bridge, oh, ah, erm, um, yeah, yes, yep, aye, sure, fine, anyway, anyways, really, \
        definitely, obviously, obvs, defo, of course, mate, m8, pal, bud, buddy, man, dude, boss, chief, sir, gm, \
        folks, lol, haha, lmao, edited, xx, asap, quick, first, next, currently, it is, then it is, sod it, why not, \
        may as well, might as well, no matter what, after much thought, one more, a bit, this season, this month, \
        quick one, of mine, of ours, as for, route, path",
    Same = "same as last turn, same as last time, same as last round, same as last week, same as before, same as last, \
        same as previous turn, same as the previous turn, same as the last turn, same again, same orders, same order, \
        same orders as last turn, same order as last turn, same orders as last time, same orders as before, \
        same orders again, as last turn, as last time, as before, like last turn, like last time, as per last turn, \
        repeat, repeats, repeat last turn, repeats last turn, repeat last turns, repeats last turns, repeat last, \
        repeats last, repeats its last, repeat my last",
    // Around the orders.
    Heading = "order, orders, my moves, our moves, the moves, my move, my go, my turn, my move is, my go is, \
        my order is, my orders are, movement, movements, marching orders, faction, player, nation, team, general, \
        this is, heres, here is, here are, here goes, these are, as follows, re, fwd, fw, subject, final, new, note, \
        ps, pps, nb, btw, speaking, reporting, playing, target, destination, action, turn, round",
    Please = "please, pls, plz, plse, kindly, for me, for us, put me down for, if you please, if you would, from me, \
        from us",
    /// It opens a question that is an order.
    Request = "can you, can u, could you, could u, would you, will you, would you mind, do you mind, \
        any chance you can, any chance you could, if you could, id like you to, i want you to, i need you to, \
        can i have, can i get, could i have, would you be so kind as to, be so kind as to, any chance of, \
        is it ok if, is it okay if, is it alright if",
    Greeting = "hi, hello, hey, hiya, heya, yo, dear, greetings, morning, evening, afternoon, good morning, \
        good evening, hail, hi all, hi everyone, hello all, hey all, morning all, evening all",
    Farewell = "cheers, thanks, thank you, thx, thnx, ty, ta, tia, regards, best regards, kind regards, all the best, \
        best wishes, yours, bye, see you, see ya, see u, cya, good luck, gl, have fun, sincerely, sent from, \
        many thanks, get outlook, thanks all, cheers all, see you all, thanks everyone, good luck all, good luck everyone",
    Polite = "sorry, soz, sry, apologies, no worries, no rush, no problem, no hard feelings, no offence, no mercy, \
        no prisoners, no idea, thats all, thats it, that is all, thats me, thats the lot, nothing else, nothing fancy, \
        hold on, hang on, hold up, hold it, your move, your go, your turn, if thats ok, if thats okay, \
        if thats alright, if you dont mind, if its not too late, if im not too late, when you get a chance, \
        when you can, as always, all good, well done, nearly forgot, almost forgot, before i forget, \
        better late than never, sorry all, sorry everyone",
    /// What follows is a reason or a remark, and never an order.
    Aside = "because, cos, coz, cus, cuz, since, so that, so i can, so we can, in order to, against, vs, before, \
        ready for, to support, to help, to block, to cover, to defend, to guard, to protect, to join, to meet, \
        to face, to fight, to stop, to keep, to get, to secure, to cut, to see, let me know, lmk, tell me, shout, \
        ping me, hope, hopefully, fingers crossed, wish me luck, cant wait, looking forward, nice move, good move, \
        stand by for, standing by for, waiting for, as i said, like i said, let you know, if you need",
    Amend = "actually, instead, correction, edit, update, updated, revised, oops, whoops, typo, on second thought, \
        on second thoughts, second thoughts, after all, i meant, i mean, meant, make it, change, change to, \
        change it to, change that to, make that",
    /// It takes back the last order.
    Retract = "scratch that, scrap that, scrub that, cancel that, ignore that, forget that, forget it, disregard that, \
        strike that, belay that, undo that, hold that, ignore this, ignore me, never mind, nevermind, nvm, kidding, \
        jk, joking, joke, as if, yeah right, wait no, no wait, actually no, no sorry, i take that back, thats wrong, \
        that is wrong, thats a mistake, change of plan, change of plans, changed my mind, ive changed my mind, \
        wrong chat, wrong group, other way round, other way around, wrong way round, wrong way around",
    /// It takes back all orders so far.
    RetractAll = "ignore the above, ignore above, ignore those, ignore these, ignore all that, ignore my last, \
        ignore my previous, ignore my earlier, ignore previous, disregard the above, disregard my last, \
        disregard my previous, disregard previous, scratch all that, scrap all that, cancel all, cancel those, \
        cancel my orders, cancel the above",
    // Hedges: an order with one of these is refused.
    Condition = "if, only if, iff, unless, provided, providing, assuming, as long as, so long as, in case, depending, \
        depends, whether, on condition, subject to, only when, but only, where possible, in the event, \
        on the condition, under no, conditional, contingent, barring, pending, permitting, should the, should it, \
        should he, should she, should they, should there, otherwise, or else, failing that, alternatively, plan b, \
        backup, fallback",
    /// A condition where it stands in an order or opens a phrase, and common in small talk elsewhere.
    Proviso = "when, once, until, till, til, after, as soon as, whenever, else, only",
    Choice = "or, either, whichever, option, instead of, rather than",
    Negation = "not, no, never, dont, doesnt, didnt, wont, cant, cannot, couldnt, shouldnt, mustnt, isnt, arent, aint, \
        wouldnt, havent, hasnt, nor, neither, nope, nah, nobody, none, nothing, without, except, except for, all but, \
        anywhere but, anything but, apart from, other than, bar, minus, cancel, cancels, cancelled, canceled, ignore, \
        forget, scrap, scratch, stop, stops, avoid, avoids, avoiding, away, clear of, refuse, refuses, call off, \
        abort, hold off, holding off, hold fire, on hold",
    Doubt = "maybe, mayb, perhaps, probably, prob, probs, prolly, possibly, likely, might, may, could, would, id, \
        i should, we should, i can, we can, think, thinking, thoughts, reckon, reckons, wonder, wondering, consider, \
        considering, tempted, tempting, leaning, torn, debating, guess, unsure, not sure, dunno, idk, hmm, hmmm, \
        undecided, deciding, tentative, tentatively, provisional, provisionally, pencil, draft, tbc, tbd, \
        will confirm, ill confirm, example, eg, e g, suppose, supposing, imagine, hypothetically, in theory, ideally, \
        not final, planning, plan to, plans to, hoping, suggest, suggestion, idea, advice, bet, expect, wish, say, \
        says, heard, hear, rumour, apparently, seems, looks like, pretend, pretends, feint, bluff, roughly, approx, \
        ish, or so, up to you, yet",
    Ask = "what, whats, who, whos, whose, why, how, hows, where, wheres, which, whens, question, remind me, check",
    Past = "last turn, last turns, last time, last week, last weeks, last round, last go, last night, yesterday, \
        previous, previously, old, earlier, originally, already, was, were, wasnt, had, did, been, went, took, held, \
        dug, sent, got, lost, won, beat, said, told, thought, should have, shouldve, used to",
    Later = "next turn, next turns, next time, next week, next round, next go, next season, turn after, \
        following turn, later, tomorrow, soon, afterwards, eventually, one day, someday, at some point, in future",
    /// It shows that the words are about something else than an order.
    Foreign = "game, games, match, meeting, deadline, house, pub, work, rule, rules, support, supports, help, helps, \
        scout, scouts, scouting, watch, watches, look, looks, looking, close to, next to, adjacent, near, nearer, \
        closer, belongs, borders, about, around, half, them all, em all",
}

/// Club talk for verbs. It counts only where the rule set has the verb that it stands for, and no other use for the word.
pub const SLANG: [(&str, &str); 14] = [
    (
        "go",
        "put, stick, shove, bung, plonk, pop, chuck, add, run, nip, bring, shift, pull, roll, go with, go for, keep going, \
         carry on, leg it, make for, make a dash, make a run, make a break, set off, set out, get stuck",
    ),
    ("march", "keep moving, keep marching, yomp, trudge, mov"),
    ("move", "reinforce"),
    ("take", "hit, smash, stomp, grab, nab, nick, strike, rush, have a crack at, have a go at"),
    ("attack", "atk, conquer, besiege"),
    ("wait", "keep, chill"),
    (
        "stay",
        "stay put, stay home, guard, sit tight, stand fast, where it is, where they are, where he is, where i am, where we are, \
         no move, no moves, no movement, not moving, not going anywhere, do nothing, nothing from me",
    ),
    ("fortify", "dig, fortification, build a fort, wall up"),
    ("raise", "spend, buy"),
    ("jump", "deep strike, deep strikes, teleport"),
    ("raze", "loot, pillage, plunder, wreck, destroy"),
    ("draft", "pick, choose"),
    ("build", "put up, throw up, set up, erect"),
    ("done", "no more moves, end turn, end my turn, end my go, finished, done moving, finished moving"),
];

/// Verbs that small talk is full of. They make no line look like an order by themselves.
pub const EVERYDAY_VERBS: &[&str] = &[
    "go", "head", "walk", "ride", "travel", "proceed", "push", "cross", "enter", "send", "return", "take", "charge",
    "wait", "stand", "sit", "stay", "remain", "camp", "save", "drop", "bring", "clear", "shift", "start", "plan",
    "done", "yes", "no",
];

/// After a faction's name they report a game.
pub const RESULTS: [&str; 8] = ["beat", "beats", "defeated", "defeats", "won", "wins", "lost", "drew"];
/// After a number they are its unit, whatever else has that name.
pub const MONEY: [&str; 3] = ["gold", "credit", "credits"];
#[rustfmt::skip]
pub const CARDINALS: [&str; 20] = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve", "thirteen",
    "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",
];
pub const ORDINALS: [&str; 9] = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];
pub const ROMAN: [&str; 6] = ["i", "ii", "iii", "iv", "v", "vi"];

/// Phrases by their first word, longest first, each with its other words.
pub type Phrases<T> = HashMap<String, Vec<(Vec<String>, T)>>;

/// The first meaning of a phrase stands.
pub fn add_phrase<T: Clone>(phrases: &mut Phrases<T>, first: &str, rest: &[String], meaning: &T) {
    let known = phrases.entry(first.into()).or_default();
    if !known.iter().any(|(other, _)| other == rest) {
        known.insert(known.partition_point(|(other, _)| other.len() >= rest.len()), (rest.into(), meaning.clone()));
    }
}

/// Whether `word` is one of those in `list`, which has a space between them.
pub fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

pub static ROLES: LazyLock<Phrases<Role>> = LazyLock::new(|| {
    let mut roles = Phrases::new();
    for (role, phrase) in PHRASES.iter().flat_map(|(role, list)| list.split(',').map(move |phrase| (role, phrase))) {
        let words: Vec<String> = phrase.split_whitespace().map(String::from).collect();
        add_phrase(&mut roles, &words[0], &words[1..], role);
    }
    roles
});

impl Role {
    /// Why an order cannot be taken with such a word in it.
    pub fn hedge(self) -> Option<&'static str> {
        Some(match self {
            Self::Condition | Self::Proviso => "sets a condition, and an order cannot have one",
            Self::Choice => "leaves a choice open",
            Self::Negation => "says what not to do; say what is to be done",
            Self::Doubt => "leaves it in doubt",
            Self::Ask => "asks a question",
            Self::Past | Self::Later => "speaks of another time",
            Self::Retract | Self::RetractAll => "takes it back; write only the final order",
            Self::Foreign | Self::Odd => "cannot be part of an order",
            _ => return None,
        })
    }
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
