/// The frame's passes and the targets that they draw into, which a game may add to.
///
/// The graph belongs to the process, and declaring needs no GPU. Names are copied.
#ifndef TECS_GFX_PASSES_H
#define TECS_GFX_PASSES_H

#include "tecs/gfx/types.h"

TECS_BEGIN_DECLARATIONS

/// These count the engine's own too.
#define TECS_MAX_TARGETS 64U
#define TECS_MAX_PASSES 96U

#define TECS_MAX_PASS_INPUTS 8U
#define TECS_MAX_PASS_OUTPUTS 4U
#define TECS_MAX_PASS_PARAMETERS 16U
#define TECS_PASS_NAME_CAPACITY 64U ///< Of a pass or a target, with its zero byte.

typedef enum tecs_target_format {
    TECS_TARGET_RGBA8,
    TECS_TARGET_RGBA16F,
    TECS_TARGET_R8,
    TECS_TARGET_R16F,
} tecs_target_format;

typedef struct tecs_target_desc {
    const char *name;
    tecs_target_format format;
    float scale;            ///< Of the frame's size, up to 1. Zero means 1.
    const tecs_tint *clear; ///< What each pass that writes it starts from. Null keeps its contents.
} tecs_target_desc;

TECS_API tecs_result tecs_passes_declare_target(const tecs_target_desc *desc);

/// A pass lies at the far plane, unless its shader sets `gl_FragDepth`.
typedef enum tecs_pass_depth {
    TECS_PASS_DEPTH_NONE,
    TECS_PASS_DEPTH_TEST,
    TECS_PASS_DEPTH_TEST_WRITE,
} tecs_pass_depth;

/// Each list ends at its first null.
typedef struct tecs_pass_desc {
    const char *name;
    const char *inputs[TECS_MAX_PASS_INPUTS];   ///< `input0`, `input1` and so on.
    const char *outputs[TECS_MAX_PASS_OUTPUTS]; ///< None means the window.
    tecs_pass_depth depth;
    const float *depth_clear; ///< From 0 to 1. Null keeps the depths.
    bool load; ///< Keeps the outputs' contents, and blends the premultiplied result over them.
    const tecs_tint *clear; ///< In place of the outputs' own. Not with `load`.
    const char *shader;     ///< As for `tecs_passes_set_shader`. Without one the pass only clears.
    const float *parameters;
    uint32_t parameter_count;
} tecs_pass_desc;

/// Adds a pass at the end of the frame.
TECS_API tecs_result tecs_passes_declare(const tecs_pass_desc *desc);
TECS_API tecs_result tecs_passes_insert_before(const char *anchor, const tecs_pass_desc *desc);

/// Compiles GLSL that defines `vec4 postprocess(vec2 uv)`, and waits. `shader` is the text, or the
/// path of an asset ending in ".glsl" or ".frag", which the watcher reloads. Null takes it away.
/// A mistake names its file and line, and leaves the pass as it was.
TECS_API tecs_result tecs_passes_set_shader(const char *pass, const char *shader);

/// What the shader reads as `parameters[0]` and on. The rest become 0.
TECS_API tecs_result tecs_passes_set_parameters(
    const char *pass, const float *values, uint32_t count);

typedef struct tecs_pass_name {
    char text[TECS_PASS_NAME_CAPACITY];
} tecs_pass_name;

/// These fill in the names, the passes' in running order, and return how many there are.
TECS_API uint32_t tecs_passes_list(tecs_pass_name names[TECS_MAX_PASSES]);
TECS_API uint32_t tecs_passes_list_targets(tecs_pass_name names[TECS_MAX_TARGETS]);

/// Leaves only the engine's own passes and targets, as they were at first.
TECS_API void tecs_passes_reset(void);

TECS_END_DECLARATIONS

#endif
