/// Tools for the camera, layers and materials. None needs a GPU.
#include "debug/tools/builtin.h"

#include "debug/tools/fields.h"
#include "gfx2d/material.h"
#include "tecs/ecs.h"
#include "tecs/gfx/layer.h"

/// The active camera, or 0.
static tecs_entity find_camera(const tecs_world *world)
{
    tecs_entity lowest = 0;
    const tecs_archetype *archetype = NULL;
    for (uint32_t index = 0; (archetype = tecs_world_archetype_at(world, index)) != NULL; index++) {
        bool is_active = tecs_archetype_has(archetype, TECS_ID(tecs_camera2d)) &&
            tecs_archetype_has(archetype, TECS_ID(tecs_active_camera)) &&
            !tecs_archetype_has(archetype, TECS_ID(tecs_disabled));
        for (uint32_t row = 0; is_active && row < tecs_archetype_count(archetype); row++) {
            tecs_entity entity = tecs_archetype_entities(archetype)[row];
            lowest = lowest == 0 || entity < lowest ? entity : lowest;
        }
    }
    return lowest;
}

static tecs_camera2d camera_of(const tecs_mcp_call *call, tecs_entity entity)
{
    tecs_extent size = tecs_mcp_game_of(call)->target_size;
    return entity != 0 ? *TECS_GET(call->world, entity, tecs_camera2d)
                       : tecs_camera2d_at((float)size.width / 2, (float)size.height / 2);
}

static const tecs_struct *camera_layout(void)
{
    return &tecs_component_describe(TECS_ID(tecs_camera2d))->layout;
}

static tecs_result describe_camera(tecs_mcp_call *call)
{
    if (TECS_ID(tecs_camera2d).id == 0) {
        return tecs_last_result();
    }
    tecs_extent size = tecs_mcp_game_of(call)->target_size;
    tecs_entity entity = find_camera(call->world);
    tecs_camera2d camera = camera_of(call, entity);
    tecs_mcp_put_number(call, call->result, "entity", (double)entity);
    tecs_put_fields(call, call->result, camera_layout(), &camera);
    tecs_mcp_put_number(call, call->result, "width", size.width);
    tecs_mcp_put_number(call, call->result, "height", size.height);
    return TECS_OK;
}

static tecs_result move_camera(tecs_mcp_call *call)
{
    TECS_TRY(describe_camera(call));
    tecs_entity entity = find_camera(call->world);
    tecs_camera2d camera = camera_of(call, entity);
    TECS_TRY(tecs_take_fields(call->arguments, camera_layout(), &camera, NULL));
    if (entity != 0) {
        TECS_TRY(TECS_SET(call->world, entity, tecs_camera2d, camera));
    } else if (TECS_SPAWN(call->world, TECS_VALUE(tecs_camera2d, camera),
                   TECS_DEFAULT(tecs_active_camera), TECS_DEFAULT(tecs_stateless)) == 0) {
        return tecs_last_result();
    }
    TECS_TRY(tecs_commit(call->world));
    return describe_camera(call);
}

static tecs_result put_layer(tecs_mcp_call *call, tecs_json *entry, int32_t layer)
{
    tecs_layer_desc desc;
    TECS_TRY(tecs_layer_describe(layer, &desc));
    tecs_mcp_put_number(call, entry, "layer", layer);
    tecs_put_fields(call, entry, &tecs_layer_desc_layout, &desc);
    return TECS_OK;
}

static tecs_result list_layers(tecs_mcp_call *call)
{
    tecs_json *list = tecs_mcp_put_array(call, call->result, "layers");
    for (int32_t layer = 1; layer <= TECS_MAX_LAYERS; layer++) {
        TECS_TRY(put_layer(call, tecs_mcp_put_object(call, list, NULL), layer));
    }
    return TECS_OK;
}

static tecs_result describe_layer(tecs_mcp_call *call)
{
    return put_layer(call, call->result, (int32_t)tecs_number_argument(call, "layer"));
}

static void put_material(tecs_mcp_call *call, tecs_json *entry, uint32_t id)
{
    tecs_mcp_put_number(call, entry, "id", id);
    tecs_mcp_put_string(call, entry, "name", tecs_material_name(id));
    tecs_mcp_put_boolean(call, entry, "builtin", tecs_material_is_builtin(tecs_material_name(id)));
}

static tecs_result list_materials(tecs_mcp_call *call)
{
    tecs_json *list = tecs_mcp_put_array(call, call->result, "materials");
    for (uint32_t id = 0; id < tecs_material_count(); id++) {
        put_material(call, tecs_mcp_put_object(call, list, NULL), id);
    }
    return TECS_OK;
}

static tecs_result describe_material(tecs_mcp_call *call)
{
    uint32_t id = tecs_material_id(tecs_text_argument(call, "name"));
    if (id == TECS_NO_MATERIAL) {
        return tecs_last_result();
    }
    put_material(call, call->result, id);
    return TECS_OK;
}

// clang-format off
static const tecs_mcp_tool tools[] = {
    {"camera_info", "The active 2D camera and the target's size. entity is 0 for the default view.",
        TECS_NO_ARGUMENTS, describe_camera, .read_only = true},
    {"camera_move", "Changes the active 2D camera, and spawns one if there is none.",
        TECS_SCHEMA("properties": {"x": {"type": "number"}, "y": {"type": "number"},
            "rotation": {"type": "number"}, "zoom": {"type": "number"}}),
        .run = move_camera},
    {"layers_list", "The settings of every layer.", TECS_NO_ARGUMENTS, list_layers,
        .read_only = true},
    {"layers_info", "The settings of one layer.",
        TECS_SCHEMA("required": ["layer"], "properties": {
            "layer": {"type": "integer", "minimum": 1, "maximum": 16}}),
        describe_layer, .read_only = true},
    {"materials_list", "Every 2D material.", TECS_NO_ARGUMENTS, list_materials, .read_only = true},
    {"materials_info", "One 2D material.", TECS_ONLY_A_NAME, describe_material, .read_only = true},
};
// clang-format on

const tecs_tool_set tecs_scene_tools = {tools, TECS_COUNT_OF(tools)};
