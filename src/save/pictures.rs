//! The club's picture on disk: the original that a map file names, and a campaign's own copy.

use super::{Error, disk, files, format};
use crate::{
    history::Campaign,
    map::Map,
    picture::{ClubPicture, PictureFault, decode},
    text::{printable, quoted},
};
use image::RgbImage;
use std::{
    fs::{self, Permissions},
    io,
    os::unix::fs::PermissionsExt,
    path::Path,
};

/// The bits of a mode that let a file's group and all others read it.
const READ_BY_OTHERS: u32 = 0o044;

/// A picture, and a map whose outlines are in its pixels.
pub struct Pictured {
    pub map: Map,
    pub picture: ClubPicture,
}

impl Pictured {
    /// With the picture that `map` names, if it has one and is traced. `map_file` is where it was read from.
    pub fn named_by(map: &Map, map_file: &Path) -> Result<Option<Self>, Error> {
        let Some(name) = map.picture.as_ref().filter(|_| map.is_traced()) else { return Ok(None) };
        let path = map_file.parent().unwrap_or(Path::new("")).join(name);
        let read = read_pixels(&path).and_then(|pixels| Self::new(map.clone(), pixels, &path));
        let fault = |error| format!("{error}; it is the `picture` of {}", map_file.display());
        read.map(Some).map_err(|error| Error::Other(printable(&fault(error))))
    }

    /// With the pixels that `map` was traced from, which were read from `path`.
    pub fn new(mut map: Map, pixels: RgbImage, path: &Path) -> Result<Self, Error> {
        Ok(Self { picture: ClubPicture::of(pixels, &mut map).map_err(fault_of(path))?, map })
    }

    /// Writes the campaign's copy beside `save`, and gives the campaign that names it. The copy's name follows from
    /// its bytes, so it never replaces another.
    pub(super) fn keep(mut self, campaign: &Campaign, save: &Path) -> Result<Campaign, Error> {
        let save = disk::resolve(save).map_err(Error::io("read", save))?;
        let stem = printable(&save.file_stem().unwrap_or_default().to_string_lossy());
        let name = format!("{stem}.{}", ClubPicture::name_of(self.picture.jpeg()));
        let path = save.with_file_name(&name);
        let write = || -> io::Result<()> {
            let staged = disk::stage(&path, self.picture.jpeg(), disk::SHARED)?;
            // It holds no secret, and whoever can read the save must be able to read it.
            if let Ok(save) = fs::metadata(&save) {
                let mode = staged.as_file().metadata()?.permissions().mode();
                staged
                    .as_file()
                    .set_permissions(Permissions::from_mode(mode | save.permissions().mode() & READ_BY_OTHERS))?;
                disk::hand_to_owner(staged.as_file(), &save);
            }
            staged.as_file().sync_all()?;
            Ok(staged.persist(&path).map(drop)?)
        };
        write().map_err(Error::io("write", &path))?;
        self.map.picture = Some(name);
        with_shapes_of(campaign, &self.map)
    }
}

pub fn read_pixels(path: &Path) -> Result<RgbImage, Error> {
    decode(&files::read_picture(path)?).map_err(fault_of(path))
}

fn fault_of(path: &Path) -> impl FnOnce(PictureFault) -> Error {
    move |fault| Error::Other(format!("{} {fault}", path.display()))
}

/// The same campaign with another map's picture, outlines and positions.
pub(super) fn with_shapes_of(campaign: &Campaign, traced: &Map) -> Result<Campaign, Error> {
    let mut map = Map::clone(&campaign.game().names().map);
    map.take_shapes_of(traced);
    format::on_map(campaign, map).map_err(Error::Other)
}

/// `campaign` with the picture that the `latest` state of it has: going back in play does not take a picture away.
pub(super) fn with_picture_of(campaign: Campaign, latest: &Campaign) -> Result<Campaign, Error> {
    let (own, newer) = (&campaign.game().names().map, &latest.game().names().map);
    if newer.picture.is_none() || newer.picture == own.picture && newer.has_outlines_of(own) {
        return Ok(campaign);
    }
    with_shapes_of(&campaign, newer)
}

/// The copy that the campaign in `save` keeps, or a warning. A save can be edited, so only a file beside it whose
/// name follows from its bytes is taken. A seat may see the warning, so it names no folder.
pub(super) fn kept(map: &Map, save: &Path) -> Result<Option<ClubPicture>, String> {
    let Some(name) = map.picture.as_deref().filter(|_| map.is_traced()) else { return Ok(None) };
    let read = || {
        if name.contains('/') || !name.contains(".picture-") || !name.ends_with(".jpg") {
            return Err("is not the campaign's own copy");
        }
        let path = disk::resolve(save).unwrap_or_else(|_| save.into()).with_file_name(name);
        if !path.is_file() {
            return Err("is not beside the save");
        }
        let jpeg = files::read_picture(&path).map_err(|_| "cannot be read")?;
        let is_whole = name.ends_with(&ClubPicture::name_of(&jpeg));
        is_whole.then(|| ClubPicture::again(jpeg).ok()).flatten().ok_or("has been changed or damaged")
    };
    read().map(Some).map_err(|why| {
        let name = if name.contains('/') { quoted(name) } else { printable(name) };
        format!("the map is drawn without the club's picture, since {name} {why}; put the copy back, or use `wartable map attach`")
    })
}
