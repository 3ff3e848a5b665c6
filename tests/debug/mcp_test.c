/// The debug server in a game that has no Lua.
#include "app/fixture.h"

#include "base/packaged.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    CAPACITY = 4096,
    PERMISSIONS = 0777,
    ONLY_THE_USER = 0600,
};

static const char *const moods[] = {"calm", "angry", NULL};

typedef struct Sample {
    uint64_t seed;
    int8_t steps[2];
    uint32_t mood;
    const char *label;
} Sample;
TECS_COMPONENT(Sample, TECS_FIELD(seed), TECS_ARRAY_FIELD(steps),
    TECS_ENUM_FIELD(mood, "mood", moods), TECS_FIELD(label));

/// The whole response, valid until the next call. Without an application it polls `own`.
static const char *call_on(tecs_world *own, const char *tool, const char *arguments)
{
    static char text[CAPACITY];
    char body[CAPACITY / 2];
    (void)snprintf(body, sizeof body,
        "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/call\","
        "\"params\":{\"name\":\"%s\",\"arguments\":%s}}",
        tool, arguments);
    (void)snprintf(text, sizeof text,
        "POST /mcp HTTP/1.0\r\nHost: localhost\r\nAuthorization: Bearer %s\r\n"
        "Content-Length: %zu\r\n\r\n%s",
        tecs_mcp_token(), strlen(body), body);
    tecs_connection *connection = tecs_net_connect("127.0.0.1", tecs_mcp_port(), TECS_NO_TIMEOUT);
    assert_ok(tecs_connection_write(connection, text, strlen(text)));
    size_t size = 0;
    for (size_t count = 1; count > 0; size += count) {
        while (tecs_connection_wait(connection, 1) != TECS_OK) {
            own != NULL ? tecs_mcp_poll(own) : step();
        }
        assert_ok(tecs_connection_read(connection, text + size, sizeof text - 1 - size, &count));
    }
    tecs_connection_destroy(connection);
    text[size] = '\0';
    return text;
}

static const char *call(const char *tool, const char *arguments)
{
    return call_on(NULL, tool, arguments);
}

static void start_listening(void)
{
    start((tecs_app_desc){.headless = true, .mcp_port = TECS_MCP_ANY_PORT});
}

static void any_described_component_can_be_edited(void **state)
{
    (void)state;
    start_listening();
    tecs_entity entity = TECS_SPAWN(world, TECS_VALUE(Sample, {UINT64_MAX, {1, 2}, 0, "old"}));
    step();
    assert_contains(call("modify",
                        "{\"entity\":1,\"component\":\"Sample\","
                        "\"values\":{\"mood\":\"angry\",\"steps\":[-7],\"label\":\"new\"}}"),
        "{\"seed\":\"18446744073709551615\",\"steps\":[-7,2],\"mood\":\"angry\",\"label\":"
        "\"new\"}");
    assert_string_equal(TECS_GET(world, entity, Sample)->label, "new");
    assert_contains(call("spawn", "{\"components\":{\"Sample\":{\"steps\":[128]}}}"),
        "Sample.steps: 128 is not a whole number that fits");
    assert_contains(call("run_lua", "{\"code\":\"1\"}"), "written in C");
}

static void a_profile_has_the_systems_that_ran(void **state)
{
    (void)state;
    start_listening();
    assert_contains(
        call("profile_start", "{\"zone\":\"PostUpdate:tecs.Play\"}"), "\"started\":true");
    step();
    assert_contains(call("profile_stop", "{}"), "\"stacks\":\"PostUpdate:tecs.PlaySounds ");
}

static tecs_result count_turns(tecs_mcp_call *request)
{
    request->again = request->turn < 2;
    tecs_mcp_put_number(request, request->result, "turn", request->turn);
    return TECS_OK;
}

static void a_loop_of_ones_own_polls_and_hides_tools(void **state)
{
    static const char owner = 0;
    (void)state;
    tecs_world *own = tecs_world_create(NULL);
    assert_ok(tecs_mcp_listen(TECS_MCP_ANY_PORT));
    assert_ok(
        tecs_mcp_register(&(tecs_mcp_tool){.name = "ping", .run = count_turns, .owner = &owner}));
    assert_contains(call_on(own, "ping", "{}"), "{\"turn\":2}");
    tecs_mcp_unregister(&owner, NULL);
    assert_contains(call_on(own, "ping", "{}"), "\"pong\":true");
    assert_contains(call_on(own, "clock_pause", "{}"), "a loop of its own");

    char path[CAPACITY];
    struct stat status;
    (void)snprintf(
        path, sizeof path, "%s/.cache/tecs/mcp-%d.token", getenv("HOME"), tecs_mcp_port());
    assert_int_equal(stat(path, &status), 0);
    assert_int_equal(status.st_mode & PERMISSIONS, ONLY_THE_USER);
    tecs_mcp_close();
    assert_ok(tecs_world_destroy(own));
    tecs_io_shutdown();
}

/// Last, since it cannot be undone.
static void a_packaged_game_starts_but_never_listens(void **state)
{
    (void)state;
    tecs_mark_packaged();
    start_listening();
    assert_int_equal(tecs_mcp_port(), 0);
    assert_int_equal(tecs_mcp_listen(TECS_MCP_ANY_PORT), TECS_ERR_STATE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        app_test(any_described_component_can_be_edited),
        app_test(a_profile_has_the_systems_that_ran),
        app_test(a_loop_of_ones_own_polls_and_hides_tools),
        app_test(a_packaged_game_starts_but_never_listens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
