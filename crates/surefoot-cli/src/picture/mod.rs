//! Pictures without a screen or a GPU: an oblique view of each storey, with a legend.

mod animation;
mod camera;
mod canvas;
mod panel;
mod storeys;
mod text;

use std::path::Path;

pub use animation::Animation;
use anyhow::{Context, Result, ensure};
use image::{Rgb, RgbImage, imageops};
pub use panel::Layer;
use panel::Panel;
use surefoot::{Access, Action, Drawing, Ink, Level, NavMesh, Vec3};
use text::TextRenderer;

const BACKGROUND: [u8; 3] = [250, 250, 247];
const MARGIN: u32 = 14;
/// Of a still, in pixels.
pub const WIDTH: u32 = 1600;

/// What a picture shows, apart from what is drawn over it.
pub struct Content<'a> {
    pub level: &'a Level,
    pub title: String,
    /// Places on the ground that have to be seen, each with how much it matters.
    pub focus: Vec<(Vec3, f32)>,
    pub legend: Vec<(Ink, String)>,
    /// An animation draws them anew in each frame instead.
    pub shows_machines: bool,
}

#[derive(Clone)]
pub struct Picture {
    /// The title and the legend.
    sheet: RgbImage,
    /// Each with its corner on the sheet.
    panels: Vec<(Panel, [u32; 2])>,
}

impl<'a> Content<'a> {
    pub fn new(level: &'a Level, file: &Path, what: &str) -> Self {
        let title = format!("{}: {what}", file.file_name().unwrap_or_default().display());
        Self { level, title, focus: Vec::new(), legend: Vec::new(), shows_machines: true }
    }

    pub fn focus_on_ground(&mut self, drawing: &Drawing) {
        /// In m². A vast, plain slab says little about a level.
        const LARGEST: f32 = 50.0;
        /// What ground that is out of reach counts for.
        const UNREACHABLE_WEIGHT: f32 = 0.1;
        for ([a, b, c], ink) in &drawing.triangles {
            let share = if *ink == Ink::Ground(Access::Unreachable) { UNREACHABLE_WEIGHT } else { 1.0 };
            self.focus.push(((a + b + c) / 3.0, share * ((b - a).cross(c - a).length() / 2.0).min(LARGEST)));
        }
    }

    pub fn focus_on_lines(&mut self, drawing: &Drawing) {
        self.focus
            .extend(drawing.lines.iter().flat_map(|([a, b], _)| [a, b].map(|&end| (end, a.distance(*b).min(1.0)))));
    }

    /// Adds to the legend the kinds of ground and of way that `drawing` has.
    pub fn explain(&mut self, drawing: &Drawing, mesh: &NavMesh) {
        let ground = [(Access::Open, "walkable"), (Access::Trap, "no way back"), (Access::Unreachable, "out of reach")];
        let ways = [
            Action::Walk,
            Action::Jump,
            Action::Drop,
            Action::Climb,
            Action::Mantle,
            Action::Vault,
            Action::Link,
            Action::Ride,
            Action::Launch,
            Action::Teleport,
        ];
        let areas = (0..).zip(mesh.area_names()).map(|(index, name)| (Ink::Area(index), name));
        let named = ground.map(|(access, name)| (Ink::Ground(access), name)).into_iter().chain(areas);
        let inks = || drawing.triangles.iter().map(|item| item.1).chain(drawing.lines.iter().map(|item| item.1));
        for (ink, name) in named.chain(ways.map(|action| (Ink::Way(action), action.name()))) {
            if inks().any(|used| used == ink) && self.legend.iter().all(|known| known.0 != ink) {
                self.legend.push((ink, name.to_owned()));
            }
        }
    }
}

impl Picture {
    pub fn new(content: &Content, width: u32, most_storeys: usize) -> Result<Self> {
        let cuts = storeys::cuts(content.level, &content.focus, most_storeys);
        let (text, frame) = (TextRenderer::new(width)?, camera::Frame::round(content));
        let columns = if cuts.len() > 1 && frame.aspect() < 2.5 { 2 } else { 1 };
        let panel_width = width / columns;
        let panel_height = (panel_width as f32 / frame.aspect().clamp(1.3, 4.0)) as u32;
        let top = MARGIN + 2 * text.line_height;
        let bottom = top + panel_height * (cuts.len() as u32).div_ceil(columns);
        let rows = text.legend_rows(&content.legend, width - 2 * MARGIN);
        let mut sheet =
            RgbImage::from_pixel(width, bottom + rows.len() as u32 * text.line_height + MARGIN, Rgb(BACKGROUND));
        text.write(&mut sheet, [MARGIN, MARGIN / 2], &content.title);
        text.draw_legend(&mut sheet, [MARGIN, bottom + MARGIN / 2], &rows);
        let (mut panels, mut fittings) = (Vec::new(), Drawing::default());
        fittings.add_ladders(content.level);
        fittings.add_water(content.level);
        if content.shows_machines {
            fittings.add_machines(content.level);
        }
        for (index, &cut) in (0..).zip(&cuts) {
            let corner = [index % columns * panel_width, top + index / columns * panel_height];
            let mut panel = Panel::new(content.level, &frame, cut, [panel_width, panel_height]);
            panel.draw(&fittings, Layer::Backdrop(1.0));
            panel.caption = cut.is_finite().then(|| format!("cut away above {cut:.1} m"));
            panels.push((panel, corner));
        }
        Ok(Self { sheet, panels })
    }

    pub fn draw(&mut self, drawing: &Drawing, layer: Layer) {
        self.panels.iter_mut().for_each(|(panel, _)| panel.draw(drawing, layer));
    }

    /// Each with the height of its feet. A panel shows whole those that stand under its cut.
    pub fn draw_figures(&mut self, figures: &[(f32, Drawing)]) {
        for (panel, _) in &mut self.panels {
            panel.draw_figures(figures);
        }
    }

    pub fn image(&self) -> Result<RgbImage> {
        let (mut sheet, text) = (self.sheet.clone(), TextRenderer::new(self.sheet.width())?);
        for (panel, [x, y]) in &self.panels {
            imageops::replace(&mut sheet, &panel.image(), i64::from(*x), i64::from(*y));
        }
        for (panel, [x, y]) in &self.panels {
            let corner = [x + MARGIN, y - text.line_height];
            panel.caption.iter().for_each(|caption| text.write(&mut sheet, corner, caption));
        }
        Ok(sheet)
    }

    pub fn save(&self, file: &Path) -> Result<()> {
        self.image()?.save(file).with_context(|| file.display().to_string())
    }
}

/// For `--picture`, so that a wrong name is refused before the work.
pub fn file_name(name: &str, extensions: &[&str]) -> Result<std::path::PathBuf> {
    let extension = Path::new(name).extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    ensure!(extensions.contains(&extension.as_str()), "the name must end in .{}", extensions.join(" or ."));
    Ok(name.into())
}
