//! The map file on disk, with undo. Every change is written at once, and never over someone else's.

use super::draft::Draft;
use crate::{
    document::Source,
    game::RuleSet,
    save::{self, Error, Stamp},
};
use std::{
    collections::VecDeque,
    path::{Path, PathBuf},
};

/// Beyond this many bytes, the oldest versions are forgotten.
const MOST_REMEMBERED: usize = 64 << 20;

pub struct MapFile {
    pub path: PathBuf,
    pub draft: Draft,
    /// What is on disk, as far as is known. A new map is not, until its first change.
    saved: Option<String>,
    stamp: Option<Stamp>,
    has_crlf: bool,
    undone: Vec<Version>,
    past: VecDeque<Version>,
}

struct Version {
    text: String,
    /// The change that leads from or to it.
    change: String,
}

impl MapFile {
    pub fn open(path: &Path, rules: Option<RuleSet>) -> Result<Self, Error> {
        if save::is_save(path) {
            return Err(Error::Other(format!("{} is a campaign's save, not a map file", path.display())));
        }
        let stamp = Stamp::at(path);
        let source = save::read_source(path)?;
        let draft = Draft::read(&source, rules)?;
        let has_crlf = path.is_file() && std::fs::read(path).is_ok_and(|bytes| bytes.contains(&b'\r'));
        Ok(Self { saved: Some(source.text), stamp, has_crlf, ..Self::unsaved(path, draft) })
    }

    pub fn unsaved(path: &Path, draft: Draft) -> Self {
        let path = path.into();
        Self { path, draft, saved: None, stamp: None, has_crlf: false, undone: Vec::new(), past: VecDeque::new() }
    }

    /// Takes in what another program has written. `None` if there is nothing new to say.
    pub fn catch_up(&mut self) -> Option<Result<(), Error>> {
        let stamp = Stamp::at(&self.path);
        if std::mem::replace(&mut self.stamp, stamp) == stamp || !self.is_changed() {
            return None;
        }
        Some(Self::open(&self.path, self.draft.rules).map(|newer| *self = newer))
    }

    /// A file that has gone has nothing to lose.
    fn is_changed(&self) -> bool {
        self.path.exists() && save::read_source(&self.path).ok().map(|source| source.text) != self.saved
    }

    fn write(&mut self, draft: Draft, text: String) -> Result<(), String> {
        if self.is_changed() {
            // So that the next look reads it, or tells its mistakes again.
            self.stamp = None;
            return Err("not saved, since another program has changed the file".into());
        }
        let bytes = if self.has_crlf { text.replace('\n', "\r\n") } else { text.clone() };
        save::write_file(&self.path, bytes.as_bytes(), save::Readers::Anyone).map_err(|error| error.to_string())?;
        self.saved = Some(text);
        self.draft = draft;
        Ok(())
    }

    fn version(&self, change: &str) -> Version {
        Version { text: self.saved.clone().unwrap_or_else(|| self.draft.text()), change: change.into() }
    }

    /// `edit` says what it did. If it fails, or makes a mistake in the file, nothing changes.
    pub fn change(&mut self, edit: impl FnOnce(&mut Draft) -> Result<String, String>) -> Result<String, String> {
        let mut draft = self.draft.clone();
        let change = edit(&mut draft)?;
        let (before, text) = (self.version(&change), draft.text());
        if text != self.draft.text() {
            self.write(draft.read_again()?, text)?;
            self.undone.clear();
            self.past.push_back(before);
            while self.past.iter().map(|version| version.text.len()).sum::<usize>() > MOST_REMEMBERED {
                self.past.pop_front();
            }
        }
        Ok(change)
    }

    /// Returns the version that it leaves.
    fn go_to(&mut self, Version { text, change }: &Version) -> Result<Version, String> {
        let draft = Draft::read(&Source::new("", text), self.draft.rules).map_err(|error| error.to_string())?;
        let left = self.version(change);
        self.write(draft, text.clone()).map(|()| left)
    }

    pub fn undo(&mut self) -> Result<String, String> {
        let earlier = self.past.pop_back().ok_or("there is nothing to undo")?;
        let change = format!("Undone: {}", earlier.change);
        let left = self.go_to(&earlier).inspect_err(|_| self.past.push_back(earlier))?;
        self.undone.push(left);
        Ok(change)
    }

    pub fn redo(&mut self) -> Result<String, String> {
        let later = self.undone.pop().ok_or("there is nothing to redo")?;
        let change = format!("Redone: {}", later.change);
        let left = self.go_to(&later).inspect_err(|_| self.undone.push(later))?;
        self.past.push_back(left);
        Ok(change)
    }
}
