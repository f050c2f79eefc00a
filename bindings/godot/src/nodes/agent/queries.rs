//! What a script can ask an agent. Its own costs and keys count.

use godot::prelude::*;
use surefoot::{Advice, Cover, Cue, NavMesh, Next, PlaceQuery, Pose, Random, Result, Vec3};

use super::{Control, SurefootAgent3D};
use crate::convert::{vec3, vector3};

impl SurefootAgent3D {
    fn pose(&self) -> Option<Pose> {
        self.ask(|state, id| state.world.pose(id))
    }

    fn advice(&self) -> Option<Advice> {
        // It has none until the world has heard of its control.
        self.ask(|state, id| Ok(state.world.advice(id).ok())).flatten().filter(|_| self.control == Control::Host)
    }

    /// The query is also given the agent's feet.
    fn on_navmesh<T>(&self, query: impl FnOnce(&NavMesh, Vec3) -> Result<T>) -> Option<T> {
        self.ask(|state, id| query(state.world.navmesh_of(id)?, state.world.pose(id)?.position))
    }

    fn or_own_place(&self, place: Option<Option<Vec3>>) -> Vector3 {
        place.flatten().map_or_else(|| self.base().get_global_position(), vector3)
    }
}

#[godot_api(secondary)]
impl SurefootAgent3D {
    /// Whether it has joined a `SurefootWorld3D`.
    #[func]
    fn is_in_world(&self) -> bool {
        self.pose().is_some()
    }

    /// One of `idle`, `moving`, `arrived`, `unreachable` and `stuck`, as of the last step.
    #[func]
    fn get_status(&self) -> GString {
        self.ask(|state, id| state.world.status(id)).map_or("idle", |status| status.name()).into()
    }

    /// One of `follow`, `patrol`, `wander`, `chase`, `search` and `flee`, or empty.
    #[func]
    fn get_activity(&self) -> GString {
        self.ask(|state, id| state.world.activity(id)).flatten().map_or("", |activity| activity.name()).into()
    }

    /// Which animation fits: `ground`, `jump`, `fall`, `climb`, `link`, `mantle`, `crouch` or `swim`.
    #[func]
    fn get_motion(&self) -> GString {
        self.pose().map_or("ground", |pose| pose.motion.name()).into()
    }

    /// Where its feet are. The parent eases over steps and stairs, and this does not.
    #[func]
    fn get_feet(&self) -> Vector3 {
        self.or_own_place(Some(self.pose().map(|pose| pose.position)))
    }

    /// Its facing in degrees: 0 is toward +Z, and 90 toward +X.
    #[func]
    fn get_yaw(&self) -> f32 {
        self.pose().map_or(0.0, |pose| pose.yaw)
    }

    /// On a platform, it is told from that.
    #[func]
    fn get_velocity(&self) -> Vector3 {
        self.pose().map_or(Vector3::ZERO, |pose| vector3(pose.velocity))
    }

    /// Its velocity for a blend space: +Z is ahead, and +X to its left.
    #[func]
    fn get_local_velocity(&self) -> Vector3 {
        self.pose().map_or(Vector3::ZERO, |pose| vector3(pose.local_velocity()))
    }

    /// Whether it still flies or skids from an impulse.
    #[func]
    fn is_thrown(&self) -> bool {
        self.ask(|state, id| state.world.is_thrown(id)).unwrap_or_default()
    }

    /// Whom it chases or searches for, or null.
    #[func]
    fn get_chased(&self) -> Option<Gd<Node3D>> {
        self.ask(|state, id| Ok(state.world.target_of(id)?.and_then(|target| state.target_node(target)))).flatten()
    }

    /// The metres that are left of its way. `INF` while it has none planned.
    #[func]
    fn get_remaining_distance(&self) -> f32 {
        self.ask(|state, id| state.world.remaining_distance(id)).flatten().unwrap_or(f32::INFINITY)
    }

    /// What it does next other than walk, for an animation to wind up for: `what`, which is a move, `landing` or
    /// `stop`; `seconds`; and `position`. Empty while nothing is known.
    #[func]
    fn get_upcoming(&self) -> VarDictionary {
        let Some(next) = self.ask(|state, id| state.world.upcoming(id)).flatten() else { return vdict! {} };
        let what = match next.what {
            Next::Move(action) => action.name(),
            Next::Landing => "landing",
            _ => "stop",
        };
        vdict! { "what" => what, "seconds" => next.seconds, "position" => vector3(next.position) }
    }

    /// Under `Host` control, the velocity that your script should accelerate toward.
    #[func]
    fn get_advised_velocity(&self) -> Vector3 {
        self.advice().map_or(Vector3::ZERO, |advice| vector3(advice.velocity))
    }

    /// Under `Host` control, what to do besides, as `type`: `jump` at `upward_speed`; `crouch`; or move without gravity
    /// in a `climb` or a `mantle` facing `yaw`, or to `cross` a link. Empty if there is nothing.
    #[func]
    fn get_cue(&self) -> VarDictionary {
        match self.advice().and_then(|advice| advice.cue) {
            Some(Cue::Jump { upward_speed, .. }) => vdict! { "type" => "jump", "upward_speed" => upward_speed },
            Some(Cue::Climb { yaw, .. }) => vdict! { "type" => "climb", "yaw" => yaw },
            Some(Cue::Mantle { yaw, .. }) => vdict! { "type" => "mantle", "yaw" => yaw },
            Some(Cue::Cross) => vdict! { "type" => "cross" },
            Some(Cue::Crouch) => vdict! { "type" => "crouch" },
            _ => vdict! {},
        }
    }

    /// A way from its feet, without taking it: a `status` of `complete`, `partial` or `none`, a `length`, and `points`
    /// with the `actions` that lead to them.
    #[func]
    fn find_path(&self, goal: Vector3) -> VarDictionary {
        let Some(path) = self.on_navmesh(|mesh, feet| mesh.path(feet, vec3(goal))) else { return vdict! {} };
        let points: PackedVector3Array = path.waypoints.iter().map(|point| vector3(point.position)).collect();
        let actions: PackedStringArray = path.waypoints.iter().map(|point| point.action.name().into()).collect();
        vdict! { "status" => path.status.name(), "length" => path.length, "points" => &points, "actions" => &actions }
    }

    /// Whether that path would be complete. It takes no search.
    #[func]
    fn can_reach(&self, goal: Vector3) -> bool {
        self.on_navmesh(|mesh, feet| mesh.is_reachable(feet, vec3(goal))).unwrap_or_default()
    }

    /// Why that path is partial, as a sentence. Empty if it is not.
    #[func]
    fn explain(&self, goal: Vector3) -> GString {
        let miss = self.on_navmesh(|mesh, feet| mesh.explain(feet, vec3(goal))).flatten();
        miss.map(|miss| miss.cause.to_string()).unwrap_or_default().as_str().into()
    }

    /// The place on its navmesh that is nearest to a point.
    #[func]
    fn get_nearest_point(&self, point: Vector3) -> Vector3 {
        self.or_own_place(self.on_navmesh(|mesh, _| mesh.nearest_point(vec3(point), f32::INFINITY)))
    }

    /// A place within a radius that it can reach. The same seed gives the same place.
    #[func]
    fn get_random_point(&self, radius: f32, seed: i64) -> Vector3 {
        self.or_own_place(self.on_navmesh(|mesh, feet| mesh.random_point(feet, radius, &mut Random::new(seed as u64))))
    }

    /// The nearest place within a range on foot that a threat cannot see, or else its own.
    #[func]
    fn find_cover(&self, threat: Gd<Node3D>, range: f32) -> Vector3 {
        self.or_own_place(self.ask(|state, id| {
            let query = PlaceQuery::new(range).with_threat(state.target(&threat)?).with_cover(Cover::Hidden);
            Ok(state.world.places(id, &query)?.first().map(|place| place.position))
        }))
    }

    /// Whether it sees a node now, with its own sight.
    #[func]
    fn can_see(&self, target: Gd<Node3D>) -> bool {
        self.ask(|state, id| state.target(&target).and_then(|it| state.world.can_see(id, it, self.sight())))
            .unwrap_or_default()
    }
}
