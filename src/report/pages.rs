//! Pages that are made from a view alone, and so fit every rule set.

use super::dues;
use crate::{
    engine::{Campaign, Focus, Named, Page, Subject, View, Viewer},
    save,
    text::{and_list, capitalised},
};
use itertools::Itertools;

/// "Turn 4/30, Battles", or who won.
pub fn standing(view: &View) -> String {
    match view.verdict() {
        Some(verdict) => format!("The campaign ended in turn {}. {verdict}", view.turn),
        None => {
            let until =
                view.end_date.map_or_else(String::new, |date| format!(" (the turn in play after {date} is the last)"));
            format!("{}, {}{until}", view.calendar(), capitalised(view.phase))
        }
    }
}

/// What is awaited from whom, with the words that supply it. Empty when nothing is.
pub fn awaited(view: &View) -> Page {
    let names = &view.names;
    let mut page = Page::default();
    let unordered = view.owed_orders().chunk_by(|subject| subject.faction());
    let orders = unordered.into_iter().map(|(faction, subjects)| {
        (
            faction.name(names),
            and_list(subjects.filter(|subject| matches!(subject, Subject::Piece(_))).map(|piece| piece.name(names))),
        )
    });
    let mut list = |heading: &str, rows: Vec<(String, String)>| {
        if !rows.is_empty() {
            page.heading(heading);
            page.table(&[], rows.into_iter().map(|(key, text)| vec![format!("  {key}"), text]));
        }
    };
    list("Waiting for orders", orders.collect());
    let questions = view.questions.iter().map(|question| {
        (question.label.clone(), format!("{}: {} {}", question.asked_of(names), question.text, question.choices()))
    });
    list("Waiting for answers (`answer QUESTION OPTION`)", questions.collect());
    let rolls = view.rolls.iter().map(|roll| {
        let so_far = if roll.entered.is_empty() {
            String::new()
        } else {
            format!("; repeat {} first", roll.entered.iter().join(" "))
        };
        (roll.label.clone(), format!("{}D{}: {}{so_far}", roll.dice, roll.sides, roll.purpose))
    });
    list("Waiting for dice (`roll LABEL FACE...`)", rolls.collect());
    let games = view
        .unplayed
        .iter()
        .filter_map(|&id| view.battle(id))
        .map(|battle| (battle.id.name(names), battle.sides.clone()));
    list("Waiting for results (`result BATTLE --winner SIDE`)", games.collect());
    let proposals = dues::proposals(view).into_iter().filter_map(|row| row.into_iter().collect_tuple());
    list("Waiting for a yes or a no (`confirm N`, `decline N`)", proposals.collect());
    page
}

/// The whole position, for `show`.
pub fn position(campaign: &Campaign, viewer: Viewer) -> Page {
    let (game, view) = (campaign.game(), campaign.game().view(viewer));
    let names = &view.names;
    let mut page = Page::new(format!("{} ({}). {}.\n", campaign.name, view.info.name, standing(&view)));
    let factions = names.faction_ids().map(|faction| Focus::Subject(Subject::Faction(faction)));
    let battles = view.panes.battles.iter().map(|battle| Focus::Battle(battle.id));
    for part in
        std::iter::once(Focus::Standings).chain(factions).chain(battles).filter_map(|focus| game.page(viewer, focus))
    {
        page.heading(format!("== {} ==", part.title));
        page.blocks.extend(part.blocks);
    }
    let orders = view
        .panes
        .orders
        .iter()
        .filter_map(|line| Some(vec![line.subject.name(names), line.order.clone()?, line.note.clone()]));
    let orders: Vec<Vec<String>> = orders.collect();
    if !orders.is_empty() {
        page.heading(format!("== {} ==", view.info.orders_title));
        page.table(&[], orders);
    }
    let club = dues::club(&view, save::now());
    if !club.blocks.is_empty() {
        page.heading(format!("== {} ==", club.title));
        page.blocks.extend(club.blocks);
    }
    page.blocks.extend(awaited(&view).blocks);
    page
}
