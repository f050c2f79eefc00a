//! A behaviour of your own: a child hides from the player, and finds new cover whenever it is seen.

mod yard;

use surefoot::{AgentId, Cover, PlaceQuery, Result, Sight, Vec3, World};
use yard::{at, spawn, watch};

/// Seconds between decisions. A query is too dear for every step.
const PERIOD: f32 = 0.25;
/// In metres: how far it would run, and how far it believes that the seeker sees.
const RANGE: f32 = 25.0;
/// How many metres nearer another place must be to make it change its mind.
const LOYALTY: f32 = 3.0;

struct Hide {
    hider: AgentId,
    seeker: AgentId,
    place: Option<Vec3>,
}

impl Hide {
    fn decide(&mut self, world: &mut World) -> Result<()> {
        if !world.can_see(self.seeker, self.hider, Sight::new(RANGE))? {
            return Ok(());
        }
        let mut query = PlaceQuery::new(RANGE).with_threat(self.seeker).with_cover(Cover::Hidden);
        query.favourite = self.place.map(|place| (place, LOYALTY));
        let Some(best) = world.places(self.hider, &query)?.pop() else { return Ok(()) };
        if self.place.is_none_or(|place| place.distance(best.position) > 0.1) {
            println!("{:5.1} s  is seen, and makes for cover {:.1} m away", world.time(), best.distance);
        }
        self.place = Some(best.position);
        world.go_to(self.hider, best.position)
    }
}

fn main() -> Result<()> {
    let mut world = yard::world()?;
    let player = spawn(&mut world, at(12.0, 0.0), 3.0)?;
    let child = spawn(&mut world, at(4.0, 3.0), 5.0)?;
    let mut hide = Hide { hider: child, seeker: player, place: None };

    for (lookout, seconds) in [(at(12.0, 0.0), 3.0), (at(-10.0, -10.0), 11.0)] {
        world.go_to(player, lookout)?;
        for _ in 0..(seconds / PERIOD) as u32 {
            hide.decide(&mut world)?;
            watch(&mut world, child, PERIOD)?;
        }
        let is_seen = world.can_see(player, child, Sight::new(RANGE))?;
        println!("From {lookout} the player {} the child.", if is_seen { "sees" } else { "does not see" });
    }
    Ok(())
}
