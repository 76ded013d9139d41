//! The line above a picture.

use super::{
    font::Face,
    palette::FAINT_INK,
    svg::{Anchor, Svg, TextStyle},
};
use kurbo::Point;
use std::ops::Range;

pub const HEIGHT: f64 = 84.0;
const BASELINE: f64 = 60.0;
const TITLE: TextStyle = TextStyle::new(Face::Bold, 42.0);
const SUBTITLE: TextStyle = TextStyle::new(Face::Italic, 25.0).coloured(FAINT_INK).anchored(Anchor::End);

pub fn draw(svg: &mut Svg, span: Range<f64>, title: &str, subtitle: &str) {
    let width = span.end - span.start;
    let subtitle = SUBTITLE.fitted(subtitle, width * 0.55);
    let room = width - SUBTITLE.width(&subtitle) - 40.0;
    let style = TextStyle { size: (room / TITLE.face.width(title)).clamp(24.0, TITLE.size), ..TITLE };
    svg.text(Point::new(span.start, BASELINE - style.to_baseline()), &style.fitted(title, room + 1.0), style);
    svg.text(Point::new(span.end, BASELINE - SUBTITLE.to_baseline()), &subtitle, SUBTITLE);
}
