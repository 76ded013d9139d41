//! The map editor, by its keys.

use crate::{
    desk::{Desk, PLAIN},
    support::Club,
};
use base64::{Engine, engine::general_purpose::STANDARD};
use image::{Rgb, RgbImage};
use ratatui::{Terminal, TerminalOptions, Viewport, layout::Rect, style::Color};
use wartable::{
    document::Source,
    map::Map,
    rules,
    tui::{App, CompactBackend, Graphics, Key, MapEditor, Opening, Theme},
};

const AREA: Rect = Rect::new(0, 0, 80, 24);
const MAP: &str = "vale.toml";

const TYPED: &str = r#"# Our vale.
name = 'Vale'   # since 1998
rules = "nordland"

[starts]
2 = [1, 4]

# The north
[[section]]
id = 1
name = "Ash"
terrain = 'forest' # old oaks
borders = [
  2, # by the ford
  "Cliff",
]

[[section]]
id = 2
borders = [ 1, 4 ]

# The south
[[section]]
id = 3
name = "Cliff"
borders = [1, 4]

[[section]]
id = 4
borders = [2, 3]
"#;

/// Six fields of 80 by 76 pixels in two rows, with a sea to their right. In the editor a step is 8 pixels.
fn club() -> Club {
    let club = Club::new();
    let pixel = |x: u32, y: u32| match (x, y) {
        (242.., _) => Rgb([70, 110, 190]),
        _ if x > 2 && (x + 1) % 80 < 3 || (75..78).contains(&y) => Rgb([20, 20, 20]),
        _ => Rgb([200, 210, 150]),
    };
    RgbImage::from_fn(320, 152, pixel).save(club.path("vale.png")).unwrap();
    club
}

fn open(club: Club, picture: Option<&str>, rules: Option<&str>, theme: Theme) -> Desk {
    let (picture, rules) = (picture.map(|name| club.path(name)), rules.map(|id| rules::find(id).unwrap()));
    let editor = MapEditor::open(&club.path(MAP), picture.as_deref(), rules).unwrap();
    Desk { app: App::new(Opening::Map(Box::new(editor)), theme), club, area: AREA }
}

fn typed(text: &str) -> Desk {
    let club = club();
    club.write(MAP, text);
    open(club, None, None, PLAIN)
}

fn again(desk: Desk) -> Desk {
    open(desk.club, None, None, PLAIN)
}

fn trace(desk: &mut Desk, key: &str) {
    desk.sees(key, "Tracing");
    assert_eq!(desk.app.tick().continue_value(), Some(true));
}

/// From the picture's middle, a point in each field in reading order.
const POINTS: &str = "HHHHK LLll LLll JJ HHhh HHhh ";

/// 1 2 3 above 6 5 4.
fn traced() -> Desk {
    let mut desk = open(club(), Some("vale.png"), None, PLAIN);
    desk.sees(POINTS, "Space puts 7");
    desk.sees("LLLLLLLLs", "A sea point");
    trace(&mut desk, "t");
    desk
}

fn map(desk: &Desk) -> Map {
    Source::new(MAP, desk.club.read(MAP))
        .read(|table| table.abandon().or(Map::read(table, &mut |_, _| ())))
        .unwrap()
        .value
}

fn borders(desk: &Desk) -> String {
    let map = &map(desk);
    let pairs = map.ids().flat_map(|from| map.neighbours(from).filter(move |&to| from < to).map(move |to| [from, to]));
    pairs.map(|[from, to]| format!("{}-{}", map[from].id, map[to].id)).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_bare_picture_becomes_a_map_by_points_and_a_trace() {
    let mut desk = traced();
    assert_eq!(borders(&desk), "1-2 1-6 2-3 2-5 3-4 4-5 5-6");
    desk.sees("", "Check: no faults");
    assert_eq!(map(&desk).sea.len(), 1);
    desk.club.ok("map check vale.toml");
    desk.sees("x", "Removed a sea point");
    assert!(!desk.club.read(MAP).contains("sea"));
}

#[test]
fn a_second_trace_keeps_what_was_decided_and_follows_the_points() {
    let mut desk = traced();
    desk.sees("g1\nnAsh\n2b2\nr6\nb4\n", "1 Ash, forest, edge: 4 ~6");
    let mut desk = again(desk);
    desk.sees("g3\nx", "Removed 3");
    desk.sees("a9\n", "t traces");
    trace(&mut desk, "t");
    assert_eq!(borders(&desk), "1-4 1-6 2-5 2-9 4-5 4-9 5-6");
    desk.sees("g1\n", "1 Ash, forest, edge: 4 ~6");
}

#[test]
fn two_points_in_one_field_are_named_and_one_can_be_moved() {
    let mut desk = open(club(), Some("vale.png"), None, PLAIN);
    desk.sees("HHHHK  ", "1 has its point here already");
    desk.press("lll ");
    let before = desk.club.read(MAP);
    trace(&mut desk, "t");
    desk.sees("", "one region");
    assert_eq!(desk.club.read(MAP), before);
    desk.sees("~mLL\n", "Put the point of 2");
    trace(&mut desk, "t");
    assert_eq!(borders(&desk), "1-2");
}

#[test]
fn typed_borders_stand_and_each_difference_is_asked_once() {
    let club = club();
    club.write(MAP, "name = 'Vale'\nsection = [\n  { id = 'A', borders = ['B', 'C'], at = [1, 1] },\n  { id = 'B' },\n  { id = 'C' },\n]\n");
    let mut desk = open(club, Some("vale.png"), None, PLAIN);
    desk.sees("", "3 points to go: Space puts A");
    desk.press("HHHHK LLll LLll ");
    trace(&mut desk, "d");
    assert_eq!(borders(&desk), "A-B A-C");
    desk.sees("", "Does B border C? Now: no border. 2 left");
    desk.sees("y", "Does A border C? Now: border. 1 left");
    desk.sees("u", "Does B border C?");
    desk.sees("r~", "1 doubtful border (d)");

    let mut desk = again(desk);
    trace(&mut desk, "d");
    desk.sees("", "Does A border C? Now: border. 1 left");
    desk.sees("n", "No doubtful border is left");
    trace(&mut desk, "t");
    assert_eq!(borders(&desk), "A-B B-C");
    desk.sees("d", "No doubtful border is left");
}

#[test]
fn a_map_traced_without_points_can_be_traced_again() {
    let club = club();
    club.ok("map trace vale.png --out vale.toml");
    let mut desk = open(club, None, None, PLAIN);
    let before = borders(&desk);
    trace(&mut desk, "t");
    desk.sees("", "Traced");
    assert_eq!(borders(&desk), before);

    std::fs::remove_file(desk.club.path(MAP)).unwrap();
    let mut desk = open(desk.club, Some("vale.png"), None, PLAIN);
    trace(&mut desk, "t");
    assert_eq!(borders(&desk), before);
}

#[test]
fn hexes_are_fitted_to_a_few_points() {
    let mut desk = open(club(), Some("vale.png"), Some("badlands"), PLAIN);
    desk.press("HHK LL LL HJjjj ");
    trace(&mut desk, "t");
    desk.sees("", "Traced");
    assert_eq!(borders(&desk), "1-2 2-3 2-4 3-4");
    let map = map(&desk);
    assert!(map.ids().all(|at| map[at].hex.is_some() && map[at].outline.is_some()));
    desk.sees("g1\nb2\n", "hexes that touch");
}

#[test]
fn a_hand_written_file_keeps_its_comments_and_style() {
    let mut desk = typed(TYPED);
    desk.sees("5b4\ng2\nb3\nB4\ne", "2, open, edge: 1 3 =4");
    let expected = TYPED
        .replace("'forest'", "\"marsh\"")
        .replace("  \"Cliff\",\n", "  \"Cliff\",\n  4,\n")
        .replace("[ 1, 4 ]", "[ 1, 4, 3 ]\nrivers = [4]\nbridges = [4]\nedge = true")
        .replace("borders = [1, 4]", "borders = [1, 4, 2]")
        .replace("[2, 3]", "[2, 3, 1]\nrivers = [2]");
    assert_eq!(desk.club.read(MAP), expected);
    desk.sees("uuuuuu", "There is nothing to undo");
    assert_eq!(desk.club.read(MAP), TYPED);
    desk.sees("UUUUUU", "There is nothing to redo");
    assert_eq!(desk.club.read(MAP), expected);

    desk.press("b1\ng3\nxg1\n1");
    let text = desk.club.read(MAP);
    for comment in ["# Our vale.", "# since 1998", "# The north", "# old oaks", "# by the ford", "# The south"] {
        assert!(text.contains(comment), "{comment} is not in\n{text}");
    }
    assert_eq!(borders(&desk), "1-4 2-4");
}

#[test]
fn line_endings_stay() {
    let mut desk = typed(&TYPED.replace('\n', "\r\n"));
    desk.press("eu");
    assert_eq!(desk.club.read(MAP), TYPED.replace('\n', "\r\n"));
}

#[test]
fn names_and_ids_change_everywhere_and_bad_ones_are_refused() {
    let mut desk = typed(TYPED);
    desk.sees("g3\nns\n", "3 Cliffs");
    desk.sees("i1\n", "swapped");
    assert_eq!(borders(&desk), "3-2 3-1 2-4 1-4");
    assert!(desk.club.read(MAP).contains("2 = [3, 4]"));
    desk.sees("i!\n", "cannot be an id");
    desk.sees("~NFord\n?\n", "needs a letter");
    desk.key(Key::Backspace);
    desk.sees("\"Mill\" #2\nN", "Every section has a name");
    assert_eq!(map(&desk).title(map(&desk).by_id("4").unwrap()), "4 \"Mill\" #2");
}

#[test]
fn features_and_findings_follow_the_rule_set() {
    let mut desk = typed(TYPED);
    desk.sees("fsp\nherd\n", "1 Ash, forest, special herdstone");
    desk.sees("fsp\nnone\nb2\nb3\n", "1 Ash is an island");
    desk.sees("c", "not yet fit");
    let mut desk = again(desk);
    desk.sees("", "1 Ash is an island");

    let mut desk = typed(&TYPED.replace("nordland", "vogen"));
    desk.sees("fvp\n9999999\n", "from 0 to");
    desk.sees("~fvp\n3\nfas\n", "vp 3, assassins");
}

#[test]
fn a_map_without_a_picture_gets_new_sections_where_the_cursor_is() {
    let mut desk = typed(TYPED);
    desk.sees("jjll b\n", "5 and 1 Ash: border");
    let map = map(&desk);
    assert!(map.ids().all(|at| map[at].at.is_some()));
}

#[test]
fn what_another_program_wrote_is_never_overwritten() {
    let mut desk = typed(TYPED);
    let theirs = TYPED.replace("Ash", "Elm");
    desk.club.write(MAP, &theirs);
    desk.sees("e", "Not saved");
    assert_eq!(desk.club.read(MAP), theirs);
    assert_eq!(desk.app.tick().continue_value(), Some(true));
    desk.sees("e", "1 Elm, forest, edge");

    desk.club.write(MAP, "name = ");
    assert_eq!(desk.app.tick().continue_value(), Some(true));
    desk.sees("", "until it is fixed");
    desk.sees("~u", "Not saved");
    assert_eq!(desk.club.read(MAP), "name = ");
}

#[test]
fn what_cannot_be_edited_is_refused_by_its_cause() {
    let club = club();
    let refusal = |picture: Option<&str>| {
        let picture = picture.map(|name| club.path(name));
        MapEditor::open(&club.path(MAP), picture.as_deref(), None).err().unwrap().to_string()
    };
    assert!(refusal(None).contains("--picture starts a new one"));
    club.write(MAP, TYPED.replace("[2, 3]", "[2, 33]"));
    assert!(refusal(None).contains("no section 33"));
    assert!(refusal(Some(MAP)).contains("is not a picture"));
    club.write(MAP, "name = 'War'\nmap = 'nordland'");
    assert!(refusal(None).contains("map"));
    assert!(club.refused("map edit vale.toml").contains("the editor needs a terminal"));
    typed(&format!("picture = 'gone.png'\n{TYPED}")).sees("", "The picture cannot be shown");
}

#[test]
fn the_guided_set_up_goes_on_after_the_editor() {
    let mut desk = Desk::in_lobby();
    let pictures = club();
    desk.press("n\n\nyour own pic\n");
    desk.paste(pictures.path("vale.png").to_str().unwrap());
    desk.sees("\nq", "the path of the picture");
    desk.sees("\n", "Space puts 1");
    desk.press(POINTS);
    desk.sees("q\n", "island");
    desk.sees("~↓\n", "t traces");
    trace(&mut desk, "t");
    desk.sees("eg1\neg2\neg5\neq", "what to do with vale.toml");
    desk.key(Key::Up);
    desk.sees("\n", "use it");
    assert!(!desk.screen().contains("choose what to do with"), "{}", desk.screen());
}

#[test]
fn pasted_text_changes_nothing_but_bunched_cursor_keys_work() {
    let mut desk = typed(TYPED);
    desk.receive("next exit");
    desk.sees("", "Typed or pasted?");
    desk.press("~");
    desk.receive("lllljjhh++");
    desk.sees("", "zoom 2.6");
    assert_eq!(desk.club.read(MAP), TYPED);
}

#[test]
fn the_picture_shows_without_colours_and_in_ascii() {
    let club = traced().club;
    let mut desk = open(club, None, None, Theme { colour: false, ascii: true, ..Theme::USUAL });
    desk.press("o");
    assert!(desk.buffer(80, 24).content.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
    assert!(desk.screen().is_ascii() && desk.screen().contains(&"+".repeat(15)), "{}", desk.screen());
}

struct Link {
    sender: Terminal<CompactBackend<Vec<u8>>>,
}

impl Link {
    fn new() -> Self {
        let options = TerminalOptions { viewport: Viewport::Fixed(AREA) };
        Self { sender: Terminal::with_options(CompactBackend::new(Vec::new()), options).unwrap() }
    }

    fn after(&mut self, desk: &mut Desk, keys: &str) -> String {
        desk.press(keys);
        desk.app.send(&mut self.sender).unwrap();
        String::from_utf8(std::mem::take(&mut self.sender.backend_mut().out)).unwrap()
    }
}

#[test]
fn a_cursor_key_sends_few_bytes_and_a_terminal_shows_the_right_colours() {
    let (mut desk, mut link) = (again(traced()), Link::new());
    let mut terminal = vt100::Parser::new(AREA.height.try_into().unwrap(), AREA.width.try_into().unwrap(), 0);
    terminal.process(link.after(&mut desk, "").as_bytes());
    for key in "lllllllllljjjjjjhhk".split("") {
        let bytes = link.after(&mut desk, key);
        assert!(bytes.len() < 400 && !bytes.contains("\x1b_") && !bytes.contains("\x1b]"), "{bytes:?}");
        terminal.process(bytes.as_bytes());
    }
    terminal.process(link.after(&mut desk, "+?").as_bytes());
    let meant = desk.buffer(80, 24);
    for at in AREA.positions() {
        let seen = terminal.screen().cell(at.y, at.x).unwrap().bgcolor();
        assert_eq!(
            if let vt100::Color::Idx(index) = seen { Color::Indexed(index) } else { Color::Reset },
            meant[at].bg
        );
    }
}

#[test]
fn a_real_image_is_sent_only_when_the_view_changes() {
    for (graphics, start, end) in [(Graphics::Kitty, "\x1b_G", "\x1b\\"), (Graphics::ITerm2, "\x1b]1337;File=", "\x07")]
    {
        let (mut desk, mut link) = (again(traced()), Link::new());
        desk.app.graphics = Some(graphics);
        let first = link.after(&mut desk, "");
        let payload = |code: &str| code.split(end).next().unwrap().rsplit([';', ':']).next().unwrap().to_owned();
        let file = STANDARD.decode(first.split(start).skip(1).map(payload).collect::<String>()).unwrap();
        assert_eq!(image::load_from_memory(&file).unwrap().into_rgb8().dimensions(), (640, 304));
        assert!(!first.contains('▀') && link.after(&mut desk, "LLL").len() < 400);
        assert!(link.after(&mut desk, "+").contains(start));
        let blocks = link.after(&mut desk, "v");
        assert!(blocks.starts_with("\x1b[2J") && blocks.contains('▀') && !blocks.contains(start));
    }
}

#[test]
fn only_a_terminal_that_names_itself_gets_images() {
    let named = |set: &[(&str, &str)]| {
        Graphics::named_by(|name| set.iter().find(|(key, _)| *key == name).map(|(_, value)| (*value).to_owned()))
    };
    assert_eq!(named(&[("TERM", "xterm-kitty")]), Some(Graphics::Kitty));
    assert_eq!(named(&[("TERM", "xterm-256color"), ("LC_TERMINAL", "iTerm2")]), Some(Graphics::ITerm2));
    assert_eq!(named(&[("TERM", "xterm-256color")]), None);
    assert_eq!(named(&[("TERM", "tmux-256color"), ("LC_TERMINAL", "iTerm2")]), None);
    assert_eq!(named(&[("TERM", "xterm-kitty"), ("TMUX", "1")]), None);
}

#[test]
fn no_keys_leave_a_file_that_cannot_be_opened_again() {
    let keys: Vec<char> = "  \n\n\n\n~~hjklHJKL+-asmxbrBnNife123uUc\tg?yov".chars().collect();
    let mut seed = 7_usize;
    for mut desk in [typed(TYPED), traced()] {
        for step in 0..crate::support::tries(2000) {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            desk.press(&keys[(seed >> 33) % keys.len()].to_string());
            if step % 20 == 0 {
                desk.buffer(64 + step as u16 % 50, 16 + step as u16 % 7);
            }
        }
        again(desk);
    }
}
