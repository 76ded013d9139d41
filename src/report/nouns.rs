//! Puts the club's own nouns into a page. Names, the club's own texts and words to be typed stay as they are.

use crate::{
    club::{Club, View},
    engine::{Block, Page},
    sorting::Ordered,
    text::{capitalised, plural},
};

fn own_texts(view: &View) -> impl Iterator<Item = &str> {
    let (names, club, factions) = (&view.names, &view.club, &view.panes.factions);
    let optional = (names.factions.iter().map(|faction| &faction.team))
        .chain(names.map.ids().map(|at| &names.map[at].name))
        .chain(factions.iter().flat_map(|faction| &faction.pieces).map(|piece| &piece.commander))
        .chain(club.pieces.values().map(|note| &note.name))
        .chain(club.fixtures.values().map(|fixture| &fixture.note));
    (names.factions.iter().map(|faction| &faction.name))
        .chain(factions.iter().map(|faction| &faction.army))
        .chain(club.players.iter().map(|player| &player.name))
        .chain(club.notices.iter().map(|notice| &notice.text))
        .chain(optional.flatten())
        .map(String::as_str)
}

fn texts(block: &mut Block) -> Vec<&mut String> {
    match block {
        Block::Part(text) | Block::Heading(text) | Block::Text(text) | Block::Aside(text) => vec![text],
        Block::Prose(sentences) => sentences.iter_mut().map(|told| &mut told.text).collect(),
        Block::List(items) | Block::Folded { items, .. } => items.iter_mut().collect(),
        Block::Table { header, rows } => header.iter_mut().chain(rows.iter_mut().flatten()).collect(),
        Block::Verbatim(_) | Block::Picture(_) | Block::Link { .. } => Vec::new(),
    }
}

/// The default changes nothing.
#[derive(Clone, Default)]
pub struct Wording {
    swaps: Vec<(String, String)>,
    /// The longest first.
    kept: Vec<String>,
}

impl Wording {
    /// `nouns_of` is the club of today, so that all its pages use the same words. `view` is the page's own day.
    pub fn new(nouns_of: &Club, view: &View) -> Self {
        let mut swaps = Vec::new();
        for (usual, own) in &nouns_of.nouns {
            swaps.extend([(usual.clone(), own.one.clone()), (plural(usual), own.many.clone())]);
        }
        if swaps.is_empty() {
            return Self::default();
        }
        let has_a_noun =
            |text: &&str| swaps.iter().any(|(usual, _)| text.to_lowercase().contains(&usual.to_lowercase()));
        let kept = own_texts(view).filter(has_a_noun).ordered_by_key(|text| std::cmp::Reverse(text.len()));
        Self { kept: kept.map(String::from).collect(), swaps }
    }

    pub fn reword(&self, page: &mut Page) {
        if !self.swaps.is_empty() {
            page.blocks.iter_mut().flat_map(texts).for_each(|text| *text = self.of(text));
        }
    }

    pub fn of(&self, text: &str) -> String {
        if self.swaps.is_empty() {
            return text.into();
        }
        let (mut done, mut rest) = (String::new(), text);
        while !rest.is_empty() {
            let (piece, after) = rest.split_at(self.piece_length(rest));
            match self.swapped(piece, &done) {
                Some(own) => {
                    agree_article(&mut done, &own);
                    done += &own;
                }
                None => done += piece,
            }
            rest = after;
        }
        done
    }

    /// Of what must be kept whole, of a word, or else of one sign. A label such as `raze/red-1` is one word.
    fn piece_length(&self, text: &str) -> usize {
        let typed = text.strip_prefix('`').and_then(|inside| inside.find('`')).map(|end| end + 2);
        let kept = self.kept.iter().find(|kept| text.starts_with(kept.as_str())).map(|kept| kept.len());
        let word = text.find(|c: char| !c.is_alphanumeric() && !"/-_".contains(c)).unwrap_or(text.len());
        typed.or(kept).unwrap_or(0).max(word).max(text.chars().next().map_or(0, char::len_utf8))
    }

    /// A capital letter in mid-sentence makes a word part of a name.
    fn swapped(&self, word: &str, before: &str) -> Option<String> {
        let opens = before.trim().is_empty() || before.ends_with(". ");
        self.swaps.iter().filter(|_| self.kept.iter().all(|kept| kept != word)).find_map(|(usual, own)| {
            if opens && word == capitalised(usual) {
                Some(capitalised(own))
            } else {
                (word == usual).then(|| own.clone())
            }
        })
    }
}

/// Makes an "a" or "an" at the end of `text` fit the noun that follows.
fn agree_article(text: &mut String, noun: &str) {
    let noun = noun.to_lowercase();
    let needs_n = noun.starts_with(['a', 'e', 'i', 'o', 'u']) && !noun.starts_with("uni");
    let Some(last) = text.strip_suffix(' ').and_then(|words| words.rsplit([' ', '(']).next()) else { return };
    if ["a", "an", "A", "An"].contains(&last) {
        text.truncate(text.len() - last.len());
        *text += if needs_n { "n " } else { " " };
    }
}
