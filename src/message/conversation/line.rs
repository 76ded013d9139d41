//! A line of text, as far as its body: its markup, its sender, and what it gives in the program's own words.

use super::Conversation;
use crate::{
    form::{Command, FormId},
    message::{
        Fate, Passed,
        byline::{byline, listed_player},
        clauses::has_clue,
        context::Previous,
        layout::{Clean, Frame, Framed, is_rule},
        resolve::Resolver,
        words::{Role, Scene, Word, has, tag, text_of},
    },
};

impl Conversation<'_> {
    /// What was typed into an order page as a name has no markup, whatever it looks like.
    fn cleaned(&mut self, scene: &Scene, text: &str) -> Clean {
        let is_exact = self.page.is_some() && text.contains('"') && self.resolver.is_printed_answer(scene, text);
        let Some((label, _)) = text.split_once('"').filter(|_| is_exact) else { return self.cleaner.clean(text) };
        match self.cleaner.clean(label) {
            clean if clean.struck => clean,
            clean => Clean { text: text.trim().into(), ..clean },
        }
    }

    pub(super) fn line(&mut self, scene: &Scene, text: &str, Framed { depth, frame, .. }: Framed) -> Fate {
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
    fn written(&mut self, scene: &Scene, words: &[Word], clean: &Clean, text: &str) -> Fate {
        // In someone's own message, a name before a dash is of the one who is spoken to.
        let is_unowned =
            self.resolver.sender.is_none() && !self.context.is_chat() && self.context.faction(None).is_none();
        let usual = byline(words);
        let may_list = (is_unowned || self.context.speaker.is_listed) && usual.name.is_empty() && !usual.is_stamped;
        let listed = listed_player(words, scene).filter(|_| may_list);
        let byline = listed.unwrap_or(usual);
        if !byline.name.is_empty() && (byline.is_stamped || self.context.previous != Previous::Farewell) {
            self.context.change_speaker(scene, byline.name, byline.is_stamped, self.resolver.sender);
            self.context.speaker.is_listed = listed.is_some();
            // The list is the organizer's, and may go on to any faction.
            self.context.speaker.player.take_if(|_| listed.is_some());
        }
        let body = if byline.body.len() < words.len() { &text_of(byline.body) } else { &clean.text };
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
        let is_signed = byline.is_stamped || self.context.speaker.player.is_some();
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
