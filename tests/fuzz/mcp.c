/// Answers one MCP request, with its tool run on a small world.
#include "debug/mcp/exchange.h"
#include "fuzz/target.h"
#include "tecs/tecs.h"

static tecs_world *make_world(void)
{
    tecs_world *world = tecs_world_create(NULL);
    fuzz_require(world != NULL && tecs_gfx_install(world) == TECS_OK &&
            tecs_physics_install(world, NULL) == TECS_OK,
        "a world is made");
    tecs_entity parent = TECS_SPAWN(world, TECS_DEFAULT(tecs_sprite), TECS_VALUE(tecs_name, {"a"}));
    TECS_SPAWN(world, TECS_DEFAULT(tecs_camera2d), TECS_VALUE(tecs_child_of, {parent}));
    fuzz_require(tecs_commit(world) == TECS_OK, "the world is filled");
    return world;
}

bool fuzz_read(const uint8_t *bytes, size_t size)
{
    tecs_mcp_exchange exchange = {0};
    tecs_mcp_exchange_open(&exchange, (const char *)bytes, size, NULL);
    if (exchange.status == 0) {
        tecs_debug_clock clock = {0};
        tecs_debug_game game = {.world = make_world(), .clock = &clock};
        tecs_mcp_exchange_run(&exchange, &game);
        fuzz_require(tecs_world_destroy(game.world) == TECS_OK, "the world is destroyed");
    }
    tecs_json *reply =
        tecs_json_parse((const char *)exchange.reply.bytes, exchange.reply.size, NULL);
    fuzz_require(reply != NULL || exchange.reply.size == 0, "a reply is JSON");
    const char *refusal =
        tecs_json_string(tecs_json_get(tecs_json_get(reply, "error"), "message"), NULL);
    bool is_answered = refusal == NULL || tecs_fail(TECS_ERR_FORMAT, "%s", refusal) == TECS_OK;
    tecs_json_free(reply);
    tecs_mcp_exchange_free(&exchange);
    return is_answered;
}
