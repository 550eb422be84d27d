//! A diagram as PNG, the same on every machine, since its font is built in.

use resvg::{tiny_skia, usvg};

use crate::exit::Failure;

/// The pixels for each of the SVG's own, which makes a square 100 wide.
const SCALE: f32 = 2.0;

/// Renders one of our own SVG documents, so many pixels wide if that is given.
pub(super) fn render(svg: &str, width: Option<u16>) -> Result<Vec<u8>, Failure> {
    let fail = |why: &dyn std::fmt::Display| Failure::Trouble(format!("cannot draw a PNG: {why}"));
    let mut options = usvg::Options::default();
    for font in [dejavu::serif::regular(), dejavu::serif::bold()] {
        options.fontdb_mut().load_font_data(font.to_vec());
    }
    let tree = usvg::Tree::from_str(svg, &options).map_err(|error| fail(&error))?;
    let scale = width.map_or(SCALE, |width| f32::from(width) / tree.size().width());
    let [width, height] =
        [tree.size().width(), tree.size().height()].map(|it| (it * scale).round() as u32);
    let mut pixels =
        tiny_skia::Pixmap::new(width, height).ok_or_else(|| fail(&"it has no size"))?;
    pixels.fill(tiny_skia::Color::WHITE);
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixels.as_mut());
    pixels.encode_png().map_err(|error| fail(&error))
}
