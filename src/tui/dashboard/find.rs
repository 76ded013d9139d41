//! Finding a section, faction or piece by name.

use super::{
    Dashboard, Dialog,
    selection::{Pane, roster},
};
use crate::{
    club::View,
    engine::Focus,
    form::{Offer, Pick, Prompt, PromptKind, Value},
    map::SectionId,
    names::{Named, Subject},
    tui::picker::Picker,
};

fn offers(view: &View) -> Vec<Offer> {
    let names = &view.names;
    let subjects = roster(view).map(|subject| match view.piece(subject) {
        Some(piece) => Offer {
            value: subject.value(),
            label: format!("{} {} {}", piece.id.name(names), piece.id.faction.name(names), piece.id.number),
            hint: piece.at.map_or_else(|| piece.status.clone(), |at| format!("in {}", names.map.title(at))),
        },
        None => Offer { value: subject.value(), label: subject.name(names), hint: "faction".into() },
    });
    let sections = view.panes.sections.iter().map(|row| Offer {
        value: row.id.value(),
        label: names.map.title(row.id),
        hint: row.ground.clone(),
    });
    subjects.chain(sections).collect()
}

impl Dashboard {
    /// An open log stays, to be narrowed to what is found.
    pub(super) fn open_finder(&mut self) {
        let kind = PromptKind::Choice(offers(&self.view));
        let prompt = Prompt { prompt: "a section, faction or piece".into(), kind, default: None };
        self.dialogs.retain(|dialog| matches!(dialog, Dialog::Account(account) if account.filter.is_some()));
        self.dialogs.push(Dialog::Find(Box::new(Picker::new(prompt))));
    }

    /// Selects what was found, or narrows the open log to it.
    pub(super) fn go_to(&mut self, found: &Value) {
        let focus = SectionId::from_value(found).map(Focus::Section).or(Subject::from_value(found).map(Focus::Subject));
        match focus {
            Some(focus) if self.log_filter().is_some() => return self.narrow_log_to(focus),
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
