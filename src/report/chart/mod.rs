//! Charts as SVG, for reports, wikis and the browser alike.

mod canvas;
pub(super) mod droughts;
mod ink;
pub(super) mod luck;
pub(super) mod pieces;
pub(super) mod surprise;

use std::convert::Infallible;

use maud::{Markup, PreEscaped, Render, html};
use plotters::coord::Shift;
use plotters::coord::ranged1d::ValueFormatter;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use self::canvas::{Canvas, PIXEL, text_width};
use self::ink::Ink;
use crate::text::printable;

/// The most randomizers whose lines one chart tells apart.
pub(super) const MOST_LINES: usize = ink::SERIES.len();

// In pixels. Text stays readable when a chart this narrow shrinks to a phone.
const WIDTH: i32 = 400;
const MARGIN: i32 = 8;
const LINE: i32 = 18;
const FONT: i32 = 12;

type Area<'a> = DrawingArea<Canvas<'a>, Shift>;
/// Writes a value of an axis.
type Label<'a, T> = &'a dyn Fn(&T) -> String;
type Drawn = Result<(), DrawingAreaErrorKind<Infallible>>;

/// One chart of a [`Report`](crate::Report).
#[derive(Clone, Debug)]
pub struct Chart {
    name: String,
    svg: String,
}

impl Chart {
    /// A name for its file, such as `droughts-log`: small letters, digits and hyphens.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The chart as an SVG document that needs nothing else.
    pub fn svg(&self) -> &str {
        &self.svg
    }
}

impl Render for Chart {
    fn render(&self) -> Markup {
        PreEscaped(self.svg.clone())
    }
}

/// A randomizer as its charts know it.
#[derive(Clone, Copy)]
pub(super) struct Charted<'a> {
    pub(super) id: &'a str,
    /// Its place among those compared, which decides its ink.
    pub(super) index: usize,
}

impl Charted<'_> {
    /// The id, cut to fit a chart. Specs often differ only at their end, so both ends stay.
    fn label(&self) -> String {
        let id: Vec<char> = printable(self.id).chars().collect();
        match id.len() {
            0..=36 => id.iter().collect(),
            length => id[..15].iter().chain(&['…']).chain(&id[length - 20..]).collect(),
        }
    }

    fn file_name(&self, kind: &str) -> String {
        let words = self.id.split(|letter: char| !letter.is_ascii_alphanumeric());
        let mut id = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
        id.truncate(40);
        format!("{}-{}-{kind}", self.index + 1, id.to_ascii_lowercase())
    }
}

/// An entry of a legend.
enum LegendItem {
    Line(Ink, String),
    Bar(Ink, String),
    Dot(Ink, String),
    Text(String),
}

impl LegendItem {
    fn label(&self) -> &str {
        let (Self::Line(_, label) | Self::Bar(_, label) | Self::Dot(_, label) | Self::Text(label)) =
            self;
        label
    }
}

/// What surrounds a plot.
struct Surround {
    name: String,
    title: String,
    subtitle: String,
    legend: Vec<LegendItem>,
    /// The plot's height in pixels.
    height: i32,
}

fn text(ink: Ink, size: i32, anchor: HPos) -> TextStyle<'static> {
    let font = ("sans-serif", size * PIXEL).into_font();
    font.color(&ink.colour).pos(Pos::new(anchor, VPos::Center))
}

fn line(ink: Ink, pixels: f64) -> ShapeStyle {
    ink.colour.stroke_width((pixels * f64::from(PIXEL)) as u32)
}

fn bar(ink: Ink) -> ShapeStyle {
    ink.colour.mix(0.6).filled()
}

fn at(x: i32, y: i32) -> (i32, i32) {
    (x * PIXEL, y * PIXEL)
}

/// A share as an axis shows it, such as `2.5%`.
fn percent(share: &f64) -> String {
    format!("{}%", (share * 1e4).round() / 100.0)
}

/// Leaves room for the axes' labels: `left` and `below` are in pixels.
fn plot_on<'a, 'b>(area: &'a Area<'b>, left: i32, below: i32) -> ChartBuilder<'a, 'a, Canvas<'b>> {
    let mut plot = ChartBuilder::on(area);
    plot.margin(MARGIN * PIXEL).margin_right(2 * MARGIN * PIXEL);
    plot.y_label_area_size(left * PIXEL).x_label_area_size(below * PIXEL);
    plot
}

/// Draws level grid lines and both axes' labels.
fn draw_axes<X, Y>(
    plot: &mut ChartContext<Canvas, Cartesian2d<X, Y>>,
    (x_title, x_label): (&str, Label<X::ValueType>),
    y_label: Label<Y::ValueType>,
) -> Drawn
where
    X: Ranged + ValueFormatter<X::ValueType>,
    Y: Ranged + ValueFormatter<Y::ValueType>,
{
    plot.configure_mesh()
        .disable_x_mesh()
        .max_light_lines(0)
        .bold_line_style(line(ink::GRID, 1.0))
        .axis_style(line(ink::GRID, 1.0))
        .set_all_tick_mark_size(3 * PIXEL)
        .label_style(text(ink::MUTED, FONT, HPos::Center))
        .x_labels(10)
        .y_labels(6)
        .x_desc(x_title)
        .x_label_formatter(x_label)
        .y_label_formatter(y_label)
        .draw()
}

impl Surround {
    fn draw(self, plot: impl FnOnce(&Area) -> Drawn) -> Chart {
        let places = self.legend_places();
        let top = places.last().map_or(2 * LINE, |&(_, y)| y) + LINE - 2;
        let height = top + self.height;
        let (units_wide, units_high) = at(WIDTH, height);
        let mut shapes = String::new();
        let canvas = Canvas { size: (units_wide as u32, units_high as u32), shapes: &mut shapes };
        let whole = canvas.into_drawing_area();
        self.draw_head(&whole, &places)
            .and_then(|()| plot(&whole.margin(top * PIXEL, 0, 0, 0)))
            .expect("memory takes any drawing");
        drop(whole);
        let svg = html! {
            svg.chart xmlns="http://www.w3.org/2000/svg" role="img" width=(WIDTH * 3 / 2)
                height=(height * 3 / 2) viewBox={ "0 0 " (units_wide) " " (units_high) }
                font-family="Helvetica, Arial, sans-serif" stroke-linejoin="round" {
                title { (self.title) ": " (self.subtitle) }
                (PreEscaped(shapes))
            }
        };
        Chart { name: self.name, svg: svg.into_string() }
    }

    /// Where each key begins, in pixels. They flow like words.
    fn legend_places(&self) -> Vec<(i32, i32)> {
        let (mut x, mut y) = (MARGIN, 3 * LINE);
        let place = |item: &LegendItem| {
            let width = 44 + text_width(item.label(), FONT.into());
            if x > MARGIN && x + width > WIDTH {
                (x, y) = (MARGIN, y + LINE);
            }
            x += width;
            (x - width, y)
        };
        self.legend.iter().map(place).collect()
    }

    fn draw_head(&self, area: &Area, places: &[(i32, i32)]) -> Drawn {
        area.fill(&ink::PAPER.colour)?;
        let mut bold = text(ink::TEXT, 14, HPos::Left);
        bold.font = bold.font.style(FontStyle::Bold);
        area.draw_text(&self.title, &bold, at(MARGIN, LINE - 3))?;
        let muted = text(ink::MUTED, FONT, HPos::Left);
        area.draw_text(&self.subtitle, &muted, at(MARGIN, 2 * LINE - 3))?;
        for (key, &(x, y)) in self.legend.iter().zip(places) {
            match key {
                LegendItem::Line(ink, _) => {
                    area.draw(&PathElement::new([at(x, y), at(x + 24, y)], line(*ink, 2.25)))?;
                }
                LegendItem::Bar(ink, _) => {
                    area.draw(&Rectangle::new([at(x + 8, y - 5), at(x + 24, y + 5)], bar(*ink)))?;
                }
                LegendItem::Dot(ink, _) => {
                    area.draw(&Circle::new(at(x + 19, y), 4 * PIXEL, ink.colour.filled()))?;
                }
                LegendItem::Text(_) => {}
            }
            area.draw_text(key.label(), &text(ink::TEXT, FONT, HPos::Left), at(x + 29, y))?;
        }
        Ok(())
    }
}
