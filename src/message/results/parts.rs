//! What each word of a result stands for.

use crate::{
    engine::Manner,
    form::BattleId,
    message::words::{ORDINALS, Scene, is_among},
    names::{FactionId, Named, PieceId},
    text::fold,
};
use itertools::Itertools;
use std::{collections::HashSet, sync::LazyLock};

/// The most words in a name or a phrase.
const LONGEST: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Side {
    Faction(FactionId),
    Piece(PieceId),
    Garrison,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Part {
    Side(Side),
    /// The battles that an id or a place may mean, with the words that named it.
    Battle(Vec<BattleId>, String),
    /// "Beat", which needs a loser after it.
    Beats,
    /// "Was beaten", or "beaten by".
    Beaten,
    Won,
    Lost,
    /// "A win", as a noun.
    Win,
    /// "Win for", "winner".
    WinFor,
    Draw,
    Postponed,
    Versus,
    And,
    /// "Was".
    Be,
    By,
    /// A word after which a bare number is a battle or its place.
    At,
    Manner(Manner),
    /// One of the club's grades.
    Grade(String),
    /// A word for how clear the win was, which is none of the club's grades.
    Degree(String),
    /// "Second game": which of two players' games in this turn, from 0.
    Nth(usize),
    Hedge(String),
    Unknown(String),
}

/// Phrases as they fold, with the parts that each stands for.
const PHRASES: &[(&str, &[Part])] = &[
    ("beat beats defeated defeats bested", &[Part::Beats]),
    ("massacred massacres tabled wipedout", &[Part::Manner(Manner::Massacre), Part::Beats]),
    ("beaten", &[Part::Beaten]),
    ("won wins victorious", &[Part::Won]),
    ("lost loses lose conceded concedes", &[Part::Lost]),
    ("forfeited forfeits", &[Part::Manner(Manner::Forfeit), Part::Lost]),
    ("win victory", &[Part::Win]),
    ("winner", &[Part::WinFor]),
    ("draw drawn drew draws tie tied ties stalemate", &[Part::Draw]),
    ("postpone postponed notplayed unplayed", &[Part::Postponed]),
    ("massacre", &[Part::Manner(Manner::Massacre)]),
    ("forfeit walkover bydefault", &[Part::Manner(Manner::Forfeit)]),
    ("garrison", &[Part::Side(Side::Garrison)]),
    ("v vs versus against", &[Part::Versus]),
    ("and &", &[Part::And]),
    ("was were got is are been", &[Part::Be]),
    ("by to for", &[Part::By]),
    ("at in battle game section tile square territory # @", &[Part::At]),
    ("a an the it its their our has have had with over of ended result results again just", &[]),
    ("today tonight yesterday lastnight thisturn yeah gg", &[]),
];
const DEGREES: &str = "crushing decisive major minor solid marginal narrow narrowly close easy easily big huge";
const STRONG_VERBS: &str = "crushed smashed thrashed hammered destroyed routed slaughtered stomped";
/// They tell of an outcome, but not surely whose.
const VAGUE_OUTCOMES: &str = "loss defeat losing winning beating";
const HEDGES: &str = "? if unless maybe perhaps probably possibly apparently think thinks guess bet hope heard might may \
    could should would will ill gonna not never no didnt hasnt havent wont cant nearly almost or last next earlier";

/// "Second game" or "2nd game", as it folds.
fn nth_game(key: &str) -> Option<usize> {
    let ordinal = key.strip_suffix("game")?;
    (0..ORDINALS.len()).find(|&nth| {
        let word = ORDINALS[nth];
        ordinal == word || ordinal == format!("{}{}", nth + 1, &word[word.len() - 2..])
    })
}

/// Words and telling signs. A score, such as 15-5, is left out.
fn tokens(text: &str) -> Vec<String> {
    let is_score = |word: &&str| {
        let halves = word.trim_matches(|c: char| ",.!()".contains(c)).split_once(['-', '–']);
        halves.is_some_and(|(won, lost)| won.parse::<u32>().is_ok() && lost.parse::<u32>().is_ok())
    };
    let mut spaced = String::new();
    for c in text.split_whitespace().filter(|word| !is_score(word)).join(" ").chars() {
        match c {
            '\'' | '’' => {}
            _ if c.is_alphanumeric() => spaced.push(c),
            _ if " ,.;:!-–—()[]=/|\"".contains(c) => spaced.push(' '),
            _ => spaced.extend([' ', c, ' ']),
        }
    }
    spaced.split_whitespace().map(String::from).collect()
}

pub struct Vocabulary<'a> {
    pub scene: &'a Scene<'a>,
    pub grades: &'a [String],
    /// Who "I" is.
    pub writer: Option<FactionId>,
    /// A name with a capital letter goes before a word for an outcome.
    pub names_first: bool,
}

/// Whether any word of `text` tells of an outcome. Most lines of a message need no closer look.
pub fn speaks_of_outcome(text: &str) -> bool {
    static TELLING: LazyLock<HashSet<&str>> = LazyLock::new(|| {
        let tells = |part: &Part| part.is_outcome() || matches!(part, Part::Manner(_));
        let lists = PHRASES.iter().filter(|(_, parts)| parts.iter().any(tells)).map(|(phrases, _)| *phrases);
        lists.chain([STRONG_VERBS, VAGUE_OUTCOMES]).flat_map(|list| list.split(' ')).collect()
    });
    let is_telling = |key: &str| TELLING.contains(key);
    let keys = tokens(text).iter().map(|token| fold(token)).collect_vec();
    keys.iter().any(|key| is_telling(key)) || keys.windows(2).any(|pair| is_telling(&pair.concat()))
}

impl Part {
    pub fn is_outcome(&self) -> bool {
        use Part::*;
        matches!(self, Beats | Beaten | Won | Lost | Win | WinFor | Draw | Postponed)
    }
}

impl Vocabulary<'_> {
    /// The longest reading wins.
    pub fn parts(&self, text: &str) -> Vec<Part> {
        let tokens = tokens(text);
        let mut parts = Vec::new();
        let mut rest = &tokens[..];
        while let Some(first) = rest.first() {
            // A sign is no part of a name, though it folds to nothing.
            let words = rest.iter().take(LONGEST).take_while(|token| *token == "&" || !fold(token).is_empty()).count();
            let lengths =
                (1..=words.max(1)).rev().filter(|&length| length == 1 || first != "&" && rest[length - 1] != "&");
            let mut readings = lengths.filter_map(|length| Some((self.phrase(&rest[..length], parts.last())?, length)));
            let (read, length) = readings.next().unwrap_or_else(|| (vec![Part::Unknown(first.clone())], 1));
            parts.extend(read);
            rest = &rest[length..];
        }
        parts
    }

    fn phrase(&self, tokens: &[String], before: Option<&Part>) -> Option<Vec<Part>> {
        let text = tokens.join(" ");
        let key = Some(fold(&text)).filter(|key| !key.is_empty()).unwrap_or_else(|| text.clone());
        let is_number = key.bytes().all(|byte| byte.is_ascii_digit());
        // "Red lost 12" may count models.
        let may_be_place = !is_number || tokens.len() == 1 && matches!(before, None | Some(Part::At | Part::By));
        // A player may be called Drew or Will.
        let is_capitalised = text.starts_with(char::is_uppercase);
        let side = self.side(&text, &key).filter(|_| is_capitalised || !is_among(HEDGES, &key));
        let is_name =
            |parts: &[Part]| self.names_first && is_capitalised && side.is_some() && parts.iter().any(Part::is_outcome);
        let is_phrase = |(phrases, parts): &&(&str, &[Part])| is_among(phrases, &key) && !is_name(parts);
        if let Some(grade) = self.grade(&key) {
            let mut parts = vec![Part::Grade(grade.clone())];
            parts.extend((key.ends_with("win") || key.ends_with("victory")).then_some(Part::Win));
            Some(parts)
        } else if let Some(nth) = nth_game(&key).filter(|_| self.scene.view.takes_any_game()) {
            Some(vec![Part::Nth(nth)])
        } else if let Some((_, parts)) = PHRASES.iter().find(is_phrase) {
            Some(parts.to_vec())
        } else if let Some(side) = side.filter(|_| before != Some(&Part::At) || !self.is_place(&key)) {
            Some(vec![Part::Side(side)])
        } else if may_be_place && (is_number || self.is_place(&key)) {
            Some(vec![Part::Battle(self.battles(&key), text)])
        } else if is_among(DEGREES, &key) {
            Some(vec![Part::Degree(text)])
        } else if is_among(STRONG_VERBS, &key) {
            Some(vec![Part::Degree(text), Part::Beats])
        } else if key == format!("turn{}", self.scene.view.turn) {
            Some(Vec::new())
        } else {
            is_among(HEDGES, &key).then(|| vec![Part::Hedge(text)])
        }
    }

    /// "Crushing" and "crushing victory" both name the grade "crushing win".
    fn grade(&self, key: &str) -> Option<&String> {
        fn stem(key: &str) -> &str {
            ["win", "victory", "ly"].iter().find_map(|end| key.strip_suffix(end)).unwrap_or(key)
        }
        let alike = self.grades.iter().filter(|grade| !stem(key).is_empty() && stem(&fold(grade)) == stem(key));
        self.grades.iter().find(|grade| fold(grade) == key).or(alike.exactly_one().ok())
    }

    /// Only a whole name or a whole word of one counts: a result is too short for a guess to be checked against the rest.
    fn side(&self, text: &str, key: &str) -> Option<Side> {
        let scene = self.scene;
        let names = scene.names();
        let is_called = |faction: FactionId, key: &str| {
            let known = names.faction(faction);
            fold(&known.tag) == key || scene.known.factions.get(key).contains(&faction)
        };
        let pieces = scene.view.panes.battles.iter().flat_map(|battle| &battle.rivals).filter_map(|rival| rival.piece);
        let is_piece = |piece: &PieceId| {
            key.strip_suffix(&piece.number.to_string()).is_some_and(|faction| is_called(piece.faction, faction))
        };
        let by_name = names.faction_ids().filter(|&faction| is_called(faction, key)).collect_vec();
        let by_word =
            [&scene.players, &scene.armies, &scene.known.faction_words, &scene.first_names].map(|known| known.get(key));
        let factions = std::iter::once(&by_name[..]).chain(by_word).find(|found| !found.is_empty());
        match (pieces.into_iter().find(is_piece), factions) {
            _ if matches!(key, "i" | "we" | "me" | "us") && !text.contains(' ') => self.writer.map(Side::Faction),
            (Some(piece), _) => Some(Side::Piece(piece)),
            (None, Some(&[faction])) => Some(Side::Faction(faction)),
            _ => None,
        }
    }

    fn is_place(&self, key: &str) -> bool {
        let known = self.scene.known;
        !known.section_ids.get(key).is_empty() || !known.section_names.get(key).is_empty()
    }

    /// Those of that id, and those that are fought there.
    fn battles(&self, key: &str) -> Vec<BattleId> {
        let known = self.scene.known;
        let places = [known.section_ids.get(key), known.section_names.get(key)].concat();
        let battles = self.scene.view.panes.battles.iter().filter(|battle| {
            fold(&battle.id.name(&known.names)) == key || battle.at.is_some_and(|at| places.contains(&at))
        });
        battles.map(|battle| battle.id).collect()
    }
}
