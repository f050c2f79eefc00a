#include "support.h"

static void a_tilted_solid_is_met_by_a_sweep(Stage stage) {
    const SurefootVec3 axes[] = {{0, 4, 0}, {-1, 0, 0}, {0, 0, 1}};
    SurefootSolid solid = surefoot_solid_default();
    solid.axes = axes, solid.position = V(3, 0, 0);
    SurefootSolidId post;
    SurefootPlacement placement;
    SurefootHit hit;
    bool found, is_inside;
    OK(surefoot_add_solid(stage.world, &solid, &post));
    OK(surefoot_solid_placement(stage.world, post, &placement));
    OK(surefoot_contains(stage.world, V(3, 1.9f, 0), &is_inside));
    OK(surefoot_sweep(stage.world, V(0, 1.5f, 0), V(0, 1.5f, 0), 0.5f, V(9, 0, 0), &hit, &found));
    EXPECT(placement.position.x == 3 && is_inside && found && hit.solid.bits == post.bits &&
           fabsf(hit.distance - 2) < 0.01f);
}

static void the_level_tells_what_it_holds(Stage stage) {
    SurefootLink link = surefoot_link_default();
    link.label = "rope", link.is_disabled = 1;
    SurefootLinkId id;
    SurefootAreaId mud;
    SurefootPlacement placement;
    SurefootLevelSummary level;
    OK(surefoot_add_link(stage.world, &link, &id));
    OK(surefoot_read_link(stage.world, id, &link));
    OK(surefoot_add_area(stage.world, "bog", V(13, 0, 0), V(4, 4, 4), 30, &mud));
    OK(surefoot_area_placement(stage.world, mud, &placement));
    OK(surefoot_read_level(stage.world, &level));
    EXPECT(link.is_disabled && strcmp(link.label, "rope") == 0 && placement.yaw == 30);
    EXPECT(level.triangle_count == 24 && level.bounds.max.x == 18 && level.auto_links);

    const char *name;
    size_t count;
    OK(surefoot_read_cost_names(stage.world, &name, 1, &count));
    EXPECT(count > 8 && strcmp(name, "bog") == 0);
    catch_up(stage);
    OK(surefoot_area_at(stage.world, stage.human, V(0, 0, 0), &name));
    EXPECT(*name == 0);
    OK(surefoot_area_at(stage.world, stage.human, V(13, 0, 0), &name));
    EXPECT(strcmp(name, "bog") == 0);
}

static void the_navmesh_tells_what_it_holds(Stage stage) {
    SurefootNavMeshSummary mesh;
    SurefootConnection jump;
    SurefootRegion regions[2];
    size_t count;
    OK(surefoot_read_navmesh(stage.world, stage.human, &mesh));
    OK(surefoot_read_connections(stage.world, stage.human, &jump, 1, &count));
    EXPECT(mesh.regions == 2 && count == mesh.links && jump.action == SUREFOOT_ACTION_JUMP && !mesh.was_rebaked);
    OK(surefoot_read_regions(stage.world, stage.human, V(0, 0, 0), regions, COUNT(regions), &count));
    EXPECT(count == 2 && regions[1].access == SUREFOOT_ACCESS_OPEN);

    SurefootVec3 points[3];
    bool found;
    OK(surefoot_random_points(stage.world, stage.human, V(0, 0, 0), 2, 7, points, COUNT(points), &count));
    EXPECT(count == 3 && is_near(points[2], V(0, 0, 0), 2));
    OK(surefoot_ground_at(stage.world, stage.human, V(1, 3, 0), points, &found));
    EXPECT(found && is_near(points[0], V(1, 0, 0), 0.01f));

    SurefootDrawing ground = {0}, path = {0};
    OK(surefoot_draw_access(stage.world, stage.human, V(0, 0, 0), &ground));
    OK(surefoot_draw_path(stage.world, stage.human, V(0, 0, 0), V(13, 0, 0), &path));
    EXPECT(ground.triangle_count > 0 && path.line_count > 0);
}

static void the_world_tells_its_settings(Stage stage) {
    SurefootBudget budget;
    uint64_t seed;
    float fraction;
    OK(surefoot_set_seed(stage.world, 7));
    OK(surefoot_read_seed(stage.world, &seed));
    OK(surefoot_read_budget(stage.world, &budget));
    OK(surefoot_bake_progress(stage.world, &fraction));
    EXPECT(seed == 7 && budget.search == surefoot_budget_default().search && fraction == 1);
}

void test_reading(void) {
    RUN(a_tilted_solid_is_met_by_a_sweep);
    RUN(the_level_tells_what_it_holds);
    RUN(the_navmesh_tells_what_it_holds);
    RUN(the_world_tells_its_settings);
}
