//! A scene as it plays, and what the user does to it.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use surefoot::{AgentId, Body, Level, Miss, Motion, NavMesh, Pose, Progress, Solid, SolidId, Vec3, World};
use surefoot_scene::{Run, Scene};

use crate::player_controller::PlayerController;
use crate::source::PLAYER;

/// In metres. The default body can jump onto one, but not onto two.
const CRATE_SIDE: f32 = 1.0;

pub struct Game<'a> {
    scene: &'a Scene,
    run: Run<'a>,
    /// The one that the keys drive: the agent of that name, or else the first.
    player: AgentId,
    selected: AgentId,
    /// Where the selected agent last stood.
    footing: Vec3,
    crates: Vec<SolidId>,
    /// Counts the user's changes to the level and to the bodies.
    changes: u64,
    /// Where the selected agent was sent.
    goal: Option<Vec3>,
    /// Why it cannot get there, and for which [`revision`](Self::revision) that was found.
    miss: Option<(Option<Miss>, u64)>,
    pub player_controller: PlayerController,
    pub bake_time: Duration,
    /// A warning about the level, or why the last thing that the user tried failed.
    pub notice: Option<String>,
}

impl<'a> Game<'a> {
    pub fn new(scene: &'a Scene) -> Result<Self> {
        let start = Instant::now();
        let run = Run::new(scene, &Progress::default())?;
        let (_, player) = run.agents().min_by_key(|&(name, _)| name != PLAYER).context("there is no agent")?;
        let flaw = |(name, mesh)| scene.flaws(mesh).next().map(|flaw| format!("{flaw} (body \"{name}\")"));
        let notice = run.navmeshes().find_map(flaw);
        Ok(Self {
            bake_time: start.elapsed() / run.navmeshes().count() as u32,
            footing: run.world().pose(player)?.position,
            selected: player,
            crates: Vec::new(),
            changes: 0,
            goal: None,
            miss: None,
            player_controller: PlayerController::default(),
            notice,
            scene,
            run,
            player,
        })
    }

    pub fn run(&self) -> &Run<'a> {
        &self.run
    }

    pub fn world(&self) -> &World {
        self.run.world()
    }

    /// In seconds.
    pub fn tick(&self) -> f32 {
        self.scene.tick_rate.recip() as f32
    }

    pub fn selected(&self) -> AgentId {
        self.selected
    }

    pub fn selected_pose(&self) -> Result<Pose> {
        Ok(self.world().pose(self.selected)?)
    }

    pub fn footing(&self) -> Vec3 {
        self.footing
    }

    /// The height of the selected agent, which a jump does not change.
    pub fn storey(&self) -> f32 {
        self.footing.y
    }

    pub fn mesh_of(&self, agent: AgentId) -> Result<&NavMesh> {
        Ok(self.world().navmesh(self.world().body_of(agent)?)?)
    }

    pub fn goal(&self) -> Option<Vec3> {
        self.goal
    }

    pub fn miss(&self) -> Option<&Miss> {
        self.miss.as_ref()?.0.as_ref()
    }

    /// Rises whenever the level or a body changes.
    pub fn revision(&self) -> u64 {
        self.run.edits() + self.changes
    }

    /// The level in two parts: the scene's solids, and the user's crates.
    pub fn scenery_and_crates(&self) -> Result<[Level; 2]> {
        let (mut scenery, mut crates) = (self.world().level().clone(), Level::new());
        for &id in &self.crates {
            crates.add_solid(scenery.remove_solid(id)?)?;
        }
        Ok([scenery, crates])
    }

    pub fn step(&mut self) -> Result<()> {
        if self.player_controller.is_in_use() {
            self.run.release(self.player);
            if self.selected == self.player {
                (self.goal, self.miss) = (None, None);
            }
        }
        self.player_controller.steer(self.run.world_mut(), self.player)?;
        self.run.step()?;
        self.rescue_fallen()?;
        self.explain()
    }

    /// Puts the selected agent back on the last ground that it stood on, and any other on the nearest.
    fn rescue_fallen(&mut self) -> Result<()> {
        /// Metres under the level.
        const ABYSS: f32 = 8.0;
        let pose = self.selected_pose()?;
        if matches!(pose.motion, Motion::Ground | Motion::Climb | Motion::Crouch | Motion::Swim) {
            self.footing = pose.smooth_position;
        }
        let bottom = self.scene.level.bounds().map_or(0.0, |bounds| bounds.min.y) - ABYSS;
        let fallen: Vec<_> = self.world().poses().filter(|(_, pose)| pose.position.y < bottom).collect();
        for (agent, pose) in fallen {
            let near = if agent == self.selected { self.footing } else { pose.position };
            let ground = self.mesh_of(agent)?.nearest_point(near, f32::INFINITY)?;
            self.run.world_mut().warp(agent, ground.or(self.scene.start()).unwrap_or(near))?;
        }
        Ok(())
    }

    fn explain(&mut self) -> Result<()> {
        let is_known = self.miss.as_ref().is_some_and(|miss| miss.1 == self.revision());
        if let Some(goal) = self.goal.filter(|_| !is_known && self.world().is_up_to_date()) {
            self.miss = Some((self.mesh_of(self.selected)?.explain(self.footing, goal)?, self.revision()));
        }
        Ok(())
    }

    pub fn select(&mut self, agent: AgentId) -> Result<()> {
        (self.selected, self.goal, self.miss) = (agent, None, None);
        self.footing = self.selected_pose()?.position;
        Ok(())
    }

    pub fn select_next(&mut self) -> Result<()> {
        let next = self.run.agents().map(|(_, agent)| agent).skip_while(|&agent| agent != self.selected).nth(1);
        let first = self.run.agents().next().map_or(self.player, |(_, agent)| agent);
        self.select(next.unwrap_or(first))
    }

    pub fn send(&mut self, goal: Vec3) -> Result<()> {
        self.take_over();
        self.run.world_mut().go_to(self.selected, goal)?;
        self.goal = Some(goal);
        self.explain()
    }

    pub fn warp(&mut self, place: Vec3) -> Result<()> {
        self.take_over();
        self.run.world_mut().stop(self.selected)?;
        self.run.world_mut().warp(self.selected, place)?;
        self.select(self.selected)
    }

    fn take_over(&mut self) {
        self.run.release(self.selected);
        (self.miss, self.notice) = (None, None);
        if self.selected == self.player {
            self.player_controller.release();
        }
    }

    pub fn drop_crate(&mut self, floor: Vec3) -> Result<()> {
        let solid = Solid::cuboid(Vec3::splat(CRATE_SIDE))?.at(floor + Vec3::Y * CRATE_SIDE / 2.0);
        self.crates.push(self.run.world_mut().level_mut().add_solid(solid)?);
        self.changes += 1;
        Ok(())
    }

    /// Returns false, and does nothing, if the solid is not a crate.
    pub fn remove_crate(&mut self, solid: SolidId) -> Result<bool> {
        let Some(index) = self.crates.iter().position(|&id| id == solid) else { return Ok(false) };
        self.run.world_mut().level_mut().remove_solid(self.crates.remove(index))?;
        self.changes += 1;
        Ok(true)
    }

    /// For the selected agent, and all that share its body.
    pub fn set_body(&mut self, body: Body) -> Result<()> {
        let (start, id) = (Instant::now(), self.world().body_of(self.selected)?);
        self.run.world_mut().set_body(id, body)?;
        (self.bake_time, self.changes) = (start.elapsed(), self.changes + 1);
        Ok(())
    }
}
