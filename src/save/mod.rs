//! Campaigns on disk: the TOML format, and files that are changed under a lock and replaced whole.

mod backups;
mod disk;
mod files;
mod folder;
mod format;
mod index;
mod lock;
mod migrate;
mod output;
mod paths;
mod pictures;
mod repair;
mod setups;
mod store;
mod system;

pub use backups::Backups;
pub use disk::resolve;
pub use files::{Stamp, read_picture, read_source, read_stream};
pub use folder::Folder;
pub use format::{FORMAT, read, write};
pub use output::{Readers, is_save, write_file, write_one_of_many};
pub use paths::{name_from, path_from};
pub use pictures::{Pictured, read_pixels};
pub use repair::{RestoreFrom, Restored, check, is_too_new, restore};
pub use setups::{create, create_pictured, load, load_map};
pub use store::SaveFile;
pub use system::{local_zone, now, system_secret};

use crate::{document::Diagnosis, form::Refusal, picture::DrawError};
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot {action} {}: {}", path.display(), plain(source))]
    Io { action: &'static str, path: PathBuf, source: std::io::Error },
    /// A file's mistakes, each with its own "error:".
    #[error(transparent)]
    Mistakes(#[from] Diagnosis),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Drawing(#[from] DrawError),
    #[error("{0}")]
    Other(String),
}

impl Error {
    pub(crate) fn io(action: &'static str, path: &Path) -> impl FnOnce(std::io::Error) -> Self {
        move |source| Self::Io { action, path: path.into(), source }
    }
}

/// The system's reason, without its error number or a temporary file's name.
fn plain(error: &std::io::Error) -> String {
    let text = error.to_string();
    text.split_once(" (os error").map_or_else(|| text.clone(), |(reason, _)| reason.to_lowercase())
}
