//! The chart: where the voyage has been, and where it can go.

use crate::game::egui::{
    Button, Color32, Pos2, Rect, RichText, Stroke, TextStyle, TextWrapMode, Ui, WidgetInfo,
    WidgetText, WidgetType, pos2, vec2,
};
use crate::game::theme::{ACCENT, BAD, DIM, EDGE, GOOD, PANEL, RAISED, TEXT};
use crate::voyage::script::{Effect, Risk};
use crate::voyage::{Chart, Voyage};

pub fn risk_colour(risk: Risk) -> Color32 {
    [GOOD, ACCENT, BAD][risk as usize]
}

/// Shows a risk as a number of marks, so that it does not rely on colour alone.
pub fn risk_marks(risk: Risk) -> String {
    "☠".repeat(risk as usize + 1)
}

struct Places {
    space: Rect,
    columns: usize,
}

impl Places {
    fn centre(&self, leg: usize, lane: usize) -> Pos2 {
        let share = |place: usize, count: usize| (place as f32 + 0.5) / count as f32;
        pos2(
            self.space.left() + self.space.width() * share(leg, self.columns),
            self.space.top() + self.space.height() * share(lane, Chart::LANES),
        )
    }

    fn rect(&self, leg: usize, lane: usize) -> Rect {
        let width = (self.space.width() / self.columns as f32 - 14.0).max(20.0);
        Rect::from_center_size(self.centre(leg, lane), vec2(width, 46.0))
    }
}

/// Draws the chart. `chosen` is a lane of the next leg.
pub fn show(ui: &mut Ui, voyage: &Voyage, chosen: &mut usize) {
    let legs = voyage.chart.legs.len();
    let places = Places {
        space: ui.available_rect_before_wrap(),
        columns: legs + 1,
    };
    routes(ui, voyage, &places, *chosen);
    for leg in 0..=legs {
        let lanes = (0..Chart::LANES).filter(|&lane| leg < legs || lane == Chart::MIDDLE_LANE);
        for lane in lanes {
            let is_open = leg == voyage.leg() && voyage.open_lanes().contains(&lane);
            if stop(
                ui,
                voyage,
                places.rect(leg, lane),
                [leg, lane],
                is_open,
                is_open && lane == *chosen,
            ) {
                *chosen = lane;
            }
        }
    }
}

fn routes(ui: &Ui, voyage: &Voyage, places: &Places, chosen: usize) {
    let taken = |leg: usize| {
        voyage
            .course
            .get(leg)
            .map(|visit| visit.lane)
            .or((leg == voyage.leg()).then_some(chosen))
    };
    for leg in 0..voyage.chart.legs.len() {
        for lane in 0..Chart::LANES {
            for next in voyage.chart.lanes_from(lane, leg + 1) {
                let stroke = match (taken(leg), taken(leg + 1)) {
                    (Some(a), Some(b)) if [a, b] == [lane, next] => Stroke::new(2.5, ACCENT),
                    (Some(a), _) if a != lane || leg + 1 < voyage.leg() => continue,
                    _ => Stroke::new(1.0, EDGE),
                };
                let ends = [
                    places.rect(leg, lane).right_center(),
                    places.rect(leg + 1, next).left_center(),
                ];
                ui.painter().line_segment(ends, stroke);
            }
        }
    }
}

/// Draws one stop, and returns whether it is open and was clicked.
fn stop(
    ui: &mut Ui,
    voyage: &Voyage,
    rect: Rect,
    [leg, lane]: [usize; 2],
    is_open: bool,
    is_chosen: bool,
) -> bool {
    let visit = voyage.course.get(leg).filter(|visit| visit.lane == lane);
    let is_passed = leg < voyage.leg() || (leg == voyage.leg() && !is_open);
    let (marks, colour, name, hint) = match voyage.chart.legs.get(leg).map(|stops| &stops[lane]) {
        Some(stop) => {
            let reward = &voyage.script.rewards[&stop.reward];
            let hint = format!(
                "{}\n{}\nHeld by {}, {} points\nReward: {}",
                stop.name,
                stop.mission.summary(),
                stop.rivals.name,
                voyage.enemy_points(leg, lane),
                Effect::list(&reward.gives)
            );
            (
                risk_marks(stop.risk),
                risk_colour(stop.risk),
                reward.name.as_str(),
                hint,
            )
        }
        None => (
            "★".into(),
            ACCENT,
            voyage.script.finale.text_of("name"),
            "The end of the voyage.".into(),
        ),
    };
    let (marks, colour) = match visit {
        Some(visit) if visit.is_won => ("Won".into(), GOOD),
        Some(_) => ("Lost".into(), BAD),
        None if is_passed => (marks, EDGE),
        None => (marks, colour),
    };
    let edge = if is_open || visit.is_some() {
        colour
    } else {
        EDGE
    };
    let button = Button::new("").fill(if is_open { RAISED } else { PANEL });
    let button = if is_chosen {
        Button::new("").selected(true)
    } else {
        button
    };
    let response = ui.put(
        rect,
        button.stroke(Stroke::new(if is_chosen { 2.5 } else { 1.0 }, edge)),
    );
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, is_open, &hint));
    let ink = match visit {
        None if is_passed => EDGE,
        None if !is_open => DIM,
        _ => TEXT,
    };
    for (line, text) in [
        (0.2, RichText::new(marks).color(colour)),
        (0.66, RichText::new(name).color(ink)),
    ] {
        let text = WidgetText::from(text.size(12.0));
        let galley = text.into_galley(
            ui,
            Some(TextWrapMode::Wrap),
            rect.width() - 4.0,
            TextStyle::Small,
        );
        let middle = pos2(rect.center().x, rect.top() + rect.height() * line);
        ui.painter()
            .galley(middle - galley.size() / 2.0, galley, TEXT);
    }
    response.on_hover_text(&hint).clicked() && is_open
}
