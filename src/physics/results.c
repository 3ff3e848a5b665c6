/// Describes what the calls return, for Lua and for tools.
#include "scene/describe.h"
#include "tecs/physics.h"

#define tecs_described tecs_ray_hit
static const tecs_field hit_fields[] = {TECS_ENTITY_FIELD(entity), TECS_FIELD(x), TECS_FIELD(y),
    TECS_FIELD_AS(normal_x, "normalX"), TECS_FIELD_AS(normal_y, "normalY"), TECS_FIELD(fraction)};
const tecs_struct tecs_ray_hit_layout = TECS_LAYOUT(tecs_ray_hit, "ray hit", hit_fields, NULL);
#undef tecs_described

#define tecs_described tecs_slide
static const tecs_field slide_fields[] = {TECS_FIELD(vx), TECS_FIELD(vy),
    TECS_FIELD_AS(on_floor, "onFloor"), TECS_FIELD_AS(on_wall, "onWall"),
    TECS_FIELD_AS(on_ceiling, "onCeiling"), TECS_FIELD_AS(normal_x, "normalX"),
    TECS_FIELD_AS(normal_y, "normalY"), TECS_ENTITY_FIELD(floor), TECS_ENTITY_FIELD(wall)};
const tecs_struct tecs_slide_layout = TECS_LAYOUT(tecs_slide, "slide", slide_fields, NULL);
#undef tecs_described

#define tecs_described tecs_physics_info
static const tecs_field info_fields[] = {TECS_FIELD(installed),
    TECS_STRUCT_FIELD(options, "options", &tecs_physics_desc_layout), TECS_FIELD(bodies),
    TECS_FIELD_AS(awake_bodies, "awakeBodies"), TECS_FIELD(colliders), TECS_FIELD(joints),
    TECS_FIELD(contacts)};
const tecs_struct tecs_physics_info_layout =
    TECS_LAYOUT(tecs_physics_info, "physics info", info_fields, NULL);
#undef tecs_described
