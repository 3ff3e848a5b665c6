/// An application for one test, in a scratch folder and with its log captured.
#ifndef TECS_TESTS_APP_FIXTURE_H
#define TECS_TESTS_APP_FIXTURE_H

#include "base/scratch.h"
#include "tecs/tecs.h"

#define assert_ok(call) assert_result_ok((call), #call)
#define PUSH(...) assert_ok(tecs_platform_push(&(tecs_platform_event){__VA_ARGS__}))
#define app_test(test) cmocka_unit_test_setup_teardown(test, fixture_enter, fixture_leave)

/// More frames than any test steps.
#define MANY_FRAMES 1000000

extern tecs_app *app;
extern tecs_world *world;
extern tecs_input *input;
extern tecs_window *window;

int fixture_enter(void **state);
int fixture_leave(void **state);

void assert_result_ok(tecs_result result, const char *call);

/// Replaces the application, and sets the variables above.
void create(tecs_app_desc desc);
void start(tecs_app_desc desc);
void start_headless(void);

/// Takes one turn, after which the loop must not have ended.
void step(void);

typedef tecs_result (*tick_fn)(tecs_world *world, double dt, void *user);
void add_system(tecs_phase phase, tick_fn tick, void *user);
void observe(tecs_platform_event_kind kind, tecs_observer_fn run, void *user);

/// What happened, in order: `note` adds a word.
extern char journal[];
void note(const char *word);
/// A system that notes its `user`, and one that notes it and fails with it as the message.
tecs_result noting(tecs_world *own, double dt, void *user);
tecs_result failing(tecs_world *own, double dt, void *user);

/// The latest event of each kind, and how many there were, once `record_events` has been called.
extern tecs_platform_event latest[TECS_EVENT_KIND_COUNT];
extern int seen[TECS_EVENT_KIND_COUNT];
void record_events(void);

/// The log's messages, one a line.
extern char logged[];

#endif
