//! Where `plotters` draws. Its own SVG backend measures text with a page's DOM, which a worker
//! lacks, and writes neither the classes that a dark theme needs nor dashes.

use std::convert::Infallible;

use maud::{Markup, html};
use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
    FontStyle,
};

use super::ink;

/// The units in a pixel: `plotters` places everything at whole units, and curves need finer.
pub(super) const PIXEL: i32 = 4;

type Drawn = Result<(), DrawingErrorKind<Infallible>>;

pub(super) struct Canvas<'a> {
    pub(super) size: (u32, u32),
    pub(super) shapes: &'a mut String,
}

/// An ink as SVG's attributes take it.
struct Paint {
    class: String,
    colour: String,
    opacity: Option<String>,
}

impl Paint {
    fn new(BackendColor { rgb, alpha }: BackendColor, role: &str) -> Self {
        Self {
            class: format!("{role} {}", ink::of_colour(rgb).class),
            colour: format!("#{:02x}{:02x}{:02x}", rgb.0, rgb.1, rgb.2),
            opacity: (alpha < 1.0).then(|| format!("{alpha:.2}")),
        }
    }
}

impl Canvas<'_> {
    fn add(&mut self, shape: Markup) -> Drawn {
        *self.shapes += &shape.0;
        Ok(())
    }
}

/// About how wide a text is, in the unit of its size. The reader's font decides the rest.
pub(super) fn text_width(text: &str, size: f64) -> i32 {
    (0.58 * size * text.chars().count() as f64) as i32
}

fn points(path: impl IntoIterator<Item = BackendCoord>) -> String {
    path.into_iter().map(|(x, y)| format!("{x},{y}")).collect::<Vec<_>>().join(" ")
}

impl DrawingBackend for Canvas<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        self.size
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, colour: BackendColor) -> Drawn {
        self.draw_rect((x, y), (x + 1, y + 1), &colour, true)
    }

    fn draw_line<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
    ) -> Drawn {
        self.draw_path([from, to], style)
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        (left, top): BackendCoord,
        (right, bottom): BackendCoord,
        style: &S,
        is_filled: bool,
    ) -> Drawn {
        let outline = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)];
        if is_filled { self.fill_polygon(outline, style) } else { self.draw_path(outline, style) }
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        let paint = Paint::new(style.color(), "line");
        let dashes = ink::of_colour(style.color().rgb).dashes.iter();
        let dashes: Vec<String> = dashes.map(|length| (length * PIXEL).to_string()).collect();
        self.add(html! {
            polyline class=(paint.class) points=(points(path)) fill="none" stroke=(paint.colour)
                stroke-width=(style.stroke_width()) opacity=[paint.opacity]
                stroke-dasharray=[(!dashes.is_empty()).then(|| dashes.join(" "))] {}
        })
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        corners: I,
        style: &S,
    ) -> Drawn {
        let paint = Paint::new(style.color(), "area");
        self.add(html! {
            polygon class=(paint.class) points=(points(corners)) fill=(paint.colour)
                opacity=[paint.opacity] {}
        })
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        (x, y): BackendCoord,
        radius: u32,
        style: &S,
        _is_filled: bool,
    ) -> Drawn {
        let paint = Paint::new(style.color(), "area");
        self.add(
            html! { circle class=(paint.class) cx=(x) cy=(y) r=(radius) fill=(paint.colour) {} },
        )
    }

    fn draw_text<S: BackendTextStyle>(
        &mut self,
        text: &str,
        style: &S,
        (x, y): BackendCoord,
    ) -> Drawn {
        let paint = Paint::new(style.color(), "area");
        let anchor = match style.anchor().h_pos {
            HPos::Left => None,
            HPos::Center => Some("middle"),
            HPos::Right => Some("end"),
        };
        // Wikis' renderers ignore `dominant-baseline`, so the baseline is placed here.
        let drop = match style.anchor().v_pos {
            VPos::Top => 0.8,
            VPos::Center => 0.35,
            VPos::Bottom => -0.2,
        };
        let weight = matches!(style.style(), FontStyle::Bold).then_some("bold");
        self.add(html! {
            text class=(paint.class) x=(x) y=(y + (drop * style.size()) as i32) fill=(paint.colour)
                font-size=(style.size()) font-weight=[weight] text-anchor=[anchor] { (text) }
        })
    }

    fn estimate_text_size<S: BackendTextStyle>(
        &self,
        text: &str,
        style: &S,
    ) -> Result<(u32, u32), DrawingErrorKind<Infallible>> {
        Ok((text_width(text, style.size()) as u32, style.size() as u32))
    }
}
