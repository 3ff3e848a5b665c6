/// All of 3D graphics.
#ifndef TECS_GFX3D_H
#define TECS_GFX3D_H

#include "tecs/gfx3d/deform.h"
#include "tecs/gfx3d/fly_camera.h"
#include "tecs/gfx3d/lights.h"
#include "tecs/gfx3d/material.h"
#include "tecs/gfx3d/mesh.h"
#include "tecs/gfx3d/meshes.h"
#include "tecs/gfx3d/model.h"

#endif
