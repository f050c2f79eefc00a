#include "support.h"

#include <stdio.h>
#include <stdlib.h>

enum { PATIENCE = 1200 }; // in steps

static const char *running;
static int passed;

void expect(bool holds, const char *condition, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s failed at %s:%d: %s\nlast error: %s\n", running, file, line, condition,
                surefoot_last_error());
        exit(EXIT_FAILURE);
    }
}

Stage make_stage(void) {
    Stage stage;
    const SurefootBody body = surefoot_body_default();
    OK(surefoot_world_create(&stage.world));
    OK(surefoot_add_box(stage.world, V(0, -0.5f, 0), V(10, 1, 10), 0, NULL));
    OK(surefoot_add_box(stage.world, V(13, -0.5f, 0), V(10, 1, 10), 0, NULL));
    OK(surefoot_add_body(stage.world, &body, &stage.human));
    stage.agent = spawn(stage, V(0, 0, 0));
    return stage;
}

void run_test(void (*test)(Stage), const char *name) {
    running = name;
    const Stage stage = make_stage();
    test(stage);
    surefoot_world_destroy(stage.world);
    passed++;
}

bool is_near(SurefootVec3 a, SurefootVec3 b, float distance) {
    return hypotf(hypotf(a.x - b.x, a.z - b.z), a.y - b.y) <= distance;
}

SurefootAgentId spawn(Stage stage, SurefootVec3 position) {
    SurefootAgentId agent;
    OK(surefoot_spawn(stage.world, stage.human, position, &agent));
    return agent;
}

SurefootAgentState state_of(Stage stage) {
    SurefootAgentState state;
    OK(surefoot_read_agent(stage.world, stage.agent, &state));
    return state;
}

SurefootSettings settings_of(Stage stage) {
    SurefootSettings settings;
    OK(surefoot_read_settings(stage.world, stage.agent, &settings));
    return settings;
}

void play(Stage stage, float seconds) {
    for (long step = lroundf(seconds / TICK); step > 0; step--) {
        OK(surefoot_step(stage.world, TICK));
    }
}

void catch_up(Stage stage) {
    bool is_up_to_date = false;
    for (int step = 0; !is_up_to_date; step++) {
        EXPECT(step < PATIENCE);
        play(stage, TICK);
        OK(surefoot_is_up_to_date(stage.world, &is_up_to_date));
    }
}

bool reaches(Stage stage, SurefootVec3 goal) {
    bool is_reachable;
    catch_up(stage);
    OK(surefoot_is_reachable(stage.world, stage.human, V(0, 0, 0), goal, &is_reachable));
    return is_reachable;
}

SurefootEvent await_event(Stage stage, SurefootEventKind kind) {
    for (int step = 0;; step++) {
        SurefootEvent events[16];
        size_t count;
        EXPECT(step < PATIENCE);
        play(stage, TICK);
        OK(surefoot_read_events(stage.world, events, COUNT(events), &count));
        EXPECT(count <= COUNT(events));
        for (size_t i = 0; i < count; i++) {
            if (events[i].kind == kind && events[i].agent.bits == stage.agent.bits) {
                return events[i];
            }
        }
    }
}

int main(void) {
    test_level();
    test_agents();
    test_hosting();
    test_queries();
    test_saving();
    test_refusals();
    test_machines();
    test_moves();
    test_tactics();
    test_reading();
    test_chunks();
    printf("c: %d passed, 0 failed\n", passed);
    return EXIT_SUCCESS;
}
