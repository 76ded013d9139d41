//! The turn's orders, under whatever questions hold them up.

use super::{Slot, subject_cell, widest};
use crate::{
    club::View,
    engine::OrderView,
    names::Named,
    report::{clip, wrap},
    tui::{
        canvas::Canvas,
        dashboard::dialogs::awaited::{AwaitedList, Item},
    },
};
use itertools::Itertools;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

/// The most that a question takes.
pub const QUESTION_ROWS: usize = 2;

pub fn draw(canvas: &mut Canvas, view: &View, slot: Slot) {
    let awaited = AwaitedList::new(&view.questions, &view.rolls, &view.names).items;
    let theme = canvas.theme;
    let orders = &view.panes.orders;
    let given = orders.iter().filter(|line| line.order.is_some() && line.not_yet.is_none()).count();
    let ready = view.club.ready.iter().map(|&faction| &view.names.faction(faction).tag).join(" ");
    let ready = if ready.is_empty() { ready } else { format!(" · ready: {ready}") };
    let count = match orders.iter().filter(|line| !line.sits_out).count() {
        0 => String::new(),
        expected => format!(" {given}/{expected}"),
    };
    let title = format!("3 {}{count}{ready}", view.info.orders_title);
    let tag_width = widest(orders.iter().map(|line| line.subject.name(&view.names))).min(slot.width() / 3) + 1;
    // A warning that its row has no room for stands whole on the frame.
    let is_cut = |line: &&OrderView| {
        line.warns && tag_width + line.order.as_deref().unwrap_or_default().width() + line.note.width() >= slot.width()
    };
    let cut = orders
        .iter()
        .filter(is_cut)
        .min_by_key(|line| Some(line.subject) != slot.cursor.row.map(|row| orders[row].subject));
    let warning = cut.map(|line| format!("{} {}  ", line.subject.name(&view.names), line.note)).unwrap_or_default();
    let inside = slot.frame(canvas, &title, (warning + &slot.place(orders.len(), awaited.len())).trim_end());
    // Questions wrap while that leaves room for an order or two.
    let wraps = QUESTION_ROWS * awaited.len() + 2 <= inside.height.into();
    let question = |Item { sentence, .. }: &Item| {
        let text = format!("? {sentence}");
        let mut lines = if wraps { wrap(&text, inside.width.into(), "  ") } else { vec![text] };
        let rest = lines.split_off(lines.len().min(QUESTION_ROWS) - 1).iter().map(|line| line.trim()).join(" ");
        lines.push(if lines.is_empty() { rest } else { format!("  {rest}") });
        lines.into_iter().map(|line| Line::styled(clip(&line, inside.width.into()), theme.attention()))
    };
    let rest = canvas.lines(inside, awaited.iter().flat_map(question));
    canvas.list(rest, orders.len(), slot.cursor, |index| {
        let line = &orders[index];
        let room = slot.width().saturating_sub(tag_width);
        let order = match &line.order {
            _ if line.not_yet.is_some() => Span::styled(line.not_yet.unwrap_or_default(), theme.quiet()),
            // A warning matters more than the end of the order.
            Some(order) if line.warns => Span::raw(clip(order, room - (line.note.width() + 1).min(room / 2))),
            Some(order) => Span::raw(clip(&format!("{order:<8}"), room)),
            None if view.club.ready.contains(&line.subject.faction()) => Span::styled("no order, ready", theme.quiet()),
            None => Span::styled("no order", theme.quiet()),
        };
        let urgency = if line.warns { theme.attention() } else { theme.quiet() };
        let note = Span::styled(
            clip(format!(" {}", line.note).trim_end(), room.saturating_sub(order.content.width())),
            urgency,
        );
        Line::from(vec![subject_cell(view, theme, line.subject, tag_width), order, note])
    });
}
