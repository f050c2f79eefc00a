//! Simplifies a mesh by merging each vertex into the nearest of a few that stay, the seeds.
//!
//! The triangles whose corners go to three different seeds become proxies. Then each vertex is measured against the
//! proxies of its seed, and the worst of each cluster becomes a seed too, until all are within the tolerance. So seeds
//! gather along creases and rims, and each proxy's error is known rather than estimated.

use glam::Vec3;

use super::welded::WeldedMesh;
use super::{Rules, Source};
use crate::geometry::{Triangle, flat};
use crate::work;

const NONE: u32 = u32::MAX;
/// In metres. A smaller error is rounding.
const EXACT: f32 = 5e-4;
/// Twice the area, in m², under which a proxy has no direction to speak of.
const DEGENERATE: f32 = 1e-8;

/// The clusters at the corners of a proxy, the lowest first; or those at the ends of a rim, and `NONE`.
type Corners = [u32; 3];

struct Cluster {
    seed: u32,
    /// The furthest that any of its vertices is from its proxies. `None` until that is known to be little enough.
    error: Option<f32>,
}

struct Clusters<'a> {
    mesh: &'a WeldedMesh,
    rules: &'a Rules,
    all: Vec<Cluster>,
    /// By vertex: its cluster, and the squared distance to that one's seed.
    nearest: Vec<(u32, f32)>,
    is_on_rim: Vec<bool>,
    /// Sorted.
    proxies: Vec<Corners>,
    open: Vec<u32>,
}

pub(super) async fn proxies(mesh: &WeldedMesh, rules: &Rules) -> Vec<Source> {
    let mut clusters = Clusters::new(mesh, rules);
    for &vertex in &mesh.pinned {
        clusters.add_seed(vertex);
        work::pause().await;
    }
    for vertex in (0..mesh.places.len() as u32).filter(|&vertex| mesh.neighbours(vertex).len() > 0) {
        if clusters.nearest[vertex as usize].0 == NONE {
            clusters.add_seed(vertex);
            work::pause().await;
        }
    }
    loop {
        clusters.find_proxies();
        work::pause().await;
        let worst = clusters.measure().await;
        if worst.is_empty() {
            return clusters.proxies.iter().filter_map(|&corners| clusters.source(corners)).collect();
        }
        for vertex in worst {
            clusters.add_seed(vertex);
            work::pause().await;
        }
    }
}

impl<'a> Clusters<'a> {
    fn new(mesh: &'a WeldedMesh, rules: &'a Rules) -> Self {
        let mut is_on_rim = vec![false; mesh.places.len()];
        mesh.rims.as_flattened().iter().for_each(|&vertex| is_on_rim[vertex as usize] = true);
        let nearest = vec![(NONE, rules.widest_cluster * rules.widest_cluster); mesh.places.len()];
        Self { mesh, rules, all: Vec::new(), nearest, is_on_rim, proxies: Vec::new(), open: Vec::new() }
    }

    fn is_seed(&self, vertex: u32) -> bool {
        self.all.get(self.nearest[vertex as usize].0 as usize).is_some_and(|cluster| cluster.seed == vertex)
    }

    /// Spreads over the surface from `seed`, and takes the vertices that are nearer to it than to their own.
    fn add_seed(&mut self, seed: u32) {
        if self.is_seed(seed) {
            return;
        }
        let (cluster, center) = (self.all.len() as u32, self.mesh.places[seed as usize]);
        self.all.push(Cluster { seed, error: None });
        self.nearest[seed as usize] = (cluster, 0.0);
        self.open.push(seed);
        let mut taken = 0;
        while let Some(vertex) = self.open.pop() {
            taken += 1;
            for next in self.mesh.neighbours(vertex) {
                let distance = self.mesh.places[next as usize].distance_squared(center);
                if distance < self.nearest[next as usize].1 {
                    self.nearest[next as usize] = (cluster, distance);
                    self.open.push(next);
                }
            }
        }
        work::count(4 * taken);
    }

    /// Also marks the clusters whose proxies have changed, to be measured again.
    fn find_proxies(&mut self) {
        let cluster = |vertex: u32| self.nearest[vertex as usize].0;
        let triangles = self.mesh.triangles.iter().map(|vertices| vertices.map(cluster));
        let mut proxies: Vec<Corners> = triangles
            .filter(|&[a, b, c]| a != b && b != c && c != a)
            .map(|[a, b, c]| [[a, b, c], [b, c, a], [c, a, b]].into_iter().min().unwrap_or_default())
            .collect();
        let rims = self.mesh.rims.iter().map(|&[a, b]| [cluster(a), cluster(b), NONE]);
        proxies.extend(rims.filter(|[a, b, _]| a != b));
        proxies.sort_unstable();
        proxies.dedup();
        work::count(self.mesh.triangles.len() / 2 + 10 * proxies.len());
        for (own, other) in [(&proxies, &self.proxies), (&self.proxies, &proxies)] {
            let mut other = other.iter().peekable();
            for corners in own {
                while other.next_if(|&other| other < corners).is_some() {}
                if other.peek() != Some(&corners) {
                    corners.iter().filter(|&&at| at != NONE).for_each(|&at| self.all[at as usize].error = None);
                }
            }
        }
        self.proxies = proxies;
    }

    /// Finds the errors that are not known, and gives the vertices that have to become seeds.
    async fn measure(&mut self) -> Vec<u32> {
        let is_unknown = |cluster: &u32| self.all.get(*cluster as usize).is_some_and(|known| known.error.is_none());
        let proxies = self.proxies.iter().flat_map(|corners| corners.map(|cluster| (cluster, *corners)));
        let proxies = Groups::new(self.all.len(), proxies.filter(|(cluster, _)| is_unknown(cluster)));
        let members = self.nearest.iter().map(|nearest| nearest.0).zip(0..);
        let members = Groups::new(self.all.len(), members.filter(|(cluster, _)| is_unknown(cluster)));
        work::count(self.nearest.len() / 2 + 2 * self.proxies.len());
        let (mut seeds, mut around) = (Vec::new(), Around::default());
        for cluster in 0..self.all.len() {
            if self.all[cluster].error.is_some() {
                continue;
            }
            around.gather(self, self.all[cluster].seed, proxies.of(cluster));
            let (mut error, mut worst) = (0.0, self.all[cluster].seed);
            for &vertex in members.of(cluster) {
                let own = around.error_of(self, vertex, error);
                if own > error {
                    (error, worst) = (own, vertex);
                }
            }
            work::count(5 * members.of(cluster).len() + 5 * proxies.of(cluster).len());
            // A seed that has no proxy of its kind gets one when all its neighbours are seeds.
            let mut candidates = std::iter::once(worst).chain(self.mesh.neighbours(worst));
            match candidates.find(|&vertex| !self.is_seed(vertex)).filter(|_| error > self.rules.tolerance) {
                Some(vertex) => seeds.push(vertex),
                None => self.all[cluster].error = Some(error.min(self.rules.tolerance)),
            }
            work::pause().await;
        }
        seeds
    }

    /// `None` for a rim, or a proxy without area.
    fn source(&self, corners: Corners) -> Option<Source> {
        self.all.get(corners[2] as usize)?;
        let clusters = corners.map(|cluster| &self.all[cluster as usize]);
        let triangle = self.mesh.triangle(clusters.map(|cluster| cluster.seed));
        let error = clusters.iter().filter_map(|cluster| cluster.error).fold(0.0, f32::max);
        (triangle.scaled_normal().length_squared() > DEGENERATE * DEGENERATE).then(|| Source {
            triangle,
            is_proxy: true,
            slack: if error < EXACT { 0.0 } else { error },
            may_be_ground: clusters.iter().all(|cluster| self.mesh.is_on_ground[cluster.seed as usize]),
        })
    }
}

/// Items, sorted by the cluster that they belong to.
struct Groups<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy + Default> Groups<T> {
    fn new(count: usize, items: impl Iterator<Item = (u32, T)> + Clone) -> Self {
        let mut starts = vec![0; count + 1];
        items.clone().for_each(|(group, _)| starts[group as usize] += 1);
        (1..=count).for_each(|group| starts[group] += starts[group - 1]);
        let mut sorted = vec![T::default(); starts[count] as usize];
        items.for_each(|(group, item)| {
            starts[group as usize] -= 1;
            sorted[starts[group as usize] as usize] = item;
        });
        Self { starts, items: sorted }
    }

    fn of(&self, group: usize) -> &[T] {
        &self.items[self.starts[group] as usize..self.starts[group + 1] as usize]
    }
}

struct Proxy {
    triangle: Triangle,
    /// Of unit length.
    normal: Vec3,
    /// In its plane, out of each side, and of unit length.
    outward: [Vec3; 3],
    is_ground: bool,
}

impl Proxy {
    /// How far `point` is from its plane, and at least how far beside it.
    fn offset(&self, point: Vec3) -> (f32, f32) {
        let beyond = |side: usize| self.outward[side].dot(point - self.triangle.0[side]);
        (self.normal.dot(point - self.triangle.0[0]).abs(), beyond(0).max(beyond(1)).max(beyond(2)))
    }
}

/// What has become of the surface round one seed.
#[derive(Default)]
struct Around {
    seed: Vec3,
    proxies: Vec<Proxy>,
    rims: Vec<[Vec3; 2]>,
}

impl Around {
    fn gather(&mut self, clusters: &Clusters, seed: u32, proxies: &[Corners]) {
        let place = |cluster: u32| clusters.mesh.places[clusters.all[cluster as usize].seed as usize];
        self.seed = clusters.mesh.places[seed as usize];
        self.proxies.clear();
        self.rims.clear();
        for &corners in proxies {
            if let [a, b, NONE] = corners {
                self.rims.push([a, b].map(place));
            } else if let Some(Source { triangle, may_be_ground, .. }) = clusters.source(corners) {
                let normal = triangle.scaled_normal().normalize();
                let mut sides = flat::ring(&triangle.0).map(|(a, b)| (b - a).cross(normal).normalize());
                let outward = [(); 3].map(|()| sides.next().unwrap_or_default());
                let is_ground = may_be_ground && clusters.rules.is_gentle(normal);
                self.proxies.push(Proxy { triangle, normal, outward, is_ground });
            }
        }
    }

    /// How far a vertex is from the nearest proxy that may stand for it, or anything up to `known` if it is less.
    fn error_of(&self, clusters: &Clusters, vertex: u32, known: f32) -> f32 {
        let point = clusters.mesh.places[vertex as usize];
        // Ground must not spread over what is too steep.
        let may_be_ground = clusters.mesh.is_on_ground[vertex as usize];
        let proxies = self.proxies.iter().filter(|proxy| may_be_ground || !proxy.is_ground);
        // With nothing to stand for them, the vertex that is furthest from the seed is the worst.
        let mut error = clusters.rules.widest_cluster + point.distance(self.seed);
        for (above, _) in proxies.clone().map(|proxy| proxy.offset(point)).filter(|offset| offset.1 <= 0.0) {
            error = error.min(above);
            if error <= known {
                break;
            }
        }
        if error > known {
            for proxy in proxies {
                let (above, beside) = proxy.offset(point);
                if beside > 0.0 && above * above + beside * beside < error * error {
                    error = error.min(proxy.triangle.nearest_point(point).distance(point));
                }
            }
        }
        if clusters.is_on_rim[vertex as usize] {
            let to_rim = |&[a, b]: &[Vec3; 2]| {
                let share = ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0);
                a.lerp(b, share).distance(point)
            };
            error = error.max(self.rims.iter().map(to_rim).fold(point.distance(self.seed), f32::min));
        }
        error
    }
}
