#version 450
// The vertex stage of any quad.

#include "quad_vertex.glsl"
