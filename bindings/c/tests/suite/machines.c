#include "support.h"

static SurefootSolid box(SurefootVec3 position, SurefootVec3 size) {
    SurefootSolid solid = surefoot_solid_default();
    solid.position = position, solid.size = size;
    return solid;
}

static SurefootVec3 where(Stage stage, SurefootMachineId machine) {
    SurefootPlacement placement;
    OK(surefoot_machine_placement(stage.world, machine, &placement));
    return placement.position;
}

static void a_called_lift_carries_an_agent(Stage stage) {
    const SurefootSolid deck = box(V(0, 0, 0), V(3, 0.2f, 3));
    const SurefootVec3 stops[] = {{-6.5f, -0.1f, 0}, {-6.5f, 5.9f, 0}};
    SurefootPlatform platform = surefoot_platform_default();
    platform.stops = stops, platform.stop_count = COUNT(stops), platform.operation = SUREFOOT_OPERATION_CALLED,
    platform.speed = 6;
    SurefootMachineId lift, listed;
    size_t count;
    OK(surefoot_add_box(stage.world, V(-10, 5.5f, 0), V(4, 1, 4), 0, NULL));
    OK(surefoot_add_platform(stage.world, &deck, &platform, &lift));
    OK(surefoot_read_machines(stage.world, &listed, 1, &count));
    EXPECT(count == 1 && listed.bits == lift.bits && reaches(stage, V(-10, 6, 0)));
    OK(surefoot_go_to(stage.world, stage.agent, V(-10, 6, 0)));
    EXPECT(await_event(stage, SUREFOOT_EVENT_KIND_BOARDED).cause == lift.bits &&
           state_of(stage).platform.bits == lift.bits);
    await_event(stage, SUREFOOT_EVENT_KIND_ARRIVED);
    OK(surefoot_call_platform(stage.world, lift, 0));
    play(stage, 3);
    EXPECT(is_near(where(stage, lift), stops[0], 0.01f));
}

static void the_host_moves_a_platform_that_rays_meet(Stage stage) {
    const SurefootSolid deck = box(V(0, 5, 0), V(3, 1, 3));
    SurefootPlatform platform = surefoot_platform_default();
    platform.operation = SUREFOOT_OPERATION_HOST;
    SurefootMachineId id;
    SurefootHit hit;
    bool found;
    OK(surefoot_add_platform(stage.world, &deck, &platform, &id));
    OK(surefoot_move_platform(stage.world, id, V(0, 5.1f, 0), 0));
    play(stage, TICK);
    OK(surefoot_raycast(stage.world, V(0, 9, 0), V(0, 0, 0), &hit, &found));
    EXPECT(found && hit.machine.bits == id.bits && is_near(hit.point, V(0, 5.6f, 0), 0.01f));
    OK(surefoot_remove_machine(stage.world, id));
    REFUSED(surefoot_remove_machine(stage.world, id), STALE_ID, "id");
}

static void a_locked_door_opens_for_a_key(Stage stage) {
    const SurefootSolid leaf = box(V(-2, 2, 0), V(0.2f, 4, 10));
    SurefootDoor door = surefoot_door_default();
    door.slide = V(0, 4, 0), door.key = "red";
    SurefootMachineId id;
    OK(surefoot_add_door(stage.world, &leaf, &door, &id));
    EXPECT(!reaches(stage, V(-4, 0, 0)));

    SurefootCosts costs = surefoot_costs_default();
    costs.keys = &door.key, costs.key_count = 1;
    SurefootPath path;
    OK(surefoot_find_path_with_costs(stage.world, stage.human, &costs, V(0, 0, 0), V(-4, 0, 0), NULL, NULL, 0, &path));
    EXPECT(path.status == SUREFOOT_PATH_STATUS_COMPLETE);
    OK(surefoot_set_costs(stage.world, stage.agent, &costs));
    OK(surefoot_find_path_for(stage.world, stage.agent, V(0, 0, 0), V(-4, 0, 0), NULL, NULL, 0, &path));
    SurefootCost own;
    size_t count;
    OK(surefoot_read_costs(stage.world, stage.agent, &own, 1, &count));
    EXPECT(path.status == SUREFOOT_PATH_STATUS_COMPLETE && count == 1 && strcmp(own.name, "key:red") == 0);

    OK(surefoot_open_door(stage.world, id));
    play(stage, 0.5f);
    EXPECT(where(stage, id).y > 3);
}

static void pads_throw_and_teleporters_move(Stage stage) {
    SurefootMachineId pad, teleporter;
    OK(surefoot_add_pad(stage.world, V(3, 0.1f, 0), V(1, 0.2f, 1), 0, V(0, 6, 0), &pad));
    OK(surefoot_add_teleporter(stage.world, V(-3, 1, 0), V(1, 2, 1), 0, V(13, 0, 0), &teleporter));
    OK(surefoot_warp(stage.world, stage.agent, V(-2, 0, 0)));
    OK(surefoot_drive(stage.world, stage.agent, -3, 0));
    const SurefootEvent gone = await_event(stage, SUREFOOT_EVENT_KIND_TELEPORTED);
    EXPECT(gone.cause == teleporter.bits && gone.position.x < 0 && state_of(stage).position.x > 12);
    OK(surefoot_warp(stage.world, stage.agent, V(1, 0, 0)));
    OK(surefoot_drive(stage.world, stage.agent, 3, 0));
    EXPECT(await_event(stage, SUREFOOT_EVENT_KIND_LAUNCHED).cause == pad.bits);

    SurefootDrawing drawing = {0};
    OK(surefoot_draw_machines(stage.world, &drawing));
    EXPECT(drawing.line_count + drawing.triangle_count > 0);
}

void test_machines(void) {
    RUN(a_called_lift_carries_an_agent);
    RUN(the_host_moves_a_platform_that_rays_meet);
    RUN(a_locked_door_opens_for_a_key);
    RUN(pads_throw_and_teleporters_move);
}
