//! Giving a line's orders, unless the lines around it or the orders that stand forbid that.

use super::Conversation;
use crate::{
    form::Refusal,
    message::{
        Fate, Passed, ReadLine,
        clauses::{Line, Setting},
        context::Previous,
        reading::cut_at_dice,
        resolve::{Carryover, Resolver},
        unreadable,
        words::{Scene, Word},
    },
    names::{FactionId, say},
};
use std::rc::Rc;

/// Where players go by turns, they still post in any order. A go that comes too early waits for its turn.
pub struct EarlyGo {
    /// Its place among the lines that have been read.
    pub index: usize,
    words: Vec<Word>,
    faction: FactionId,
}

/// The faction whose go the line only ends.
fn ended_by(scene: &Scene, line: &Line) -> Option<FactionId> {
    let [clause] = &line.clauses[..] else { return None };
    clause.faction.filter(|_| line.error.is_none() && scene.ends_go(&clause.predicate))
}

impl Conversation<'_> {
    /// The only faction that this line may order.
    pub(super) fn speaker(&self) -> Option<FactionId> {
        self.resolver.sender.or(self.context.speaker.player)
    }

    pub(super) fn give(&mut self, scene: &Scene, line: &Line, carryover: Carryover) -> Fate {
        if let Some(fate) = ended_by(scene, line).and_then(|faction| self.end_of_go(scene, faction, self.lines.len())) {
            return fate;
        }
        let named = self.resolver.named.len();
        let fate = self.give_by(
            scene,
            |resolver| resolver.orders(scene, line, carryover),
            |resolver| resolver.likeliest_orders(scene, line, carryover),
        );
        // What does not stand is not spared by "the rest".
        if self.current.verdict.is_some() && !matches!(fate, Fate::Kept(_)) {
            self.resolver.named.truncate(named);
        }
        let faction = line.clauses.first().and_then(|clause| clause.faction);
        let faction = faction.filter(|&faction| self.speaker().is_none_or(|own| own == faction));
        let asked = || self.resolver.game.questions().iter().map(|question| question.faction);
        let is_early = asked().len() > 0
            && asked().all(|asked| asked != faction)
            && line.error.is_none()
            && line.clauses.len() == 1;
        if let (Fate::Refused(_), Some(faction), true) = (&fate, faction, is_early && self.bar(scene).is_none()) {
            let words =
                line.phrases.iter().flat_map(|phrase| phrase.link.into_iter().chain(phrase.words)).cloned().collect();
            self.early.push(EarlyGo { index: self.lines.len(), words, faction });
        }
        fate
    }

    /// What becomes of a line at `index` that only ends a go, unless it is simply given. A go may have ended by itself,
    /// and what a refused line was to spend must not lapse.
    pub(super) fn end_of_go(&self, scene: &Scene, faction: FactionId, index: usize) -> Option<Fate> {
        let mut own = self.lines[..index].iter().filter(|line| line.faction == Some(faction));
        if !self.resolver.is_asked(scene, Some(faction)) {
            return self.has_gone(faction).then_some(Fate::Passed(Passed::Needless));
        }
        let refused = own.find(|line| line.refusal().is_some())?.number;
        Some(Fate::refused(format!("line {refused} is refused, so the go stays open; fix that first")))
    }

    fn has_gone(&self, faction: FactionId) -> bool {
        self.lines.iter().flat_map(ReadLine::kept).any(|kept| kept.faction == Some(faction) && kept.is_answer())
    }

    /// What the lines around this one make of it, whatever it says.
    fn bar(&self, scene: &Scene) -> Option<Fate> {
        let speaker = &self.context.speaker;
        let now = scene.view.turn;
        let hedged_by =
            speaker.hedged_by.or((self.context.previous == Previous::Unfinished).then(|| self.current.number - 1));
        let hedged = hedged_by.map(|line| format!("line {line} makes this conditional, or of another turn"));
        let turn = self.current.turn.or(speaker.turn).filter(|&turn| turn != now);
        let dated = turn.map(|turn| format!("this is written for turn {turn}, and the campaign is in turn {now}"));
        self.current.verdict.clone().or(hedged.or(dated).map(Fate::refused))
    }

    /// Runs `read`. If the line is refused, what it or else `guess` would give is offered, or given if that is confirmed.
    pub(super) fn give_by(
        &mut self,
        scene: &Scene,
        read: impl FnOnce(&mut Resolver) -> Result<(), Refusal>,
        guess: impl FnOnce(&mut Resolver),
    ) -> Fate {
        let sender = self.resolver.sender;
        let bar = self.bar(scene);
        let is_old = self.current.trace.depth > 0;
        let may_replace = self.options.replaces_seats;
        let named = self.resolver.named.len();
        let mut offer = None;
        self.resolver.sender = self.speaker();
        self.resolver.own_pieces.clone_from(&self.context.speaker.pieces);
        let outcome = self.resolver.line(|resolver| {
            let outcome = read(resolver);
            resolver.unless_rolled(outcome)?;
            let seats: Vec<Option<String>> =
                resolver.kept.iter().map(|kept| resolver.overrules_seat(scene, kept)).collect();
            let error = match seats.iter().flatten().next().filter(|_| !may_replace) {
                _ if bar.is_some() => Some(String::new()),
                Some(seat) => Some(seat.clone()),
                None => (is_old && resolver.kept.iter().any(|kept| resolver.replaces_any(scene, kept)))
                    .then(|| "this is from an earlier message, and would change an order that stands".into()),
            };
            resolver.kept.iter_mut().zip(seats).for_each(|(kept, seat)| kept.notes.extend(seat));
            offer = error.is_some().then(|| resolver.kept.clone());
            error.map_or(Ok(()), unreadable)
        });
        self.current.overrules_seat = offer.is_some() && bar.is_none() && !is_old;
        let mut fate = bar.unwrap_or(outcome.into());
        if let Fate::Refused(_) = fate {
            let spoken = self.resolver.named.split_off(named);
            self.current.offer = offer.unwrap_or_else(|| self.resolver.trial(guess));
            cut_at_dice(&mut self.current.offer);
            self.resolver.named.extend(spoken);
            if self.options.confirmed.contains(&self.current.number) && !self.current.offer.is_empty() {
                let offer = std::mem::take(&mut self.current.offer);
                fate = self.resolver.line(|resolver| resolver.enter_all(scene, offer)).into();
            }
        }
        self.resolver.sender = sender;
        self.resolver.own_pieces.clear();
        fate
    }

    /// After the last line, so that a go which came in its turn stands before the same player's early one.
    pub(super) fn take_early_goes(&mut self, mut scene: Rc<Scene>) {
        loop {
            self.early.iter().for_each(|early| self.lines[early.index].follows_dice |= self.resolver.has_rolled);
            let going = self.resolver.game.whose_go();
            let is_over = |early: &EarlyGo| !scene.view.go_verbs.is_empty() && self.has_gone(early.faction);
            let next = self.early.iter().position(|early| Some(early.faction) == going);
            let Some(next) = next.or_else(|| self.early.iter().position(is_over)) else { return };
            let EarlyGo { index, words, faction } = self.early.remove(next);
            let line = Line::new(
                &words,
                Setting { scene: &scene, faction: Some(faction), is_led: false, is_signature: false },
            );
            let told: Vec<Word> = words.iter().filter(|word| word.is_predicate()).cloned().collect();
            let late = || Fate::refused(say!(scene.names(), "this comes too late: {} is asked nothing more", faction));
            let ending = scene.ends_go(&told).then(|| self.end_of_go(&scene, faction, index)).flatten();
            if let Some(fate) = ending.or_else(|| (going != Some(faction)).then(late)) {
                (self.lines[index].fate, self.lines[index].offer) = (fate, Vec::new());
                continue;
            }
            self.resolver.sender = going;
            let mut outcome = self.resolver.line(|resolver| {
                let outcome = resolver.orders(&scene, &line, Carryover::default());
                resolver.unless_rolled(outcome)
            });
            self.resolver.mentioned.clear();
            if let Ok(kept) = &mut outcome {
                kept.iter_mut().take(1).for_each(|kept| kept.notes.push("taken later, when its go came".into()));
                scene = Rc::new(scene.renewed(&self.resolver.game));
            }
            (self.lines[index].fate, self.lines[index].offer) = (outcome.into(), Vec::new());
            self.record_left_out(index);
        }
    }
}
