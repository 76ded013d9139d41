//! A win in two keys: the verb's, and the side's number. Only `+` leads on to the rest of the result's form.

use super::{Action, Dashboard, Dialog};
use crate::{
    engine::Verdict,
    form::{FormId, Pick, Value},
    tui::{
        Key::{self, Char},
        keys::Bindings,
        picker::Picker,
    },
};
use itertools::Itertools;

const MORE: Key = Char('+');

pub fn asks_who_won(form: &FormId, picker: &Picker) -> bool {
    matches!(form, FormId::Result(_)) && picker.picked() == [Verdict::Winner.value()]
}

impl Dashboard {
    /// The open picker, if it asks who won.
    pub(super) fn winner_picker(&self) -> Option<(&FormId, &Picker)> {
        match self.dialogs.last()? {
            Dialog::Form(form, picker) if asks_who_won(form, picker) => Some((form, picker)),
            _ => None,
        }
    }

    /// Each side's key, with its value and label. There are none once a name is begun, or where one begins with a digit.
    fn numbered_sides(&self) -> Vec<(char, Value, String)> {
        let Some((_, picker)) = self.winner_picker().filter(|(_, picker)| picker.typed().is_empty()) else {
            return Vec::new();
        };
        if picker.offers().iter().any(|side| side.label.starts_with(|c: char| c.is_ascii_digit())) {
            return Vec::new();
        }
        let sides = ('1'..='9').zip(picker.offers());
        sides.map(|(key, side)| (key, side.value.clone(), side.label.clone())).collect()
    }

    pub(super) fn is_winner_key(&self, key: Key) -> bool {
        key == MORE && self.winner_picker().is_some() || self.numbered_sides().iter().any(|side| key == Char(side.0))
    }

    pub(super) fn winner_keys(&self, keys: &mut Bindings<Action>) {
        for (key, side, label) in self.numbered_sides() {
            keys.add(&[Char(key)], Action::Pick(side), "", format!("a plain win for {label}"));
        }
        if self.winner_picker().is_some() {
            keys.add(&[MORE], Action::WinnerAndMore, "more", "the selected side won, and there is more to tell");
        }
    }

    /// What stands above the list of sides: "Press 1 if R2 won, 2 if B1 won", and what + adds.
    pub(super) fn winner_hint(&self) -> String {
        let Some((form, picker)) = self.winner_picker() else { return String::new() };
        let keys = self.numbered_sides().iter().map(|(key, _, label)| format!("{key} if {label} won")).join(", ");
        let keys = if keys.is_empty() { keys } else { format!("Press {keys}. ") };
        let mut picked = picker.picked().iter().chain(picker.highlighted()).cloned().collect_vec();
        let mut more = Vec::new();
        while let [nothing, others @ ..] = &self.options_after(form, &picked)[..]
            && nothing.value == Value::Skip
        {
            more.extend(others.iter().map(|other| match other.value {
                Value::Term(term) => term.help.to_owned(),
                _ => other.label.clone(),
            }));
            picked.push(Value::Skip);
        }
        if more.is_empty() {
            keys
        } else {
            format!("{keys}Or select the winner and press + to add: {}.", more.join("; "))
        }
    }

    /// Enters the winner, and leaves empty all that may be.
    pub(super) fn pick_plain_winner(&mut self, winner: Value) {
        let Some((form, picker)) = self.winner_picker() else { return };
        let mut values = vec![winner];
        let may_be_empty = |values: &[Value]| {
            let offers = self.options_after(form, &[picker.picked(), values].concat());
            offers.first().is_some_and(|offer| offer.value == Value::Skip)
        };
        while may_be_empty(&values) {
            values.push(Value::Skip);
        }
        self.enter_in_form(values);
    }

    pub(super) fn pick_winner_and_more(&mut self) {
        if let Some(winner) = self.dialogs.last_mut().and_then(Dialog::picker_mut).and_then(Picker::value) {
            self.pick_in_form(winner);
        }
    }
}
