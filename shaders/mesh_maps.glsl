// Samples a material's maps. The texture arrays are the first samplers, and they all repeat, so
// the other wrap modes are worked out here. Define MATERIALS_BINDING first.

#include "mesh_features.glsl"
#include "mesh_material.glsl"

#define EACH_ARRAY(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10)
#define DECLARE_ARRAY(index) layout(set = 2, binding = index) uniform sampler2DArray array##index;
EACH_ARRAY(DECLARE_ARRAY)

layout(std430, set = 2, binding = MATERIALS_BINDING) readonly buffer Materials {
    Material materials[];
};

const uint WRAP_REPEAT = 0u;
const uint WRAP_MIRROR = 2u;

// Derivatives must be taken before neighbouring pixels part ways.
struct Footprint {
    vec2 uv, across, down;
};

Footprint footprintOf(vec2 uv)
{
    return Footprint(uv, dFdx(uv), dFdy(uv));
}

vec4 sampleArray(uint array, vec3 place, float level)
{
    vec4 texel = vec4(1.0);
#define TRY_ARRAY(index) \
    if (USES(TECS_MESH_FIRST_ARRAY << index) && array == index) { \
        texel = textureLod(array##index, place, level); \
    }
    EACH_ARRAY(TRY_ARRAY)
    return texel;
}

// `inset` keeps the filter from reaching round to the far edge.
vec2 wrap(vec2 uv, uvec2 modes, vec2 inset)
{
    vec2 folded = mix(uv, 1.0 - abs(mod(uv, 2.0) - 1.0), equal(modes, uvec2(WRAP_MIRROR)));
    return mix(clamp(folded, inset, 1.0 - inset), uv, equal(modes, uvec2(WRAP_REPEAT)));
}

vec4 sampleMap(uint material, uint kind, Footprint footprint, vec4 absent)
{
    if (!USES(TECS_MESH_FIRST_MAP << kind) || materials[material].maps[kind].place == 0u) {
        return absent;
    }
    Map map = materials[material].maps[kind];
    mat2 basis = mat2(map.basis.xy, map.basis.zw);
    vec2 size = vec2(map.size & 0xFFFFu, map.size >> 16);
    vec2 uv = basis * footprint.uv + map.offset;
    vec2 across = basis * footprint.across * size;
    vec2 down = basis * footprint.down * size;
    float level = 0.5 * log2(max(max(dot(across, across), dot(down, down)), 1.0));
    level = min(level, float(map.place >> TECS_PLACE_LAST_LEVEL_SHIFT & 0xFu));
    if ((map.place & TECS_PLACE_NEAREST) != 0u && level == 0.0) {
        uv = (floor(uv * size) + 0.5) / size;
    }
    uvec2 modes = uvec2(map.place) >> uvec2(TECS_PLACE_WRAP_U_SHIFT, TECS_PLACE_WRAP_V_SHIFT) & 3u;
    uv = wrap(uv, modes, 0.5 / max(floor(size * exp2(-ceil(level))), 1.0));
    float layer = float(map.place >> TECS_PLACE_LAYER_SHIFT & 0xFFFu);
    return sampleArray((map.place & 0xFu) - 1u, vec3(uv, layer), level);
}
