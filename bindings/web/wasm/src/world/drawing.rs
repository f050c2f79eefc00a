//! Debug geometry.

use surefoot::{Drawing, Ink};
use wasm_bindgen::prelude::*;

use super::World;
use crate::js::{Read, Result, ToJs, ts};
use crate::values::Wanted;

#[wasm_bindgen]
impl World {
    /// Debug geometry, as lines and triangles for any renderer.
    #[wasm_bindgen(unchecked_return_type = "T.Drawing")]
    pub fn draw(&self, options: ts::DrawOptions) -> Result<JsValue> {
        let (world, options) = (&self.0, options.read::<Wanted>("the drawing")?);
        let mut drawing = Drawing::default();
        if let Some(body) = options.ground {
            let mesh = world.navmesh(body)?;
            match options.from {
                Some(start) => drawing.add_ground_from(mesh, start)?,
                None => drawing.add_ground(mesh),
            }
            options.from.zip(options.path_to).map_or(Ok(()), |(from, to)| drawing.add_path(mesh, from, to))?;
        }
        if let Some(body) = options.links {
            drawing.add_links(world.navmesh(body)?);
        }
        if options.ladders {
            drawing.add_ladders(world.level());
        }
        if options.machines {
            drawing.add_machines(world.level());
        }
        if options.water {
            drawing.add_water(world.level());
        }
        (0..)
            .zip(options.figures)
            .try_for_each(|(ink, agent)| drawing.add_figure(world, agent, Ink::Character(ink)))?;
        options.ways.into_iter().try_for_each(|agent| drawing.add_way(world, agent))?;
        options.sights.into_iter().try_for_each(|agent| drawing.add_sight(world, agent))?;
        Ok(drawing.to_js())
    }
}
