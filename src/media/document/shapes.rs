//! A figure's shapes as a PDF's drawing commands. `svg2pdf` would do it, but in an order that
//! changes from run to run, and with a colour profile for every figure.

use std::collections::BTreeSet;

use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Name};
use resvg::tiny_skia::{PathSegment, Point};
use resvg::usvg::{Group, LineCap, LineJoin, Node, Opacity, Paint, Path};

/// The percentages to which fills and strokes are opaque. A PDF must list each such pair by name.
pub type Opacities = [u8; 2];

pub fn state_name([fill, stroke]: Opacities) -> String {
    format!("O{fill}-{stroke}")
}

/// Draws in the tree's own coordinates, and adds to `used`.
pub fn draw(group: &Group, content: &mut Content, used: &mut BTreeSet<Opacities>) {
    for node in group.children() {
        match node {
            Node::Group(group) => draw(group, content, used),
            Node::Path(path) => draw_path(path, content, used),
            Node::Image(_) | Node::Text(_) => {}
        }
    }
}

fn draw_path(path: &Path, content: &mut Content, used: &mut BTreeSet<Opacities>) {
    let (fill, stroke) = (path.fill(), path.stroke());
    let place = path.abs_transform();
    content.save_state().transform([place.sx, place.ky, place.kx, place.sy, place.tx, place.ty]);

    let percent =
        |opacity: Option<Opacity>| opacity.map_or(100, |it| (it.get() * 100.0).round() as u8);
    let opacities = [percent(fill.map(|it| it.opacity())), percent(stroke.map(|it| it.opacity()))];
    if opacities != [100; 2] {
        content.set_parameters(Name(state_name(opacities).as_bytes()));
        used.insert(opacities);
    }
    if let Some(fill) = fill {
        let [red, green, blue] = channels(fill.paint());
        content.set_fill_rgb(red, green, blue);
    }
    if let Some(stroke) = stroke {
        let [red, green, blue] = channels(stroke.paint());
        content.set_stroke_rgb(red, green, blue).set_line_width(stroke.width().get());
        content.set_dash_pattern(stroke.dasharray().unwrap_or_default().iter().copied(), 0.0);
        if stroke.linecap() == LineCap::Round {
            content.set_line_cap(LineCapStyle::RoundCap);
        }
        if stroke.linejoin() == LineJoin::Round {
            content.set_line_join(LineJoinStyle::RoundJoin);
        }
    }
    trace(path, content);
    match (fill, stroke) {
        (Some(_), Some(_)) => content.fill_nonzero_and_stroke(),
        (Some(_), None) => content.fill_nonzero(),
        (None, Some(_)) => content.stroke(),
        (None, None) => content.end_path(),
    }
    .restore_state();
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
    [colour.red, colour.green, colour.blue].map(|channel| rounded(f32::from(channel) / 255.0))
}

/// More digits would only make the file larger.
pub fn rounded(number: f32) -> f32 {
    (number * 100.0).round() / 100.0
}
