#version 450
// The fragment stage of blended quads in a frame with nothing to light.

#include "quad_blended.glsl"
