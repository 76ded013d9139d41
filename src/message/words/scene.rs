//! What the words of a message can refer to just now: the pieces, the players, and the verbs of the open forms.

use super::{
    Word,
    dictionary::Dictionary,
    gazetteer::{Gazetteer, without_article, words},
    lexicon::{Phrases, ROLES, Role, SLANG, add_phrase, inflections},
    tokens::tokenise,
};
use crate::{
    club::{ClubGame, View},
    engine::Viewer,
    form::{FormId, MOVING, RETREATING, STAYING, Term},
    game::Survey,
    map::SectionId,
    names::{FactionId, Names, PieceId, Subject},
};
use itertools::Itertools;
use std::{cell::RefCell, collections::HashMap};

/// Order forms of one phase use the same words, so this many of them show all.
const SAMPLES: usize = 16;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Verb {
    /// As its term spells it, without inflection.
    pub spelling: String,
    /// It sends something somewhere.
    pub travels: bool,
}

/// The position as the sender sees it. An answer changes it; an order does not.
pub struct Scene<'a> {
    pub known: &'a Gazetteer,
    pub view: View,
    pub pieces: Vec<(PieceId, Option<SectionId>)>,
    pub players: Dictionary<FactionId>,
    /// The same by their first names alone, where those are no small words.
    pub first_names: Dictionary<FactionId>,
    /// Factions by the names of their armies.
    pub armies: Dictionary<FactionId>,
    /// The same by one word of such a name: "Orcs" for Orcs & Goblins.
    pub army_words: Dictionary<FactionId>,
    /// Pieces by their own names, and by those of their commanders.
    pub leaders: Dictionary<PieceId>,
    /// Their numbers by those leaders' ranks.
    pub ranks: Dictionary<u16>,
    /// The club's own words for a piece.
    pub nouns: Phrases<Role>,
    /// The rule set's own commands, which a message cannot give.
    pub actions: Phrases<&'static str>,
    pub verbs: Phrases<Verb>,
    /// The terms of the fields after the verb, such as "claim".
    pub details: Phrases<Verb>,
    /// The names of the open questions that take a name or a free text.
    pub text_questions: Vec<String>,
    /// The words of each text so far, since a message may be read several times.
    pub(super) tagged: RefCell<HashMap<String, Vec<Word>>>,
}

impl<'a> Scene<'a> {
    pub fn new(known: &'a Gazetteer, game: &ClubGame, viewer: Viewer) -> Self {
        let view = game.view(viewer);
        let listed = || view.panes.factions.iter().flat_map(|faction| &faction.pieces);
        let leaders = listed().filter_map(|piece| Some((piece.commander.as_deref()?, piece.id)));
        // "Varg the Red" is Varg for short, and "Old Ulf" is Ulf.
        let leaders = leaders.flat_map(|(name, piece)| {
            let short = name.split(' ').find(|word| !ROLES.contains_key(&word.to_lowercase()));
            std::iter::once(name).chain(short).map(move |name| (name, piece))
        });
        let ranks = listed().filter_map(|piece| Some((piece.rank.as_ref()?, piece.id.number)));
        let ranks =
            ranks.flat_map(|(rank, number)| [(rank.clone(), number), (format!("{rank}'s army"), number)]).collect_vec();
        let named = listed().filter_map(|piece| Some((view.club.pieces.get(&piece.id)?.name.as_deref()?, piece.id)));
        let leaders = leaders.chain(named.flat_map(without_article));
        let armies = || view.panes.factions.iter().map(|faction| (faction.army.as_str(), faction.id));
        let players = || view.club.players.iter().map(|player| (player.name.as_str(), player.faction));
        let first_names = players().filter_map(|(name, faction)| Some((name.split_once(' ')?.0, faction)));
        let mut scene = Self {
            known,
            pieces: listed().map(|piece| (piece.id, piece.at)).collect(),
            players: Dictionary::new(players()),
            first_names: Dictionary::new(first_names.filter(|(name, _)| !ROLES.contains_key(&name.to_lowercase()))),
            armies: Dictionary::new(armies()),
            army_words: Dictionary::new(armies().flat_map(words)),
            leaders: Dictionary::new(leaders),
            ranks: Dictionary::new(ranks.iter().map(|(rank, number)| (rank.as_str(), *number))),
            nouns: Phrases::new(),
            actions: Phrases::new(),
            verbs: Phrases::new(),
            details: Phrases::new(),
            text_questions: Vec::new(),
            tagged: RefCell::default(),
            view,
        };
        game.actions().iter().for_each(|action| inflect(&mut scene.actions, action.id, &action.id));
        if let Some(own) = scene.view.club.nouns.get(&scene.view.panes.look.piece.to_lowercase()) {
            [&own.one, &own.many].into_iter().for_each(|noun| inflect(&mut scene.nouns, noun, &Role::Noun));
        }
        scene.learn_forms(game);
        // Known at all times, so that an order in the wrong phase is refused and not taken for small talk.
        for spelling in [MOVING, STAYING, RETREATING].concat() {
            scene.learn(spelling, !STAYING.contains(&spelling));
        }
        scene.view.go_verbs.iter().for_each(|verb| scene.learn(verb.id, false));
        for (spelling, slang) in SLANG {
            if let Some(verb) = scene.verb(spelling).cloned() {
                slang.split(", ").for_each(|slang| inflect(&mut scene.verbs, slang, &verb));
            }
        }
        scene
    }

    /// After an answer. The verbs of the questions before it stay known, so that a late one is no small talk.
    pub fn renewed(&self, game: &ClubGame) -> Self {
        let mut new = Self::new(self.known, game, self.view.viewer);
        for (first, phrases) in &self.verbs {
            for (rest, verb) in phrases {
                add_phrase(&mut new.verbs, first, rest, verb);
            }
        }
        new
    }

    fn learn_forms(&mut self, game: &ClubGame) {
        let orders = self.view.forms.iter().filter(|form| matches!(form, FormId::Order(_))).take(SAMPLES).cloned();
        // An organizer takes answers to questions that a seal hides.
        let questions = if let Viewer::Sealed(_) = self.view.viewer { game.questions() } else { &self.view.questions };
        let labels = questions.iter().map(|question| question.label.clone());
        let labels = labels.unique_by(|label| question_name(label).to_owned()).collect_vec();
        let mut learnt: &[Term] = &[];
        for form in orders.chain(labels.iter().cloned().map(FormId::Answer)).collect_vec() {
            let Survey { verbs, details, names, is_text, .. } = Survey::of(game.bare(), &form);
            if !std::ptr::eq(verbs, learnt) {
                for term in verbs {
                    let travels = travels(term);
                    term.spellings().for_each(|spelling| self.learn(spelling, travels));
                }
                learnt = verbs;
            }
            if let (FormId::Answer(label), true) = (&form, is_text) {
                self.text_questions.push(question_name(label).into());
            }
            let mut spellings: Vec<&str> = details.into_iter().flatten().flat_map(Term::spellings).collect();
            spellings.extend(names.iter().map(String::as_str).filter(|_| self.go_repeats()));
            for spelling in spellings {
                inflect(&mut self.details, spelling, &Verb { spelling: spelling.into(), travels: false });
            }
        }
        for name in labels.iter().map(|label| question_name(label)) {
            self.learn(name, MOVING.contains(&name));
        }
    }

    fn learn(&mut self, spelling: &str, travels: bool) {
        inflect(&mut self.verbs, spelling, &Verb { spelling: spelling.into(), travels });
    }

    /// The verb of one word.
    pub fn verb(&self, key: &str) -> Option<&Verb> {
        self.verbs.get(key)?.iter().find(|(rest, _)| rest.is_empty()).map(|(_, verb)| verb)
    }

    /// Whether two verbs can make one order, as "raze" and "move" do. Then no unknown one may be passed over.
    pub fn joins_verbs(&self) -> bool {
        self.verbs.values().flatten().any(|(_, verb)| verb.spelling.contains(" and "))
    }

    pub fn names(&self) -> &Names {
        &self.known.names
    }

    pub fn has_pieces(&self) -> bool {
        !self.pieces.is_empty()
    }

    /// Whether a faction gives several orders, each with its own places and amount.
    pub fn moves_amounts(&self) -> bool {
        !self.has_pieces() && self.view.asked.is_empty()
    }

    /// Whether the go that is open takes several answers.
    pub fn go_repeats(&self) -> bool {
        self.view.to_go.is_some() && !self.view.go_verbs.is_empty()
    }

    /// Whether one line may give a faction several orders or answers.
    pub fn takes_several(&self) -> bool {
        self.moves_amounts() || self.go_repeats()
    }

    /// Whether the words only end a go of several answers.
    pub fn ends_go(&self, words: &[Word]) -> bool {
        let ends =
            |word: &Word| self.view.go_verbs.last().is_some_and(|end| end.spellings().any(|it| it == word.spelling()));
        matches!(words, [only] if ends(only))
    }

    /// The pieces on the map, with where they stand. Without a faction, those of all.
    pub fn fielded(&self, faction: Option<FactionId>) -> impl Iterator<Item = (PieceId, SectionId)> {
        let theirs =
            self.pieces.iter().filter(move |(piece, _)| faction.is_none_or(|faction| piece.faction == faction));
        theirs.filter_map(|&(piece, at)| Some((piece, at?)))
    }

    pub fn has_piece(&self, faction: Option<FactionId>, number: i64) -> bool {
        let mut numbered = self.pieces.iter().filter(|(piece, _)| i64::from(piece.number) == number);
        numbered.any(|(piece, _)| faction.is_none_or(|faction| piece.faction == faction))
    }

    pub fn position(&self, piece: PieceId) -> Option<SectionId> {
        self.pieces.iter().find(|(known, _)| *known == piece).and_then(|(_, at)| *at)
    }

    /// A faction's HQ or capital.
    pub fn seat(&self, faction: FactionId) -> Option<SectionId> {
        self.view.panes.sections.iter().find(|section| section.marks.seat == Some(faction)).map(|section| section.id)
    }

    /// The sections that a faction owns or stands in.
    pub fn ground_of(&self, faction: FactionId) -> impl Iterator<Item = SectionId> {
        let owned = self.view.panes.sections.iter().filter(move |section| section.owner == Some(faction));
        owned.map(|section| section.id).chain(self.fielded(Some(faction)).map(|(_, at)| at)).unique()
    }

    /// Whether an order or an answer of the faction's could well name the section.
    pub fn is_in_reach(&self, faction: Option<FactionId>, section: SectionId) -> bool {
        let map = &self.names().map;
        let is_near = |at: SectionId| at == section || map.border(at, section).is_some();
        let is_offered = self.view.questions.iter().any(|question| question.options.contains(&map[section].id));
        match faction {
            _ if is_offered => true,
            _ if self.has_pieces() => self.fielded(faction).any(|(_, at)| is_near(at)),
            Some(faction) => self.ground_of(faction).any(is_near),
            None => true,
        }
    }

    pub fn takes_orders(&self, subject: Subject) -> bool {
        self.view.forms.contains(&FormId::Order(subject))
    }
}

/// Whether a term sends something somewhere.
pub fn travels(term: &Term) -> bool {
    term.spellings().any(|spelling| MOVING.contains(&spelling))
}

/// "retreat" of `retreat/red-1`.
pub fn question_name(label: &str) -> &str {
    label.split('/').next().unwrap_or(label)
}

fn inflect<T: Clone>(phrases: &mut Phrases<T>, spelling: &str, meaning: &T) {
    let words = tokenise(spelling).into_iter().filter(|token| token.is_wordy()).map(|token| token.key).collect_vec();
    if let Some((first, rest)) = words.split_first() {
        inflections(first).iter().for_each(|first| add_phrase(phrases, first, rest, meaning));
    }
}
