// Makes the quad of one slot of a batch, which is a swarm of particles. False draws nothing.
//
// The batch's words are the swarm's address, the place of its sheet's tag or 0, the position and
// rotation of its space, its size scale, and the length of its step.

#include "particle.glsl"

vec4 swarmVector(uint vector)
{
    return uintBitsToFloat(fedVector(groupWord(0u) + vector));
}

float curveSample(uint index)
{
    return swarmVector(TECS_EFFECT_CURVE + index / 4u)[index % 4u];
}

bool fedPart(uint index, inout Part part)
{
    uint slot = TECS_EFFECT_VECTORS + index * TECS_SLOT_VECTORS;
    uvec4 life = fedVector(groupWord(0u) + slot + 1u);
    float age = uintBitsToFloat(life.x);
    float lifetime = uintBitsToFloat(life.y);
    uint seed = life.z;
    if (!particleIsAlive(age, lifetime)) {
        return false;
    }
    // Between steps a particle coasts, so that it moves smoothly at any frame rate.
    float lead = (1.0 - stepsBehind()) * groupFloat(6u);
    vec4 motion = swarmVector(slot);
    float spent = min((age + lead) / lifetime, 0.99999);

    float position = spent * float(TECS_EFFECT_SAMPLES - 1u);
    uint key = uint(position);
    part.color = mix(swarmVector(TECS_EFFECT_GRADIENT + key),
        swarmVector(TECS_EFFECT_GRADIENT + key + 1u), fract(position));

    Frame frame = Frame(part.image, swarmVector(TECS_EFFECT_REGION), vec4(0.0, 0.0, 1.0, 1.0),
        swarmVector(TECS_EFFECT_PIVOT).xy);
    if (groupWord(1u) != 0u) {
        showPhase(groupWord(1u), uint(spent * 16777216.0 + 16.0) << 8, frame);
    } else if (USES(TECS_FEATURE_FRAMES)) {
        trimFrame(frame);
    }
    part.image = frame.image;
    part.region = frame.region;
    vec2 texels = imageSize2D(frame.image) * abs(frame.region.zw - frame.region.xy) / frame.trim.zw;

    vec4 sizing = swarmVector(TECS_EFFECT_SIZE);
    float width = particleWithin(sizing.xy, seed, PARTICLE_SIZE) * groupFloat(5u) *
        mix(curveSample(key), curveSample(key + 1u), fract(position));
    vec2 size = width * vec2(sizing.z, texels.y / texels.x);

    vec4 turning = swarmVector(TECS_EFFECT_TURN);
    vec2 space = particleHeading(groupFloat(4u));
    float angle = particleWithin(turning.xy, seed, PARTICLE_ROTATION) +
        particleWithin(turning.zw, seed, PARTICLE_SPIN) * (age + lead);
    vec2 right = particleTurn(space, particleHeading(angle));
    if ((uint(swarmVector(TECS_EFFECT_AIM).w) & TECS_EFFECT_ALIGNED) != 0u) {
        bool isMoving = dot(motion.zw, motion.zw) > 1e-12;
        right = particleTurn(
            right, isMoving ? normalize(motion.zw) : particleHeading(uintBitsToFloat(life.w)));
    }
    vec2 centre =
        vec2(groupFloat(2u), groupFloat(3u)) + particleTurn(motion.xy + motion.zw * lead, space);
    part.corner = centre + particleTurn((frame.trim.xy - frame.pivot) * size, right);
    size *= frame.trim.zw;
    part.edges = vec4(right * size.x, vec2(-right.y, right.x) * size.y);
    return true;
}
