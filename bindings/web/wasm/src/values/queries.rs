//! Paths, rays, and what a navmesh holds.

use surefoot as sf;
use surefoot::{LadderId, LinkId, MachineId, Placed};

use crate::js::{Maybe, Point, Vector, choices, input, output, variants};

choices! {
    /// How a waypoint is reached from the one before.
    Action { Walk, Jump, Drop, Climb, Link, Ride, Launch, Teleport, Mantle, Vault }
}

choices! {
    /// A partial path ends at the reachable place that is nearest to the goal. There is none from off the ground.
    PathStatus { Complete, Partial, None }
}

#[derive(Default)]
pub struct Search {
    pub spacing: Option<f32>,
    pub exact: bool,
    pub with: Option<sf::Costs>,
}

input! {
    whole
    PathOptions => Search;
    makes Search::default();
    sets {
        /// Adds waypoints evenly between the corners, at most this many metres apart.
        spacing: f32,
        /// Finds the cheapest way, which takes longer. Otherwise a long path may be a few per cent dearer.
        exact: bool,
        /// Other costs and keys. Applying them takes a look at each link.
        #[tsify(type = "OwnCosts")]
        with: sf::Costs,
    }
}

output! {
    Path(path: sf::Path) {
        status: sf::PathStatus = path.status,
        length: f32 = path.length,
        waypoints: Vec<sf::Waypoint> = path.waypoints,
    }
}

output! {
    Waypoint(waypoint: sf::Waypoint) {
        position: Vector = waypoint.position,
        action: sf::Action = waypoint.action,
        /// That of the placed link that leads to it, or the name of its area, or else empty.
        label: String = waypoint.label().into(),
    }
}

output! {
    /// A one-way link that a body is known to manage.
    Connection(connection: sf::Connection) {
        start: Vector = connection.start(),
        end: Vector = connection.end(),
        #[tsify(type = "Exclude<Action, 'walk'>")]
        action: sf::Action = connection.action(),
        /// That of its placed link, or else empty.
        label: String = connection.label().into(),
        /// `null` if the bake found it.
        link: Maybe<LinkId> = connection.link(),
    }
}

input! {
    whole
    /// All the points within `radius` of a segment.
    Capsule => sf::Capsule;
    needs { start: Point, radius: f32, }
    takes {
        /// Without it, the capsule is a ball.
        end: Point,
    }
    makes sf::Capsule { start, end: end.unwrap_or(start), radius };
}

output! {
    Hit(hit: sf::Hit) {
        distance: f32 = hit.distance,
        point: Vector = hit.point,
        normal: Vector = hit.normal,
        /// It names nothing if that is a machine, or a part of a chunk.
        solid: sf::SolidId = hit.solid,
        machine: Maybe<MachineId> = hit.machine,
    }
}

output! {
    GroundRay(ray: sf::GroundRay) {
        end: Vector = ray.end,
        /// Of the wall or ledge that stops it, if one does.
        wall_normal: Maybe<Vector> = ray.wall_normal,
    }
}

output! {
    /// Where a body comes nearest to getting through, and what stops it there.
    Miss(miss: sf::Miss) {
        from: Vector = miss.from,
        to: Vector = miss.to,
        reason: String = miss.cause.to_string(),
    }
}

variants! {
    /// Why a body cannot use a placed link, a ladder, a pad or a teleporter.
    Flaw((Placed, sf::Flaw)) {
        (Placed::Link(id), flaw) => Link { id: LinkId = id, reason: String = flaw.to_string() }
        (Placed::Ladder(id), flaw) => Ladder { id: LadderId = id, reason: String = flaw.to_string() }
        (Placed::Machine(id), flaw) => Machine { id: MachineId = id, reason: String = flaw.to_string() }
    }
}

choices! {
    /// Whether a body gets to some ground from a start: there and back; only there; or not at all.
    Access { Open, Trap, Unreachable }
}

output! {
    /// Ground that is all joined on foot.
    Region(region: sf::Region) {
        /// A place in its largest polygon.
        position: Vector = region.position,
        /// In m².
        area: f32 = region.area,
        access: sf::Access = region.access,
    }
}

output! {
    /// The size of a navmesh.
    NavMeshSummary(it: (sf::Summary, bool)) {
        tiles: usize = it.0.tiles,
        polygons: usize = it.0.polygons,
        regions: usize = it.0.regions,
        /// One that goes both ways counts twice.
        links: usize = it.0.links,
        /// Where the body's centre may be, in m².
        area: f32 = it.0.area,
        /// Of memory, without the level's.
        bytes: usize = it.0.bytes,
        /// Its saved bytes came from a release that bakes differently. Save it again to make loading quick.
        was_rebaked: bool = it.1,
    }
}
