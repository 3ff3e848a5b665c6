#version 450
// Takes every slot of every swarm through this frame's fixed steps.

#include "particle.glsl"

layout(local_size_x = TECS_PARTICLE_THREADS) in;

struct Step {
    vec2 from, to, velocity; // Of the emitter.
    float rotation, dt;
    uint first, steady, sudden; // The births: the first one's number, and how many of each kind.
    uint cursor;                // The slot of the first.
};

struct Job {
    uint firstGroup, address, capacity, seed;
    uint filledBefore, filled, stepCount, unused;
    Step steps[TECS_PARTICLE_STEPS];
};

struct Particle {
    vec2 position, velocity;
    float age, lifetime;
    uint seed;
    float heading; // At birth, for when it is at rest.
};

layout(std430, set = 0, binding = 0) readonly buffer Jobs { Job jobs[]; };
layout(std430, set = 1, binding = 0) buffer Heap { uvec4 heap[]; };
layout(set = 2, binding = 0) uniform Counts { uint jobCount; };

const uint SHAPE_LINE = 1u;
const uint SHAPE_RECTANGLE = 2u;
const uint SHAPE_RECTANGLE_EDGE = 3u;
const uint SHAPE_DISC = 4u;
const uint SHAPE_RING = 5u;
const uint SHAPE_CONE = 6u;

const float FULL_TURN = 6.283185307179586;

uint address;

vec4 effect(uint vector)
{
    return uintBitsToFloat(heap[address + vector]);
}

// The distance of a normal point in the plane from its mean, where 1 is three deviations. It is
// drawn from within that.
float normalRadius(float chance)
{
    return sqrt(max(-2.0 * log(1.0 - chance * (1.0 - exp(-4.5))), 0.0)) / 3.0;
}

// `along` is the distance round the edge, clockwise from the top left corner.
vec2 onEdge(vec2 size, float along)
{
    float side = size.x + size.y;
    float within = along < side ? along : along - side;
    vec2 point = vec2(min(within, size.x), max(within - size.x, 0.0)) - size / 2.0;
    return along < side ? point : -point;
}

// A point of the shape before it is turned.
vec2 pointOf(uint shape, vec4 form, bool isNormal, vec2 chance)
{
    float radius = isNormal ? normalRadius(chance.x) : sqrt(chance.x);
    vec2 inBox = isNormal ? radius * particleHeading(FULL_TURN * chance.y) / 2.0 : chance - 0.5;
    float along = inBox.x + 0.5;
    switch (shape) {
    case SHAPE_LINE:
        return vec2(inBox.x * form.x, 0.0);
    case SHAPE_RECTANGLE:
        return inBox * form.xy;
    case SHAPE_RECTANGLE_EDGE:
        return onEdge(form.xy, chance.x * 2.0 * (form.x + form.y));
    case SHAPE_DISC:
        return radius * form.x * particleHeading(chance.y * form.z);
    case SHAPE_RING:
        return form.x * particleHeading(along * form.z);
    case SHAPE_CONE:
        return vec2(radius * form.x, 0.0);
    default:
        return vec2(0.0);
    }
}

Particle beBorn(uint seed, vec2 origin, Step step)
{
    vec4 form = effect(TECS_EFFECT_SHAPE);
    vec4 aim = effect(TECS_EFFECT_AIM);
    vec4 life = effect(TECS_EFFECT_LIFE);
    uint flags = uint(aim.w);
    uint shape = flags & TECS_EFFECT_SHAPE_MASK;
    vec2 chance =
        vec2(particleRandom(seed, PARTICLE_PLACE), particleRandom(seed, PARTICLE_PLACE + 1u));
    vec2 point = pointOf(shape, form, (flags & TECS_EFFECT_NORMAL) != 0u, chance);

    float angle = aim.x;
    if (shape == SHAPE_CONE) {
        angle += form.w;
    } else if ((flags & TECS_EFFECT_OUTWARD) != 0u) {
        float anyWay = particleRandom(seed, PARTICLE_PLACE + 2u) * form.z;
        angle = form.w + (point == vec2(0.0) ? anyWay : atan(point.y, point.x));
    }
    angle += step.rotation + aim.y * (particleRandom(seed, PARTICLE_SPREAD) - 0.5);
    vec2 heading = particleHeading(angle);
    point = particleTurn(
        point, shape == SHAPE_CONE ? heading : particleHeading(form.w + step.rotation));

    vec2 velocity = heading * particleWithin(life.zw, seed, PARTICLE_SPEED) + aim.z * step.velocity;
    return Particle(origin + point, velocity, 0.0, particleWithin(life.xy, seed, PARTICLE_LIFETIME),
        seed, angle);
}

void advance(inout Particle particle, vec2 centre, float dt)
{
    vec4 ranges = effect(TECS_EFFECT_ACCELERATION);
    vec4 forces = effect(TECS_EFFECT_FORCES);
    vec2 acceleration = vec2(particleWithin(ranges.xy, particle.seed, PARTICLE_ACCELERATION),
        particleWithin(ranges.zw, particle.seed, PARTICLE_ACCELERATION + 1u));
    vec2 away = particle.position - centre;
    if (dot(away, away) > 1e-12) {
        acceleration += particleTurn(forces.yz, normalize(away));
    }
    particle.velocity = (particle.velocity + acceleration * dt) / (1.0 + forces.x * dt);
    particle.position += particle.velocity * dt;
    particle.age += dt;
}

uint jobOf(uint group)
{
    uint first = 0u;
    uint end = jobCount;
    while (end - first > 1u) {
        uint middle = (first + end) / 2u;
        if (jobs[middle].firstGroup <= group) {
            first = middle;
        } else {
            end = middle;
        }
    }
    return first;
}

void main()
{
    uint job = jobOf(gl_WorkGroupID.x);
    uint slot =
        (gl_WorkGroupID.x - jobs[job].firstGroup) * TECS_PARTICLE_THREADS + gl_LocalInvocationID.x;
    if (slot >= jobs[job].filled) {
        return;
    }
    address = jobs[job].address;
    uint capacity = jobs[job].capacity;
    uint at = address + TECS_EFFECT_VECTORS + slot * TECS_SLOT_VECTORS;
    Particle particle = Particle(vec2(0.0), vec2(0.0), 0.0, 0.0, 0u, 0.0);
    if (slot < jobs[job].filledBefore) {
        vec4 motion = uintBitsToFloat(heap[at]);
        uvec4 life = heap[at + 1u];
        particle = Particle(motion.xy, motion.zw, uintBitsToFloat(life.x), uintBitsToFloat(life.y),
            life.z, uintBitsToFloat(life.w));
    }

    for (uint index = 0u; index < jobs[job].stepCount; index++) {
        Step step = jobs[job].steps[index];
        float dt = step.dt;
        uint count = step.steady + step.sudden;
        uint birth = slot >= step.cursor ? slot - step.cursor : slot + capacity - step.cursor;
        if (birth < count) {
            // Births that go round the ring more than once leave the last.
            birth += (count - 1u - birth) / capacity * capacity;
            // Steady births are spread over the step, so that a stream has no bands or gaps.
            float early =
                birth < step.steady ? float(step.steady - 1u - birth) / float(step.steady) : 0.0;
            uint seed = particleHash(
                particleHash(jobs[job].seed) ^ (3u * particleHash(step.first + birth + 1u)));
            particle = beBorn(seed, step.to + early * (step.from - step.to), step);
            dt *= early;
        }
        if (dt > 0.0 && particleIsAlive(particle.age, particle.lifetime)) {
            advance(particle, step.to, dt);
        }
    }
    heap[at] = floatBitsToUint(vec4(particle.position, particle.velocity));
    heap[at + 1u] = uvec4(floatBitsToUint(vec2(particle.age, particle.lifetime)), particle.seed,
        floatBitsToUint(particle.heading));
}
