//! A win in two keys: the verb's, and the side's number. Only `+` leads on to the rest of the result's form.
//! A game that nobody announced takes a number for each field.

use super::{Action, Dashboard, Dialog};
use crate::{
    engine::Verdict,
    form::{FormId, Offer, Pick, Value},
    tui::{
        Key::{self, Char},
        keys::Bindings,
        picker::Picker,
    },
};
use itertools::Itertools;
use std::ops::RangeInclusive;

const MORE: Key = Char('+');
const DIGITS: RangeInclusive<char> = '1'..='9';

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

    /// Each option's key, with its value and label. There are none once a name is begun, or where one begins with a digit.
    pub(super) fn numbered_options(&self) -> Vec<(char, Value, String)> {
        let Some(Dialog::Form(form, picker)) = self.dialogs.last() else { return Vec::new() };
        let has_digits = picker.offers().iter().any(|offer| offer.label.starts_with(|c: char| c.is_ascii_digit()));
        if !(asks_who_won(form, picker) || form.records_game()) || !picker.typed().is_empty() || has_digits {
            return Vec::new();
        }
        let numbered = |(place, offer): (usize, &Offer)| {
            let place = match offer.value {
                // A player has the same number in every list, so either all have one or none.
                Value::Faction(_) if form.records_game() && self.view.names.factions.len() > DIGITS.count() => None,
                Value::Faction(faction) if form.records_game() => Some(faction.index()),
                _ => Some(place),
            };
            Some((DIGITS.clone().nth(place?)?, offer.value.clone(), offer.label.clone()))
        };
        picker.offers().iter().filter(|offer| offer.value != Value::Skip).enumerate().filter_map(numbered).collect()
    }

    pub(super) fn is_winner_key(&self, key: Key) -> bool {
        key == MORE && self.winner_picker().is_some() || self.numbered_options().iter().any(|side| key == Char(side.0))
    }

    pub(super) fn winner_keys(&self, keys: &mut Bindings<Action>) {
        for (key, value, label) in self.numbered_options() {
            let help = if self.winner_picker().is_some() { format!("a plain win for {label}") } else { label };
            keys.add(&[Char(key)], Action::Pick(value), "", help);
        }
        if self.winner_picker().is_some() {
            keys.add(&[MORE], Action::WinnerAndMore, "more", "the selected side won, and there is more to tell");
        }
    }

    /// What stands above the list of sides: "Press 1 if R2 won, 2 if B1 won", and what + adds.
    pub(super) fn winner_hint(&self) -> String {
        let Some((form, picker)) = self.winner_picker() else { return String::new() };
        let keys = self.numbered_options().iter().map(|(key, _, label)| format!("{key} if {label} won")).join(", ");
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
        if let Some(winner) = self.picker_mut().and_then(Picker::value) {
            self.pick_in_form(winner);
        }
    }
}
