//! Events to read through, each with the number of the rule behind it.

use crate::{
    engine::EventText,
    history::LogFilter,
    names::{Named, Names},
    report::{Wording, pad, wrap},
    text::{and_list, quoted},
    tui::{
        Theme,
        canvas::{Canvas, text_width},
        keys::Motion,
    },
};
use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

/// For "[N15] ". The brackets tell a ruling from a piece of the same name.
const RULE_WIDTH: usize = 6;

pub struct EventList {
    title: String,
    /// Only the log has one.
    pub filter: Option<LogFilter>,
    events: Vec<EventText>,
    cursor: usize,
}

impl EventList {
    pub fn of_step(mut events: Vec<EventText>) -> Self {
        // A phase in which nothing happened needs no heading, and the header shows the one that has begun.
        events.reverse();
        events.dedup_by(|earlier, later| earlier.heading && later.heading);
        events.reverse();
        events.pop_if(|last| last.heading);
        Self {
            title: "What happened".into(),
            filter: None,
            cursor: events.iter().position(|told| told.rule.is_some()).unwrap_or(0),
            events,
        }
    }

    pub fn log(mut events: Vec<EventText>, filter: LogFilter, names: &Names) -> Self {
        let about = [
            filter.faction.map(|id| id.name(names)),
            filter.piece.map(|id| id.name(names)),
            filter.section.map(|id| names.map.title(id)),
            (!filter.words.is_empty()).then(|| quoted(&filter.words)),
        ];
        let about = and_list(about.into_iter().flatten());
        let title = if about.is_empty() { "Log".into() } else { format!("Log of {about}") };
        if events.is_empty() {
            events.push(EventText { text: "Nothing so far.".into(), ..EventText::default() });
        }
        Self { title, filter: Some(filter), cursor: events.len() - 1, events }
    }

    pub fn rule(&self) -> Option<&'static str> {
        self.events.get(self.cursor)?.rule
    }

    pub fn move_cursor(&mut self, motion: Motion, page: usize) {
        self.cursor = motion.apply(self.cursor, self.events.len(), page);
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, wording: &Wording) {
        let theme = canvas.theme;
        canvas.dialog(area, &self.title, self.events.len(), self.cursor, |index| {
            lines(&self.events[index], wording, text_width(area), theme)
        });
    }
}

pub fn lines(told: &EventText, wording: &Wording, width: usize, theme: Theme) -> Vec<Line<'static>> {
    if told.heading {
        return vec![Line::styled(told.text.clone(), theme.heading())];
    }
    let rules = told.rule.map(|rule| format!("[{rule}]")).into_iter().chain(std::iter::repeat(String::new()));
    let line = |(text, rule): (String, String)| {
        Line::from(vec![Span::styled(pad(&rule, RULE_WIDTH), theme.quiet()), Span::raw(text)])
    };
    wrap(&wording.of(&told.text), width.saturating_sub(RULE_WIDTH - 1), "").into_iter().zip(rules).map(line).collect()
}
