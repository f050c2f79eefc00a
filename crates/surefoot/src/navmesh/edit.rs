//! Puts newly baked tiles and links into a navmesh.

use std::sync::Arc;

use super::{Connection, Links, NavMesh, Square, Tile};
use crate::geometry::{Bounds, Tree};

impl NavMesh {
    /// Puts `tiles` in place of all that overlap `squares`, and gives the slots whose polygons are gone or new.
    /// Links must then be found again, and `index_links` called, before any search.
    pub(crate) fn replace_tiles(&mut self, squares: &[Square], tiles: Vec<Tile>) -> Vec<u32> {
        let (mut touched, mut changed) = (Vec::new(), Vec::new());
        for square in squares {
            self.tiles_in(&square.column(0.0), |slot, tile| {
                if tile.square.overlaps(square) { changed.push(slot) } else { touched.push(slot) }
            });
        }
        changed.sort_unstable();
        for &slot in &changed {
            (self.tiles[slot as usize], self.found_links[slot as usize]) = Default::default();
        }
        self.tree_slots.retain(|slot| changed.binary_search(slot).is_err());
        let mut is_free = vec![true; self.tiles.len()];
        self.tree_slots.iter().for_each(|&slot| is_free[slot as usize] = false);
        let free_slots = (0..).filter(|&slot: &u32| is_free.get(slot as usize).is_none_or(|&is_free| is_free));
        for (slot, tile) in free_slots.zip(tiles.into_iter().filter(|tile| !tile.polygons.is_empty())) {
            if slot as usize == self.tiles.len() {
                self.tiles.push(Arc::new(tile));
                self.found_links.push(Arc::default());
            } else {
                self.tiles[slot as usize] = Arc::new(tile);
            }
            self.tree_slots.push(slot);
            touched.push(slot);
            changed.push(slot);
        }
        self.index_tiles();
        touched.retain(|&slot| !self.tiles[slot as usize].polygons.is_empty());
        for slots in [&mut touched, &mut changed] {
            slots.sort_unstable();
            slots.dedup();
        }
        self.stitch(&touched);
        changed
    }

    pub(super) fn index_tiles(&mut self) {
        self.tree_slots.sort_by_key(|&slot| self.tiles[slot as usize].square);
        let boxes: Vec<Bounds> = self.tree_slots.iter().map(|&slot| self.tiles[slot as usize].bounds).collect();
        self.tree = Arc::new(Tree::new(&boxes));
        self.filter_ground();
    }

    pub(super) fn listed_links(&self) -> impl Iterator<Item = &Arc<Connection>> {
        let found = self.tree_slots.iter().flat_map(|&slot| &self.found_links[slot as usize].links);
        let attachments =
            self.attachments.values().chain(self.detected_ladders.iter().map(|(_, attachment)| attachment));
        let attachments = attachments.chain(self.chunk_links.iter().map(|(_, attachment)| attachment));
        found.chain(attachments.flat_map(|attachment| &attachment.links))
    }

    pub(crate) fn index_links(&mut self) {
        // The links of a stored rebake cannot be checked any sooner.
        let links = self.listed_links().filter(|link| self.has_ends_of(link));
        self.links = Arc::new(Links::new(links.cloned().collect(), self.tiles.len()));
        self.filter_links();
    }
}
