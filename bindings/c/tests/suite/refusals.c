#include "support.h"

static const SurefootVec3 HERE = {0, 0, 0};

static void null_is_refused_before_anything_changes(Stage stage) {
    size_t count;
    SurefootVec3 point;
    REFUSED(surefoot_world_create(NULL), NULL_POINTER, "world");
    REFUSED(surefoot_step(NULL, TICK), NULL_POINTER, "world");
    REFUSED(surefoot_spawn(stage.world, stage.human, HERE, NULL), NULL_POINTER, "id");
    REFUSED(surefoot_add_body(stage.world, NULL, &stage.human), NULL_POINTER, "body");
    REFUSED(surefoot_add_area(stage.world, NULL, HERE, HERE, 0, NULL), NULL_POINTER, "name");
    REFUSED(surefoot_route(stage.world, stage.agent, NULL, 2), NULL_POINTER, "goals");
    REFUSED(surefoot_read_agents(stage.world, NULL, 1, &count), NULL_POINTER, "states");
    REFUSED(surefoot_nearest_point(stage.world, stage.human, HERE, 1, &point, NULL), NULL_POINTER, "found");
    REFUSED(surefoot_draw_way(stage.world, stage.agent, NULL), NULL_POINTER, "drawing");
    surefoot_world_destroy(NULL);
    surefoot_bytes_free(NULL);
    OK(surefoot_read_agents(stage.world, NULL, 0, &count));
    EXPECT(count == 1);
}

static void unknown_enum_values_are_refused(Stage stage) {
    SurefootLink link = surefoot_link_default();
    SurefootPatrol patrol = surefoot_patrol_default();
    link.kind = 3, patrol.order = UINT32_MAX;
    REFUSED(surefoot_add_link(stage.world, &link, NULL), INVALID_VALUE, "kind is 3");
    REFUSED(surefoot_patrol(stage.world, stage.agent, &HERE, 1, &patrol), INVALID_VALUE, "order");
    REFUSED(surefoot_set_control(stage.world, stage.agent, 2), INVALID_VALUE, "control");
    REFUSED(surefoot_report(stage.world, stage.agent, HERE, HERE, 256), INVALID_VALUE, "motion");
    REFUSED(surefoot_set_takeover(stage.world, stage.agent, 1u << 31), INVALID_VALUE, "moves");
}

static void text_that_is_not_utf8_is_refused(Stage stage) {
    const SurefootCost cost = {"l\xe4va", 2};
    SurefootLink link = surefoot_link_default();
    SurefootBody body = surefoot_body_default();
    link.label = cost.name, body.costs = &cost, body.cost_count = 1;
    REFUSED(surefoot_add_area(stage.world, cost.name, HERE, HERE, 0, NULL), INVALID_VALUE, "UTF-8");
    REFUSED(surefoot_add_link(stage.world, &link, NULL), INVALID_VALUE, "UTF-8");
    REFUSED(surefoot_set_body(stage.world, stage.human, &body), INVALID_VALUE, "UTF-8");
}

static void bad_numbers_and_ids_are_named(Stage stage) {
    const uint32_t indices[] = {0, 0, 7};
    SurefootMesh mesh = {&HERE, 1, indices, 3};
    REFUSED(surefoot_add_mesh(stage.world, &mesh, HERE, 0, NULL), INVALID_VALUE, "vertex 7");
    mesh.index_count = 2;
    REFUSED(surefoot_add_mesh(stage.world, &mesh, HERE, 0, NULL), INVALID_VALUE, "three to a triangle");
    REFUSED(surefoot_route(stage.world, stage.agent, &HERE, SIZE_MAX), TOO_MANY, "goals");
    REFUSED(surefoot_go_to(stage.world, stage.agent, V(NAN, 0, 0)), INVALID_VALUE, "the goal");
    REFUSED(surefoot_stop(stage.world, (SurefootAgentId){0}), STALE_ID, "agent");
    REFUSED(surefoot_stop(stage.world, (SurefootAgentId){UINT64_MAX}), STALE_ID, "agent");
    REFUSED(surefoot_complete_link(stage.world, stage.agent), NOT_HANDED_OVER, "handed over");
}

static void a_field_of_a_later_version_is_refused(Stage stage) {
    SurefootBody body = surefoot_body_default();
    body.reserved[0] = 1;
    REFUSED(surefoot_set_body(stage.world, stage.human, &body), INVALID_VALUE, "reserved");
    EXPECT(surefoot_api_version() == SUREFOOT_API_VERSION);
}

void test_refusals(void) {
    RUN(null_is_refused_before_anything_changes);
    RUN(unknown_enum_values_are_refused);
    RUN(text_that_is_not_utf8_is_refused);
    RUN(bad_numbers_and_ids_are_named);
    RUN(a_field_of_a_later_version_is_refused);
}
