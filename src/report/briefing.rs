//! What a faction's briefing adds to the public report.

use super::{
    chapter::Chapter,
    legal::{self, Example},
    pages,
};
use crate::{
    club::{ClubGame, View},
    engine::{Block, EventText, Focus, Page, Question, Viewer, Weight},
    form::{FormId, Refusal},
    names::{FactionId, Named, Subject},
};

pub fn add(page: &mut Page, chapter: &Chapter, view: &View, faction: FactionId) -> Result<(), Refusal> {
    let game = chapter.end.game();
    let viewer = Viewer::Faction(faction);
    let lost = Vec::from_iter(view.lost.iter().filter_map(|lost| lost.text.clone()));
    if !lost.is_empty() {
        page.part("Orders to look at again");
        page.blocks.push(Block::List(lost));
    }
    page.part("Your position");
    page.blocks.extend(game.page(viewer, Focus::Subject(Subject::Faction(faction))).unwrap_or_default().blocks);
    // While the turn is in play, the table of orders says all that their routine events would.
    let telling = |told: &EventText| told.weight > Weight::Routine || (chapter.is_finished() && told.rule.is_some());
    let secrets: Vec<String> = chapter.secrets(viewer)?.into_iter().filter(telling).map(|told| told.text).collect();
    if !secrets.is_empty() {
        page.heading("Known only to you");
        page.blocks.push(Block::List(secrets));
    }
    let given = pages::orders(view, |whose| whose == faction);
    page.listed(&format!("Your {} as they stand", view.info.orders_title.to_lowercase()), given);

    // Once play has moved on, there is nothing left to order.
    if !chapter.is_current() {
        return Ok(());
    }
    let orders =
        view.subjects_of(faction).map(|subject| offer(game, whereabouts(view, subject), &FormId::Order(subject)));
    let asked = view.questions.iter().filter(|question| question.faction == Some(faction));
    let answers = asked.map(|question| offer(game, question.text.clone(), &FormId::Answer(question.label.clone())));
    let offers: Vec<Page> = orders.chain(answers).collect();
    if !offers.is_empty() {
        page.part("What you may do");
        offers.into_iter().for_each(|offer| page.include(offer));
    }
    // A go may come while its player is not looking, so the prices are always there.
    if !view.go_verbs.is_empty() {
        page.part("Prices and rules");
        page.blocks.extend(game.house_page().blocks);
    }
    let form = order_form(game, faction);
    if !form.is_empty() {
        page.part("Your order form");
        page.text("Copy these lines, fill them in, and send them to the organizer.");
        page.blocks.push(Block::Verbatim(form));
    }
    Ok(())
}

/// What a form allows, and how an entry of several words is written.
fn offer(game: &ClubGame, title: String, form: &FormId) -> Page {
    let mut page = Page { title, ..legal::choices(game, form) };
    if let Some(Example { words, fields }) = legal::example(game, form).filter(|example| example.fields.len() > 1) {
        page.text(format!("Write {}. For example: {words}", fields.join(", then ")));
    }
    page
}

fn whereabouts(view: &View, subject: Subject) -> String {
    let at = view.piece(subject).and_then(|piece| piece.at).map(|at| format!(", in {}", view.names.map.title(at)));
    subject.name(&view.names) + &at.unwrap_or_default()
}

/// Lines for `faction` to fill in after the colon, which read back as its orders and answers.
pub fn order_form(game: &ClubGame, faction: FactionId) -> Vec<String> {
    let view = game.view(Viewer::Faction(faction));
    form_lines(&view, &view.questions, faction)
}

pub(super) fn form_lines(view: &View, questions: &[Question], faction: FactionId) -> Vec<String> {
    let names = &view.names;
    let name = faction.name(names);
    let order = |subject: Subject| match (subject, view.piece(subject).and_then(|piece| piece.at)) {
        (Subject::Piece(piece), Some(at)) => format!("{name} {} (in {}):", piece.number, names.map.title(at)),
        (Subject::Piece(piece), None) => format!("{name} {}:", piece.number),
        (Subject::Faction(_), _) if view.has_pieces(faction) => format!("{name} capital:"),
        (Subject::Faction(_), _) => format!("{name}:"),
    };
    let questions = questions.iter().filter(|question| question.faction == Some(faction));
    view.subjects_of(faction).map(order).chain(questions.map(|question| format!("{}:", question.label))).collect()
}
