/// The passes that draw casters into the cascades and into the atlas of local lights.
#include "gfx3d/draw/domain.h"

#include <string.h>

/// The uniforms of mesh_caster.vert.
typedef struct caster_uniforms {
    mat4 clip_from_world;
    vec3 origin;
    float inverse_radius;
} caster_uniforms;

const char *const tecs_cascade_targets[TECS_CASCADES] = {
    "meshShadowMap", "meshShadowMapMiddle", "meshShadowMapFar"};

static SDL_GPURenderPass *begin_casters(const tecs_mesh_domain *domain, const tecs_frame *frame,
    SDL_GPUTexture *target, bool clears, SDL_Rect area)
{
    SDL_GPURenderPass *pass = tecs_mesh_begin_pass(frame, &target, 1, clears, area);
    SDL_BindGPUGraphicsPipeline(pass, domain->pipelines[TECS_PIPELINE_CASTERS].handle);
    tecs_mesh_bind_geometry(domain, pass, TECS_BUFFER_CASTERS);
    return pass;
}

static uint32_t draw_casters(const tecs_mesh_domain *domain, const tecs_frame *frame,
    SDL_GPURenderPass *pass, const caster_uniforms *light)
{
    SDL_PushGPUVertexUniformData(frame->commands, 0, light, sizeof *light);
    return tecs_mesh_draw_list(domain, pass, TECS_BUFFER_CASTERS, 0, domain->instances.draws);
}

static uint32_t draw_cascade(
    const tecs_mesh_domain *domain, const tecs_frame *frame, uint32_t index)
{
    const tecs_mesh_shadow *sun = &domain->meshes->shadow;
    // With no strength or no light, whatever the map holds changes no pixel.
    if (!domain->has_content || sun->strength == 0 || sun->intensity == 0) {
        return 0;
    }
    const tecs_gpu_texture *map = tecs_frame_target(frame, tecs_cascade_targets[index]);
    tecs_mesh_cull_casters(domain, frame->commands, &domain->sight.cascade_volumes[index]);
    SDL_GPURenderPass *pass = begin_casters(
        domain, frame, map->handle, true, (SDL_Rect){0, 0, (int)map->width, (int)map->height});
    caster_uniforms light = {0};
    memcpy(light.clip_from_world, domain->sight.scene.cascades[index], sizeof(mat4));
    uint32_t calls = draw_casters(domain, frame, pass, &light);
    SDL_EndGPURenderPass(pass);
    return calls;
}

static uint32_t draw_near(void *self, tecs_frame *frame)
{
    return draw_cascade(self, frame, 0);
}

static uint32_t draw_middle(void *self, tecs_frame *frame)
{
    return draw_cascade(self, frame, 1);
}

static uint32_t draw_far(void *self, tecs_frame *frame)
{
    return draw_cascade(self, frame, 2);
}

/// mesh_shadows.glsl chooses the same axes.
static tecs_frustum face_of(tecs_light_record3d light, uint32_t column)
{
    if (light.spread == 0) {
        light.axis[column / 2] = column % 2 ? -1.0F : 1.0F;
        light.is_upright = column / 2 == 1 ? 1.0F : 0;
        light.spread = 1.0F;
    }
    tecs_frustum face = {
        .half_width = light.spread, .half_height = light.spread, .far_plane = light.radius};
    glm_vec3_copy(light.position, face.eye);
    glm_vec3_copy(light.axis, face.forward);
    glm_vec3_crossn(light.axis, (vec3){0, 1.0F - light.is_upright, light.is_upright}, face.right);
    glm_vec3_cross(face.right, light.axis, face.up);
    return face;
}

static caster_uniforms uniforms_of(tecs_frustum face)
{
    // The third row stays zero, since a local light's depths are distances.
    caster_uniforms light = {.inverse_radius = 1.0F / face.far_plane};
    glm_vec3_copy(face.eye, light.origin);
    for (uint32_t axis = 0; axis < 3; axis++) {
        float *column = light.clip_from_world[axis];
        column[0] = face.right[axis] / face.half_width;
        column[1] = face.up[axis] / face.half_height;
        column[3] = face.forward[axis];
        glm_vec4_muladds(column, -face.eye[axis], light.clip_from_world[3]);
    }
    return light;
}

static uint32_t draw_light(
    const tecs_mesh_domain *domain, const tecs_frame *frame, tecs_light_record3d light)
{
    bool is_spot = light.spread > 0;
    tecs_volume volume = is_spot ? tecs_frustum_volume(face_of(light, 0))
                                 : tecs_box_volume(light.position, GLM_MAT3_IDENTITY,
                                       (vec3){light.radius, light.radius, light.radius});
    tecs_mesh_cull_casters(domain, frame->commands, &volume);
    int side = (int)domain->meshes->light_shadows.size;
    SDL_Rect cell = {0, (int)light.row * side, side, side};
    SDL_GPURenderPass *pass =
        begin_casters(domain, frame, domain->textures[TECS_SAMPLED_ATLAS], light.row == 0, cell);
    uint32_t calls = 0;
    for (uint32_t column = 0; column < (is_spot ? 1 : TECS_CUBE_FACES); column++) {
        caster_uniforms uniforms = uniforms_of(face_of(light, column));
        cell.x = (int)column * side;
        tecs_mesh_set_area(pass, cell);
        calls += draw_casters(domain, frame, pass, &uniforms);
    }
    SDL_EndGPURenderPass(pass);
    return calls;
}

static uint32_t draw_lights(void *self, tecs_frame *frame)
{
    tecs_mesh_domain *domain = self;
    if (!domain->has_content || domain->has_local_shadows) {
        return 0;
    }
    domain->has_local_shadows = true;
    uint32_t calls = 0;
    for (uint32_t index = 0; index < domain->lights.count; index++) {
        const tecs_light_record3d *light = tecs_store_at(&domain->lights, index);
        calls += light->row >= 0 ? draw_light(domain, frame, *light) : 0;
    }
    return calls;
}

static bool has_sun(void *self)
{
    return ((const tecs_mesh_domain *)self)->lane_features & TECS_MESH_SUN;
}

static bool has_atlas(void *self)
{
    return ((const tecs_mesh_domain *)self)->lane_features & TECS_MESH_LIGHT_SHADOWS;
}

static float cascade_scale(void *self)
{
    return ((const tecs_mesh_domain *)self)->shadow_scale;
}

#define CASCADE_PASS(pass, target, draw)                                                         \
    {                                                                                            \
        .name = (pass), .before = "geometry", .kind = TECS_DOMAIN_MESHES, .outputs = {(target)}, \
        .is_on = has_sun, .scale = cascade_scale, .run = (draw)                                  \
    }

tecs_result tecs_mesh_host_shadows(const tecs_meshes_options *options)
{
    static const tecs_domain_pass cascades[TECS_CASCADES] = {
        CASCADE_PASS("meshShadows", "meshShadowMap", draw_near),
        CASCADE_PASS("meshShadowsMiddle", "meshShadowMapMiddle", draw_middle),
        CASCADE_PASS("meshShadowsFar", "meshShadowMapFar", draw_far),
    };
    static const tecs_domain_pass local = {.name = "meshLightShadows",
        .before = "geometry",
        .kind = TECS_DOMAIN_MESHES,
        .is_on = has_atlas,
        .run = draw_lights};
    for (uint32_t index = 0; options->shadows != NULL && index < TECS_CASCADES; index++) {
        TECS_TRY(tecs_passes_host_target(
            tecs_cascade_targets[index], SDL_GPU_TEXTUREFORMAT_R16_UNORM, 1.0F));
        TECS_TRY(tecs_passes_host(&cascades[index]));
    }
    return options->light_shadows != NULL ? tecs_passes_host(&local) : TECS_OK;
}
