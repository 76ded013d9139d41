//! The copies of a save, in a folder beside it that only its owner can enter.

use super::{disk, files, format::Identity};
use itertools::Itertools;
use std::{
    cmp::Reverse,
    fs::{self, DirBuilder, File},
    io,
    os::unix::fs::DirBuilderExt,
    path::{Path, PathBuf},
};

/// Each turn's backup holds all earlier history, so together they grow as the square of the turns.
const ROOM: u64 = 200 << 20;
/// These are kept whatever their size.
const FEWEST_TURNS: usize = 2;
const LATEST: &str = "latest.toml";

pub struct Backups {
    save: PathBuf,
    pub folder: PathBuf,
}

impl Backups {
    /// Those of the file that `save` leads to, so that all its names share them.
    pub fn of(save: &Path) -> Self {
        let save = disk::resolve(save).unwrap_or_else(|_| save.into());
        Self { folder: save.with_file_name(disk::name_of(&save) + ".backups"), save }
    }

    /// The save as `turn` began.
    pub(super) fn of_turn(&self, turn: u32) -> PathBuf {
        self.folder.join(format!("turn-{turn:04}.toml"))
    }

    /// The same, to be written to for the campaign that `text` holds. Another campaign's are moved out of the way.
    pub(super) fn claimed_by(self, text: &str) -> io::Result<Self> {
        let latest = identity(&self.folder.join(LATEST));
        let owner = latest.or_else(|| self.copies().iter().find_map(|path| identity(path)));
        if owner.is_some() && owner != Identity::of(text) {
            self.retire()?;
        }
        Ok(self)
    }

    /// This campaign's copies, the one written last first. Where the save is gone or too damaged to say which
    /// campaign it is, the newest copy says so.
    pub fn newest_first(&self) -> Vec<PathBuf> {
        let copies = self.copies();
        let own = identity(&self.save).or_else(|| copies.iter().find_map(|path| identity(path)));
        copies.into_iter().filter(|path| identity(path).is_none_or(|found| Some(found) == own)).collect()
    }

    /// The latest copy and the turns' backups, of whatever campaign, the one written last first.
    fn copies(&self) -> Vec<PathBuf> {
        let turn = |path: &Path| disk::name_of(path).strip_prefix("turn-")?.strip_suffix(".toml")?.parse::<u32>().ok();
        let turns = disk::list(&self.folder).filter_map(|path| {
            let age = Reverse((path.metadata().and_then(|file| file.modified()).ok(), turn(&path)?));
            Some((age, path))
        });
        let latest = Some(self.folder.join(LATEST)).filter(|latest| latest.is_file());
        latest.into_iter().chain(turns.sorted().map(|(_, path)| path)).collect()
    }

    /// Not synced, since that would double the wait for every change, and a turn's backup is there after a power cut.
    pub(super) fn keep_latest(&self, text: &str) -> io::Result<()> {
        let path = self.folder.join(LATEST);
        Ok(self.stage(&path, text)?.persist(path).map(drop)?)
    }

    pub(super) fn keep_turn(&self, turn: u32, text: &str) -> io::Result<()> {
        let path = self.of_turn(turn);
        let staged = self.stage(&path, text)?;
        staged.as_file().sync_all()?;
        staged.persist(&path)?;
        disk::sync_folder_of(&path);

        let mut used = 0;
        for (index, path) in self.copies().into_iter().filter(|path| !path.ends_with(LATEST)).enumerate() {
            used += path.metadata()?.len();
            if used > ROOM && index >= FEWEST_TURNS {
                fs::remove_file(path)?;
            }
        }
        Ok(())
    }

    /// Copies the save, byte for byte, to the first free name such as `damaged-1.toml`. These copies are never removed.
    pub(super) fn set_aside(&self, why: &str) -> io::Result<PathBuf> {
        let path = first_free(|number| self.folder.join(format!("{why}-{number}.toml")));
        let mut staged = self.stage(&path, "")?;
        io::copy(&mut File::open(&self.save)?, staged.as_file_mut())?;
        staged.as_file().sync_all()?;
        staged.persist_noclobber(&path)?;
        disk::sync_folder_of(&path);
        Ok(path)
    }

    /// Moves the backups of an earlier campaign of this name out of a new one's way.
    pub(super) fn retire(&self) -> io::Result<()> {
        let older =
            || first_free(|number| self.save.with_file_name(format!("{}.{number}", disk::name_of(&self.folder))));
        if self.folder.is_dir() { fs::rename(&self.folder, older()) } else { Ok(()) }
    }

    fn stage(&self, path: &Path, text: &str) -> io::Result<tempfile::NamedTempFile> {
        // What root makes must stay open to the save's owner.
        let save = self.save.metadata()?;
        if !self.folder.is_dir() {
            DirBuilder::new().mode(0o700).create(&self.folder)?;
            disk::hand_to_owner(&File::open(&self.folder)?, &save);
        }
        let staged = disk::stage(path, text.as_bytes(), disk::PRIVATE)?;
        disk::hand_to_owner(staged.as_file(), &save);
        Ok(staged)
    }
}

fn identity(file: &Path) -> Option<Identity> {
    Identity::of(&files::head(file))
}

fn first_free(numbered: impl Fn(u32) -> PathBuf) -> PathBuf {
    (1..).map(numbered).find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}
