// Takes a quad to the screen, and keeps it if it can be seen.

const uint SORT_TOPDOWN = 0u;
const uint SORT_Z = 1u;

const uint KIND_SMALL = 0u;
const uint KIND_LARGE = 1u;
const uint KIND_BLENDED = 2u;
const uint KIND_CULLED = 3u;
const uint ALSO_CASTS = 4u; // Added to a kind.

const float FULL_TURN = 6.283185307179586;
const float SMALL_SIDE = 8.0;
const float SMALLEST_AREA = 1e-12;
// An edge or a texel border on a pixel's centre goes the same way whatever the rounding.
const float TIE_BREAK = 1.0 / 1024.0;

struct Quad {
    vec2 corner; // This and the edges are in pixels.
    vec4 edges;
    vec3 position; // With the layer, it gives the depth.
    int layer;     // From 0.
    Look look;
    uvec2 image;
    vec4 region;
    float casterHeight; // Negative if it is mirrored from top to bottom.
};

// By bits, since a driver may assume that floats are never NaN.
bool allFinite(vec4 values)
{
    const uint exponent = 0x7F800000u;
    return all(notEqual(floatBitsToUint(values) & exponent, uvec4(exponent)));
}

float shortestTurn(float angle)
{
    return angle - FULL_TURN * round(angle / FULL_TURN);
}

uint depthOf(int layer, vec2 position, float z)
{
    vec3 fractions = clamp(vec3(position / (2.0 * halfExtent) + 0.5, z / maxZ), 0.0, 1.0);
    uint sort = bitsOf(sorts, 2u * uint(layer), 2u);
    vec3 weights = sort == SORT_TOPDOWN ? vec3(0.0, 0.3, 0.7)
        : sort == SORT_Z                ? vec3(0.0, 0.0, 1.0)
                                        : vec3(1.0 / 3.0);
    const uint steps = (1u << TECS_DEPTH_BITS) / uint(LAYERS);
    float farness = max(1.0 - dot(fractions, weights), 0.0);
    return uint(LAYERS - 1 - layer) * steps + uint(farness * (0.99 * float(steps)) + 0.5);
}

int layerOf(Transform transform)
{
    return clamp(transform.layer, 1, LAYERS) - 1;
}

// Poses are x, y and rotation.
vec3 poseBetween(vec3 previous, vec3 pose)
{
    vec3 moved = pose - previous;
    return pose - behind * vec3(moved.xy, shortestTurn(moved.z));
}

// The cosine and the sine, which are exact without rotation.
vec2 turnOf(float rotation)
{
    float angle = shortestTurn(rotation);
    return angle == 0.0 ? vec2(1.0, 0.0) : vec2(cos(angle), sin(angle));
}

Placement placementOf(int layer)
{
    return placements[USES(TECS_FEATURE_PLACEMENTS) ? layer : 0];
}

vec2 toWholePixels(vec2 pixel)
{
    return floor(pixel + (0.5 + TIE_BREAK)) - pixel;
}

bool hasSmoothEdges(uint material)
{
    return USES(TECS_FEATURE_MATERIALS) && material != TECS_MATERIAL_TEXTURED &&
        material != TECS_MATERIAL_EMISSIVE && material != TECS_MATERIAL_GLYPH &&
        material != TECS_MATERIAL_GLYPH_ALPHA &&
        (material < TECS_MATERIAL_COUNT || material == TECS_MATERIAL_PANEL);
}

bool isBlended(Quad quad)
{
    return USES(TECS_FEATURE_BLENDED) &&
        ((quad.look.flags & TECS_LOOK_BLENDED) != 0u ||
            bitsOf(overlays, uint(quad.layer), 1u) != 0u);
}

bool isSound(Quad quad)
{
    float area = abs(areaOf(quad.edges));
    return allFinite(vec4(quad.position, area)) && allFinite(quad.corner.xyxy) &&
        allFinite(quad.edges) && allFinite(quad.region) && area > SMALLEST_AREA &&
        (quad.look.flags & TECS_LOOK_HIDDEN) == 0u;
}

void store(uint place, Quad quad, uint depthAndFlags)
{
    imageStore(quads, quadTexel(place, 0),
        uvec4(floatBitsToUint(quad.corner), depthAndFlags, quad.look.flash));
    imageStore(quads, quadTexel(place, 1), floatBitsToUint(quad.edges));
    imageStore(quads, quadTexel(place, 2), uvec4(quad.look.tint, quad.look.surface, quad.image));
    if (USES(TECS_FEATURE_REGIONS)) {
        imageStore(quads, quadTexel(place, 3), floatBitsToUint(quad.region));
    }
}

bool isWithin(vec4 bounds, float margin)
{
    return all(lessThan(bounds.xy, target + margin)) && all(greaterThan(bounds.zw, vec2(-margin)));
}

// `QUAD_OCCLUDER`, `QUAD_DROP_CASTER` or 0.
uint casterFlagOf(Quad quad, vec4 bounds)
{
    if (!USES(TECS_FEATURE_CASTERS) || isBlended(quad) ||
        bitsOf(castingLayers, uint(quad.layer), 1u) == 0u || !isWithin(bounds, casterMargin)) {
        return 0u;
    }
    return (quad.look.flags & TECS_LOOK_OCCLUDER) != 0u   ? QUAD_OCCLUDER
        : (quad.look.flags & TECS_LOOK_DROP_SHADOW) != 0u ? QUAD_DROP_CASTER
                                                          : 0u;
}

uint cull(uint place, Quad quad)
{
    bool blends = isBlended(quad);
    bool isSmooth = blends && hasSmoothEdges(materialOf(quad.look.surface));
    quad.corner -= isSmooth ? 0.0 : TIE_BREAK;
    vec4 bounds = boundsOf(quad.corner, quad.edges, isSmooth ? SMOOTH_REACH : 0.0);
    bool isInView = isWithin(bounds, 0.0);
    uint caster = casterFlagOf(quad, bounds);
    if (!isSound(quad) || !(isInView || caster != 0u)) {
        return KIND_CULLED;
    }

    vec4 pixels = pixelsWithin(bounds, target);
    bool isSmall = !blends && all(lessThanEqual(pixels.zw - pixels.xy, vec2(SMALL_SIDE)));
    uint depth = depthOf(quad.layer, quad.position.xy, quad.position.z);
    uint flags = (isSmall ? QUAD_SMALL : 0u) | (isSmooth ? QUAD_SMOOTH : 0u) |
        (bitsOf(quad.look.flags, TECS_LOOK_MODE_SHIFT, 2u) << QUAD_MODE_SHIFT);
    flags |= caster | bitsOf(overlays, uint(LAYERS + quad.layer), 1u) * QUAD_UNLIT;
    store(place, quad, depth | flags);
    if (blends || caster != 0u) {
        keys[place] = blends ? QUAD_DEPTH_MASK - depth : floatBitsToUint(quad.casterHeight);
    }
    uint kind = blends ? KIND_BLENDED : isSmall ? KIND_SMALL : KIND_LARGE;
    return caster == 0u ? kind : (isInView ? kind : KIND_CULLED) + ALSO_CASTS;
}
