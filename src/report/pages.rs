//! Pages that are made from a view alone, and so fit every rule set.

use super::dues;
use crate::{
    club::View,
    engine::{FactionView, Focus, Page, Question, Viewer},
    form::{BattleId, FormId},
    history::Campaign,
    names::{FactionId, Named, Names, Subject, say},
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
        let pieces = subjects.filter(|subject| matches!(subject, Subject::Piece(_)));
        [faction.name(names), and_list(pieces.map(|piece| piece.name(names)))]
    });
    let questions = view
        .questions
        .iter()
        .map(|question| [question.label.clone(), format!("{}: {}", question.asked_of(names), asking(question, names))]);
    let rolls = view.rolls.iter().map(|roll| {
        let so_far = (!roll.entered.is_empty()).then(|| format!("; repeat {} first", roll.entered.iter().join(" ")));
        [roll.label.clone(), format!("{}D{}: {}{}", roll.dice, roll.sides, roll.purpose, so_far.unwrap_or_default())]
    });
    let games = view.unplayed.iter().filter_map(|&id| view.battle(id)).map(|battle| {
        // An id that is a number does not say where the battle is.
        let place =
            battle.at.filter(|&at| battle.id != BattleId::At(at)).map(|at| format!(", at {}", names.map.title(at)));
        [battle.id.name(names), battle.sides.clone() + &place.unwrap_or_default()]
    });
    let witness = view.witness().map(|(witness, _)| [witness.name(names), word_request(view)]);
    let lost = view.lost.iter().filter_map(|lost| Some([lost.faction.name(names), lost.text.clone()?]));
    page.listed("Orders to look at again", indented(lost));
    page.listed("Waiting for orders", indented(orders));
    page.listed("Waiting for answers (`answer QUESTION OPTION`)", indented(questions));
    page.listed("Waiting for dice (`roll LABEL FACE...`)", indented(rolls));
    page.listed("Waiting for the witness (`word WORD`)", indented(witness.into_iter()));
    page.listed("Waiting for results (`result BATTLE --winner SIDE`)", indented(games));
    if let Some(example) = game_example(view, None).filter(|_| view.viewer.organizes()) {
        page.text(format!("`wartable result SAVE {example}` records a game, announced or not."));
    }
    page.listed("Waiting for a yes or a no (`confirm N`, `confirm N --decline`)", indented(dues::proposals(view)));
    page
}

/// "Red beat Blue", while players arrange games that need no announcing. A `winner` is named first.
/// Where games are set, it is one that is still to be played.
pub(super) fn game_example(view: &View, winner: Option<FactionId>) -> Option<String> {
    if view.panes.games_are_set {
        let mut open = view.panes.to_play.iter().filter_map(|&id| view.battle(id)).map(|battle| &battle.factions);
        let sides = open.find(|sides| winner.is_none_or(|winner| sides.contains(&winner)))?;
        let winner = winner.or(sides.first().copied())?;
        return Some(say!(&view.names, "{} beat {}", winner, sides.iter().find(|&&side| side != winner)?));
    }
    let mut players = view.forms.iter().filter_map(FormId::subject).map(Subject::faction);
    let winner = players.find(|&player| view.takes_any_game() && winner.is_none_or(|winner| winner == player))?;
    let is_rival = |other: &&FactionView| other.id != winner && !other.out && !other.allies.contains(&winner);
    Some(say!(&view.names, "{} beat {}", winner, view.panes.factions.iter().find(is_rival)?.id))
}

/// What the viewer is to do about the word that is awaited.
pub fn word_request(view: &View) -> String {
    let Some((witness, hash)) = view.witness() else { return String::new() };
    let name = view.club.with_players(witness, &view.names);
    match view.viewer {
        viewer if viewer.organizes() => {
            format!("Post the hash {hash} in the club's chat. Then {name} posts any word, and you enter it.")
        }
        Viewer::Faction(own) if own == witness => {
            format!("Give any word that nobody could guess, and post it in the club's chat with the hash {hash}.")
        }
        _ => format!("{name} is to give a word for the hash {hash}."),
    }
}

/// A question with its options.
pub(super) fn asking(question: &Question, names: &Names) -> String {
    let (text, choices) = (&question.text, question.choices(names));
    match question.options.len() {
        0 | 1 => format!("{text} {}", capitalised(&choices)),
        _ if text.ends_with('?') => format!("{text} {choices}"),
        _ => format!("{text} Options: {choices}"),
    }
}

fn indented(rows: impl Iterator<Item = [String; 2]>) -> Vec<Vec<String>> {
    rows.map(|[key, text]| vec![format!("  {key}"), text]).collect()
}

/// The orders that stand, of the factions that are `wanted`.
pub(super) fn orders(view: &View, wanted: impl Fn(FactionId) -> bool) -> Vec<Vec<String>> {
    let lines = view.panes.orders.iter().filter(|line| wanted(line.subject.faction()));
    lines
        .filter_map(|line| Some(vec![line.subject.name(&view.names), line.order.clone()?, line.note.clone()]))
        .collect()
}

/// The whole position, for `show`.
pub fn position(campaign: &Campaign, viewer: Viewer) -> Page {
    let game = campaign.game();
    let view = campaign.view(viewer);
    let names = &view.names;
    let mut page = Page::new(format!("{} ({}). {}.\n", campaign.name, view.info.name, standing(&view)));
    let factions = names.faction_ids().map(|faction| Focus::Subject(Subject::Faction(faction)));
    let battles = view.panes.battles.iter().map(|battle| Focus::Battle(battle.id));
    let focuses = std::iter::once(Focus::Standings).chain(factions).chain(battles);
    let given = Some(orders(&view, |_| true)).filter(|rows| !rows.is_empty()).map(|rows| {
        let mut given = Page::new(view.info.orders_title);
        given.table(&[], rows);
        given
    });
    let club = Some(dues::club(&view, save::now())).filter(|club| !club.blocks.is_empty());
    for part in focuses.filter_map(|focus| game.page(viewer, focus)).chain(given).chain(club) {
        page.include(Page { title: format!("== {} ==", part.title), ..part });
    }
    page.blocks.extend(awaited(&view).blocks);
    page
}
