#include "ecs/components/builtin_types.h"

#include "tecs/ecs/builtins.h"

#define LAYOUT(Type, fields, defaults)                                              \
    {                                                                               \
        NULL, sizeof(Type), _Alignof(Type), fields, TECS_COUNT_OF(fields), defaults \
    }

#define tecs_described tecs_name
static const tecs_field text_fields[] = {TECS_FIELD(value)};
#undef tecs_described

#define tecs_described tecs_transform2d
static const tecs_field transform_fields[] = {
    TECS_FINITE_FIELD(x, "x"),
    TECS_FINITE_FIELD(y, "y"),
    TECS_FINITE_FIELD(z, "z"),
    TECS_RANGE_FIELD(layer, "layer", 1, INT32_MAX),
    TECS_FINITE_FIELD(rotation, "rotation"),
    TECS_FINITE_FIELD(scale_x, "scaleX"),
    TECS_FINITE_FIELD(scale_y, "scaleY"),
};
#undef tecs_described

#define tecs_described tecs_relative_transform2d
static const tecs_field relative_transform_fields[] = {
    TECS_FINITE_FIELD(x, "x"),
    TECS_FINITE_FIELD(y, "y"),
    TECS_FINITE_FIELD(z, "z"),
    TECS_FINITE_FIELD(rotation, "rotation"),
    TECS_FINITE_FIELD(scale_x, "scaleX"),
    TECS_FINITE_FIELD(scale_y, "scaleY"),
    TECS_FINITE_FIELD(origin_x, "originX"),
    TECS_FINITE_FIELD(origin_y, "originY"),
};
#undef tecs_described

#define tecs_described tecs_ttl
static const tecs_field ttl_fields[] = {
    TECS_FIELD(remaining),
    TECS_FIELD_AS(starting_time, "startingTime"),
};
#undef tecs_described

static const tecs_name empty_text = {""};
static const tecs_transform2d default_transform = {.layer = 1, .scale_x = 1, .scale_y = 1};
static const tecs_relative_transform2d default_relative_transform = {.scale_x = 1, .scale_y = 1};

enum {
    TRANSFORM_ID = 8
};
static const tecs_value needs_transform[] = {{.component = {.id = TRANSFORM_ID}}};

static tecs_result validate_ttl(const void *value, void *user)
{
    (void)user;
    const tecs_ttl *ttl = value;
    if (ttl->remaining > 0 && ttl->starting_time >= ttl->remaining &&
        ttl->starting_time <= DBL_MAX) {
        return TECS_OK;
    }
    return tecs_fail(TECS_ERR_ARGUMENT,
        "TTL: remaining is %g and startingTime is %g; use finite times with "
        "startingTime >= remaining > 0",
        ttl->remaining, ttl->starting_time);
}

const tecs_builtin_type tecs_builtin_types[] = {
    {.desc = {.name = "Name",
         .layout = LAYOUT(tecs_name, text_fields, &empty_text),
         .scalar = true}},
    {
        .desc = {.name = "Key",
            .layout = LAYOUT(tecs_entity_key, text_fields, &empty_text),
            .scalar = true},
        .traits = TECS_TRAIT_KEY,
    },
    {.desc = {.name = "Disabled"}},
    {.desc = {.name = "Paused"}},
    {.desc = {.name = "Stateless"}, .traits = TECS_TRAIT_STATE},
    {.desc = {.name = "Transient"}},
    {.desc =
            {
                .name = "ChildOf",
                .relationship = true,
                .edges = {.exclusive = true,
                    .sparse = true,
                    .reverse_index = true,
                    .cascade_delete = true},
            }},
    {.desc =
            {
                .name = "Transform2D",
                .layout = LAYOUT(tecs_transform2d, transform_fields, &default_transform),
            }},
    {.desc =
            {
                .name = "RelativeTransform2D",
                .layout = LAYOUT(tecs_relative_transform2d, relative_transform_fields,
                    &default_relative_transform),
                .requirements = needs_transform,
                .requirement_count = TECS_COUNT_OF(needs_transform),
            }},
    {.desc =
            {
                .name = "TTL",
                .layout = LAYOUT(tecs_ttl, ttl_fields, NULL),
                .hooks = {.validate = validate_ttl},
            }},
};

const uint32_t tecs_builtin_type_count = TECS_COUNT_OF(tecs_builtin_types);
