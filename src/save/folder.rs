//! The folder of campaigns that are known by name.

use super::{Backups, Error, disk::toml_files};
use crate::text::{could_be, did_you_mean, fold, quoted, slug};
use std::path::{Path, PathBuf};

const OVERRIDE: &str = "WARTABLE_SAVES";

#[derive(Debug, Clone)]
pub struct Folder(pub PathBuf);

impl Folder {
    pub fn of_user() -> Result<Self, Error> {
        let chosen = std::env::var_os(OVERRIDE).filter(|path| !path.is_empty()).map(PathBuf::from);
        let usual = || Some(directories::ProjectDirs::from("", "", "wartable")?.data_dir().join("saves"));
        chosen
            .or_else(usual)
            .map(Self)
            .ok_or_else(|| Error::Other(format!("there is no home folder for campaigns; set {OVERRIDE}")))
    }

    /// The saves in the folder, the one changed last first.
    pub fn saves(&self) -> Vec<PathBuf> {
        let mut saves: Vec<PathBuf> = toml_files(&self.0).collect();
        saves.sort_by_cached_key(|path| {
            (std::cmp::Reverse(path.metadata().and_then(|file| file.modified()).ok()), path.clone())
        });
        saves
    }

    /// Where a campaign of this name is kept. Makes the folder if need be.
    pub fn place_for(&self, name: &str) -> Result<PathBuf, Error> {
        if let Some(fault) = crate::text::name_error(name) {
            return Err(Error::Other(format!("{} cannot name a campaign: {fault}", quoted(name))));
        }
        std::fs::create_dir_all(&self.0).map_err(Error::io("make the folder", &self.0))?;
        Ok(self.file_for(name))
    }

    fn file_for(&self, name: &str) -> PathBuf {
        self.0.join(slug(name) + ".toml")
    }

    /// Where `new SAVE` writes.
    pub fn path_for_new(save: &Path) -> Result<PathBuf, Error> {
        if is_bare_name(save) { Self::of_user()?.place_for(&save.to_string_lossy()) } else { Ok(save.into()) }
    }

    /// Like [`Self::locate`], but also finds a save that is gone and has left its backups.
    pub fn locate_lost(save: &Path) -> Result<PathBuf, Error> {
        let named = Self::of_user().ok().filter(|_| is_bare_name(save));
        let named = named.map(|folder| folder.file_for(&save.to_string_lossy()));
        let backed_up = named.into_iter().chain([save.into()]).find(|path| Backups::of(path).folder.is_dir());
        backed_up.map_or_else(|| Self::locate(save), Ok)
    }

    /// The file that `SAVE` means: a path, or a campaign's name, which may be cut short.
    pub fn locate(save: &Path) -> Result<PathBuf, Error> {
        // A stray file must not hide the campaign of its name.
        let named = || Self::of_user().is_ok_and(|folder| folder.file_for(&save.to_string_lossy()).is_file());
        if save.components().count() > 1 || save.is_file() && !(is_bare_name(save) && named()) {
            return Ok(save.into());
        }
        let folder = Self::of_user()?;
        let typed = save.to_string_lossy();
        let wanted = fold(typed.strip_suffix(".toml").unwrap_or(&typed));
        let saves = folder.saves();
        let stem = |path: &PathBuf| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let mut found: Vec<&PathBuf> = saves.iter().filter(|path| fold(&stem(path)) == wanted).collect();
        if found.is_empty() && is_bare_name(save) && !wanted.is_empty() {
            found = saves.iter().filter(|path| fold(&stem(path)).starts_with(&wanted)).collect();
        }
        match found[..] {
            [path] => Ok(path.clone()),
            [] => {
                let hint = did_you_mean(&wanted, saves.iter().map(stem));
                Err(Error::Other(format!(
                    "no file {} here, and no such campaign in {}{hint}",
                    quoted(&typed),
                    folder.0.display()
                )))
            }
            _ => Err(Error::Other(could_be(&typed, found.into_iter().map(stem)))),
        }
    }
}

fn is_bare_name(save: &Path) -> bool {
    save.components().count() == 1 && save.extension().is_none_or(|extension| !extension.eq_ignore_ascii_case("toml"))
}
