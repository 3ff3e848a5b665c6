// Chooses the frame that a playback shows.

#include "gfx2d/sheets/table_layout.h"

vec4 frameVector(uint place)
{
    return vec4(
        frameFloat(place), frameFloat(place + 1u), frameFloat(place + 2u), frameFloat(place + 3u));
}

// `list` is a count, and then items whose first words ascend. This gives the place of the last
// item that starts at or below `value`, or else of the first.
uint itemInForce(uint list, uint itemWords, uint value)
{
    uint first = 0u;
    uint end = frameWord(list);
    while (end > first + 1u) {
        uint middle = (first + end) / 2u;
        if (frameWord(list + 1u + middle * itemWords) <= value) {
            first = middle;
        } else {
            end = middle;
        }
    }
    return list + 1u + first * itemWords;
}

// Returns the place of the frame.
uint showPhase(uint tag, uint phase, inout Frame frame)
{
    uint place = frameWord(itemInForce(tag, TECS_STEP_WORDS, phase) + 1u);
    uint image = frameWord(place + TECS_FRAME_IMAGE);
    frame.image = image != 0u ? image : frame.image;
    frame.region = frameVector(place + TECS_FRAME_REGION);
    frame.trim = frameVector(place + TECS_FRAME_TRIM);
    return place;
}

void pickFrame(Playback playback, inout Frame frame)
{
    uint tag = playback.words[0];
    uint slice = playback.words[1];
    if (tag == 0u) {
        return;
    }
    uint steps = frameClock().x;
    uint carried, unused;
    umulExtended(playback.words[3], steps, carried, unused);
    uint place = showPhase(tag, playback.words[2] + playback.words[4] * steps + carried, frame);
    if (slice != 0u) {
        uint key = itemInForce(slice, TECS_KEY_WORDS, place);
        uint size = place + TECS_FRAME_SOURCE_SIZE;
        frame.pivot = vec2(frameFloat(key + 1u), frameFloat(key + 2u)) /
            vec2(frameFloat(size), frameFloat(size + 1u));
    }
}

// Puts a sprite that is not animated in its place, if it shows a trimmed frame of a sheet.
void trimFrame(inout Frame frame)
{
    if (frameClock().y == 0u) {
        return;
    }
    uvec4 region = floatBitsToUint(frame.region);
    uint hash = 0u;
    for (uint word = 0u; word < TECS_FRAME_KEY_WORDS; word++) {
        hash = (hash ^ (word == 0u ? frame.image : region[word - 1u])) * TECS_TRIM_HASH_FACTOR;
        hash ^= hash >> 16;
    }
    uint mask = frameWord(TECS_TABLE_TRIM_MASK);
    for (uint probe = 0u; probe <= mask; probe++) {
        uint place = frameWord(frameWord(TECS_TABLE_TRIMS) + ((hash + probe) & mask));
        if (place == 0u) {
            return;
        }
        if (frameWord(place + TECS_FRAME_IMAGE) == frame.image &&
            floatBitsToUint(frameVector(place + TECS_FRAME_REGION)) == region) {
            frame.trim = frameVector(place + TECS_FRAME_TRIM);
            return;
        }
    }
}
