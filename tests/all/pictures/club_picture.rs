//! A campaign on the club's own picture.

use super::{says, texts};
use crate::{
    desk::{Desk, PLAIN},
    support::{Club, SAVE, tries},
};
use base64::{Engine, prelude::BASE64_STANDARD};
use image::{ImageEncoder, Rgb, RgbImage, codecs::jpeg::JpegEncoder};
use itertools::{Itertools, iproduct};
use kurbo::Point;
use std::fs;
use wartable::{
    dice::Random,
    document::Source,
    engine::{BareMap, Scenery},
    picture::{self, ClubPicture, regions::Regions},
    rules,
    tui::map_view::{Heading, MapView},
};

const SIDE: u32 = 60;
const GROUND: Rgb<u8> = Rgb([200, 200, 200]);
const FACTIONS: &str = "faction = [{ name = 'Red', hq = 1 }, { name = 'Blue', hq = 12 }]";

/// Four squares by three, numbered from 1 in reading order.
fn squares() -> String {
    let section = |(row, column): (u32, u32)| {
        let id = 4 * row + column + 1;
        let borders = [(column < 3).then_some(id + 1), (row < 2).then_some(id + 4)].into_iter().flatten().join(", ");
        let [left, top, right, bottom] = [column, row, column + 1, row + 1].map(|part| part * SIDE);
        let outline = format!("{left},{top} {right},{top} {right},{bottom} {left},{bottom}");
        format!(
            "[[section]]\nid = {id}\nname = 'Town {id}'\nedge = true\nborders = [{borders}]\noutline = '{outline}'\n"
        )
    };
    format!("name = 'Vale'\npicture = 'vale.png'\n{}", iproduct!(0..3, 0..4).map(section).join(""))
}

fn untraced() -> String {
    squares().lines().filter(|line| !line.starts_with("outline") && !line.starts_with("picture")).join("\n")
}

/// With black stripes for lettering in the middle of each square.
fn painting() -> RgbImage {
    let is_ink = |x: u32, y: u32| (22..38).contains(&(x % SIDE)) && (26..34).contains(&(y % SIDE)) && x % 4 < 2;
    RgbImage::from_fn(4 * SIDE, 3 * SIDE, |x, y| if is_ink(x, y) { Rgb([0; 3]) } else { GROUND })
}

/// The map and its picture are in a folder of their own.
fn club_with(map: &str) -> Club {
    let club = Club::new();
    fs::create_dir(club.path("art")).unwrap();
    painting().save(club.path("art/vale.png")).unwrap();
    club.write("art/vale.toml", squares());
    club.write("art/used.toml", map);
    club.write("setup.toml", format!("name = 'War'\nrules = 'nordland'\nseed = 1\nmap = 'art/used.toml'\n{FACTIONS}"));
    club
}

fn started(map: &str) -> Club {
    let club = club_with(map);
    club.ok(&format!("new {SAVE} --setup setup.toml"));
    club
}

fn pictures_in(club: &Club, folder: &str) -> Vec<String> {
    let names = club.path(folder).read_dir().unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    names.filter(|name| name.ends_with(".jpg")).collect()
}

/// The picture that a page holds.
fn embedded(page: &str) -> Option<Vec<u8>> {
    let data = page.split_once("href=\"data:image/jpeg;base64,")?.1.split_once('"')?.0;
    Some(BASE64_STANDARD.decode(data).unwrap())
}

fn drawn(club: &Club, subject: &str) -> String {
    club.ok(&format!("map draw {subject} --out -"))
}

fn bare(map: &str) -> BareMap {
    Source::new("map", map).read(rules::ALL[0].bare_map).unwrap().value
}

fn outlined(sections: &[(&str, &str)]) -> BareMap {
    let section = |(index, (borders, outline)): (usize, &(&str, &str))| {
        let outline = if outline.is_empty() { String::new() } else { format!("outline = '{outline}'") };
        format!("[[section]]\nid = {}\nborders = [{borders}]\n{outline}\n", index + 1)
    };
    bare(&format!("name = 'Vale'\n{}", sections.iter().enumerate().map(section).join("")))
}

#[test]
fn maps_reports_and_briefings_are_on_the_picture_after_the_original_is_gone() {
    let club = started(&squares());
    assert!(embedded(&drawn(&club, "art/vale.toml")).is_some());
    assert!(embedded(&drawn(&club, "art/vale.toml --no-picture")).is_none());
    fs::remove_dir_all(club.path("art")).unwrap();
    for line in ["map draw campaign.toml --out -", "report campaign.toml --format html --for Red"] {
        assert!(embedded(&club.ok(line)).is_some(), "{line}");
        assert!(embedded(&club.ok(&format!("{line} --no-picture"))).is_none(), "{line}");
    }
    assert!(says(&drawn(&club, SAVE), "7") && !drawn(&club, SAVE).contains("Town 7"));
    assert!(drawn(&club, &format!("{SAVE} --no-picture")).contains("Town 7"));
}

#[test]
fn owners_tint_the_picture_and_pieces_keep_off_its_lettering() {
    let club = started(&squares().replace("picture =", "picture_has_ids = true\npicture ="));
    let svg = drawn(&club, SAVE);
    assert!(!texts(&svg).contains(&"7".into()));
    let posted = image::load_from_memory(&picture::png(&svg).unwrap()).unwrap().into_rgb8();
    // The squares are 230 pixels wide, below the title and in the middle of the sheet.
    let left = (f64::from(posted.width()) - 920.0) / 2.0;
    let at = |x: u32, y: u32| {
        let [x, y] = [x, y].map(|part| f64::from(part) * 230.0 / f64::from(SIDE));
        posted[((left + x) as u32, (84.0 * 0.7 + y) as u32)].0
    };
    assert!(at(70, 10).iter().all(|part| part.abs_diff(200) < 4), "nobody's: {:?}", at(70, 10));
    assert!(at(8, 52)[0] > at(8, 52)[2] + 25, "Red's: {:?}", at(8, 52));
    for (x, y) in iproduct!([25, 29, 33, 37], [27, 30, 33]) {
        assert!(at(x, y)[1] + 80 < at(x - 2, y)[1], "the lettering under Red's HQ and banner, at {x},{y}");
    }
}

#[test]
fn the_site_has_the_picture_once_and_its_svg_files_load_nothing() {
    let club = started(&squares());
    club.does("step --to orders --defaults");
    club.does("publish --out site");
    let [picture] = &pictures_in(&club, "site")[..] else { panic!("not one picture") };
    for page in ["index.html", "turn-1.html"].map(|name| club.read(&format!("site/{name}"))) {
        assert!(page.contains(&format!("href=\"{picture}\"")) && embedded(&page).is_none());
    }
    assert!(!club.read("site/map-1.svg").contains("<image"));
    club.write("site/picture-of-us.jpg", "the club's own");
    club.does("publish --out site --no-picture");
    assert_eq!(pictures_in(&club, "site"), ["picture-of-us.jpg"]);
}

#[test]
fn a_png_opens_no_file_that_its_svg_names() {
    let club = club_with("");
    let svg = |inside: String| format!("<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>{inside}</svg>");
    let image = format!("<image width='9' height='9' href='{}'/>", club.path("art/vale.png").display());
    let pixels = |svg: String| image::load_from_memory(&picture::png(&svg).unwrap()).unwrap();
    assert_eq!(pixels(svg(image)), pixels(svg(String::new())));
}

#[test]
fn a_photo_is_turned_upright_and_loses_its_tags() {
    let club = club_with(&squares().replace("vale.png", "photo.jpg"));
    // One tag, which says to turn it clockwise, and a text after it.
    let exif = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\x0051.5N 0.1W";
    let mut photo = Vec::new();
    let mut encoder = JpegEncoder::new(&mut photo);
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    encoder.encode_image(&image::imageops::rotate270(&painting())).unwrap();
    club.write("art/photo.jpg", photo);
    let posted = embedded(&drawn(&club, "art/used.toml")).unwrap();
    assert!(!String::from_utf8_lossy(&posted).contains("51.5N"));
    assert_eq!(image::load_from_memory(&posted).unwrap().into_rgb8().dimensions(), painting().dimensions());
}

#[test]
fn a_save_can_be_renamed_moved_linked_to_and_simulated() {
    let club = started(&squares());
    let copy = pictures_in(&club, "").remove(0);
    fs::create_dir(club.path("new")).unwrap();
    fs::rename(club.path(SAVE), club.path("new/winter.toml")).unwrap();
    let ran = club.run("map draw new/winter.toml --out -");
    assert!(ran.status == 0 && embedded(&ran.out).is_none() && ran.out.contains("Town 7"));
    assert!(ran.err.contains(&format!("{copy} is not beside the save")), "{}", ran.err);
    assert_eq!(club.run("step new/winter.toml --to orders --defaults").err, "");

    fs::rename(club.path(&copy), club.path("new").join(&copy)).unwrap();
    std::os::unix::fs::symlink("new/winter.toml", club.path("link.toml")).unwrap();
    club.ok("simulate link.toml --campaigns 1 --turns 2 --save played.toml");
    club.ok("simulate --setup setup.toml --campaigns 1 --turns 1 --save fresh.toml");
    for save in ["new/winter.toml", "link.toml", "played.toml", "fresh.toml"] {
        assert!(embedded(&drawn(&club, save)).is_some(), "{save}");
    }
}

#[test]
fn an_edited_save_shows_no_other_file() {
    let club = started(&squares());
    let (copy, save) = (pictures_in(&club, "").remove(0), club.read(SAVE));
    fs::copy(club.path(&copy), club.path("art").join(&copy)).unwrap();
    for name in ["holiday.jpg", &copy] {
        painting().save(club.path(name)).unwrap();
    }
    for name in ["holiday.jpg", "art/vale.png", &format!("art/{copy}"), &copy] {
        club.write(SAVE, save.replace(&copy, name));
        let ran = club.run(&format!("report {SAVE} --format html"));
        assert!(ran.status == 0 && embedded(&ran.out).is_none(), "{name}");
        assert!(ran.err.contains("without the club's picture"), "{name}");
    }
}

#[test]
fn a_missing_damaged_or_other_picture_starts_no_campaign() {
    let club = club_with(&squares());
    let refused = |cause: &str| {
        let error = club.refused(&format!("new {SAVE} --setup setup.toml"));
        assert!(error.contains("art/vale.png") && error.contains(cause), "{error}");
        assert!(!club.path(SAVE).exists() && pictures_in(&club, "").is_empty());
        assert!(club.run("map draw art/vale.toml --out -").err.contains(cause));
    };
    RgbImage::new(120, 90).save(club.path("art/vale.png")).unwrap();
    refused("outlines reach to 240,180");
    club.write("art/vale.png", "words");
    refused("is not a picture");
    fs::remove_file(club.path("art/vale.png")).unwrap();
    refused("no such file");
}

#[test]
fn a_picture_is_attached_in_mid_campaign_and_stays_through_undo_and_restore() {
    let typed = untraced().replace("borders = [2, 5]", "borders = [2, 12]");
    let club = started(&typed);
    club.does("step --to orders --defaults");
    let (position, before) = (club.position(), club.read(SAVE));
    club.write("art/other.toml", squares().replace("12", "99").replace("990", "120"));
    assert!(club.refused(&format!("map attach {SAVE} art/other.toml")).contains("the campaign lacks: 99"));
    assert!(club.refused(&format!("map attach {SAVE} art/used.toml")).contains("has no picture"));
    assert_eq!(club.read(SAVE), before);

    let said = club.ok(&format!("map attach {SAVE} art/vale.toml"));
    assert!(said.contains("and still do: 1-12.") && said.contains("and still do not: 1-5."), "{said}");
    assert_eq!(club.position(), position);
    assert!(says(&drawn(&club, SAVE), "These also border") && says(&drawn(&club, SAVE), "No border here"));
    club.write("old.toml", before);
    for line in ["undo", "restore --from old.toml", "check"] {
        club.does(line);
        assert!(embedded(&drawn(&club, SAVE)).is_some(), "{line}");
    }
}

#[test]
fn an_open_dashboard_takes_up_the_attached_shapes() {
    let mut desk = Desk::at(started(&untraced()), PLAIN);
    desk.press("v");
    let before = desk.screen();
    desk.club.ok(&format!("map attach {SAVE} art/vale.toml"));
    assert!(desk.app.tick().is_continue());
    let after = desk.screen();
    let mut reopened = Desk::at(desk.club, PLAIN);
    reopened.press("v");
    assert!(after != before);
    assert_eq!(after, reopened.screen());
}

#[test]
fn a_picture_is_attached_straight_from_its_points() {
    let club = started(&untraced().replace("borders = [2, 5]", "borders = [2]"));
    let is_line = |part: u32| (part + 1) % SIDE < 2;
    let lined = |x, y| if is_line(x) || is_line(y) { Rgb([0; 3]) } else { GROUND };
    RgbImage::from_fn(4 * SIDE, 3 * SIDE, lined).save(club.path("lined.png")).unwrap();
    let point = |index: u32| format!("{},{},{}\n", index + 1, index % 4 * SIDE + 30, index / 4 * SIDE + 30);
    club.write("points.csv", format!("Id,X,Y\n{}", (0..12).map(point).join("")));
    assert!(club.refused(&format!("map attach {SAVE} lined.png")).contains("add --points"));
    let said = club.ok(&format!("map attach {SAVE} lined.png --points points.csv --has-ids"));
    assert!(said.ends_with("and still do not: 1-5.\n") && !said.contains("still do:"), "{said}");
    assert!(embedded(&drawn(&club, SAVE)).is_some() && !says(&drawn(&club, SAVE), "7"));
}

#[test]
fn outlines_that_are_made_smaller_still_fit_each_other() {
    let mut map = bare(&squares()).map;
    map.scale_shapes(0.5);
    assert_eq!(map[map.by_id("12").unwrap()].outline.as_ref().unwrap().to_string(), "90,60 120,60 120,90 90,90");
    assert_eq!(Regions::of(&map, Scenery::Country).around(|_| true).len(), 1);
}

#[test]
fn traced_regions_share_the_sides_that_their_outlines_do() {
    let map = bare(&squares()).map;
    let regions = Regions::of(&map, Scenery::Country);
    assert_eq!((regions.borders().count(), regions.links.len(), regions.barriers.len()), (17, 0, 0));
    assert_eq!(regions.around(|_| true).len(), 1);
    // Squares that meet at their corners only.
    let chequered = regions.around(|at| (at.index() + at.index() / 4) % 2 == 0);
    assert_eq!(chequered.iter().map(Vec::len).sum::<usize>(), 6 * 4);
    let (view, first) = (MapView::new(&map), map.by_id("1").unwrap());
    let next = [Heading::Right, Heading::Down, Heading::Left].map(|heading| view.towards(first, heading));
    assert_eq!(next, [map.by_id("2"), map.by_id("5"), None]);
}

#[test]
fn outlines_edited_by_hand_still_make_regions() {
    let map = outlined(&[
        ("2, 4", "0,0 100,0 100,100 0,100"),
        ("3", "102,98 199,101 201,2 101,1 102,98"),
        ("5", "200,0 400,0 400,20 220,20 220,180 400,180 400,200 200,200"),
        ("", "30,30 70,30 70,70 30,70"),
        ("", ""),
    ])
    .map;
    let regions = Regions::of(&map, Scenery::Country);
    let [square, anticlockwise, bent, enclave, _] = map.ids().collect_array().unwrap();
    for [from, to] in [[square, anticlockwise], [anticlockwise, bent], [square, enclave]] {
        assert!(regions.gate(from, to).is_some() && !regions.links.contains(&[from, to]), "{from:?} {to:?}");
    }
    let holds = |region: &picture::regions::Region, at| {
        let encloses = |line: &[Point]| super::shapes::contains(line, at);
        encloses(&region.outline().collect_vec()) && !region.holes.iter().any(|hole| encloses(hole))
    };
    assert!(regions.each.iter().all(|(_, region)| holds(region, region.interior.centre)));
    assert!(!holds(&regions.each[square], regions.from_picture.unwrap() * Point::new(50.0, 50.0)));
    assert_eq!(regions.around(|at| at == square || at == anticlockwise).len(), 3);
}

#[test]
fn any_scribbles_can_be_drawn() {
    for seed in 0..tries(80) {
        let mut random = Random::new(seed as u64);
        let reach = [3, 10, 20_000][seed % 3];
        let mut outline =
            |corners| (0..corners).map(|_| format!("{},{}", random.below(reach), random.below(reach))).join(" ");
        let outlines = [3, 4, 9, 3, 0].map(&mut outline);
        let mut bare = outlined(
            &["2, 3", "3, 4", "5", "", ""].into_iter().zip(&outlines).map(|(a, b)| (a, b.as_str())).collect_vec(),
        );
        MapView::new(&bare.map);
        let picture = ClubPicture::of(RgbImage::new(9, 9), &mut bare.map).ok();
        let svg = picture::bare_map_svg(bare, picture.as_ref());
        assert!((1..=5).all(|id| says(&svg, &id.to_string())) && !svg.contains("NaN"), "{outlines:?}");
    }
}
