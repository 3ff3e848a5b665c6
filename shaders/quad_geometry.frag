#version 450
// The fragment stage of opaque quads that will be lit.

#define GEOMETRY
#include "quad_opaque.glsl"
