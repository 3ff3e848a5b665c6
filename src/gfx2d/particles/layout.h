/// The sizes and places on which the particle shaders and the C code agree. GLSL includes this too.
#ifndef TECS_GFX2D_PARTICLES_LAYOUT_H
#define TECS_GFX2D_PARTICLES_LAYOUT_H

#define TECS_PARTICLE_THREADS 128U
/// The most steps that one frame simulates.
#define TECS_PARTICLE_STEPS 8U

/// A swarm is a run of 16-byte vectors: these, which describe its effect, and then its slots.
#define TECS_EFFECT_SHAPE 0U        ///< Width, height, arc, rotation.
#define TECS_EFFECT_AIM 1U          ///< Direction, spread, inherited velocity; flags.
#define TECS_EFFECT_LIFE 2U         ///< The ranges of lifetime and speed.
#define TECS_EFFECT_ACCELERATION 3U ///< The ranges of x and y.
#define TECS_EFFECT_FORCES 4U       ///< Drag, radial and tangential acceleration.
#define TECS_EFFECT_TURN 5U         ///< The ranges of rotation and angular velocity.
#define TECS_EFFECT_SIZE 6U         ///< The range of size; stretch.
#define TECS_EFFECT_PIVOT 7U
#define TECS_EFFECT_REGION 8U
#define TECS_EFFECT_CURVE 9U ///< Four samples to a vector.
#define TECS_EFFECT_GRADIENT 17U
#define TECS_EFFECT_SAMPLES 32U
#define TECS_EFFECT_VECTORS 49U

/// A slot is position and velocity, and then age, lifetime, seed and heading.
#define TECS_SLOT_VECTORS 2U

/// The flags. The low bits are the shape.
#define TECS_EFFECT_SHAPE_MASK 0x0FU
#define TECS_EFFECT_NORMAL 0x10U
#define TECS_EFFECT_OUTWARD 0x20U
#define TECS_EFFECT_ALIGNED 0x40U

#endif
