//! The questions and dice that a step waits for, listed together.

use crate::{
    engine::{AwaitedRoll, Question},
    names::Names,
    report::wrap,
    text::{and_list, count},
    tui::{
        canvas::{Canvas, text_width},
        keys::Motion,
    },
};
use ratatui::{layout::Rect, text::Line};

pub struct AwaitedList {
    /// "2 answers and 1 throw".
    pub summary: String,
    /// The questions, then the throws.
    pub items: Vec<Item>,
    pub cursor: usize,
}

pub struct Item {
    pub sentence: String,
    detail: String,
}

impl AwaitedList {
    pub fn new(questions: &[Question], throws: &[AwaitedRoll], names: &Names) -> Self {
        let question = |question: &Question| Item {
            sentence: format!("{}: {}", question.asked_of(names), question.text),
            detail: question.choices(names),
        };
        let throw = |roll: &AwaitedRoll| Item {
            sentence: format!("Throw for {}", names.topic(&roll.label)),
            detail: roll_words(roll),
        };
        let counts = [(questions.len(), "answer"), (throws.len(), "throw")];
        let counts = counts.into_iter().filter(|(number, _)| *number > 0).map(|(number, noun)| count(number, noun));
        let items = questions.iter().map(question).chain(throws.iter().map(throw)).collect();
        Self { summary: and_list(counts), items, cursor: 0 }
    }

    pub fn move_cursor(&mut self, motion: Motion, page: usize) {
        self.cursor = motion.apply(self.cursor, self.items.len(), page);
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let quiet = canvas.theme.quiet();
        let lines = |text: &str| wrap(text, text_width(area), "  ").into_iter().map(|line| format!(" {line}"));
        canvas.dialog(area, &format!("Waiting for {}", self.summary), self.items.len(), self.cursor, |index| {
            let Item { sentence, detail } = &self.items[index];
            let detail = lines(&format!("  {detail}")).map(|line| Line::styled(line, quiet));
            lines(sentence).map(Line::from).chain(detail).collect()
        });
    }
}

pub fn roll_words(roll: &AwaitedRoll) -> String {
    let missing = roll.dice.saturating_sub(roll.entered.len());
    let more = if roll.entered.is_empty() { "" } else { " more" };
    format!("{missing}{more} D{}: {}", roll.sides, roll.purpose)
}
