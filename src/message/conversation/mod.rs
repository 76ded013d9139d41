//! One pass over a message, line by line.

mod body;
mod goes;

use super::{
    Fate, Kept, MOST_LINES, Passed, ReadLine,
    context::{Context, Previous},
    grammar::{Gazetteer, Scene, Words},
    layout::{Clean, Cleaner, Column, Envelope, History, Row, Table, around_forms, envelope},
    resolve::{Desk, is_blank, row_faction, row_words},
    review::{Hindsight, Trace},
    too_long,
};
use crate::engine::{Actor, Command, FactionId, FormId, Refusal, View};
use goes::EarlyGo;
use itertools::Itertools;

pub struct Pass {
    pub lines: Vec<ReadLine>,
    /// One for each of `lines`.
    pub traces: Vec<Trace>,
    /// Of the position after the message.
    pub view: View,
}

pub struct Conversation<'a> {
    desk: Desk<'a>,
    lines: Vec<ReadLine>,
    traces: Vec<Trace>,
    known: &'a Gazetteer,
    hindsight: &'a Hindsight,
    context: Context,
    cleaner: Cleaner,
    history: Option<History>,
    early: Vec<EarlyGo>,
    current: Current,
}

/// The line that is being read.
#[derive(Default)]
struct Current {
    number: usize,
    trace: Trace,
    faction: Option<FactionId>,
    /// What an earlier pass found must become of it.
    verdict: Option<Fate>,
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
        desk: Desk<'a>,
        known: &'a Gazetteer,
        text: &[&str],
        hindsight: &'a Hindsight,
    ) -> Result<Pass, Refusal> {
        let (lines, traces, context, cleaner, history, early, current) = Default::default();
        let mut conversation =
            Self { desk, lines, traces, known, hindsight, context, cleaner, history, early, current };
        conversation.read_all(text);
        let Self { desk, lines, traces, .. } = conversation;
        if desk.tried > MOST_LINES {
            return Err(too_long());
        }
        Ok(Pass { lines, traces, view: desk.game.view(desk.issued.by.viewer(&*desk.game)) })
    }

    fn read_all(&mut self, text: &[&str]) {
        let by = self.desk.issued.by;
        let mut scene = Scene::new(&*self.desk.game, by.viewer(&*self.desk.game));
        let (mut table, mut next, mut briefings) = (None, 0, around_forms(text).into_iter().peekable());
        while next < text.len() && self.desk.tried <= MOST_LINES {
            if let Some(briefing) = briefings.next_if(|stretch| stretch.start <= next) {
                let first = briefing.clone().find(|&index| !text[index].trim().is_empty()).unwrap_or(next);
                self.current = Current { number: first + 1, ..Current::default() };
                self.record(text[first], Fate::Passed(Passed::Briefing(briefing.end)));
                next = briefing.end.max(next + 1);
                continue;
            }
            let number = next + 1;
            self.current =
                Current { number, verdict: self.hindsight.verdicts.get(&number).cloned(), ..Current::default() };
            let (fate, height) = self.line_or_row(&text[next..], &mut table, &scene);
            let is_answer = |kept: &Kept| matches!(kept.command, Command::Enter { form: FormId::Answer(_), .. });
            let has_answered = matches!(&fate, Fate::Kept(kept) if kept.iter().any(is_answer));
            self.record(text[next], fate);
            // A general's scene stays as it was, or a dry run would tell what comes of an answer.
            if has_answered && by == Actor::Organizer {
                scene.renew(&*self.desk.game);
            }
            next += height;
        }
        if by == Actor::Organizer {
            self.take_early_goes(&mut scene);
        }
    }

    fn record(&mut self, text: &str, fate: Fate) {
        let Current { number, trace, faction, .. } = std::mem::take(&mut self.current);
        let (subjects, left_out) = (std::mem::take(&mut self.desk.mentioned), std::mem::take(&mut self.desk.left_out));
        let line = |fate| ReadLine { number, text: text.trim().into(), faction: self.desk.sender.or(faction), fate };
        if !text.trim().is_empty() {
            self.lines.push(line(fate));
            self.traces.push(Trace { subjects, ..trace });
        }
        if !left_out.is_empty() {
            self.lines.push(line(Fate::refused(left_out.iter().join("; "))));
            self.traces.push(Trace::default());
        }
    }

    /// Reads what `text` opens with, which may be the header of a new `table`. Returns how many lines it took.
    fn line_or_row(&mut self, text: &[&str], table: &mut Option<Table>, scene: &Scene) -> (Fate, usize) {
        if let Some(headed) = Table::headed_by(text[0]) {
            *table = Some(headed);
            return (Fate::Passed(Passed::Heading), 1);
        }
        match table.as_ref().and_then(|table| Some((table, table.row(text)?))) {
            Some((table, (row, height))) => (self.row(&Words::new("", self.known, scene), table, &row), height),
            None => (self.line(text[0], scene), 1),
        }
    }

    fn row(&mut self, line: &Words, table: &Table, row: &Row) -> Fate {
        self.current.trace.turn = row.cell(Column::Turn).parse().ok();
        let named = if table.holds_orders() { row_faction(line, row) } else { Ok(None) };
        // A faction may stand once, above a run of empty cells.
        match named {
            Ok(Some(faction)) => self.context.head(faction),
            Ok(None) => {}
            Err(_) => self.context = Context::default(),
        }
        let faction = self.context.faction(self.desk.sender).filter(|_| table.holds_orders());
        self.current.faction = faction;
        match self.current.verdict.take() {
            _ if row.is_empty() => Fate::Passed(Passed::Chatter),
            _ if is_blank(row) => Fate::Passed(Passed::Blank),
            Some(verdict) => verdict,
            None if table.holds_orders() => {
                let outcome = named.and_then(|_| self.desk.line(|desk| desk.order_row(line, row, faction)));
                if outcome.is_err() {
                    self.keep_if_early(&line.other(&row_words(line, row)), &[]);
                }
                outcome.into()
            }
            None => self.desk.line(|desk| desk.result_row(line, row)).into(),
        }
    }

    fn line(&mut self, line: &str, scene: &Scene) -> Fate {
        let clean = self.clean(line, scene);
        let whole = Words::new(&clean.text, self.known, scene);
        if whole.len() > 0 {
            let depth = clean.depth + usize::from(self.history == Some(History::Appended));
            (self.current.trace.depth, self.current.trace.is_history) = (depth, self.history.is_some() && depth > 0);
            self.context.enter_depth(depth);
        }
        if !whole.says_anything() {
            self.gap(line.trim());
            return Fate::Passed(if clean.struck { Passed::Struck } else { Passed::Chatter });
        }
        let fate = match envelope(&whole) {
            Some(envelope) => self.enveloped(&whole, envelope, &clean),
            None => self.body(&whole, &clean, false),
        };
        let may_be_misread =
            matches!(fate, Fate::Refused(_) | Fate::Passed(Passed::Chatter | Passed::Heading | Passed::Names(_)));
        let is_free = self.current.verdict.is_none()
            && self.context.voice.hedged_by.is_none()
            && self.context.previous != Previous::Unfinished;
        (may_be_misread && is_free).then(|| self.desk.printed(&whole, line.trim())).flatten().map_or(fate, Fate::Kept)
    }

    /// Without markup, and with what its shorthand stands for.
    fn clean(&mut self, line: &str, scene: &Scene) -> Clean {
        let mut clean = self.cleaner.clean(line);
        if is_shorthand(&clean.text, scene) {
            clean.text = clean.text.replace(':', ": ");
        }
        self.current.trace.item = clean.number;
        if let Some(piece) = clean.number.filter(|_| self.hindsight.by_number.contains(&self.current.number)) {
            clean.text = format!("banner {piece} {}", clean.text);
        }
        clean
    }

    /// An empty line, a signature's dashes, or a rule across the page.
    fn gap(&mut self, line: &str) {
        self.context.end_paragraph();
        if line == "--" {
            self.context.previous = Previous::Farewell;
        } else if line.len() > 2 && line.bytes().all(|mark| b"-=_*".contains(&mark)) {
            self.context.forget_faction();
        }
    }

    fn enveloped(&mut self, whole: &Words, Envelope { speaker, body, history }: Envelope, clean: &Clean) -> Fate {
        if self.history != Some(History::Appended) {
            self.history = history.or(self.history);
        }
        if let Some(name) = speaker.clone() {
            // The one who is quoted speaks only in the quote, and may well be the one who quotes.
            let is_stranger = whole.signs(name.clone()).faction.is_none();
            if !(history.is_some() && is_stranger && self.desk.sender.is_some()) {
                self.context.change_speaker(whole, name);
            }
        }
        let body = whole.other(whole.source(body));
        if body.says_anything() {
            return self.body(&body, clean, speaker.is_some());
        }
        self.context.previous = Previous::Talk;
        Fate::Passed(Passed::Heading)
    }
}

/// Whether a line such as "1:39" is a piece and a section next to it, and no time of day.
fn is_shorthand(text: &str, scene: &Scene) -> bool {
    let map = &scene.view.names.map;
    let parts =
        text.trim().split_once(':').and_then(|(number, id)| Some((number.parse::<u16>().ok()?, map.by_id(id)?)));
    let is_next = |at: &Option<_>, to| at.is_some_and(|at| map.border(at, to).is_some());
    parts.is_some_and(|(number, to)| scene.pieces.iter().any(|(piece, at)| piece.number == number && is_next(at, to)))
}
