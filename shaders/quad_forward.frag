#version 450
// The fragment stage of blended quads under lights.

#define FORWARD
#include "quad_blended.glsl"
