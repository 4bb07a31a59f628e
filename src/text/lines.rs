//! Reads lines as people and Windows save them, in bounded memory.

use std::io::{self, Read};

use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE};

const CHUNK: usize = 64 * 1024;
const BYTE_ORDER_MARKS: [&[u8]; 3] = [b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"];

pub enum Line<'a> {
    /// A line without its end. UTF-16 has become UTF-8; other bytes are as they came.
    Text(&'a [u8]),
    /// Reported as soon as the limit is passed. The rest of the line is skipped.
    TooLong,
}

enum Decoding {
    Undecided,
    Bytes,
    Utf16(Decoder),
}

/// What is left over from the previous line.
#[derive(PartialEq)]
enum Leftover {
    Nothing,
    /// A line feed, if it comes next, belongs to the carriage return before it.
    LineFeed,
    RestOfLongLine,
}

/// Splits at LF, CRLF and lone CR, and never waits for more input than the line needs.
pub struct LineReader<R> {
    source: R,
    limit: usize,
    decoding: Decoding,
    chunk: Vec<u8>,
    buffer: Vec<u8>,
    /// Where the next line starts in the buffer, and how much of it is known to hold no line end.
    start: usize,
    scanned: usize,
    leftover: Leftover,
    ended: bool,
    number: u64,
}

impl<R: Read> LineReader<R> {
    pub fn new(source: R, limit: usize) -> Self {
        Self {
            source,
            limit,
            decoding: Decoding::Undecided,
            chunk: vec![0; CHUNK],
            buffer: Vec::new(),
            start: 0,
            scanned: 0,
            leftover: Leftover::Nothing,
            ended: false,
            number: 0,
        }
    }

    /// The number of the line last returned, from 1.
    pub const fn number(&self) -> u64 {
        self.number
    }

    pub fn next(&mut self) -> io::Result<Option<Line<'_>>> {
        self.next_after(|| Ok(()))
    }

    /// The next line. `before_wait` runs before each read from the source, which may block.
    pub fn next_after(
        &mut self,
        mut before_wait: impl FnMut() -> io::Result<()>,
    ) -> io::Result<Option<Line<'_>>> {
        loop {
            if !matches!(self.decoding, Decoding::Undecided) {
                if self.leftover == Leftover::LineFeed && self.start < self.buffer.len() {
                    self.start += usize::from(self.buffer[self.start] == b'\n');
                    self.leftover = Leftover::Nothing;
                }
                let (start, rest) = (self.start, &self.buffer[self.start..]);
                let end = rest[self.scanned..]
                    .iter()
                    .position(|&byte| byte == b'\n' || byte == b'\r')
                    .map(|at| self.scanned + at);
                let len = end.unwrap_or(rest.len());
                let skipping = self.leftover == Leftover::RestOfLongLine;
                self.scanned = len;
                if end.is_some() || len > self.limit || (len > 0 && (self.ended || skipping)) {
                    self.leftover = match end.map(|at| rest[at]) {
                        Some(b'\r') => Leftover::LineFeed,
                        Some(_) => Leftover::Nothing,
                        None => Leftover::RestOfLongLine,
                    };
                    self.start += len + usize::from(end.is_some());
                    self.scanned = 0;
                    if skipping {
                        continue;
                    }
                    self.number += 1;
                    return Ok(Some(if len > self.limit {
                        Line::TooLong
                    } else {
                        Line::Text(&self.buffer[start..start + len])
                    }));
                }
            }
            if self.ended {
                return Ok(None);
            }
            before_wait()?;
            self.fill()?;
        }
    }

    fn fill(&mut self) -> io::Result<()> {
        let read = match self.source.read(&mut self.chunk) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            read => read?,
        };
        self.ended = read == 0;
        self.buffer.drain(..std::mem::take(&mut self.start));
        match &mut self.decoding {
            Decoding::Utf16(decoder) => {
                transcode(decoder, &self.chunk[..read], self.ended, &mut self.buffer);
            }
            Decoding::Bytes => self.buffer.extend_from_slice(&self.chunk[..read]),
            Decoding::Undecided => {
                self.buffer.extend_from_slice(&self.chunk[..read]);
                self.choose_decoding();
            }
        }
        Ok(())
    }

    fn choose_decoding(&mut self) {
        let may_be_a_mark = BYTE_ORDER_MARKS
            .iter()
            .any(|mark| mark.len() > self.buffer.len() && mark.starts_with(&self.buffer));
        if may_be_a_mark && !self.ended {
            return;
        }
        let (encoding, mark_len) =
            Encoding::for_bom(&self.buffer).unwrap_or(match self.buffer[..] {
                [1..=127, 0, 1..=127, 0, 1..=127, 0, ..] => (UTF_16LE, 0),
                [0, 1..=127, 0, 1..=127, 0, 1..=127, ..] => (UTF_16BE, 0),
                _ => (UTF_8, 0),
            });
        if encoding == UTF_8 {
            self.start = mark_len;
            self.decoding = Decoding::Bytes;
        } else {
            let mut decoder = encoding.new_decoder_without_bom_handling();
            let raw = std::mem::take(&mut self.buffer);
            transcode(&mut decoder, &raw[mark_len..], self.ended, &mut self.buffer);
            self.decoding = Decoding::Utf16(decoder);
        }
    }
}

fn transcode(decoder: &mut Decoder, raw: &[u8], last: bool, buffer: &mut Vec<u8>) {
    let start = buffer.len();
    buffer.resize(
        start + decoder.max_utf8_buffer_length(raw.len()).unwrap_or(0),
        0,
    );
    let (_, _, written, _) = decoder.decode_to_utf8(raw, &mut buffer[start..], last);
    buffer.truncate(start + written);
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    /// Gives out a few bytes at a time, as a slow pipe does.
    struct Trickle<'a>(&'a [u8], usize);

    impl Read for Trickle<'_> {
        fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
            let (now, later) = self.0.split_at(self.1.min(self.0.len()));
            into[..now.len()].copy_from_slice(now);
            self.0 = later;
            Ok(now.len())
        }
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn any_encoding_in_any_pieces_gives_the_same_lines(text in "[aé😀\r\n]{0,30}", pace in 1..9_usize, encoding in 0..4) {
            let unified = text.replace("\r\n", "\n").replace('\r', "\n");
            let expected: Vec<_> = unified.lines().map(|line| (line.len() <= 6).then(|| line.as_bytes().to_vec())).collect();
            let marked = format!("\u{feff}{text}");
            let bytes: Vec<u8> = match encoding {
                0 => text.into_bytes(),
                1 => marked.into_bytes(),
                2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            };
            let mut reader = LineReader::new(Trickle(&bytes, pace), 6);
            let mut lines = Vec::new();
            while let Some(line) = reader.next().unwrap() {
                lines.push(if let Line::Text(text) = line { Some(text.to_vec()) } else { None });
            }
            prop_assert_eq!(lines, expected);
        }
    }
}
