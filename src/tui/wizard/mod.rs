//! The guided set-up: questions one by one, then a review in which any answer can be changed.

mod answers;
mod chart;
mod form;
mod review;

pub use form::{Outcome, Plan, loader};

use super::{
    Key,
    canvas::{Canvas, centred},
    keys::Motion,
    map_view::Heading,
    picker::{Caption, Picker},
};
use crate::{
    form::{Halt, Offer, Value},
    game::Detail,
    house::armies::Match,
    names::Named,
    save::Folder,
};
use answers::{Answer, Answers, Place, Replay};
use chart::Chart;
use ratatui::layout::Rect;
use review::{ReviewCursor, Table};

const TITLE: &str = "New campaign";
/// For the typed line and the options, so that the answers so far stay in view.
const PICKER_ROWS: usize = 12;
/// The same under the map, where a list is only an aid, unless it is short enough to show whole.
const ROWS_UNDER_MAP: usize = 4;
const SHORT_LIST: usize = 5;
/// With fewer, the review leaves the map out.
const LEAST_MAP_ROWS: u16 = 12;

pub struct Wizard {
    folder: Folder,
    answers: Answers,
    /// Those that the form has taken so far, in its order.
    used: Vec<Answer>,
    /// The open question. Without one, the review has the keys.
    question: Option<(Place, Picker)>,
    /// Once every question has had an answer.
    review: Option<Finished>,
    chart: Option<Chart>,
}

struct Finished {
    plan: Plan,
    /// What Esc returns to from a change.
    answers: Answers,
    cursor: ReviewCursor,
}

impl Wizard {
    pub fn new(folder: Folder) -> Self {
        let mut wizard =
            Self { folder, answers: Answers::default(), used: Vec::new(), question: None, review: None, chart: None };
        wizard.go_on(None);
        wizard
    }

    pub fn picker(&self) -> Option<&Picker> {
        self.question.as_ref().map(|(_, picker)| picker)
    }

    /// Whether `key` is the set-up's own, before any binding.
    pub fn takes(&self, key: Key) -> bool {
        match self.picker() {
            Some(_) if key == Key::Tab && self.is_on_set() => true,
            Some(picker) => picker.takes(key) || self.is_on_map() && (key == Key::Tab || Heading::of(key).is_some()),
            None => matches!(key, Key::Left | Key::Right | Key::Tab),
        }
    }

    pub fn press(&mut self, key: Key) {
        let is_on_map = self.is_on_map();
        let is_on_set = self.is_on_set();
        match (&mut self.question, &mut self.review, &mut self.chart) {
            (.., Some(chart)) if is_on_set && key == Key::Tab => chart.show_next_start(),
            (Some((_, picker)), _, Some(chart)) if is_on_map && (key == Key::Tab || Heading::of(key).is_some()) => {
                chart.steer(picker, Heading::of(key));
            }
            (Some((_, picker)), ..) => {
                picker.edit(key);
                self.offer_typed();
            }
            (None, Some(review), _) => review.cursor.move_across(key != Key::Left, &Table::of(&self.used)),
            (None, None, _) => {}
        }
    }

    pub fn paste(&mut self, text: &str) {
        if let Some((_, picker)) = &mut self.question {
            picker.paste(text);
            self.offer_typed();
        }
    }

    pub fn move_cursor(&mut self, motion: Motion) {
        match (&mut self.question, &mut self.review) {
            (Some((_, picker)), _) => picker.move_cursor(motion),
            (None, Some(review)) => review.cursor.move_along(motion, &Table::of(&self.used)),
            (None, None) => {}
        }
    }

    /// Whether the open question is for a start, and nothing is typed.
    fn is_on_map(&self) -> bool {
        let is_start =
            |(place, picker): &(Place, Picker)| place.detail() == Some(Detail::Start) && picker.typed() == "";
        self.question.as_ref().is_some_and(is_start)
    }

    fn is_on_set(&self) -> bool {
        self.chart.as_ref().zip(self.picker()).is_some_and(|(chart, picker)| chart.offered_set(picker).is_some())
    }

    /// An army or a colour is found by its other names too, or else taken as it is typed.
    fn offer_typed(&mut self) {
        let (Some((place, picker)), Some(chart)) = (&mut self.question, &self.chart) else { return };
        let Some(detail) = place.detail().filter(|detail| detail.takes_any_text() && picker.typed() != "") else {
            return;
        };
        let offer = |text: &str, hint: &str| {
            let listed = picker.offers().iter().find(|offer| offer.label == text).cloned();
            listed.unwrap_or_else(|| Offer { value: Value::Text(text.into()), label: text.into(), hint: hint.into() })
        };
        let typed = offer(picker.typed(), "as typed");
        let (first, last) = match (chart.rules().info.rule_book)().army(picker.typed()) {
            Match::Is(army) if detail == Detail::Army => (vec![offer(army, "")], vec![typed]),
            Match::Near(army) if detail == Detail::Army => (Vec::new(), vec![typed, offer(army, "")]),
            _ => (Vec::new(), vec![typed]),
        };
        picker.widen(first, last);
    }

    /// What Enter would answer. In the review it opens the selected answer instead.
    pub fn value(&mut self) -> Option<Value> {
        if let Some((_, picker)) = &mut self.question {
            return picker.value();
        }
        let place = self.review.as_ref()?.cursor.selected(&Table::of(&self.used))?.place.clone();
        self.go_on(Some(&place));
        None
    }

    /// The finished set-up, while the review's cursor is on creating it.
    pub fn plan(&self) -> Option<&Plan> {
        let review = self.review.as_ref().filter(|_| self.question.is_none())?;
        review.cursor.selected(&Table::of(&self.used)).is_none().then_some(&review.plan)
    }

    /// Answers the open question. Returns a way out of the set-up that the answer asks for.
    pub fn enter(&mut self, value: Value) -> Option<Outcome> {
        let (place, picker) = self.question.take()?;
        let before = (self.answers.clone(), self.used.clone());
        let label = picker.offers().iter().find(|offer| offer.value == value && value != Value::Skip);
        let words = label.map_or_else(|| value.name(&form::no_names()), |offer| offer.label.clone());
        self.answers.set(Answer { place: place.clone(), prompt: String::new(), value, words });
        let detour = self.go_on(None);
        let refusal = self.question.as_mut().filter(|(again, _)| *again == place);
        let refusal = refusal.and_then(|(_, again)| again.take_error());
        // The question stays as it was, with what is typed in it.
        if detour.is_some() || refusal.is_some() {
            (self.answers, self.used) = before;
            let (_, picker) = self.question.insert((place, picker));
            refusal.into_iter().for_each(|refusal| picker.show_error(refusal));
        }
        detour
    }

    pub fn take_long_error(&mut self) -> Option<String> {
        self.question.as_mut()?.1.take_long_error()
    }

    /// Gives up a change, or else goes back one question. False at the first.
    pub fn back(&mut self) -> bool {
        if let Some(review) = self.review.as_ref().filter(|_| self.question.is_some()) {
            self.answers = review.answers.clone();
            self.go_on(None);
            return true;
        }
        let Some(last) = self.used.iter().rfind(|answer| !answer.place.is_unasked()) else { return false };
        let place = last.place.clone();
        self.review = None;
        self.go_on(Some(&place));
        self.answers.remove(&place);
        true
    }

    /// Runs the form to its next question, or to `again`, or to the review. A refused answer is asked for again.
    fn go_on(&mut self, again: Option<&Place>) -> Option<Outcome> {
        let (mut replay, mut chosen) = (Replay::new(&self.answers, again), None);
        let outcome = form::fill(&self.folder, &mut replay, &mut chosen);
        let Replay { used, next, .. } = replay;
        self.chart = chosen.and_then(|chosen| Chart::of(chosen, self.chart.take()));
        self.used = used;
        self.question = next.map(|(place, prompt)| {
            let mut picker = Picker::new(prompt);
            if place.detail().is_some_and(Detail::takes_any_text) {
                picker.widen(Vec::new(), Vec::new());
            }
            (place, picker)
        });
        match outcome {
            Ok(Outcome::Plan(plan)) => {
                self.answers.keep_only(&self.used);
                let cursor = self.review.take().map(|review| review.cursor).unwrap_or_default();
                self.review = Some(Finished { plan, answers: self.answers.clone(), cursor });
            }
            Ok(detour) => return Some(detour),
            Err(Halt::Paused) => {}
            Err(Halt::Refused(refusal)) => {
                let place = self.used.last()?.place.clone();
                self.go_on(Some(&place));
                self.question.as_mut()?.1.show_error(refusal.to_string());
            }
        }
        None
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let table = Table::of(&self.used);
        let Some(picker) = self.picker() else { return self.draw_review(canvas, area, &table) };
        let caption = Caption::titled(match (self.is_on_map(), self.is_on_set()) {
            (true, _) => "With the arrows, Tab or its id",
            (_, true) => "Tab shows each start",
            _ => TITLE,
        });
        match self.chart.as_ref().filter(|chart| chart.is_asked_about(picker)) {
            Some(chart) => {
                let rows = if picker.offers().len() <= SHORT_LIST { picker.offers().len() + 1 } else { ROWS_UNDER_MAP };
                let under = rows as u16 + 2 + picker.error_rows(area);
                let above = Rect { height: area.height.saturating_sub(under), ..area };
                chart.draw(canvas, above, &table, Some(picker));
                picker.draw(canvas, area, rows, &caption);
            }
            None => {
                let rows = (picker.offers().len() + 4).min(PICKER_ROWS + 2) as u16 + picker.error_rows(area);
                let above = Rect { y: area.y, height: area.height.saturating_sub(rows), ..centred(area, 0) };
                table.draw(canvas, above, None);
                picker.draw(canvas, area, PICKER_ROWS, &caption);
            }
        }
    }

    fn draw_review(&self, canvas: &mut Canvas, area: Rect, table: &Table) {
        let Some(review) = &self.review else { return };
        let needed = u16::try_from(table.height() + 2).unwrap_or(u16::MAX).min(area.height);
        let below = Rect { y: area.y + needed, height: area.height - needed, ..area };
        let title = format!("{TITLE}: check the answers");
        let inside =
            canvas.frame(Rect { height: needed, ..area }, &title, "the arrows select an answer to change", true);
        table.draw(canvas, inside, Some(&review.cursor));
        if let Some(chart) = self.chart.as_ref().filter(|_| below.height >= LEAST_MAP_ROWS) {
            chart.draw(canvas, below, table, None);
        }
    }
}
