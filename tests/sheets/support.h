/// What the tests of sheets, animation and particles share.
#ifndef TECS_TESTS_SHEETS_SUPPORT_H
#define TECS_TESTS_SHEETS_SUPPORT_H

#include "gfx/support.h"
#include "tecs/gfx/animation.h"
#include "tecs/gfx/particles.h"

#define STEP (1.0 / 60)

/// Red, green, blue and yellow.
extern const uint32_t stripe_colors[4];

/// A bound sheet of four frames of one texel each, in those colours. `desc` gives the rest.
tecs_sheet make_stripes(tecs_sheet_desc desc);

/// Takes fixed steps, with a frame after every eighth, and then draws.
void run_steps(uint32_t count);

/// One white, opaque square of size 2 at the start, which lives for two seconds.
tecs_effect_desc one_particle(void);
/// Gives the effect a name of its own.
tecs_effect make_effect(tecs_effect_desc desc);
/// Spawns an emitter of it in the middle of the target.
tecs_entity spawn_emitter(tecs_effect_desc desc);
tecs_particle_emitter *emitter_of(tecs_entity entity);
/// Empties the world, and kills the particles.
void start_over(void);

/// Around every pixel that is not black.
tecs_bounds lit_bounds(void);
uint32_t count_lit(void);
#define assert_lit(left, top, right, bottom, within) \
    check_lit((tecs_bounds){left, top, right, bottom}, within, __FILE__, __LINE__)
void check_lit(tecs_bounds expected, float within, const char *file, int line);

#endif
