//! What is too large to take in. Each check needs only a header's numbers.

use crate::content::animation::{MAX_CELLS, MAX_FRAMES, MAX_SIDE};
use crate::files::{Diagnostic, MIB};
use crate::grid::Size;

pub const FILE_BYTES: u64 = 128 * MIB;
/// In one picture, read or drawn.
pub const PIXELS: u64 = 1 << 25;
/// In all the frames of one import.
const TOTAL_PIXELS: u64 = 1 << 30;

/// Refuses what an animation file could not hold.
pub fn check_frames(frames: usize, size: Size) -> Result<(), Diagnostic> {
    let message = if frames > MAX_FRAMES {
        format!("there are more than {MAX_FRAMES} frames, which is the limit")
    } else if size.width.max(size.height) > MAX_SIDE as i32 {
        format!("a frame of {size} is over the limit of {MAX_SIDE}x{MAX_SIDE}")
    } else if frames.saturating_mul(size.count()) > MAX_CELLS {
        format!("{frames} frames of {size} are over the limit of {MAX_CELLS} cells")
    } else {
        return Ok(());
    };
    Err(Diagnostic::error(message).with_help("use fewer frames, or smaller ones"))
}

/// The size of a picture that is neither empty nor too large.
pub fn picture_size(width: u32, height: u32) -> Result<Size, Diagnostic> {
    if (1..=PIXELS).contains(&(u64::from(width) * u64::from(height))) {
        return Ok(Size::new(width as i32, height as i32));
    }
    let message = format!("this picture is {width}x{height}; the limit is 1 to {PIXELS} pixels");
    Err(Diagnostic::error(message).with_help("scale it in an image editor first"))
}

/// What the files of one import have used so far.
#[derive(Default)]
pub struct Budget {
    frames: usize,
    largest: Size,
    pixels: u64,
}

impl Budget {
    /// Makes room for a frame of `size` that takes `pixels` to decode.
    pub fn add_frame(&mut self, size: Size, pixels: usize) -> Result<(), Diagnostic> {
        self.frames += 1;
        self.pixels += pixels as u64;
        self.largest =
            Size::new(self.largest.width.max(size.width), self.largest.height.max(size.height));
        if self.pixels > TOTAL_PIXELS {
            let message = format!("the frames are over the limit of {TOTAL_PIXELS} pixels in all");
            return Err(Diagnostic::error(message).with_help("use fewer frames, or smaller ones"));
        }
        check_frames(self.frames, self.largest)
    }

    /// The size that holds every frame.
    pub fn largest(&self) -> Size {
        self.largest
    }
}
