#include "support.h"

static void an_agent_keeps_its_settings(Stage stage) {
    SurefootFacing facing = surefoot_facing_default();
    facing.kind = SUREFOOT_FACING_KIND_YAW, facing.yaw = -90;
    OK(surefoot_face(stage.world, stage.agent, &facing));
    OK(surefoot_set_top_speed(stage.world, stage.agent, 2));
    OK(surefoot_set_turn_rate(stage.world, stage.agent, 360));
    OK(surefoot_approach(stage.world, stage.agent, V(4, 0, 0), 1));
    play(stage, 0.6f);
    EXPECT(is_near(state_of(stage).local_velocity, V(0, 0, -2), 0.05f));
    OK(surefoot_set_paused(stage.world, stage.agent, true));
    const SurefootSettings settings = settings_of(stage);
    EXPECT(settings.is_paused && settings.top_speed == 2 && settings.turn_rate == 360 && settings.facing.yaw == -90);
    EXPECT(settings.order == SUREFOOT_ORDER_KIND_APPROACH && settings.reaction == SUREFOOT_REACTION_KIND_NONE);
}

static void a_marker_in_a_team_is_chased(Stage stage) {
    const uint32_t team = 0;
    uint32_t read;
    bool found;
    SurefootAgentId lure;
    SurefootVec3 position;
    OK(surefoot_add_marker(stage.world, V(0, 0, 40), &lure));
    OK(surefoot_set_team(stage.world, lure, &team));
    OK(surefoot_read_team(stage.world, lure, &read, &found));
    OK(surefoot_chase_team(stage.world, stage.agent, team, NULL));
    OK(surefoot_alert(stage.world, stage.agent, lure, V(2, 0, 0)));
    EXPECT(found && read == team && await_event(stage, SUREFOOT_EVENT_KIND_ALERTED).other.bits == lure.bits);
    OK(surefoot_move_marker(stage.world, lure, V(4, 0, 3)));
    OK(surefoot_position_of(stage.world, lure, &position));
    await_event(stage, SUREFOOT_EVENT_KIND_IN_RANGE);
    EXPECT(position.z == 3 && state_of(stage).target.bits == lure.bits && state_of(stage).is_target_in_range);
    OK(surefoot_remove_marker(stage.world, lure));
    EXPECT(state_of(stage).target.bits == 0);
}

static void a_wall_hides_places_but_not_from_every_sense(Stage stage) {
    const SurefootAgentId threat = spawn(stage, V(-4, 0, 0));
    OK(surefoot_add_box(stage.world, V(-2, 2, 0), V(0.4f, 4, 4), 0, NULL));
    catch_up(stage);
    SurefootPlaceQuery query = surefoot_place_query_default();
    query.threats = &threat, query.threat_count = 1, query.cover = SUREFOOT_COVER_HIDDEN;
    SurefootPlace places[2];
    size_t count;
    float distance;
    bool found;
    OK(surefoot_find_places(stage.world, stage.agent, 4, &query, places, COUNT(places), &count));
    OK(surefoot_walking_distance(stage.world, stage.agent, V(-4, 0, 0), 20, &distance, &found));
    EXPECT(count == 2 && places[0].score >= places[1].score && places[1].position.x > -2 && found && distance > 6);

    SurefootSenses senses = surefoot_senses_default();
    OK(surefoot_can_see_with(stage.world, stage.agent, threat, &senses, &found));
    senses.sees_through_walls = 1;
    OK(surefoot_watch_with(stage.world, stage.agent, &threat, 1, &senses));
    EXPECT(!found && await_event(stage, SUREFOOT_EVENT_KIND_NOTICED).other.bits == threat.bits);
}

void test_tactics(void) {
    RUN(an_agent_keeps_its_settings);
    RUN(a_marker_in_a_team_is_chased);
    RUN(a_wall_hides_places_but_not_from_every_sense);
}
