//! Writes SVG. All text passes through here, and is escaped.
//!
//! There is no style sheet or script, and every id has a prefix, so that a picture can stand inside a web page beside
//! others. Only within a site's page does one refer to another file: the club's picture.

mod path;
mod style;

pub use path::Path;
pub use style::{Anchor, Pen, TextStyle};

use super::{
    font::{self, Face},
    icons::Icon,
    palette::{INK, PAPER},
};
use crate::names::Colour;
use kurbo::{Point, Rect, Size};
use path::Px;
use std::{
    collections::BTreeSet,
    fmt::{self, Display, Write},
};

struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '&' | '<' | '>' | '"' | '\'' => write!(formatter, "&#{};", u32::from(letter)),
            // XML has no way to write these.
            '\0'..='\u{1f}' | '\u{fffe}' | '\u{ffff}' => Ok(()),
            _ => formatter.write_char(letter),
        })
    }
}

pub struct Svg {
    prefix: String,
    body: String,
    icons: BTreeSet<Icon>,
    ids: usize,
}

impl Svg {
    pub fn new(prefix: String) -> Self {
        Self { prefix, body: String::new(), icons: BTreeSet::new(), ids: 0 }
    }

    fn element(&mut self, markup: fmt::Arguments) {
        let _ = writeln!(self.body, "{markup}");
    }

    fn new_id(&mut self) -> String {
        self.ids += 1;
        format!("{}-{}", self.prefix, self.ids)
    }

    fn path(&mut self, Path(data): &Path, paint: fmt::Arguments) {
        if !data.is_empty() {
            self.element(format_args!(r#"<path {paint} d="{data}"/>"#));
        }
    }

    pub fn fill(&mut self, path: &Path, colour: Colour) {
        self.path(path, format_args!(r#"fill="{colour}""#));
    }

    pub fn stroke(&mut self, path: &Path, pen: Pen) {
        self.path(path, format_args!(r#"fill="none" {pen}"#));
    }

    pub fn shape(&mut self, path: &Path, colour: Colour, pen: Pen) {
        self.path(path, format_args!(r#"fill="{colour}" {pen}"#));
    }

    /// Strokes one path with each pen in turn, writing it once.
    pub fn strokes(&mut self, path: &Path, pens: &[Pen]) {
        let (Some((first, rest)), false) = (pens.split_first(), path.0.is_empty()) else { return };
        let id = self.new_id();
        self.element(format_args!(r#"<g {first}><path id="{id}" fill="none" d="{}"/></g>"#, path.0));
        rest.iter().for_each(|pen| self.element(format_args!(r##"<use href="#{id}" {pen}/>"##)));
    }

    /// `opacity` is from 0 to 1.
    pub fn translucent(&mut self, path: &Path, colour: Colour, opacity: f64) {
        self.path(path, format_args!(r#"fill="{colour}" fill-opacity="{opacity}""#));
    }

    /// Stripes of these widths along the inside of a closed path, however ragged it is.
    pub fn rim(&mut self, path: &Path, stripes: &[(Colour, f64)]) {
        if path.0.is_empty() {
            return;
        }
        let (line, clip) = (self.new_id(), self.new_id());
        self.element(format_args!(r#"<clipPath id="{clip}"><path id="{line}" d="{}"/></clipPath>"#, path.0));
        self.element(format_args!(r#"<g clip-path="url(#{clip})" fill="none">"#));
        for &(colour, width) in stripes {
            self.element(format_args!(r##"<use href="#{line}" {}/>"##, Pen::new(colour, 2.0 * width)));
        }
        self.element(format_args!("</g>"));
    }

    pub fn image(&mut self, href: &str, area: Rect) {
        let [x, y, width, height] = [area.x0, area.y0, area.width(), area.height()].map(Px);
        // A picture of a megabyte is too long to be escaped letter by letter.
        let href = if href.contains(['&', '<', '"']) { &Escaped(href).to_string() } else { href };
        self.element(format_args!(r#"<image x="{x}" y="{y}" width="{width}" height="{height}" href="{href}"/>"#));
    }

    /// Fills with parallel lines, turned by `degrees`.
    pub fn hatch(&mut self, path: &Path, pen: Pen, degrees: u32) {
        if path.0.is_empty() {
            return;
        }
        let id = self.new_id();
        let tile =
            format!(r#"width="12" height="12" patternUnits="userSpaceOnUse" patternTransform="rotate({degrees})""#);
        self.element(format_args!(r#"<pattern id="{id}" {tile}><path {pen} d="M0 6h12"/></pattern>"#));
        self.path(path, format_args!(r#"fill="url(#{id})""#));
    }

    /// `colour` is for the parts of the icon that have none of their own.
    pub fn icon(&mut self, icon: Icon, at: Point, scale: f64, colour: Colour) {
        self.icons.insert(icon);
        let _ = writeln!(
            self.body,
            r##"<use href="#{}-{icon}" transform="translate({} {})scale({scale:.2})" fill="{colour}"/>"##,
            self.prefix,
            Px(at.x),
            Px(at.y)
        );
    }

    /// The capitals are centred on the height of `at`.
    pub fn text(&mut self, at: Point, text: &str, style: TextStyle) {
        let TextStyle { face, size, colour, anchor, halo } = style;
        let face = match face {
            Face::Regular | Face::Spare => "",
            Face::Bold => r#" font-weight="bold""#,
            Face::Italic => r#" font-style="italic""#,
        };
        let anchor = match anchor {
            Anchor::Start => "",
            Anchor::Middle => r#" text-anchor="middle""#,
            Anchor::End => r#" text-anchor="end""#,
        };
        let halo = halo.map_or_else(String::new, |halo| format!(r#" paint-order="stroke" {}"#, Pen::new(halo, 4.5)));
        let (x, y, size, text) = (Px(at.x), Px(at.y + style.to_baseline()), Px(size), Escaped(text));
        self.element(format_args!(
            r#"<text x="{x}" y="{y}" font-size="{size}" fill="{colour}"{face}{anchor}{halo}>{text}</text>"#
        ));
    }

    /// Draws with the origin moved to `at`, and everything scaled.
    pub fn placed<T>(&mut self, at: Point, scale: f64, draw: impl FnOnce(&mut Self) -> T) -> T {
        self.element(format_args!(r#"<g transform="translate({} {})scale({scale:.4})">"#, Px(at.x), Px(at.y)));
        let drawn = draw(self);
        self.element(format_args!("</g>"));
        drawn
    }

    /// The whole picture, on paper of this size. `title` is read out to those who cannot see it.
    pub fn finish(self, size: Size, title: &str) -> String {
        let (width, height, title, families) = (size.width.ceil(), size.height.ceil(), Escaped(title), font::FAMILIES);
        let icon = |icon: &Icon| {
            format!("<g id=\"{}-{icon}\" {}>{}</g>\n", self.prefix, Pen::new(INK, 1.2), icon.markup().replace('\n', ""))
        };
        let (icons, body) = (self.icons.iter().map(icon).collect::<String>(), &self.body);
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" aria-label="{title}" font-family="{families}" stroke-linecap="round" stroke-linejoin="round">
<defs>
{icons}</defs>
<rect width="{width}" height="{height}" fill="{PAPER}"/>
{body}</svg>
"#
        )
    }
}
