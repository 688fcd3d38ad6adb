//! The little boards at the top of Help's pages.

use crate::game::art::{Art, Cell};
use crate::game::board::tiling;
use crate::game::egui::{Color32, Rect, RichText, Sense, Stroke, Ui, Vec2, vec2};
use crate::game::theme::{self, ACCENT, BAD, DIM, Faded, GOOD, SMOKE, SPACE, WEIGHTLESS};
use crate::grid::Terrain;
use crate::level::{Figure, Portrait, SideId};

const SQUARE: f32 = 34.0;

/// A small board, drawn from text. Besides the map's own symbols, `A` is ours and `B` theirs, and `a` and `b` are their
/// ghosts. `1` to `3` are gaits, `*` a blast and `g` its grenade, `s` smoke, `f` fog and `?` someone last seen. `D` is
/// a door, `O` cargo, `!` a canister, `=` a pane and `x` a collision.
struct Diagram {
    page: &'static str,
    rows: [&'static str; 3],
    is_weightless: bool,
    /// Each arrow runs from one column of the middle row to another.
    arrows: &'static [(u8, u8, Color32)],
    caption: &'static str,
}

const fn diagram(
    page: &'static str,
    rows: [&'static str; 3],
    arrows: &'static [(u8, u8, Color32)],
    caption: &'static str,
) -> Diagram {
    Diagram {
        page,
        rows,
        is_weightless: false,
        arrows,
        caption,
    }
}

const fn weightless(diagram: Diagram) -> Diagram {
    Diagram {
        is_weightless: true,
        ..diagram
    }
}

const DIAGRAMS: [Diagram; 20] = [
    diagram(
        "Basics",
        ["1122333", "A122333", "1122333"],
        &[],
        "A dot is a step, one arrow a run, and two a sprint.",
    ),
    diagram(
        "Basics",
        [".......", "A.a...B", "......."],
        &[(0, 2, GOOD), (2, 6, BAD)],
        "Move once, and then do one deed, such as an attack.",
    ),
    diagram(
        "Shooting",
        [".......", "A....+B", "......."],
        &[(0, 6, BAD)],
        "Cover: the crate is right beside the target.",
    ),
    diagram(
        "Shooting",
        [".......", "A..+..B", "......."],
        &[(0, 6, BAD)],
        "No cover: the crate is too far from the target.",
    ),
    diagram(
        "Shooting",
        ["....**B", "A...***", "....B**"],
        &[(0, 5, BAD)],
        "Suppression attacks everyone on or next to a square.",
    ),
    diagram(
        "Wounds",
        [".......", "B.....A", "....##a"],
        &[(0, 6, BAD)],
        "A dive behind a wall spoils the shot altogether.",
    ),
    weightless(diagram(
        "Gravity",
        [".......", "a..A..B", "......."],
        &[(3, 6, BAD), (3, 0, WEIGHTLESS)],
        "A burst throws you back.",
    )),
    weightless(diagram(
        "Gravity",
        [".......", "..+A..B", "......."],
        &[(3, 6, BAD)],
        "A crate or wall at your back braces you.",
    )),
    weightless(diagram(
        "Gravity",
        ["~......", "~..a..A", "~......"],
        &[(6, 3, WEIGHTLESS), (3, 0, BAD)],
        "Next round you drift as far again. Dig in first!",
    )),
    weightless(diagram(
        "Momentum",
        ["......#", "A.B..x#", "......#"],
        &[(0, 2, BAD), (2, 5, WEIGHTLESS)],
        "A hit shoves the target, and striking the wall hurts it.",
    )),
    weightless(diagram(
        "Momentum",
        [".......", ".Bx.A.B", "......."],
        &[(4, 6, BAD), (4, 2, WEIGHTLESS)],
        "Fire at the one in front to ram the one behind.",
    )),
    weightless(diagram(
        "Momentum",
        [".......", ".A...a.", "......."],
        &[(1, 5, WEIGHTLESS)],
        "A jet is a move, and you can still attack.",
    )),
    weightless(diagram(
        "The ship",
        [".......", "A.O..xB", "......."],
        &[(0, 2, BAD), (2, 5, WEIGHTLESS)],
        "Shoot cargo to send it into someone.",
    )),
    diagram(
        "The ship",
        ["#...**B", "D.A.*!*", "#...***"],
        &[(2, 5, BAD)],
        "A canister goes off as a grenade.",
    ),
    diagram(
        "The ship",
        [".....#~", "A.B..=~", ".....#~"],
        &[(2, 5, WEIGHTLESS)],
        "Break a pane, and those nearby are pulled to the hole.",
    ),
    diagram(
        "Grenades and blows",
        ["..***#.", "A.*gB#B", "..***#."],
        &[(0, 3, ACCENT)],
        "A blast never passes a wall.",
    ),
    diagram(
        "Grenades and blows",
        ["..sss..", "A.sss.B", "..sss.."],
        &[(0, 2, DIM)],
        "Nobody sees through smoke.",
    ),
    weightless(diagram(
        "Grenades and blows",
        ["......~", "A..aB.~", "......~"],
        &[(0, 3, GOOD), (4, 6, BAD)],
        "Run up, then Overbear to push an enemy off the deck.",
    )),
    diagram(
        "Darkness and fog",
        ["....:::", "A...::b", "....:::"],
        &[],
        "An enemy in the dark must be spotted before it can be shot.",
    ),
    diagram(
        "Darkness and fog",
        ["...#fff", "A..#f?f", "...#fff"],
        &[],
        "Hatched squares are out of sight.",
    ),
];

pub fn show(ui: &mut Ui, art: &Art, page: &str) {
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 22.0;
        for diagram in DIAGRAMS.iter().filter(|diagram| diagram.page == page) {
            ui.vertical(|ui| {
                let size = vec2(diagram.rows[0].len() as f32, diagram.rows.len() as f32) * SQUARE;
                ui.set_width(size.x);
                let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
                diagram.paint(ui, art, rect);
                ui.label(RichText::new(diagram.caption).size(12.5).color(DIM));
            });
        }
    });
    ui.add_space(6.0);
}

impl Diagram {
    fn paint(&self, ui: &Ui, art: &Art, rect: Rect) {
        let painter = ui.painter();
        let square = |x: usize, y: usize| {
            Rect::from_min_size(
                rect.min + vec2(x as f32, y as f32) * SQUARE,
                Vec2::splat(SQUARE),
            )
        };
        let symbols = || {
            let rows = self.rows.iter().enumerate();
            rows.flat_map(|(y, row)| {
                row.chars()
                    .enumerate()
                    .map(move |(x, symbol)| (square(x, y), symbol))
            })
        };
        painter.rect_filled(rect, 0.0, SPACE);
        for (square, symbol) in symbols() {
            let is_lurking = symbol == 'b';
            let terrain = Terrain::from_symbol(symbol).unwrap_or(if is_lurking {
                Terrain::Dark
            } else {
                Terrain::Floor
            });
            art.paint_tile(painter, tiling::sample(terrain), square);
            if self.is_weightless && terrain.is_walkable() {
                painter.rect_filled(square, 0.0, WEIGHTLESS.faded(0.2));
            }
            ground(ui, art, symbol, square);
        }
        for &(from, to, colour) in self.arrows {
            let [from, to] = [from, to].map(|x| square(x.into(), 1).center());
            let clear = (to - from).normalized() * SQUARE * 0.35;
            let tip = to - clear;
            let stroke = Stroke::new(2.5, colour);
            painter.line_segment([from + clear, tip], stroke);
            painter.line(
                vec![
                    tip - clear * 0.6 + clear.rot90() * 0.5,
                    tip,
                    tip - clear * 0.6 - clear.rot90() * 0.5,
                ],
                stroke,
            );
        }
        for (square, symbol) in symbols() {
            figure(ui, art, symbol, square);
        }
    }
}

fn ground(ui: &Ui, art: &Art, symbol: char, square: Rect) {
    let painter = ui.painter();
    let icon = |cell, width: f32, colour| {
        art.paint(
            painter,
            cell,
            Rect::from_center_size(square.center(), Vec2::splat(width * SQUARE)),
            colour,
        );
    };
    if matches!(symbol, '*' | 'g' | '!') {
        painter.rect_filled(square, 0.0, ACCENT.faded(0.3));
    }
    if matches!(symbol, 'f' | '?') {
        painter.rect_filled(square, 0.0, SPACE.faded(0.6));
        painter.line_segment(
            [square.left_bottom(), square.right_top()],
            (1.5, DIM.faded(0.4)),
        );
    }
    match symbol {
        '1' => icon(Cell::DISC, 0.3, GOOD),
        '2' => icon(Cell::CHEVRON, 0.4, GOOD),
        '3' => icon(Cell::CHEVRONS, 0.4, GOOD.faded(0.6)),
        'D' => icon(Cell::DOOR, 1.0, Color32::WHITE),
        'O' => icon(Cell::LIGHT_CARGO, 1.0, Color32::WHITE),
        '!' => icon(Cell::CANISTER, 1.0, BAD),
        '=' => icon(Cell::PANE, 1.0, Color32::WHITE),
        'x' => icon(Cell::IMPACT, 0.9, ACCENT),
        'g' => icon(Cell::GRENADE, 0.6, Color32::WHITE),
        's' => icon(Cell::PUFF, 1.3, SMOKE.faded(0.7)),
        '?' => icon(Cell::QUESTION, 0.6, theme::side_colour(SideId(1))),
        _ => {}
    }
}

fn figure(ui: &Ui, art: &Art, symbol: char, square: Rect) {
    let (figure, side) = match symbol.to_ascii_uppercase() {
        'A' => ((Figure::Marine, Portrait::Beard), SideId(0)),
        'B' => ((Figure::Rigger, Portrait::Goggles), SideId(1)),
        _ => return,
    };
    let mut painter = ui.painter().clone();
    if symbol.is_lowercase() {
        painter.set_opacity(0.55);
    }
    let mut cell = Rect::from_center_size(
        square.center() - vec2(0.0, 0.15 * SQUARE),
        Vec2::splat(1.4 * SQUARE),
    );
    if side == SideId(1) {
        std::mem::swap(&mut cell.min.x, &mut cell.max.x);
    }
    art.paint_figure(&painter, figure, cell, theme::side_colour(side));
    art.paint(&painter, Cell::RIFLE, cell, Color32::WHITE);
}
