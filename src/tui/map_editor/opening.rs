//! Opens a map file, or starts one from a picture.

use super::{MapEditor, Mode, check, draft::Draft, file::MapFile, ground::Ground, paint::Picture};
use crate::{
    document::{Source, write_table},
    game::RuleSet,
    map::geometry::{bounds, point},
    save::{self, Error},
};
use kurbo::Size;
use serde_json::json;
use std::path::Path;

fn read_picture(path: &Path) -> Result<Picture, Error> {
    save::read_pixels(path).map(Picture::new)
}

fn new_file(path: &Path, picture: &str, rules: Option<RuleSet>) -> Result<MapFile, Error> {
    let head = json!({ "name": save::name_from(path), "rules": rules.map(|rules| rules.info.id), "picture": picture });
    let mut text = String::new();
    write_table(&mut text, "", &head);
    Ok(MapFile::unsaved(path, Draft::read(&Source::new(path.display().to_string(), text), rules)?))
}

/// A typed map's `at` are taken for the picture's pixels only if they spread over it.
fn attach(draft: &mut Draft, name: &str, size: Size) -> String {
    let given = bounds(draft.map.ids().filter_map(|at| draft.map[at].at.map(point)));
    let are_pixels = size.to_rect().contains_rect(given) && given.area() > size.area() / 4.0;
    if draft.map.picture.is_none() && !are_pixels {
        draft.map.ids().for_each(|section| draft.set(section, "at", None));
    }
    draft.set_for_all("picture", name);
    format!("the map is now on {name}; u takes that back")
}

impl MapEditor {
    /// A `picture` becomes the map's, and with one the file need not exist. `rules` stand in for those that it names.
    pub fn open(path: &Path, picture: Option<&Path>, rules: Option<RuleSet>) -> Result<Self, Error> {
        let pixels = picture.map(read_picture).transpose()?;
        let name = picture.map(|picture| save::path_from(path, picture)).transpose()?;
        let shown = path.display();
        let mut file = match &name {
            _ if path.is_file() => MapFile::open(path, rules)?,
            _ if path.exists() => return Err(Error::Other(format!("{shown} is not a file"))),
            Some(name) => new_file(path, name, rules)?,
            None => return Err(Error::Other(format!("there is no map file {shown}; --picture starts a new one"))),
        };
        let mut notice = String::new();
        if let Some((name, pixels)) = name.as_ref().zip(pixels.as_ref()).filter(|_| file.draft.map.picture != name) {
            notice = file.change(|draft| Ok(attach(draft, name, pixels.size()))).map_err(Error::Other)?;
        }
        let mut editor = Self {
            ground: Ground::of(&file.draft.map, None, None),
            checked: check(&file),
            file,
            picture: pixels,
            traced: None,
            questions: Vec::new(),
            needs_tracing: false,
            cursor: kurbo::Point::ZERO,
            centre: kurbo::Point::ZERO,
            zoom: 1.0,
            shows_outlines: true,
            prefers_blocks: false,
            mode: Mode::Looking,
            page: None,
            notice: Ok(notice),
            held: Vec::new(),
            painted: None.into(),
        };
        editor.refresh(name.as_deref());
        editor.centre = editor.ground.extent.center();
        editor.cursor = editor.map().ids().find_map(|at| editor.ground.point(at)).unwrap_or(editor.centre);
        Ok(editor)
    }

    /// The map can still be edited without it.
    pub(super) fn load_picture(&mut self) {
        let folder = self.file.path.parent().unwrap_or(Path::new(""));
        let read = self.map().picture.as_ref().map(|name| read_picture(&folder.join(name))).transpose();
        self.picture = read.unwrap_or_else(|error| {
            self.show_error("The picture cannot be shown", &format!("{error}. `map edit --picture` names another."));
            None
        });
        self.traced = None;
        self.painted.take();
    }
}
