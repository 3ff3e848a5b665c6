#version 450
// Finds the lights that can reach each tile of the view. A thread tests 32 of them for one tile.

#define SCENE_SET 2
#include "mesh_light.glsl"
#include "mesh_scene.glsl"

layout(local_size_x = TECS_MESH_GROUP) in;

layout(std430, set = 0, binding = 0) readonly buffer Lights { Light lights[]; };
layout(std430, set = 1, binding = 0) writeonly buffer Tiles { uint tiles[]; };

void main()
{
    uint words = wordsPerTile(scene.lightCount);
    uint tile = gl_GlobalInvocationID.x / words;
    uint first = gl_GlobalInvocationID.x % words * 32u;
    // The slopes of the planes at the tile's sides, rightwards and downwards.
    vec2 extent = vec2(scene.halfWidth, scene.halfHeight);
    vec2 side = extent * 2.0 / float(TECS_LIGHT_TILES);
    vec2 least = vec2(tile % TECS_LIGHT_TILES, tile / TECS_LIGHT_TILES) * side - extent;
    vec4 slopes = vec4(least, least + side);
    vec4 inwards = inversesqrt(1.0 + slopes * slopes) * vec4(1.0, 1.0, -1.0, -1.0);

    uint word = 0u;
    for (uint index = first; index < min(first + 32u, scene.lightCount); index++) {
        vec3 offset = lights[index].position - scene.eye;
        float radius = lights[index].radius;
        float depth = dot(offset, scene.forward);
        vec2 place = vec2(dot(offset, scene.right), -dot(offset, scene.up));
        vec4 distances = (place.xyxy - slopes * depth) * inwards;
        if (depth > -radius && all(greaterThanEqual(distances, vec4(-radius)))) {
            word |= 1u << (index - first);
        }
    }
    tiles[gl_GlobalInvocationID.x] = word;
}
