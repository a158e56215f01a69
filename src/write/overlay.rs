//! What a picture adds to a board to explain a step: labels, shading, links and a legend. They are
//! made of the same [marks](Mark) as rules are.

use super::Tint;
use super::svg::{CELL, colour, pencil_place};
use crate::rules::mark::{Form, Mark, Point};
use crate::{Cell, Rules};

/// The room for the labels of rows and columns, and for a line of the legend, in cells.
pub(super) const LABELS: f32 = 0.25;
const LEGEND_LINE: f32 = 0.45;
const LEGEND_TEXT: f32 = 0.27;
const SHADE: &str = "#d9c9ff";
const BLOCKER: &str = "#ffc48a";
const LINK: &str = "#b0309a";
const INK: &str = "#555555";

#[derive(Debug, Default)]
pub(crate) struct Overlay {
    pub shaded: Vec<Cell>,
    /// Cells whose digits stand out.
    pub blockers: Vec<Cell>,
    /// Lines from one candidate to another.
    pub links: Vec<([(Cell, u8); 2], Stroke)>,
    pub legend: Vec<(Key, &'static str)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stroke {
    Solid,
    Dashed,
    Arrow,
}

/// What an entry of the legend shows.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Key {
    Shade,
    Blocker,
    Candidate(Tint),
    Cell(Tint),
    Link(Stroke),
}

impl Overlay {
    /// Draws it round a board whose clues reach so many cells `outside`, and returns the height of
    /// the legend in cells.
    pub(super) fn draw(&self, marks: &mut Vec<Mark>, rules: &Rules, outside: f32) -> f32 {
        let ((rows, columns), edge) = (rules.extent(), -0.85 - outside);
        let label = |x, y, text| Mark::Text { at: Point { x, y }, text, size: 0.25, colour: INK };
        marks.extend((0..rows).map(|row| label(edge, row as f32, format!("r{}", row + 1))));
        marks.extend((0..columns).map(|it| label(it as f32, edge + 0.05, format!("c{}", it + 1))));
        marks.extend(self.shaded.iter().map(|&cell| Mark::Shade { cell, colour: SHADE }));
        marks.extend(self.blockers.iter().map(|&it| Mark::solid(Form::Circle, it, 0.7, BLOCKER)));
        for &(ends, stroke) in &self.links {
            let [from, to] = ends.map(|(cell, value)| {
                let ((x, y, _), corner) = (pencil_place(rules, value), Point::from(cell));
                let offset = |length: usize| length as f32 / CELL as f32 - 0.5;
                Point { x: corner.x + offset(x), y: corner.y + offset(y) }
            });
            line(marks, bow(from, to), stroke);
        }
        self.draw_legend(marks, rows as f32 + outside - 0.1, columns as f32)
    }

    fn draw_legend(&self, marks: &mut Vec<Mark>, top: f32, width: f32) -> f32 {
        let (mut left, mut y) = (0.0, top);
        for &(key, words) in &self.legend {
            let length = words.chars().map(letter_width).sum::<f32>() * LEGEND_TEXT;
            if left > 0.0 && left + 0.6 + length > width {
                (left, y) = (0.0, y + LEGEND_LINE);
            }
            let at = Point { x: left - 0.2, y };
            let figure = |form, colour| Mark::solid(form, at, 0.26, colour);
            match key {
                Key::Shade => marks.push(figure(Form::Square, "#f0e9ff")),
                Key::Blocker => marks.push(figure(Form::Circle, BLOCKER)),
                Key::Candidate(tint) => marks.push(figure(Form::Circle, colour(tint))),
                Key::Cell(tint) => marks.push(figure(Form::Square, colour(tint))),
                Key::Link(stroke) => {
                    line(marks, (-3..3).map(|it| at.moved((0, it), 0.085)).collect(), stroke);
                }
            }
            let at = Point { x: left + 0.05 + length / 2.0, y };
            marks.push(Mark::Text { at, text: words.into(), size: LEGEND_TEXT, colour: INK });
            left += 0.75 + length;
        }
        if self.legend.is_empty() { 0.0 } else { y - top + LEGEND_LINE + 0.1 }
    }
}

/// About the width of a letter in a sans-serif font, as a share of its height.
fn letter_width(letter: char) -> f32 {
    match letter {
        'm' | 'w' => 0.9,
        'f' | 'i' | 'j' | 'l' | 'r' | 't' | ' ' => 0.33,
        _ => 0.6,
    }
}

/// Points along a curve that stops just short of its ends. It bends so as to miss the candidates
/// that lie between them.
fn bow(from: Point, to: Point) -> Vec<Point> {
    const GAP: f32 = 0.13;
    const DASH: f32 = 0.09;
    let (right, down) = (to.x - from.x, to.y - from.y);
    let length = right.hypot(down).max(0.01);
    let (gap, bend) = ((GAP / length).min(0.3), (0.9 / length).min(0.6));
    let pieces = (length / DASH) as usize | 1;
    let point = |piece: usize| {
        let along = gap + (1.0 - 2.0 * gap) * piece as f32 / pieces as f32;
        let aside = bend * along * (1.0 - along);
        Point { x: from.x + right * along + down * aside, y: from.y + down * along - right * aside }
    };
    (0..=pieces).map(point).collect()
}

fn line(marks: &mut Vec<Mark>, points: Vec<Point>, stroke: Stroke) {
    let solid = |points: &[Point]| Mark::Line { points: points.into(), colour: LINK, width: 0.035 };
    match stroke {
        Stroke::Solid => marks.push(solid(&points)),
        Stroke::Dashed => marks.extend(points.chunks(2).map(solid)),
        Stroke::Arrow => {
            marks.push(solid(&points));
            let [.., from, tip] = points[..] else { return };
            let angle = (from.y - tip.y).atan2(from.x - tip.x);
            let barb = |turn: f32| {
                let (down, right) = (angle + turn).sin_cos();
                Point { x: tip.x + 0.15 * right, y: tip.y + 0.15 * down }
            };
            marks.push(solid(&[barb(-0.5), tip, barb(0.5)]));
        }
    }
}
