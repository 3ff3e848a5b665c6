#include "gfx3d/support.h"

tecs_meshes *meshes;
tecs_meshes_settings live;

void install_meshes(tecs_meshes_options options)
{
    // Small buffers are quick to make, and have to grow.
    options.capacity = options.vertex_capacity = options.index_capacity = 1;
    options.morph_vertex_capacity = options.material_capacity = 1;
    meshes = tecs_meshes_install(world, &options);
    assert_string_equal(error_if(meshes == NULL), "");
    live = tecs_meshes_edit(meshes);
    live.camera->z = CAMERA_Z;
    live.camera->vertical_fov = (float)(PI / 2);
}

void open_meshes(tecs_meshes_options options)
{
    install_meshes(options);
    open_renderer((tecs_renderer_desc){.options.max_views = 3});
    assert_ok(tecs_meshes_attach(renderer));
}

tecs_domain_stats draw_meshes(void)
{
    draw();
    return tecs_renderer_get_stats(renderer).meshes;
}

tecs_mesh_desc square_named(const char *name)
{
    static const tecs_vertex vertices[] = {
        {{-0.5F, 0.5F, 0}, {0, 0, 1}, {1, 0, 0, 1}, {0, 0}},
        {{-0.5F, -0.5F, 0}, {0, 0, 1}, {1, 0, 0, 1}, {0, 1}},
        {{0.5F, -0.5F, 0}, {0, 0, 1}, {1, 0, 0, 1}, {1, 1}},
        {{0.5F, 0.5F, 0}, {0, 0, 1}, {1, 0, 0, 1}, {1, 0}},
    };
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    return (tecs_mesh_desc){.name = name,
        .vertices = vertices,
        .vertex_count = 4,
        .indices = indices,
        .index_count = 6};
}

tecs_mesh_parts add_mesh(tecs_mesh_desc desc)
{
    tecs_mesh_parts parts = tecs_meshes_register_mesh(meshes, &desc);
    assert_string_equal(error_if(parts.mesh.id == 0), "");
    return parts;
}

tecs_mesh_material_desc unlit(const char *name)
{
    tecs_mesh_material_desc desc = tecs_mesh_material_named(name);
    desc.model = TECS_MATERIAL_UNLIT;
    return desc;
}

tecs_mesh_material add_material(tecs_mesh_material_desc desc)
{
    tecs_mesh_material material = tecs_meshes_register_material(meshes, &desc);
    assert_string_equal(error_if(material.id == 0), "");
    return material;
}

tecs_transform3d pose_at(float x, float y, float z, float scale)
{
    tecs_transform3d pose = tecs_transform3d_at(x, y, z);
    pose.scale_x = pose.scale_y = pose.scale_z = scale;
    return pose;
}

tecs_entity spawn_mesh(
    tecs_mesh_parts parts, tecs_mesh_material material, tecs_transform3d pose, uint32_t color)
{
    tecs_entity entity = TECS_SPAWN(world, TECS_VALUE(tecs_mesh, parts.mesh),
        TECS_VALUE(tecs_bounds3d, parts.bounds), TECS_VALUE(tecs_mesh_material, material),
        TECS_VALUE(tecs_transform3d, pose), TECS_VALUE(tecs_tint, tint_of(color, 1)));
    assert_string_equal(error_if(entity == 0), "");
    return entity;
}

tecs_entity spawn_square(tecs_mesh_material material, tecs_transform3d pose, uint32_t color)
{
    return spawn_mesh(add_mesh(square_named("square")), material, pose, color);
}

static uint32_t encode(double linear)
{
    double value = linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
    return (uint32_t)lround(fmin(value, 1) * 255);
}

uint32_t encoded(double red, double green, double blue)
{
    return encode(red) << 16 | encode(green) << 8 | encode(blue);
}

uint32_t shown_for(double red, double green, double blue)
{
    double least = fmin(red, fmin(green, blue));
    double offset = least < 0.08 ? least - 6.25 * least * least : 0.04;
    double color[3] = {red - offset, green - offset, blue - offset};
    double peak = fmax(color[0], fmax(color[1], color[2]));
    for (int channel = 0; peak > 0.76 && channel < 3; channel++) {
        double compressed = 1 - 0.24 * 0.24 / (peak + 0.24 - 0.76);
        double whiteness = 1 - 1 / (0.15 * (peak - compressed) + 1);
        color[channel] =
            color[channel] * compressed / peak * (1 - whiteness) + compressed * whiteness;
    }
    return encoded(color[0], color[1], color[2]);
}
