//! One pass over a message, line by line.

mod body;
mod giving;
mod results;

use super::{
    Fate, Kept, MOST_LINES, Options, Passed, ReadLine,
    byline::{byline, listed_player},
    clauses::{Line, Setting, has_clue},
    context::{Context, Previous},
    form::with_faction_sign,
    layout::{Clean, Cleaner, Column, Frame, Framed, Row, Table, around_forms, frames, is_rule},
    resolve::{Carryover, Resolver, is_blank, row_faction, row_words},
    results::Recorded,
    review::{Review, Trace},
    stamp::{Stamp, is_last_line},
    too_long,
    words::{Gazetteer, Role, Scene, has, settle, tag},
};
use crate::{
    club::View,
    form::{Actor, Command, FormId, Refusal},
    names::{FactionId, Names, Subject},
};
use giving::EarlyGo;
use itertools::Itertools;

pub struct Pass {
    pub lines: Vec<ReadLine>,
    /// One for each of `lines`.
    pub traces: Vec<Trace>,
    /// Of the position after the message.
    pub view: View,
}

pub struct Conversation<'a> {
    resolver: Resolver<'a>,
    options: &'a Options,
    review: &'a Review,
    lines: Vec<ReadLine>,
    traces: Vec<Trace>,
    context: Context,
    cleaner: Cleaner,
    early: Vec<EarlyGo>,
    /// The last line's subject if its faction has ordered no other, and whether that order only names a place.
    only_order: Option<(Subject, bool)>,
    /// The factions whose tags the message uses.
    tagged: Vec<FactionId>,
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
        known: &Gazetteer,
        text: &[&str],
        options: &'a Options,
        review: &'a Review,
    ) -> Result<Pass, Refusal> {
        let (lines, traces, context, cleaner, early, only_order, page, games, current) = Default::default();
        let tagged = tagged(text, &known.names);
        let mut conversation = Self {
            resolver,
            options,
            review,
            lines,
            traces,
            context,
            cleaner,
            early,
            only_order,
            tagged,
            page,
            games,
            current,
        };
        conversation.read_all(known, text);
        let Self { resolver, lines, traces, .. } = conversation;
        if resolver.tried > MOST_LINES {
            return Err(too_long());
        }
        Ok(Pass { lines, traces, view: resolver.game.view(resolver.issued.by.viewer(&resolver.game)) })
    }

    fn read_all(&mut self, known: &Gazetteer, text: &[&str]) {
        let by = self.resolver.issued.by;
        let sender = self.resolver.sender;
        let mut scene = Scene::new(known, &self.resolver.game, by.viewer(&self.resolver.game));
        let signed = text.iter().map(|line| with_faction_sign(line, &known.names)).collect_vec();
        let signed = signed.iter().map(|line| &**line).collect_vec();
        let frames = frames(&signed);
        let mut table = None;
        let mut next = 0;
        let mut briefings = around_forms(text).into_iter().peekable();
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
            let is_answer = |kept: &Kept| matches!(kept.command, Command::Enter { form: FormId::Answer(_), .. });
            // Where games need no announcing, any line may have made one.
            let is_free = scene.view.takes_any_game();
            let has_changed = matches!(&fate, Fate::Kept(kept) if is_free || kept.iter().any(is_answer));
            self.record(text[next], fate);
            // A general's scene stays as it was, or a dry run would tell what others' secrets make of an answer.
            if has_changed && by == Actor::Organizer {
                scene.renew(&self.resolver.game);
            }
            next += height;
        }
        if by == Actor::Organizer {
            self.take_early_goes(&mut scene);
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
            Err(_) => self.context.voice = Default::default(),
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

    /// What was typed into an order page as a name has no markup, whatever it looks like.
    fn cleaned(&mut self, scene: &Scene, text: &str) -> Clean {
        let is_exact = self.page.is_some() && text.contains('"') && self.resolver.is_printed_answer(scene, text);
        let Some((label, _)) = text.split_once('"').filter(|_| is_exact) else { return self.cleaner.clean(text) };
        match self.cleaner.clean(label) {
            clean if clean.struck => clean,
            clean => Clean { text: text.trim().into(), ..clean },
        }
    }

    fn line(&mut self, scene: &Scene, text: &str, Framed { depth, frame, .. }: Framed) -> Fate {
        let mut clean = self.cleaned(scene, text);
        // A subject that is answered is as old as the mail that had it first.
        let is_reply = matches!(frame, Some(Frame::Subject(subject)) if subject.get(2..3) == Some(":"));
        self.current.trace.depth = depth + clean.depth + usize::from(is_reply);
        self.current.trace.item = clean.number;
        match frame {
            Some(Frame::Subject(subject)) => clean.text = subject.into(),
            Some(Frame::Author(name)) => clean.text = self.cleaner.clean(name).text,
            Some(Frame::Other) => clean.text.clear(),
            None if is_shorthand(&clean.text, scene) && !self.context.is_chat() => {
                clean.text = clean.text.replace(':', ": ")
            }
            None => {}
        }
        if let Some(piece) = clean.number.filter(|_| self.review.by_number.contains(&self.current.number)) {
            clean.text = format!("banner {piece}: {}", clean.text);
        }
        let mut words = tag(&clean.text, scene);
        // In "39. Cheers" the number is all that is said. A small one may still number a list, and so is in doubt.
        if let Some(number) = clean.number.filter(|&number| number > 9 || !scene.view.questions.is_empty())
            && words.iter().all(|word| word.travels() || !word.is_predicate() && !word.is_subject())
        {
            words = tag(&format!("{number}{} {}", if number > 9 { '.' } else { '?' }, clean.text), scene);
        }
        // Beside what is struck out, "changed my mind" only says why.
        if clean.struck && has_clue(&words) {
            words.retain(|word| word.role != Role::Retract || !word.key.contains("change"));
        }
        if !words.is_empty() || frame.is_some() {
            self.context.enter_depth(depth + clean.depth);
        }
        match frame {
            // The one who is quoted may well be the one who quotes.
            Some(Frame::Author(_)) if self.resolver.sender.is_none() || has(&words, &[Role::Faction]) => {
                self.context.change_speaker(scene, &words, false, None);
            }
            Some(Frame::Author(_) | Frame::Other) => {}
            _ if words.iter().all(|word| word.is_punctuation() || word.key.is_empty() && word.role == Role::Filler) => {
                self.gap(text.trim());
                return Fate::Passed(if clean.struck { Passed::Struck } else { Passed::Chatter });
            }
            _ => return self.written(scene, &words, &clean, text),
        }
        Fate::Passed(Passed::Heading)
    }

    /// A line that has words of someone's.
    fn written(&mut self, scene: &Scene, words: &[super::words::Word], clean: &Clean, text: &str) -> Fate {
        // In someone's own message, a name before a dash is of the one who is spoken to.
        let is_unowned =
            self.resolver.sender.is_none() && !self.context.is_chat() && self.context.faction(None).is_none();
        let usual = byline(words);
        let may_list = (is_unowned || self.context.voice.is_listed) && usual.name.is_empty() && !usual.is_stamped;
        let listed = listed_player(words, scene).filter(|_| may_list);
        let byline = listed.unwrap_or(usual);
        if !byline.name.is_empty() && (byline.is_stamped || self.context.previous != Previous::Farewell) {
            self.context.change_speaker(scene, byline.name, byline.is_stamped, self.resolver.sender);
            self.context.voice.is_listed = listed.is_some();
            // The list is the organizer's, and may go on to any faction.
            self.context.voice.player.take_if(|_| listed.is_some());
        }
        let body = if byline.body.len() < words.len() { &super::words::text_of(byline.body) } else { &clean.text };
        if let Some((question, answer)) = self.resolver.labelled(scene, body).filter(|_| !clean.comment) {
            self.current.faction = question.as_ref().ok().and_then(|open| open.faction);
            self.current.trace.has_words = true;
            if !answer.contains(|c: char| c.is_alphanumeric() || c == '-') {
                return Fate::Passed(Passed::Blank);
            }
            let whose = body.split([' ', ':']).find_map(|label| scene.names().subjects_in(label).next());
            if let Some(whose) = whose.filter(|_| scene.ends_go(&tag(answer, scene)))
                && let Some(fate) = self.end_of_go(scene, whose.faction(), self.lines.len())
            {
                return fate;
            }
            return self.give_by(scene, |resolver| resolver.answer_labelled(scene, answer, &question?), |_| {});
        }
        if let Some(command @ Command::Enter { form: FormId::Order(subject), .. }) = self.resolver.printed(text.trim())
        {
            self.current.faction = Some(subject.faction());
            self.context.ordered(self.current.faction);
            self.resolver.mention(subject);
            let enter = |resolver: &mut Resolver| {
                resolver.allow(subject.faction())?;
                resolver.enter(scene, command, Some(subject.faction()), Vec::new())
            };
            return self.give_by(scene, enter, |_| {});
        }
        if byline.body.iter().all(|word| word.is_punctuation()) {
            self.context.previous = Previous::Talk;
            self.context.stretch += usize::from(!byline.is_stamped);
            return Fate::Passed(Passed::Heading);
        }
        // Any other word before a colon may be a part of the result, or put it in doubt.
        let is_signed = byline.is_stamped || self.context.voice.player.is_some();
        let result = self.result(scene, if is_signed { byline.body } else { words }, clean);
        result.unwrap_or_else(|| self.body(scene, byline.body, clean, byline.is_stamped))
    }

    /// An empty line, a signature's dashes, or a rule across the page.
    fn gap(&mut self, line: &str) {
        self.context.end_paragraph();
        if line == "--" {
            self.context.previous = Previous::Farewell;
        } else if is_rule(line) {
            self.context.forget_faction();
        }
        self.context.stretch += usize::from(line == "--" || is_rule(line));
    }
}

fn tagged(text: &[&str], names: &Names) -> Vec<FactionId> {
    let words = text.iter().flat_map(|line| line.split(|c: char| !c.is_alphanumeric()));
    let is_digit = |c: char| c.is_ascii_digit();
    let tags = words
        .filter(|word| word.ends_with(is_digit))
        .map(|word| word.trim_end_matches(is_digit))
        .unique()
        .collect_vec();
    names.faction_ids().filter(|&id| tags.iter().any(|tag| names.faction(id).tag.eq_ignore_ascii_case(tag))).collect()
}

/// Whether a line such as "1:39" is a piece and a section next to it, and no time of day.
fn is_shorthand(text: &str, scene: &Scene) -> bool {
    let map = &scene.names().map;
    let is_move = |part: &str| {
        let parts = part.split_once(':').and_then(|(number, id)| Some((number.parse::<u16>().ok()?, map.by_id(id)?)));
        parts.is_some_and(|(number, to)| {
            scene.fielded(None).any(|(piece, at)| piece.number == number && map.border(at, to).is_some())
        })
    };
    text.split([' ', ',', ';']).next().is_some_and(is_move)
        && text.split([' ', ',', ';']).all(|part| part.is_empty() || part.contains(':'))
}
