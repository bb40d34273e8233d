//! Finds the frames in a GIF as browsers do: past stray bytes and unknown blocks, and up to
//! wherever the file ends. The `gif` crate gives up at the first of any of these.

use crate::grid::{Area, Cell, Size};

const SCREEN_BYTES: usize = 13;
const DESCRIPTOR_BYTES: usize = 10;
const EXTENSION: u8 = b'!';
const IMAGE: u8 = b',';
const TRAILER: u8 = b';';
const CONTROL: u8 = 0xf9;
const APPLICATION: u8 = 0xff;

pub struct Blocks<'a> {
    /// The signature, the screen's size and the shared colours.
    head: &'a [u8],
    rest: &'a [u8],
    /// How many times it is played; `None` is for ever. Known once the frames have been read.
    pub plays: Option<u32>,
    /// Whether the file ends in the middle of something.
    pub is_cut_short: bool,
}

pub struct Image<'a> {
    head: &'a [u8],
    /// Its disposal, delay and transparent colour.
    control: [u8; 4],
    bytes: &'a [u8],
    pub area: Area,
}

impl<'a> Blocks<'a> {
    pub fn of(bytes: &'a [u8]) -> Option<Self> {
        let flags = *bytes.get(10).filter(|_| bytes.starts_with(b"GIF8"))?;
        let (head, rest) = bytes.split_at_checked(SCREEN_BYTES + colour_bytes(flags))?;
        Some(Self { head, rest, plays: Some(1), is_cut_short: false })
    }

    pub fn screen(&self) -> Size {
        Size::new(number(self.head, 6), number(self.head, 8))
    }

    /// Takes `fixed` bytes, and the chain of counted pieces after them.
    fn take(&mut self, fixed: usize) -> &'a [u8] {
        let mut end = fixed;
        while let Some(&length @ 1..) = self.rest.get(end) {
            end += 1 + usize::from(length);
        }
        self.is_cut_short |= end >= self.rest.len();
        let (block, rest) = self.rest.split_at((end + 1).min(self.rest.len()));
        self.rest = rest;
        block
    }
}

impl<'a> Iterator for Blocks<'a> {
    type Item = Image<'a>;

    fn next(&mut self) -> Option<Image<'a>> {
        let mut control = [0; 4];
        loop {
            match *self.rest.first()? {
                TRAILER => return None,
                EXTENSION => match *self.take(2) {
                    [_, CONTROL, 4..=255, a, b, c, d, ..] => control = [a, b, c, d],
                    [_, APPLICATION, 11, ref data @ ..] => {
                        if let Some((b"NETSCAPE2.0" | b"ANIMEXTS1.0", &[3, 1, low, high, ..])) =
                            data.split_at_checked(11)
                        {
                            let repeats = u32::from(u16::from_le_bytes([low, high]));
                            self.plays = (repeats > 0).then_some(repeats + 1);
                        }
                    }
                    _ => {}
                },
                IMAGE => {
                    let flags = self.rest.get(DESCRIPTOR_BYTES - 1).copied().unwrap_or(0);
                    // One byte gives the size of the codes.
                    let bytes = self.take(DESCRIPTOR_BYTES + colour_bytes(flags) + 1);
                    bytes.get(DESCRIPTOR_BYTES)?;
                    let first = Cell::new(number(bytes, 1), number(bytes, 3));
                    let area = Area::new(first, Size::new(number(bytes, 5), number(bytes, 7)));
                    return Some(Image { head: self.head, control, bytes, area });
                }
                _ => self.rest = &self.rest[1..],
            }
        }
    }
}

impl Image<'_> {
    /// A sound GIF of this frame alone, so that damage to one frame harms no other.
    pub fn alone(&self) -> Vec<u8> {
        let control = [EXTENSION, CONTROL, 4];
        [b"GIF89a", &self.head[6..], &control, &self.control, &[0], self.bytes, &[TRAILER]].concat()
    }

    pub fn delay_in_ms(&self) -> u64 {
        10 * number(&self.control, 1) as u64
    }

    /// The number of its disposal method.
    pub fn disposal(&self) -> u8 {
        self.control[0] >> 2 & 7
    }
}

fn colour_bytes(flags: u8) -> usize {
    if flags & 0x80 == 0 { 0 } else { 3 << ((flags & 7) + 1) }
}

fn number(bytes: &[u8], at: usize) -> i32 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]]).into()
}
