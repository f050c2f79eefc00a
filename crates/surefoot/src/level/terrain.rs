use glam::{Vec2, Vec3, Vec3Swizzles};

use super::solid::{MAX_TRIANGLES, Shape};
use crate::error::{Result, check_count, check_point, invalid};
use crate::store::{record, stored};

/// How far a mask's walls rise over the terrain's highest point, in metres: more than any jump.
const WALL_HEIGHT: f32 = 200.0;

/// A heightmap, to make a [`Solid`](crate::Solid) of.
#[derive(Debug, Clone)]
pub struct Terrain {
    columns: usize,
    heights: Vec<f32>,
    size: Vec3,
    mask: Option<(usize, Vec<bool>)>,
}

impl Terrain {
    /// `heights` holds rows of `columns` samples. Columns span x from 0 to `size.x`, rows span z from 0 to
    /// `size.z`, and a sample of 1 is `size.y` high. Cells split from (column, row) to (column + 1, row + 1).
    pub fn new(columns: usize, heights: Vec<f32>, size: Vec3) -> Self {
        Self { columns, heights, size, mask: None }
    }

    /// Walls off the ground where `open` is false. It holds rows of `columns` samples and spans the whole terrain,
    /// at any resolution. The walls run midway between samples, and stop bodies but not rays.
    #[must_use]
    pub fn with_mask(mut self, columns: usize, open: Vec<bool>) -> Self {
        self.mask = Some((columns, open));
        self
    }

    pub(super) fn into_shape(self) -> Result<Shape> {
        if !(self.size.x > 0.0 && self.size.y >= 0.0 && self.size.z > 0.0) {
            return Err(invalid("size", self.size, "positive on x and z, and not negative on y"));
        }
        let grid = SampleGrid::new("the heightmap", self.columns, self.heights.len(), self.size.xz())?;
        let mut shape = Shape { is_terrain: true, ..Shape::default() };
        shape.vertices.reserve(self.heights.len());
        for (i, &height) in self.heights.iter().enumerate() {
            let place = grid.place((i % grid.columns) as f32, (i / grid.columns) as f32);
            let vertex = Vec3::new(place.x, height * self.size.y, place.y);
            check_point("a point of the terrain", vertex)?;
            shape.vertices.push(vertex);
        }
        shape.triangles.reserve(2 * self.heights.len());
        for (column, row) in grid.cells() {
            let (near, far) = ((row * grid.columns + column) as u32, ((row + 1) * grid.columns + column) as u32);
            shape.triangles.extend([[near, far + 1, near + 1], [near, far, far + 1]]);
        }
        if let Some((columns, open)) = self.mask {
            let mask = Mask { grid: SampleGrid::new("the mask", columns, open.len(), self.size.xz())?, open };
            mask.add_walls(&mut shape);
            check_count("triangles in a level", shape.triangles.len(), MAX_TRIANGLES)?;
            shape.mask = Some(mask);
        }
        Ok(shape)
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct SampleGrid {
    pub columns: usize,
    pub rows: usize,
    pub size: Vec2,
}

stored!(fixed SampleGrid { columns, rows, size });

impl SampleGrid {
    fn new(name: &'static str, columns: usize, samples: usize, size: Vec2) -> Result<Self> {
        let rows = samples.checked_div(columns).unwrap_or(0);
        if columns < 2 || rows < 2 || rows * columns != samples || 2 * (columns - 1) * (rows - 1) > MAX_TRIANGLES {
            let found = format!("{samples} samples in rows of {columns}");
            return Err(invalid(name, found, "whole rows, from 2 by 2 up to 4097 by 4097 samples"));
        }
        Ok(Self { columns, rows, size })
    }

    fn last(&self) -> Vec2 {
        Vec2::new((self.columns - 1) as f32, (self.rows - 1) as f32)
    }

    fn place(&self, column: f32, row: f32) -> Vec2 {
        Vec2::new(column, row) / self.last() * self.size
    }

    fn cells(self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.rows - 1).flat_map(move |row| (0..self.columns - 1).map(move |column| (column, row)))
    }
}

/// Which ground of a terrain may be entered.
#[derive(Debug)]
pub(super) struct Mask {
    pub grid: SampleGrid,
    pub open: Vec<bool>,
}

record!(Mask { 1 => grid, 2 => open } if |Mask { grid, open }| {
    let fitted = SampleGrid::new("the mask", grid.columns, open.len(), grid.size);
    fitted.is_ok_and(|fitted| fitted.rows == grid.rows) && grid.size.min_element() > 0.0
});

impl Mask {
    /// The corners of a cell in order round it, as steps from its first sample.
    const CORNERS: [(usize, usize); 4] = [(0, 0), (1, 0), (1, 1), (0, 1)];

    fn corners(&self, column: usize, row: usize) -> [bool; 4] {
        Self::CORNERS.map(|(x, z)| self.open[(row + z) * self.grid.columns + column + x])
    }

    /// Whether a point, in the terrain's own frame, is on the closed side of the walls.
    pub fn shuts_out(&self, point: Vec2) -> bool {
        let samples = point / self.grid.size * self.grid.last();
        if samples.min_element() < 0.0 || samples.cmpgt(self.grid.last()).any() {
            return false;
        }
        let cell = samples.floor().min(self.grid.last() - 1.0);
        let corners = self.corners(cell.x as usize, cell.y as usize);
        let within = samples - cell;
        let nearest = [[0, 1], [3, 2]][usize::from(within.y > 0.5)][usize::from(within.x > 0.5)];
        let in_corner = (within - within.round()).abs().element_sum() < 0.5;
        let open_count = corners.iter().filter(|&&open| open).count();
        let is_halved = open_count == 2 && corners[0] != corners[2];
        // The middle of a cell goes with most of its corners, and stays open when they cross.
        if in_corner || is_halved { !corners[nearest] } else { open_count < 2 }
    }

    /// The cells that cover a rectangle of the terrain's own frame, and where they begin.
    pub fn part_between(&self, low: Vec2, high: Vec2) -> (Self, Vec3) {
        let (grid, last) = (&self.grid, self.grid.last());
        let first = (low / grid.size * last).floor().clamp(Vec2::ZERO, last - 1.0);
        let end = (high / grid.size * last).ceil().clamp(first + 1.0, last);
        let (columns, rows) = (first.x as usize..end.x as usize + 1, first.y as usize..end.y as usize + 1);
        let open = rows.clone().flat_map(|row| &self.open[row * grid.columns..][columns.clone()]).copied().collect();
        let (origin, far) = (grid.place(first.x, first.y), grid.place(end.x, end.y));
        let grid = SampleGrid { columns: columns.len(), rows: rows.len(), size: far - origin };
        (Self { grid, open }, Vec3::new(origin.x, 0.0, origin.y))
    }

    /// Marching squares: diagonal walls let bodies slide along a road that runs aslant.
    fn add_walls(&self, shape: &mut Shape) {
        let heights = shape.vertices.iter().map(|vertex| vertex.y);
        let low = heights.clone().fold(f32::INFINITY, f32::min) - 1.0;
        let high = heights.fold(f32::NEG_INFINITY, f32::max) + WALL_HEIGHT;
        for (column, row) in self.grid.cells() {
            let open = self.corners(column, row);
            let side_middle = |side: usize| {
                let ((x0, z0), (x1, z1)) = (Self::CORNERS[side % 4], Self::CORNERS[(side + 1) % 4]);
                self.grid.place(column as f32 + (x0 + x1) as f32 / 2.0, row as f32 + (z0 + z1) as f32 / 2.0)
            };
            for start in (0..4).filter(|&side| open[side] && !open[(side + 1) % 4]) {
                let end = (start + 1..start + 4).find(|&side| open[(side + 1) % 4]).unwrap_or(start);
                let first = shape.vertices.len() as u32;
                for place in [side_middle(start), side_middle(end)] {
                    shape.vertices.extend([low, high].map(|y| Vec3::new(place.x, y, place.y)));
                }
                shape.triangles.extend([[first, first + 2, first + 3], [first, first + 3, first + 1]]);
                shape.barriers += 2;
            }
        }
    }
}
