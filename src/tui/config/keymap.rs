//! Which keys do what in the panes. Within a rule set, a key has one meaning.

use super::Shortcut;
use crate::{
    document::{Node, Table},
    engine::Info,
    form::Term,
    rules,
    text::{quoted, slug, suggest_among},
    tui::{
        Burst,
        Key::{self, Char, Ctrl},
    },
};
use itertools::Itertools;

/// Dialogs use these, and the dashboard's own keys work in dialogs too. A rule set's do not, so it may have them.
const DIALOG_LETTERS: &str = "acdefrwxy";

#[derive(Clone, Copy)]
enum Meaning {
    Own(Shortcut),
    Verb(&'static Info, &'static Term),
}

impl Meaning {
    fn name(self) -> String {
        match self {
            Self::Own(shortcut) => shortcut.name().into(),
            Self::Verb(_, term) => slug(term.id),
        }
    }

    fn is_in(self, rules: &Info) -> bool {
        matches!(self, Self::Verb(info, _) if info.id == rules.id)
    }

    /// Two verbs may share a key if one is another word for the other.
    fn rivals(self, other: Self) -> bool {
        match (self, other) {
            (Self::Own(first), Self::Own(second)) => first != second,
            (Self::Verb(info, first), Self::Verb(_, second)) => {
                other.is_in(info) && !first.spellings().contains(&second.id) && !second.spellings().contains(&first.id)
            }
            _ => true,
        }
    }
}

#[derive(Clone)]
pub struct Keymap(Vec<(Meaning, Vec<Key>)>);

impl Default for Keymap {
    fn default() -> Self {
        let own = Shortcut::ALL.iter().map(|&shortcut| (Meaning::Own(shortcut), shortcut.usual_keys().to_vec()));
        let verbs = rules::ALL.iter().flat_map(|rules| {
            rules.info.pane_terms().filter_map(|term| Some((Meaning::Verb(rules.info, term), vec![Char(term.key?)])))
        });
        Self(own.chain(verbs).collect())
    }
}

impl Keymap {
    pub fn keys(&self, shortcut: Shortcut) -> Vec<Key> {
        self.0[shortcut as usize].1.iter().copied().chain(shortcut.fixed_key()).collect()
    }

    pub fn verb_keys(&self, rules: &Info, verb: &Term) -> Vec<Key> {
        let is_it = |meaning: Meaning| matches!(meaning, Meaning::Verb(_, term) if term.id == verb.id);
        let found = self.0.iter().find(|(meaning, _)| meaning.is_in(rules) && is_it(*meaning));
        found.map_or_else(Vec::new, |(_, keys)| keys.clone())
    }

    /// What to press, for a sentence. Without a key, that is its name on the command line.
    pub fn say(&self, shortcut: Shortcut) -> String {
        self.say_first(&self.keys(shortcut), shortcut.name())
    }

    pub fn say_verb(&self, rules: &Info, verb: &Term) -> String {
        self.say_first(&self.verb_keys(rules, verb), verb.id)
    }

    fn say_first(&self, keys: &[Key], name: &str) -> String {
        keys.first().map_or_else(|| format!("{} and type {name}", self.keys(Shortcut::Help)[0]), Key::to_string)
    }

    /// Reads the table `keys`. What it leaves out keeps its usual keys.
    pub(super) fn read(table: &Table) -> Self {
        let mut keymap = Self::default();
        let mut given: Vec<(usize, Node)> = Vec::new();
        for &shortcut in Shortcut::ALL {
            given.extend(table.get(shortcut.name()).map(|node| (shortcut as usize, node)));
        }
        for rules in rules::ALL {
            let verbs = keymap.0.iter().positions(|(meaning, _)| meaning.is_in(rules.info)).collect_vec();
            let names = verbs.iter().map(|&index| keymap.0[index].0.name()).collect_vec();
            for (name, node) in table.get(rules.info.id).iter().flat_map(Node::entries) {
                match names.iter().position(|known| known == name) {
                    Some(at) => given.push((verbs[at], node)),
                    None => node.error(format!("unknown key {}{}", quoted(name), suggest_among(name, &names))),
                }
            }
        }
        for (index, node) in &given {
            let (meaning, keys) = &mut keymap.0[*index];
            *keys = node.one_or_more().iter().filter_map(|item| read_key(item, *meaning)).collect();
            keys.dedup();
        }
        for (index, node) in &given {
            keymap.clashes(*index).for_each(|clash| node.error(clash));
        }
        keymap
    }

    fn clashes(&self, index: usize) -> impl Iterator<Item = String> {
        let (meaning, keys) = &self.0[index];
        keys.iter().filter_map(move |key| {
            let rivals = self.0.iter().filter(|(other, keys)| meaning.rivals(*other) && keys.contains(key));
            let place = |(other, _): &(Meaning, _)| match other {
                Meaning::Own(_) => format!("`{}`", other.name()),
                Meaning::Verb(info, _) => format!("`{}` in [keys.{}]", other.name(), info.id),
            };
            let rivals = rivals.map(place).join(", ");
            (!rivals.is_empty()).then(|| format!("{key} is also the key for {rivals}; give one of them another, or []"))
        })
    }

    /// As the lines of a file.
    pub(super) fn write(&self) -> String {
        let mut text = String::from("[keys]\n");
        let mut table = "";
        for (meaning, keys) in &self.0 {
            if let Meaning::Verb(info, _) = meaning
                && std::mem::replace(&mut table, info.id) != info.id
            {
                text += &format!("\n[keys.{table}]\n");
            }
            let mut keys: Vec<toml::Value> = keys.iter().map(|key| key.to_string().into()).collect();
            let value = if keys.len() == 1 { keys.remove(0) } else { keys.into() };
            text += &format!("{} = {value}\n", meaning.name());
        }
        text
    }
}

fn read_key(node: &Node, meaning: Meaning) -> Option<Key> {
    let typed = node.text()?;
    let lower = typed.trim().to_lowercase();
    let with_ctrl = ["ctrl-", "ctrl+", "control-", "c-", "^"].iter().find_map(|prefix| lower.strip_prefix(prefix));
    let letter = with_ctrl.and_then(|rest| rest.parse().ok()).filter(char::is_ascii_lowercase);
    let single = typed.trim().parse::<char>().ok().filter(|c| c.is_alphanumeric() || c.is_ascii_punctuation());
    let Some(key) = letter.map(Ctrl).or(single.map(Char)) else {
        let advice = "write one character, as in \"g\", or a letter with Ctrl, as in \"Ctrl-G\"";
        return node.refuse(format!("{} cannot be given; {advice}", quoted(typed)));
    };
    let kept_for = match key {
        Char('j' | 'k') => "moves the cursor",
        Char('0'..='9') => "picks a pane, or begins a number",
        Char('[' | 'A'..='D') => "is the end of an arrow key that a slow link has split",
        Char(c) if DIALOG_LETTERS.contains(c) && matches!(meaning, Meaning::Own(_)) => "is used in dialogs",
        Burst::REPLAY => "runs as keys what was taken for a paste",
        Ctrl('c') => "always quits",
        Ctrl('l') => "repaints the screen",
        Ctrl('z') => "suspends the program",
        Ctrl('h' | 'i' | 'j' | 'm') => "is Backspace, Tab or Enter to a terminal",
        _ => return Some(key),
    };
    node.refuse(format!("{key} {kept_for}; choose another key"))
}
