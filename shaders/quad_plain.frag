#version 450
// The fragment stage that goes with quad_plain.vert.

#define PLAIN
#include "quad_opaque.glsl"
