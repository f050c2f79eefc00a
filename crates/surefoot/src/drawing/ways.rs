//! Links, paths and sight.

use glam::Vec3;

use super::{Drawing, Ink, ground};
use crate::error::{Result, check_point};
use crate::geometry::flat;
use crate::level::Level;
use crate::moves;
use crate::navmesh::{Action, Connection, NavMesh, Spot};
use crate::parallel;
use crate::path::Plan;
use crate::report::AgentId;
use crate::world::World;

impl Drawing {
    /// Every link, along the line that the feet take.
    pub fn add_links(&mut self, mesh: &NavMesh) {
        let links: Vec<&Connection> = mesh.connections().collect();
        for (link, points) in links.iter().zip(parallel::map(&links, |(), link| course(mesh, link))) {
            self.add_line(points, Ink::Way(link.action()));
        }
    }

    /// The placed ladders of a level, which may have no triangles of their own.
    pub fn add_ladders(&mut self, level: &Level) {
        /// In metres, like the next two.
        const HALF_WIDTH: f32 = 0.3;
        const RUNG_SPACING: f32 = 0.35;
        const OFF_WALL: f32 = 0.06;
        const MAX_RUNGS: f32 = 1000.0;
        for ladder in level.all_ladders() {
            let middle = ladder.bottom.midpoint(ladder.top);
            let directions =
                (0..8_u8).map(|step| flat::at_height(flat::heading(45.0 * f32::from(step)), 0.0) * HALF_WIDTH);
            let is_open = |way: &Vec3| !level.solid_index().is_inside_solid(middle + way);
            let mut hits =
                directions.filter(is_open).filter_map(|way| level.raycast(middle + way, middle - way).ok()?);
            let outward = hits.next().map_or(Vec3::Z, |hit| hit.normal.with_y(0.0).normalize_or(Vec3::Z));
            let (aside, ink) = (outward.cross(Vec3::Y) * HALF_WIDTH, Ink::Trim);
            let [bottom, top] = [ladder.bottom, ladder.top].map(|end| end + outward * OFF_WALL);
            self.add_line([bottom + aside, top + aside, top - aside, bottom - aside], ink);
            let rungs = (bottom.distance(top) / RUNG_SPACING).ceil().min(MAX_RUNGS);
            let places = (1..rungs as u32).map(|rung| bottom.lerp(top, rung as f32 / rungs));
            self.lines.extend(places.map(|place| ([place - aside, place + aside], ink)));
        }
    }

    /// The [`path`](NavMesh::path) from `from` to `to`.
    pub fn add_path(&mut self, mesh: &NavMesh, from: Vec3, to: Vec3) -> Result<()> {
        check_point("from", from)?;
        check_point("to", to)?;
        mesh.locate(from).into_iter().for_each(|start| self.add_plan(mesh, &mesh.plan(start, to, false), start));
        Ok(())
    }

    /// What is left of an agent's way.
    pub fn add_way(&mut self, world: &World, agent: AgentId) -> Result<()> {
        let mesh = world.ground_of(agent)?;
        let way = world.agent(agent)?.way(mesh);
        way.crossing.into_iter().for_each(|link| self.add_line([link.start(), link.end()], Ink::Way(link.action())));
        way.plan.into_iter().for_each(|(plan, start)| self.add_plan(mesh, plan, start));
        Ok(())
    }

    /// The outline of what an agent's reaction sees at eye level, lowered to its knees. A chaser that has noticed its
    /// target sees as far as its [`lose_distance`](crate::Chase::lose_distance), and all round until it has lost it.
    pub fn add_sight(&mut self, world: &World, agent: AgentId) -> Result<()> {
        /// In degrees.
        const BETWEEN_RAYS: f32 = 4.0;
        let Some(sight) = world.sight_of(agent)? else { return Ok(()) };
        let (pose, body) = (world.pose(agent)?, &world.agent(agent)?.mover().metrics);
        let (eye, lowered) = (pose.position + Vec3::Y * body.head, Vec3::Y * (body.step - body.head));
        let rays = (sight.field_of_view / BETWEEN_RAYS).ceil().max(1.0);
        let rim = (0..=rays as u32).map(|ray| {
            let heading = flat::heading(pose.yaw + sight.field_of_view * (ray as f32 / rays - 0.5));
            let end = eye + flat::at_height(heading * sight.range, 0.0);
            let hit = world.level().raycast(eye, end).ok().flatten().filter(|_| !sight.sees_through_walls);
            hit.map_or(end, |hit| hit.point) + lowered
        });
        let apex = (sight.field_of_view < 360.0).then_some(eye + lowered);
        self.add_line(apex.into_iter().chain(rim).chain(apex), Ink::Sight);
        Ok(())
    }

    fn add_plan(&mut self, mesh: &NavMesh, plan: &Plan, mut start: Spot) {
        for leg in plan.legs() {
            let mut from = leg.corridor.outset(start);
            for corner in leg.corridor.corners(from.at) {
                let parts = ground::parts(from.at, corner.at);
                let shares = (0..=parts as u32).map(|part| part as f32 / parts);
                let point =
                    |share| mesh.spot(leg.corridor.polygon_at(&from, &corner, share), from.at.lerp(corner.at, share));
                self.add_line(shares.map(|share| point(share).position), Ink::Way(Action::Walk));
                from = corner;
            }
            if let Some(link) = &leg.link {
                self.add_line(course(mesh, link), Ink::Way(link.action()));
                start = link.to;
            }
        }
    }
}

fn course(mesh: &NavMesh, link: &Connection) -> Vec<Vec3> {
    [vec![link.start()], moves::of(link).track(link, mesh), vec![link.end()]].concat()
}
