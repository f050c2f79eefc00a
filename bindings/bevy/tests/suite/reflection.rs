//! What an inspector can do.

use bevy_reflect::GetPath;

use crate::support::*;

#[test]
fn an_inspector_finds_a_body_by_name_and_changes_its_speed() {
    let mut game = Game::corridor();
    let agent = game.agent(at(-9.0), Order::GoTo(at(9.0)));
    let types = game.app.world().resource::<AppTypeRegistry>().clone();
    let access =
        |name| types.read().get_with_short_type_path(name).unwrap().data::<ReflectComponent>().unwrap().clone();

    *access("NavBody").reflect_mut(game.edit(game.human)).unwrap().path_mut::<f32>("body.speed").unwrap() = 2.0;
    game.run(1.0);
    let state = access("AgentState").reflect(game.app.world().entity(agent)).unwrap();
    assert!((state.path::<f32>("pose.velocity.x").unwrap() - 2.0).abs() < 0.01);
}
