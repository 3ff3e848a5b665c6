#include "debug/physics_strokes.h"

#include "physics/plugin.h"

enum {
    STATIC_COLOR = 0x7BE495,
    KINEMATIC_COLOR = 0x66B3FF,
    AWAKE_COLOR = 0xFF7AA8
};
enum {
    ASLEEP_COLOR = 0x9AA0B4,
    SENSOR_COLOR = 0xFFD84D,
    ONE_WAY_COLOR = 0x4DF0E0
};
enum {
    JOINT_COLOR = 0xFFFFFF
};

static const double anchor_radius = 2.5;

typedef struct pen {
    const tecs_world *world;
    tecs_strokes *strokes;
    uint32_t color;
    bool out_of_memory;
} pen;

static void stroke(pen *self, tecs_vector from, tecs_vector to, double radius)
{
    tecs_stroke line = {{(float)from.x, (float)from.y}, {(float)to.x, (float)to.y}, (float)radius,
        {(uint8_t)(self->color >> 16), (uint8_t)(self->color >> 8), (uint8_t)self->color, 255}};
    self->out_of_memory |= !tecs_array_push(self->strokes, line);
}

static uint32_t color_of(const tecs_solver_shape *shape)
{
    const tecs_collider *collider = &shape->definition.collider;
    if (collider->is_sensor || collider->one_way) {
        return collider->is_sensor ? SENSOR_COLOR : ONE_WAY_COLOR;
    }
    if (shape->body->definition.kind == TECS_BODY_DYNAMIC) {
        return tecs_solver_state(shape->body).asleep ? ASLEEP_COLOR : AWAKE_COLOR;
    }
    return shape->body->definition.kind == TECS_BODY_STATIC ? STATIC_COLOR : KINEMATIC_COLOR;
}

/// Places the hull where its body is drawn, so that an outline does not run ahead of the sprite.
static bool place(const pen *self, const tecs_solver_body *body, tecs_hull *hull, tecs_vector *turn)
{
    tecs_pose2d pose;
    if (!tecs_is_alive(self->world, body->id) ||
        tecs_drawn_pose(self->world, body->id, &pose) != TECS_OK) {
        return false;
    }
    *turn = tecs_vector_of_angle(pose.rotation);
    tecs_hull_move(hull, *turn, (tecs_vector){pose.x, pose.y});
    return true;
}

static double outline_shape(const tecs_solver_shape *shape, void *user)
{
    pen *self = user;
    tecs_hull hull = tecs_hull_of(&shape->definition);
    tecs_vector turn;
    if (!place(self, shape->body, &hull, &turn)) {
        return 0.0;
    }
    self->color = color_of(shape);
    uint32_t edges = hull.count > 2 ? hull.count : 1;
    for (uint32_t edge = 0; edge < edges; edge++) {
        stroke(self, hull.points[edge], hull.points[(edge + 1) % hull.count], hull.radius);
    }
    // A spoke shows how a circle turns.
    if (hull.count == 1) {
        stroke(self, hull.points[0], tecs_vector_along(hull.points[0], turn, hull.radius), 0.0);
    }
    return 0.0;
}

static void outline_joint(pen *self, const tecs_solver_joint *joint)
{
    const tecs_joint *definition = &joint->definition;
    tecs_hull a =
        tecs_hull_of_circle((tecs_vector){definition->anchor_a_x, definition->anchor_a_y}, 0.0);
    tecs_hull b =
        tecs_hull_of_circle((tecs_vector){definition->anchor_b_x, definition->anchor_b_y}, 0.0);
    tecs_vector turn;
    if (place(self, joint->a, &a, &turn) && place(self, joint->b, &b, &turn)) {
        self->color = JOINT_COLOR;
        stroke(self, a.points[0], b.points[0], 0.0);
        stroke(self, a.points[0], a.points[0], anchor_radius);
        stroke(self, b.points[0], b.points[0], anchor_radius);
    }
}

tecs_result tecs_physics_list_strokes(tecs_world *world, tecs_bounds area, tecs_strokes *strokes)
{
    const tecs_physics *physics = tecs_physics_find(world);
    if (physics == NULL) {
        return TECS_OK;
    }
    pen self = {.world = world, .strokes = strokes};
    tecs_box box = {{area.left, area.top}, {area.right, area.bottom}};
    tecs_solver_visit_box(physics->solver, box, outline_shape, &self);
    uint32_t cursor = 0;
    for (tecs_solver_joint *joint;
         (joint = tecs_solver_next_joint(physics->solver, &cursor)) != NULL;) {
        outline_joint(&self, joint);
    }
    return self.out_of_memory ? TECS_ERR_MEMORY : TECS_OK;
}
