#version 450
// The vertex stage of opaque quads with no region, flash or clip. It passes on one vector fewer,
// which a specialisation constant cannot arrange, and that makes small triangles cheaper.

#define PLAIN
#include "quad_vertex.glsl"
