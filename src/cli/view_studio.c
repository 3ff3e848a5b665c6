/// The room in which `tecs view` shows a model.
#include "cli/view_model.h"
#include "tecs/ecs.h"
#include "tecs/gfx.h"

#include <math.h>

enum {
    SIDE = 64
};

tecs_meshes_options tecs_studio_options(void)
{
    static tecs_mesh_shadow sun;
    static tecs_mesh_environment room;
    sun = tecs_mesh_shadow_defaults();
    sun.intensity = 1.7F;
    sun.distance = 10;
    sun.depth_padding = 3;
    sun.split_lambda = 0.3F;
    sun.direction = (tecs_vector3){0.35F, -0.8F, -0.65F};
    room = tecs_mesh_environment_defaults();
    room.size = SIDE;
    room.skybox_intensity = 0;
    return (tecs_meshes_options){.mipmaps = true, .shadows = &sun, .environment = &room};
}

/// How bright the room is along a direction of unit length: a pale ceiling, and two lamps.
static float brightness(float x, float y, float z)
{
    float key = -0.32F * x + 0.73F * y + 0.6F * z;
    float rim = 0.85F * x + 0.35F * y - 0.39F * z;
    float lamps = fmaxf(key - 0.85F, 0) * 12 + fmaxf(rim - 0.9F, 0) * 12;
    return fminf(0.5F + 0.25F * y + 0.1F * tanhf(12 * y) + lamps, 1);
}

static void paint_face(uint32_t face, uint8_t (*pixels)[4])
{
    for (uint32_t index = 0; index < SIDE * SIDE; index++) {
        uint32_t row = index / SIDE;
        float right = (2 * (float)(index % SIDE) + 1) / SIDE - 1;
        float up = 1 - (2 * (float)row + 1) / SIDE;
        const float rays[TECS_CUBE_FACES][3] = {{1, up, right}, {-1, up, -right}, {right, 1, up},
            {right, -1, -up}, {-right, up, 1}, {right, up, -1}};
        const float *ray = rays[face];
        float length = sqrtf(1 + right * right + up * up);
        float value = brightness(ray[0] / length, ray[1] / length, ray[2] / length);
        pixels[index][0] = (uint8_t)(255 * powf(value, 1.08F));
        pixels[index][1] = (uint8_t)(255 * powf(value, 1.04F));
        pixels[index][2] = (uint8_t)(255 * value);
        pixels[index][3] = UINT8_MAX;
    }
}

static tecs_result add_environment(tecs_meshes *meshes)
{
    static uint8_t pixels[TECS_CUBE_FACES][SIDE * SIDE][4];
    tecs_texture_desc faces[TECS_CUBE_FACES];
    for (uint32_t face = 0; face < TECS_CUBE_FACES; face++) {
        paint_face(face, pixels[face]);
        faces[face] = (tecs_texture_desc){
            .width = SIDE, .height = SIDE, .pixels = pixels[face], .size = sizeof pixels[face]};
    }
    return tecs_meshes_register_environment(meshes, faces);
}

/// It has no underside, so the model can be seen from below.
static tecs_result add_floor(tecs_world *world, tecs_meshes *meshes)
{
    tecs_mesh_material_desc matte = tecs_mesh_material_named("tecs.view.floor");
    matte.model = TECS_MATERIAL_LAMBERT;
    matte.base_r = 0.085F;
    matte.base_g = 0.095F;
    matte.base_b = 0.125F;
    tecs_mesh_material material = tecs_meshes_register_material(meshes, &matte);
    tecs_mesh_parts plane = tecs_meshes_shape(meshes, TECS_MESH_PLANE);
    if (material.id == 0 || plane.mesh.id == 0) {
        return tecs_last_result();
    }
    tecs_transform3d at = tecs_transform3d_at(0, -0.005F, 0);
    at.scale_x = 4;
    at.scale_z = 4;
    tecs_entity floor =
        TECS_SPAWN(world, TECS_VALUE(tecs_transform3d, at), TECS_VALUE(tecs_mesh, plane.mesh),
            TECS_VALUE(tecs_bounds3d, plane.bounds), TECS_VALUE(tecs_mesh_material, material));
    return floor != 0 ? TECS_OK : tecs_last_result();
}

tecs_result tecs_studio_set_up(tecs_world *world)
{
    TECS_TRY(tecs_lighting_set_ambient(0.3F, 0.31F, 0.35F));
    TECS_TRY(add_environment(tecs_meshes_of(world)));
    return add_floor(world, tecs_meshes_of(world));
}
