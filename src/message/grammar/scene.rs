//! What the words of a message can refer to just now: the pieces, the players, and the verbs of the open forms.

use super::{
    dictionary::Dictionary,
    lexicon::{Phrases, REINFORCE, ROLES, add_phrase, inflections},
    survey::Survey,
    tokens::tokenise,
};
use crate::{
    engine::{
        FactionId, FormId, Game, PieceId, Subject, Term, View, Viewer,
        words::{MOVING, RETREATING, STAYING},
    },
    map::SectionId,
};
use itertools::Itertools;

/// Order forms of one phase use the same words, so this many of them show all.
const SAMPLES: usize = 16;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Verb {
    /// As its term spells it, without inflection.
    pub spelling: String,
    /// It is a term's own id or a question's name, and so less likely to be small talk than a synonym is.
    pub canonical: bool,
    /// It only names a question, as "retreat" does.
    pub names_question: bool,
}

impl Verb {
    /// One spelling of the verb whose id is `id`.
    fn spelt(spelling: &str, id: &str) -> Self {
        Self { spelling: spelling.into(), canonical: spelling == id, names_question: false }
    }

    pub fn is_among(&self, family: &[&str]) -> bool {
        family.contains(&self.spelling.as_str())
    }
}

/// The position as the sender sees it. An answer changes it; an order does not.
pub struct Scene {
    pub view: View,
    pub pieces: Vec<(PieceId, Option<SectionId>)>,
    pub players: Dictionary<FactionId>,
    /// Pieces by the names of those who lead them.
    pub leaders: Dictionary<PieceId>,
    /// The rule set's own commands, which a message cannot give.
    pub actions: Phrases<&'static str>,
    pub verbs: Phrases<Verb>,
    /// The terms of the fields after the verb, such as "claim".
    pub details: Phrases<&'static str>,
    /// The names of the open questions that take a free text.
    pub text_questions: Vec<String>,
}

impl Scene {
    pub fn new(game: &dyn Game, viewer: Viewer) -> Self {
        let view = game.view(viewer);
        let listed = || view.panes.factions.iter().flat_map(|faction| &faction.pieces);
        let players = Dictionary::new(view.club.players.iter().map(|player| (player.name.as_str(), player.faction)));
        let pieces = listed().map(|piece| (piece.id, piece.at)).collect_vec();
        let leaders = listed().filter_map(|piece| Some((piece.commander.as_deref()?, piece.id)));
        // "Varg the Red" is Varg for short, and "Old Ulf" is Ulf.
        let leaders = Dictionary::new(leaders.flat_map(|(name, piece)| {
            let short = name.split(' ').find(|word| !ROLES.contains_key(&word.to_lowercase()));
            std::iter::once(name).chain(short).map(move |name| (name, piece))
        }));
        let (actions, verbs, details, text_questions) = Default::default();
        let mut scene = Self { view, pieces, players, leaders, actions, verbs, details, text_questions };
        game.actions().iter().for_each(|action| inflect(&mut scene.actions, action.id, &action.id));
        scene.learn_forms(game);
        // Known at all times, so that an order in the wrong phase is refused and not taken for small talk.
        for family in [MOVING, STAYING, RETREATING] {
            family.iter().for_each(|&spelling| scene.learn(Verb::spelt(spelling, family[0])));
        }
        if !scene.has_pieces() {
            scene.learn(Verb::spelt(REINFORCE, MOVING[0]));
        }
        scene
    }

    /// After an answer. The verbs of the questions before it stay known, so that a late one is no small talk.
    pub fn renew(&mut self, game: &dyn Game) {
        let old = std::mem::replace(self, Self::new(game, self.view.viewer));
        for (first, phrases) in old.verbs {
            phrases.into_iter().for_each(|(rest, verb)| add_phrase(&mut self.verbs, first.clone(), rest, verb));
        }
    }

    fn learn_forms(&mut self, game: &dyn Game) {
        let orders = self.view.forms.iter().filter(|form| matches!(form, FormId::Order(_))).take(SAMPLES).cloned();
        // An organizer takes answers to questions that a seal hides.
        let questions = if let Viewer::Sealed(_) = self.view.viewer { game.questions() } else { &self.view.questions };
        let labels = questions.iter().map(|question| question.label.clone());
        let labels = labels.unique_by(|label| question_name(label).to_owned()).collect_vec();
        for form in orders.chain(labels.iter().cloned().map(FormId::Answer)).collect_vec() {
            let Survey { verbs, mut details, is_text, .. } = Survey::of(game, &form);
            for term in verbs {
                term.spellings().for_each(|spelling| self.learn(Verb::spelt(spelling, term.id)));
            }
            if let FormId::Answer(label) = &form {
                // In "chase: yes" the question's name is the verb, and the first field comes after it.
                details.push(verbs);
                self.text_questions.extend(is_text.then(|| question_name(label).into()));
            }
            for spelling in details.into_iter().flatten().flat_map(Term::spellings) {
                inflect(&mut self.details, spelling, &spelling);
            }
        }
        for label in &labels {
            self.learn(Verb { spelling: question_name(label).into(), canonical: true, names_question: true });
        }
    }

    fn learn(&mut self, verb: Verb) {
        inflect(&mut self.verbs, &verb.spelling, &verb);
    }

    pub fn has_questions(&self) -> bool {
        !self.view.questions.is_empty()
    }

    /// Each HQ or capital, with whose it is.
    pub fn seats(&self) -> impl Iterator<Item = (SectionId, FactionId)> {
        self.view.panes.sections.iter().filter_map(|section| Some((section.id, section.marks.seat?)))
    }

    /// A faction's pieces that are on the map.
    pub fn fielded(&self, faction: FactionId) -> impl Iterator<Item = PieceId> {
        self.pieces.iter().filter(move |(piece, at)| piece.faction == faction && at.is_some()).map(|(piece, _)| *piece)
    }

    pub fn has_pieces(&self) -> bool {
        !self.pieces.is_empty()
    }

    /// Whether any faction has a piece of this number.
    pub fn is_piece_number(&self, number: u16) -> bool {
        self.pieces.iter().any(|(piece, _)| piece.number == number)
    }

    pub fn position(&self, piece: PieceId) -> Option<SectionId> {
        self.pieces.iter().find(|(known, _)| *known == piece).and_then(|(_, at)| *at)
    }

    pub fn takes_orders(&self, subject: Subject) -> bool {
        self.view.forms.contains(&FormId::Order(subject))
    }
}

/// "retreat" of `retreat/red-1`.
pub fn question_name(label: &str) -> &str {
    label.split('/').next().unwrap_or(label)
}

fn inflect<T: Clone>(phrases: &mut Phrases<T>, spelling: &str, meaning: &T) {
    let words = tokenise(spelling).into_iter().filter(|token| token.is_wordy()).map(|token| token.key).collect_vec();
    if let Some((first, rest)) = words.split_first() {
        inflections(first).into_iter().for_each(|first| add_phrase(phrases, first, rest.to_vec(), meaning.clone()));
    }
}
