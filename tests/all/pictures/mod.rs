//! Pictures: their shapes, what they show and hide, and the command that writes them.

mod club_picture;
mod command;
mod shapes;

use crate::support::tries;
use resvg::usvg::{self, Font, FontData, FontKey, FontResolver, Node, Rect};
use wartable::{
    document::Source,
    engine::Viewer,
    history::Campaign,
    picture, rules, save,
    sim::{Simulation, Totals},
};

fn demos() -> impl Iterator<Item = Campaign> {
    rules::ALL.iter().map(|rules| save::read(&Source::new("the demo", rules.info.demo)).unwrap())
}

/// All the text of a picture, read as XML.
fn texts(svg: &str) -> Vec<String> {
    let document = usvg::roxmltree::Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap_or_default().to_owned()).collect()
}

fn says(svg: &str, text: &str) -> bool {
    texts(svg).iter().any(|found| found == text)
}

struct Serif;

impl FontResolver for Serif {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        Some(FontKey(font.weight().into()))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, FontKey(weight): FontKey) -> Option<FontData> {
        let file = if weight > 500 { dejavu::serif_condensed::bold() } else { dejavu::serif_condensed::regular() };
        Some(FontData::new(file, 0))
    }
}

/// The ink of each text, as a renderer finds it.
fn lettering(group: &usvg::Group) -> Vec<(String, Rect)> {
    let inked = |node: &Node| match node {
        Node::Group(group) => lettering(group),
        Node::Text(text) => {
            let ink = text.flattened().bounding_box().unwrap().transform(text.abs_transform()).unwrap();
            vec![(text.chunks()[0].text().to_owned(), ink)]
        }
        _ => Vec::new(),
    };
    group.children().iter().flat_map(inked).collect()
}

fn assert_no_text_collides(svg: &str) {
    let resolvers = usvg::Resolvers { font: &Serif, ..usvg::Resolvers::default() };
    let texts = lettering(usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers).unwrap().root());
    assert!(texts.len() > 5);
    for (index, (text, ink)) in texts.iter().enumerate() {
        for (other, other_ink) in &texts[..index] {
            let shared = ink.intersect(other_ink).map_or(0.0, |shared| shared.width().min(shared.height()));
            assert!(shared < 1.0, "{text} runs into {other}");
        }
    }
}

#[test]
fn each_demo_shows_every_section_faction_and_piece_and_no_text_collides() {
    for campaign in demos() {
        let view = campaign.game().view(Viewer::Public);
        let svg = picture::MapPainter::of(&campaign).map_svg(&campaign, view.turn, Viewer::Public).unwrap();
        let all = format!(" {} ", texts(&svg).join(" "));
        let (map, factions) = (&view.names.map, view.names.factions.iter());
        let sections = map.ids().flat_map(|at| [Some(map[at].id.clone()), map[at].name.clone()]).flatten();
        let pieces = view.panes.sections.iter().flat_map(|section| &section.pieces);
        let pieces = pieces.map(|piece| wartable::names::Named::name(piece, &view.names));
        for name in sections.chain(pieces).chain(factions.map(|faction| faction.name.clone())) {
            assert!(all.contains(&format!(" {name} ")), "{} lacks {name}", view.info.id);
        }
        assert_no_text_collides(&svg);
        assert_no_text_collides(&picture::chart_svg(&campaign, campaign.game().turn()).unwrap());
    }
}

#[test]
fn a_whole_campaign_can_be_drawn_from_its_first_turn_to_its_verdict() {
    for &rules in rules::ALL {
        let mut simulation = Simulation::new(rules, 3).unwrap();
        simulation.stop_after(tries(4).max(2) as u32);
        let campaign = simulation.record(0, &mut Totals::default());
        let (painter, last) = (picture::MapPainter::of(&campaign), campaign.game().turn());
        for turn in campaign.first_turn()..=last {
            let title = texts(&painter.map_svg(&campaign, turn, Viewer::Public).unwrap()).remove(1);
            assert!(title.to_lowercase().contains(&format!("turn {turn}")), "{}: {title}", rules.info.id);
            assert!(says(&picture::chart_svg(&campaign, turn).unwrap(), &campaign.name));
        }
    }
}

#[test]
fn pictures_can_share_a_page() {
    let campaign = demos().next().unwrap();
    let map = |turn| picture::MapPainter::of(&campaign).map_svg(&campaign, turn, Viewer::Public).unwrap();
    let page =
        format!("<body>{}{}{}</body>", map(1), map(2), picture::chart_svg(&campaign, campaign.game().turn()).unwrap());
    let document = usvg::roxmltree::Document::parse(&page).unwrap();
    let ids: Vec<&str> = document.descendants().filter_map(|node| node.attribute("id")).collect();
    assert!(itertools::Itertools::all_unique(&mut ids.iter()));
    for target in document.descendants().filter_map(|node| node.attribute("href")) {
        assert!(ids.contains(&target.strip_prefix('#').unwrap()), "{target}");
    }
    assert!(
        document.root_element().children().filter(|node| node.is_element()).all(|svg| svg.has_attribute("viewBox"))
    );
    assert!(!page.contains("<style") && !page.contains("<script"));
}

#[test]
fn a_club_of_24_and_its_own_buildings_are_told_apart() {
    let players = ('A'..='X').map(|letter| format!("{{ name = '{letter}land' }}, ")).collect::<String>();
    let setup = format!(
        "name = 'War'\nrules = 'conquest'\nstyle = 'tries'\nmap = 'conquest-hexes'\nhouse = 'club.toml'\n\
         buildings = {{ 1 = 'salt pan', 2 = 'abbey' }}\nfaction = [{players}]"
    );
    let club = crate::support::Club::new();
    club.write("club.toml", "building = [{ name = 'salt pan', gold = 5 }, { name = 'abbey', worth = 2 }]");
    club.write("setup.toml", setup);
    club.ok("new war.toml --setup setup.toml");
    club.ok("step war.toml");
    let campaign = save::check(&club.path("war.toml")).unwrap();
    let svg = picture::MapPainter::of(&campaign).map_svg(&campaign, campaign.game().turn(), Viewer::Public).unwrap();
    assert!(["Salt pan", "Abbey", "Xland"].iter().all(|name| says(&svg, name)));
    assert_no_text_collides(&svg);
    let sections = campaign.game().bare().view(Viewer::Public).panes.sections;
    assert_ne!(sections[0].marks.sites[0].symbol, sections[1].marks.sites[0].symbol);
}

#[test]
fn land_that_changed_hands_has_a_ring_until_the_next_turn_is_over() {
    let club = crate::support::Club::at_free_games();
    let map = |more: &str| {
        club.ok(&format!("map draw {} --out map.svg {more}", crate::support::SAVE));
        club.read("map.svg")
    };
    let rings = |svg: &str| svg.matches("Halo\"").count();
    club.does("result Ann beat Bob solid win");
    let plain = map("");
    assert!(says(&plain, "Battle 1") && rings(&plain) == 0 && !plain.contains("Gained"));
    club.does("step");
    club.does("order Ann takes 4");
    // Its definition, the legend's and the section's.
    assert!(says(&map(""), "Gained this turn") && rings(&map("")) == 3);
    club.does("step --to games --defaults");
    assert!(says(&map(""), "Gained last turn") && rings(&map("")) == 3);
    assert!(says(&map("--turn 2"), "Gained this turn"));
    club.does("step --to end --defaults");
    club.does("step --to games --defaults");
    assert_eq!(rings(&map("")) + rings(&map("--turn 3")), 0);
}
