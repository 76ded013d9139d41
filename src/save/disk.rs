//! Replacing a file so that it is always the old one or the new.

use rustix::fs::{Mode, OFlags};
use std::{
    fs::{self, File, Metadata, Permissions},
    io::{self, Write},
    os::unix::fs::{MetadataExt, PermissionsExt, fchown},
    path::{Path, PathBuf},
    sync::{Arc, Once},
};
use tempfile::NamedTempFile;

/// The modes of new files, before the umask.
pub const PRIVATE: u32 = 0o600;
pub const SHARED: u32 = 0o666;

const RANDOM_LETTERS: usize = 6;
/// Starts the random part of a temporary file's name, which tells it from those of other programs.
const OURS: &str = "wartable-";
const TEMPORARY: &str = ".tmp";

/// The file that `path` leads to through any links. Neither it nor its folders need exist.
pub fn resolve(path: &Path) -> io::Result<PathBuf> {
    match path.canonicalize() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => match path.read_link() {
            Ok(target) => resolve(&folder_of(path).join(target)),
            Err(_) => path.file_name().ok_or(error).and_then(|name| Ok(resolve(folder_of(path))?.join(name))),
        },
        found => found,
    }
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// What is in `folder`; nothing if it cannot be read.
pub fn list(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
}

/// `bytes` in a temporary file beside `path`, which is removed unless it is persisted. It is locked while it is open,
/// so one without a lock was left by a killed writer, and the next to write in that folder clears it.
pub fn stage(path: &Path, bytes: &[u8], mode: u32) -> io::Result<NamedTempFile> {
    clear_strays(path);
    stage_only(path, bytes, mode)
}

/// Removes the temporary files that killed writers have left beside `path`.
pub fn clear_strays(path: &Path) {
    for stray in list(folder_of(path)).filter(|file| is_temporary(&name_of(file))) {
        let _ = remove_unless_locked(&stray);
    }
}

pub fn stage_only(path: &Path, bytes: &[u8], mode: u32) -> io::Result<NamedTempFile> {
    // Unless this signal is caught, a limit on file sizes kills the process instead of failing the write.
    static CAUGHT: Once = Once::new();
    CAUGHT.call_once(|| drop(signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default())));

    let folder = folder_of(path);
    let name = name_of(path);
    loop {
        let mut file = tempfile::Builder::new()
            .prefix(&format!(".{name}.{OURS}"))
            .rand_bytes(RANDOM_LETTERS)
            .suffix(TEMPORARY)
            .permissions(Permissions::from_mode(mode))
            .tempfile_in(folder)?;
        // Where a file system has no locks, nothing is cleared either.
        let _ = file.as_file().lock();
        // Another writer may have taken it for a stray before it was locked.
        if file.path().try_exists()? {
            file.write_all(bytes)?;
            return Ok(file);
        }
    }
}

/// Whether `name` is a temporary file of this program's.
fn is_temporary(name: &str) -> bool {
    let parts = name.strip_prefix('.').and_then(|name| name.strip_suffix(TEMPORARY)?.rsplit_once('.'));
    parts.is_some_and(|(_, random)| random.starts_with(OURS))
}

fn remove_unless_locked(path: &Path) -> io::Result<()> {
    let flags = OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
    let file = File::from(rustix::fs::open(path, flags, Mode::empty())?);
    file.try_lock_shared()?;
    fs::remove_file(path)
}

/// Refuses to replace a file that is read-only.
pub fn must_be_writable(old: &Metadata) -> io::Result<()> {
    if old.permissions().readonly() { Err(io::Error::other("it is read-only")) } else { Ok(()) }
}

/// Gives `file` the owner, group and mode of the one that it is to replace, unless that is read-only.
pub fn copy_permissions(file: &File, old: &Metadata) -> io::Result<()> {
    must_be_writable(old)?;
    hand_to_owner(file, old);
    file.set_permissions(old.permissions())
}

/// Only root may give a file away, and only a member to a group; neither is worth losing a change for.
pub fn hand_to_owner(file: &File, of: &Metadata) {
    let _ = fchown(file, Some(of.uid()), Some(of.gid())).or_else(|_| fchown(file, None, Some(of.gid())));
}

/// Makes a rename last. The change is made by now, so a file system that cannot do this is no failure.
pub fn sync_folder_of(path: &Path) {
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
}

pub fn toml_files(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let is_toml = |path: &PathBuf| path.extension().is_some_and(|extension| extension == "toml") && path.is_file();
    list(&Path::new(".").join(folder)).filter(is_toml)
}
