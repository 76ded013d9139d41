//! Announcements and stories.

use crate::support::{Club, SAVE};
use wartable::report::Format;

#[test]
fn an_announcement_and_a_story_reach_their_turn_s_report_in_every_format() {
    let club = Club::with_skirmish();
    club.does("announce 'A slip'");
    club.does("announce 'Pizza night'");
    assert!(club.does("remind").contains("From the organizer: Pizza night"));
    club.does("order Blue 1 move C3");
    club.does("step --to battles");
    club.refused(&format!("story {SAVE} A1 'No such battle'"));
    club.does("story C3 'A slip'");
    club.does("result C3 --winner Red");
    club.does("step --to end --defaults");
    club.does("story --past C3 'Dusk fell\non the ford'");
    club.does("step");
    club.does("do announce Bring dice");
    assert!(club.does("report --turn 1").contains("From the organizer: Bring dice"));
    for _ in 0..2 {
        club.does("step --to orders --defaults");
    }
    assert_eq!(club.position()["club"]["notices"], serde_json::json!([]));
    for format in Format::ALL {
        let [first, second] = [1, 2].map(|turn| club.does(&format!("report --turn {turn} --format {}", format.id())));
        for words in ["Pizza night", "The battle at C3", "Dusk fell on the ford"] {
            assert!(first.contains(words) && !second.contains(words), "{words} in {first}");
        }
        assert!(second.contains("Bring dice") && !first.contains("A slip"));
    }
    club.does("announce Soon");
    club.does("announce none");
    assert!(!club.does("report").contains("From the organizer"));
}

#[test]
fn the_club_s_nouns_reach_the_reports_and_leave_names_alone() {
    let club = Club::with_campaign(
        "faction = [{ name = 'Banner Men', hq = 'A1', banners = ['C3', 'B2'] }, { name = 'Blue', hq = 'E5' }]",
    );
    club.does("announce 'Paint a banner'");
    let usual = club.does("report --for Blue");
    club.refused(&format!("noun {SAVE} flag army"));
    club.does("noun banner legion");
    club.does("noun hq outpost");
    club.does("noun section '<b>area'");
    let report = club.does("report");
    for words in ["Legions", "Outpost", "Banner Men", "Paint a banner"] {
        assert!(report.contains(words), "{words} in {report}");
    }
    assert!(!report.contains("Banners") && !report.contains("HQ"), "{report}");
    assert!(!club.does("report --for Blue --format html").contains("<b>"));
    club.write("message.txt", "Banner Men: legion 2 fortifies");
    assert!(club.does("order --file message.txt --dry-run").contains("Banner Men 2: fortify"));

    club.does("overrule owner B1 Blue --reason 'a banner claims an HQ'");
    assert!(club.does("report --format markdown").contains("a legion claims an outpost"));
    club.does("noun banner none");
    assert!(usual.contains("Banners") && club.does("report").contains("Banners"));
}
