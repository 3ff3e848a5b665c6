/// Moves a character along floors and walls. It keeps no state: each call feels for the floor anew.
#include "physics/walker.h"
#include "scene/describe.h"

typedef tecs_slide_desc tecs_described;

enum {
    MOST_SLIDES = 6
};

static const tecs_slide_desc defaults = {4.0F, 0.8F, false};
static const tecs_field option_fields[] = {
    TECS_RANGE_FIELD(snap, "snap", 0, TECS_PHYSICS_MAX_SIZE),
    TECS_RANGE_FIELD(max_slope, "maxSlope", 0, 1.5708),
    TECS_FIELD_AS(drop_through, "dropThrough"),
};
const tecs_struct tecs_slide_desc_layout =
    TECS_LAYOUT(tecs_slide_desc, "moveAndSlide options", option_fields, &defaults);

/// A floor this near, in pixels, is being stood on.
static const double standing_gap = 4.0 * TECS_SKIN;

typedef struct move {
    tecs_walker walker;
    double least_rise; ///< Of a floor's normal.
    tecs_vector velocity;
    tecs_vector motion; ///< What is left to do.
    bool grounded;      ///< It started on a floor or has landed, and is not going up.
    tecs_slide result;
} move;

static bool is_floor(const move *self, tecs_bump bump)
{
    return bump.shape != NULL && -bump.impact.normal.y >= self->least_rise;
}

static tecs_vector without(tecs_vector vector, tecs_vector normal)
{
    return tecs_vector_along(vector, normal, -fmin(0.0, tecs_vector_dot(vector, normal)));
}

/// The same way across, at the floor's slope.
static tecs_vector along_floor(double across, tecs_vector normal)
{
    return (tecs_vector){across, -across * normal.x / normal.y};
}

static void note_normal(move *self, tecs_vector normal)
{
    self->result.normal_x = (float)normal.x + 0.0F;
    self->result.normal_y = (float)normal.y + 0.0F;
}

static void meet_floor(move *self, tecs_vector normal)
{
    // Gravity is spent on the floor, and does not drag the character down a slope.
    self->grounded |= self->velocity.y >= 0.0;
    if (self->grounded) {
        self->velocity.y = 0.0;
    }
    self->motion = along_floor(self->motion.x, normal);
}

static void meet_wall(move *self, tecs_bump bump)
{
    tecs_vector normal = bump.impact.normal;
    if (normal.y >= self->least_rise) {
        self->result.on_ceiling = true;
    } else {
        self->result.on_wall = true;
        self->result.wall = bump.shape->id;
    }
    if (self->grounded) {
        self->velocity.x = 0.0;
        self->motion = (tecs_vector){0.0, 0.0};
        return;
    }
    // Pushing against a steep slope must not climb it.
    tecs_vector slid = without(self->motion, normal);
    if (slid.y < fmin(self->motion.y, 0.0) && normal.x != 0.0) {
        self->motion = (tecs_vector){-self->motion.y * normal.y / normal.x, self->motion.y};
        self->velocity.x = 0.0;
    } else {
        self->motion = slid;
        self->velocity = without(self->velocity, normal);
    }
}

static void slide_along(move *self)
{
    for (int turn = 0; turn < MOST_SLIDES && tecs_vector_length(self->motion) > 1e-6; turn++) {
        tecs_bump bump = tecs_walker_cast(&self->walker, self->motion);
        tecs_walker_advance(&self->walker, self->motion, bump);
        if (bump.shape == NULL) {
            return;
        }
        self->motion = tecs_vector_scale(self->motion, 1.0 - bump.impact.fraction);
        note_normal(self, bump.impact.normal);
        if (is_floor(self, bump)) {
            meet_floor(self, bump.impact.normal);
        } else {
            meet_wall(self, bump);
        }
    }
}

/// Comes down on a floor that is within `depth`. The bump has no shape if there is none.
static tecs_bump settle(move *self, double depth)
{
    tecs_vector down = {0.0, depth};
    tecs_bump bump = tecs_walker_cast(&self->walker, down);
    if (is_floor(self, bump)) {
        tecs_walker_advance(&self->walker, down, bump);
        return bump;
    }
    // At the foot of a steep slope that slope is met first, with the floor just under it.
    if (bump.shape != NULL && bump.impact.fraction * depth < standing_gap) {
        tecs_walker aside = self->walker;
        tecs_walker_shift(&aside, (tecs_vector){copysign(standing_gap, bump.impact.normal.x), 0.0});
        bump = tecs_walker_cast(&aside, (tecs_vector){0.0, standing_gap});
    }
    return is_floor(self, bump) ? bump : (tecs_bump){0};
}

/// How far the floor takes a point on it in this step.
static tecs_vector ride_of(const tecs_solver_body *floor, tecs_vector point, double dt)
{
    tecs_body_state state = tecs_solver_state(floor);
    tecs_vector arm = tecs_vector_subtract(point, state.origin);
    tecs_vector turned = tecs_vector_turn(arm, tecs_vector_of_angle(state.omega * dt));
    return tecs_vector_along(tecs_vector_subtract(turned, arm), state.velocity, dt);
}

/// Comes down on a dynamic floor within `depth` that is sinking, and so has left it behind.
static tecs_bump catch_up(move *self, double depth)
{
    move trial = *self;
    tecs_bump floor = settle(&trial, depth);
    if (floor.shape == NULL || floor.shape->body->definition.kind != TECS_BODY_DYNAMIC ||
        ride_of(floor.shape->body, trial.walker.origin, self->walker.dt).y <= 0.0) {
        return (tecs_bump){0};
    }
    self->walker = trial.walker;
    return floor;
}

static void walk(move *self, double snap_depth)
{
    tecs_walker_escape(&self->walker);
    double fall = self->velocity.y;
    tecs_bump floor = fall >= 0.0 ? settle(self, standing_gap) : (tecs_bump){0};
    if (floor.shape == NULL && fall >= 0.0 && snap_depth > 0.0) {
        floor = catch_up(self, snap_depth);
    }
    if (floor.shape != NULL) {
        meet_floor(self, floor.impact.normal);
    }
    double height = self->walker.origin.y;
    slide_along(self);
    if (!self->grounded) {
        return;
    }
    // Going over a crest, it has to come down by as much as it has just climbed, too.
    double climbed = snap_depth > 0.0 ? fmax(0.0, height - self->walker.origin.y) : 0.0;
    floor = settle(self, standing_gap + snap_depth + climbed);
    if (floor.shape != NULL) {
        self->result.on_floor = true;
        self->result.floor = floor.shape->id;
        note_normal(self, floor.impact.normal);
    }
}

static tecs_result check_character(tecs_world *world, tecs_entity entity, float vx, float vy,
    const tecs_slide_desc *desc, const tecs_slide *slide)
{
    const double velocity[] = {vx, vy};
    TECS_TRY(tecs_physics_check_numbers("moveAndSlide", velocity, 2, TECS_PHYSICS_MAX_SPEED));
    TECS_TRY(tecs_struct_check(&tecs_slide_desc_layout, desc));
    if (slide == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "moveAndSlide needs a place for its result");
    }
    const tecs_body *body = TECS_GET(world, entity, tecs_body);
    if (body != NULL &&
        (body->kind != TECS_BODY_KINEMATIC || !TECS_HAS(world, entity, tecs_collider))) {
        return tecs_fail(TECS_ERR_ARGUMENT,
            "moveAndSlide: entity %llu needs a kinematic Body and a Collider of its own",
            (unsigned long long)entity);
    }
    return TECS_OK;
}

/// Null unless the entity is a live kinematic body with a shape of its own.
static const tecs_solver_shape *character_shape(const tecs_physics *physics, tecs_entity entity)
{
    const tecs_solver_shape *shape = tecs_solver_find_shape(physics->solver, entity);
    if (shape == NULL || shape->body->id != entity) {
        return NULL;
    }
    // One that has just been resumed is still static, until the step in which it is to move.
    bool resumes = shape->body->paused && TECS_HAS(physics->world, entity, tecs_body) &&
        !TECS_HAS(physics->world, entity, tecs_paused);
    return resumes || shape->body->definition.kind == TECS_BODY_KINEMATIC ? shape : NULL;
}

tecs_result tecs_physics_move_and_slide(tecs_world *world, tecs_entity entity, float vx, float vy,
    const tecs_slide_desc *desc, tecs_slide *slide)
{
    tecs_physics *physics = tecs_physics_require(world, "moveAndSlide");
    if (physics == NULL) {
        return TECS_ERR_STATE;
    }
    desc = desc != NULL ? desc : &defaults;
    TECS_TRY(check_character(world, entity, vx, vy, desc, slide));
    *slide = (tecs_slide){0};
    const tecs_solver_shape *shape = character_shape(physics, entity);
    if (shape == NULL || !tecs_is_alive(world, entity)) {
        return TECS_OK;
    }
    double dt = tecs_world_fixed_timing(world).timestep;
    double slope = fmin(desc->max_slope, 1.5) + 1e-4;
    move self = {
        .walker = {.physics = physics,
            .shape = shape,
            .drop_through = desc->drop_through,
            .dt = dt},
        .least_rise = cos(slope),
        .velocity = {vx, vy},
        .motion = {vx * dt, vy * dt},
    };
    // However fast it runs, a floor no steeper than the limit is not lost.
    double descent = fabs(self.motion.x) * tan(slope);
    double snap_depth = desc->snap > 0.0F ? fmax(desc->snap, descent) : 0.0;
    tecs_hull hull = tecs_hull_of(&shape->definition);
    tecs_box size = tecs_hull_bounds(&hull, 0.0);
    double room_to_escape = tecs_vector_length(tecs_vector_subtract(size.high, size.low)) / 2.0;
    double reach = tecs_vector_length(self.motion) + descent + snap_depth + room_to_escape + 1.0;

    tecs_body_state start = tecs_physics_edited_state(physics, shape->body);
    TECS_TRY(tecs_walker_start(&self.walker, start.origin, start.angle, reach));
    walk(&self, snap_depth);
    self.result.vx = (float)self.velocity.x;
    self.result.vy = (float)self.velocity.y;
    TECS_TRY(tecs_physics_queue(physics,
        &(tecs_action){
            TECS_ACTION_SLIDE, entity, self.result.floor, self.walker.origin, start.origin}));
    *slide = self.result;
    return TECS_OK;
}

tecs_result tecs_physics_carry(tecs_physics *physics, const tecs_action *slide, double dt)
{
    const tecs_solver_shape *shape = character_shape(physics, slide->entity);
    const tecs_solver_shape *floor = tecs_solver_find_shape(physics->solver, slide->floor);
    if (shape == NULL || !shape->body->driven) {
        return TECS_OK;
    }
    tecs_body_state state = tecs_solver_state(shape->body);
    move self = {.walker = {.physics = physics, .shape = shape, .dt = dt, .origin = slide->value}};
    if (floor != NULL && floor->body->definition.kind != TECS_BODY_STATIC) {
        tecs_hull hull = tecs_hull_of(&shape->definition);
        tecs_vector feet = {slide->value.x, slide->value.y + tecs_hull_bounds(&hull, 0.0).high.y};
        self.walker.ignored = floor->body;
        self.least_rise = cos((double)defaults.max_slope);
        self.motion = ride_of(floor->body, feet, dt);
        // Nothing can stop a kinematic body, so going down with a dynamic floor would force that
        // on at its present speed. The next slide comes down on it instead.
        if (floor->body->definition.kind == TECS_BODY_DYNAMIC) {
            self.motion.y = fmin(self.motion.y, 0.0);
        }
        double reach = 2.0 * tecs_vector_length(self.motion) + 1.0;
        TECS_TRY(tecs_walker_start(&self.walker, slide->value, state.angle, reach));
        slide_along(&self);
    }
    tecs_physics_drive(
        physics, shape->body, self.walker.origin, state.angle + state.omega * dt, dt);
    return TECS_OK;
}
