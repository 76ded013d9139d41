//! A line as clauses: for each subject, the words that point to its order. Their order hardly matters, since `resolve`
//! matches them against what is legal. What matters is that nothing else in the line changes their sense.
//!
//! A line is cut into phrases. One that is `plain` goes into a clause. Any other is talk, which `doubts` looks through.
//! Small numbers of words, as in `idle <= 3`, are rules of thumb. `tests/cases/readings/` pins what they decide.

mod direct;
mod doubts;
mod phrase;
mod plain;

pub use doubts::organizer_only;
pub use phrase::Phrase;

use super::words::{Role::*, Scene, Word, has, text_of};
use crate::{names::FactionId, text::quoted};
use itertools::Itertools;

/// No order has more words that matter.
pub const LONGEST_PREDICATE: usize = 60;

#[derive(Debug, Clone, Default)]
pub struct Clause {
    /// Whose it is, as far as is known.
    pub faction: Option<FactionId>,
    /// Pieces, or a word such as "all".
    pub who: Vec<Word>,
    /// Verbs, places, amounts and details, as they came.
    pub predicate: Vec<Word>,
    /// Where each phrase starts among the predicate.
    pub starts: Vec<usize>,
    /// The faction's name is its subject.
    pub names_faction: bool,
    /// Its subject is a name that the campaign does not know.
    pub is_nicknamed: bool,
    /// It is said to correct what came before.
    pub amends: bool,
    /// The order before it is taken back.
    pub retracts: bool,
}

pub struct Line<'a> {
    pub phrases: Vec<Phrase<'a>>,
    /// With an error, they are only the likeliest.
    pub clauses: Vec<Clause>,
    /// Why the line must be refused, whatever is legal.
    pub error: Option<String>,
    /// Nothing in it hedges or turns an order, so it is one wherever its words fit just one that is legal.
    pub is_direct: bool,
    /// The faction that it leaves as the heading for the lines below.
    pub heading: Option<FactionId>,
}

/// What is known of a line before it is read.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub scene: &'a Scene<'a>,
    pub faction: Option<FactionId>,
    /// The line above named pieces for it.
    pub is_led: bool,
    /// It stands below a sign-off.
    pub is_signature: bool,
}

impl<'a> Line<'a> {
    pub fn new(words: &'a [Word], setting: Setting) -> Self {
        let phrases = phrase::split(words, setting.scene);
        let mut line = Self { phrases, clauses: Vec::new(), error: None, is_direct: false, heading: None };
        let mut talk =
            line.gather(setting, |phrase, is_led| phrase.is_plain(setting.scene, is_led).then_some(phrase.words));
        // A motto or an address below a sign-off is no order.
        let is_terse = |clause: &Clause| clause.who.is_empty() && !clause.names_faction && clause.values().count() < 2;
        if setting.is_signature && line.clauses.iter().all(is_terse) {
            talk = line.gather(setting, |_, _| None);
        }
        line.error = line.error.take().or_else(|| line.doubt(&talk, setting));
        line.is_direct = line.speaks_directly(setting);
        if let Some(error) = line.error.take() {
            let is_alone = line.phrases.len() == 1;
            line.gather(setting, |phrase, _| {
                Some(phrase.unhedged(is_alone)).filter(|words| has_clue(words) && !phrase.is_courtesy())
            });
            line.is_direct &= line.error.replace(error).is_none();
        }
        line.is_direct &= line.clauses.iter().all(Clause::is_aimed);
        line
    }

    /// For a reason that lies outside its words.
    pub fn refuse(&mut self, why: &str) {
        self.error = Some(why.into());
        self.is_direct = false;
    }

    /// Whether it must be kept or refused.
    pub fn is_order_like(&self) -> bool {
        self.error.is_some() || !self.clauses.is_empty()
    }

    /// Makes clauses of the words that `pick` takes. Returns the other phrases' indices, each with the number of
    /// clauses before it.
    fn gather(
        &mut self,
        setting: Setting,
        pick: impl Fn(&Phrase<'a>, bool) -> Option<&'a [Word]>,
    ) -> Vec<(usize, usize)> {
        let mut faction = setting.faction;
        let mut amends = false;
        let mut talk = Vec::new();
        self.clauses.clear();
        for index in 0..self.phrases.len() {
            let phrase = self.phrases[index];
            if let Some(heads) = phrase::heading(&self.phrases, index) {
                let is_trailing =
                    !self.clauses.is_empty() && phrase.end != Some(Colon) && index + 1 == self.phrases.len();
                if !is_trailing {
                    faction = Some(heads);
                    self.heading = Some(heads);
                } else if faction.is_none() && self.clauses.iter().all(|clause| clause.faction.is_none()) {
                    self.clauses.iter_mut().for_each(|clause| clause.faction = Some(heads));
                } else if faction != Some(heads) {
                    let name = quoted(&text_of(phrase.words));
                    self.error =
                        Some(format!("if the order is for {name}, write that before it; if not, leave it out"));
                }
                continue;
            }
            amends = amends && !phrase.is_linked() || phrase.amends();
            // "Last week banner 1 went to 38. Now it holds."
            let reported = index.checked_sub(1).filter(|&last| phrase::is_report(&self.phrases, last));
            let reported = reported.into_iter().flat_map(|last| self.phrases[last].words);
            let reported: Vec<Word> = reported.filter(|word| word.role == Piece).cloned().collect();
            let goes_on = phrase.is_linked() && phrase.words.iter().any(|word| word.mark == Some(To));
            let is_led = !reported.is_empty()
                || self.clauses.last().map_or(setting.is_led, |last| last.only_stands() || goes_on);
            let Some(words) = pick(&phrase, is_led) else {
                talk.push((index, self.clauses.len()));
                // "Sorry, late again." corrects nothing.
                amends &=
                    !(self.clauses.is_empty() && phrase.end == Some(Stop) && phrase.idle() > 0 && !phrase.amends());
                let is_tail = phrase.words.iter().all(|word| word.role == Amend) && phrase.link.is_none();
                self.clauses.last_mut().filter(|_| is_tail).into_iter().for_each(|last| last.amends = true);
                continue;
            };
            let retracts = index > 0 && has(self.phrases[index - 1].words, &[Retract, RetractAll])
                || index > 1 && amends && has(self.phrases[index - 2].words, &[Retract, RetractAll]);
            let mut clause =
                Clause { retracts, amends: std::mem::take(&mut amends), ..Clause::new(words, faction, setting.scene) };
            if clause.who.is_empty() && reported.iter().all(|piece| piece.faction.is_none() || piece.faction == faction)
            {
                clause.who = reported;
            }
            faction = clause.faction;
            self.add(clause, &phrase, setting.scene);
        }
        self.clauses.iter_mut().for_each(|clause| clause.tidy(setting.scene));
        talk
    }

    /// A phrase goes on with the clause before it, unless it has a subject of its own.
    fn add(&mut self, clause: Clause, phrase: &Phrase, scene: &Scene) {
        let is_only = self.clauses.len() == 1;
        let Some(last) = self.clauses.last_mut().filter(|last| last.faction == clause.faction) else {
            return self.clauses.push(clause);
        };
        let is_item = |who: &Word| who.key.bytes().all(|byte| byte.is_ascii_digit());
        if !clause.who.is_empty() {
            match last.who[..] {
                [] if clause.predicate.is_empty() => last.who = clause.who,
                // "3: banner 1 holds" is an item of a list.
                [ref item] if last.predicate.is_empty() && is_item(item) && !is_item(&clause.who[0]) => *last = clause,
                _ => self.clauses.push(clause),
            }
        } else if let (true, [amount], Ok(old)) = (
            clause.amends && scene.moves_amounts() && last.starts.len() == 1,
            &clause.predicate[..],
            last.predicate.iter().positions(Word::is_amount).exactly_one().map_err(drop),
        ) && amount.is_amount()
        {
            // "With 600, sorry, 700"
            last.predicate[old].number = amount.number;
        } else if clause.amends && !last.predicate.is_empty() {
            // "1 to 37, sorry, 39"
            if !is_only || scene.takes_several() || last.goals().count() > 1 {
                self.error = Some("this corrects a part of itself; write only the final order".into());
            }
            let keeps_verbs = !has(&clause.predicate, &[Verb]);
            last.predicate.retain(|action| keeps_verbs && action.role == Verb);
            last.starts.truncate(1);
            last.predicate.extend(clause.predicate);
        } else if clause.is_known_by_place(last, scene)
            // "1 to 37, the knights stay put" may be for two pieces.
            || clause.is_nicknamed && phrase.words[0].is(&[Article, Mine]) && !last.only_stands() && scene.fielded(clause.faction).count() > 1
            || phrase.link.is_some_and(|link| link.role == Stop) && clause.names_faction
        {
            self.clauses.push(clause);
        } else {
            last.starts.push(last.predicate.len());
            last.predicate.extend(clause.predicate);
        }
    }
}

/// Whether any word says who is ordered, or what.
pub fn has_clue(words: &[Word]) -> bool {
    words.iter().any(|word| word.is_predicate() || word.is_subject())
}

impl Clause {
    fn new(words: &[Word], faction: Option<FactionId>, scene: &Scene) -> Self {
        let named = words.iter().filter(|word| word.is(&[Faction, Piece])).find_map(|word| word.faction);
        let has_piece = has(words, &[Piece]);
        let who = words.iter().filter(|word| word.is_subject() && (word.role == Piece || !has_piece));
        let mut predicate: Vec<Word> =
            words.iter().filter(|word| word.is_predicate() || word.role == Foe).cloned().collect();
        // "Attack Blue" may be enough to say where.
        for foe in predicate.iter_mut().filter(|action| action.role == Foe) {
            let pieces = scene.fielded(foe.faction).filter(|(piece, _)| foe.number == Some(piece.number.into()));
            let ground = foe.faction.filter(|_| foe.number.is_none()).into_iter().flat_map(|foe| scene.ground_of(foe));
            foe.places = pieces.map(|(_, at)| at).chain(ground).collect();
        }
        let mut lead = words.iter().take_while(|word| !word.is_predicate());
        Self {
            faction: named.or(faction),
            who: who.cloned().collect(),
            predicate,
            starts: vec![0],
            names_faction: has(words, &[Faction]),
            is_nicknamed: lead.any(Word::is_idle) && !has(words, &[Me, Greeting, Polite]),
            ..Self::default()
        }
    }

    pub fn values(&self) -> impl Iterator<Item = &Word> {
        self.predicate.iter().filter(|action| action.is_value())
    }

    pub fn goals(&self) -> impl Iterator<Item = &Word> {
        self.values().filter(|value| value.mark != Some(From))
    }

    pub fn has_verb(&self) -> bool {
        has(&self.predicate, &[Verb, Same])
    }

    /// Whether it says that something goes somewhere.
    pub fn travels(&self) -> bool {
        self.predicate.iter().any(|action| action.travels() || action.mark == Some(To))
    }

    /// Whether it says no more of its subject than where that stands.
    pub fn only_stands(&self) -> bool {
        self.predicate
            .iter()
            .all(|action| action.is_marked(&[From, At]) || action.role == Place && self.predicate[0].mark == Some(At))
    }

    /// "38 to 39, 42 to 41" are two orders, and so are "1 to 39, fortify Kraghold".
    fn is_known_by_place(&self, last: &Self, scene: &Scene) -> bool {
        let Some(first) = self.values().next().filter(|first| first.mark != Some(To)) else { return false };
        let is_others = scene.fielded(self.faction).any(|(piece, at)| {
            let is_lasts = last.values().any(|value| value.places.contains(&at))
                || last.who.iter().any(|who| who.number == Some(piece.number.into()));
            first.places.contains(&at) && !is_lasts
        });
        let is_done =
            !last.only_stands() && (last.has_verb() || last.values().count() > usize::from(last.who.is_empty()));
        let is_whole = self.values().any(|value| value.places != first.places) || self.has_verb() && !self.travels();
        is_others && is_done && is_whole && scene.fielded(self.faction).count() > 1
    }

    /// Drops a place that is only said again, as in "37 Salzford", and marks where a piece is said to stand.
    fn tidy(&mut self, scene: &Scene) {
        if self.predicate.len() > LONGEST_PREDICATE {
            return;
        }
        let mut index = 0;
        while index < self.predicate.len() {
            let before = &self.predicate[..index];
            let word = &self.predicate[index];
            let repeats = |&last: &usize| {
                let may_repeat = !scene.takes_several()
                    || last + 1 == index && word.role != before[last].role && word.mark.is_none();
                may_repeat && word.is_value() && before[last].places.iter().any(|at| word.places.contains(at))
            };
            let Some(last) = before.iter().rposition(Word::is_value).filter(repeats) else {
                index += 1;
                continue;
            };
            let again = self.predicate.remove(index);
            self.predicate[last].places.retain(|at| again.places.contains(at));
            (self.predicate[last].role, self.predicate[last].number) = (Place, None);
            self.starts.iter_mut().filter(|start| **start > index).for_each(|start| *start -= 1);
        }
        // An answer names only the goal, so "5 -> 6" opens with where it sets out from.
        let is_asked =
            !scene.view.asked.is_empty() && self.predicate.iter().all(|action| action.role != Verb || action.travels());
        if let Some((start, goal)) = self.predicate.iter_mut().filter(|action| action.is_value()).collect_tuple()
            && is_asked
            && start.mark.is_none_or(|mark| mark == At)
            && goal.mark == Some(To)
            && self.faction.is_some_and(|own| scene.ground_of(own).any(|at| start.places.contains(&at)))
        {
            start.mark = Some(From);
        }
        let before_verb = self.predicate.iter_mut().take_while(|action| action.role != Verb);
        before_verb
            .filter(|action| scene.has_pieces() && action.mark == Some(At))
            .for_each(|action| action.mark = Some(From));
    }
}
