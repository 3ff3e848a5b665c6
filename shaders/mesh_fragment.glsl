// Works out a fragment's surface from its material. See mesh_maps.glsl for what to define first.

#include "mesh_maps.glsl"
#include "mesh_surface.glsl"

#define VARYING in
#include "mesh_varyings.glsl"

uint materialId()
{
    return surfaceBits >> 1;
}

bool showsFront()
{
    return gl_FrontFacing != ((surfaceBits & 1u) != 0u);
}

vec3 shadingNormal(Footprint footprint, vec3 faceNormal)
{
    float side = showsFront() ? 1.0 : -1.0;
    vec3 normal = unitOr(worldNormal, faceNormal * side);
    if (USES(TECS_MESH_FIRST_MAP << TECS_MAP_NORMAL)) {
        vec3 bent =
            sampleMap(materialId(), TECS_MAP_NORMAL, footprint, vec4(0.5, 0.5, 1.0, 1.0)).xyz;
        bent = (bent * 2.0 - 1.0) * vec3(vec2(materials[materialId()].normalScale), 1.0);
        vec3 tangent = unitOr(worldTangent.xyz - normal * dot(normal, worldTangent.xyz), vec3(0.0));
        vec3 bitangent = cross(normal, tangent) * (worldTangent.w < 0.0 ? -1.0 : 1.0);
        normal = unitOr(mat3(tangent, bitangent, normal) * bent, normal);
    }
    return normal * side;
}

Surface surfaceHere()
{
    uint id = materialId();
    Footprint footprint = footprintOf(uv);
    // For a mesh with no normals. It faces the camera.
    vec3 faceNormal = unitOr(cross(dFdy(worldPosition), dFdx(worldPosition)), vec3(0.0, 1.0, 0.0));
    const vec4 white = vec4(1.0);
    vec4 finish = sampleMap(id, TECS_MAP_METALLIC_ROUGHNESS, footprint, white);
    float occlusion = sampleMap(id, TECS_MAP_OCCLUSION, footprint, white).r;

    Surface surface;
    surface.base =
        sampleMap(id, TECS_MAP_BASE_COLOR, footprint, white) * materials[id].base * color;
    surface.base = clamp(surface.base, 0.0, 1.0);
    surface.normal = shadingNormal(footprint, faceNormal);
    surface.emission =
        sampleMap(id, TECS_MAP_EMISSIVE, footprint, white).rgb * materials[id].emissive;
    surface.occlusion = mix(1.0, occlusion, materials[id].occlusionStrength);
    surface.roughness = finish.g * materials[id].roughness;
    surface.metallic = finish.b * materials[id].metallic;
    surface.model = materials[id].flags & 3u;
    return surface;
}
