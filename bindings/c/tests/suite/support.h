// Checks, and the level that most tests play in.

#ifndef SUPPORT_H
#define SUPPORT_H

#include <math.h>
#include <string.h>

#include "surefoot.h"

#define TICK (1.0f / 60.0f)
#define V(x, y, z) ((SurefootVec3){x, y, z})
#define COUNT(array) (sizeof(array) / sizeof *(array))

#define EXPECT(condition) expect(condition, #condition, __FILE__, __LINE__)
#define OK(call) EXPECT((call) == SUREFOOT_RESULT_OK)
#define REFUSED(call, code, words) EXPECT((call) == SUREFOOT_RESULT_##code && strstr(surefoot_last_error(), words))
#define RUN(test) run_test(test, #test)

// Two platforms of 10 m, at x = 0 and x = 13, with a gap of 3 m between them. The agent stands at the origin.
typedef struct {
    SurefootWorld world;
    SurefootBodyId human;
    SurefootAgentId agent;
} Stage;

Stage make_stage(void);
void run_test(void (*test)(Stage), const char *name);
void expect(bool holds, const char *condition, const char *file, int line);

bool is_near(SurefootVec3 a, SurefootVec3 b, float distance);
SurefootAgentId spawn(Stage stage, SurefootVec3 position);
SurefootAgentState state_of(Stage stage);
SurefootSettings settings_of(Stage stage);
bool reaches(Stage stage, SurefootVec3 goal);
void play(Stage stage, float seconds);
// Steps until the navmeshes have caught up with the edits.
void catch_up(Stage stage);
// Steps until the agent has this event, and fails after 20 s.
SurefootEvent await_event(Stage stage, SurefootEventKind kind);

void test_level(void);
void test_agents(void);
void test_hosting(void);
void test_queries(void);
void test_saving(void);
void test_refusals(void);
void test_machines(void);
void test_moves(void);
void test_tactics(void);
void test_reading(void);
void test_chunks(void);

#endif
