//! A picker on the screen. Nothing in it is cut: what is too long for its line wraps.

use super::{PAGE, Picker, hotkey};
use crate::{
    form::{Entered, Offer, PromptKind, Value},
    report::{Wording, clip, pad, wrap},
    text::{capitalised, quoted},
    tui::{
        Theme,
        canvas::{Canvas, centred, paragraph, text_width, widest},
    },
};
use itertools::Itertools;
use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

/// Between an option's label and its hint.
const GAP: usize = 2;
/// In a low window, the text above gives way to so many rows for the typed line and the options.
const LEAST_ROWS: usize = 3;
const FEW_OPTIONS: usize = 5;

/// What a picker says above its options.
#[derive(Default)]
pub struct Caption {
    /// What is being entered.
    pub title: String,
    /// What has just happened.
    pub news: String,
    /// The question that the form answers.
    pub question: String,
    /// What has been entered, where the title does not say it.
    pub so_far: Vec<String>,
    /// The options that a digit picks.
    pub numbers: Vec<(char, Value)>,
    /// For the prompt, hints and refusals. Options are typed, so they stay as they are.
    pub wording: Wording,
}

impl Caption {
    pub fn titled(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }
}

fn with_prompt(Entered { prompt, words, .. }: &Entered) -> String {
    format!("{}: {words}", prompt.strip_prefix("the ").unwrap_or(prompt))
}

/// A name is clear without its prompt, but a number is not.
pub fn brief(entered: &Entered) -> String {
    if entered.is_amount { with_prompt(entered) } else { entered.words.clone() }
}

impl Picker {
    /// The rows that show all of its text and its first few options.
    pub fn least_height(&self, area: Rect, caption: &Caption) -> usize {
        let (_, head) = self.head(caption, text_width(area), Theme::USUAL);
        head.len() + usize::from(self.has_entry()) + self.offers().len().min(FEW_OPTIONS) + 2
    }

    /// Draws it at the foot of `area`. The typed line and the options keep to `rows`, unless one option needs more.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, rows: usize, caption: &Caption) {
        let theme = canvas.theme;
        let width = text_width(area);
        let (title, mut head) = self.head(caption, width, theme);
        // Where an option has a hint, that gets at least half of the width.
        let label_width = widest(self.offers().iter().map(|offer| &offer.label)).min(width / 2);
        let lines = |offer: &Offer| self.offer_lines(offer, caption, label_width, width, theme);
        let matching = self.matching(self.typed.value());
        let entry_rows = usize::from(self.has_entry());

        // By all options, so that the box keeps its size while typing narrows them.
        let usual = entry_rows + self.offers().iter().take(rows).map(|offer| lines(offer).len()).sum::<usize>();
        let least =
            usual.min(LEAST_ROWS).max(entry_rows + matching.get(self.cursor).map_or(0, |offer| lines(offer).len()));
        let room_for_head = usize::from(area.height).saturating_sub(2 + least);
        head.drain(..head.len().saturating_sub(room_for_head));

        let frame = centred(area, head.len() + usual.min(rows).max(least));
        let scrolls = matching.len() > PAGE || head.len() + usual + 2 > frame.height.into();
        let place = if scrolls && matching.len() > 1 {
            format!("{} of {}", self.cursor + 1, matching.len())
        } else {
            String::new()
        };
        let inside = canvas.frame(Rect { y: area.bottom() - frame.height, ..frame }, &title, &place, true);
        let mut rest = canvas.lines(inside, head);
        if self.has_entry() {
            rest = canvas.entry(rest, " : ", &self.typed, &self.placeholder());
        }
        if let Some(words) = self.lack_of_match().filter(|_| self.error.is_none()) {
            canvas.lines(rest, paragraph(&capitalised(&words), width, theme.attention()));
        }
        canvas.items(rest, matching.len(), self.cursor, |index| lines(matching[index]));
    }

    /// The rows that a refusal takes when it is drawn in `area`.
    pub fn error_rows(&self, area: Rect) -> u16 {
        paragraph(self.error.as_deref().unwrap_or_default(), text_width(area), Style::new()).len() as u16
    }

    /// The prompt and the typed line; then the options from the highlighted one on, or a refusal.
    pub fn draw_in_two_lines(&self, canvas: &mut Canvas, area: Rect) {
        let theme = canvas.theme;
        let prompt = format!(" {}: ", clip(&self.prompt.prompt, usize::from(area.width) * 2 / 3));
        let rest = canvas.entry(area, &prompt, &self.typed, &self.placeholder());
        let spans = |(index, offer): (usize, &Offer)| match index {
            0 if offer.hint.is_empty() => [" >".into(), Span::styled(offer.label.clone(), theme.selected(true))],
            0 => [" >".into(), Span::styled(format!("{} ({})", offer.label, offer.hint), theme.selected(true))],
            _ => [" · ".into(), offer.label.clone().into()],
        };
        let offers = self.matching(self.typed.value()).into_iter().skip(self.cursor).take(area.width.into());
        let line = match self.error.clone().or_else(|| self.lack_of_match()) {
            Some(error) => Line::styled(format!(" {}", capitalised(&error)), theme.error()),
            None => offers.enumerate().flat_map(spans).collect(),
        };
        canvas.lines(rest, [line]);
    }

    /// The frame's title, and the lines above the options, the least needed first.
    fn head(&self, caption: &Caption, width: usize, theme: Theme) -> (String, Vec<Line<'static>>) {
        let verb = if let PromptKind::Choice(_) = self.prompt.kind { "choose" } else { "enter" };
        let task = format!("{verb} {}", caption.wording.of(&self.prompt.prompt));
        // What the frame has no room for stands inside it.
        let (title, subject, task) = match format!("{}: {task}", caption.title) {
            whole if whole.width() <= width => (whole, String::new(), String::new()),
            _ if task.width() <= width => (capitalised(&task), caption.title.clone(), String::new()),
            _ => (caption.title.clone(), String::new(), capitalised(&task)),
        };
        let error = capitalised(&caption.wording.of(self.error.as_deref().unwrap_or_default()));
        let so_far =
            if caption.so_far.is_empty() { String::new() } else { format!("So far: {}", caption.so_far.join(" · ")) };
        let texts = [
            (&caption.news, Style::new()),
            (&subject, theme.heading()),
            (&caption.question, theme.heading()),
            (&so_far, Style::new()),
            (&task, theme.heading()),
            (&error, theme.error()),
        ];
        (title, texts.into_iter().flat_map(|(text, style)| paragraph(text, width, style)).collect())
    }

    fn offer_lines(
        &self,
        offer: &Offer,
        caption: &Caption,
        label_width: usize,
        width: usize,
        theme: Theme,
    ) -> Vec<Line<'static>> {
        let number = caption.numbers.iter().find(|(_, value)| *value == offer.value).map(|(key, _)| *key);
        let has_keys = !self.has_entry() || !caption.numbers.is_empty();
        let mut key = if has_keys { format!(" {} ", hotkey(offer).or(number).unwrap_or(' ')) } else { " ".into() };
        // A question's default is a whole answer, so it is only named at the first field.
        let is_default = !caption.question.is_empty()
            && self.picked.is_empty()
            && self.prompt.default.as_ref() == Some(&offer.value);
        let (label, hint) = match (is_default, offer.hint.is_empty()) {
            (false, _) => (offer.label.clone(), offer.hint.clone()),
            (true, true) => (format!("{}  (default)", offer.label), String::new()),
            (true, false) => (offer.label.clone(), format!("{} (default)", offer.hint)),
        };
        let room = (width + 1).saturating_sub(key.width());
        let labels = wrap(&label, if hint.is_empty() { room } else { label_width }, " ");
        let hints = wrap(&caption.wording.of(&hint), room.saturating_sub(label_width + GAP), "");
        let line = |(label, hint): (String, String)| {
            let text = if hint.is_empty() { label } else { pad(&label, label_width + GAP) + &hint };
            let indent = " ".repeat(key.width());
            Line::from(vec![Span::styled(std::mem::replace(&mut key, indent), theme.key()), Span::raw(text)])
        };
        labels.into_iter().zip_longest(hints).map(|pair| pair.or_default()).map(line).collect()
    }

    /// What stands in place of a list that typing has emptied.
    fn lack_of_match(&self) -> Option<String> {
        let is_emptied = !self.offers().is_empty() && !self.has_match(self.typed.value());
        is_emptied.then(|| format!("nothing in the list matches {}; Backspace takes it back", quoted(self.typed())))
    }

    fn placeholder(&self) -> String {
        match (&self.prompt.kind, &self.prompt.default) {
            (PromptKind::Choice(_), _) if self.widened.is_some() => "type to search, or to give your own".into(),
            (PromptKind::Choice(_), _) => "type to narrow the list".into(),
            (PromptKind::Amount(range), Some(Value::Amount(default))) => {
                format!("{default}  (Enter keeps it; {} to {})", range.start(), range.end())
            }
            (_, Some(Value::Text(default))) => format!("{default}  (Enter keeps it)"),
            _ => String::new(),
        }
    }
}
