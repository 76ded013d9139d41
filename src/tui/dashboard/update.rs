//! What each input does.

use super::{
    CommandLine, Dashboard, Dialog, Inbox, OnEnter,
    areas::Areas,
    bindings::Action,
    live::News,
    past::narrow,
    selection::{Pane, roster},
};
use crate::{
    engine::{Focus, FormId, LogFilter, Named, Offer, Page, Pick, Prompt, PromptKind, Subject, Value},
    map::SectionId,
    report, save,
    tui::{Input, Key, app::Next, keys::Motion, pager::Pager, picker::Picker},
};
use ratatui::layout::Rect;

impl Dashboard {
    pub fn handle(&mut self, input: Input, area: Rect) -> Next {
        self.now = save::now();
        self.start_afresh();
        match input {
            Input::Resize => {}
            Input::Paste(text) => self.paste(&text),
            Input::Key(key) if self.takes_as_text(key) => self.type_in(key),
            Input::Key(key) => {
                let Some(action) = self.bindings(&self.areas(area)).action(key) else { return Next::Stay };
                // A key that was pressed on an outdated screen is not carried out.
                let outdated = match self.catch_up() {
                    News::None => false,
                    News::SamePhase => self.would_step_or_undo(&action),
                    News::MovedOn => !matches!(action, Action::Quit | Action::Cancel),
                };
                match self.next_unless_revoked() {
                    Next::Stay if outdated => self.notify(
                        "The campaign was changed elsewhere, and this is how it stands now. Press your key again.",
                    ),
                    Next::Stay => return self.act(action, &self.areas(area)),
                    expelled => return expelled,
                }
            }
        }
        Next::Stay
    }

    /// Or would fall through a page that the news has just closed.
    fn would_step_or_undo(&self, action: &Action) -> bool {
        let typing =
            self.dialogs.last().is_some_and(|dialog| dialog.picker().is_some() || matches!(dialog, Dialog::Inbox(_)));
        matches!(action, Action::Undo | Action::Redo) || *action == Action::Confirm && !typing
    }

    fn type_in(&mut self, key: Key) {
        self.notice = None;
        match self.dialogs.last_mut() {
            Some(Dialog::CommandLine(line)) => line.edit(key),
            Some(Dialog::Inbox(inbox)) => inbox.edit(key),
            dialog => dialog.and_then(Dialog::picker_mut).into_iter().for_each(|picker| picker.edit(key)),
        }
    }

    pub(super) fn act(&mut self, action: Action, areas: &Areas) -> Next {
        (self.notice, self.warning) = (None, None);
        match action {
            Action::Quit => return Next::Quit,
            Action::Confirm => return self.confirm(areas),
            Action::Cancel => match self.dialogs.last_mut() {
                Some(Dialog::Inbox(inbox)) if inbox.is_editing() => inbox.stop_editing(false),
                _ => drop(self.dialogs.pop()),
            },
            Action::Shift(motion) => self.shift(motion, areas),
            Action::Focus(pane) => self.selection.focus_on(&self.view, pane),
            Action::Drawn => {
                self.drawn = Some(areas.next_drawn);
                self.selection.pane = if areas.atlas.is_none() { Pane::Map } else { self.selection.pane };
            }
            Action::Head(heading) => {
                let next = self.selection.section.and_then(|from| self.atlas().towards(from, heading));
                next.into_iter().for_each(|section| self.selection.select_section(&self.view, section));
            }
            Action::Fill(form, first) => self.open_form(form, first.into_iter().collect()),
            Action::Menu(menu) => self.open_menu(menu),
            Action::Pick(value) => self.pick(value),
            Action::Defaults if matches!(self.dialogs.last(), Some(Dialog::Correction(..))) => {
                self.correct_with_defaults()
            }
            Action::Defaults => self.take_defaults(),
            Action::Complete => self.complete(),
            Action::Why => self.why(),
            Action::Details => self.details(),
            Action::Standings => self.show(Focus::Standings, OnEnter::Close),
            Action::Forecast => self.show_page(self.game().forecast(self.viewer()), OnEnter::Close),
            Action::Club => self.show_page(
                Page { title: "Time and people".into(), ..report::club(&self.view, self.now) },
                OnEnter::Close,
            ),
            Action::Log => self.show_log(LogFilter::default()),
            Action::LogOfSelection => {
                self.selection.focus().into_iter().for_each(|focus| self.narrow_log(|filter| narrow(filter, focus)))
            }
            Action::Find => {
                self.dialogs.retain(|dialog| matches!(dialog, Dialog::Account(account) if account.filter.is_some()));
                self.dialogs.push(Dialog::Find(Box::new(self.finder())));
            }
            Action::CommandLine => self.dialogs = vec![Dialog::CommandLine(CommandLine::default())],
            Action::Paste => self.receive(""),
            Action::Inbox(deed) => self.alter_inbox(|inbox| deed.on(inbox)),
            Action::Copy => self.copy_handout(),
            Action::Write => self.ask_for_file(),
            Action::Phases => self.choose_phase(),
            Action::Visit(phases) => self.visit(|index| index.saturating_add_signed(phases)),
            Action::Correct => self.choose_correction(),
            Action::Next => self.announce_step(),
            Action::Undo => self.undo_if_own(),
            Action::Redo => self.redo(),
            Action::Help => {
                let mut help = self.bindings(areas).help();
                help.text(format!("On the map: {}. Pasted text is read as orders.", self.view.info.legend));
                self.dialogs.push(Dialog::Page(Pager::new(help), OnEnter::Close));
            }
        }
        Next::Stay
    }

    fn shift(&mut self, motion: Motion, areas: &Areas) {
        let (awaited, page) =
            (self.awaited_count(), usize::from(areas.pane(self.selection.pane).height.saturating_sub(3)).max(1));
        match self.dialogs.last_mut() {
            None => self.selection.shift(&self.view, motion, page),
            Some(Dialog::Page(pager, _) | Dialog::Handout(pager, _) | Dialog::Correction(pager, _)) => {
                pager.scroll(motion, areas.dialog)
            }
            Some(Dialog::Account(account)) => account.shift(motion, areas.dialog),
            Some(Dialog::Awaited(cursor)) => *cursor = motion.apply(*cursor, awaited, page),
            Some(Dialog::Form(_, picker) | Dialog::Menu(_, picker) | Dialog::Find(picker)) => picker.shift(motion),
            Some(Dialog::Inbox(inbox)) => inbox.shift(motion, page),
            Some(Dialog::CommandLine(_)) => {}
        }
    }

    fn confirm(&mut self, areas: &Areas) -> Next {
        let form = self.selected_form().filter(|_| self.selection.pane == Pane::Orders);
        match self.dialogs.last_mut() {
            None => match form {
                _ if self.enter_answers() => self.open_awaited(),
                Some(form) => self.open_form(form, Vec::new()),
                None => self.details(),
            },
            Some(Dialog::Page(_, on_enter)) => match on_enter.clone() {
                OnEnter::Close => drop(self.dialogs.pop()),
                OnEnter::Send(command) => {
                    self.dialogs.clear();
                    self.send(command);
                }
                OnEnter::Fill(form) => self.open_form(form, Vec::new()),
                OnEnter::Undo => self.undo(),
            },
            Some(Dialog::Account(_)) => self.open_awaited(),
            Some(&mut Dialog::Awaited(cursor)) => self.open_awaited_item(cursor),
            Some(Dialog::Form(_, picker) | Dialog::Menu(_, picker)) => {
                picker.value().into_iter().for_each(|value| self.pick(value))
            }
            Some(Dialog::Find(picker)) => picker.value().into_iter().for_each(|value| self.go_to(&value)),
            Some(Dialog::Inbox(inbox)) if inbox.is_editing() => {
                self.alter_inbox(|inbox: &mut Inbox| inbox.stop_editing(true))
            }
            Some(Dialog::Inbox(_)) => self.give_messages(),
            Some(Dialog::Handout(..)) => self.dialogs.clear(),
            Some(Dialog::Correction(..)) => {
                if let Some(Dialog::Correction(_, correction)) = self.dialogs.pop() {
                    self.correct(correction.1);
                }
            }
            Some(Dialog::CommandLine(line)) => {
                let typed = line.text().to_owned();
                return self.run_line(&typed, areas);
            }
        }
        Next::Stay
    }

    /// The order or result that the verbs' keys would enter now.
    pub(super) fn selected_form(&self) -> Option<FormId> {
        self.selection.form(&self.view).filter(|form| self.offers(form))
    }

    fn details(&mut self) {
        let form =
            self.selected_form().filter(|form| self.selection.pane != Pane::Map || matches!(form, FormId::Result(_)));
        self.selection
            .focus()
            .into_iter()
            .for_each(|focus| self.show(focus, form.clone().map_or(OnEnter::Close, OnEnter::Fill)));
    }

    fn show(&mut self, focus: Focus, on_enter: OnEnter) {
        let page = match focus {
            Focus::Battle(battle) => self.view.sheet(self.game(), battle, self.now),
            _ => self.game().page(self.viewer(), focus),
        };
        self.dialogs = Vec::from_iter(page.map(|page| Dialog::Page(Pager::new(page), on_enter)));
    }

    fn why(&mut self) {
        let rule = match self.dialogs.last() {
            Some(Dialog::Account(account)) => account.rule(),
            Some(Dialog::Awaited(cursor)) => self.view.questions.get(*cursor).map(|question| question.rule.as_str()),
            _ => None,
        };
        let page = rule.and_then(|rule| self.view.info.ruling(rule)).unwrap_or_else(|| {
            let mut page = Page::new("No rule");
            page.text("This is book-keeping. Select a line that has a ruling's number before it.");
            page
        });
        self.dialogs.push(Dialog::Page(Pager::new(page), OnEnter::Close));
    }

    fn finder(&self) -> Picker {
        let (view, names) = (&self.view, &self.view.names);
        let sections = view.panes.sections.iter().map(|row| Offer {
            value: row.id.value(),
            label: names.map.title(row.id),
            hint: row.ground.clone(),
        });
        let subjects = roster(view).map(|subject| match (subject, view.piece(subject)) {
            (Subject::Piece(id), Some(piece)) => Offer {
                value: subject.value(),
                label: format!("{} {} {}", id.name(names), id.faction.name(names), id.number),
                hint: piece.at.map_or_else(|| piece.status.clone(), |at| format!("in {}", names.map.title(at))),
            },
            _ => Offer { value: subject.value(), label: subject.name(names), hint: "faction".into() },
        });
        let offers = subjects.chain(sections).collect();
        Picker::new(Prompt {
            prompt: "a section, faction or piece".into(),
            kind: PromptKind::Choice(offers),
            default: None,
        })
    }

    /// Selects what was found, or narrows the open log to it.
    fn go_to(&mut self, found: &Value) {
        let focus = SectionId::from_value(found).map(Focus::Section).or(Subject::from_value(found).map(Focus::Subject));
        match focus {
            Some(focus) if self.log_filter().is_some() => return self.narrow_log(|filter| narrow(filter, focus)),
            Some(Focus::Section(section)) => {
                self.selection.pane = Pane::Map;
                self.selection.select_section(&self.view, section);
            }
            Some(Focus::Subject(subject)) => {
                self.selection.pane = Pane::Pieces;
                self.selection.select_subject(&self.view, subject);
            }
            _ => {}
        }
        self.dialogs.clear();
    }
}
