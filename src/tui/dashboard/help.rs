//! Finding an action by a few letters of its name, in the help and on the `:` line.

use super::{Action, Dashboard, Dialog, command_line, house::OVERRULE, layout::Areas};
use crate::{
    club::read_command_as,
    form::{ClubCommand, FormId, Terms, Value, Word},
    overrule,
    report::wrap,
    sorting::Ordered,
    tui::{
        Input, Key,
        app::Next,
        canvas::{Canvas, centred, text_width},
        keys::{Bindings, Motion, Row},
    },
};
use itertools::Itertools;
use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

/// The columns for an action's keys.
const KEYS: usize = 15;
/// The most lines of matches above the `:` line.
const MOST_LINES: usize = 8;
const PAGE: usize = 10;

/// It lies over whatever is open, and lists the keys that work there.
#[derive(Default)]
pub struct Help {
    line: tui_input::Input,
    cursor: usize,
}

/// Lower is better: the whole name, its start, the starts of its words, of its description's, or its letters in order.
fn rank(row: &Row<Action>, typed: &str) -> Option<usize> {
    let words = |text: &str| {
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        words.map(str::to_lowercase).collect_vec()
    };
    let (wanted, name) = (words(typed), words(&row.name));
    if wanted.is_empty() {
        return row.keys.split(", ").contains(&typed).then_some(0);
    }
    let begin = |known: &[String]| wanted.iter().all(|start| known.iter().any(|word| word.starts_with(start)));
    let (letters, whole) = (wanted.concat(), name.concat());
    let mut rest = whole.chars();
    let tests = [
        whole == letters,
        whole.starts_with(&letters),
        begin(&name),
        begin(&[name.clone(), words(&row.help)].concat()),
        letters.chars().next() == whole.chars().next() && letters.chars().all(|letter| rest.contains(&letter)),
    ];
    tests.iter().position(|&passes| passes)
}

fn matching(rows: Vec<Row<Action>>, typed: &str) -> Vec<Row<Action>> {
    let ranked = rows.into_iter().filter_map(|row| Some((rank(&row, typed)?, row)));
    // Among equals the shortest name is the likeliest, and a nameless key the least.
    ranked.ordered_by_key(|(rank, row)| (*rank, row.name.is_empty(), row.name.len())).map(|(_, row)| row).collect()
}

fn remark(keys: &str, name: &str, help: String) -> Row<Action> {
    Row { keys: keys.into(), name: name.into(), help, action: None }
}

impl Dashboard {
    /// What works in `dialog` or the panes, and then what has no key.
    fn actions_in(&self, dialog: Option<&Dialog>, areas: &Areas) -> Vec<Row<Action>> {
        let mut keys = self.bindings_in(dialog, areas).without(|key| dialog.is_some() && self.takes_as_text(key));
        if self.user.organizes() && self.past.is_none() && !dialog.is_some_and(Dialog::holds_input) {
            for &command in ClubCommand::ALL {
                keys.add_named(command.id(), &[], Action::Fill(FormId::Club(command), None), "", command.term().help);
            }
            for term in overrule::Common::LOOKS.map(Terms::term) {
                keys.add_named(term.id, &[], Action::Fill(OVERRULE, Some(Value::Term(term))), "", term.help);
            }
        }
        let reworded = |row: Row<Action>| Row { help: self.wording.of(&row.help), ..row };
        keys.rows().into_iter().map(reworded).collect()
    }

    fn help_rows(&self, help: &Help, areas: &Areas) -> Vec<Row<Action>> {
        let mut rows = self.actions_in(self.dialogs.last(), areas);
        let has_key = rows.iter().rposition(|row| !row.keys.is_empty()).map_or(0, |last| last + 1);
        let suspend = if self.user.organizes() { "; Ctrl-Z suspends the program" } else { "" };
        let remarks = [
            remark("Ctrl-L", "repaint", format!("draw the whole screen again{suspend}")),
            remark("", "On the map", self.wording.of(self.view.info.legend)),
        ];
        rows.splice(has_key..has_key, remarks);
        match help.line.value().trim() {
            "" => [remark("Esc", "", "close this help".into())].into_iter().chain(rows).collect(),
            typed => matching(rows, typed),
        }
    }

    /// The actions that the `:` line may mean. If it can be read as it stands, that comes first.
    pub(super) fn line_matches(&self, areas: &Areas) -> Vec<Row<Action>> {
        let typed = match self.dialogs.last() {
            Some(Dialog::CommandLine(line)) if !line.text().trim().is_empty() => line.text().trim(),
            _ => return Vec::new(),
        };
        let mut rows = matching(self.actions_in(None, areas), typed);
        rows.retain(|row| !matches!(row.action, Some(Action::Move(_) | Action::Head(_) | Action::Section(_))));
        let is_whole = || {
            command_line::action_named(typed).is_some()
                || read_command_as(self.game(), self.user.actor, &Word::split(typed)).is_ok()
                || self.reads_as_message(typed, None)
        };
        if !rows.is_empty() && is_whole() {
            rows.insert(0, remark("", typed, "run it as typed".into()));
        }
        rows
    }

    /// `None` if the input is not for the help, which then closes.
    pub(super) fn handle_in_help(&mut self, input: &Input, area: Rect) -> Option<Next> {
        let mut help = self.help.take()?;
        let areas = self.areas(area);
        let rows = self.help_rows(&help, &areas);
        let mut motions = Bindings::<Motion>::new();
        motions.motions(|motion| motion);
        match *input {
            Input::Resize => {}
            Input::Burst(ref burst) if burst.is_one_line() => {
                self.help = Some(help);
                return Some(self.press_all(burst.unpressed(), area));
            }
            Input::Key(Key::Esc | Key::F1) => return Some(Next::Stay),
            Input::Key(Key::Enter) if !rows.is_empty() => {
                let action = rows.into_iter().nth(help.cursor).and_then(|row| row.action);
                return Some(action.map_or(Next::Stay, |action| self.carry_out(action, area)));
            }
            Input::Key(key) => match (motions.action(key).filter(|_| !matches!(key, Key::Char(_))), key.edit()) {
                (Some(motion), _) => help.cursor = motion.apply(help.cursor, rows.len(), PAGE),
                (None, Some(request)) => {
                    help.line.handle(request);
                    help.cursor = 0;
                }
                (None, None) => {}
            },
            _ => return None,
        }
        self.help = Some(help);
        Some(Next::Stay)
    }

    pub(super) fn draw_help(&self, canvas: &mut Canvas, help: &Help, areas: &Areas) {
        let rows = self.help_rows(help, areas);
        let area = centred(areas.dialog, areas.dialog.height.into());
        let place =
            if rows.is_empty() { "nothing by that name".into() } else { format!("{}/{}", help.cursor + 1, rows.len()) };
        let inside = canvas.frame(area, "Help: the keys that work now", &place, true);
        let list = canvas.entry(inside, " Find: ", &help.line, "type a few letters of what you want to do");
        draw_rows(canvas, list, &rows, help.cursor, text_width(area));
        let mut keys = Bindings::new();
        keys.add(&[Key::Enter], (), "do it", "");
        keys.add(&[Key::Down], (), "choose", "");
        keys.add(&[Key::Esc], (), "close", "");
        canvas.footer(areas.footer, &keys, |()| true);
    }
}

/// In a box that ends just above the row `below`.
pub fn draw_matches(canvas: &mut Canvas, below: Rect, rows: &[Row<Action>], cursor: usize) {
    let width = text_width(below);
    let lines: usize = rows.iter().map(|row| described(row, width).len()).sum();
    if lines > 0 {
        let height = (lines.min(MOST_LINES) as u16 + 2).min(below.y);
        let area = Rect { y: below.y - height, height, width: centred(below, 0).width, ..below };
        let inside = canvas.frame(area, "Actions", &format!("{}/{}: Up, Down", cursor + 1, rows.len()), true);
        draw_rows(canvas, inside, rows, cursor, width);
    }
}

fn described(row: &Row<Action>, width: usize) -> Vec<String> {
    let text = if row.help.starts_with(&row.name) { row.help.clone() } else { format!("{}: {}", row.name, row.help) };
    wrap(&text, width.saturating_sub(KEYS + 1), "  ")
}

fn draw_rows(canvas: &mut Canvas, area: Rect, rows: &[Row<Action>], cursor: usize, width: usize) {
    let style = canvas.theme.key();
    let lines = |index: usize| {
        let keys = [rows[index].keys.as_str()].into_iter().chain(std::iter::repeat(""));
        let line = |(keys, text)| Line::from(vec![Span::styled(format!("{keys:KEYS$} "), style), Span::raw(text)]);
        keys.zip(described(&rows[index], width)).map(line).collect()
    };
    canvas.items(area, rows.len(), cursor.min(rows.len().saturating_sub(1)), lines);
}
