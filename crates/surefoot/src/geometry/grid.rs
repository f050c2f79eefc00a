//! Finds the points near a place. The cells wrap round, so it serves a world of any size.

use glam::{IVec2, Vec2};

#[derive(Debug, Clone, Default)]
pub(crate) struct Grid {
    /// Cells a metre.
    scale: f32,
    /// Cells along each axis: a power of two.
    side: i32,
    /// Where each cell's `items` start.
    starts: Vec<u32>,
    items: Vec<(Vec2, u32)>,
}

impl Grid {
    pub fn rebuild(&mut self, cell_size: f32, count: usize, points: impl Iterator<Item = (Vec2, u32)> + Clone) {
        (self.scale, self.side) = (cell_size.recip(), (2 * count).isqrt().next_power_of_two() as i32);
        self.starts.clear();
        self.starts.resize((self.side * self.side + 2) as usize, 0);
        for (point, _) in points.clone() {
            let cell = self.index(self.cell(point));
            self.starts[cell + 2] += 1;
        }
        (1..self.starts.len()).for_each(|cell| self.starts[cell] += self.starts[cell - 1]);
        self.items.resize(self.starts[self.starts.len() - 1] as usize, (Vec2::ZERO, 0));
        for item in points {
            let cell = self.index(self.cell(item.0));
            self.items[self.starts[cell + 1] as usize] = item;
            self.starts[cell + 1] += 1;
        }
    }

    #[inline]
    fn cell(&self, point: Vec2) -> IVec2 {
        /// Makes every coordinate positive, so that a cast rounds down.
        const SHIFT: f32 = 2.0 * crate::MAX_COORDINATE;
        ((point + SHIFT) * self.scale).as_ivec2()
    }

    #[inline]
    fn index(&self, cell: IVec2) -> usize {
        ((cell.x & (self.side - 1)) + (cell.y & (self.side - 1)) * self.side) as usize
    }

    #[inline]
    pub fn visit(&self, min: Vec2, max: Vec2, mut visit: impl FnMut(usize)) {
        let low = self.cell(min);
        let high = self.cell(max).min(low.saturating_add(IVec2::splat(self.side - 1)));
        for z in low.y..=high.y {
            let [row, first, last] = [0, low.x, high.x].map(|x| self.index(IVec2::new(x, z)));
            let spans =
                if first <= last { [first..last + 1, 0..0] } else { [first..row + self.side as usize, row..last + 1] };
            for span in spans {
                for &(point, item) in &self.items[self.starts[span.start] as usize..self.starts[span.end] as usize] {
                    if (point.cmpge(min) & point.cmple(max)).all() {
                        visit(item as usize);
                    }
                }
            }
        }
    }
}
