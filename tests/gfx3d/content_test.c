/// What works with no GPU: registering, cameras and hierarchies.
#include "gfx3d/support.h"

#define assert_mesh_refused(desc, text) \
    assert_refused(tecs_meshes_register_mesh(meshes, &(desc)).mesh.id, text)

static const float zeroes[16] = {0};

TEST(bad_meshes_are_refused_and_change_nothing)
{
    install_meshes((tecs_meshes_options){0});
    tecs_mesh_desc desc = square_named("");
    assert_mesh_refused(desc, "needs a name");
    desc.name = "bad";
    desc.index_count = 5;
    assert_mesh_refused(desc, "whole triangles");
    desc.index_count = 6;
    desc.vertex_count = 3;
    assert_mesh_refused(desc, "number 6 of its indices is 3");
    desc.vertex_count = 4;
    desc.colors = (const float[16]){0, NAN};
    assert_mesh_refused(desc, "number 2 of its colors");
    assert_int_equal(tecs_meshes_count(meshes).vertices, 0);
    assert_refused(tecs_meshes_find_mesh(meshes, "bad").mesh.id, "no mesh 'bad'");

    tecs_mesh_parts parts = add_mesh(square_named("good"));
    assert_near(parts.bounds.radius, sqrtf(0.5F));
    assert_int_equal(add_mesh(square_named("good")).mesh.id, parts.mesh.id);
    assert_int_equal(tecs_meshes_count(meshes).indices, 6);
}

TEST(content_names_the_lane_that_it_lacks)
{
    install_meshes((tecs_meshes_options){0});
    tecs_mesh_desc desc = square_named("needy");
    desc.morph_targets = &(tecs_morph_target){0};
    desc.morph_target_count = 1;
    assert_mesh_refused(desc, "meshes.morphing");
    desc.joints = (const uint32_t[16]){0};
    desc.weights = zeroes;
    assert_mesh_refused(desc, "meshes.skinning");
    desc.colors = zeroes;
    assert_mesh_refused(desc, "meshes.vertexColors");
    assert_refused(tecs_meshes_register_skin(meshes, "skin", zeroes, 1).id, "meshes.skinning");
    assert_refused(tecs_meshes_register_morph(meshes, "morph", zeroes, 1).id, "meshes.morphing");
    tecs_mesh_material_desc material = unlit("needy");
    material.double_sided = true;
    assert_refused(tecs_meshes_register_material(meshes, &material).id, "meshes.doubleSided");
    material.alpha_mode = TECS_ALPHA_BLEND;
    assert_refused(tecs_meshes_register_material(meshes, &material).id, "meshes.transparency");
    tecs_texture_desc block = {
        .width = 4, .height = 4, .pixels = zeroes, .size = 16, .format = TECS_TEXTURE_BC3};
    assert_refused(tecs_meshes_register_texture(meshes, &block).id, "meshes.textureFormat");
    assert_fails(tecs_meshes_register_environment(meshes, NULL), TECS_ERR_STATE, "environment");
}

TEST(running_out_of_memory_registers_nothing)
{
    install_meshes((tecs_meshes_options){.vertex_colors = true, .skinning = true});
    tecs_mesh_desc desc = square_named("scarce");
    for (int64_t allowed = 0; tecs_meshes_count(meshes).meshes == 0; allowed++) {
        assert_int_equal(tecs_meshes_count(meshes).vertices, 0);
        fail_allocation_after(allowed);
        (void)tecs_meshes_register_mesh(meshes, &desc);
        fail_allocation_after(-1);
    }
    assert_int_equal(tecs_meshes_count(meshes).vertices, 4);
}

TEST(the_camera_maps_near_and_far_to_zero_and_one)
{
    tecs_camera3d camera = tecs_camera3d_at(1, 2, 3);
    camera.far_plane = 10;
    tecs_camera3d_look_at(&camera, (tecs_vector3){9, 2, 3});
    float matrix[16];
    float inverse[16];
    assert_ok(tecs_camera3d_matrix(&camera, 4, 3, matrix));
    assert_ok(tecs_camera3d_inverse_matrix(&camera, 4, 3, inverse));
    assert_near(matrix[2] * 1.1F + matrix[6] * 2 + matrix[10] * 3 + matrix[14], 0);
    assert_near(matrix[2] * 11 + matrix[6] * 2 + matrix[10] * 3 + matrix[14], 10);
    assert_near(inverse[12] / inverse[15], 1.1F);
    camera.near_plane = 10;
    assert_fails(tecs_camera3d_check(&camera), TECS_ERR_ARGUMENT, "0 < near < far");
}

TEST(children_follow_a_turned_and_scaled_parent)
{
    install_meshes((tecs_meshes_options){0});
    tecs_transform3d pose = pose_at(10, 0, 0, 2);
    pose.rotation = tecs_quaternion_from_angles((float)(PI / 2), 0, 0);
    tecs_entity root = TECS_SPAWN(world, TECS_VALUE(tecs_transform3d, pose));
    tecs_entity last = root;
    for (int depth = 0; depth < 2; depth++) {
        last = TECS_SPAWN(world, TECS_VALUE(tecs_child_of, {last}),
            TECS_VALUE(tecs_relative_transform3d, pose_at(1, 0, 0, 3)));
    }
    assert_ok(tecs_world_update(world, 0.01));
    const tecs_transform3d *found = TECS_GET(world, last, tecs_transform3d);
    assert_near(found->x, 10);
    assert_near(found->z, -8);
    assert_near(found->scale_y, 18);
    SET(root, tecs_transform3d, tecs_transform3d_at(0, 5, 0));
    assert_ok(tecs_world_update(world, 0.01));
    assert_near(found->x, 4);
    assert_near(found->y, 5);
}

SUITE(content, CASE(bad_meshes_are_refused_and_change_nothing),
    CASE(content_names_the_lane_that_it_lacks), CASE(running_out_of_memory_registers_nothing),
    CASE(the_camera_maps_near_and_far_to_zero_and_one),
    CASE(children_follow_a_turned_and_scaled_parent));
