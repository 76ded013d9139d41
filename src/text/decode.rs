//! Bytes to text, however an editor saved them.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How many bytes are looked at to tell UTF-16.
const SAMPLE: usize = 1024;

/// Reads UTF-8, UTF-16 or Windows-1252, and ends every line with a line feed.
pub fn decode(bytes: Vec<u8>) -> String {
    let text = match Encoding::for_bom(&bytes).map(|(marked, _)| marked).or_else(|| unmarked_utf16(&bytes)) {
        Some(encoding) => encoding.decode(&bytes).0.into_owned(),
        // Plain UTF-8 is not copied, since a save is large.
        None => String::from_utf8(bytes).unwrap_or_else(|other| WINDOWS_1252.decode(other.as_bytes()).0.into_owned()),
    };
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// UTF-16 shows by the zero that goes with each Latin letter, wherever the first of them stands.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let zeros = |offset: usize| bytes.iter().take(SAMPLE).skip(offset).step_by(2).filter(|&&byte| byte == 0).count();
    let is_wide = |offset: usize| {
        let opens = bytes.get(offset) == Some(&0) && bytes.get(1 - offset).is_some_and(|&byte| byte != 0);
        opens || zeros(offset) > 8 * zeros(1 - offset) && zeros(offset) * 4 >= bytes.len().min(SAMPLE)
    };
    is_wide(1).then_some(UTF_16LE).or_else(|| is_wide(0).then_some(UTF_16BE))
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn every_usual_encoding_reads_the_same() {
        let files: [&[u8]; 6] = [
            b"G\xc3\xbc\n",
            b"\xef\xbb\xbfG\xc3\xbc\r\n",
            b"G\xfc\r",
            b"\xff\xfeG\0\xfc\0\n\0",
            b"G\0\xfc\0\r\0\n\0",
            b"\xfe\xff\0G\0\xfc\0\n",
        ];
        for file in files {
            assert_eq!(decode(file.into()), "Gü\n");
        }
    }
}
