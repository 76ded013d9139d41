//! The bindings of the panes, with the rule set's own verbs and commands.

use super::{Action, Dashboard, areas::Areas, selection::Pane};
use crate::{
    form::{FormId, Offer, Picks, Prompt, PromptKind, Term, Value},
    names::Subject,
    tui::{
        Key::{BackTab, Char, Down, Enter, Left, Right, Tab, Up},
        keys::Bindings,
        map_view::Heading,
    },
};

impl Dashboard {
    pub(super) fn pane_keys(&self, keys: &mut Bindings<Action>, areas: &Areas) {
        let form = self.selected_form();
        self.enter_key(form.as_ref(), keys);
        if let Some(form) = &form {
            self.verb_keys(form, keys);
        }
        if let Some(form @ FormId::Order(Subject::Faction(_))) = &form {
            self.withheld_verb_keys(form, keys);
        }
        for form in &self.view.forms {
            if let FormId::Action(term @ Term { key: Some(key), .. }) = form
                && self.offers(form)
            {
                keys.add(&[Char(*key)], Action::Fill(form.clone(), None), term.id, term.help);
            }
        }
        let help = "the drawn map: beside the list, in its place, or hidden";
        keys.add_spare(&[Char('v'), Char('M')], Action::Drawn, "map", help);
        if areas.atlas.is_some() && self.selection.pane == Pane::Map {
            for (key, heading) in
                [(Up, Heading::Up), (Down, Heading::Down), (Left, Heading::Left), (Right, Heading::Right)]
            {
                keys.add(&[key], Action::Head(heading), "", "that way on the drawn map");
            }
        }
        keys.add(&[Char('i')], Action::Details, "", "details of the selection, in any pane");
        keys.add(&[Char('L')], Action::LogOfSelection, "", "the log of the selected section, faction or piece");
        self.go_keys(keys);
        let helps = ["the map", "the factions and their pieces", "the orders", "the battles"];
        for ((pane, digit), help) in Pane::ALL.into_iter().zip('1'..).zip(helps) {
            keys.add_spare(&[Char(digit)], Action::Focus(pane), "", help);
        }
        keys.add_spare(&[Tab, Right], Action::Focus(self.selection.pane.next()), "", "the next pane");
        keys.add_spare(&[BackTab, Left], Action::Focus(self.selection.pane.previous()), "", "the pane before");
    }

    fn enter_key(&self, form: Option<&FormId>, keys: &mut Bindings<Action>) {
        let (label, help) = match (self.selection.pane, form) {
            _ if self.enter_answers() => ("answer", "answer what the phase waits for"),
            (Pane::Battles, _) if self.selection.battle.is_none() => return,
            (Pane::Battles, _) => ("sheet", "the battle's sheet"),
            (Pane::Orders, Some(_)) => ("", "choose from all its legal orders"),
            (_, Some(_)) => ("", "details of the selection"),
            (_, None) => ("details", "details of the selection"),
        };
        keys.add(&[Enter], Action::Confirm, label, help);
    }

    /// A key for each word that `form` can begin with now.
    pub(super) fn verb_keys(&self, form: &FormId, keys: &mut Bindings<Action>) {
        for (key, verb) in self.verbs(form) {
            keys.add(&[Char(key)], Action::Fill(form.clone(), Some(Value::Term(verb))), verb.label(), verb.help);
        }
    }

    /// A key that orders another faction must not do something else for this one, so it says why it cannot.
    fn withheld_verb_keys(&self, form: &FormId, keys: &mut Bindings<Action>) {
        let is_factions = |other: &&FormId| matches!(other, FormId::Order(Subject::Faction(_))) && self.offers(other);
        for (key, verb) in self.view.forms.iter().filter(is_factions).flat_map(|other| self.verbs(other)) {
            let action = Action::Fill(form.clone(), Some(Value::Term(verb)));
            keys.add_spare(&[Char(key)], action, "", "why this faction cannot give that order");
        }
    }

    fn verbs(&self, form: &FormId) -> Vec<(char, &'static Term)> {
        let verb = |offer: &Offer| if let Value::Term(term) = offer.value { Some((term.key?, term)) } else { None };
        self.options_after(form, &[]).iter().filter_map(verb).collect()
    }

    /// Those of the field of `form` that follows what is `picked`.
    pub(super) fn options_after(&self, form: &FormId, picked: &[Value]) -> Vec<Offer> {
        let mut picks = Picks::new(picked);
        // It stops at that field, which is all that is wanted.
        let _ = self.forms().fill(form, &mut picks);
        if let Some(Prompt { kind: PromptKind::Choice(offers), .. }) = picks.next { offers } else { Vec::new() }
    }
}
