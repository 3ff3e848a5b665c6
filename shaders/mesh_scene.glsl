// What a view's shading is given: its camera, and the settings of the lanes.

#ifndef MESH_SCENE_GLSL
#define MESH_SCENE_GLSL

#include "mesh_features.glsl"

#ifndef SCENE_SET
#define SCENE_SET 3
#endif

layout(set = SCENE_SET, binding = 0) uniform Scene {
    vec3 eye;
    float near;
    vec3 right;
    float halfWidth; // Of the view, at a depth of 1.
    vec3 up;
    float halfHeight;
    vec3 forward;
    float far;
    vec4 area; // The view's left, top, width and height, in pixels.
    vec3 ambient;
    uint lightCount;

    vec3 toSun;
    float sunStrength;
    vec3 sunColor;
    float sunSoftness;
    vec3 cascadeEnds;
    float sunBias;
    vec4 cascadeFades; // Where each starts to fade into the next.
    vec4 cascadeTexels;
    mat4 cascades[TECS_CASCADES];

    vec3 fogColor;
    float fogStart;
    float fogRate;
    float lightBias;
    float lightSoftness;
    float lightFace; // The side of a face in the atlas.
    vec4 probe[6];
    float environmentIntensity;
    float skyIntensity;
    vec2 environmentTurn; // A cosine and a sine.
    float ssaoRadius;
    float ssaoBias;
    float ssaoIntensity;
    float ssaoPower;
    vec2 ssaoScale;
    vec2 blurStep;
    float environmentLastLevel;
} scene;

// From the eye through a point of the frame, to a depth of 1.
vec3 rayThrough(vec2 pixel)
{
    vec2 place = (pixel - scene.area.xy) / scene.area.zw * 2.0 - 1.0;
    return scene.forward + scene.right * (place.x * scene.halfWidth) -
        scene.up * (place.y * scene.halfHeight);
}

bool isMeshDepth(float stored)
{
    return stored >= TECS_MESH_NEAREST_DEPTH && stored < TECS_MESH_FARTHEST_DEPTH;
}

// Along the camera's axis, in world units.
float viewDepthOf(float stored)
{
    float remaining =
        (TECS_MESH_FARTHEST_DEPTH - stored) / (TECS_MESH_FARTHEST_DEPTH - TECS_MESH_NEAREST_DEPTH);
    return scene.near / mix(scene.near / scene.far, 1.0, remaining);
}

// Cube maps are laid out for a left-handed space, so Z is turned round.
vec3 environmentDirection(vec3 direction)
{
    vec2 turn = scene.environmentTurn;
    return vec3(turn.x * direction.x - turn.y * direction.z, direction.y,
        -(turn.y * direction.x + turn.x * direction.z));
}

#endif
