//! One pass over a message, line by line.

mod body;
mod giving;
mod line;
mod results;

use super::{
    Fate, Kept, MOST_LINES, Options, Passed, ReadLine,
    clauses::{Line, Setting},
    context::Context,
    layout::{Cleaner, Column, Framed, Outline, Row, Table},
    resolve::{Carryover, Resolver, is_blank, row_faction, row_words},
    results::Recorded,
    review::{Review, Trace},
    stamp::{Stamp, is_last_line},
    too_long,
    words::{Scene, settle, tag},
};
use crate::{
    club::View,
    form::{Actor, Refusal},
    names::{FactionId, Subject},
};
use giving::EarlyGo;
use itertools::Itertools;
use std::rc::Rc;

pub struct Pass {
    pub lines: Vec<ReadLine>,
    /// One for each of `lines`.
    pub traces: Vec<Trace>,
    /// Of the position after the message.
    pub view: View,
}

pub struct Conversation<'a> {
    resolver: Resolver<'a>,
    outline: &'a Outline<'a>,
    options: &'a Options,
    review: &'a Review,
    lines: Vec<ReadLine>,
    traces: Vec<Trace>,
    context: Context,
    cleaner: Cleaner,
    early: Vec<EarlyGo>,
    /// The last line's subject if its faction has ordered no other, and whether that order only names a place.
    only_order: Option<(Subject, bool)>,
    /// The order page that is being read, with why its lines cannot be given if they cannot.
    page: Option<Result<(), String>>,
    /// Where games need no announcing, those that have their results, once a line tells of one.
    games: Option<Vec<Recorded>>,
    current: Current,
}

/// The line that is being read.
#[derive(Default)]
struct Current {
    number: usize,
    trace: Trace,
    faction: Option<FactionId>,
    /// The turn in a row's own cell.
    turn: Option<u32>,
    /// What an earlier pass found must become of it.
    verdict: Option<Fate>,
    offer: Vec<Kept>,
    overrules_seat: bool,
    follows_dice: bool,
}

impl From<Result<Vec<Kept>, Refusal>> for Fate {
    fn from(outcome: Result<Vec<Kept>, Refusal>) -> Self {
        match outcome {
            Ok(kept) if kept.is_empty() => Self::Passed(Passed::Needless),
            Ok(kept) => Self::Kept(kept),
            Err(refusal) => Self::Refused(refusal),
        }
    }
}

impl<'a> Conversation<'a> {
    pub fn read(
        resolver: Resolver<'a>,
        scene: Rc<Scene>,
        outline: &'a Outline<'a>,
        options: &'a Options,
        review: &'a Review,
    ) -> Result<Pass, Refusal> {
        let mut conversation = Self {
            resolver,
            outline,
            options,
            review,
            lines: Vec::new(),
            traces: Vec::new(),
            context: Context::default(),
            cleaner: Cleaner::default(),
            early: Vec::new(),
            only_order: None,
            page: None,
            games: None,
            current: Current::default(),
        };
        conversation.read_all(scene);
        let Self { resolver, lines, traces, .. } = conversation;
        if resolver.tried > MOST_LINES {
            return Err(too_long());
        }
        Ok(Pass { lines, traces, view: resolver.game.view(resolver.issued.by.viewer(&resolver.game)) })
    }

    fn read_all(&mut self, mut scene: Rc<Scene>) {
        let by = self.resolver.issued.by;
        let sender = self.resolver.sender;
        let Outline { lines: text, signed, frames, briefings, .. } = self.outline;
        let mut briefings = briefings.iter().cloned().peekable();
        let mut table = None;
        let mut next = 0;
        while next < text.len() && self.resolver.tried <= MOST_LINES {
            let follows_dice = self.resolver.has_rolled;
            if let Some(briefing) = briefings.next_if(|stretch| stretch.start <= next) {
                let first = briefing.clone().find(|&index| !text[index].trim().is_empty()).unwrap_or(next);
                self.current = Current { number: first + 1, follows_dice, ..Current::default() };
                self.record(text[first], Fate::Passed(Passed::Briefing(briefing.end)));
                next = briefing.end.max(next + 1);
                continue;
            }
            let number = next + 1;
            let framed = frames[next];
            let trace = Trace { depth: framed.depth, source: framed.source, ..Trace::default() };
            self.current = Current {
                number,
                trace,
                follows_dice,
                verdict: self.review.verdicts.get(&number).cloned(),
                ..Current::default()
            };
            self.resolver.sender = sender.or(self.options.senders.get(&number).copied());
            let (fate, height) = if let Some(fate) = self.order_page(&scene, text[next], framed) {
                table = None;
                (fate, 1)
            } else if let Some(headed) = Table::headed_by(text[next]) {
                table = Some(headed);
                (Fate::Passed(Passed::Heading), 1)
            } else if let Some((table, (row, height))) =
                table.as_ref().and_then(|table| Some((table, table.row(&text[next..])?)))
            {
                (self.row(&scene, table, &row), height)
            } else {
                (self.line(&scene, signed[next], framed), 1)
            };
            // Where games need no announcing, any line may have made one.
            let changes_scene = |kept: &Kept| kept.is_answer() || scene.view.takes_any_game();
            let has_changed = matches!(&fate, Fate::Kept(kept) if kept.iter().any(changes_scene));
            self.record(text[next], fate);
            // A general's scene stays as it was, or a dry run would tell what others' secrets make of an answer.
            if has_changed && by == Actor::Organizer {
                scene = Rc::new(scene.renewed(&self.resolver.game));
            }
            next += height;
        }
        if by == Actor::Organizer {
            self.take_early_goes(scene);
        }
    }

    /// The fate of an order page's first and last lines, and of all between them if the page is not for this phase.
    fn order_page(&mut self, scene: &Scene, text: &str, framed: Framed) -> Option<Fate> {
        if is_last_line(text) {
            self.page = None;
            self.context.end_paragraph();
            return Some(Fate::Passed(Passed::Heading));
        }
        let Some(stamp) = Stamp::in_line(text) else { return self.page.clone()?.err().map(Fate::refused) };
        let campaign = self.resolver.campaign;
        let before = self.line(scene, stamp.before, framed);
        self.context.end_paragraph();
        self.page = Some(stamp.check(campaign));
        Some(match (before, &self.page) {
            (before @ Fate::Kept(_), _) => before,
            (_, Some(Err(fault))) => Fate::refused(fault),
            _ if stamp.runs_on(campaign) => Fate::refused("the page's lines have run together; give each its own line"),
            (Fate::Passed(_), _) => Fate::Passed(Passed::Heading),
            (refused, _) => refused,
        })
    }

    fn record(&mut self, text: &str, fate: Fate) {
        let Current { number, trace, faction, offer, overrules_seat, follows_dice, .. } =
            std::mem::take(&mut self.current);
        let subjects = std::mem::take(&mut self.resolver.mentioned);
        let message = self.context.message;
        let faction = self.resolver.sender.or(faction);
        let text = text.trim().to_owned();
        if !text.is_empty() {
            self.lines.push(ReadLine { number, text, message, faction, fate, offer, overrules_seat, follows_dice });
            self.traces.push(Trace { subjects, stretch: self.context.stretch, ..trace });
            self.record_left_out(self.lines.len() - 1);
        }
    }

    /// The line at `index` comes a second time, for the part of it that cannot be given.
    fn record_left_out(&mut self, index: usize) {
        if !self.resolver.left_out.is_empty() {
            let fate = Fate::refused(self.resolver.left_out.drain(..).join("; "));
            let line = ReadLine { fate, follows_dice: self.resolver.has_rolled, ..self.lines[index].clone() };
            self.lines.insert(index + 1, line);
            self.traces.insert(index + 1, Trace::default());
            self.early.iter_mut().filter(|early| early.index > index).for_each(|early| early.index += 1);
        }
    }

    fn row(&mut self, scene: &Scene, table: &Table, row: &Row) -> Fate {
        self.current.turn = row.cell(Column::Turn).parse().ok();
        let named = if table.holds_orders() { row_faction(scene, row) } else { Ok(None) };
        // A faction may stand once, above a run of empty cells.
        match named {
            Ok(Some(faction)) => self.context.head(faction),
            Ok(None) => {}
            Err(_) => self.context.speaker = Default::default(),
        }
        let faction = self.context.faction(self.resolver.sender).filter(|_| table.holds_orders());
        self.current.faction = faction;
        let words = settle(&tag(&row_words(scene, table, row), scene), scene, faction);
        let mut line = Line::new(&words, Setting { scene, faction, is_led: true, is_signature: false });
        match named {
            _ if row.is_empty() => Fate::Passed(Passed::Chatter),
            _ if is_blank(row) && (table.has_order_column() || !table.holds_orders() || !line.is_order_like()) => {
                Fate::Passed(Passed::Blank)
            }
            _ if !table.holds_orders() => self.give_by(scene, |resolver| resolver.result_row(scene, row), |_| {}),
            Err(refusal) => Fate::Refused(refusal),
            Ok(_) => {
                if faction.is_some() && line.clauses.iter().any(|clause| clause.faction != faction) {
                    line.refuse("the row names one faction, and orders another");
                } else if !line.is_order_like() {
                    line.refuse("the row holds no order that can be read");
                }
                self.give(scene, &line, Carryover::default())
            }
        }
    }
}
