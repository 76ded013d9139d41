//! The page on which a general taps out orders. Its script knows no rule: all that it offers is data from here.

mod fields;
mod goes;

use super::{Wording, briefing::form_lines, format::Script, pages};
use crate::{
    club::View,
    engine::{BEAT, Block, DREW, Page, Question, Viewer},
    form::{FormId, Pick, Refusal, Term},
    game::long_name,
    history::Campaign,
    map::SectionId,
    message::stamp,
    names::{FactionId, Named, Subject},
    picture::{ClubPicture, MapPainter},
};
use fields::{Fields, Source};
use itertools::Itertools;
use serde_json::{Value as Json, json};

/// The name of the public order page, on the site and as an attachment.
pub const ORDER_PAGE: &str = "orders.html";

/// The public order page, as one file that needs no other.
pub fn order_page(campaign: &Campaign, picture: Option<&ClubPicture>) -> Result<String, Refusal> {
    with_menu(campaign, picture, Vec::new())
}

pub(super) fn with_menu(
    campaign: &Campaign,
    picture: Option<&ClubPicture>,
    menu: Vec<Block>,
) -> Result<String, Refusal> {
    let game = campaign.game();
    let view = game.view(Viewer::Public);
    let painter = MapPainter::of(campaign).on(picture).without_ornament();
    let mut page = Page { blocks: menu, ..Page::new(format!("{}: orders", campaign.name)) };
    page.aside(format!("{}.", pages::standing(&view)));
    page.blocks.push(Block::Picture(painter.map_svg(campaign, game.turn(), Viewer::Public)?));
    page.part("Order forms");
    let questions = questions(campaign, &view);
    let forms = view.names.faction_ids().map(|faction| (faction, form_lines(&view, &questions, faction)));
    let forms = forms.filter(|(_, lines)| !lines.is_empty()).collect_vec();
    page.text(match forms.is_empty() {
        true => "There is nothing to order here just now.",
        false => "Copy your lines, fill them in after the colons, and send them to the organizer.",
    });
    for (faction, lines) in forms {
        page.heading(faction.name(&view.names));
        page.blocks
            .push(Block::Verbatim([vec![stamp::first_line(campaign)], lines, vec![stamp::LAST_LINE.into()]].concat()));
    }
    Ok(script(campaign, None, &painter).write(&page))
}

/// What makes an order page of any page that has `painter`'s map. With a `reader`, it holds that faction's secrets.
pub(super) fn script(campaign: &Campaign, reader: Option<FactionId>, painter: &MapPainter) -> Script {
    let viewer = reader.map_or(Viewer::Public, Viewer::Faction);
    let view = campaign.game().view(viewer);
    let wording = Wording::new(campaign.game().club(), &view);
    let questions = questions(campaign, &view);
    let source =
        Source { game: &campaign.game().redacted(viewer), view: &view, wording: &wording, questions: &questions };
    let mut fields = Fields::default();
    let readers = view.panes.factions.iter().filter(|it| reader.map_or(!it.out, |reader| reader == it.id));
    let factions = readers.map(|faction| faction_data(faction.id, &source, &mut fields)).collect_vec();
    let data = json!({
        "campaign": campaign.name,
        "standing": pages::standing(&view),
        "mark": campaign.mark(),
        "turn": view.turn,
        "firstLine": stamp::first_line(campaign),
        "lastLine": stamp::LAST_LINE,
        "isBriefing": reader.is_some(),
        "map": painter.places(),
        "factions": factions,
        "forms": fields,
    });
    Script { code: include_str!("orders.js"), style: include_str!("orders.css"), data }
}

/// The open questions that the view's reader may see. While any order is secret, a question might tell of it.
fn questions(campaign: &Campaign, view: &View) -> Vec<Question> {
    let game = campaign.game();
    match view.viewer {
        Viewer::Public if game.hidden_orders(Viewer::Public).is_empty() => {
            game.questions().iter().filter(|question| !question.secret).cloned().collect()
        }
        _ => view.questions.clone(),
    }
}

fn faction_data(faction: FactionId, source: &Source, fields: &mut Fields) -> Json {
    let view = source.view;
    let asked = source.questions.iter().filter(|question| question.faction == Some(faction)).collect_vec();
    let mut tasks = view.subjects_of(faction).filter_map(|subject| order(subject, source, fields)).collect_vec();
    tasks.extend(asked.iter().filter_map(|question| answer(question, source, fields)));
    if !tasks.is_empty() && asked.is_empty() && view.takes_any_game() {
        tasks.extend(reports(faction, source, fields));
    }
    let notice = match view.to_go {
        _ if asked.is_empty() && view.asked.contains(&faction) => {
            "You have a question that only your briefing shows.".into()
        }
        _ if !tasks.is_empty() => String::new(),
        Some(other) if other != faction => {
            format!("It is the go of {}. Yours needs a later page.", other.name(&view.names))
        }
        _ => "There is nothing for you to order or answer just now.".into(),
    };
    let land = view.panes.sections.iter().filter(|it| it.owner == Some(faction) || it.marks.pins.contains(&faction));
    json!({
        "id": view.names.faction(faction).id,
        "name": faction.name(&view.names),
        "land": land.map(|section| section.id.index()).collect_vec(),
        "notice": notice,
        "tasks": tasks,
    })
}

fn order(subject: Subject, source: &Source, fields: &mut Fields) -> Option<Json> {
    let view = source.view;
    let start = fields.add(source, &FormId::Order(subject))?;
    let at = view.piece(subject).and_then(|piece| piece.at);
    let seat = view.panes.sections.iter().find(|section| section.marks.seat == Some(subject.faction()));
    let (title, at) = match subject {
        Subject::Piece(_) => (long_name(subject, &view.names), at),
        Subject::Faction(faction) if view.has_pieces(faction) => ("The capital".into(), seat.map(|section| section.id)),
        Subject::Faction(_) if view.takes_any_game() => ("Arrange a game".into(), None),
        Subject::Faction(_) => (view.info.orders_title.into(), None),
    };
    // The public page is the same whether or not an order has come in.
    let line = view.panes.orders.iter().find(|line| line.subject == subject && view.viewer != Viewer::Public);
    Some(json!({
        "head": subject.value().id(&view.names),
        "title": title,
        "detail": at.map(|at| format!("in {}", view.names.map.title(at))),
        "at": at.map(SectionId::index),
        "given": line.and_then(|line| line.order.as_ref()),
        "repeats": start.has_amounts || view.takes_any_game(),
        "optional": view.takes_any_game(),
        "field": start.field,
    }))
}

/// The winner reports a game, and either side a draw.
fn reports(faction: FactionId, source: &Source, fields: &mut Fields) -> Vec<Json> {
    let report = |(action, title): (&'static Term, &str)| {
        let start = fields.add_rest(source, &FormId::Action(action), &[faction.value()])?;
        Some(json!({
            "head": format!("{} {}", source.view.names.faction(faction).id, action.id),
            "title": title,
            "detail": null,
            "at": null,
            "given": null,
            "repeats": true,
            "optional": true,
            "field": start.field,
        }))
    };
    [(&BEAT, "Report a win"), (&DREW, "Report a draw")].into_iter().filter_map(report).collect()
}

fn answer(question: &Question, source: &Source, fields: &mut Fields) -> Option<Json> {
    let view = source.view;
    let start = fields.add(source, &FormId::Answer(question.label.clone()))?;
    let piece = question.label.split('/').find_map(|part| view.names.piece_with_id(part));
    Some(json!({
        "head": format!("{}:", question.label),
        "title": source.wording.of(&question.text),
        "detail": null,
        "at": piece.and_then(|piece| view.piece(Subject::Piece(piece))?.at).map(SectionId::index),
        "given": null,
        "repeats": false,
        "later": view.repeats(question).then(|| goes::stages(question, source, fields)),
        "field": start.field,
    }))
}
