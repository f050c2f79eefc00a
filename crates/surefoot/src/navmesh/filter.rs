//! What costs make of a navmesh. Forbidden ground and links stay in it, and are hidden from queries.

use std::sync::Arc;

use super::{Action, Connection, Edge, NavMesh, PolygonId, Regions, Shortcuts};
use crate::body::{Body, Costs, Metrics};
use crate::error::Result;

/// The factor for one who is on forbidden ground already. It is high, so that the way out is about the shortest.
const ESCAPE_COST: f32 = 100.0;

/// The costs that count, worked out for each area and link.
#[derive(Debug, Clone)]
pub(super) struct Filter {
    /// Laid over the body's.
    overlay: Costs,
    /// By slot, and then as in `Tile::areas`. Empty if all ground has the factor 1.
    ground: Vec<Box<[f32]>>,
    pub hides_ground: bool,
    least_ground_cost: f32,
    /// By link. Empty if all have the factor 1.
    links: Vec<f32>,
    pub shortcuts: Shortcuts,
}

impl Default for Filter {
    fn default() -> Self {
        let (overlay, shortcuts) = (Costs::new(), Shortcuts::default());
        Self { overlay, ground: Vec::new(), hides_ground: false, least_ground_cost: 1.0, links: Vec::new(), shortcuts }
    }
}

impl NavMesh {
    /// The same navmesh with `costs` laid over its body's, in place of any earlier ones, for every kind of query.
    ///
    /// It takes no bake, and shares the ground and the links. It does look at each link, so keep it for many queries.
    /// [`to_bytes`](Self::to_bytes) and [`World::add_navmesh`](crate::World::add_navmesh) leave the costs out.
    ///
    /// ```
    /// # use surefoot::{Area, Body, Costs, Level, NavMesh, Solid, Vec3};
    /// # let mut level = Level::new();
    /// # level.add_solid(Solid::cuboid(Vec3::new(20.0, 1.0, 4.0))?.at(Vec3::Y * -0.5))?;
    /// level.add_area(Area::new("vault door", Vec3::new(1.0, 4.0, 4.0)))?;
    /// let mesh = NavMesh::bake(&level, &Body::default())?;
    /// let locked_out = mesh.with_costs(&Costs::new().forbidding("vault door"))?;
    /// let (outside, inside) = (Vec3::X * -5.0, Vec3::X * 5.0);
    /// assert!(mesh.is_reachable(outside, inside)? && !locked_out.is_reachable(outside, inside)?);
    /// # Ok::<(), surefoot::Error>(())
    /// ```
    pub fn with_costs(&self, costs: &Costs) -> Result<Self> {
        costs.check().map(|()| self.filtered(costs))
    }

    /// Those that [`with_costs`](Self::with_costs) has laid over the body's.
    pub fn costs(&self) -> &Costs {
        &self.filter.overlay
    }

    /// `costs` have been checked.
    pub(crate) fn filtered(&self, costs: &Costs) -> Self {
        let mut mesh = self.clone();
        mesh.set_costs(costs);
        mesh
    }

    pub(crate) fn set_costs(&mut self, costs: &Costs) {
        if self.filter.overlay != *costs {
            self.filter.overlay = costs.clone();
            self.filter_ground();
            self.filter_links();
        }
    }

    /// Takes on a body that bakes like its own.
    pub(crate) fn set_body(&mut self, body: &Body, metrics: Metrics) {
        let has_same_costs = body.costs == self.body.costs;
        self.set_draft_body(body, metrics);
        if !has_same_costs {
            self.filter_links();
        }
    }

    /// Likewise for one that is being rebuilt, whose links are not indexed.
    pub(crate) fn set_draft_body(&mut self, body: &Body, metrics: Metrics) {
        (self.body, self.metrics) = (body.clone(), metrics);
        self.filter_ground();
    }

    /// For the bake: the same ground with nothing forbidden, if anything is. Its links are not filtered afresh.
    pub(crate) fn unrestricted(&self) -> Option<Self> {
        let overlay = self.level.keys().fold(self.body.forbidden().map(|name| (name, 1.0)).collect(), Costs::with_key);
        (!overlay.is_empty()).then(|| self.with_ground_costs(overlay))
    }

    pub(super) fn with_ground_costs(&self, overlay: Costs) -> Self {
        let mut mesh = self.clone();
        mesh.filter.overlay = overlay;
        mesh.filter_ground();
        mesh
    }

    /// Whether the two have the same polygons, under the same ids. Their costs may differ.
    pub(crate) fn shares_ground_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.tree, &other.tree)
    }

    fn given_cost(&self, name: &str) -> Option<f32> {
        self.filter
            .overlay
            .get(name)
            .or_else(|| self.body.costs.get(name).copied())
            .or_else(|| self.level.zone_cost(name))
            .or_else(|| self.posture_cost(name))
    }

    pub(crate) fn cost_of_name(&self, name: &str) -> f32 {
        self.given_cost(name).unwrap_or(1.0)
    }

    pub(crate) fn forbids(&self, name: &str) -> bool {
        self.given_cost(name) == Some(f32::INFINITY)
    }

    /// Of overlapping areas: the dearest that has a cost, or else the first.
    fn deciding_area<'a>(&self, names: &'a [Arc<str>]) -> Option<(&'a Arc<str>, f32)> {
        let costed = names.iter().filter_map(|name| Some((name, self.given_cost(name)?)));
        costed.rev().max_by(|a, b| a.1.total_cmp(&b.1)).or(names.first().map(|name| (name, 1.0)))
    }

    pub(super) fn filter_ground(&mut self) {
        let cost = |names: &[Arc<str>]| self.deciding_area(names).map_or(1.0, |(_, cost)| cost);
        let ground: Vec<Box<[f32]>> =
            self.tiles.iter().map(|tile| tile.areas.iter().map(|names| cost(names)).collect()).collect();
        let costs = || ground.iter().flatten().copied();
        self.filter.hides_ground = costs().any(f32::is_infinite);
        self.filter.least_ground_cost = costs().fold(1.0, f32::min);
        self.filter.ground = if costs().any(|cost| cost != 1.0) { ground } else { Vec::new() };
    }

    pub(super) fn filter_links(&mut self) {
        let has_costs = !(self.filter.overlay.is_empty() && self.body.costs.is_empty())
            || self.level.has_machines()
            || self.level.has_water()
            || self.metrics.mantle_height > 0.0;
        self.filter.links = Vec::from_iter(self.links.iter().filter(|_| has_costs).map(|link| self.factor_of(link)));
        self.filter.shortcuts =
            Shortcuts::new(self.links.iter().zip(&self.filter.links), self.filter.least_ground_cost);
        self.regions = Regions::new(self);
    }

    /// The factor on the length of a link of this navmesh. It is infinite if the link is forbidden.
    pub(crate) fn factor_of(&self, link: &Connection) -> f32 {
        let leads_into_forbidden = !self.is_open(link.to.polygon) || link.areas.iter().any(|name| self.forbids(name));
        if leads_into_forbidden && self.is_open(link.from.polygon) {
            return f32::INFINITY;
        }
        // A machine or a mantle costs as much as the walk that would take as long.
        let pace = |seconds: f32| seconds * self.metrics.speed / link.length().max(self.metrics.radius);
        link.technique.costed_time().map_or(1.0, pace) * self.move_factor(link)
    }

    /// The part of a link's factor that its action and its label make. The link need not be on this navmesh.
    pub(crate) fn move_factor(&self, link: &Connection) -> f32 {
        let action = Some(link.action()).filter(|&action| action != Action::Link).map(Action::name);
        action.into_iter().chain(link.label.as_deref()).filter_map(|name| self.given_cost(name)).product()
    }

    /// The factor on the length of the link with this index.
    #[inline]
    pub(crate) fn link_factor(&self, index: u32) -> f32 {
        self.filter.links.get(index as usize).copied().unwrap_or(1.0)
    }

    /// The links that leave a polygon, or those that arrive in it, but for the forbidden ones.
    #[inline]
    pub(crate) fn links_at(&self, id: PolygonId, arriving: bool) -> impl Iterator<Item = (u32, &Arc<Connection>)> {
        self.links.at(id, arriving).filter(|&(index, _)| self.link_factor(index).is_finite())
    }

    /// All but the forbidden ones.
    pub(super) fn allowed_links(&self) -> impl Iterator<Item = &Arc<Connection>> {
        (0..).zip(self.links.iter()).filter(|&(index, _)| self.link_factor(index).is_finite()).map(|(_, link)| link)
    }

    #[inline]
    fn ground_factor(&self, id: PolygonId) -> f32 {
        let costs = self.filter.ground.get(id.tile as usize);
        costs.and_then(|costs| costs.get(self.polygon(id).area as usize)).copied().unwrap_or(1.0)
    }

    /// The factor on the length of a walk.
    #[inline]
    pub(crate) fn cost(&self, id: PolygonId) -> f32 {
        Some(self.ground_factor(id)).filter(|factor| factor.is_finite()).unwrap_or(ESCAPE_COST)
    }

    /// Otherwise all ground has the factor 1.
    pub(crate) fn has_ground_costs(&self) -> bool {
        !self.filter.ground.is_empty()
    }

    /// Otherwise it is forbidden.
    #[inline]
    pub(crate) fn is_open(&self, id: PolygonId) -> bool {
        !self.filter.hides_ground || self.ground_factor(id).is_finite()
    }

    /// Whether any ground of a tile is forbidden.
    pub(crate) fn hides_ground_in(&self, slot: u32) -> bool {
        self.filter.ground.get(slot as usize).is_some_and(|costs| costs.contains(&f32::INFINITY))
    }

    /// The polygon that one walks into by an edge of `id`. Forbidden ground is a wall, but for one who is on it.
    #[inline]
    pub(crate) fn passage(&self, id: PolygonId, edge: Edge) -> Option<PolygonId> {
        let across = (!edge.is_wall()).then(|| self.tiles[id.tile as usize].across(id.tile, edge));
        across.filter(|&across| self.is_open(across) || !self.is_open(id))
    }

    pub(crate) fn area_name(&self, id: PolygonId) -> Option<&Arc<str>> {
        self.deciding_area(self.areas_of(id)).map(|(name, _)| name)
    }

    pub(crate) fn shortcuts(&self) -> &Shortcuts {
        &self.filter.shortcuts
    }
}
