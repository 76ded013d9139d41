//! Pictures of the dashboard, as a terminal shows the bytes that it sends.

use crate::{
    desk::Desk,
    support::{Club, SAVE, in_project},
};
use itertools::{Itertools, iproduct};
use ratatui::{Terminal, TerminalOptions, Viewport, layout::Rect};
use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{self, Font, FontData, FontKey, FontResolver, ImageHrefResolver},
};
use std::{fmt::Write, fs, path::Path};
use wartable::{
    game::RuleSet,
    rules,
    tui::{Background, CompactBackend, Theme},
};

/// A cell in pixels, and the size at which the font fills it.
const WIDTH: u16 = 10;
const HEIGHT: u16 = 20;
const FONT_SIZE: f64 = 16.61;

/// A terminal's own colours: its background, its letters, and the first eight.
struct Scheme(u32, u32, [u32; 8]);

const DARK: Scheme =
    Scheme(0x14161b, 0xd8dce3, [0x000000, 0xe5636c, 0x8cc265, 0xe0b960, 0x5aa7f0, 0xc678dd, 0x4fbfcc, 0xd8dce3]);
const LIGHT: Scheme =
    Scheme(0xfcfcfa, 0x24292f, [0x000000, 0xc4262e, 0x1a7f37, 0x9a6700, 0x0a5fc9, 0x8250df, 0x0f7b8a, 0xbbbbbb]);

impl Scheme {
    fn colour(&self, colour: vt100::Color, default: u32) -> u32 {
        let vt100::Color::Idx(index) = colour else { return default };
        let level = |level: u32| if level == 0 { 0 } else { 55 + 40 * level };
        match u32::from(index) {
            own @ 0..16 => self.2[own as usize % 8],
            grey @ 232.. => (8 + 10 * (grey - 232)) * 0x010101,
            cube => level((cube - 16) / 36) << 16 | level((cube - 16) / 6 % 6) << 8 | level((cube - 16) % 6),
        }
    }

    /// A cell's ink and ground.
    fn of(&self, cell: &vt100::Cell) -> (u32, u32) {
        let (ink, ground) = (self.colour(cell.fgcolor(), self.1), self.colour(cell.bgcolor(), self.0));
        if cell.inverse() { (ground, ink) } else { (ink, ground) }
    }
}

struct Mono;

impl FontResolver for Mono {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        Some(FontKey(font.weight().into()))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        Some(FontKey(400))
    }

    fn load(&self, FontKey(weight): FontKey) -> Option<FontData> {
        Some(FontData::new(if weight > 500 { dejavu::sans_mono::bold() } else { dejavu::sans_mono::regular() }, 0))
    }
}

/// Terminals draw blocks themselves, so that they join. This gives a block's top and bottom in eighths of its cell.
fn block(text: &str) -> Option<(u16, u16)> {
    match text.chars().next()? {
        '▀' => Some((0, 4)),
        bar @ '▁'..='█' => Some(('█' as u16 - bar as u16, 8)),
        _ => None,
    }
}

fn svg(screen: &vt100::Screen, scheme: &Scheme) -> Result<String, std::fmt::Error> {
    let (rows, columns) = (screen.size().0.get(), screen.size().1.get());
    let (mut grounds, mut letters) = (String::new(), String::new());
    for row in 0..rows {
        let cells = (0..columns).filter_map(|column| Some((column, screen.cell(row, column)?)));
        let runs = cells.chunk_by(|(_, cell)| (scheme.of(cell), cell.bold(), cell.dim(), block(cell.contents())));
        for (((ink, ground), bold, dim, block), run) in &runs {
            let run = run.collect_vec();
            let (x, y, width) = ((run[0].0 + 1) * WIDTH, row * HEIGHT + WIDTH, run.len() as u16 * WIDTH);
            for ((top, bottom), colour) in [((0, 8), ground)].into_iter().chain(block.map(|block| (block, ink))) {
                let (y, height) = (y + top * HEIGHT / 8, bottom * HEIGHT / 8 - top * HEIGHT / 8);
                write!(grounds, "<rect x='{x}' y='{y}' width='{width}' height='{height}' fill='#{colour:06x}'/>")?;
            }
            let text: String = run.iter().map(|(_, cell)| cell.contents().chars().next().unwrap_or(' ')).collect();
            if block.is_none() && !text.trim().is_empty() {
                let text = text.replace('&', "&amp;").replace('<', "&lt;");
                let (weight, opacity) = (if bold { 700 } else { 400 }, if dim { 0.55 } else { 1.0 });
                let style = format!("fill='#{ink:06x}' fill-opacity='{opacity}' font-weight='{weight}'");
                write!(letters, "<text x='{x}' y='{}' {style}>{text}</text>", y + 15)?;
            }
        }
    }
    let size = format!("width='{}' height='{}'", (columns + 2) * WIDTH, (rows + 1) * HEIGHT);
    Ok(format!(
        "<svg xmlns='http://www.w3.org/2000/svg' {size} font-size='{FONT_SIZE}' xml:space='preserve'>\
         <rect {size} fill='#{:06x}'/>{grounds}{letters}</svg>",
        scheme.0
    ))
}

fn shoot(rules: RuleSet, (width, height): (u16, u16), background: Background, keys: &str, file: &Path) {
    let club = Club::new();
    club.write(SAVE, rules.info.demo);
    let mut desk =
        Desk { area: Rect::new(0, 0, width, height), ..Desk::at(club, Theme { background, ..Theme::USUAL }) };
    let scheme = if background == Background::Light { &LIGHT } else { &DARK };
    desk.press(keys);
    // The sparklines come after the first frame.
    desk.screen();
    assert!(desk.app.tick().is_continue());
    let options = TerminalOptions { viewport: Viewport::Fixed(desk.area) };
    let mut sender = Terminal::with_options(CompactBackend::new(Vec::new()), options).unwrap();
    sender.draw(|frame| desk.app.draw(frame)).unwrap();
    let mut receiver = vt100::Parser::new(desk.area.height.try_into().unwrap(), desk.area.width.try_into().unwrap(), 0);
    receiver.process(&sender.backend().out);

    let image_href =
        ImageHrefResolver { resolve_data: Box::new(|_, _, _, _| None), resolve_string: Box::new(|_, _, _| None) };
    let resolvers = usvg::Resolvers { font: &Mono, image_href };
    let tree =
        usvg::Tree::from_str(&svg(receiver.screen(), scheme).unwrap(), &usvg::Options::default(), &resolvers).unwrap();
    let size = tree.size().to_int_size();
    let mut pixmap = Pixmap::new(size.width(), size.height()).unwrap();
    resvg::render(&tree, Transform::identity(), &mut pixmap.as_mut());
    image::save_buffer(file, pixmap.data(), size.width(), size.height(), image::ColorType::Rgba8).unwrap();
}

#[test]
#[ignore = "writes docs/dashboard.png"]
fn for_the_readme() {
    shoot(rules::ALL[0], (160, 48), Background::Dark, "", &in_project("docs/dashboard.png"));
}

/// `KEYS` are pressed first, and `ONLY` keeps the pictures whose names contain it.
#[test]
#[ignore = "writes pictures to target/tmp"]
fn of_every_rule_set() {
    let [keys, only] = ["KEYS", "ONLY"].map(|name| std::env::var(name).unwrap_or_default());
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    fs::create_dir_all(folder).unwrap();
    let shades = [("dark", Background::Dark), ("light", Background::Light)];
    for (rules, (width, height), (shade, background)) in iproduct!(rules::ALL, [(80, 24), (160, 48)], shades) {
        let name = format!("{}-{width}x{height}-{shade}.png", rules.info.id);
        if name.contains(&only) {
            shoot(*rules, (width, height), background, &keys, &folder.join(name));
        }
    }
}
