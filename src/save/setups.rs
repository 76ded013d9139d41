//! A setup file, and the maps and tables that it names.

use super::{Error, Pictured, disk::toml_files, read_source, system_secret};
use crate::{
    document::{Read, Source},
    engine::Wanted,
    history::Campaign,
    rules,
    text::did_you_mean,
};
use std::{cell::OnceCell, path::Path};

/// Starts a campaign from a setup whose map is named as seen from `folder`.
pub fn create(setup: &Source, folder: &Path) -> Result<Read<Campaign>, Error> {
    Ok(rules::create(setup, &|wanted, name| load(folder, wanted, name), system_secret()?)?)
}

/// The same, with the picture that its map names.
pub fn create_pictured(setup: &Source, folder: &Path) -> Result<(Read<Campaign>, Option<Pictured>), Error> {
    let map_file = OnceCell::new();
    let load = |wanted, name: &str| {
        if wanted == Wanted::Map {
            map_file.get_or_init(|| folder.join(name));
        }
        load(folder, wanted, name)
    };
    let read = rules::create(setup, &load, system_secret()?)?;
    let pictured = Pictured::named_by(&read.value.game().names().map, map_file.get().map_or(folder, |file| file))?;
    Ok((read, pictured))
}

/// A file that a setup in `folder` names.
pub fn load(folder: &Path, wanted: Wanted, name: &str) -> Result<Source, String> {
    match wanted {
        Wanted::Map => load_map(folder, name),
        Wanted::Table => read_source(&folder.join(name)).map_err(|error| error.to_string()),
    }
}

/// The map file at `name`, as seen from `folder`, or else the bundled map of that name.
pub fn load_map(folder: &Path, name: &str) -> Result<Source, String> {
    let path = folder.join(name);
    if path.is_file() {
        return read_source(&path).map_err(|error| error.to_string());
    }
    rules::bundled_map(name).map_err(|_| {
        let files = toml_files(folder).filter_map(|path| Some(path.file_name()?.to_str()?.to_owned()));
        let bundled = || rules::bundled_maps().map(|(name, _)| name.to_owned());
        let hint = match did_you_mean(name, files.chain(bundled())) {
            hint if hint.is_empty() => format!("; the bundled maps are: {}", bundled().collect::<Vec<_>>().join(", ")),
            hint => hint,
        };
        format!("no map file {} and no bundled map of that name{hint}", path.display())
    })
}
