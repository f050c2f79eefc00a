//! The picture or the animation of a run.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use surefoot::{Drawing, Ink, Vec3};
use surefoot_scene::{Run, Scene};

use crate::picture::{self, Animation, Content, Layer, Picture};

/// A track gains a point after this many metres.
const TRACK_SPACING: f32 = 0.15;
/// A longer step, in metres, is a warp.
const WARP: f32 = 3.0;
/// In seconds.
pub const LONGEST_ANIMATION: f64 = 300.0;

/// Where each agent has been.
#[derive(Default)]
pub struct Tracks {
    drawing: Drawing,
    last: Vec<Vec3>,
}

impl Tracks {
    pub fn record(&mut self, run: &Run) -> Result<()> {
        for (index, (_, agent)) in run.agents().enumerate() {
            let (now, ink) = (run.world().pose(agent)?.position, Ink::Character(index as u32));
            match self.last.get_mut(index) {
                Some(last) if last.distance(now) < TRACK_SPACING => {}
                Some(last) => {
                    let from = std::mem::replace(last, now);
                    self.drawing.lines.extend((from.distance(now) < WARP).then_some(([from, now], ink)));
                }
                None => self.last.push(now),
            }
        }
        Ok(())
    }

    /// The level as it stands in `run`, framed round the tracks.
    fn backdrop(&self, run: &Run, file: &Path, what: &str, is_animated: bool) -> Result<Picture> {
        let (mut content, mut ground) = (Content::new(run.world().level(), file, what), Drawing::default());
        let (width, most_storeys) = if is_animated { (Animation::WIDTH, 2) } else { (picture::WIDTH, 4) };
        content.shows_machines = !is_animated;
        content.focus_on_lines(&self.drawing);
        content.focus.extend(self.last.iter().map(|&place| (place, 1.0)));
        if let Some((_, mesh)) = run.navmeshes().min_by_key(|(name, _)| *name != "default") {
            ground.add_ground(mesh);
            content.explain(&ground, mesh);
        }
        content
            .legend
            .extend((0..).zip(run.agents()).map(|(index, (name, _))| (Ink::Character(index), name.to_owned())));
        let mut picture = Picture::new(&content, width, most_storeys)?;
        picture.draw(&ground, Layer::Backdrop(0.4));
        Ok(picture)
    }

    pub fn save_picture(&self, run: &Run, scene_file: &Path, file: &Path) -> Result<()> {
        let mut picture = self.backdrop(run, scene_file, &format!("{:.1} s", run.time()), false)?;
        picture.draw(&self.drawing, Layer::Foreground);
        picture.draw_figures(&figures(run)?);
        picture.save(file)
    }

    /// Plays the scene again, now that the frame is known.
    pub fn save_animation(&self, scene: &Scene, scene_file: &Path, file: &Path) -> Result<()> {
        ensure!(
            scene.duration <= LONGEST_ANIMATION,
            "an animation may last {LONGEST_ANIMATION} s, not {} s",
            scene.duration
        );
        let mut run = Run::new(scene, &surefoot::Progress::default())?;
        let paint = |run: &Run| self.backdrop(run, scene_file, "as it runs", true);
        let (mut backdrop, mut is_stale) = (paint(&run)?, false);
        let mut animation = Animation::create(file, &backdrop.image()?).with_context(|| file.display().to_string())?;
        let frame_time = f64::from(Animation::FRAME_TIME) / 100.0;
        for frame in 0..=(scene.duration / frame_time) as u32 {
            while run.time() < f64::from(frame) * frame_time {
                let before = run.edits();
                if !run.step()? {
                    break;
                }
                is_stale |= run.edits() != before;
            }
            if is_stale && run.world().is_up_to_date() {
                (backdrop, is_stale) = (paint(&run)?, false);
            }
            let (mut picture, mut moving) = (backdrop.clone(), Drawing::default());
            moving.add_machines(run.world().level());
            let mut watchful = run.agents().filter(|&(_, agent)| is_on_lookout(&run, agent));
            watchful.try_for_each(|(_, agent)| moving.add_sight(run.world(), agent))?;
            picture.draw(&moving, Layer::Backdrop(1.0));
            picture.draw_figures(&figures(&run)?);
            animation.add(&picture.image()?)?;
        }
        animation.finish().with_context(|| file.display().to_string())
    }
}

fn is_on_lookout(run: &Run, agent: surefoot::AgentId) -> bool {
    matches!(run.world().reaction(agent), Ok(surefoot::Reaction::Chase(chase)) if chase.sight.field_of_view < 360.0)
}

fn figures(run: &Run) -> Result<Vec<(f32, Drawing)>> {
    let figure = |(index, (_, agent))| {
        let mut drawing = Drawing::default();
        drawing.add_figure(run.world(), agent, Ink::Character(index))?;
        Ok((run.world().pose(agent)?.position.y, drawing))
    };
    (0..).zip(run.agents()).map(figure).collect()
}
