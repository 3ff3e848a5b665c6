/// What each lane adds to a whole frame, with content that uses it.
#include "gfx3d/gfx3d.h"

#include <math.h>
#include <string.h>

enum {
    INSTANCES = 400,
    LIGHTS = 64,
    SIDE = 17,
    VERTICES = SIDE * SIDE,
    FACE = 64,
};

typedef struct hill {
    tecs_vertex vertices[VERTICES];
    uint32_t indices[6 * VERTICES];
    uint32_t joints[4 * VERTICES];
    float quarters[4 * VERTICES];
} hill;

/// A hill of 512 triangles, with every stream that the lanes allow.
static tecs_mesh_parts add_hill(tecs_meshes *meshes, const tecs_meshes_options *lanes)
{
    static hill mesh;
    uint32_t count = 0;
    for (uint32_t here = 0; here < VERTICES; here++) {
        uint32_t row = here / SIDE;
        float x = (float)(here % SIDE) / (SIDE - 1) - 0.5F;
        float z = (float)row / (SIDE - 1) - 0.5F;
        float y = expf(-12 * (x * x + z * z));
        mesh.vertices[here] = (tecs_vertex){
            {1.5F * x, y, 1.5F * z}, {16 * x * y, 1, 16 * z * y}, {1, 0, 0, 1}, {x, z}};
        const uint32_t corners[] = {
            here, here + SIDE, here + 1, here + 1, here + SIDE, here + SIDE + 1};
        if (here % SIDE < SIDE - 1 && row < SIDE - 1) {
            memcpy(mesh.indices + count, corners, sizeof corners);
            count += TECS_COUNT_OF(corners);
        }
    }
    for (size_t index = 0; index < TECS_COUNT_OF(mesh.quarters); index++) {
        mesh.quarters[index] = 0.25F;
    }
    return tecs_meshes_register_mesh(meshes,
        &(tecs_mesh_desc){"hill", mesh.vertices, VERTICES, mesh.indices, count,
            lanes->vertex_colors ? mesh.quarters : NULL, lanes->skinning ? mesh.joints : NULL,
            lanes->skinning ? mesh.quarters : NULL,
            &(tecs_morph_target){.positions = mesh.quarters}, lanes->morphing, mesh.quarters});
}

static void add_lighting(const mesh_stage *stage, const tecs_meshes_options *lanes)
{
    static uint8_t texels[FACE * FACE * 4];
    for (uint32_t index = 0; lanes->lights && index < LIGHTS; index++) {
        uint32_t row = index / 8;
        TECS_SPAWN(stage->world,
            TECS_VALUE(tecs_point_light3d, {4, 1, 1, 1, 2, TECS_LIGHT_CASTS_SHADOWS}),
            TECS_VALUE(tecs_transform3d,
                tecs_transform3d_at((float)(index % 8) * 3 - 10, 2, (float)row * -3)));
    }
    tecs_texture_desc face = {
        .width = FACE, .height = FACE, .pixels = texels, .size = sizeof texels};
    if (lanes->environment != NULL) {
        bench_ok(tecs_meshes_register_environment(
            stage->meshes, (tecs_texture_desc[]){face, face, face, face, face, face}));
    }
}

static mesh_stage open_with(const tecs_meshes_options *lanes)
{
    static const float identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    mesh_stage stage = mesh_stage_open(lanes);
    tecs_mesh_material_desc desc = tecs_mesh_material_named("paint");
    desc.alpha_mode = lanes->transparency ? TECS_ALPHA_BLEND : TECS_ALPHA_OPAQUE;
    desc.double_sided = lanes->double_sided;
    tecs_mesh_material material = tecs_meshes_register_material(stage.meshes, &desc);
    tecs_mesh_skin skin = tecs_meshes_register_skin(stage.meshes, "rest", identity, 1);
    add_lighting(&stage, lanes);
    mesh_stage_fill(&stage, add_hill(stage.meshes, lanes), INSTANCES,
        lanes->skinning ? TECS_VALUE(tecs_mesh_skin, skin)
                        : TECS_VALUE(tecs_mesh_material, material));
    return stage;
}

static void check_drawn(void *stage)
{
    tecs_drawn_counts counts = {0};
    bench_ok(tecs_renderer_count_drawn(((mesh_stage *)stage)->renderer, &counts));
    bench_require(counts.opaque + counts.blended > INSTANCES / 2, "most instances are in view");
}

void bench_lanes(void)
{
    tecs_mesh_shadow sun = tecs_mesh_shadow_defaults();
    tecs_local_shadows atlas = tecs_local_shadows_defaults();
    tecs_mesh_fog fog = tecs_mesh_fog_defaults();
    tecs_mesh_probe probe = tecs_mesh_probe_defaults();
    tecs_mesh_environment environment = tecs_mesh_environment_defaults();
    tecs_mesh_ssao ssao = tecs_mesh_ssao_defaults();
    const struct {
        const char *name;
        tecs_meshes_options lanes;
    } cases[] = {
        {"lane_transparency", {.transparency = true}},
        {"lane_double_sided", {.double_sided = true}},
        {"lane_vertex_colors", {.vertex_colors = true}},
        {"lane_skinning", {.skinning = true}},
        {"lane_morphing", {.morphing = true}},
        {"lane_shadows", {.shadows = &sun}},
        {"lane_lights", {.lights = true}},
        {"lane_light_shadows", {.lights = true, .light_shadows = &atlas}},
        {"lane_fog", {.fog = &fog}},
        {"lane_probe", {.probe = &probe}},
        {"lane_environment", {.environment = &environment}},
        {"lane_ssao", {.ssao = &ssao}},
    };
    for (size_t index = 0; index < TECS_COUNT_OF(cases); index++) {
        if (bench_wants(cases[index].name)) {
            mesh_stage with = open_with(&cases[index].lanes);
            mesh_stage without = open_with(&(tecs_meshes_options){0});
            bench_compare(
                (bench_case){
                    .name = cases[index].name, .against = "no lane", .unit = "ms", .rounds = 5},
                (bench_side){NULL, mesh_stage_draw, check_drawn, mesh_stage_close, &with},
                (bench_side){NULL, mesh_stage_draw, check_drawn, mesh_stage_close, &without});
        }
    }
}
