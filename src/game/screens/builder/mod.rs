//! Building a squad to a budget.

mod kit;

use std::path::PathBuf;

use bevy::prelude::*;

use crate::game::Seeds;
use crate::game::commands::Command;
use crate::game::egui::{Button, RichText, ScrollArea, TextEdit, Ui, vec2};
use crate::game::folders::{store, unused_path};
use crate::game::frame::Phase;
use crate::game::shared::Shared;
use crate::game::sharing;
use crate::game::squads::{self, SquadLibrary};
use crate::game::states::{Dialog, Page, keep_while_open};
use crate::game::theme::{self, BAD, GOOD};
use crate::game::widgets::{ask, dialog, main_button, meter, note, side_button};
use crate::level::squad::{ARMOURY, Member, PRICES};
use crate::level::{SideId, Source, Squad};
use crate::rules::DiceRoller;

#[derive(Resource)]
pub struct Builder {
    pub squad: Squad,
    /// The squad as it was when it was opened.
    original: Squad,
    /// The file that the original squad came from.
    path: Option<PathBuf>,
    side: SideId,
    budget: i32,
    most_members: usize,
    chosen: usize,
    is_asking_to_leave: bool,
}

/// Announces that a squad has been saved, and which side it is for.
#[derive(Message)]
pub struct SquadBuilt {
    pub squad: Squad,
    pub side: SideId,
}

impl Page for Builder {
    type State = Dialog;
    const STATE: Dialog = Dialog::Builder;
}

pub fn plugin(app: &mut App) {
    app.add_message::<SquadBuilt>()
        .add_plugins(keep_while_open::<Builder>)
        .add_systems(
            Update,
            show.run_if(in_state(Dialog::Builder))
                .in_set(Phase::Dialogs),
        );
}

fn newcomer(squad: &Squad, seeds: &mut Seeds) -> Member {
    let mut dice = DiceRoller::new(seeds.draw());
    let name = ARMOURY.fresh_name(&mut dice, &squad.names());
    let cheapest = ARMOURY.weapons.iter().filter(|id| {
        ARMOURY
            .weapon(id)
            .is_some_and(|weapon| weapon.gun().is_some())
    });
    let member = cheapest
        .map(|weapon| Member::plain(&name, &ARMOURY.roles[0].id, weapon))
        .min_by_key(|member| PRICES.of_member(member));
    let mut member = member.expect("the armoury has a gun");
    // The portrait is fixed now, because otherwise the face would change as the name is typed.
    member.portrait = member
        .role()
        .profile
        .portrait
        .is_none()
        .then(|| member.face());
    member
}

impl Builder {
    /// Opens the builder. With no `model`, the squad starts with one plain member.
    pub fn new(
        model: Option<&Squad>,
        library: &SquadLibrary,
        side: SideId,
        budget: i32,
        most_members: usize,
        seeds: &mut Seeds,
    ) -> Self {
        let path = model.and_then(|model| library.path_of(model));
        let mut squad = Squad {
            name: "My squad".into(),
            about: String::new(),
            members: model.map(|model| model.members.clone()).unwrap_or_default(),
        };
        match model {
            Some(own) if path.is_some() => squad = own.clone(),
            Some(ready_made) => squad.name = format!("My {}", ready_made.name.to_lowercase()),
            None => squad.members.push(newcomer(&squad, seeds)),
        }
        Self {
            original: squad.clone(),
            squad,
            path,
            side,
            budget,
            most_members,
            chosen: 0,
            is_asking_to_leave: false,
        }
    }

    pub fn has_changes(&self) -> bool {
        self.squad != self.original
    }

    /// Returns what is wrong with the squad. It is read back as a file would be, so that whatever is saved can always
    /// be opened.
    fn fault(&self) -> Option<String> {
        let over = self.squad.points() - self.budget;
        match Squad::read(&Source::new("squad", &self.squad.to_node().to_ron())) {
            Err(problems) => Some(problems.first_cause().into()),
            Ok(_) if self.squad.members.len() > self.most_members => {
                Some(format!("There is room for only {}.", self.most_members))
            }
            Ok(_) => (over > 0).then(|| {
                let points = crate::wording::count(over, "point");
                format!("The squad is {points} over the budget.")
            }),
        }
    }

    /// Saves the squad. It gets a new file if it has a new name, or if its old file has comments or has been changed
    /// elsewhere.
    fn save(&self, shared: &mut Shared) {
        let has_nothing_to_lose = |path: &PathBuf| {
            Source::read(path).is_ok_and(|source| {
                Squad::read(&source).is_ok_and(|stored| stored == self.original)
                    && source
                        .parse()
                        .is_ok_and(|document| document.comment_count() == 0)
            })
        };
        let own = self
            .path
            .clone()
            .filter(|path| self.squad.name == self.original.name && has_nothing_to_lose(path));
        let path =
            own.unwrap_or_else(|| unused_path(&shared.folders.squads(), &self.squad.name, "ron"));
        if shared
            .report(store(&path, &self.squad.to_node().to_ron()))
            .is_some()
        {
            shared.commands.write_message(SquadBuilt {
                squad: self.squad.clone(),
                side: self.side,
            });
            shared.go(Dialog::None);
        }
    }

    fn roster(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let label = note(ui, "Squad's name");
        let name = TextEdit::singleline(&mut self.squad.name).char_limit(Squad::LONGEST_NAME);
        ui.add(name.desired_width(f32::INFINITY))
            .labelled_by(label.id);
        let points = self.squad.points();
        meter(
            ui,
            "Points",
            points,
            self.budget,
            if points > self.budget { BAD } else { GOOD },
        );
        ui.add_space(4.0);
        for (place, member) in self.squad.members.iter().enumerate() {
            ui.horizontal(|ui| {
                squads::face(ui, &shared.art, member, theme::side_colour(self.side), 36.0);
                let button = Button::new(RichText::new(&member.name).size(15.0))
                    .right_text(PRICES.of_member(member).to_string())
                    .truncate()
                    .selected(place == self.chosen);
                let button = ui.add(button.min_size(vec2(ui.available_width(), 36.0)));
                if button.on_hover_text(squads::particulars(member)).clicked() {
                    self.chosen = place;
                }
            });
        }
        ui.horizontal_wrapped(|ui| self.roster_buttons(ui, &mut shared.seeds));
        note(ui, "The first member is the leader.");
    }

    fn roster_buttons(&mut self, ui: &mut Ui, seeds: &mut Seeds) {
        let count = self.squad.members.len();
        let has_room = count < self.most_members;
        let is_added = ui.add_enabled(has_room, Button::new("Add")).clicked();
        let is_copied = ui.add_enabled(has_room, Button::new("Copy")).clicked();
        if is_added || is_copied {
            let mut member = newcomer(&self.squad, seeds);
            if is_copied {
                let model = &self.squad.members[self.chosen];
                member = Member {
                    name: member.name,
                    portrait: member
                        .portrait
                        .filter(|_| model.role().profile.portrait.is_none()),
                    ..model.clone()
                };
            }
            self.squad.members.push(member);
            self.chosen = count;
        }
        if ui.add_enabled(count > 1, Button::new("Remove")).clicked() {
            self.squad.members.remove(self.chosen);
            self.chosen = self.chosen.saturating_sub(1);
        }
        if ui
            .add_enabled(self.chosen > 0, Button::new("Lead"))
            .on_hover_text("Make this one the leader.")
            .clicked()
        {
            self.squad.members[..=self.chosen].rotate_right(1);
            self.chosen = 0;
        }
    }

    fn buttons(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let fault = self.fault();
        if ui
            .add_enabled_ui(fault.is_none(), |ui| main_button(ui, "Save and use"))
            .inner
            .clicked()
        {
            self.save(shared);
        }
        let hint = "Adds or takes away training until the squad costs its budget.";
        let is_off = self.squad.points() != self.budget;
        if ui
            .add_enabled_ui(is_off, |ui| side_button(ui, "Fit to the budget"))
            .inner
            .on_hover_text(hint)
            .clicked()
        {
            self.squad.trim_to(self.budget, &PRICES);
            self.chosen = self.chosen.min(self.squad.members.len() - 1);
        }
        if side_button(ui, "Share").clicked() {
            sharing::share_document(shared, &self.squad.to_node());
        }
        if side_button(ui, "Cancel").clicked() || shared.input.take(Command::Cancel) {
            self.is_asking_to_leave = self.has_changes();
            if !self.is_asking_to_leave {
                shared.go(Dialog::None);
            }
        }
        if let Some(fault) = fault {
            ui.colored_label(BAD, fault);
        }
    }
}

fn show(mut builder: ResMut<Builder>, mut shared: Shared) {
    let ctx = shared.egui.clone();
    if builder.is_asking_to_leave {
        let answer = ask(
            &ctx,
            "Leave this squad?",
            "Its changes have not been saved.",
            &["Keep building", "Leave it"],
        );
        match answer.or(shared.input.take(Command::Cancel).then_some(0)) {
            Some(0) => builder.is_asking_to_leave = false,
            Some(_) => shared.go(Dialog::None),
            None => {}
        }
        return;
    }
    let height = (ctx.content_rect().height() - 150.0).min(560.0);
    dialog(&ctx, "Build a squad", 1140.0, |ui| {
        ui.horizontal_top(|ui| {
            let column = |ui: &mut Ui, id: &str, width: f32, contents: &mut dyn FnMut(&mut Ui)| {
                ui.vertical(|ui| {
                    ui.set_width(width);
                    let area = ScrollArea::vertical()
                        .id_salt(id)
                        .max_height(height)
                        .min_scrolled_height(height);
                    area.auto_shrink(false).show(ui, contents);
                });
            };
            column(ui, "roster", 250.0, &mut |ui| {
                builder.roster(ui, &mut shared)
            });
            ui.add_space(14.0);
            let colour = theme::side_colour(builder.side);
            let chosen = builder.chosen;
            let width = ui.available_width().max(200.0);
            column(ui, "kit", width, &mut |ui| {
                kit::form(ui, &shared.art, &mut builder.squad.members[chosen], colour)
            });
        });
        ui.horizontal(|ui| builder.buttons(ui, &mut shared));
    });
}
