//! No sequence of calls panics, hangs or leaves a number that is not one.

use crate::support::*;

#[test]
fn a_world_takes_any_calls_in_any_order() {
    each_seed(16, |_, random| {
        let (mut monkey, _, mut world) = Monkey::new(random, 0.06);
        let mut refusals = 0;
        for _ in 0..300 {
            refusals += [monkey.act(&mut world), monkey.ask(&world), monkey.step(&mut world)]
                .iter()
                .flat_map(|result| result.as_ref().err())
                .count();
            for (agent, pose) in world.poses() {
                let is_finite = (pose.smooth_position + pose.velocity + pose.yaw + pose.yaw_rate).is_finite();
                assert!(is_finite, "{agent:?} at {} s: {pose:?}", world.time());
            }
        }
        assert!((50..600).contains(&refusals), "{refusals} of 900 calls were refused");
    });
}

#[test]
fn a_refused_call_changes_nothing() {
    each_seed(8, |_, random| {
        let (mut monkey, _, mut world) = Monkey::new(random, 0.2);
        for _ in 0..200 {
            // To ask for the level counts as an edit, whatever comes of it.
            world.level_mut();
            let mut untouched = world.clone();
            let is_refused = monkey.act(&mut world).is_err();
            world.step(0.02).and(untouched.step(0.02)).unwrap();
            assert!(!is_refused || outlook(&world) == outlook(&untouched));
        }
    });
}

#[test]
fn a_streamed_world_takes_any_calls_and_is_restored_bit_for_bit() {
    each_seed(2, |_, random| {
        let (mut monkey, chunked, mut world) = Monkey::streamed(random, 0.02);
        let chunks = Vec::from_iter(chunked.index.chunks().map(|id| chunked.chunk(id)));
        for round in 0..300 {
            let chunk = &chunks[(random.unit() * chunks.len() as f32) as usize];
            match random.unit() {
                ..0.15 => world.load_chunk(chunk).unwrap(),
                ..0.2 => drop(world.unload_chunk(chunk.id())),
                ..0.6 => drop((monkey.act(&mut world), monkey.ask(&world))),
                _ => {}
            }
            let mut twin = world.clone();
            twin.restore(&world.snapshot()).unwrap();
            assert_eq!(monkey.clone().step(&mut twin), monkey.step(&mut world));
            assert_eq!(outlook(&twin), outlook(&world), "in round {round}");
        }
    });
}
