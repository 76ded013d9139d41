//! Bytes to text, however an editor saved them.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// The detector is slow, so it sees this many bytes on either side of the first that is not UTF-8.
const SAMPLE: usize = 16 << 10;
/// A Western domain, for which the detector prefers Windows-1252 where a short text fits several code pages.
const REGION: &[u8] = b"uk";

/// Reads UTF-8, UTF-16 with its byte order mark, or a legacy code page, and ends every line with a line feed.
pub fn decode(bytes: Vec<u8>) -> String {
    // UTF-8 is not copied, since a save is large.
    let mut text = String::from_utf8(bytes).unwrap_or_else(|other| {
        let bytes = other.as_bytes();
        let at = other.utf8_error().valid_up_to();
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&bytes[at.saturating_sub(SAMPLE)..bytes.len().min(at + SAMPLE)], bytes.len() <= at + SAMPLE);
        detector.guess(Some(REGION), Utf8Detection::Deny).decode(bytes).0.into_owned()
    });
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    if text.contains('\r') { with_line_feeds(text) } else { text }
}

/// In place, for the same reason.
fn with_line_feeds(text: String) -> String {
    let mut bytes = text.into_bytes();
    let mut before = 0;
    bytes.retain_mut(|byte| {
        let ends_pair = (std::mem::replace(&mut before, *byte), *byte) == (b'\r', b'\n');
        if *byte == b'\r' {
            *byte = b'\n';
        }
        !ends_pair
    });
    String::from_utf8(bytes).expect("only ASCII was changed")
}
