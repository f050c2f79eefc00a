#include "support.h"

static void an_agent_with_another_body_mantles(Stage stage) {
    SurefootBody body = surefoot_body_default(), read;
    body.mantle_height = 2.2f, body.crouch_height = 1;
    SurefootBodyId climber;
    OK(surefoot_add_box(stage.world, V(-4, 1, 0), V(2, 2, 4), 0, NULL));
    OK(surefoot_add_body(stage.world, &body, &climber));
    OK(surefoot_read_body(stage.world, climber, &read));
    OK(surefoot_change_body(stage.world, stage.agent, climber));
    OK(surefoot_remove_body(stage.world, stage.human));
    OK(surefoot_go_to(stage.world, stage.agent, V(-4, 2, 0)));
    play(stage, 0.1f);
    SurefootUpcoming next;
    bool found;
    OK(surefoot_upcoming(stage.world, stage.agent, &next, &found));
    EXPECT(read.mantle_height == 2.2f && found && next.what == SUREFOOT_NEXT_MOVE &&
           next.action == SUREFOOT_ACTION_MANTLE);
    EXPECT(await_event(stage, SUREFOOT_EVENT_KIND_MANTLE_STARTED).seconds > 0);
    await_event(stage, SUREFOOT_EVENT_KIND_ARRIVED);
    OK(surefoot_set_crouching(stage.world, stage.agent, true));
    play(stage, 0.1f);
    EXPECT(state_of(stage).motion == SUREFOOT_MOTION_CROUCH && settings_of(stage).is_crouching);
}

static void a_driven_agent_climbs_and_lets_go(Stage stage) {
    bool has_let_go;
    OK(surefoot_add_box(stage.world, V(-3.5f, 2.5f, 0), V(3, 5, 4), 0, NULL));
    OK(surefoot_add_ladder(stage.world, V(-2, 0, 0), V(-2, 5, 0), NULL));
    catch_up(stage);
    OK(surefoot_set_auto_climb(stage.world, stage.agent, true));
    OK(surefoot_drive(stage.world, stage.agent, -5, 0));
    await_event(stage, SUREFOOT_EVENT_KIND_CLIMB_STARTED);
    play(stage, 1);
    OK(surefoot_let_go(stage.world, stage.agent, &has_let_go));
    EXPECT(has_let_go && state_of(stage).motion == SUREFOOT_MOTION_FALL);
}

static void a_blow_throws_an_agent_into_a_wall(Stage stage) {
    SurefootSolidId wall;
    bool is_thrown;
    OK(surefoot_add_box(stage.world, V(-2, 2, 0), V(1, 4, 4), 0, &wall));
    OK(surefoot_add_impulse(stage.world, stage.agent, V(-8, 3, 0), &is_thrown));
    EXPECT(is_thrown && state_of(stage).is_thrown);
    const SurefootEvent hit = await_event(stage, SUREFOOT_EVENT_KIND_HIT_WALL);
    EXPECT(hit.cause == wall.bits && is_near(hit.end, V(1, 0, 0), 0.01f));
}

static void water_comes_and_goes(Stage stage) {
    SurefootWaterId water, listed;
    size_t count;
    float depth;
    OK(surefoot_add_water(stage.world, V(13, 0, 0), V(10, 4, 10), 0, &water));
    OK(surefoot_read_waters(stage.world, &listed, 1, &count));
    EXPECT(count == 1 && listed.bits == water.bits && !reaches(stage, V(13, 0, 0)));
    OK(surefoot_move_water(stage.world, water, V(13, -1.5f, 0), 0));
    OK(surefoot_water_depth(stage.world, V(13, 0, 0), &depth));
    EXPECT(depth == 0.5f);
    OK(surefoot_remove_water(stage.world, water));
    EXPECT(reaches(stage, V(13, 0, 0)));
}

static void a_mover_runs_ducks_jumps_and_is_thrown(Stage stage) {
    SurefootBody body = surefoot_body_default();
    body.crouch_height = 1;
    SurefootMover mover;
    SurefootMoverState state;
    bool has_jumped;
    OK(surefoot_mover_create(stage.world, &body, V(0, 0, 0), &mover));
    OK(surefoot_mover_set_crouching(stage.world, mover, true));
    OK(surefoot_mover_step(stage.world, mover, 2, 0, 1));
    OK(surefoot_mover_read(mover, &state));
    EXPECT(is_near(state.position, V(2, 0, 0), 0.2f) && state.motion == SUREFOOT_MOTION_CROUCH);
    OK(surefoot_mover_set_crouching(stage.world, mover, false));
    OK(surefoot_mover_jump(stage.world, mover, &has_jumped));
    OK(surefoot_mover_add_impulse(mover, V(0, 0, 3)));
    OK(surefoot_mover_read(mover, &state));
    EXPECT(has_jumped && state.is_thrown && state.velocity.z == 3);
    surefoot_mover_destroy(mover);
}

void test_moves(void) {
    RUN(an_agent_with_another_body_mantles);
    RUN(a_driven_agent_climbs_and_lets_go);
    RUN(a_blow_throws_an_agent_into_a_wall);
    RUN(water_comes_and_goes);
    RUN(a_mover_runs_ducks_jumps_and_is_thrown);
}
