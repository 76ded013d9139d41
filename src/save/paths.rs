//! What a new map file takes from paths.

use super::Error;
use crate::text::{capitalised, name_error};
use std::{
    fs,
    path::{Path, PathBuf},
};

/// A map's name, from that of a file.
pub fn name_from(file: &Path) -> String {
    let stem = capitalised(file.file_stem().unwrap_or_default().to_string_lossy().replace(['_', '-'], " ").trim());
    if name_error(&stem).is_none() { stem } else { "Map".into() }
}

/// The way to `picture` from the folder of `map`.
pub fn path_from(map: &Path, picture: &Path) -> Result<String, Error> {
    let folder = |file: &Path| fs::canonicalize(Path::new(".").join(file.parent().unwrap_or(Path::new(""))));
    let from = folder(map).map_err(Error::io("write", map))?;
    let to = folder(picture).map_err(Error::io("read", picture))?;
    let shared = from.iter().zip(&to).take_while(|(one, other)| one == other).count();
    let up = from.iter().skip(shared).map(|_| "..".as_ref());
    let path: PathBuf = up.chain(to.iter().skip(shared)).chain(picture.file_name()).collect();
    let not_text = || Error::Other(format!("the name {} is not in UTF-8; rename it", picture.display()));
    path.to_str().map(String::from).ok_or_else(not_text)
}
