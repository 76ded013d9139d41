//! What was traced, drawn on its picture to be checked by eye.

use super::{
    DrawError,
    club_picture::data_url,
    font::Face,
    palette::{INK, WHITE},
    png,
    svg::{Anchor, Path, Pen, Svg, TextStyle},
};
use crate::{
    names::Colour,
    trace::{Contact, DOUBTFUL, Traced},
};
use image::{RgbImage, codecs::jpeg::JpegEncoder, imageops};
use kurbo::{Point, Rect, Size};

const MOST_PIXELS: f64 = 2e6;
/// A picture with less room for each section is enlarged.
const LEAST_ROOM: f64 = 130.0 * 130.0;
/// An id stands this far from its section's middle, where the picture has its own.
const ABOVE: f64 = 24.0;
const OUTLINE: Colour = Colour::hex(0xd000d0);
const BORDER: Colour = Colour::hex(0x0038c8);
const DOUBT: Colour = Colour::hex(0xff6a00);

/// A PNG file. A line joins the ids of sections that border. An orange one is doubtful, and dashed if it is no border.
pub fn proof(picture: &RgbImage, traced: &Traced) -> Result<Vec<u8>, DrawError> {
    let size = Size::new(picture.width().into(), picture.height().into());
    let wanted = size.area().max(LEAST_ROOM * traced.sections.len() as f64).min(MOST_PIXELS);
    let scale = (wanted / size.area()).sqrt();
    let place = |[x, y]: [u32; 2]| Point::new(f64::from(x) * scale, f64::from(y) * scale);
    let hub = |at| Point::new(place(at).x, (place(at).y - ABOVE).max(ABOVE / 2.0));

    let mut svg = Svg::new("proof".into());
    svg.image(&data_url(&jpeg(picture, scale)?), Rect::from_origin_size(Point::ZERO, size * scale));
    let outlines = traced.sections.iter().map(|section| section.outline.0.iter().map(|at| place(at.map(u32::from))));
    svg.strokes(&Path::closed(outlines), &[Pen::new(WHITE, 4.0), Pen::new(OUTLINE, 2.0)]);
    let kinds = [
        (true, false, Pen::new(BORDER, 1.5)),
        (true, true, Pen::new(DOUBT, 3.0)),
        (false, true, Pen::new(DOUBT, 3.0).dashed(3.0, 8.0)),
    ];
    for (border, doubtful, pen) in kinds {
        let is_of_kind = |contact: &&Contact| contact.border == border && (contact.sure < DOUBTFUL) == doubtful;
        let line = |&Contact { between: [one, other], at, .. }: &Contact| {
            [hub(traced.sections[one].at), place(at), hub(traced.sections[other].at)]
        };
        svg.stroke(&Path::open(traced.contacts.iter().filter(is_of_kind).map(line)), pen);
    }
    let labels = traced.sections.iter().map(|section| (section.at, &*section.id, section.sure < DOUBTFUL));
    for (at, text, doubtful) in labels.chain(traced.left_out.iter().map(|&at| (at, "?", true))) {
        let style = TextStyle { halo: Some(WHITE), ..TextStyle::new(Face::Bold, 16.0).anchored(Anchor::Middle) };
        let middle = hub(at);
        svg.stroke(&Path::dots([middle]), Pen::new(if doubtful { DOUBT } else { WHITE }, 24.0));
        svg.text(middle, text, style.coloured(INK));
    }
    png(&svg.finish(size * scale, "Proof"))
}

fn jpeg(picture: &RgbImage, scale: f64) -> Result<Vec<u8>, DrawError> {
    let [width, height] = [picture.width(), picture.height()].map(|side| (f64::from(side) * scale).ceil() as u32);
    let smaller = (scale < 1.0).then(|| imageops::thumbnail(picture, width, height));
    let mut jpeg = Vec::new();
    let encoded = JpegEncoder::new_with_quality(&mut jpeg, 85).encode_image(smaller.as_ref().unwrap_or(picture));
    encoded.map_err(|error| DrawError(error.to_string()))?;
    Ok(jpeg)
}
