/// Sets up and inspects the application under test.
#include "app/fixture.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    TEXT_CAPACITY = 1 << 16,
    EVENT_TEXT_CAPACITY = 256,
};

tecs_app *app;
tecs_world *world;
tecs_input *input;
tecs_window *window;
char journal[TEXT_CAPACITY];
char logged[TEXT_CAPACITY];
tecs_platform_event latest[TECS_EVENT_KIND_COUNT];
int seen[TECS_EVENT_KIND_COUNT];

static void append(char *text, const char *word, const char *separator)
{
    size_t length = strlen(text);
    (void)snprintf(
        text + length, TEXT_CAPACITY - length, "%s%s", length > 0 ? separator : "", word);
}

static void capture(tecs_log_level level, const char *logger, const char *message, void *user)
{
    (void)level;
    (void)logger;
    (void)user;
    append(logged, message, "\n");
}

int fixture_enter(void **state)
{
    journal[0] = '\0';
    logged[0] = '\0';
    memset(seen, 0, sizeof seen);
    tecs_log_set_sink(capture, NULL);
    (void)tecs_log_set_level(TECS_LOG_INFO);
    char folder[PATH_MAX];
    if (scratch_enter(state) != 0 || getcwd(folder, sizeof folder) == NULL) {
        return -1;
    }
    return setenv("XDG_DATA_HOME", folder, 1);
}

int fixture_leave(void **state)
{
    tecs_result result = tecs_app_destroy(app);
    app = NULL;
    return (int)result | scratch_leave(state);
}

void assert_result_ok(tecs_result result, const char *call)
{
    if (result != TECS_OK) {
        fail_msg("%s: %s", call, tecs_last_error());
    }
}

void create(tecs_app_desc desc)
{
    assert_ok(tecs_app_destroy(app));
    app = tecs_app_create(&desc);
    assert_ok(app != NULL ? TECS_OK : tecs_last_result());
    world = tecs_app_world(app);
    input = tecs_app_input(app);
    window = tecs_app_window(app);
}

void start(tecs_app_desc desc)
{
    create(desc);
    assert_ok(tecs_app_start(app));
}

void start_headless(void)
{
    start((tecs_app_desc){.headless = true, .max_frames = MANY_FRAMES});
}

void step(void)
{
    if (!tecs_app_step(app)) {
        fail_msg("the loop ended; the log has:\n%s", logged);
    }
}

void add_system(tecs_phase phase, tick_fn tick, void *user)
{
    assert_ok(
        tecs_system_add(world, &(tecs_system_desc){.phase = phase, .tick = tick, .user = user}));
}

void observe(tecs_platform_event_kind kind, tecs_observer_fn run, void *user)
{
    assert_ok(tecs_observe(world,
        &(tecs_observer_desc){.event = tecs_platform_event_type(kind), .run = run, .user = user}));
}

void note(const char *word)
{
    append(journal, word, " ");
}

tecs_result noting(tecs_world *own, double dt, void *user)
{
    (void)own;
    (void)dt;
    note(user);
    return TECS_OK;
}

tecs_result failing(tecs_world *own, double dt, void *user)
{
    (void)noting(own, dt, user);
    return tecs_fail(TECS_ERR_CALLBACK, "%s", (const char *)user);
}

static tecs_result record(tecs_world *own, const void *payload, void *user)
{
    static char texts[TECS_EVENT_KIND_COUNT][EVENT_TEXT_CAPACITY];

    (void)own;
    (void)user;
    const tecs_platform_event *event = payload;
    seen[event->kind]++;
    latest[event->kind] = *event;
    if (event->text != NULL) {
        (void)snprintf(texts[event->kind], EVENT_TEXT_CAPACITY, "%s", event->text);
        latest[event->kind].text = texts[event->kind];
    }
    return TECS_OK;
}

void record_events(void)
{
    for (int kind = 0; kind < TECS_EVENT_KIND_COUNT; kind++) {
        observe((tecs_platform_event_kind)kind, record, NULL);
    }
}
