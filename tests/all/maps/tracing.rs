//! A map from its picture. The pictures are painted here, so their true borders are known.

use crate::support::Club;
use image::{ImageEncoder, ImageFormat, Rgb, RgbImage, codecs::png::PngEncoder, imageops};
use itertools::Itertools;
use std::{collections::BTreeSet, io::Cursor};
use wartable::{
    document::Source,
    map::Map,
    picture,
    trace::{Doubt, Seed, Traced, trace},
};

const BLACK: [u8; 3] = [20, 20, 20];
const SAND: [u8; 3] = [205, 185, 135];
const WATER: [u8; 3] = [80, 130, 190];
/// Under a strip of sea lie three sections, and under those two.
const POINTS: &str = "Id,X,Y\n1,30,50\n2,90,50\n3,150,50\n4,45,105\n5,135,105\n-,90,8\n";
const BORDERS: [&str; 7] = ["1-2", "1-4", "2-3", "2-4", "2-5", "3-5", "4-5"];
const TRACE: &str = "map trace vale.png --points vale.csv --out vale.toml";

fn section_at(x: u32, y: u32) -> u32 {
    match y {
        ..20 => 0,
        20..80 => 1 + x.min(179) / 60,
        _ => 4 + x.min(179) / 90,
    }
}

/// With grain, a wood and a river that ignore the borders, gaps in the lines, and a ring round the first point.
fn painted(ink: [u8; 3]) -> RgbImage {
    RgbImage::from_fn(180, 130, |x, y| {
        let from = |at: [f32; 2]| (x as f32 - at[0]).hypot(y as f32 - at[1]);
        let is_line = section_at(x, y) != section_at(x + 1, y + 1) && (x + y) % 47 > 3;
        let colour = match () {
            _ if is_line || (3.0..4.5).contains(&from([30.0, 50.0])) => return Rgb(ink),
            _ if y < 20 || (148..150).contains(&(x + y / 20)) => WATER,
            _ if from([70.0, 75.0]) < 25.0 => [90, 135, 80],
            _ => SAND,
        };
        let grain = ((x ^ y << 16).wrapping_mul(0x9e37_79b9).rotate_left(13).wrapping_mul(0x85eb_ca6b) >> 29) as u8;
        Rgb(colour.map(|part| part + grain))
    })
}

fn seeds(table: &str) -> Vec<Seed> {
    let seed = |(id, x, y): (&str, &str, &str)| Seed {
        id: (id != "-").then(|| id.into()),
        at: [x, y].map(|part| part.parse().unwrap()),
    };
    table.lines().skip(1).map(|line| seed(line.split(',').collect_tuple().unwrap())).collect()
}

fn borders(traced: &Traced) -> Vec<String> {
    traced.borders().sorted().map(|pair| pair.map(|index| &*traced.sections[index].id).join("-")).collect()
}

fn encoded(picture: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn club() -> Club {
    let club = Club::new();
    club.write("vale.png", encoded(&painted(BLACK), ImageFormat::Png));
    club.write("vale.csv", POINTS);
    club
}

fn map_in(club: &Club, file: &str) -> Map {
    let read = Source::new(file, club.read(file)).read(|table| Map::read(table, &mut |_, _| ()));
    read.unwrap().value
}

fn borders_of(map: &Map) -> Vec<String> {
    let pairs = map.ids().flat_map(|from| map.neighbours(from).filter(move |&to| from < to).map(move |to| [from, to]));
    pairs.map(|pair| pair.map(|at| &*map[at].id).join("-")).collect()
}

#[test]
fn regions_stop_at_lines_of_any_colour() {
    for ink in [BLACK, [255, 255, 255], [190, 20, 20]] {
        let traced = trace(&painted(ink), &seeds(POINTS)).unwrap();
        assert_eq!(borders(&traced), BORDERS, "{ink:?}");
        for (section, number) in traced.sections.iter().zip(1..) {
            let [x, y] = section.at;
            assert_eq!([section_at(x - 15, y - 15), section_at(x + 15, y + 15)], [number; 2], "{ink:?}");
        }
    }
}

#[test]
fn outlines_run_clockwise_and_neighbours_share_their_corners() {
    let traced = trace(&painted(BLACK), &seeds(&POINTS.replace('-', "6"))).unwrap();
    let sides = traced.sections.iter().flat_map(|section| section.outline.0.iter().circular_tuple_windows());
    let sides: BTreeSet<(&[u16; 2], &[u16; 2])> = sides.collect();
    let is_rim = |[x, y]: [u16; 2]| x % 180 == 0 || y % 130 == 0;
    for &(from, to) in &sides {
        assert!(sides.contains(&(to, from)) || is_rim(*from) && is_rim(*to), "{from:?} to {to:?}");
    }
    let twice_area = |(from, to): &(&[u16; 2], &[u16; 2])| i32::from(from[0] * to[1]) - i32::from(from[1] * to[0]);
    assert_eq!(sides.iter().map(twice_area).sum::<i32>(), 2 * 180 * 130);
}

#[test]
fn flat_colours_are_numbered_in_reading_order_and_a_corner_is_no_border() {
    let colours = [[200, 60, 60], [60, 200, 60], [60, 60, 200], [200, 200, 60]];
    let quarter = |x: u32, y: u32| usize::from(x >= 60 + u32::from(y >= 50)) + 2 * usize::from(y >= 50);
    let traced = trace(&RgbImage::from_fn(120, 100, |x, y| Rgb(colours[quarter(x, y)])), &[]).unwrap();
    assert_eq!(traced.sections.iter().map(|section| quarter(section.at[0], section.at[1])).collect_vec(), [0, 1, 2, 3]);
    assert_eq!(borders(&traced), ["1-2", "1-3", "2-4", "3-4"]);
    assert!(traced.sections.iter().all(|section| section.sure > 0.9));
}

#[test]
fn a_short_border_is_the_most_doubtful() {
    let quarter = |x: u32, y: u32| (x >= 60 + 4 * u32::from(y >= 50), y >= 50);
    let paint = |x, y| Rgb(if quarter(x, y) == quarter(x + 1, y + 1) { SAND } else { BLACK });
    let points = seeds("\n1,30,25\n2,90,25\n3,30,75\n4,90,75");
    let traced = trace(&RgbImage::from_fn(120, 100, paint), &points).unwrap();
    assert_eq!(
        traced.doubtful().map(|contact| (contact.between, contact.doubt)).collect_vec(),
        [([1, 2], Doubt::Short)]
    );
}

#[test]
fn an_area_without_a_point_is_named_and_joins_no_section() {
    let traced = trace(&painted(BLACK), &seeds(&POINTS.replace("5,135,105\n", ""))).unwrap();
    assert_eq!(borders(&traced), ["1-2", "1-4", "2-3", "2-4"]);
    assert_eq!(traced.left_out.iter().map(|&[x, y]| section_at(x, y)).collect_vec(), [5]);
}

#[test]
fn a_sea_point_that_strays_into_a_section_is_left_out() {
    let traced = trace(&painted(BLACK), &seeds(&format!("{POINTS}-,15,115"))).unwrap();
    assert_eq!(borders(&traced), BORDERS);
    assert_eq!(traced.warnings, ["point - at 15,115 is in one region with point 4 at 45,105, so it is left out"]);
}

#[test]
fn any_size_of_picture_is_traced_or_refused() {
    for (width, height) in [(0, 0), (1, 1), (1, 40), (40, 1), (2, 2), (300, 3)] {
        let picture = RgbImage::from_pixel(width, height, Rgb(SAND));
        assert!(trace(&picture, &[]).is_err());
        assert_eq!(trace(&picture, &seeds("\n1,0,0")).is_ok(), width > 0);
    }
}

#[test]
fn a_trace_writes_a_map_and_a_proof_and_replaces_no_map_unasked() {
    let club = club();
    let saved = "\u{feff}The Vale;;;\r\n\r\ny;Name;ID;x (px)\r\n50,4;Oakford;1;30\r\n50;;2;90\r\n50;;3;150\r\n\
                 105;;4;45\r\n105;;5.0;135\r\n8;;'-;90\r\n";
    club.write("vale.csv", saved);
    std::fs::create_dir(club.path("maps")).unwrap();
    let line = "map trace vale.png --points vale.csv --out maps/vale.toml";
    assert!(club.ok(line).contains("Found 5 sections and 7 borders."));
    let map = map_in(&club, "maps/vale.toml");
    assert_eq!(borders_of(&map), BORDERS);
    assert_eq!(map.picture.as_deref(), Some("../vale.png"));
    assert_eq!(map.title(map.by_id("1").unwrap()), "1 Oakford");
    assert!(map.ids().all(|at| map[at].outline.is_some() && map[at].edge));
    assert!(picture::decode(&std::fs::read(club.path("maps/vale-proof.png")).unwrap()).unwrap().width() >= 180);

    assert!(club.refused(line).contains("maps/vale.toml exists"));
    assert!(club.refused(&format!("{TRACE} --proof vale.png")).contains("would replace vale.png"));
    assert!(club.refused("map trace vale.png --out new.png --proof ./new.png").contains("would replace ./new.png"));
    assert!(club.refused("map trace vale.png --out vale.png --force").contains("is read by this trace"));
}

#[test]
fn a_typed_map_keeps_its_borders_and_comments() {
    let club = club();
    let sections = [(5, "2, 3"), (1, "2, 4, 5"), (2, "3, 4"), (3, ""), (4, "")];
    let section =
        |(id, borders)| format!("\n[[section]]\nid = {id}\nborders = [{borders}]\nat = [{id}, 0] # of {id}\n");
    let typed = format!("# Ours.\nname = 'Vale'\n{}", sections.map(section).concat());
    club.write("vale.toml", &typed);
    let before = borders_of(&map_in(&club, "vale.toml"));
    club.write("few.csv", POINTS.replace("3,150,50\n", ""));
    let refusal = club.refused("map trace vale.png --points few.csv --map vale.toml --out vale.toml");
    assert!(refusal.contains("section 3 has no point"), "{refusal}");

    let said = club.ok(&format!("{TRACE} --map vale.toml"));
    assert!(
        said.contains("but not typed:\n  5 and 4\n") && said.contains("not in the picture:\n  5 and 1\n"),
        "{said}"
    );
    let map = map_in(&club, "vale.toml");
    assert_eq!(borders_of(&map), before);
    assert!(
        map.ids().all(|at| map[at].at.is_some_and(|[x, y]| section_at(x as u32, y as u32).to_string() == map[at].id))
    );
    assert!(["# Ours.", "# of 3"].iter().all(|comment| club.read("vale.toml").contains(comment)));
}

#[test]
fn hexes_are_fitted_from_a_few_tiles() {
    let club = club();
    // Rows of 4, 5, 6, 5 and 4 tiles, 28 pixels apart, with points a little off their middles.
    club.write("vale.csv", "A,48,16\nB,77,17\nC,132,15\nD,20,65\nE,161,64\nF,47,113\nG,132,112\n-,76,64");
    assert!(club.ok(&format!("{TRACE} --rules badlands")).contains("Fitted 23 tiles."));
    let map = map_in(&club, "vale.toml");
    assert_eq!(map.ids().take(5).map(|at| &map[at].id).collect_vec(), ["A", "B", "1", "C", "2"]);
    assert_eq!(borders_of(&map).len(), 55 - 6);

    club.write("three.csv", "A,48,16\nE,160,64\nF,48,112");
    club.ok("map trace vale.png --points three.csv --map vale.toml --out again.toml");
    let again = map_in(&club, "again.toml");
    let corners = |id| BTreeSet::from_iter(again[again.by_id(id).unwrap()].outline.clone().unwrap().0);
    assert_eq!(corners("B"), [[62, 8], [62, 24], [76, 0], [76, 32], [90, 8], [90, 24]].into());
    assert_eq!(corners("A").intersection(&corners("B")).count(), 2);

    club.write("off.csv", "A,48,16\nE,160,64\nF,48,112\nD,20,64\nG,132,112\nC,132,16\nB,76,40");
    let refusal = club.refused("map trace vale.png --points off.csv --map vale.toml --out off.toml");
    assert!(refusal.contains("point B at 76,40 is off the grid"), "{refusal}");
}

#[test]
fn bad_points_are_named_and_nothing_is_written() {
    let club = club();
    let cases = [
        ("6,15,115", "point 4 at 45,105 and point 6 at 15,115 are in one region"),
        ("6,40,40", "point 1 at 30,50 and point 6 at 40,40 are in one region"),
        ("6,45,105", "point 4 at 45,105 and point 6 at 45,105 are in one region"),
        ("6,180,9", "point 6 at 180,9 is outside the picture, which is 180 by 130 pixels"),
        ("6,-4,9", "point 6 is outside the picture"),
        ("2,10,10", "point 2 at 90,50 and point 2 at 10,10 have the same id"),
        ("6,ten,10", "is no number of pixels"),
        ("6,\"1,200\",10", "may be thousands or a fraction"),
        ("6,10", "point 6 needs both X and Y"),
        (",10,10", "has no id"),
    ];
    for (row, cause) in cases {
        club.write("vale.csv", format!("{POINTS}{row}"));
        let refusal = club.refused(TRACE);
        assert!(refusal.contains(cause) && refusal.contains("vale.csv"), "{row}: {refusal}");
    }
    assert!(!club.path("vale.toml").exists() && !club.path("vale-proof.png").exists());
}

#[test]
fn bad_pictures_are_named_and_nothing_is_written() {
    let club = club();
    let [png, jpeg, webp] =
        [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP].map(|kind| encoded(&painted(BLACK), kind));
    assert_eq!(picture::decode(&webp).unwrap(), painted(BLACK));
    let mut huge = jpeg.clone();
    let size = huge.windows(2).position(|mark| mark == [0xff, 0xc0]).unwrap() + 5;
    huge[size..size + 4].copy_from_slice(&[9000_u16.to_be_bytes(); 2].concat());
    let cases: [(&[u8], &str); 8] = [
        (&png[..png.len() / 2], "is damaged"),
        (&jpeg[..jpeg.len() * 3 / 4], "is damaged"),
        (&webp[..webp.len() / 2], "is damaged"),
        (&huge, "is 9000 by 9000 pixels"),
        (b"GIF89a\x01\0\x01\0", "is a kind of picture that cannot be read"),
        (b"\0\0\0\x18ftypheic\0\0\0\0", "is a kind of picture that cannot be read (HEIC)"),
        (b"Id,X,Y", "is not a picture"),
        (b"", "is not a picture"),
    ];
    for (file, cause) in cases {
        club.write("vale.png", file);
        let refusal = club.refused(TRACE);
        assert!(refusal.contains(&format!("vale.png {cause}")), "{refusal}");
    }
    assert!(!club.path("vale.toml").exists() && !club.path("vale-proof.png").exists());
}

#[test]
fn a_photo_is_turned_as_its_tag_says() {
    // One tag, Orientation, which is 6: turn it clockwise.
    let exif = b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let on_its_side = imageops::rotate270(&painted(BLACK));
    let mut png = Vec::new();
    let mut encoder = PngEncoder::new(&mut png);
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    on_its_side.write_with_encoder(encoder).unwrap();
    assert_eq!(picture::decode(&png).unwrap(), painted(BLACK));

    let jpeg = encoded(&on_its_side, ImageFormat::Jpeg);
    let photo = [&jpeg[..2], &[0xff, 0xe1, 0, 8 + exif.len() as u8], b"Exif\0\0", exif, &jpeg[2..]].concat();
    assert_eq!(borders(&trace(&picture::decode(&photo).unwrap(), &seeds(POINTS)).unwrap()), BORDERS);
}
