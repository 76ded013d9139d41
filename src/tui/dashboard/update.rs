//! What each input does.

use super::{
    Action, CommandLine, Dashboard, Dialog, Inbox, OnEnter,
    dialogs::{
        awaited::AwaitedList,
        command_line::{self, is_word, read_stepping, with_advice},
    },
    help::Help,
    layout::Areas,
    live::News,
    selection::Pane,
};
use crate::{
    club::read_command_as,
    engine::Focus,
    form::{Command, Word},
    history::{LogFilter, Stepping},
    save,
    tui::{Input, Key, app::Next, keys::Motion},
};
use ratatui::layout::Rect;

impl Dashboard {
    pub fn handle(&mut self, input: Input, area: Rect) -> Next {
        self.now = save::now();
        self.clear_overtaken();
        if let Some(next) = self.handle_in_help(&input, area) {
            return next;
        }
        match input {
            Input::Resize => {}
            Input::Paste(text) => self.paste(&text),
            Input::LongerPaste { text, known } => self.paste_again(&text, known),
            Input::Burst(burst) => return self.take_burst(&burst, area),
            Input::Key(key) if self.takes_as_text(key) => self.type_in(key),
            Input::Key(key) => return self.press(key, area),
        }
        Next::Stay
    }

    pub fn press_all(&mut self, keys: &[Key], area: Rect) -> Next {
        Next::first_of(keys.iter().map(|&key| self.handle(Input::Key(key), area)))
    }

    fn press(&mut self, key: Key, area: Rect) -> Next {
        let action = self.bindings(&self.areas(area)).action(key);
        self.note_pressed(key, action.as_ref());
        action.map_or(Next::Stay, |action| self.carry_out(action, area))
    }

    /// What was chosen on an outdated screen is not carried out.
    pub(super) fn carry_out(&mut self, action: Action, area: Rect) -> Next {
        let outdated = match self.catch_up() {
            News::None => false,
            News::SamePhase => self.rests_on_every_command(&action),
            News::MovedOn => !matches!(action, Action::Quit | Action::Cancel),
        };
        match self.next_unless_revoked() {
            Next::Stay if outdated => {
                self.notify(
                    "The campaign was changed elsewhere, and the screen is now up to date. Press your key again.",
                );
                Next::Stay
            }
            Next::Stay => self.act(action, &self.areas(area)),
            revoked => revoked,
        }
    }

    /// Whether any change by someone else outdates `action`. Enter counts: it may step, or its page may have just closed.
    fn rests_on_every_command(&self, action: &Action) -> bool {
        let enters = |dialog: &Dialog| dialog.picker().is_some() || matches!(dialog, Dialog::Inbox(_));
        match action {
            Action::Undo | Action::Redo | Action::Defaults | Action::WholeSetUp => true,
            Action::Confirm => !self.dialogs.last().is_some_and(enters),
            _ => false,
        }
    }

    fn type_in(&mut self, key: Key) {
        self.notice = None;
        self.pasted = None;
        if let Some(dialog) = self.dialogs.last_mut() {
            dialog.edit(key);
        }
        self.note_typed(key);
    }

    pub(super) fn act(&mut self, action: Action, areas: &Areas) -> Next {
        self.notice = None;
        self.warning = None;
        if !self.only_looks_at_review(&action) {
            self.pasted = None;
        }
        match action {
            Action::Quit => return Next::Quit,
            Action::Confirm => return self.confirm(areas),
            Action::ExplainEnter => self.explain_enter(),
            Action::PointAt(key) => self.point_at(key),
            Action::Cancel => self.cancel(),
            Action::Move(motion) => self.move_cursor(motion, areas),
            Action::Focus(pane) => {
                self.dialogs.clear();
                self.selection.focus_on(&self.view, pane);
            }
            Action::ToggleMap => self.switch_drawn_map(areas),
            Action::Zoom(steps) => self.map_view().zoom(steps),
            Action::WholeScreen => self.whole_screen = !self.whole_screen,
            Action::Head(heading) => {
                if let Some(next) = self.selection.section.and_then(|from| self.map_view().towards(from, heading)) {
                    self.selection.walk_to(&self.view, next);
                }
            }
            Action::Fill(form, first) => self.open_form(form, first.into_iter().collect()),
            Action::Menu(menu) => self.open_menu(menu),
            Action::Pick(value) => self.pick(value),
            Action::WinnerAndMore => self.pick_winner_and_more(),
            Action::Defaults => match self.dialogs.last() {
                Some(Dialog::Correction(_, preview)) => self.preview_correction(preview.with_defaults()),
                _ => self.take_defaults(),
            },
            Action::WholeSetUp => self.finish_set_up(),
            Action::Throw(digit) => self.begin_throw(digit),
            Action::Section(digit) => self.begin_section(digit),
            Action::Complete => {
                if let Some(Dialog::CommandLine(line)) = self.dialogs.last_mut() {
                    line.complete(self.file.campaign().game(), self.user.actor);
                }
            }
            Action::Why => self.show_ruling(),
            Action::Details => self.show_details(),
            Action::Standings => self.show_focus(Focus::Standings, OnEnter::Close),
            Action::Forecast => self.show_page(self.game().forecast(self.viewer()), OnEnter::Close),
            Action::Club => self.show_club(),
            Action::House => self.show_house(),
            Action::WriteHouse => self.write_house(),
            Action::EditSection(at) => self.edit_section(at),
            Action::Log => self.show_log(LogFilter::default()),
            Action::LogOfSelection => {
                if let Some(focus) = self.selection.focus() {
                    self.narrow_log_to(focus);
                }
            }
            Action::Find => self.open_find(),
            Action::CommandLine => self.dialogs = vec![Dialog::CommandLine(CommandLine::default())],
            Action::Paste => self.await_message(),
            Action::Replay => return self.replay(areas.header.union(areas.footer)),
            Action::EditLine(edit) => self.alter_inbox(|inbox| inbox.apply(edit)),
            Action::Report => self.make_report(self.wanted_report()),
            Action::NextFormat => self.change_format(),
            Action::Sheet(battle) => self.hand_out_sheet(battle),
            Action::Post => self.post(),
            Action::Copy => self.copy_handout(),
            Action::Write => self.ask_for_file(),
            Action::Phases => self.choose_phase(),
            Action::Earlier => self.visit(|shown| shown.saturating_sub(1)),
            Action::Later => self.visit(|shown| shown + 1),
            Action::Present => self.return_to_present(),
            Action::Correct => self.choose_correction(),
            Action::Next => self.announce_step(OnEnter::Send(Command::Step)),
            Action::RunOn => self.announce_step(OnEnter::RunOn),
            Action::Undo => self.undo_if_own(),
            Action::Redo => self.redo(),
            Action::Help => self.help = Some(Help::default()),
        }
        Next::Stay
    }

    fn cancel(&mut self) {
        match self.dialogs.last_mut() {
            Some(Dialog::Inbox(inbox)) if inbox.is_editing() && !inbox.is_blank() => inbox.cancel_edit(),
            _ => drop(self.dialogs.pop()),
        }
    }

    /// A map that appears takes the focus, so that the arrow keys move on it.
    fn switch_drawn_map(&mut self, areas: &Areas) {
        self.map_placement = Some(areas.next_placement);
        self.whole_screen = false;
        if areas.map_view.is_none() {
            self.selection.focus_on(&self.view, Pane::Map);
        }
    }

    fn move_cursor(&mut self, motion: Motion, areas: &Areas) {
        let matches = self.line_matches(areas).len();
        match self.dialogs.last_mut() {
            Some(Dialog::CommandLine(line)) => line.cursor = motion.apply(line.cursor, matches, 1),
            None => self.selection.move_cursor(&self.view, motion, areas.page(self.selection.pane)),
            Some(dialog) => dialog.move_cursor(motion, areas.dialog),
        }
    }

    fn confirm(&mut self, areas: &Areas) -> Next {
        match self.dialogs.last_mut() {
            None => self.open_selection(),
            Some(Dialog::Page(_, on_enter)) => {
                let on_enter = on_enter.clone();
                self.confirm_page(on_enter);
            }
            Some(Dialog::EventList(_)) => self.open_awaited(),
            Some(&mut Dialog::Awaited(AwaitedList { cursor, .. })) => self.open_awaited_item(cursor),
            Some(Dialog::Form(_, picker) | Dialog::Menu(_, picker) | Dialog::Find(picker)) => match picker.value() {
                Some(value) => self.pick(value),
                None => self.explain_illegal_section(),
            },
            Some(Dialog::Inbox(inbox)) if inbox.is_editing() => self.alter_inbox(Inbox::keep_edit),
            Some(Dialog::Inbox(_)) => self.give_messages(),
            Some(Dialog::Handout(..)) => self.dialogs.clear(),
            Some(Dialog::Correction(..)) => self.correct(),
            Some(Dialog::CommandLine(line)) => {
                let (typed, cursor) = (line.text().to_owned(), line.cursor);
                let found = self.line_matches(areas).into_iter().nth(cursor).and_then(|row| row.action);
                return self.run_line(&typed, found, areas);
            }
        }
        Next::Stay
    }

    fn confirm_page(&mut self, on_enter: OnEnter) {
        if let OnEnter::Send(_) | OnEnter::RunOn = on_enter {
            self.dialogs.clear();
        }
        match on_enter {
            OnEnter::Close | OnEnter::CloseOr(_) => drop(self.dialogs.pop()),
            OnEnter::Ask(menu) => self.open_menu(menu),
            OnEnter::Send(command) => self.send(command),
            OnEnter::Fill(form) => self.open_form(form, Vec::new()),
            OnEnter::RunOn => self.step(Stepping { run_on: true, ..Stepping::default() }),
            OnEnter::Post => self.send_post(),
            OnEnter::Undo => self.undo(),
        }
    }

    fn open_selection(&mut self) {
        match self.selected_form() {
            _ if self.enter_answers() => self.open_awaited(),
            Some(form) if self.selection.pane == Pane::Orders => self.open_form(form, Vec::new()),
            _ => self.show_details(),
        }
    }

    /// A refused line stays, to be fixed.
    fn run_line(&mut self, typed: &str, found: Option<Action>, areas: &Areas) -> Next {
        let typed = typed.trim();
        let own = found.or_else(|| command_line::action_named(typed));
        if typed.is_empty() || own.is_some() {
            self.dialogs.clear();
            return own.map_or(Next::Stay, |action| self.act(action, areas));
        }
        let words = Word::split(typed);
        match (read_command_as(self.game(), self.user.actor, &words), &words[..]) {
            (Ok(Command::End), _) if self.user.organizes() => self.announce_end(),
            (Ok(command), _) => self.send(command),
            _ if self.reads_as_message(typed, None) => self.receive(typed),
            (Err(_), [step, rest @ ..]) if is_word(step, "step") => match read_stepping(rest) {
                Ok(stepping) => self.step(stepping),
                Err(refusal) => self.show_error(refusal),
            },
            (Err(refusal), _) => self.show_error(with_advice(refusal, &words)),
        }
        Next::Stay
    }
}
