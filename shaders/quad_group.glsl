// Makes one part of a group or of a fed batch. Either has an owner, which places all its parts.

// Opaque parts that abut overlap by this many pixels, which is more than rounding can part them.
const float OVERLAP = 1.0 / 64.0;
// On this grid a corner plus an edge is exactly the next part's corner.
const float SEAM_GRID = 256.0;

bool isFed;
uint firstWord;

uint groupWord(uint index)
{
    uint at = firstWord + index;
    return isFed ? plan[at / 4u][at % 4u] : groupWords[at];
}

#include "fed_part.glsl"
#include "tile_part.glsl"

uvec4 ownerVector(Span span, uint index)
{
    return isFed ? plan[span.owner + index] : owners[span.owner + index];
}

void listedPart(uint index, inout Part part, inout Look look)
{
    uint at = index * TECS_PART_WORDS;
    part.corner = vec2(groupFloat(at), groupFloat(at + 1u));
    part.edges = vec4(groupFloat(at + 2u), 0.0, 0.0, groupFloat(at + 3u));
    uvec2 texels = uvec2(groupWord(at + 4u), groupWord(at + 5u));
    part.region = vec4((texels.xxyy >> uvec4(0u, 16u, 0u, 16u)) & 0xFFFFu) /
        imageSize2D(part.image).xyxy;
    part.color = unpackUnorm4x8(groupWord(at + 6u));

    uint style = groupWord(at + 7u);
    look.tint |= style >> 16 != 0u ? 0xFFFFFFu : 0u;
    if (materialOf(look.surface) == TECS_MATERIAL_FIELD) {
        uint edge = bitsOf(style, 16u - TECS_FIELD_EDGE_BITS, TECS_FIELD_EDGE_BITS);
        look.surface |= edge << TECS_SURFACE_PARAM_SHIFT;
    }
}

bool findPart(uint kind, uint index, inout Part part, inout Look look)
{
    if (USES(TECS_FEATURE_FED) && isFed) {
        return fedPart(index, part);
    }
    if (USES(TECS_FEATURE_TILES) && kind == TECS_FEATURE_TILES) {
        return tilePart(index, part);
    }
    if (USES(TECS_FEATURE_LISTS) && kind == TECS_FEATURE_LISTS) {
        listedPart(index, part, look);
        return true;
    }
    return false;
}

// Blended parts must not overlap, so they rely on the grid alone. An upright part grows only up
// and to the left, which is the way that ties break.
void closeSeams(inout Quad quad, vec2 opposite)
{
    bvec4 isLevel = equal(quad.edges, vec4(0.0));
    float overlap = isBlended(quad) ? 0.0 : OVERLAP;
    if (all(isLevel.yz) || all(isLevel.xw)) {
        vec2 from = round(quad.corner * SEAM_GRID) / SEAM_GRID;
        vec2 to = round(opposite * SEAM_GRID) / SEAM_GRID;
        vec2 isForward = step(from, to);
        quad.corner = from - overlap * isForward;
        quad.edges = mix((to - overlap * (1.0 - isForward) - quad.corner).xyxy, vec4(0.0), isLevel);
    } else {
        vec4 growth = overlap * vec4(normalize(quad.edges.xy), normalize(quad.edges.zw));
        quad.corner -= growth.xy + growth.zw;
        quad.edges += 2.0 * growth;
    }
}

// `toWorld` and `start` take the part's units to the world.
void placePart(inout Quad quad, Part part, mat2 toWorld, vec2 start, vec2 parallax)
{
    Placement placement = placementOf(quad.layer);
    mat2 toScreen = mat2(placement.axes);
    vec2 camera = placement.camera * parallax;
    // Corners are found in the world first, where those of neighbouring groups are equal.
    precise vec2 corner = start + toWorld * part.corner;
    precise vec2 opposite = start + toWorld * (part.corner + part.edges.xy + part.edges.zw);
    corner = placement.offset + toScreen * (corner - camera);
    opposite = placement.offset + toScreen * (opposite - camera);

    bool isSeamless = (quad.look.flags & TECS_LOOK_SEAMLESS) != 0u;
    vec2 shift = vec2(0.0);
    if (snap != 0u) {
        // A group moves as a whole, and seamless groups all move alike.
        shift = toWholePixels(placement.offset - toScreen * camera);
        vec2 anchor = isFed ? corner : placement.offset + toScreen * (start - camera);
        shift += isSeamless ? vec2(0.0) : toWholePixels(anchor + shift);
    }
    quad.corner = corner + shift;
    quad.edges = vec4(toScreen * (toWorld * part.edges.xy), toScreen * (toWorld * part.edges.zw));
    if (isSeamless) {
        closeSeams(quad, opposite + shift);
    }
}

// The vectors are those of `tecs_owner`.
Quad partQuad(Span span, uint index)
{
    isFed = USES(TECS_FEATURE_FED) && span.kind == TECS_FEATURE_FED;
    uvec4 head = ownerVector(span, 0u);
    uvec4 shape = ownerVector(span, 1u);
    vec4 previousAndHeight = uintBitsToFloat(ownerVector(span, 2u));
    uvec4 look = ownerVector(span, 3u);
    vec4 originAndParallax = uintBitsToFloat(ownerVector(span, 4u));
    firstWord = shape.w;

    Quad quad;
    vec3 pose = poseBetween(previousAndHeight.xyz, uintBitsToFloat(uvec3(head.xy, shape.x)));
    quad.position = vec3(pose.xy, uintBitsToFloat(head.z));
    quad.layer = clamp(int(head.w), 1, LAYERS) - 1;
    quad.look = Look(look.x, look.y, look.z, look.w);

    Part part = Part(vec2(0.0), vec4(0.0), look.z & TECS_LOOK_IMAGE_MASK, WHOLE, vec4(1.0));
    bool exists = findPart(span.kind, index, part, quad.look);
    quad.image = imageOf(part.image);
    quad.region = quad.image.x != 0u ? part.region : WHOLE;
    quad.look.tint = packUnorm4x8(unpackUnorm4x8(quad.look.tint) * part.color);
    quad.look.flags |= exists && quad.look.tint >> 24 != 0u ? 0u : TECS_LOOK_HIDDEN;

    vec2 turn = turnOf(pose.z);
    vec2 scale = uintBitsToFloat(shape.yz);
    quad.casterHeight = previousAndHeight.w * sign(scale.y);
    mat2 toWorld = mat2(turn * scale.x, vec2(-turn.y, turn.x) * scale.y);
    vec2 start = isFed ? vec2(0.0) : pose.xy - toWorld * originAndParallax.xy;
    placePart(quad, part, toWorld, start, originAndParallax.zw);
    return quad;
}
