//! What the editor asks for in its lines below the map.

use super::{MapEditor, Mode, draft::Link};
use crate::{
    form::{Offer, Prompt, PromptKind, Value},
    map::{Feature, Holds, SectionId, Terrain, id_fault},
    rules,
    text::quoted,
    tui::picker::Picker,
};
use itertools::Itertools;
use ratatui::layout::Rect;

const NONE: &str = "none";

#[derive(Clone)]
pub enum Asked {
    GoTo,
    NewId,
    Id(SectionId),
    Name { section: SectionId, goes_on: bool },
    Link(SectionId, Link),
    Feature(SectionId),
    Terrain(SectionId),
    Value(SectionId, Feature),
}

impl Asked {
    pub fn section(&self) -> Option<SectionId> {
        match *self {
            Self::GoTo | Self::NewId => None,
            Self::Id(section)
            | Self::Name { section, .. }
            | Self::Link(section, _)
            | Self::Feature(section)
            | Self::Terrain(section)
            | Self::Value(section, _) => Some(section),
        }
    }
}

fn words<'a>(words: impl IntoIterator<Item = &'a str>) -> PromptKind {
    let offer = |word: &str| Offer { value: Value::Text(word.into()), label: word.into(), hint: String::new() };
    PromptKind::Choice(words.into_iter().map(offer).collect())
}

/// A value without its quotes and comments.
pub fn plain(value: &toml_edit::Value) -> String {
    value.as_str().map_or_else(|| value.clone().decorated("", "").to_string(), String::from)
}

impl MapEditor {
    pub(super) fn features(&self) -> Vec<Feature> {
        rules::map_features(self.file.draft.rules)
    }

    /// The nearest first, so that Enter alone often takes the right one.
    fn sections(&self, from: Option<SectionId>, hint: impl Fn(SectionId) -> String) -> PromptKind {
        let map = self.map();
        let near = self.ground.nearest(map, self.cursor).map(|(section, _)| section);
        let all = near.chain(map.ids()).unique().filter(|&section| Some(section) != from);
        PromptKind::Choice(
            all.map(|at| Offer { value: Value::Section(at), label: map.title(at), hint: hint(at) }).collect(),
        )
    }

    pub(super) fn ask(&mut self, asked: Asked) {
        let (draft, map) = (&self.file.draft, self.map());
        let title = asked.section().map(|section| map.title(section)).unwrap_or_default();
        let mut typed = String::new();
        let mut default = None;
        let (prompt, kind) = match &asked {
            Asked::GoTo => ("Go to".into(), self.sections(None, |_| String::new())),
            Asked::NewId => {
                default = Some(Value::Text(draft.next_id()));
                ("The id of this point".into(), PromptKind::Text)
            }
            Asked::Id(_) => (format!("The new id of {title}"), PromptKind::Text),
            Asked::Name { section, .. } => {
                typed = map[*section].name.clone().unwrap_or_default();
                (format!("The name of {}", map[*section].id), PromptKind::Text)
            }
            &Asked::Link(from, link) => {
                let hint = |to| if Link::of(map.border(from, to)) >= link { "remove" } else { "add" }.into();
                (format!("A {} from {title} to", link.noun()), self.sections(Some(from), hint))
            }
            Asked::Feature(_) => {
                let keys =
                    ["terrain", "edge"].into_iter().chain(self.features().into_iter().map(|feature| feature.key));
                (format!("Set for {title}"), words(keys))
            }
            Asked::Terrain(_) => (format!("The terrain of {title}"), words(Terrain::ALL.map(Terrain::id))),
            Asked::Value(section, Feature { key, holds, .. }) => {
                let kind = match holds {
                    Holds::Word(options) => words(options.iter().map(|spellings| spellings[0]).chain([NONE])),
                    _ => {
                        typed = draft.get(*section, key).map(plain).unwrap_or_default();
                        PromptKind::Text
                    }
                };
                (format!("The {key} of {title}"), kind)
            }
        };
        let mut picker = Picker::new(Prompt { prompt, kind, default });
        picker.type_in(&typed);
        self.mode = Mode::Asking(asked, Box::new(picker));
    }

    /// An answer that is refused stays, to be fixed.
    pub(super) fn take_answer(&mut self, asked: Asked, mut picker: Box<Picker>, area: Rect) {
        let value = if picker.is_free_text() { Some(Value::Text(picker.typed().into())) } else { picker.value() };
        if !value.is_some_and(|value| self.apply(asked.clone(), value, area)) {
            if let Err(error) = std::mem::replace(&mut self.notice, Ok(String::new())) {
                picker.show_error(error);
            }
            self.mode = Mode::Asking(asked, picker);
        }
    }

    fn apply(&mut self, asked: Asked, value: Value, area: Rect) -> bool {
        match (asked, value) {
            (Asked::GoTo, Value::Section(section)) => match self.ground.point(section) {
                Some(at) => self.look_at(at, area),
                None => self.notice = Err(format!("{} has no point yet; a puts it", self.map().title(section))),
            },
            (Asked::Link(from, link), Value::Section(to)) => {
                let without = match link {
                    Link::Bridge => Link::River,
                    Link::River => Link::Border,
                    _ => Link::Nothing,
                };
                return self
                    .decide([from, to], if Link::of(self.map().border(from, to)) >= link { without } else { link });
            }
            (asked, Value::Text(text)) => return self.apply_text(asked, &text, area),
            _ => {}
        }
        true
    }

    fn apply_text(&mut self, asked: Asked, text: &str, area: Rect) -> bool {
        match asked {
            Asked::NewId if text.is_empty() => return self.put_new(&self.file.draft.next_id(), area),
            Asked::NewId if self.map().by_id(text).is_some_and(|section| self.ground.point(section).is_some()) => {
                self.notice = Err(format!("there is a section {text} already; m moves its point"));
                return false;
            }
            Asked::NewId => return self.put_new(text, area),
            Asked::Id(section) if !text.is_empty() => {
                return self.change(|draft| {
                    id_fault(text).map_or(Ok(()), Err)?;
                    let old = draft.map[section].id.clone();
                    let swaps = draft.map.by_id(text).is_some_and(|other| other != section);
                    draft.give_id(section, text);
                    Ok(if swaps {
                        format!("{old} and {text} have swapped ids")
                    } else {
                        format!("{old} is now {text}")
                    })
                });
            }
            Asked::Name { section, goes_on } => {
                let is_named = self.change(|draft| {
                    if draft.map[section].name.as_deref().unwrap_or_default() != text {
                        draft.name(section, text);
                    }
                    let id = &draft.map[section].id;
                    Ok(if text.is_empty() { format!("{id} has no name") } else { format!("{id} is {text}") })
                });
                if is_named && goes_on {
                    self.name_next(Some(section), area);
                }
                return is_named;
            }
            Asked::Feature(section) => match self.features().into_iter().find(|feature| feature.key == text) {
                None if text == "terrain" => self.ask(Asked::Terrain(section)),
                None | Some(Feature { holds: Holds::Flag, .. }) => return self.toggle(section, text),
                Some(feature) => self.ask(Asked::Value(section, feature)),
            },
            Asked::Terrain(section) => {
                let terrain = Terrain::ALL.into_iter().find(|terrain| terrain.id() == text);
                return self.set_terrain(section, terrain.unwrap_or_default());
            }
            Asked::Value(section, feature) => return self.set_feature(section, &feature, text),
            _ => {}
        }
        true
    }

    fn set_feature(&mut self, section: SectionId, Feature { key, holds, .. }: &Feature, text: &str) -> bool {
        self.change(|draft| {
            let value = match holds {
                _ if text.is_empty() => None,
                Holds::Word(_) if text == NONE => None,
                Holds::Number(_) => {
                    Some(text.parse::<i64>().map_err(|_| format!("{} is not a whole number", quoted(text)))?.into())
                }
                _ => Some(text.into()),
            };
            draft.set(section, key, value);
            Ok(format!("{}: {key} {}", draft.map.title(section), if text.is_empty() { NONE } else { text }))
        })
    }

    pub(super) fn name_next(&mut self, after: Option<SectionId>, area: Rect) {
        let map = self.map();
        match map.ids().find(|&at| Some(at) > after && map[at].name.is_none()) {
            Some(section) => {
                self.look_at(self.ground.point(section).unwrap_or(self.cursor), area);
                self.ask(Asked::Name { section, goes_on: true });
            }
            None if after.is_none() => self.notice = Ok("every section has a name".into()),
            None => {}
        }
    }
}
