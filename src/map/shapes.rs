//! What a map has of the club's picture. None of it bears on play.

use super::{Map, Outline};

impl Map {
    /// Whether it has enough outlines to be drawn by them.
    pub fn is_traced(&self) -> bool {
        self.sections.iter().filter(|section| section.outline.is_some()).count() * 2 > self.sections.len()
    }

    pub fn has_outlines_of(&self, other: &Self) -> bool {
        self.sections.iter().map(|own| &own.outline).eq(other.sections.iter().map(|theirs| &theirs.outline))
    }

    /// Gives each section, in map order, a pixel inside it and its outline.
    pub fn set_shapes(&mut self, shapes: impl Iterator<Item = ([u32; 2], Outline)>) {
        for (section, (at, outline)) in self.sections.iter_mut().zip(shapes) {
            section.at = Some(at.map(f64::from));
            section.outline = Some(outline);
        }
    }

    /// For a picture that is made smaller. Corners that were the same stay the same.
    pub fn scale_shapes(&mut self, scale: f64) {
        for section in &mut self.sections {
            section.at = section.at.map(|at| at.map(|part| (part * scale).round()));
            let parts = section.outline.iter_mut().flat_map(|outline| outline.0.as_flattened_mut());
            parts.for_each(|part| *part = (f64::from(*part) * scale).round() as u16);
        }
    }

    /// Takes the picture of `traced`, and the outline and position of each section with the same id.
    pub fn take_shapes_of(&mut self, traced: &Self) {
        self.picture = traced.picture.clone();
        self.picture_has_ids = traced.picture_has_ids;
        for section in &mut self.sections {
            let same = traced.by_id(&section.id).map(|at| &traced[at]);
            section.at = same.and_then(|same| same.at);
            section.outline = same.and_then(|same| same.outline.clone());
        }
    }
}
