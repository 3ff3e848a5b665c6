// What simulating and drawing particles share. A particle's random values all come from its seed,
// so its slot need not hold them.

#include "gfx2d/particles/layout.h"

// Each value has a stream of its own.
const uint PARTICLE_PLACE = 0u; // Three streams.
const uint PARTICLE_SPREAD = 4u;
const uint PARTICLE_LIFETIME = 5u;
const uint PARTICLE_SPEED = 6u;
const uint PARTICLE_ACCELERATION = 7u; // Two.
const uint PARTICLE_SIZE = 9u;
const uint PARTICLE_ROTATION = 10u;
const uint PARTICLE_SPIN = 11u;

uint particleHash(uint value)
{
    value = (value ^ (value >> 16)) * 0x85EBCA6Bu;
    value = (value ^ (value >> 13)) * 0xC2B2AE35u;
    return value ^ (value >> 16);
}

// From 0, and below 1.
float particleRandom(uint seed, uint stream)
{
    return float(particleHash(seed + stream * 0x9E3779B9u) >> 8) / 16777216.0;
}

float particleWithin(vec2 range, uint seed, uint stream)
{
    return range.x + (range.y - range.x) * particleRandom(seed, stream);
}

// Steps that sum to the lifetime may fall a little short of it.
bool particleIsAlive(float age, float lifetime)
{
    return age < lifetime * 0.99999;
}

vec2 particleHeading(float angle)
{
    const float turn = 6.283185307179586;
    angle -= turn * round(angle / turn);
    return angle == 0.0 ? vec2(1.0, 0.0) : vec2(cos(angle), sin(angle));
}

vec2 particleTurn(vec2 vector, vec2 heading)
{
    return vector.x * heading + vector.y * vec2(-heading.y, heading.x);
}
