//! One pass over a message, line by line.

use super::{
    Fate, Kept, Passed, ReadLine,
    context::{Context, Previous, is_unfinished},
    grammar::{Expecting, Gazetteer, Kind, Parsed, Role, Scene, Which, Words},
    layout::{Clean, Cleaner, Column, History, Row, Table, around_forms, envelope},
    resolve::{Desk, is_blank, long_name, row_faction},
    review::{Trace, Verdicts},
    undoing::{Undoing, undoing},
};
use crate::engine::{Actor, Command, FactionId, FormId, Named, Refusal, Subject};
use itertools::Itertools;

pub struct Conversation<'a> {
    pub desk: Desk<'a>,
    pub lines: Vec<ReadLine>,
    pub traces: Vec<Trace>,
    context: Context,
    cleaner: Cleaner,
    history: Option<History>,
    /// The line that is being read: its number, how it stands to the others, and whose it is.
    number: usize,
    trace: Trace,
    faction: Option<FactionId>,
    /// What the first pass found must become of this line.
    verdict: Option<Fate>,
}

fn fate_of(outcome: Result<Vec<Kept>, Refusal>) -> Fate {
    match outcome {
        Ok(kept) if kept.is_empty() => Fate::Passed(Passed::Needless),
        Ok(kept) => Fate::Kept(kept),
        Err(refusal) => Fate::Refused(refusal),
    }
}

impl<'a> Conversation<'a> {
    pub fn read(desk: Desk<'a>, by: Actor, known: &Gazetteer, text: &[&str], verdicts: &Verdicts) -> Self {
        let viewer = by.viewer(&*desk.game);
        let mut scene = Scene::new(&*desk.game, viewer);
        let (lines, traces, context, cleaner, history, number, trace, faction, verdict) = Default::default();
        let mut conversation = Self { desk, lines, traces, context, cleaner, history, number, trace, faction, verdict };
        let (mut table, mut next, mut briefings) = (None::<Table>, 0, around_forms(text).into_iter().peekable());
        while let Some(line) = text.get(next).filter(|_| conversation.desk.tried <= super::MOST_LINES) {
            (conversation.number, conversation.faction, conversation.verdict) =
                (next + 1, None, verdicts.get(&(next + 1)).cloned());
            if let Some(briefing) = briefings.next_if(|stretch| stretch.start <= next) {
                let first = briefing.clone().find(|&index| !text[index].trim().is_empty()).unwrap_or(next);
                conversation.number = first + 1;
                conversation.record(text[first].trim(), Fate::Passed(Passed::Briefing(briefing.end)));
                next = briefing.end.max(next + 1);
                continue;
            }
            let (header, nothing) = (Table::headed_by(line), Words::new("", known, &scene));
            let row =
                table.as_ref().filter(|_| header.is_none()).and_then(|table| Some((table, table.row(&text[next..])?)));
            next += row.as_ref().map_or(1, |(_, (_, height))| *height);
            let fate = match row {
                Some((table, (row, _))) => conversation.row(&nothing, table, &row),
                None if header.is_some() => Fate::Passed(Passed::Heading),
                None => conversation.line(line, known, &scene),
            };
            table = header.or(table);
            let is_answer = |kept: &Kept| matches!(kept.command, Command::Enter { form: FormId::Answer(_), .. });
            if by == Actor::Organizer && matches!(&fate, Fate::Kept(kept) if kept.iter().any(is_answer)) {
                scene = Scene::new(&*conversation.desk.game, viewer);
            }
            conversation.record(line.trim(), fate);
        }
        conversation
    }

    fn record(&mut self, text: &str, fate: Fate) {
        let trace = Trace { subjects: std::mem::take(&mut self.desk.mentioned), ..std::mem::take(&mut self.trace) };
        if !text.is_empty() {
            let faction = self.desk.sender.or(self.faction);
            self.lines.push(ReadLine { number: self.number, text: text.into(), faction, fate });
            self.traces.push(trace);
            let left_out = std::mem::take(&mut self.desk.left_out);
            if !left_out.is_empty() {
                let fate = Fate::Refused(Refusal::Unreadable(left_out.iter().join("; ")));
                self.lines.push(ReadLine { number: self.number, text: text.into(), faction, fate });
                self.traces.push(Trace::default());
            }
        }
    }

    fn row(&mut self, line: &Words, table: &Table, row: &Row) -> Fate {
        self.trace.turn = row.cell(Column::Turn).parse().ok();
        let named = if table.holds_orders() { row_faction(line, row) } else { Ok(None) };
        // A faction may stand once, above a run of empty cells.
        match named {
            Ok(Some(faction)) => self.context.head(faction),
            Ok(None) => {}
            Err(_) => self.context = Context::default(),
        }
        let faction = self.context.faction(self.desk.sender).filter(|_| table.holds_orders());
        self.faction = faction;
        match self.verdict.take() {
            _ if row.is_empty() => Fate::Passed(Passed::Chatter),
            _ if is_blank(row) => Fate::Passed(Passed::Blank),
            Some(verdict) => verdict,
            None if table.holds_orders() => {
                fate_of(named.and_then(|_| self.desk.line(|desk| desk.order_row(line, row, faction))))
            }
            None => fate_of(self.desk.line(|desk| desk.result_row(line, row))),
        }
    }

    fn line(&mut self, line: &str, known: &Gazetteer, scene: &Scene) -> Fate {
        let mut clean = self.cleaner.clean(line);
        if is_shorthand(&clean.text, scene) {
            clean.text = clean.text.replace(':', ": ");
        }
        let whole = Words::new(&clean.text, known, scene);
        if whole.len() > 0 {
            self.trace.depth = clean.depth + usize::from(self.history == Some(History::Appended));
            self.trace.is_history = self.history.is_some() && self.trace.depth > 0;
            self.context.enter_depth(self.trace.depth);
        }
        if !(0..whole.len()).any(|at| whole.is_wordy(at)) {
            self.context.end_paragraph();
            match line.trim() {
                "--" => self.context.previous = Previous::Farewell,
                rule if rule.len() > 2 && rule.bytes().all(|mark| b"-=_*".contains(&mark)) => {
                    self.context.forget_faction()
                }
                _ => {}
            }
            return Fate::Passed(if clean.struck { Passed::Struck } else { Passed::Chatter });
        }
        let fate = match envelope(&whole) {
            None => self.body(&whole, &clean, false),
            Some(envelope) => {
                self.history =
                    self.history.filter(|history| *history == History::Appended).or(envelope.history).or(self.history);
                let has_speaker = envelope.speaker.is_some();
                if let Some(name) = envelope.speaker {
                    // The one who is quoted speaks only in the quote, and may well be the one who quotes.
                    let is_stranger = whole.signs(name.clone()).faction.is_none();
                    if !(envelope.history.is_some() && is_stranger && self.desk.sender.is_some()) {
                        self.context.change_speaker(&whole, name);
                    }
                }
                match Words::new(whole.source(envelope.body), known, scene) {
                    body if (0..body.len()).any(|at| body.is_wordy(at)) => self.body(&body, &clean, has_speaker),
                    _ => {
                        self.context.previous = Previous::Talk;
                        Fate::Passed(Passed::Heading)
                    }
                }
            }
        };
        let is_misread =
            matches!(fate, Fate::Refused(_) | Fate::Passed(Passed::Chatter | Passed::Heading | Passed::Names(_)));
        let is_free = self.verdict.is_none()
            && self.context.voice.hedged_by.is_none()
            && self.context.previous != Previous::Unfinished;
        (is_misread && is_free).then(|| self.desk.printed(&whole, line.trim())).flatten().map_or(fate, Fate::Kept)
    }

    fn body(&mut self, words: &Words, clean: &Clean, has_speaker: bool) -> Fate {
        if let Some((question, rest)) = self.desk.labelled(words).filter(|_| !clean.comment) {
            let rest = Words::new(rest, words.known, words.scene);
            (self.faction, self.context.previous) =
                (question.as_ref().ok().and_then(|open| open.faction), Previous::Talk);
            return match self.verdict.clone() {
                _ if rest.len() == 0 => Fate::Passed(Passed::Blank),
                Some(verdict) => verdict,
                None => {
                    fate_of(question.and_then(|question| self.desk.line(|desk| desk.answer_labelled(&rest, &question))))
                }
            };
        }
        let previous = if has_speaker { Previous::Talk } else { self.context.previous.clone() };
        let pending = if let Previous::Subjects(subjects) = &previous { subjects.as_slice() } else { &[] };
        let follows_order = matches!(previous, Previous::Order { .. });
        let expecting = Expecting { verb: !pending.is_empty(), order: follows_order || clean.listed };
        let parsed = Parsed::new(words, expecting);
        self.context.read_opening(words, &parsed, has_speaker);
        self.faction = self.context.faction(self.desk.sender);
        self.trace.turn = self.context.voice.turn;
        self.trace.undoes = undoing(words, &parsed, &previous, self.context.voice.has_ordered)
            .filter(|undoing| !(clean.comment || clean.numbered && undoing.qualifies()));
        if let Some(fate) = self.subjects_alone(words, &parsed, clean) {
            return fate;
        }
        let is_signature = previous == Previous::Farewell
            && !parsed.orders().any(|clause| clause.who.is_certain() || clause.who.is_bare() && clause.acts());
        let is_order = parsed.is_order_like(words, expecting)
            && !(is_signature
                && !parsed.talk().any(|talk| talk.signs.piece)
                && !parsed.orders().any(|clause| clause.acts() && clause.args().next().is_some()));
        if clean.comment && is_order {
            return Fate::Passed(Passed::Struck);
        }
        if !is_order && !self.trace.undoes.is_some_and(Undoing::qualifies) {
            return match self.context.read_talk(words, &parsed, self.number, self.desk.sender) {
                Some(faction) => {
                    self.faction = Some(faction);
                    Fate::Passed(Passed::Names(faction.name(&words.known.names)))
                }
                None if clean.comment => Fate::Passed(Passed::Comment),
                None if clean.struck => Fate::Passed(Passed::Struck),
                None if parsed.talk().all(|talk| talk.signs.heading_word) => Fate::Passed(Passed::Heading),
                None => Fate::Passed(Passed::Chatter),
            };
        }
        self.orders(words, &parsed, clean, &previous)
    }

    /// "Banner 1:" is a line of a form that was left blank, unless the next line gives its order.
    fn subjects_alone(&mut self, words: &Words, parsed: &Parsed, clean: &Clean) -> Option<Fate> {
        let mut orders = parsed.orders();
        let clause = orders.next().filter(|_| orders.next().is_none())?;
        let is_bare = !clause.acts()
            && clause.who.which != Which::Unsaid
            && clause.args().all(|arg| arg.is_start() && arg.place.is_some());
        let faction = parsed.heading(words).or(self.faction);
        let whom = self.desk.whom(words, clause, faction).ok().filter(|_| is_bare && parsed.check(words).is_ok())?;
        let is_elsewhere = |subject: &Subject| {
            let at = if let Subject::Piece(piece) = subject { words.scene.position(*piece) } else { None };
            clause.args().flat_map(|arg| &arg.place).any(|place| at.is_none_or(|at| !place.meanings.contains(&at)))
        };
        let first = *whom.subjects.first().filter(|_| !whom.subjects.iter().any(is_elsewhere))?;
        (self.faction, self.context.previous) = (Some(first.faction()), Previous::Subjects(whom.subjects));
        Some(
            match words.has(words.len() - 1, Kind::Colon)
                || words.text.trim_end().ends_with(['_', '.']) && words.text.contains(':')
            {
                _ if clean.struck => Fate::Passed(Passed::Struck),
                _ if clean.comment => Fate::Passed(Passed::Comment),
                true => Fate::Passed(Passed::Blank),
                false => Fate::Refused(Refusal::Unreadable(format!(
                    "the order for {} is missing",
                    long_name(first, &words.known.names)
                ))),
            },
        )
    }

    fn orders(&mut self, words: &Words, parsed: &Parsed, clean: &Clean, previous: &Previous) -> Fate {
        let pending = if let Previous::Subjects(subjects) = previous { subjects.as_slice() } else { &[] };
        let is_unsaid = parsed
            .orders()
            .next()
            .is_some_and(|clause| clause.who.which == Which::Unsaid && clause.who.faction.is_none());
        if let (true, [first, ..], Some(above)) = (is_unsaid, pending, self.lines.last_mut()) {
            above.fate = Fate::Passed(Passed::Names(long_name(*first, &words.known.names)));
        }
        let heads = parsed.heading(words);
        let hedged_by = self.context.voice.hedged_by.or((*previous == Previous::Unfinished).then(|| self.number - 1));
        let (mut faction, is_barred) = (self.faction, self.verdict.is_some() || hedged_by.is_some());
        // A player speaks only for their own faction.
        let sender = self.desk.sender;
        self.desk.sender = sender.or(self.context.voice.player);
        let outcome = self.desk.line(|desk| {
            desk.orders(words, parsed, &mut faction, pending)?;
            if is_barred { Err(Refusal::Forbidden) } else { Ok(()) }
        });
        let speaker = std::mem::replace(&mut self.desk.sender, sender);
        // A refused line may speak of another faction, as in "if Blue stays". It is no less the first one's.
        let is_ordered = |subject: &&Subject| matches!(subject, Subject::Piece(_)) || !words.scene.has_pieces();
        let factions =
            self.desk.mentioned.iter().filter(is_ordered).map(|subject| subject.faction()).dedup().collect_vec();
        let faction = factions.last().copied().or(faction);
        heads.into_iter().for_each(|heads| self.context.head(heads));
        self.context.ordered(faction);
        // A receipt must not show one faction another's words.
        self.faction = speaker.or(faction.filter(|_| factions.len() < 2));
        if words.has(words.len() - 1, Kind::Colon) {
            self.context.doubt_if_another(words, sender);
        }
        let last = words.len() - 1;
        let open = !matches!(words.kind(last), Some(Kind::Stop | Kind::Query));
        let broken = words.has(last, Kind::Comma)
            || words.is(last, &[Role::And, Role::Then, Role::To]).is_some()
            || is_unsaid && !pending.is_empty();
        self.context.previous =
            if is_unfinished(words) { Previous::Unfinished } else { Previous::Order { open, broken } };
        if outcome.is_err() {
            self.context.read_hedge(words, parsed, self.number);
        }
        let unreadable = |reason: String| Fate::Refused(Refusal::Unreadable(reason));
        match (self.verdict.clone(), hedged_by, outcome) {
            (Some(verdict), ..) => verdict,
            (_, Some(line), _) => {
                unreadable(format!("line {line} makes this conditional, or of another turn; give it plainly"))
            }
            (.., Err(Refusal::Unreadable(reason))) if clean.numbered && is_unsaid && reason.starts_with("which ") => {
                unreadable(format!("a list's number is not taken for anything else; {reason}"))
            }
            (.., outcome) => fate_of(outcome),
        }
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
