/// Poses, against values worked out from the glTF specification.
#include "models/document.h"
#include "tecs/gfx3d/model.h"

#include <stdio.h>

#define HALF_ROOT 0.70710678F
#define MESH "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],"
#define CLIP(name, node, path, interpolation, output)                                         \
    "{'name':'" name "','samplers':[{'input':1,'output':" #output                             \
    ",'interpolation':'" interpolation "'}],'channels':[{'sampler':0,'target':{'node':" #node \
    ",'path':'" path "'}}]}"

static tecs_model *model;
static tecs_model_instance *instance;
static const tecs_model_primitive *posed;

static void instantiate(const tecs_model_data *data)
{
    tecs_meshes_options options = {0};
    tecs_meshes_options_allow(&options, data);
    model = tecs_meshes_register_model(tecs_meshes_install(world, &options), data, NULL);
    instance = model != NULL ? tecs_model_instance_create(model) : NULL;
    assert_string_equal(error_if(instance == NULL), "");
    posed = tecs_model_instance_primitives(instance);
}

/// Each clip has keys at 1 and 3 seconds.
static void instantiate_slider(void)
{
    begin_triangle();
    ADD_FLOATS("SCALAR", 1, 3);
    ADD_FLOATS("VEC3", 2, 0, 0, 10, 0, 0);
    ADD_FLOATS("VEC3", 9, 9, 9, 2, 0, 0, 3, 1, 0, -1, 2, 0, 10, 0, 0, 9, 9, 9);
    ADD_FLOATS("VEC4", 0, 0, 0, 1, 0, 0, -HALF_ROOT, -HALF_ROOT);
    ADD_FLOATS("VEC3", 1, 1, 1, 1, 0, 1);
    instantiate(read_document(MESH "'nodes':[{'mesh':0,'translation':[0,7,0]}],'animations':[" CLIP(
        "line", 0, "translation", "LINEAR", 2) "," CLIP("twice", 0, "translation", "STEP",
        2) "," CLIP("twice", 0, "translation", "CUBICSPLINE", 3) "," CLIP("turn", 0, "rotation",
        "LINEAR", 4) "," CLIP("shrink", 0, "scale", "LINEAR", 5) "]"));
}

static const tecs_transform3d *sampled(uint32_t clip, double time, bool loop)
{
    assert_ok(tecs_model_instance_sample(instance, clip, time, loop));
    return &posed->transform;
}

static const tecs_transform3d *updated(double dt)
{
    assert_ok(tecs_model_instance_update(instance, dt));
    return &posed->transform;
}

TEST(each_interpolation_follows_the_specification)
{
    instantiate_slider();
    assert_floats(sampled(1, 1.5, false), 4, 0, 0);
    assert_floats(sampled(1, -5, false), 2, 0, 0);
    assert_floats(sampled(1, 99, false), 10, 0, 0);
    assert_floats(sampled(1, 5, true), 6, 0, 0);
    assert_floats(sampled(2, 2.99, false), 2, 0, 0);
    assert_floats(sampled(2, 3, false), 10, 0, 0);

    // Hermite's basis at a quarter is 54, 9, 10 and -3 sixty-fourths. Tangents scale by the span.
    assert_floats(sampled(3, 1.5, false), (54 * 2 + 9 * 2 * 3 + 10 * 10 + 3 * 2) / 64.0F,
        (9 * 2 - 3 * 2 * 2) / 64.0F, 0);
    assert_floats(sampled(3, 0, false), 2, 0, 0);

    // The second key is a quarter turn, with its sign flipped. Translation is the base pose's
    // again.
    float half_angle = GLM_PI_2f / 4 / 2;
    assert_floats(
        sampled(4, 1.5, false), 0, 7, 0, 0, 0, sinf(half_angle), cosf(half_angle), 1, 1, 1);
    assert_floats(sampled(5, 3, false), 0, 7, 0, 0, 0, 0, 1, 0, 0, 0);
}

TEST(clips_are_found_by_name_unless_it_is_ambiguous)
{
    instantiate_slider();
    assert_int_equal(tecs_model_find_clip(model, "turn"), 4);
    assert_near(tecs_model_get_clip(model, 4).duration, 3);
    assert_refused(tecs_model_find_clip(model, "twice"), "clips 2 and 3");
    assert_refused(tecs_model_find_clip(model, "none"), "has no clip 'none'");
    assert_fails(tecs_model_instance_play(instance, 6, NULL), TECS_ERR_ARGUMENT, "no clip 6");
    assert_fails(tecs_model_instance_update(instance, -1), TECS_ERR_ARGUMENT, "dt is -1");
    assert_fails(tecs_model_instance_sample(instance, 1, NAN, true), TECS_ERR_ARGUMENT, "finite");
    assert_fails(tecs_model_instance_set_speed(instance, -1), TECS_ERR_ARGUMENT, "speed");
}

TEST(playback_loops_ends_and_pauses_for_each_instance_alone)
{
    instantiate_slider();
    tecs_model_instance *other = tecs_model_instance_create(model);
    assert_ok(tecs_model_instance_play(instance, 1, &(tecs_model_play_options){2, true, true, 0}));
    assert_floats(updated(1), 6, 0, 0);
    assert_floats(updated(1.25), 4, 0, 0);
    assert_floats(&tecs_model_instance_primitives(other)->transform, 0, 7, 0);

    assert_ok(
        tecs_model_instance_play(instance, 1, &(tecs_model_play_options){1, false, false, 0}));
    assert_floats(updated(2), 2, 0, 0);
    tecs_model_instance_set_paused(instance, false);
    assert_true(tecs_model_instance_playback(instance).playing);
    assert_floats(updated(4), 10, 0, 0);
    assert_false(tecs_model_instance_playback(instance).playing);
}

TEST(a_fade_mixes_both_running_clips_and_never_jumps)
{
    instantiate_slider();
    tecs_model_play_options fading = {1, true, true, 2};
    assert_ok(tecs_model_instance_play(instance, 1, NULL));
    assert_floats(updated(1.5), 4, 0, 0);
    assert_ok(tecs_model_instance_play(instance, 4, &fading));
    assert_floats(&posed->transform, 4, 0, 0);
    assert_floats(updated(0.5), 6 * 0.75F, 7 * 0.25F, 0);

    assert_ok(tecs_model_instance_play(instance, 2, &fading));
    assert_floats(&posed->transform, 4.5F, 1.75F, 0);
    assert_floats(updated(1), (4.5F + 2) / 2, 1.75F / 2, 0);
    assert_floats(updated(1), 2, 0, 0);
}

TEST(parents_come_first_and_the_instances_transform_last)
{
    begin_triangle();
    instantiate(read_document(MESH "'nodes':[{'name':'hand','mesh':0,'translation':[1,0,0]},"
                                   "{'children':[0],'matrix':[0,2,0,0, -2,0,0,0, 0,0,2,0, "
                                   "5,0,0,1]},{'mesh':0,'scale':[1,-3,1]}]"));
    assert_floats(&posed->transform, 5, 2, 0, 0, 0, HALF_ROOT, HALF_ROOT, 2, 2, 2);
    float mirrored[16];
    tecs_transform3d_matrix(&posed[1].transform, mirrored);
    assert_floats(mirrored, 1, 0, 0, 0, 0, -3, 0, 0, 0, 0, 1, 0);
    tecs_model_info info = tecs_model_describe(model);
    assert_floats(&info.least, 0, -3, 0);
    assert_floats(&info.most, 5, 4, 0);

    tecs_transform3d at = {0, 0, 9, {0, 0, HALF_ROOT, HALF_ROOT}, 1, 1, 1};
    assert_ok(tecs_model_instance_set_transform(instance, &at));
    assert_floats(updated(0), -2, 5, 9);
    assert_ok(tecs_model_instance_node_transform(instance, "hand", &at));
    assert_floats(&at, -2, 5, 9);
    at.y = NAN;
    assert_fails(tecs_model_instance_set_transform(instance, &at), TECS_ERR_ARGUMENT, "finite");
}

TEST(shear_is_warned_of_once)
{
    begin_triangle();
    capture_log();
    instantiate(read_document(
        MESH "'nodes':[{'mesh':0,'rotation':[0,0,0.38,0.92]},{'children':[0],'scale':[3,1,1]}]"));
    assert_contains(take_journal(), "shear");
    (void)updated(0);
    assert_non_null(tecs_model_instance_create(model));
    assert_journal("");
}

TEST(only_bound_entities_are_written)
{
    instantiate_slider();
    assert_ok(tecs_model_instance_spawn(instance, world));
    tecs_entity first = posed->entity;
    assert_ok(tecs_world_update(world, 0));
    assert_true(
        TECS_HAS(world, first, tecs_renderable3d) && !TECS_HAS(world, first, tecs_mesh_skin));
    (void)sampled(1, 2, false);
    assert_floats(TECS_GET(world, first, tecs_transform3d), 6, 0, 0);

    tecs_entity second = TECS_SPAWN(world, TECS_DEFAULT(tecs_transform3d));
    assert_ok(tecs_model_instance_bind(instance, world, 0, second));
    (void)sampled(1, 3, false);
    assert_ok(tecs_model_instance_unbind(instance, 0));
    (void)sampled(1, 0, false);
    assert_floats(TECS_GET(world, first, tecs_transform3d), 6, 0, 0);
    assert_floats(TECS_GET(world, second, tecs_transform3d), 10, 0, 0);

    assert_ok(tecs_model_instance_bind(instance, world, 0, second));
    assert_ok(tecs_despawn(world, second));
    assert_ok(tecs_world_update(world, 0));
    assert_floats(sampled(1, 2, false), 6, 0, 0);
    assert_fails(
        tecs_model_instance_bind(instance, world, 0, second), TECS_ERR_ARGUMENT, "Transform3D");
    assert_fails(
        tecs_model_instance_bind(instance, world, 1, first), TECS_ERR_ARGUMENT, "it has 1");
    assert_fails(tecs_model_instance_spawn(instance, NULL), TECS_ERR_ARGUMENT, "another world");
}

/// The second joint is bound at (1, 0, 0), and turns a quarter about Z.
static tecs_model_data *read_arm(void)
{
    begin_triangle();
    ADD_FLOATS("SCALAR", 0, 1);
    ADD_FLOATS("VEC4", 0, 0, 0, 1, 0, 0, HALF_ROOT, HALF_ROOT);
    ADD_BYTES("VEC4", 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0);
    ADD_BYTES("VEC4", 255, 0, 0, 0, 255, 0, 0, 0, 100, 100, 0, 0);
    ADD_FLOATS("MAT4", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0,
        1, 0, -1, 0, 0, 1);
    ADD_FLOATS("SCALAR", 0, -8);
    return read_document(
        "'meshes':[{'weights':[0.5],'primitives':[{'targets':[{'POSITION':0}],'attributes':"
        "{'POSITION':0,'JOINTS_0':3,'WEIGHTS_0':4}}]}],'skins':[{'joints':[1,2],'"
        "inverseBindMatrices':5}],"
        "'nodes':[{'mesh':0,'skin':0,'translation':[50,0,0]},{'children':[2],'translation':[0,0,4]}"
        ","
        "{'translation':[1,0,0]}],'animations':[" CLIP("bend", 2, "rotation", "LINEAR", 2) "," CLIP(
            "swell", 0, "weights", "LINEAR", 6) "]");
}

TEST(a_palette_is_each_joint_times_its_inverse_bind)
{
    instantiate(read_arm());
    tecs_meshes *meshes = tecs_meshes_of(world);
    assert_floats(tecs_meshes_morph_weights(meshes, posed->morph, NULL), 0.5F);
    assert_floats(sampled(1, 1, false), 0, 0, 0, 0, 0, 0, 1, 1, 1, 1);
    assert_floats(tecs_meshes_skin_matrices(meshes, posed->skin, NULL), 1, 0, 0, 0, 0, 1, 0, 0, 0,
        0, 1, 0, 0, 0, 4, 1, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 1, -1, 4, 1);
    (void)sampled(2, 0.25, false);
    assert_floats(tecs_meshes_morph_weights(meshes, posed->morph, NULL), -2);
}

TEST(posing_allocates_nothing_and_a_destroyed_instance_leaves_its_palette)
{
    instantiate(read_arm());
    assert_ok(tecs_model_instance_spawn(instance, world));
    assert_ok(tecs_world_update(world, 0));
    uint64_t before = allocation_count();
    (void)sampled(2, 0.5, true);
    assert_ok(tecs_model_instance_play(instance, 1, &(tecs_model_play_options){1, true, true, 1}));
    (void)updated(0.5);
    assert_int_equal(allocation_count(), before);

    tecs_model_primitive old = *posed;
    assert_memory_equal(TECS_GET(world, old.entity, tecs_bounds3d), &old.bounds, sizeof old.bounds);
    tecs_model_instance_destroy(instance);
    assert_true(tecs_is_despawning(world, old.entity));
    posed = tecs_model_instance_primitives(tecs_model_instance_create(model));
    assert_int_equal(posed->skin.id, old.skin.id);
    assert_int_equal(tecs_meshes_count(tecs_meshes_of(world)).joints, 2);
}

TEST(a_missing_lane_is_named_and_nothing_is_registered)
{
    tecs_meshes *meshes = tecs_meshes_install(world, NULL);
    assert_refused(
        tecs_meshes_register_model(meshes, read_arm(), NULL), "skinning = {}, morphing = {}");
    assert_int_equal(tecs_meshes_count(meshes).meshes + tecs_meshes_count(meshes).materials, 0);
}

/// Morphs, then skins, as the specification does.
static void deform(const tecs_gltf_chunk *chunk, const tecs_model_primitive *primitive,
    size_t vertex, vec3 position)
{
    const float *weights = tecs_meshes_morph_weights(tecs_meshes_of(world), primitive->morph, NULL);
    mat4 *palette = (mat4 *)tecs_meshes_skin_matrices(tecs_meshes_of(world), primitive->skin, NULL);
    glm_vec3_copy(chunk->vertices[vertex].position, position);
    for (uint32_t target = 0; target < chunk->target_count; target++) {
        glm_vec3_muladds(chunk->targets[target].deltas[0] + vertex * 3, weights[target], position);
    }
    vec3 skinned = {0};
    for (size_t slot = vertex * 4; palette != NULL && slot < vertex * 4 + 4; slot++) {
        vec3 moved;
        glm_mat4_mulv3(palette[chunk->joints[slot]], position, 1, moved);
        glm_vec3_muladds(moved, chunk->weights[slot], skinned);
    }
    glm_vec3_copy(palette != NULL ? skinned : position, position);
}

static void assert_bounded(const tecs_model_data *data)
{
    for (uint32_t part = 0; part < data->parts.count; part++) {
        const tecs_gltf_chunk *chunk = &data->chunks.items[data->parts.items[part].chunk];
        tecs_bounds3d bounds = posed[part].bounds;
        for (size_t vertex = 0; vertex < chunk->vertex_count; vertex++) {
            vec3 position;
            deform(chunk, &posed[part], vertex, position);
            vec3 center = {bounds.center_x, bounds.center_y, bounds.center_z};
            assert_true(glm_vec3_distance(position, center) <= bounds.radius);
        }
    }
}

static void assert_always_bounded(const tecs_model_data *data)
{
    if (data->rig->clip_count == 0) {
        return;
    }
    replace_world((tecs_world_desc){0});
    instantiate(data);
    for (uint32_t clip = 1; clip <= data->rig->clip_count; clip++) {
        for (uint32_t step = 0; step <= 5; step++) {
            (void)sampled(
                clip, tecs_model_get_clip(model, clip).duration * (double)step / 5, false);
            assert_bounded(data);
        }
    }
}

static void assert_file_is_bounded(const char *path)
{
    assert_always_bounded(read_file(path));
}

TEST(bounds_hold_every_vertex_in_every_pose)
{
    assert_always_bounded(read_arm());
    assert_true(visit_files(".glb", assert_file_is_bounded) > 0);
}

SUITE(posing, MODEL_CASE(each_interpolation_follows_the_specification),
    MODEL_CASE(clips_are_found_by_name_unless_it_is_ambiguous),
    MODEL_CASE(playback_loops_ends_and_pauses_for_each_instance_alone),
    MODEL_CASE(a_fade_mixes_both_running_clips_and_never_jumps),
    MODEL_CASE(parents_come_first_and_the_instances_transform_last),
    MODEL_CASE(shear_is_warned_of_once), MODEL_CASE(only_bound_entities_are_written),
    MODEL_CASE(a_palette_is_each_joint_times_its_inverse_bind),
    MODEL_CASE(posing_allocates_nothing_and_a_destroyed_instance_leaves_its_palette),
    MODEL_CASE(a_missing_lane_is_named_and_nothing_is_registered),
    MODEL_CASE(bounds_hold_every_vertex_in_every_pose));
