//! What the words of a message can refer to: the campaign's names, its pieces, and the verbs of its open forms.

use super::{
    dictionary::Dictionary,
    lexicon::{Phrases, ROLES, add_phrase, inflections},
    tokens::tokenise,
};
use crate::{
    engine::{
        Block, Domain, FactionId, Field, Filler, Focus, FormId, Game, Halt, Kind, Named, Names, PieceId, Subject, Term,
        Value, View, Viewer,
        words::{MOVING, RETREATING, STAYING},
    },
    map::SectionId,
};
use itertools::Itertools;

/// Order forms of one phase use the same words, so this many of them show all.
const SAMPLES: usize = 16;

/// The names, which no order changes.
pub struct Gazetteer {
    pub names: Names,
    /// Whether small typos are corrected, and a lone piece needs no number.
    pub is_lenient: bool,
    pub section_ids: Dictionary<SectionId>,
    pub section_names: Dictionary<SectionId>,
    pub factions: Dictionary<FactionId>,
    /// Each word of a faction's name: "Sun" for the Order of the Sun.
    pub faction_words: Dictionary<FactionId>,
}

impl Gazetteer {
    pub fn new(names: &Names, is_lenient: bool) -> Self {
        let map = &names.map;
        let named = map.ids().filter_map(|at| Some((map[at].name.as_deref()?, at)));
        let named = named.filter(|(name, _)| name.contains(char::is_alphabetic));
        let factions = || names.faction_ids().map(|id| (names.faction(id).name.as_str(), id));
        let ids = names.faction_ids().map(|id| (names.faction(id).id.as_str(), id));
        let words = factions().flat_map(|(name, id)| name.split([' ', '-']).map(move |word| (word, id)));
        Self {
            names: names.clone(),
            is_lenient,
            section_ids: Dictionary::new(map.ids().map(|at| (map[at].id.as_str(), at))),
            section_names: Dictionary::new(named.flat_map(without_article)),
            factions: Dictionary::new(factions().flat_map(without_article).chain(ids)),
            faction_words: Dictionary::new(
                words.filter(|(word, _)| word.chars().filter(|c| c.is_alphabetic()).count() > 2),
            ),
        }
    }
}

fn without_article<T: Copy>((name, meaning): (&str, T)) -> impl Iterator<Item = (&str, T)> {
    let short = name.strip_prefix("The ").filter(|short| short.contains(char::is_alphabetic));
    std::iter::once(name).chain(short).map(move |name| (name, meaning))
}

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
    pub actions: &'static [Term],
    pub verbs: Phrases<Verb>,
    /// The terms of the fields after the verb, such as "claim".
    pub details: Phrases<&'static str>,
}

impl Scene {
    pub fn new(game: &dyn Game, viewer: Viewer) -> Self {
        let view = game.view(viewer);
        let pieces = view.panes.factions.iter().flat_map(|faction| &faction.pieces).map(|piece| (piece.id, piece.at));
        let players = Dictionary::new(view.club.players.iter().map(|player| (player.name.as_str(), player.faction)));
        let pieces = pieces.collect_vec();
        let leaders = pieces.iter().filter_map(|&(piece, _)| Some((leader(game, viewer, piece)?, piece))).collect_vec();
        // "Varg the Red" is Varg for short, and "Old Ulf" is Ulf.
        let leaders = Dictionary::new(leaders.iter().flat_map(|(name, piece)| {
            let short = name.split(' ').find(|word| !ROLES.contains_key(&word.to_lowercase()));
            std::iter::once(name.as_str()).chain(short).map(|name| (name, *piece))
        }));
        let mut scene = Self {
            pieces,
            players,
            leaders,
            actions: game.actions(),
            verbs: Phrases::new(),
            details: Phrases::new(),
            view,
        };
        let orders = scene.view.forms.iter().filter(|form| matches!(form, FormId::Order(_))).take(SAMPLES).cloned();
        // An organizer takes answers to questions that a seal hides.
        let questions = if let Viewer::Sealed(_) = viewer { game.questions() } else { &scene.view.questions };
        let questions = questions.iter().map(|question| question.label.clone());
        let questions: Vec<String> = questions.unique_by(|label| question_name(label).to_owned()).collect();
        for form in orders.chain(questions.iter().cloned().map(FormId::Answer)).collect_vec() {
            let (verbs, details) = Survey::of(game, &form);
            for term in verbs {
                term.spellings().for_each(|spelling| scene.learn(spelling, spelling == term.id, false));
            }
            // In "chase: yes" the question's name is the verb, and the first field comes after it.
            let after_name = if matches!(form, FormId::Answer(_)) { verbs } else { &[] };
            for spelling in details.into_iter().chain([after_name]).flatten().flat_map(Term::spellings) {
                inflect(&mut scene.details, spelling, &spelling);
            }
        }
        questions.iter().for_each(|label| scene.learn(question_name(label), true, true));
        // Known at all times, so that an order in the wrong phase is refused and not taken for small talk.
        for family in [MOVING, STAYING, RETREATING] {
            family.iter().for_each(|spelling| scene.learn(spelling, *spelling == family[0], false));
        }
        scene
    }

    fn learn(&mut self, spelling: &str, canonical: bool, names_question: bool) {
        inflect(&mut self.verbs, spelling, &Verb { spelling: spelling.into(), canonical, names_question });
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

/// The name of the commander whom the piece's page lists as leading it.
fn leader(game: &dyn Game, viewer: Viewer, piece: PieceId) -> Option<String> {
    let (page, tag) = (game.page(viewer, Focus::Subject(Subject::Piece(piece)))?, piece.name(game.names()));
    page.blocks.iter().find_map(|block| match block {
        Block::Table { header, rows } if header.first().is_some_and(|title| title == "Commander") => {
            rows.iter().find(|row| row.iter().any(|cell| cell.ends_with(&tag)))?.first().cloned()
        }
        _ => None,
    })
}

/// "retreat" of `retreat/red-1`.
pub fn question_name(label: &str) -> &str {
    label.split('/').next().unwrap_or(label)
}

/// The terms of a form's first field, if it has any.
pub fn verbs_of(game: &dyn Game, form: &FormId) -> &'static [Term] {
    let mut survey = Survey { verb: usize::MAX, ..Survey::default() };
    let _ = game.fill(form, &mut survey);
    survey.verbs
}

fn inflect<T: Clone>(phrases: &mut Phrases<T>, spelling: &str, meaning: &T) {
    let words = tokenise(spelling).into_iter().filter(|token| token.is_wordy()).map(|token| token.key).collect_vec();
    if let Some((first, rest)) = words.split_first() {
        inflections(first).into_iter().for_each(|first| add_phrase(phrases, first, rest.to_vec(), meaning.clone()));
    }
}

/// Walks a form once for each of its verbs, and notes the terms that it meets.
#[derive(Default)]
struct Survey {
    verb: usize,
    verbs: &'static [Term],
    details: Vec<&'static [Term]>,
}

impl Survey {
    fn of(game: &dyn Game, form: &FormId) -> (&'static [Term], Vec<&'static [Term]>) {
        let mut survey = Self::default();
        while survey.verb == 0 || survey.verb < survey.verbs.len() {
            let _ = game.fill(form, &mut survey);
            survey.verb += 1;
        }
        (survey.verbs, survey.details)
    }
}

impl Filler for Survey {
    fn fill(&mut self, field: &Field, _: &Names) -> Result<Value, Halt> {
        if let Kind::Choice { domain: Domain::Terms(terms), .. } = field.kind {
            if field.earlier.is_empty() {
                self.verbs = terms;
                return terms.get(self.verb).map(Value::Term).ok_or(Halt::Paused);
            }
            self.details.push(terms);
        }
        field.fallback()
    }
}
