/// What the 3D tests share. The camera stands at z = 6 and sees 8 pixels to a unit at z = 0.
#ifndef TECS_TESTS_GFX3D_SUPPORT_H
#define TECS_TESTS_GFX3D_SUPPORT_H

#include "gfx/support.h"
#include "gfx3d/attach.h"
#include "tecs/gfx3d.h"

#include <math.h>

#define PI 3.14159265358979
#define CAMERA_Z 6.0F
#define PIXELS_PER_UNIT 8

extern tecs_meshes *meshes;
extern tecs_meshes_settings live;

void install_meshes(tecs_meshes_options options);
void open_meshes(tecs_meshes_options options);

/// Draws and reads the picture.
tecs_domain_stats draw_meshes(void);

/// A square from -0.5 to 0.5 that faces +Z.
tecs_mesh_desc square_named(const char *name);
tecs_mesh_parts add_mesh(tecs_mesh_desc desc);

tecs_mesh_material_desc unlit(const char *name);
tecs_mesh_material add_material(tecs_mesh_material_desc desc);

tecs_transform3d pose_at(float x, float y, float z, float scale);
tecs_entity spawn_mesh(
    tecs_mesh_parts parts, tecs_mesh_material material, tecs_transform3d pose, uint32_t color);
tecs_entity spawn_square(tecs_mesh_material material, tecs_transform3d pose, uint32_t color);

/// What the screen shows for linear light, by the Khronos tone mapper's definition.
uint32_t shown_for(double red, double green, double blue);
uint32_t encoded(double red, double green, double blue);

/// The pixel to the right of and below a point at z = 0.
#define X_OF(x) ((int)(WIDTH / 2.0 + (x)*PIXELS_PER_UNIT))
#define Y_OF(y) ((int)(HEIGHT / 2.0 - (y)*PIXELS_PER_UNIT))
#define assert_point(x, y, color) assert_pixel(X_OF(x), Y_OF(y), color)

#endif
