// What the functions that supply frames, tiles and fed quads work with.

// What a sprite shows. It starts as the entity's Sprite and Pivot.
struct Frame {
    uint image;
    vec4 region; // u0, v0, u1, v1.
    vec4 trim;   // The part of the whole frame that the region fills: x, y, width, height, 0 to 1.
    vec2 pivot;  // In fractions of the whole frame.
};

struct Playback {
    uint words[6];
};

// One quad of a group or a batch. It starts with their image, all of it, and white.
struct Part {
    vec2 corner; // Where the region's first texel goes, in the entity's units, or the world's.
    vec4 edges;  // From there along the region's top, and down its left side.
    uint image;
    vec4 region; // u0, v0, u1, v1.
    vec4 color;  // It multiplies the tint.
};

const vec4 WHOLE = vec4(0.0, 0.0, 1.0, 1.0);

uint groupWord(uint index); // Of the group's data, or of the batch's `words`.
uint frameWord(uint index); // Of the picker's table.
uvec4 frameClock();
uvec4 fedVector(uint index); // Of the feeder's buffer.
vec2 imageSize2D(uint image); // In texels; 1 by 1 unless it is resident.
float stepsBehind();          // How far back towards the previous fixed step to draw, 0 to 1.

float groupFloat(uint index)
{
    return uintBitsToFloat(groupWord(index));
}

float frameFloat(uint index)
{
    return uintBitsToFloat(frameWord(index));
}
