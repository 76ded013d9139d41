//! A go of several answers: what is on offer after each, found by giving them on a copy of the game.

use super::fields::{Fields, Source};
use crate::{
    engine::Question,
    form::{Command, FormId, Issued, Moment, print_answer},
};
use itertools::Itertools;
use serde_json::{Map, Value as Json, json};
use std::collections::VecDeque;

/// After more answers than are followed here, the page offers what it did before.
const MOST_FOLLOWED: usize = 100;

/// The question's text and first field after each set of answers, or null where they end the go. A set's key is its
/// answers, sorted, one on a line. Nothing is known of what follows a die.
pub fn stages(question: &Question, source: &Source, fields: &mut Fields) -> Json {
    let form = FormId::Answer(question.label.clone());
    let mut later = Map::new();
    let mut open = VecDeque::from([(source.game.clone(), Vec::new(), fields.add(source, &form))]);
    while let Some((game, given, start)) = open.pop_front() {
        for values in start.into_iter().flat_map(|start| start.ways) {
            let given = given.iter().cloned().chain([print_answer(&values, game.names())]).sorted().collect_vec();
            if later.len() >= MOST_FOLLOWED || later.contains_key(&given.join("\n")) {
                continue;
            }
            let mut game = game.clone();
            let answer = Command::Enter { form: form.clone(), values };
            if game.execute(Issued::by_organizer(Moment::EPOCH), &answer).is_err() || !game.account().1.is_empty() {
                continue;
            }
            let asked = game.questions().iter().find(|again| again.label == question.label);
            let start = asked.and_then(|_| fields.add(&Source { game: &game, ..*source }, &form));
            let next = asked.zip(start.as_ref());
            let next =
                next.map(|(asked, start)| json!({ "title": source.wording.of(&asked.text), "field": start.field }));
            later.insert(given.join("\n"), next.into());
            open.push_back((game, given, start));
        }
    }
    later.into()
}
