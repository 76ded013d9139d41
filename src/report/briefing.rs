//! What a faction's briefing adds to the public report.

use super::{chapter::Chapter, legal, pages};
use crate::{
    engine::{Block, FactionId, Focus, FormId, Named, Page, Refusal, Subject, Told, View, Viewer, Weight},
    message,
};

pub fn add(page: &mut Page, chapter: &Chapter, view: &View, faction: FactionId) -> Result<(), Refusal> {
    let (game, viewer) = (chapter.end.game(), Viewer::Faction(faction));
    page.part("Your position");
    page.blocks.extend(game.page(viewer, Focus::Subject(Subject::Faction(faction))).unwrap_or_default().blocks);
    // While the turn is in play, the table of orders says all that their routine events would.
    let telling = |told: &Told| told.weight > Weight::Routine || (chapter.is_finished() && told.rule.is_some());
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
    let orders = view.forms.iter().filter_map(|form| match form {
        FormId::Order(subject) if subject.faction() == faction => Some((whereabouts(view, *subject), form.clone())),
        _ => None,
    });
    let asked = view.questions.iter().filter(|question| question.faction == Some(faction));
    let answers = asked.map(|question| (question.text.clone(), FormId::Answer(question.label.clone())));
    let forms: Vec<(String, FormId)> = orders.chain(answers).collect();
    if !forms.is_empty() {
        page.part("What you may do");
    }
    for (title, form) in forms {
        page.heading(title);
        page.blocks.extend(legal::choices(game, &form).blocks);
    }
    let form = message::order_form(game, faction);
    if !form.is_empty() {
        page.part("Your order form");
        page.text("Copy these lines, fill them in, and send them to the organizer.");
        page.blocks.push(Block::Verbatim(form));
    }
    Ok(())
}

fn whereabouts(view: &View, subject: Subject) -> String {
    let at = view.piece(subject).and_then(|piece| piece.at).map(|at| format!(", in {}", view.names.map.title(at)));
    subject.name(&view.names) + &at.unwrap_or_default()
}
