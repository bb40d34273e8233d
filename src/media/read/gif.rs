//! A GIF's frames, each laid over what the last one left.

use std::num::NonZeroU64;
use std::time::Duration;

use gif::{ColorOutput, DecodeOptions, DisposalMethod, Frame, MemoryLimit, Repeat};

use super::picture::{self, Pixel};
use crate::content::animation::MAX_DELAY_MS;
use crate::files::Diagnostic;
use crate::grid::Size;
use crate::media::Reel;
use crate::media::limits::{self, Budget};

const CLEAR: Pixel = [0; 4];
const FRAME_BYTES: NonZeroU64 = NonZeroU64::new(4 * limits::PIXELS).unwrap();

pub fn read(bytes: &[u8], room: Size, budget: &mut Budget) -> Result<Reel, Diagnostic> {
    let mut decoder = options().read_info(bytes).map_err(damaged)?;
    let size = limits::picture_size(decoder.width().into(), decoder.height().into())?;
    let cells = picture::fit(size, room);
    survey(bytes, |patch| budget.add_frame(cells, size.count().max(patch.count())))?;

    let mut canvas = Canvas { size, pixels: vec![CLEAR; size.count()] };
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().map_err(damaged)? {
        let before = (frame.dispose == DisposalMethod::Previous).then(|| canvas.pixels.clone());
        canvas.blend(frame, |old, new| if new[3] == 0 { old } else { new });
        frames.push((picture::tiles(&canvas.pixels, size, cells), delay(frame)));
        if let Some(before) = before {
            canvas.pixels = before;
        } else if frame.dispose == DisposalMethod::Background {
            canvas.blend(frame, |_, _| CLEAR);
        }
    }
    if frames.is_empty() {
        return Err(damaged("it has no frames"));
    }
    Ok(Reel { frames, looping: decoder.repeat() != Repeat::Finite(0) })
}

/// Shows `admit` the size of every frame without unpacking one, so that a refusal is quick.
fn survey(
    bytes: &[u8],
    mut admit: impl FnMut(Size) -> Result<(), Diagnostic>,
) -> Result<(), Diagnostic> {
    let mut options = options();
    options.skip_frame_decoding(true);
    let mut decoder = options.read_info(bytes).map_err(damaged)?;
    while let Some(frame) = decoder.next_frame_info().map_err(damaged)? {
        admit(limits::picture_size(frame.width.into(), frame.height.into())?)?;
    }
    Ok(())
}

fn options() -> DecodeOptions {
    let mut options = DecodeOptions::new();
    options.set_color_output(ColorOutput::RGBA);
    options.set_memory_limit(MemoryLimit::Bytes(FRAME_BYTES));
    options
}

/// Browsers show a frame of under 20 ms for 100, and GIFs are made to suit them.
fn delay(frame: &Frame<'_>) -> Duration {
    let hundredths = if frame.delay < 2 { 10 } else { u64::from(frame.delay) };
    Duration::from_millis((10 * hundredths).min(MAX_DELAY_MS as u64))
}

struct Canvas {
    size: Size,
    pixels: Vec<Pixel>,
}

impl Canvas {
    /// Sets each pixel under `frame`, which may stick out, from its old value and the frame's.
    fn blend(&mut self, frame: &Frame<'_>, mix: impl Fn(Pixel, Pixel) -> Pixel) {
        let new_rows = frame.buffer.as_chunks().0.chunks(frame.width.max(1).into());
        let old_rows = self.pixels.chunks_mut(self.size.width as usize).skip(frame.top.into());
        for (old_row, new_row) in old_rows.zip(new_rows) {
            for (old, &new) in old_row.iter_mut().skip(frame.left.into()).zip(new_row) {
                *old = mix(*old, new);
            }
        }
    }
}

fn damaged(cause: impl std::fmt::Display) -> Diagnostic {
    super::damaged("a GIF", cause)
}
