#version 450
// The fragment stage of any opaque quad.

#include "quad_opaque.glsl"
