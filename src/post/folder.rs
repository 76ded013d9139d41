//! A folder that holds one post at a time.

use super::File;
use crate::save::{self, Error, Readers};
use std::{
    fs::{self, DirBuilder},
    os::unix::fs::DirBuilderExt,
    path::Path,
};

/// Names the files of the last post, which alone may be replaced or removed.
const LIST: &str = ".wartable-post";

/// The old files go first, so that none is left among the new ones if writing fails.
pub fn replace(folder: &Path, files: &[File], readers: Readers) -> Result<Vec<String>, Error> {
    let list = folder.join(LIST);
    let listed = if list.is_file() { save::read_source(&list)?.text } else { String::new() };
    let is_ours = |name: &&str| {
        let path = folder.join(name);
        !name.contains('/') && path.symlink_metadata().is_ok_and(|found| found.is_file()) && !save::is_save(&path)
    };
    let old: Vec<&str> = listed.lines().filter(is_ours).collect();
    let names: Vec<String> = files.iter().map(|file| file.name.clone()).collect();
    let is_taken = |name: &&String| folder.join(name).symlink_metadata().is_ok() && !old.contains(&name.as_str());
    if let Some(name) = names.iter().find(is_taken) {
        let path = folder.join(name);
        return Err(Error::Other(format!("{} is not from a post; move it, or use another folder", path.display())));
    }
    let mode = if readers == Readers::Owner { 0o700 } else { 0o777 };
    DirBuilder::new().recursive(true).mode(mode).create(folder).map_err(Error::io("create", folder))?;
    for path in old.iter().map(|name| folder.join(name)) {
        fs::remove_file(&path).map_err(Error::io("remove", &path))?;
    }
    save::write_file(&list, names.join("\n").as_bytes(), readers)?;
    for file in files {
        save::write_one_of_many(&folder.join(&file.name), &file.bytes, readers)?;
    }
    Ok(names)
}
