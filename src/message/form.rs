//! The lines of a briefing that a general fills in and sends back.

use crate::engine::{FactionId, FormId, Game, Named, Subject, Viewer};

/// Lines for `faction` to fill in after the colon, which read back as its orders and answers.
pub fn order_form(game: &dyn Game, faction: FactionId) -> Vec<String> {
    let (view, names) = (game.view(Viewer::Faction(faction)), game.names());
    let name = faction.name(names);
    let subjects = view.forms.iter().filter_map(|form| match form {
        FormId::Order(subject) if subject.faction() == faction => Some(*subject),
        _ => None,
    });
    let has_pieces = view.panes.factions.get(faction.index()).is_some_and(|own| !own.pieces.is_empty());
    let order = |subject: Subject| match (subject, view.piece(subject).and_then(|piece| piece.at)) {
        (Subject::Piece(piece), Some(at)) => format!("{name} {} (in {}):", piece.number, names.map.title(at)),
        (Subject::Piece(piece), None) => format!("{name} {}:", piece.number),
        (Subject::Faction(_), _) if has_pieces => format!("{name} capital:"),
        (Subject::Faction(_), _) => format!("{name}:"),
    };
    let questions = view.questions.iter().filter(|question| question.faction == Some(faction));
    subjects.map(order).chain(questions.map(|question| format!("{}:", question.label))).collect()
}
