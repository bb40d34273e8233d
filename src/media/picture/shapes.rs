//! SVG shapes as a PDF's drawing commands, in the same bytes every time. It draws what our pictures
//! have: paths in plain colours, with no gradients, clipping or see-through groups.

use std::collections::BTreeSet;
use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::writers::{ExtGraphicsState, Resources};
use pdf_writer::{Content, Name};
use resvg::tiny_skia::{PathSegment, Point};
use resvg::usvg::{Group, LineCap, LineJoin, Node, Opacity, Paint, PaintOrder, Path, Stroke};

/// The percentages to which the fills and strokes that have been drawn are opaque, in pairs.
#[derive(Default)]
pub struct Opacities(BTreeSet<[u8; 2]>);

impl Opacities {
    /// A PDF can use only those that the page or the form has listed by name.
    pub fn list_in(&self, resources: &mut Resources<'_>) {
        let mut states = resources.ext_g_states();
        for &pair in &self.0 {
            let [fill, stroke] = pair.map(|percent| f32::from(percent) / 100.0);
            let name = state_name(pair);
            let mut state = states.insert(Name(name.as_bytes())).start::<ExtGraphicsState<'_>>();
            state.non_stroking_alpha(fill).stroking_alpha(stroke);
        }
    }

    fn apply(&mut self, path: &Path, content: &mut Content) {
        let opacities = [path.fill().map(|it| it.opacity()), path.stroke().map(Stroke::opacity)];
        let pair = opacities.map(|it| (it.unwrap_or(Opacity::ONE).get() * 100.0).round() as u8);
        if pair != [100; 2] {
            content.set_parameters(Name(state_name(pair).as_bytes()));
            self.0.insert(pair);
        }
    }
}

fn state_name([fill, stroke]: [u8; 2]) -> String {
    format!("O{fill}-{stroke}")
}

/// Draws in the tree's own coordinates, and adds to `used`.
pub fn draw(group: &Group, content: &mut Content, used: &mut Opacities) {
    for node in group.children() {
        content.save_state();
        match node {
            Node::Group(group) => {
                let to = group.transform();
                content.transform([to.sx, to.ky, to.kx, to.sy, to.tx, to.ty]);
                draw(group, content, used);
            }
            Node::Path(path) => {
                used.apply(path, content);
                draw_path(path, content);
            }
            Node::Image(_) | Node::Text(_) => {}
        }
        content.restore_state();
    }
}

fn draw_path(path: &Path, content: &mut Content) {
    if let Some(fill) = path.fill() {
        let [red, green, blue] = channels(fill.paint());
        content.set_fill_rgb(red, green, blue);
    }
    if let Some(stroke) = path.stroke() {
        set_pen(stroke, content);
    }
    trace(path, content);
    match (path.fill(), path.stroke(), path.paint_order()) {
        (Some(_), Some(_), PaintOrder::FillAndStroke) => content.fill_nonzero_and_stroke(),
        (Some(_), Some(_), PaintOrder::StrokeAndFill) => {
            trace(path, content.stroke());
            content.fill_nonzero()
        }
        (Some(_), None, _) => content.fill_nonzero(),
        (None, Some(_), _) => content.stroke(),
        (None, None, _) => content.end_path(),
    };
}

fn set_pen(stroke: &Stroke, content: &mut Content) {
    let [red, green, blue] = channels(stroke.paint());
    content.set_stroke_rgb(red, green, blue).set_line_width(stroke.width().get());
    if let Some(dashes) = stroke.dasharray() {
        content.set_dash_pattern(dashes.iter().copied(), stroke.dashoffset());
    }
    content.set_line_cap(match stroke.linecap() {
        LineCap::Butt => LineCapStyle::ButtCap,
        LineCap::Round => LineCapStyle::RoundCap,
        LineCap::Square => LineCapStyle::ProjectingSquareCap,
    });
    match stroke.linejoin() {
        LineJoin::Miter | LineJoin::MiterClip => content.set_miter_limit(stroke.miterlimit().get()),
        LineJoin::Round => content.set_line_join(LineJoinStyle::RoundJoin),
        LineJoin::Bevel => content.set_line_join(LineJoinStyle::BevelJoin),
    };
}

fn trace(path: &Path, content: &mut Content) {
    let short = |point: Point| [point.x, point.y].map(rounded);
    let curve = |content: &mut Content, points: [Point; 3]| {
        let [[a, b], [c, d], [x, y]] = points.map(short);
        content.cubic_to(a, b, c, d, x, y);
    };
    let mut pen = Point::zero();
    for segment in path.data().segments() {
        match segment {
            PathSegment::MoveTo(to) => {
                let [x, y] = short(to);
                content.move_to(x, y);
                pen = to;
            }
            PathSegment::LineTo(to) => {
                let [x, y] = short(to);
                content.line_to(x, y);
                pen = to;
            }
            PathSegment::QuadTo(pull, to) => {
                // A PDF has only cubic curves. This one is the same shape.
                let toward_pull = |end: Point| {
                    Point::from_xy((end.x + 2.0 * pull.x) / 3.0, (end.y + 2.0 * pull.y) / 3.0)
                };
                curve(content, [toward_pull(pen), toward_pull(to), to]);
                pen = to;
            }
            PathSegment::CubicTo(first, second, to) => {
                curve(content, [first, second, to]);
                pen = to;
            }
            PathSegment::Close => {
                content.close_path();
            }
        }
    }
}

fn channels(paint: &Paint) -> [f32; 3] {
    let Paint::Color(colour) = paint else { return [0.0; 3] };
    shares([colour.red, colour.green, colour.blue])
}

/// A colour's channels from 0 to 1, with enough digits to tell each of 256 from the next.
pub fn shares(channels: [u8; 3]) -> [f32; 3] {
    channels.map(|channel| (f32::from(channel) / 0.255).round() / 1000.0)
}

/// More digits would only make the file larger.
pub fn rounded(number: f32) -> f32 {
    (number * 100.0).round() / 100.0
}

pub fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("writing to memory cannot fail")
}
