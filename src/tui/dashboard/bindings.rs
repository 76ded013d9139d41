//! The one table of the dashboard's keys: those of the panes or the open dialog, then the common ones. It feeds
//! dispatch, the footer and help. A letter or a sign in the panes comes from the keymap, since users may move it.

use super::{
    Action, Dashboard, Dialog, EventList, Menu, OnEnter,
    dialogs::{Editable, handout::Handout, inbox::LineEdit},
    going_on::TAKE,
    house::OVERRULE,
    layout::Areas,
    selection::Pane,
};
use crate::{
    engine::Focus,
    form::{Actor, ClubCommand, Command, FormId, Offer, Term, Value},
    names::Subject,
    tui::{
        Key::{self, BackTab, Char, Delete, Enter, Esc, Left, Right, Tab},
        config::Shortcut,
        keys::Bindings,
        map_view::Heading,
    },
};
use itertools::Itertools;

fn enter(keys: &mut Bindings<Action>, label: &'static str, help: &'static str) {
    keys.add(&[Enter], Action::Confirm, label, help);
}

impl Dashboard {
    pub(super) fn bindings(&self, areas: &Areas) -> Bindings<Action> {
        self.bindings_in(self.dialogs.last(), areas).without(|key| self.takes_as_text(key))
    }

    /// Those of `dialog`, or else of the panes, before text takes any.
    pub(super) fn bindings_in(&self, dialog: Option<&Dialog>, areas: &Areas) -> Bindings<Action> {
        let mut keys = Bindings::new();
        match dialog {
            None => self.pane_keys(&mut keys, areas),
            Some(dialog) => self.dialog_keys(dialog, &mut keys),
        }
        if !dialog.is_some_and(Dialog::holds_input) {
            self.common_keys(&mut keys);
        }
        keys.motions(Action::Move);
        if self.user.organizes() && self.past.is_none() {
            let label = if matches!(dialog, Some(Dialog::Inbox(_))) { "" } else { "undo" };
            self.bind(&mut keys, Shortcut::Undo, Action::Undo, label, "undo, also across phases, turns and restarts");
            self.bind(&mut keys, Shortcut::Redo, Action::Redo, "", "redo");
        }
        self.bind(&mut keys, Shortcut::Help, Action::Help, "help", "this help");
        self.bind(&mut keys, Shortcut::Quit, Action::Quit, "quit", "quit; every change is saved already");
        keys
    }

    /// Binds the user's keys for `shortcut`.
    fn bind(
        &self,
        keys: &mut Bindings<Action>,
        shortcut: Shortcut,
        action: Action,
        label: &'static str,
        help: impl Into<String>,
    ) {
        keys.add_named(shortcut.name(), &self.keymap.keys(shortcut), action, label, help);
    }

    fn bind_verb(
        &self,
        keys: &mut Bindings<Action>,
        verb: &'static Term,
        action: Action,
        label: &'static str,
        help: impl Into<String>,
    ) {
        keys.add_named(verb.id, &self.keymap.verb_keys(self.view.info, verb), action, label, help);
    }

    pub(super) fn takes_as_text(&self, key: Key) -> bool {
        !(key == TAKE && self.guards_enter() || self.is_winner_key(key))
            && self.dialogs.last().is_some_and(|dialog| dialog.takes(key))
    }

    fn pane_keys(&self, keys: &mut Bindings<Action>, areas: &Areas) {
        let form = self.selected_form();
        self.enter_key(form.as_ref(), keys);
        if let Some(form) = &form {
            self.verb_keys(form, keys);
        }
        if let Some(form @ FormId::Order(Subject::Faction(_))) = &form {
            self.withheld_verb_keys(form, keys);
        }
        for form in &self.view.forms {
            if let FormId::Action(term) = form
                && self.offers(form)
            {
                self.bind_verb(keys, term, Action::Fill(form.clone(), None), term.id, term.help);
            }
        }
        if self.enter_answers() {
            self.defaults_key(keys);
            self.whole_set_up_key(keys);
        }
        let help = "the drawn map: beside the list, in its place, or hidden";
        self.bind(keys, Shortcut::Map, Action::ToggleMap, "map", help);
        let roomy = |label| if areas.details.is_empty() { "" } else { label };
        let label = if self.whole_screen { "all panes" } else { roomy("enlarge") };
        self.bind(keys, Shortcut::WholeScreen, Action::WholeScreen, label, "this pane on the whole screen, and back");
        if areas.map_view.is_some() {
            self.bind(keys, Shortcut::ZoomIn, Action::Zoom(1), roomy("zoom"), "zoom in on the drawn map");
            self.bind(keys, Shortcut::ZoomOut, Action::Zoom(-1), "", "zoom out");
        }
        if areas.map_view.is_some() && self.selection.pane == Pane::Map {
            for (key, heading) in Heading::ARROWS {
                keys.add(&[key], Action::Head(heading), "", "that way on the drawn map");
            }
        }
        if let Some(at) = self.selection.section.filter(|_| self.selection.pane == Pane::Map) {
            self.editing_keys(Editable::Section(at), keys);
        }
        self.bind(keys, Shortcut::Details, Action::Details, "", "details of the selection, in any pane");
        let help = "the log of the selected section, faction or piece";
        self.bind(keys, Shortcut::LogOfSelection, Action::LogOfSelection, "", help);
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
        enter(keys, label, help);
    }

    /// A key for each word that `form` can begin with now.
    fn verb_keys(&self, form: &FormId, keys: &mut Bindings<Action>) {
        for (verb, hint) in self.verbs(form) {
            self.bind_verb(keys, verb, Action::Fill(form.clone(), Some(Value::Term(verb))), verb.label(), hint);
        }
    }

    /// Verbs that only other factions have now stay bound, and explain why this faction cannot use them.
    fn withheld_verb_keys(&self, form: &FormId, keys: &mut Bindings<Action>) {
        let is_factions = |other: &&FormId| matches!(other, FormId::Order(Subject::Faction(_))) && self.offers(other);
        let all = self.view.forms.iter().filter(is_factions).flat_map(|other| self.verbs(other));
        let own = self.verbs(form);
        for (verb, _) in all.unique_by(|(verb, _)| verb.id).filter(|(verb, _)| own.iter().all(|(own, _)| own != verb)) {
            let action = Action::Fill(form.clone(), Some(Value::Term(verb)));
            self.bind_verb(keys, verb, action, "", "why this faction cannot give that order");
        }
    }

    fn verbs(&self, form: &FormId) -> Vec<(&'static Term, String)> {
        let verb = |offer: &Offer| {
            if let Value::Term(term) = offer.value { term.key.map(|_| (term, offer.hint.clone())) } else { None }
        };
        self.options_after(form, &[]).iter().filter_map(verb).collect()
    }

    fn dialog_keys(&self, dialog: &Dialog, keys: &mut Bindings<Action>) {
        match dialog {
            Dialog::Page(_, OnEnter::Close) => enter(keys, "", "close"),
            Dialog::Page(_, OnEnter::CloseOr(shown)) => {
                self.editing_keys(*shown, keys);
                enter(keys, "", "close");
            }
            Dialog::Page(_, OnEnter::Ask(_)) => enter(keys, "go on", "go on to do what this page says"),
            Dialog::Page(_, OnEnter::Send(Command::Step) | OnEnter::RunOn) if self.why_enter_waits().is_some() => {
                self.no_orders_keys(keys)
            }
            Dialog::Page(_, OnEnter::Send(_) | OnEnter::RunOn) => enter(keys, "do it", "do what this page says"),
            Dialog::Page(_, OnEnter::Post) => enter(keys, "send it", "send it to the club's Discord channel"),
            Dialog::Page(_, OnEnter::Undo) => enter(keys, "undo it", "take it back"),
            Dialog::Page(_, OnEnter::Fill(form)) => {
                self.verb_keys(form, keys);
                enter(keys, "", "choose from all that can be entered");
            }
            Dialog::Correction(_, preview) => {
                enter(keys, "correct it", "make the correction");
                if let Some(awaited) = preview.awaited() {
                    let help = "type what the replay waits for, and continue";
                    keys.add(&[Char('a')], Action::Menu(Menu::Supply(awaited.clone())), "answer", help);
                }
                if preview.could_take_defaults() {
                    let help = "give the new questions their defaults, and replay on";
                    keys.add(&[Char('d')], Action::Defaults, "take defaults", help);
                }
            }
            Dialog::Inbox(inbox) if inbox.is_editing() => enter(keys, "read it", "read the line again"),
            Dialog::Inbox(inbox) => self.inbox_keys(inbox.has_offer(), keys),
            Dialog::Handout(handout) => self.handout_keys(handout, keys),
            Dialog::EventList(events) => self.event_list_keys(events, keys),
            Dialog::Awaited(list) => self.awaited_keys(list.cursor, keys),
            Dialog::Form(_, picker) | Dialog::Menu(_, picker) => {
                self.going_on_keys(keys);
                self.winner_keys(keys);
                self.go_keys(keys);
                picker.bind_hotkeys(keys, Action::Pick);
                keys.add_spare(&[Enter], Action::Confirm, "ok", "enter the selected option, or what is typed");
            }
            Dialog::Find(_) => enter(keys, "go there", "select it"),
            Dialog::CommandLine(_) => {
                enter(keys, "run", "run the command");
                keys.add(&[Tab], Action::Complete, "complete", "complete the word");
            }
        }
        let is_asking = matches!(dialog, Dialog::Form(FormId::Answer(_), _) | Dialog::Awaited(_))
            || matches!(dialog, Dialog::EventList(events) if events.filter.is_none());
        if is_asking {
            self.whole_set_up_key(keys);
        }
        if let Dialog::Page(pager, _) = dialog
            && let Some(Focus::Battle(battle)) = pager.about
        {
            let help = "this sheet, for the clipboard or a file";
            self.bind(keys, Shortcut::Report, Action::Sheet(battle), "to post", help);
        }
        let label = if dialog.previews_change() || dialog.holds_input() { "cancel" } else { "close" };
        keys.add(&[Esc], Action::Cancel, label, "close this, and change nothing");
    }

    fn defaults_key(&self, keys: &mut Bindings<Action>) {
        if self.offers_defaults() {
            keys.add_spare(&[Char('d')], Action::Defaults, "defaults", "give the open questions their defaults");
        }
    }

    fn whole_set_up_key(&self, keys: &mut Bindings<Action>) {
        if self.offers_whole_set_up() {
            keys.add(&[Char('*')], Action::WholeSetUp, "all the rest", "the program makes all the set-up's choices");
        }
    }

    fn editing_keys(&self, shown: Editable, keys: &mut Bindings<Action>) {
        match shown {
            _ if !self.offers(&OVERRULE) => {}
            Editable::Section(at) => {
                let help = "change its worth, tags, rule or mission";
                self.bind(keys, Shortcut::ChangeSection, Action::EditSection(at), "change", help);
            }
            Editable::House => {
                keys.add(&[Char('f')], Action::WriteHouse, "write to a file", "write the rules to a file, to edit");
                let help = "read the club's rules from a file, and see what differs first";
                keys.add(&[Char('r')], Action::Menu(Menu::HouseFile), "replace from a file", help);
            }
        }
    }

    fn inbox_keys(&self, has_offer: bool, keys: &mut Bindings<Action>) {
        if self.pasted.as_ref().is_some_and(|pasted| !pasted.keys.is_empty()) {
            keys.add_replay(Action::Replay);
        }
        enter(keys, "give", "give the orders that were read; one undo takes them all back");
        if has_offer {
            let help = "accept the suggested order for this line";
            keys.add(&[Char('y')], Action::EditLine(LineEdit::Accept), "accept", help);
        }
        keys.add(&[Char('e')], Action::EditLine(LineEdit::Edit), "edit", "fix the selected line");
        if self.user.organizes() {
            keys.add(&[Char('f')], Action::Menu(Menu::Sender), "from", "say which faction sent the selected message");
        }
        keys.add(&[Tab], Action::EditLine(LineEdit::NextRefusal), "refused", "to the next refused line");
        keys.add(&[Char('x'), Delete], Action::EditLine(LineEdit::Drop), "drop", "drop the selected line");
        keys.add(&[Char('a')], Action::EditLine(LineEdit::Add), "add", "type a line below it");
    }

    fn handout_keys(&self, handout: &Handout, keys: &mut Bindings<Action>) {
        if handout.is_text() {
            keys.add(&[Char('c')], Action::Copy, "copy", "send it to your terminal's clipboard");
        }
        if self.user.organizes() {
            keys.add(&[Char('f')], Action::Write, "file", "write it to a file");
        }
        if handout.report.is_some() {
            keys.add(&[Tab], Action::NextFormat, "format", "the next format; the one that you use is remembered");
            let help = "another turn, a briefing or the map";
            self.bind(keys, Shortcut::Report, Action::Menu(Menu::Report), "another", help);
        }
        enter(keys, "", "close");
    }

    fn event_list_keys(&self, events: &EventList, keys: &mut Bindings<Action>) {
        enter(keys, if self.asks() { "answer" } else { "go on" }, "go on");
        keys.add(&[Char('w')], Action::Why, "why", "the rule behind the selected event");
        if events.filter.is_none() {
            self.defaults_key(keys);
        }
        self.go_keys(keys);
        if events.filter.is_some() {
            let help = "only the events with these words";
            self.bind(keys, Shortcut::Find, Action::Menu(Menu::Search), "search", help);
            keys.add(&[Char('f')], Action::Find, "filter", "only the events of a faction, section or piece");
        }
    }

    fn awaited_keys(&self, cursor: usize, keys: &mut Bindings<Action>) {
        enter(keys, "answer", "answer the selected one");
        if self.is_throw(cursor) {
            for digit in '1'..='9' {
                keys.add(&[Char(digit)], Action::Throw(digit), "", "begin to type the throw");
            }
        }
        if !self.view.questions.is_empty() {
            keys.add(&[Char('d')], Action::Defaults, "all defaults", "give all listed questions their defaults");
            keys.add(&[Char('w')], Action::Why, "why", "the rule behind the selected question");
        }
    }

    fn common_keys(&self, keys: &mut Bindings<Action>) {
        let in_play = self.past.is_none() && self.view.winners.is_none();
        let tools = |keys: &mut Bindings<Action>| {
            if in_play {
                self.entering_keys(keys);
            }
            self.reading_keys(keys);
            self.history_keys(keys);
        };
        // A dialog's footer is for its own keys.
        if self.dialogs.is_empty() {
            tools(keys)
        } else {
            keys.unlabelled(tools)
        }
        if in_play {
            self.turn_keys(keys);
        }
    }

    fn entering_keys(&self, keys: &mut Bindings<Action>) {
        if self.confirmable().next().is_some() {
            self.bind(keys, Shortcut::Confirm, Action::Menu(Menu::Confirm), "confirm", "confirm a proposal");
        }
        if !self.view.club.proposals.is_empty() {
            let help = "decline a proposal, or take your own back";
            self.bind(keys, Shortcut::Decline, Action::Menu(Menu::Decline), "", help);
        }
        if self.user.actor != Actor::Spectator {
            let help = "paste or type messages; pasting works without it too";
            self.bind(keys, Shortcut::Paste, Action::Paste, "paste", help);
        }
        if self.user.organizes() {
            let help = "deadlines, announcements, stories, players, overrulings, the seal";
            self.bind(keys, Shortcut::Organize, Action::Menu(Menu::Organize), "organize", help);
        }
    }

    fn reading_keys(&self, keys: &mut Bindings<Action>) {
        let help = "the report to post now; from there, any other, a briefing or the map";
        self.bind(keys, Shortcut::Report, Action::Report, "report", help);
        if self.user.organizes() && self.past.is_none() {
            self.bind(keys, Shortcut::Post, Action::Post, "", "write all that is to be posted, and offer to send it");
        }
        let help = "type a command, or an action's name; Tab completes, `end` ends the campaign";
        self.bind(keys, Shortcut::Command, Action::CommandLine, "command", help);
        self.bind(keys, Shortcut::Find, Action::Find, "find", "find a section, faction or piece");
        if self.view.winners.is_none() {
            let help = "what the pending orders may lead to, by the odds";
            self.bind(keys, Shortcut::Forecast, Action::Forecast, "forecast", help);
        }
        let help = "who you are waiting for, ready to paste";
        self.bind(keys, Shortcut::Waiting, Action::Menu(Menu::Reminder), "waiting", help);
        self.bind(keys, Shortcut::Standings, Action::Standings, "standings", "the standings");
        let help = "all that has happened; w there shows the rule behind an event";
        self.bind(keys, Shortcut::Log, Action::Log, "log", help);
        self.bind(keys, Shortcut::Club, Action::Club, "", "time and people: deadlines, players and the games' dates");
        self.bind(keys, Shortcut::House, Action::House, "", "the rules in force, with the club's house rules");
        if !self.receipts.is_empty() {
            self.bind(keys, Shortcut::Receipts, Action::Menu(Menu::Receipt), "", "the receipts for the last messages");
        }
    }

    fn history_keys(&self, keys: &mut Bindings<Action>) {
        let in_past = |label| if self.past.is_some() { label } else { "" };
        self.bind(keys, Shortcut::LookBack, Action::Phases, "", "look back at any earlier turn and phase");
        self.bind(keys, Shortcut::Earlier, Action::Earlier, in_past("earlier"), "look at the phase before");
        if self.past.is_some() {
            self.bind(keys, Shortcut::Later, Action::Later, "later", "look at the phase after");
            keys.add_spare(&[Esc], Action::Present, "present", "back to the present");
        }
        if self.user.organizes() {
            let help = "correct an old order or result, and replay what followed";
            self.bind(keys, Shortcut::Correct, Action::Correct, in_past("correct"), help);
        }
    }

    /// The organizer moves the turn on, and a general says when it may be.
    fn turn_keys(&self, keys: &mut Bindings<Action>) {
        match self.user.actor {
            Actor::Organizer => {
                self.bind(keys, Shortcut::Dice, Action::Fill(FormId::Roll, None), "", "enter dice thrown by hand");
                let is_under_way = matches!(
                    self.dialogs.last(),
                    Some(Dialog::Page(_, OnEnter::Send(_) | OnEnter::RunOn) | Dialog::Awaited(_))
                );
                let label = if is_under_way { "" } else { "run on" };
                let help = "run on until somebody must decide or play: says where it will stop first";
                self.bind(keys, Shortcut::RunOn, Action::RunOn, label, help);
                self.bind(keys, Shortcut::Next, Action::Next, "", "the next phase only: says what will happen first");
            }
            Actor::Faction(own) => {
                let is_ready = self.view.club.ready.contains(&own);
                let (command, label) =
                    if is_ready { (ClubCommand::Unready, "not ready") } else { (ClubCommand::Ready, "ready") };
                let action = Action::Fill(FormId::Club(command), Some(Value::Faction(own)));
                let help = "tell the organizer whether you are done with this phase";
                self.bind(keys, Shortcut::Next, action, label, help);
            }
            Actor::Spectator => {}
        }
    }

    fn go_keys(&self, keys: &mut Bindings<Action>) {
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

    fn going_on_keys(&self, keys: &mut Bindings<Action>) {
        if self.guards_enter() {
            keys.add(&[TAKE], Action::Confirm, "take it", "take the selected option");
            keys.add(&[Enter], Action::ExplainEnter, "", "nothing yet, so that no choice is made by accident");
        }
        if let Some(Dialog::Form(FormId::Answer(_), _)) = self.dialogs.last() {
            for key in self.keys_that_go_on() {
                if let Char(letter) = key {
                    keys.add(&[key], Action::PointAt(letter), "", "select its option, if it has one");
                }
            }
        }
    }

    fn no_orders_keys(&self, keys: &mut Bindings<Action>) {
        let label = if self.view.is_open_for_games() { "go on without games" } else { "go on without orders" };
        keys.add(&[Char('y')], Action::Confirm, label, "end the phase, though nothing is entered");
        keys.add(&[Enter], Action::ExplainEnter, "", "nothing, so that the phase does not end by accident");
    }
}
