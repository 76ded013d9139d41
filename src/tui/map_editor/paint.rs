//! A view as dots: the picture, and the lines and tints on it.

use super::ground::View;
use crate::map::Outline;
use image::{Rgb, RgbImage};
use itertools::{Itertools, iproduct};
use kurbo::{Point, Size, Vec2};

pub type Colour = [f32; 3];

const BEYOND: Colour = [18.0; 3];
/// A coarse dot looks at up to so many places across, and as many down.
const MOST_LOOKS: f64 = 12.0;
/// In pixels. In a narrower look, a line would fill all and not stand out.
const NARROWEST: f64 = 6.0;
/// A place that differs from the rest of its dot by less than the first is texture, and by the second surely ink.
const INK: [f32; 2] = [22.0, 70.0];
/// The colour cube of indexed colours has few muted ones, so they would all turn grey.
const SATURATION: f32 = 1.5;
const CUBE: [f32; 6] = [0.0, 95.0, 135.0, 175.0, 215.0, 255.0];

/// The club's picture, then halved again and again.
pub struct Picture(Vec<RgbImage>);

fn halved(picture: &RgbImage) -> RgbImage {
    let (width, height) = (picture.width() / 2, picture.height() / 2);
    let (bytes, row) = (picture.as_raw(), picture.width() as usize * 3);
    RgbImage::from_fn(width, height, |x, y| {
        let at = y as usize * 2 * row + x as usize * 6;
        let mean = |at: usize| {
            let sum = bytes[at] as u16 + bytes[at + 3] as u16 + bytes[at + row] as u16 + bytes[at + row + 3] as u16;
            (sum / 4) as u8
        };
        Rgb([mean(at), mean(at + 1), mean(at + 2)])
    })
}

fn distance(one: Colour, other: Colour) -> f32 {
    let [red, green, blue] = [one[0] - other[0], one[1] - other[1], one[2] - other[2]];
    ((red * red + green * green + blue * blue) / 3.0).sqrt()
}

fn mixed(under: Colour, over: Colour, share: f32) -> Colour {
    std::array::from_fn(|part| under[part] + (over[part] - under[part]) * share)
}

impl Picture {
    pub fn new(whole: RgbImage) -> Self {
        let smaller = |picture: &RgbImage| (picture.width().min(picture.height()) >= 64).then(|| halved(picture));
        Self(std::iter::successors(Some(whole), smaller).collect())
    }

    pub fn whole(&self) -> &RgbImage {
        &self.0[0]
    }

    pub fn size(&self) -> Size {
        Size::new(self.whole().width().into(), self.whole().height().into())
    }

    /// The mean colour of about `grain` pixels across.
    fn colour(&self, at: Point, grain: f64) -> Option<Colour> {
        let level = ((grain as u32).max(1).ilog2() as usize).min(self.0.len() - 1);
        let pixel = self.0[level].get_pixel_checked(at.x as u32 >> level, at.y as u32 >> level);
        pixel
            .filter(|_| at.x >= 0.0 && at.y >= 0.0)
            .map(|&Rgb([red, green, blue])| [red as f32, green as f32, blue as f32])
    }

    /// A mean would wash out a thin line, so the dot leans to what stands out in it.
    fn coarse_dot(&self, middle: Point, grain: f64) -> Dot {
        let is_close = grain < NARROWEST / 2.0;
        let grain = if is_close { NARROWEST } else { grain };
        let looks = grain.min(MOST_LOOKS) as u32;
        let step = grain / f64::from(looks);
        let offset = |look: u32| (f64::from(look) + 0.5) * step - grain / 2.0;
        let look = |(x, y)| self.colour(middle + Vec2::new(offset(x), offset(y)), step);
        let colours = iproduct!(0..looks, 0..looks).filter_map(look).collect_vec();
        let mean =
            (1_u16..).zip(&colours).fold(BEYOND, |mean, (count, &next)| mixed(mean, next, 1.0 / f32::from(count)));
        let odd = colours
            .iter()
            .map(|&colour| (distance(colour, mean), colour))
            .max_by(|one, other| one.0.total_cmp(&other.0));
        let (stands_out, odd) = odd.unwrap_or((0.0, mean));
        let ink = ((stands_out - INK[0]) / (INK[1] - INK[0])).clamp(0.0, 1.0);
        let own = self.colour(middle, 1.0).filter(|_| is_close);
        Dot { colour: own.unwrap_or(mixed(mean, odd, 0.8 * ink)), ink, mark: None }
    }
}

#[derive(Clone, Copy)]
pub struct Dot {
    pub colour: Colour,
    /// From 0 to 1, that a line or lettering runs through it.
    pub ink: f32,
    /// What is painted on it, for a screen without colours.
    pub mark: Option<char>,
}

pub struct Dots {
    pub width: usize,
    pub dots: Vec<Dot>,
    origin: Point,
    grain: f64,
}

impl Dots {
    /// With `fineness` dots across each cell, and twice as many down.
    pub fn of(picture: Option<&Picture>, view: &View, fineness: usize) -> Self {
        let (width, height) = (usize::from(view.cells.width) * fineness, usize::from(view.cells.height) * 2 * fineness);
        let grain = view.grain / fineness as f64;
        let dot = |(y, x): (usize, usize)| {
            let at = view.origin + Vec2::new(x as f64 + 0.5, y as f64 + 0.5) * grain;
            match picture {
                Some(picture) if fineness == 1 => picture.coarse_dot(at, grain),
                _ => Dot {
                    colour: picture.and_then(|picture| picture.colour(at, grain)).unwrap_or(BEYOND),
                    ink: 0.0,
                    mark: None,
                },
            }
        };
        Self { width, dots: iproduct!(0..height, 0..width).map(dot).collect(), origin: view.origin, grain }
    }

    fn height(&self) -> usize {
        self.dots.len() / self.width.max(1)
    }

    fn place(&self, at: Point) -> Point {
        ((at - self.origin) / self.grain).to_point()
    }

    pub fn line(&mut self, ends: [Point; 2], colour: Colour, mark: char) {
        let [from, to] = ends.map(|end| self.place(end));
        let steps = (to.x - from.x).abs().max((to.y - from.y).abs()).ceil().clamp(1.0, 4096.0);
        let all = Size::new(self.width as f64, self.height() as f64).to_rect();
        if all.overlaps(kurbo::Rect::from_points(from, to)) {
            for at in
                (0..=steps as u32).map(|step| from.lerp(to, f64::from(step) / steps)).filter(|&at| all.contains(at))
            {
                self.dots[at.y as usize * self.width + at.x as usize] = Dot { colour, ink: 0.0, mark: Some(mark) };
            }
        }
    }

    /// Lightly, so that the picture's own lines show through.
    pub fn tint(&mut self, outline: &Outline, colour: Colour, mark: char) {
        let corners = outline.points().map(|corner| self.place(corner)).collect_vec();
        for (row, dots) in self.dots.chunks_mut(self.width.max(1)).enumerate() {
            let y = row as f64 + 0.5;
            let sides = corners
                .iter()
                .circular_tuple_windows()
                .filter(|(from, to): &(&Point, &Point)| (from.y < y) != (to.y < y));
            let crossings = sides.map(|(from, to)| from.lerp(*to, (y - from.y) / (to.y - from.y)).x.round() as usize);
            for (from, to) in crossings.sorted().tuples() {
                for dot in dots.iter_mut().take(to).skip(from) {
                    dot.colour = mixed(dot.colour, colour, 0.3);
                    dot.mark = (dot.ink < 0.5).then_some(mark);
                }
            }
        }
    }

    pub fn image(&self) -> RgbImage {
        let pixel = |x, y| Rgb(self.dots[y as usize * self.width + x as usize].colour.map(|part| part as u8));
        RgbImage::from_fn(self.width as u32, self.height() as u32, pixel)
    }
}

/// The nearest in the cube or among the greys. The first 16 differ between terminals.
pub fn indexed(colour: Colour) -> u8 {
    let light = colour.iter().sum::<f32>() / 3.0;
    let colour = mixed([light; 3], colour, SATURATION);
    let [red, green, blue] = colour.map(|part| CUBE.windows(2).filter(|two| 2.0 * part > two[0] + two[1]).count());
    let grey = ((light - 3.0) / 10.0).clamp(0.0, 23.0) as u8;
    match distance(colour, [CUBE[red], CUBE[green], CUBE[blue]]) <= distance(colour, [f32::from(8 + 10 * grey); 3]) {
        true => (16 + 36 * red + 6 * green + blue) as u8,
        false => 232 + grey,
    }
}
