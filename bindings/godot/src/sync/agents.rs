//! Each agent, and the parent that it moves.

use std::cell::RefCell;
use std::rc::Rc;

use godot::builtin::math::ApproxEq;
use godot::classes::CharacterBody3D;
use godot::prelude::*;
use surefoot::{AgentId, Motion, Result, World};

use super::bodies::Bodies;
use crate::convert::{placed, report, vec3, vector3, yaw_of};
use crate::nodes::{Membership, SurefootAgent3D, SurefootBody};
use crate::state::{Kind, State};

/// A parent that is further than this from where it was left has been warped by the game. In metres.
const LEAST_WARP: f32 = 0.01;

pub struct Member {
    pub node: Gd<SurefootAgent3D>,
    node_id: InstanceId,
    parent: Gd<Node3D>,
    pub id: AgentId,
    body: Option<Gd<SurefootBody>>,
    /// The parent's, as it was last read or written.
    transform: Transform3D,
    /// The feet, in the parent's space.
    offset: Vector3,
    /// Degrees from the parent's +Z to its front.
    front: f32,
    /// Whether the game moved the parent in this step.
    is_hosted: bool,
}

#[derive(Default)]
pub struct Agents(pub Vec<Member>);

impl Member {
    fn feet(&self) -> surefoot::Vec3 {
        vec3(self.transform * self.offset)
    }

    fn yaw(&self) -> f32 {
        yaw_of(self.transform.basis) + self.front
    }

    /// Passes on what the game has done to the parent.
    fn read_parent(&mut self, world: &mut World, seconds: f32) -> Result<()> {
        let (before, is_crossing) = (self.transform, world.hosted_link(self.id)?.is_some());
        self.transform = self.parent.get_global_transform();
        let is_hosted = is_crossing || world.control(self.id)? == surefoot::Control::Host;
        // The last move of a crossing may come just before `complete_link`, and is no warp.
        let was_hosted = std::mem::replace(&mut self.is_hosted, is_hosted);
        let travel = self.transform.origin - before.origin;
        if self.is_hosted {
            let (velocity, motion) = match self.parent.clone().try_cast::<CharacterBody3D>() {
                _ if is_crossing => (travel / seconds.max(f32::EPSILON), world.pose(self.id)?.motion),
                Ok(body) => (body.get_velocity(), if body.is_on_floor() { Motion::Ground } else { Motion::Fall }),
                Err(_) => (travel / seconds.max(f32::EPSILON), Motion::Ground),
            };
            world.report(self.id, self.feet(), vec3(velocity), motion)?;
        } else if travel.length() > LEAST_WARP && !was_hosted {
            world.warp(self.id, self.feet())?;
        }
        if self.is_hosted || (self.transform.basis.col_c() - before.basis.col_c()).length() > LEAST_WARP {
            world.set_yaw(self.id, self.yaw())?;
        }
        Ok(())
    }

    pub fn show(&mut self, world: &World) {
        let Ok(pose) = world.pose(self.id) else { return };
        let mut transform = placed(self.transform, pose.smooth_position, pose.yaw - self.front);
        transform.origin = vector3(pose.smooth_position) - transform.basis * self.offset;
        if !transform.approx_eq(&self.transform) {
            self.parent.set_global_transform(transform);
            self.transform = transform;
        }
    }
}

impl Agents {
    pub fn nodes(&self) -> impl Iterator<Item = &Gd<SurefootAgent3D>> {
        self.0.iter().map(|member| &member.node)
    }

    pub fn characters(&self) -> impl Iterator<Item = InstanceId> {
        self.0.iter().map(|member| member.parent.instance_id_unchecked())
    }

    pub fn loaders(&self) -> impl Iterator<Item = (AgentId, bool)> {
        self.0.iter().map(|member| (member.id, member.node.bind().loads_chunks))
    }

    pub fn remove(&mut self, node: InstanceId) {
        let Some(index) = self.0.iter().position(|member| member.node_id == node) else { return };
        let mut member = self.0.remove(index);
        if member.node.is_instance_valid() {
            member.node.bind_mut().membership = None;
        }
    }

    /// One that the library has already, as after a move to another parent, keeps its id.
    pub fn add(
        &mut self,
        mut node: Gd<SurefootAgent3D>,
        (state, shared): (&mut State, &Rc<RefCell<State>>),
        bodies: &mut Bodies,
    ) {
        let node_id = node.instance_id();
        self.remove(node_id);
        let Some(parent) = report(&node, node.get_parent_node_3d().ok_or("its parent has to be a Node3D")) else {
            return;
        };
        let (body, front) = (node.bind().body.clone(), front_of(&node.bind()));
        let (transform, offset, id) = (parent.get_global_transform(), node.get_position(), AgentId::default());
        let mut member =
            Member { node: node.clone(), node_id, parent, id, body, transform, offset, front, is_hosted: false };
        if let Some(bits) = state.bits_of(node_id, Kind::Agent) {
            member.id = AgentId::from_bits(bits);
        } else {
            let spawned =
                bodies.id_of(member.body.clone(), state).and_then(|body| state.world.spawn(body, member.feet()));
            let Some(id) = report(&node, spawned) else { return };
            report(&node, state.world.set_yaw(id, member.yaw()));
            state.bind(node_id, (Kind::Agent, id.to_bits()));
            member.id = id;
            node.bind_mut().start_afresh();
        }
        node.bind_mut().membership = Some(Membership { state: Rc::downgrade(shared), id: member.id });
        self.0.push(member);
    }

    pub fn before_step(&mut self, state: &mut State, bodies: &mut Bodies, seconds: f32) {
        for member in &mut self.0 {
            let mut node = member.node.bind_mut();
            node.instruct(state, member.id);
            member.front = front_of(&node);
            let new_body = (node.body != member.body).then(|| node.body.clone());
            drop(node);
            if let Some(body) = new_body {
                member.body = body.clone();
                report(
                    &member.node,
                    bodies.id_of(body, state).and_then(|body| state.world.change_body(member.id, body)),
                );
            }
            let result = member.read_parent(&mut state.world, seconds);
            report(&member.node, result);
        }
    }

    pub fn show(&mut self, state: &State) {
        self.0.iter_mut().filter(|member| !member.is_hosted).for_each(|member| member.show(&state.world));
    }
}

fn front_of(agent: &SurefootAgent3D) -> f32 {
    if agent.use_model_front { 0.0 } else { 180.0 }
}
