/// What only C can do to physics: write wild values, damage its saved data, and starve it of
/// memory. The tests of its behaviour are in tests/lua.
#include "ecs/support.h"
#include "tecs/ecs.h"
#include "tecs/log.h"
#include "tecs/physics.h"

#include <math.h>
#include <string.h>

enum {
    BODY_COUNT = 12
};

typedef struct scene {
    tecs_entity bodies[BODY_COUNT];
    tecs_entity joints[4];
} scene;

static void step(int count)
{
    for (int index = 0; index < count; index++) {
        assert_ok(tecs_world_update(world, 1.0 / 60.0));
    }
}

static tecs_shape nth_shape(uint32_t index)
{
    const tecs_point corners[] = {
        {-8, -3}, {-3, -8}, {3, -8}, {8, -3}, {8, 3}, {3, 8}, {-3, 8}, {-8, 3}};
    const tecs_shape shapes[] = {tecs_shape_box(8, 8), tecs_shape_circle(8),
        tecs_shape_capsule(5, 8), tecs_shape_polygon(corners, 8),
        tecs_shape_segment(corners[0], corners[4])};
    return shapes[index % TECS_COUNT_OF(shapes)];
}

static tecs_entity add(float x, float y, tecs_body_kind kind, tecs_shape shape)
{
    tecs_entity entity = TECS_SPAWN(world, TECS_VALUE(tecs_transform2d, tecs_transform2d_at(x, y)));
    tecs_body body = tecs_body_of(kind);
    body.sleep_enabled = false;
    assert_ok(tecs_physics_attach(world, entity, &body, &shape));
    return entity;
}

static scene make_scene(float spacing)
{
    scene made = {0};
    replace_world((tecs_world_desc){0});
    assert_ok(tecs_physics_install(world, NULL));
    made.bodies[0] = add(0, 28, TECS_BODY_STATIC, tecs_shape_box(1000, 20));
    for (uint32_t index = 1; index < BODY_COUNT; index++) {
        made.bodies[index] = add(spacing * (float)index, 0, TECS_BODY_DYNAMIC, nth_shape(index));
    }
    for (uint32_t kind = 0; kind < TECS_COUNT_OF(made.joints); kind++) {
        tecs_joint joint = tecs_joint_of((tecs_joint_kind)kind);
        joint.anchor_a_x = spacing;
        made.joints[kind] = tecs_spawn(world, NULL, 0);
        assert_ok(tecs_physics_attach_joint(
            world, made.joints[kind], made.bodies[kind + 1], made.bodies[kind + 2], &joint));
    }
    return made;
}

static uint32_t pick(uint64_t *seed, size_t count)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*seed >> 33) % count);
}

static float wild_number(uint64_t *seed)
{
    static const float numbers[] = {NAN, INFINITY, -INFINITY, FLT_MAX, -FLT_MAX, FLT_MIN, 0.0F,
        0.0F, 0.01F, 0.02F, 1.0F, 1.0F, -1.0F, 2.0F, 3.0F, 4.0F, 10.0F, 1e3F, 1e6F, -1e6F, 1e8F,
        1e9F};
    return numbers[pick(seed, TECS_COUNT_OF(numbers))];
}

static void scribble(tecs_entity entity, tecs_component type, uint64_t *seed)
{
    const tecs_struct *layout = &tecs_component_describe(type)->layout;
    const tecs_field *field = &layout->fields[pick(seed, layout->field_count)];
    char *value = tecs_get_mut(world, entity, type);
    if (value == NULL) {
        return;
    }
    float number = wild_number(seed);
    uint32_t whole = pick(seed, 6);
    if (field->type == TECS_TYPE_BOOL) {
        value[field->offset] = (char)(whole % 2);
    } else if (field->type == TECS_TYPE_FLOAT) {
        size_t element = pick(seed, field->count > 0 ? field->count : 1);
        memcpy(value + field->offset + element * sizeof number, &number, sizeof number);
    } else {
        memcpy(value + field->offset, &whole, sizeof whole);
    }
}

/// Any of these may be refused.
static void call_wildly(tecs_entity body, uint64_t *seed)
{
    float x = wild_number(seed);
    float y = wild_number(seed);
    tecs_point point = {y, wild_number(seed)};
    tecs_ray_hit hit;
    tecs_slide slide;
    switch (pick(seed, 8)) {
    case 0:
        (void)tecs_physics_apply_impulse_at(world, body, x, y, point);
        break;
    case 1:
        (void)tecs_physics_apply_force_at(world, body, x, y, point);
        break;
    case 2:
        (void)tecs_physics_teleport(world, body, x, y, &point.y);
        break;
    case 3:
        (void)tecs_physics_raycast(world, (tecs_point){x, y}, point, NULL, &hit);
        break;
    default:
        (void)tecs_physics_move_and_slide(world, body, x, y, NULL, &slide);
        break;
    }
}

TEST(no_value_reaches_an_assertion)
{
    const tecs_component types[] = {TECS_ID(tecs_body), TECS_ID(tecs_collider),
        TECS_ID(tecs_collider), TECS_ID(tecs_collider_points), TECS_ID(tecs_transform2d),
        TECS_ID(tecs_motion)};
    tecs_logger *logger = tecs_logger_get("tecs.physics");
    assert_ok(tecs_logger_set_level(logger, TECS_LOG_CRITICAL));
    for (uint64_t round = 0; round < 300; round++) {
        uint64_t seed = round;
        // With no spacing every shape starts on the same spot.
        scene played = make_scene(round % 2 == 0 ? 0.0F : 17.0F);
        for (int turn = 0; turn < 40; turn++) {
            step(1);
            tecs_entity body = played.bodies[pick(&seed, BODY_COUNT)];
            tecs_motion motion = tecs_physics_velocity(world, body);
            assert_true(isfinite(motion.vx + motion.vy + motion.omega));
            assert_true(!tecs_physics_has_body(world, body) ||
                isfinite(TECS_GET(world, body, tecs_transform2d)->x));
            scribble(body, types[pick(&seed, TECS_COUNT_OF(types))], &seed);
            scribble(played.joints[pick(&seed, 4)], TECS_ID(tecs_joint), &seed);
            call_wildly(body, &seed);
        }
    }
    assert_ok(tecs_logger_set_level(logger, TECS_LOG_INFO));
}

TEST(a_wild_value_is_named_and_can_be_mended)
{
    scene played = make_scene(40.0F);
    capture_log();
    step(1);
    TECS_GET_MUT(world, played.bodies[6], tecs_collider)->radius = NAN;
    step(1);
    assert_contains(take_journal(), "radius");
    step(2);
    assert_journal("");
    assert_int_equal(tecs_physics_get_info(world).colliders, BODY_COUNT - 1);
    TECS_GET_MUT(world, played.bodies[6], tecs_collider)->radius = 4.0F;
    step(1);
    assert_int_equal(tecs_physics_get_info(world).colliders, BODY_COUNT);
}

TEST(shapes_in_one_place_part)
{
    tecs_physics_desc weightless = {{0.0F, 0.0F}, 1, 10};
    for (uint32_t pair = 0; pair < 16; pair++) {
        replace_world((tecs_world_desc){0});
        assert_ok(tecs_physics_install(world, &weightless));
        tecs_entity first = add(0, 0, TECS_BODY_STATIC, nth_shape(pair / 4));
        tecs_entity second = add(0, 0, TECS_BODY_DYNAMIC, nth_shape(pair % 4));
        step(90);
        const tecs_transform2d *at = TECS_GET(world, second, tecs_transform2d);
        assert_true(tecs_physics_has_body(world, first) && hypotf(at->x, at->y) > 9.0F);
    }
}

static tecs_result copy_data(tecs_world *owner, const tecs_snapshot_data *data, void *user)
{
    (void)owner;
    return tecs_buffer_append(user, data->bytes, data->size);
}

static tecs_result paste_data(tecs_world *owner, tecs_buffer *out, void *user)
{
    (void)owner;
    const tecs_buffer *data = user;
    return tecs_buffer_append(out, data->bytes, data->size);
}

/// A world without physics relays the snapshot, which gives damaged data a sound checksum.
TEST(damaged_data_is_refused_or_harmless)
{
    scene played = make_scene(17.0F);
    step(10);
    assert_ok(tecs_physics_apply_torque(world, played.bodies[7], 1.0F));
    tecs_buffer snapshot = {0};
    tecs_buffer data = {0};
    tecs_world *relay = tecs_world_create(NULL);
    assert_ok(tecs_snapshot_add_handler(relay,
        &(tecs_snapshot_handler){
            .name = "tecs.physics", .save = paste_data, .load = copy_data, .user = &data}));
    assert_ok(tecs_snapshot_save(world, NULL, &snapshot));
    assert_ok(tecs_snapshot_load(relay, snapshot.bytes, snapshot.size, NULL));

    uint32_t refused = 0;
    for (size_t offset = 0; offset < data.size; offset++) {
        data.bytes[offset] ^= 0x7F;
        assert_ok(tecs_snapshot_save(relay, NULL, &snapshot));
        data.bytes[offset] ^= 0x7F;
        uint64_t hashes[2];
        assert_ok(tecs_world_hash(world, &hashes[0]));
        if (tecs_snapshot_load(world, snapshot.bytes, snapshot.size, NULL) != TECS_OK) {
            assert_non_null(strstr(tecs_last_error(), "tecs.physics"));
            assert_ok(tecs_world_hash(world, &hashes[1]));
            assert_int_equal(hashes[0], hashes[1]);
            refused++;
        }
        step(2);
    }
    assert_true(refused > 100);
    data.size--;
    assert_ok(tecs_snapshot_save(relay, NULL, &snapshot));
    assert_int_equal(
        tecs_snapshot_load(world, snapshot.bytes, snapshot.size, NULL), TECS_ERR_FORMAT);
    tecs_buffer_free(&snapshot);
    tecs_buffer_free(&data);
    assert_ok(tecs_world_destroy(relay));
}

TEST(a_steady_step_does_not_allocate)
{
    make_scene(40.0F);
    step(200);
    uint64_t before = allocation_count();
    step(20);
    assert_int_equal(allocation_count(), before);
    assert_int_equal(tecs_physics_get_info(world).awake_bodies, BODY_COUNT - 1);
}

TEST(a_step_without_memory_is_made_up_by_the_next)
{
    int64_t successes = 0;
    for (bool failed = true; failed; successes++) {
        make_scene(17.0F);
        assert_ok(tecs_commit(world));
        fail_allocation_after(successes);
        failed = tecs_world_update(world, 1.0 / 60.0) != TECS_OK;
        fail_allocation_after(-1);
        step(2);
        tecs_physics_info info = tecs_physics_get_info(world);
        assert_int_equal(info.bodies, BODY_COUNT);
        assert_int_equal(info.colliders, BODY_COUNT);
        assert_int_equal(info.joints, 4);
    }
    assert_true(successes > BODY_COUNT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(no_value_reaches_an_assertion),
        CASE(a_wild_value_is_named_and_can_be_mended),
        CASE(shapes_in_one_place_part),
        CASE(damaged_data_is_refused_or_harmless),
        CASE(a_steady_step_does_not_allocate),
        CASE(a_step_without_memory_is_made_up_by_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
