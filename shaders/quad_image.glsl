// Reads an image from the atlas. Filtering and wrapping are done here, texel by texel, so that
// nothing outside the sprite's region can show.

layout(set = 2, binding = 0) uniform sampler2DArray atlas;

const uint WRAP_REPEAT = 1u;
const uint WRAP_MIRROR = 2u;

struct Image {
    uint place;
    uint shape;  // Of the region.
    uvec2 start; // The region's first texel.
    bool isData; // Its alpha means nothing.
};

// `inTile` is a texel within that tile.
vec4 fetchFromTile(uint tile, uvec2 inTile)
{
    uvec2 inPage = uvec2(tile, tile >> TECS_PAGE_TILE_BITS) & ((1u << TECS_PAGE_TILE_BITS) - 1u);
    return texelFetch(
        atlas, ivec3((inPage << TECS_TILE_BITS) | inTile, tile >> (2u * TECS_PAGE_TILE_BITS)), 0);
}

// `texel` is whole numbers, from the start of the region.
vec4 fetchTexel(Image image, vec2 texel)
{
    vec2 last = vec2(unpackSides(image.shape));
    if (USES(TECS_FEATURE_FILTERING)) {
        uvec2 wraps = wrapsOf(image.shape);
        vec2 period = (last + 1.0) * vec2(max(wraps, WRAP_REPEAT));
        vec2 wrapped = texel - period * floor((texel + 0.5) / period);
        texel = mix(min(wrapped, 2.0 * last + 1.0 - wrapped), texel, equal(wraps, uvec2(0u)));
    }
    uvec2 at = image.start + uvec2(ivec2(clamp(texel, vec2(0.0), last)));

    uint pitch = bitsOf(image.place, TECS_PLACE_PITCH_SHIFT, TECS_PLACE_PITCH_BITS) + 1u;
    uint tile = bitsOf(image.place, 0u, TECS_PLACE_PITCH_SHIFT) +
        (at.y >> TECS_TILE_BITS) * pitch + (at.x >> TECS_TILE_BITS);
    vec4 value = fetchFromTile(tile, at & ((1u << TECS_TILE_BITS) - 1u));
    return image.isData ? vec4(value.rgb, 1.0) : value;
}

// Makes `image` one of its own material maps. False if it has no such map.
bool turnToMap(inout Image image, uint map)
{
    uint first = bitsOf(image.place, 0u, TECS_PLACE_PITCH_SHIFT);
    uint tile = packUnorm4x8(fetchFromTile(first - 1u, uvec2(map, 0u)));
    image.place += tile - first;
    image.isData = map != TECS_MAP_EMISSION;
    return tile != 0u;
}

vec4 premultiply(vec4 color)
{
    return vec4(color.rgb * color.a, color.a);
}

// Straight alpha. Transparent texels add no colour, so edges get no dark fringe.
vec4 sampleImage(Image image, vec2 texel)
{
    if (!USES(TECS_FEATURE_FILTERING) || (image.shape & TECS_SHAPE_LINEAR) == 0u) {
        return fetchTexel(image, floor(texel));
    }
    vec2 first = floor(texel - 0.5);
    vec2 weight = texel - 0.5 - first;
    vec4 top = mix(premultiply(fetchTexel(image, first)),
        premultiply(fetchTexel(image, first + vec2(1.0, 0.0))), weight.x);
    vec4 bottom = mix(premultiply(fetchTexel(image, first + vec2(0.0, 1.0))),
        premultiply(fetchTexel(image, first + 1.0)), weight.x);
    vec4 color = mix(top, bottom, weight.y);
    return vec4(color.rgb / max(color.a, 1e-6), color.a);
}
