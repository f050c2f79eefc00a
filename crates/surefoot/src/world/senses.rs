//! Reactions, and what a behaviour of the host's own can ask.

use glam::Vec3;

use super::agents::STALE;
use super::{AgentId, World};
use crate::behavior::{Activity, Call, Noise, Place, PlaceQuery, Reaction, Sight, Sighting, View};
use crate::error::{Result, check_point, check_range};
use crate::path::FieldLimits;

impl World {
    /// Seeds the choices of the patrols and wanderers that are ordered from now on. Default 0.
    pub fn set_seed(&mut self, seed: u64) {
        self.minds.seed = seed;
    }

    /// The seed that was last set.
    pub fn seed(&self) -> u64 {
        self.minds.seed
    }

    /// Replaces an agent's reaction. Giving it the one that it has changes nothing.
    pub fn set_reaction(&mut self, agent: AgentId, reaction: impl Into<Reaction>) -> Result<()> {
        let reaction = reaction.into();
        reaction.check()?;
        self.check_targets(agent, reaction.targets())?;
        self.minds.set_reaction(agent, &mut self.members.get_mut(agent).ok_or(STALE)?.agent, reaction);
        Ok(())
    }

    /// The one that was last set.
    pub fn reaction(&self, agent: AgentId) -> Result<&Reaction> {
        self.agent(agent).map(|_| self.minds.reaction(agent))
    }

    /// `None` while it only stands, goes to a goal or is driven.
    pub fn activity(&self, agent: AgentId) -> Result<Option<Activity>> {
        self.agent(agent).map(|_| self.minds.activity(agent))
    }

    /// Whether `watcher` sees `target` now.
    pub fn can_see(&self, watcher: AgentId, target: AgentId, sight: Sight) -> Result<bool> {
        sight.check()?;
        let view = self.view(watcher)?;
        Ok(view.sees(&view.target(target).ok_or(STALE)?, sight))
    }

    /// What `watcher` remembers of a target of its reaction, even one that has been despawned.
    pub fn last_seen(&self, watcher: AgentId, target: AgentId) -> Result<Option<Sighting>> {
        self.agent(watcher).map(|_| self.minds.last_seen(watcher, target))
    }

    /// Whom an agent [chases](crate::Chase) or searches for.
    pub fn target_of(&self, agent: AgentId) -> Result<Option<AgentId>> {
        self.chased(agent).map(|chased| chased.map(|(target, _)| target))
    }

    /// That target, while it is [in range](crate::EventKind::InRange).
    pub fn target_in_range(&self, agent: AgentId) -> Result<Option<AgentId>> {
        self.chased(agent).map(|chased| chased.and_then(|(target, is_in_range)| is_in_range.then_some(target)))
    }

    /// What an agent's reaction sees with now.
    pub(crate) fn sight_of(&self, agent: AgentId) -> Result<Option<Sight>> {
        self.agent(agent).map(|_| self.minds.sight(agent))
    }

    /// It takes a chaser a moment to notice that its target has been removed, and the host must not get a stale id.
    fn chased(&self, agent: AgentId) -> Result<Option<(AgentId, bool)>> {
        self.agent(agent).map(|_| self.minds.chased(agent).filter(|&(target, _)| self.position_of(target).is_ok()))
    }

    /// Tells an agent that a target of its reaction was seen at `position`, as an ally's call does. It remembers that.
    /// A chaser goes there and searches, unless it has a target in sight or is on its way back to its post. A runaway
    /// flees. One that is paused takes no notice, nor one whose reaction is not about `target`.
    pub fn alert(&mut self, agent: AgentId, target: AgentId, position: Vec3) -> Result<()> {
        check_point("position", position)?;
        self.agent(agent).and_then(|_| self.check_targets(agent, &[target]))?;
        let call = Call { target, position, velocity: Vec3::ZERO };
        self.minds.tell(agent, &mut self.members[agent].agent, &call, None);
        Ok(())
    }

    /// In the next step, everyone within the noise's range gets [`EventKind::Heard`](crate::EventKind::Heard). A noise
    /// that carries over more ground than the [`Budget`](crate::Budget) allows takes a few steps.
    pub fn make_noise(&mut self, noise: Noise) -> Result<()> {
        noise.check().map(|()| self.minds.make_noise(noise))
    }

    /// How far an agent would have to walk to `point`. `None` if there is no way within `limit`, which may be infinite.
    pub fn walking_distance(&self, agent: AgentId, point: Vec3, limit: f32) -> Result<Option<f32>> {
        check_point("point", point)?;
        check_range("limit", limit, 0.0, f32::INFINITY)?;
        let view = self.view(agent)?;
        let (own, limits) = (&view.own, FieldLimits::whole(limit));
        let ends = own.footing().or_else(|| own.mesh.locate(own.feet())).zip(own.mesh.locate(point));
        let joined = ends.filter(|(start, end)| own.mesh.reach_from(start.polygon).holds(end.polygon));
        Ok(joined.map(|ends| view.distance(own.mesh, ends.into(), limits)).filter(|distance| distance.is_finite()))
    }

    /// The places that suit an agent best, the best first. Its own place is a candidate too.
    pub fn places(&self, agent: AgentId, query: &PlaceQuery) -> Result<Vec<Place>> {
        query.check()?;
        self.check_targets(agent, &query.threats)?;
        Ok(self.view(agent)?.places(query, &[]).into_iter().map(|(place, _)| place).collect())
    }

    fn view(&self, agent: AgentId) -> Result<View<'_>> {
        self.minds.world_view(&self.level, &self.meshes, &self.members).view(agent).ok_or(STALE)
    }
}
