//! What the colours of the overlays mean.

use glam::Vec2;
use macroquad::math::Rect;
use surefoot::{Access, Action, Ink, NavMesh};

use super::pen::{BACKGROUND, LINE_HEIGHT, Pen, TEXT, color_of, fill};
use crate::layout::MARGIN;
use crate::settings::Settings;

/// In points.
const SWATCH: f32 = 10.0;
const OPACITY: f32 = 0.88;

/// Along the bottom of a window of this height.
pub fn draw(pen: &Pen, mesh: &NavMesh, settings: &Settings, height: f32) {
    let mut entries = Vec::new();
    if settings.has_reach {
        let kinds =
            [(Access::Open, "there and back"), (Access::Trap, "no way back"), (Access::Unreachable, "out of reach")];
        entries.extend(kinds.map(|(access, name)| (Ink::Ground(access), name)));
    } else if settings.has_navmesh {
        entries.push((Ink::Ground(Access::Open), "walkable"));
        entries.extend((0..).map(Ink::Area).zip(mesh.area_names()));
    }
    if settings.has_links {
        let actions = [Action::Jump, Action::Drop, Action::Climb, Action::Link];
        let is_there = |action: &Action| mesh.connections().any(|link| link.action() == *action);
        let further = [Action::Mantle, Action::Vault, Action::Ride, Action::Launch, Action::Teleport]
            .into_iter()
            .filter(is_there);
        entries.extend(actions.into_iter().chain(further).map(|action| (Ink::Way(action), action.name())));
    }
    entries.extend(settings.has_sight.then_some((Ink::Sight, "sight")));
    let mut corner = Vec2::new(MARGIN, height - MARGIN - LINE_HEIGHT);
    for (ink, name) in entries {
        let (width, inset) = (LINE_HEIGHT + pen.width(name).round() + SWATCH, (LINE_HEIGHT - SWATCH) / 2.0);
        fill(Rect::new(corner.x, corner.y, width, LINE_HEIGHT), BACKGROUND.with_alpha(OPACITY));
        fill(Rect::new(corner.x + inset, corner.y + inset, SWATCH, SWATCH), color_of(ink));
        pen.write(name, corner + Vec2::X * LINE_HEIGHT, TEXT);
        corner.x += width;
    }
}
