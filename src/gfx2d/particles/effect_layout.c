/// Describes the fields of an effect, with their bounds.
#include "gfx2d/particles/effect.h"

#include "scene/describe.h"
#include "tecs/gfx/clip.h"

/// Large enough for any game, and small enough that sums of such numbers stay finite and exact.
#define LARGEST 1e9

#define AMOUNT_FIELD(member, name) TECS_RANGE_FIELD(member, name, 0, LARGEST)
#define NUMBER_FIELD(member, name) TECS_RANGE_FIELD(member, name, -LARGEST, LARGEST)
#define RANGE_FIELD(member, name) TECS_STRUCT_FIELD(member, name, &tecs_range_layout)

static const char *const shapes[] = {
    "point", "line", "rectangle", "rectangleEdge", "disc", "ring", "cone", NULL};
static const char *const distributions[] = {"uniform", "normal", NULL};
static const char *const spaces[] = {"world", "local", NULL};
static const char *const blends[] = {"alpha", "additive", "opaque", NULL};
static const char *const alignments[] = {"fixed", "velocity", NULL};
static const char *const overflows[] = {"replace", "drop", NULL};

#define tecs_described tecs_range
static const tecs_field range_fields[] = {NUMBER_FIELD(min, "min"), NUMBER_FIELD(max, "max")};
const tecs_struct tecs_range_layout = TECS_LAYOUT(tecs_range, "range", range_fields, NULL);
#undef tecs_described

#define tecs_described tecs_tint
static const tecs_field color_fields[] = {
    TECS_UNIT_FIELD(r), TECS_UNIT_FIELD(g), TECS_UNIT_FIELD(b), TECS_UNIT_FIELD(a)};
static const tecs_tint white = {1.0F, 1.0F, 1.0F, 1.0F};
const tecs_struct tecs_color_layout = TECS_LAYOUT(tecs_tint, "color", color_fields, &white);
#undef tecs_described

#define tecs_described tecs_burst
static const tecs_field burst_fields[] = {AMOUNT_FIELD(time, "time"), AMOUNT_FIELD(count, "count")};
const tecs_struct tecs_burst_layout = TECS_LAYOUT(tecs_burst, "burst", burst_fields, NULL);
#undef tecs_described

#define tecs_described tecs_effect_schedule
static const tecs_field schedule_fields[] = {
    AMOUNT_FIELD(rate, "rate"),
    AMOUNT_FIELD(delay, "delay"),
    AMOUNT_FIELD(duration, "duration"),
    TECS_FIELD(looping),
    TECS_FIELD_(
        bursts, "bursts", TECS_TYPE_STRUCT, TECS_MAX_BURSTS, 0, 0, NULL, NULL, &tecs_burst_layout),
};
static const tecs_struct schedule =
    TECS_LAYOUT(tecs_effect_schedule, "schedule", schedule_fields, NULL);
#undef tecs_described

#define tecs_described tecs_effect_spawn
static const tecs_field spawn_fields[] = {
    TECS_ENUM_FIELD(shape, "shape", shapes),
    AMOUNT_FIELD(width, "width"),
    AMOUNT_FIELD(height, "height"),
    NUMBER_FIELD(arc, "arc"),
    NUMBER_FIELD(rotation, "rotation"),
    TECS_ENUM_FIELD(distribution, "distribution", distributions),
    NUMBER_FIELD(direction, "direction"),
    AMOUNT_FIELD(spread, "spread"),
    TECS_FIELD(outward),
    TECS_ENUM_FIELD(space, "space", spaces),
    NUMBER_FIELD(inherit_velocity, "inheritVelocity"),
};
static const tecs_struct spawn = TECS_LAYOUT(tecs_effect_spawn, "spawn", spawn_fields, NULL);
#undef tecs_described

#define tecs_described tecs_effect_initial
static const tecs_field initial_fields[] = {
    RANGE_FIELD(lifetime, "lifetime"),
    RANGE_FIELD(size, "size"),
    RANGE_FIELD(speed, "speed"),
    RANGE_FIELD(rotation, "rotation"),
    RANGE_FIELD(angular_velocity, "angularVelocity"),
    RANGE_FIELD(acceleration_x, "accelerationX"),
    RANGE_FIELD(acceleration_y, "accelerationY"),
    TECS_STRUCT_FIELD(color, "color", &tecs_color_layout),
};
static const tecs_struct initial =
    TECS_LAYOUT(tecs_effect_initial, "initial", initial_fields, NULL);
#undef tecs_described

#define tecs_described tecs_effect_update
static const tecs_field update_fields[] = {
    AMOUNT_FIELD(drag, "drag"),
    NUMBER_FIELD(radial_acceleration, "radialAcceleration"),
    NUMBER_FIELD(tangential_acceleration, "tangentialAcceleration"),
};
static const tecs_struct update = TECS_LAYOUT(tecs_effect_update, "update", update_fields, NULL);
#undef tecs_described

#define tecs_described tecs_effect_render
static const tecs_field render_fields[] = {
    TECS_RANGE_FIELD(layer, "layer", 1, INT32_MAX),
    TECS_ENUM_FIELD(blend, "blend", blends),
    TECS_FIELD(material),
    TECS_RANGE_FIELD(material_param, "materialParam", 0, 1),
    TECS_NAMED_FIELD(sheet, "sheet", &tecs_sheet_names),
    TECS_FIELD(tag),
    NUMBER_FIELD(pivot_x, "pivotX"),
    NUMBER_FIELD(pivot_y, "pivotY"),
    TECS_ENUM_FIELD(alignment, "alignment", alignments),
    NUMBER_FIELD(stretch, "stretch"),
    TECS_RANGE_FIELD(clip, "clip", 0, TECS_MAX_CLIPS),
};
static const tecs_struct render = TECS_LAYOUT(tecs_effect_render, "render", render_fields, NULL);
#undef tecs_described

#define tecs_described tecs_effect_desc
static const tecs_field effect_fields[] = {
    TECS_FIELD(name),
    TECS_RANGE_FIELD(capacity, "capacity", 1, TECS_MAX_PARTICLES),
    TECS_ENUM_FIELD(overflow, "overflow", overflows),
    TECS_STRUCT_FIELD(schedule, "schedule", &schedule),
    TECS_STRUCT_FIELD(spawn, "spawn", &spawn),
    TECS_STRUCT_FIELD(initial, "initial", &initial),
    TECS_STRUCT_FIELD(update, "update", &update),
    TECS_STRUCT_FIELD(render, "render", &render),
};
#undef tecs_described

static const tecs_effect_desc defaults = {
    .capacity = 256,
    .spawn.arc = 6.283185307179586F,
    .initial = {.lifetime = {1.0F, 1.0F}, .size = {1.0F, 1.0F}, .color = {1.0F, 1.0F, 1.0F, 1.0F}},
    .render = {.layer = 1,
        .sprite = {.u1 = 1.0F, .v1 = 1.0F},
        .pivot_x = 0.5F,
        .pivot_y = 0.5F,
        .stretch = 1.0F},
};

const tecs_struct tecs_effect_layout =
    TECS_LAYOUT(tecs_effect_desc, "effect", effect_fields, &defaults);

tecs_effect_desc tecs_effect_defaults(void)
{
    return defaults;
}
