//! Where players go by turns and a go begins with a numbered section, digits name that section.

use super::{Action, Dashboard, Dialog};
use crate::{
    form::{FormId, Offer, Pick, Term, Value},
    map::SectionId,
    tui::{
        Key::{Char, Tab},
        keys::Bindings,
    },
};

impl Dashboard {
    /// The open go and its first verb, if a section's number follows that verb and no verb is picked yet.
    pub(super) fn go_by_number(&self) -> Option<(FormId, &'static Term)> {
        let player = self.view.to_go?;
        let question = self.questions().iter().find(|question| question.faction == Some(player))?;
        let form = FormId::Answer(question.label.clone());
        match self.dialogs.last() {
            None | Some(Dialog::Account(_)) => {}
            Some(Dialog::Form(open, picker)) if *open == form && picker.picked().is_empty() => {}
            Some(_) => return None,
        }
        let Value::Term(verb) = self.options_after(&form, &[]).first()?.value else { return None };
        let is_numbered = |offer: &Offer| {
            SectionId::from_value(&offer.value).is_some() && offer.label.starts_with(|c: char| c.is_ascii_digit())
        };
        self.options_after(&form, &[Value::Term(verb)]).iter().any(is_numbered).then_some((form, verb))
    }

    pub(super) fn go_keys(&self, keys: &mut Bindings<Action>) {
        if self.go_by_number().is_none() {
            return;
        }
        for digit in '0'..='9' {
            keys.add(&[Char(digit)], Action::Section(digit), "", "begin the number of the go's section");
        }
        if !self.dialogs.is_empty() {
            keys.add(&[Tab], Action::Focus(self.selection.pane.next()), "", "leave the go open, and change pane");
        }
    }

    /// Opens the list of the go's sections, if there is such a go.
    pub(super) fn open_section(&mut self) {
        if let Some((form, verb)) = self.go_by_number() {
            self.open_form(form, vec![Value::Term(verb)]);
        }
    }

    pub(super) fn begin_section(&mut self, digit: char) {
        self.open_section();
        if let Some(picker) = self.dialogs.last_mut().and_then(Dialog::picker_mut) {
            picker.edit(Char(digit));
        }
    }
}
