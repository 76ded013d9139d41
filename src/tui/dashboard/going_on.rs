//! `n`, `N` and Enter only go on. However often they are pressed, they choose nothing for a player, and close no orders
//! while none is given. Each of those takes another key.

use super::{Action, Dashboard, Dialog, awaited::WORD};
use crate::{
    form::{FormId, Value},
    tui::{
        Key::{self, Char, Enter},
        config::Shortcut,
    },
};

/// Takes the selected option while Enter does not.
pub const TAKE: Key = Char(' ');

impl Dashboard {
    pub(super) fn keys_that_go_on(&self) -> Vec<Key> {
        [Shortcut::Next, Shortcut::RunOn].map(|shortcut| self.keymap.keys(shortcut)).concat()
    }

    /// Whether a form is open in which Enter takes nothing. Dice and a blank word have no default, so they need no such care.
    pub(super) fn guards_enter(&self) -> bool {
        let Some(Dialog::Form(form, picker)) = self.dialogs.last() else { return false };
        // Each of these lists follows one like it, so an Enter too many would name a loser or pass a go.
        let names_player = form.records_game() && matches!(picker.highlighted(), Some(Value::Faction(_)));
        let begins_go = self.is_go(form) && picker.picked().is_empty();
        picker.is_untouched() && (names_player || begins_go)
            || self.going_on && *form != FormId::Roll && !(*form == WORD && picker.typed().is_empty())
    }

    /// After `n`, or a key that the open form does not know, Enter is probably not meant for that form.
    pub(super) fn note_pressed(&mut self, key: Key, action: Option<&Action>) {
        self.going_on = match (key, action) {
            (Enter, _) => self.going_on,
            (_, None) => self.going_on || matches!(self.dialogs.last(), Some(Dialog::Form(..))),
            (_, Some(Action::Pick(_))) => false,
            (_, Some(Action::Next | Action::RunOn)) => true,
            _ => self.keys_that_go_on().contains(&key),
        };
    }

    /// An `n` narrows a list like any letter, but only a second letter shows that a name was meant.
    pub(super) fn note_typed(&mut self, key: Key) {
        self.going_on = self.keys_that_go_on().contains(&key)
            && matches!(self.dialogs.last(), Some(Dialog::Form(form, picker))
                if picker.typed().chars().all(|c| self.keys_that_go_on().contains(&Char(c)))
                    && (!picker.is_free_text() || matches!(form, FormId::Answer(_)) || *form == WORD));
    }

    pub(super) fn point_at(&mut self, key: char) {
        if let Some(picker) = self.picker_mut() {
            picker.point_at_hotkey(key);
        }
    }

    pub(super) fn explain_enter(&mut self) {
        let is_for_games = self.view.is_open_for_games();
        match self.picker_mut() {
            Some(picker) => {
                picker.clear();
                picker.show_error("nothing is chosen yet: Space takes the selected one, or choose another".into());
            }
            None if is_for_games => self.refuse("Press y to go on, or Esc to record games first."),
            None => self.refuse("Press y to go on, or Esc to give orders first."),
        }
    }

    /// Why Enter does not end the phase, if nothing that it is for has been entered.
    pub(super) fn why_enter_waits(&self) -> Option<String> {
        let view = &self.view;
        if view.is_open_for_games() {
            let lacks_results = view.panes.battles.len() == view.panes.to_play.len();
            return lacks_results.then(|| "No game has a result yet. Press y to go on without any.".into());
        }
        let without = view.info.without_orders;
        self.lacks_all_orders()
            .then(|| format!("Nobody has given an order yet. Press y to go on without any. {without}"))
    }

    /// Whether orders are awaited, and not one has been given. A stand-in's order and a forced one do not count.
    fn lacks_all_orders(&self) -> bool {
        let view = &self.view;
        let mut given = view.panes.orders.iter().filter(|line| line.order.is_some()).map(|line| line.subject);
        view.owed_orders().next().is_some()
            && !given.any(|subject| {
                view.forms.contains(&FormId::Order(subject)) && !view.club.absent.contains_key(&subject.faction())
            })
    }
}
