//! Lets the agents that have behaviours think in turn, within a budget.

use std::collections::{BTreeMap, VecDeque};

use super::context::{Call, Context};
use super::decision::CALM_PERIOD;
use super::hearing::Hearing;
use super::markers::Markers;
use super::mind::Mind;
use super::posts::Posts;
use super::teams::Teams;
use super::view::WorldView;
use super::{Activity, Noise, Order, Reaction, Sighting};
use crate::agent::{Agent, LiveMeshes};
use crate::crowd::Members;
use crate::level::Level;
use crate::random::Random;
use crate::report::{AgentId, EventKind};
use crate::store::record;

#[derive(Debug, Clone)]
struct Thinker {
    mind: Mind,
    random: Random,
    noise: Option<Noise>,
    attended: Option<AgentId>,
    /// On the clock.
    last_thought: f64,
}

record!(Thinker { 1 => mind, 2 => random, 3 => noise = None, 4 => last_thought; replay attended });

#[derive(Debug, Clone, Default)]
pub(crate) struct Minds {
    pub seed: u64,
    /// In seconds.
    pub clock: f64,
    pub markers: Markers,
    pub teams: Teams,
    thinkers: BTreeMap<AgentId, Thinker>,
    /// When each next thinks, sorted by id. It is apart from `thinkers` so that a step reads little memory.
    agenda: Vec<(AgentId, f64)>,
    /// The place in `agenda` where the budget last ran out.
    cursor: usize,
    posts: Posts,
    noises: VecDeque<Noise>,
    events: Vec<EventKind>,
    hearing: Hearing,
}

record!(Minds {
    1 => seed = 0, 2 => clock, 3 => thinkers, 4 => noises = VecDeque::new(), 5 => markers = Markers::default(),
    6 => teams = Teams::default(); replay agenda, cursor, posts, hearing; scratch events
} if |minds| minds.clock.is_finite());

impl Minds {
    pub fn set_order(&mut self, id: AgentId, agent: &mut Agent, order: Order) {
        if self.thinkers.contains_key(&id) {
            return self.change(id, agent, |mind, agent| mind.set_order(order, agent));
        }
        match order.into_task() {
            Ok(task) => agent.set_task(task),
            Err(order) => self.change(id, agent, |mind, agent| mind.set_order(order, agent)),
        }
    }

    pub fn set_reaction(&mut self, id: AgentId, agent: &mut Agent, reaction: Reaction) {
        self.change(id, agent, |mind, agent| mind.set_reaction(reaction, agent));
    }

    fn change(&mut self, id: AgentId, agent: &mut Agent, change: impl FnOnce(&mut Mind, &mut Agent) -> bool) {
        let thinker = self.thinkers.entry(id).or_insert_with(|| Thinker {
            mind: Mind::new(agent),
            random: Random::new(self.seed).fork(id.to_bits()),
            noise: None,
            attended: None,
            last_thought: self.clock,
        });
        let has_changed = change(&mut thinker.mind, agent);
        thinker.mind.hand_over(agent);
        if !thinker.mind.is_needed() {
            self.forget(id);
        } else if has_changed {
            self.wake(id);
        }
    }

    /// Makes it think in the next step, if it has a mind.
    pub fn wake(&mut self, id: AgentId) {
        match self.agenda.binary_search_by_key(&id, |entry| entry.0) {
            Ok(place) => self.agenda[place].1 = 0.0,
            Err(place) if self.thinkers.contains_key(&id) => self.agenda.insert(place, (id, 0.0)),
            Err(_) => {}
        }
    }

    /// Makes all think in the next step.
    pub fn wake_all(&mut self) {
        self.agenda = self.thinkers.keys().map(|&id| (id, 0.0)).collect();
    }

    /// It has been put somewhere else.
    pub fn disturb(&mut self, id: AgentId) {
        self.thinkers.get_mut(&id).into_iter().for_each(|thinker| thinker.mind.lose_bearings());
        self.wake(id);
    }

    pub fn forget(&mut self, id: AgentId) {
        if let Some(target) = self.thinkers.remove(&id).and_then(|thinker| thinker.attended) {
            self.posts.0.remove(&(target, id));
        }
        if let Ok(place) = self.agenda.binary_search_by_key(&id, |entry| entry.0) {
            self.agenda.remove(place);
        }
    }

    pub fn make_noise(&mut self, noise: Noise) {
        self.noises.push_back(noise);
    }

    pub fn activity(&self, id: AgentId) -> Option<Activity> {
        self.thinkers.get(&id)?.mind.activity()
    }

    pub fn order(&self, id: AgentId, agent: &Agent) -> Order {
        self.thinkers.get(&id).map_or_else(|| Order::of_task(agent.task()), |thinker| thinker.mind.order())
    }

    pub fn reaction(&self, id: AgentId) -> &Reaction {
        self.thinkers.get(&id).map_or(&Reaction::None, |thinker| thinker.mind.reaction())
    }

    pub fn last_seen(&self, id: AgentId, target: AgentId) -> Option<Sighting> {
        self.thinkers.get(&id)?.mind.last_seen(target)
    }

    /// Whom an agent chases or searches for, and whether that one is in range.
    pub fn chased(&self, id: AgentId) -> Option<(AgentId, bool)> {
        self.thinkers.get(&id)?.mind.chased()
    }

    pub fn sight(&self, id: AgentId) -> Option<super::Sight> {
        self.thinkers.get(&id)?.mind.sight()
    }

    /// Tells an agent where a target is. The host has no id as a `caller`.
    pub fn tell(&mut self, id: AgentId, agent: &mut Agent, call: &Call, caller: Option<AgentId>) {
        let Some(thinker) = self.thinkers.get_mut(&id).filter(|_| !agent.is_frozen()) else { return };
        if thinker.mind.attends_to(call.target, &self.teams) && thinker.mind.answer(call, &mut self.events) {
            agent.notify(EventKind::Alerted { target: call.target, position: call.position, caller });
            self.events.drain(..).for_each(|event| agent.notify(event));
            self.wake(id);
        }
    }

    pub fn world_view<'a>(&'a self, level: &'a Level, meshes: &'a LiveMeshes, members: &'a Members) -> WorldView<'a> {
        WorldView { level, meshes, members, markers: &self.markers, teams: &self.teams }
    }

    /// Those who are due think, until they have looked at `budget` polygons.
    pub fn run(&mut self, members: &mut Members, level: &Level, meshes: &LiveMeshes, seconds: f32, mut budget: u64) {
        let feet = |id| members.get(id).map(|member| member.agent.mover().position);
        self.teams.locate(|id| feet(id).or_else(|| Some(self.markers.get(id)?.position)));
        // Noises may take half, so that thinking goes on in a din.
        budget = budget - budget / 2 + self.spread_noises(members, level, meshes, budget / 2);
        // Half a step, so that rounding does not put a thought off.
        let (count, now) = (self.agenda.len(), self.clock + f64::from(seconds) / 2.0);
        for place in (self.cursor.min(count)..count).chain(0..self.cursor.min(count)) {
            if self.agenda[place].1 > now {
                continue;
            }
            let work = self.think(place, members, level, meshes).unwrap_or(0);
            budget = budget.saturating_sub(work as u64);
            if budget == 0 {
                self.cursor = place + 1;
                break;
            }
        }
        self.clock += f64::from(seconds);
    }

    /// In the order in which they were made. Gives what is left of `budget`.
    fn spread_noises(&mut self, members: &mut Members, level: &Level, meshes: &LiveMeshes, mut budget: u64) -> u64 {
        let mut heard = Vec::new();
        while let Some(&noise) = self.noises.front() {
            let world = WorldView { level, meshes, members, markers: &self.markers, teams: &self.teams };
            let is_over = self.hearing.spread(&noise, world, &mut budget, &mut heard);
            for (id, distance) in heard.drain(..) {
                let Noise { position, source, .. } = noise;
                members[id].agent.notify(EventKind::Heard { position, distance, source });
                if let Some(thinker) =
                    self.thinkers.get_mut(&id).filter(|thinker| thinker.mind.cares_about(&noise, &self.teams))
                {
                    thinker.noise = Some(noise);
                    self.wake(id);
                }
            }
            self.noises.pop_front_if(|_| is_over);
            if !is_over || budget == 0 {
                break;
            }
        }
        budget
    }

    /// Gives the work that it took.
    fn think(&mut self, place: usize, members: &mut Members, level: &Level, meshes: &LiveMeshes) -> Option<usize> {
        let (id, due) = &mut self.agenda[place];
        let (id, world) = (*id, WorldView { level, meshes, members, markers: &self.markers, teams: &self.teams });
        let (thinker, view) = (self.thinkers.get_mut(&id)?, world.view(id)?);
        if view.own.agent.is_frozen() {
            // No time passes for it, and it does not react later to what it has heard.
            (thinker.last_thought, thinker.noise, *due) = (self.clock, None, self.clock + f64::from(CALM_PERIOD));
            return None;
        }
        let mut context = Context {
            view: &view,
            posts: &self.posts,
            elapsed: (self.clock - std::mem::replace(&mut thinker.last_thought, self.clock)) as f32,
            noise: thinker.noise.take().filter(|noise| thinker.mind.cares_about(noise, &self.teams)),
            random: &mut thinker.random,
            events: &mut self.events,
            call: None,
        };
        let (decision, call) = (thinker.mind.think(&mut context), context.call);
        // Those who were all ordered in one step must not all think in one step for ever after.
        let stagger = if *due == 0.0 && decision.period == CALM_PERIOD { thinker.random.unit() } else { 1.0 };
        *due = self.clock + f64::from(decision.period * stagger).max(f64::MIN_POSITIVE);
        let attended = decision.post.map(|post| post.0);
        if let Some(target) = std::mem::replace(&mut thinker.attended, attended).filter(|&old| Some(old) != attended) {
            self.posts.0.remove(&(target, id));
        }
        self.posts.0.extend(decision.post.map(|(target, post)| ((target, id), post)));
        let call = call.map(|(call, range)| {
            let would_answer =
                |ally| self.thinkers.get(&ally).is_some_and(|it| it.mind.would_answer(call.target, &self.teams));
            (call, view.allies_within(range, would_answer))
        });
        let (work, member) = (view.work(), &mut members[id]);
        self.events.drain(..).for_each(|event| member.agent.notify(event));
        self.thinkers.get_mut(&id)?.mind.hand_over(&mut member.agent);
        decision.carry_out(&mut member.agent, member.mesh_key.mesh(meshes));
        if let Some((call, allies)) = call {
            allies.into_iter().for_each(|ally| self.tell(ally, &mut members[ally].agent, &call, Some(id)));
        }
        Some(work)
    }
}
