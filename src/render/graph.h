/// The process's list of passes and table of targets.
#ifndef TECS_RENDER_GRAPH_H
#define TECS_RENDER_GRAPH_H

#include "gpu/shader.h"
#include "render/domain.h"

/// Places in the table of targets. Declared ones follow.
enum {
    TECS_TARGET_ALBEDO,
    TECS_TARGET_NORMAL,
    TECS_TARGET_ORM,
    TECS_TARGET_EMISSION,
    TECS_TARGET_DEPTH,
    TECS_TARGET_OCCLUDERS,
    TECS_TARGET_OCCLUDERS_TEMP,
    TECS_TARGET_DROP_SHADOWS,
    TECS_TARGET_LIT,
    TECS_TARGET_BLOOM_A,
    TECS_TARGET_BLOOM_B,
    TECS_TARGET_SCENE,
    TECS_BUILTIN_TARGETS,
    /// No pass can name these. The first holds the window's picture if a pass must draw on that.
    TECS_TARGET_WINDOW = TECS_MAX_TARGETS,
    /// A pixel each, which stand in for the targets of a feature that is off.
    TECS_TARGET_BLANK,
    TECS_TARGET_WHITE,
    TECS_TARGET_SLOTS,
};

typedef enum tecs_pass_role {
    TECS_PASS_GEOMETRY,
    TECS_PASS_OCCLUDERS,
    TECS_PASS_OCCLUDER_BLUR_H,
    TECS_PASS_OCCLUDER_BLUR_V,
    TECS_PASS_DROP_SHADOWS,
    TECS_PASS_LIGHTING,
    TECS_PASS_BLOOM_EXTRACT,
    TECS_PASS_BLOOM_BLUR_X,
    TECS_PASS_BLOOM_BLUR_Y,
    TECS_PASS_COMPOSITE,
    TECS_PASS_FORWARD,
    TECS_PASS_PRESENT,
    TECS_PASS_OF_DOMAIN,
    TECS_PASS_OF_GAME,
} tecs_pass_role;

typedef struct tecs_graph_target {
    tecs_pass_name name; ///< Empty if the place is free.
    SDL_GPUTextureFormat format;
    float scale;
    bool has_clear;
    SDL_FColor clear;
    uint32_t serial; ///< Tells apart the game's targets that have had this place; else 0.
} tecs_graph_target;

/// A game's `postprocess`. Zeroed is none.
typedef struct tecs_pass_shader {
    tecs_shader_entry compiled;
    char *file;      ///< Null if it was given as text.
    uint32_t serial; ///< No other shader has had it.
} tecs_pass_shader;

typedef struct tecs_pass_links {
    uint8_t inputs[TECS_MAX_PASS_INPUTS];
    uint8_t input_count;
    uint8_t outputs[TECS_MAX_PASS_OUTPUTS];
    uint8_t output_count;
} tecs_pass_links;

typedef struct tecs_graph_pass {
    tecs_pass_name name;
    tecs_pass_role role;
    tecs_pass_links links;
    tecs_pass_depth depth;
    bool has_depth_clear;
    float depth_clear;
    bool load;
    bool has_clear;
    SDL_FColor clear;
    float parameters[TECS_MAX_PASS_PARAMETERS];
    tecs_pass_shader shader;
    const tecs_domain_pass *hosted; ///< For `TECS_PASS_OF_DOMAIN`.
} tecs_graph_pass;

typedef struct tecs_graph {
    tecs_graph_target targets[TECS_MAX_TARGETS];
    tecs_graph_pass passes[TECS_MAX_PASSES];
    uint32_t pass_count;
    uint32_t last_serial;
} tecs_graph;

tecs_graph *tecs_graph_lock(void);
void tecs_graph_unlock(void);

/// `TECS_MAX_TARGETS` if there is none.
uint32_t tecs_graph_find_target(const tecs_graph *graph, const char *name);

/// Null if there is none.
tecs_graph_pass *tecs_graph_find_pass(tecs_graph *graph, const char *name);

/// The same, with the error set.
tecs_graph_pass *tecs_graph_need_pass(tecs_graph *graph, const char *name);

bool tecs_pass_reads(const tecs_graph_pass *pass, uint32_t target);
bool tecs_pass_writes(const tecs_graph_pass *pass, uint32_t target);

/// Compiles `text`, which may be a path, for a pass that the graph need not hold yet.
tecs_result tecs_pass_shader_compile(
    const tecs_graph_pass *pass, const char *text, tecs_pass_shader *shader);
void tecs_pass_shader_free(tecs_pass_shader *shader);

/// Checks the values, and gives them to the pass.
tecs_result tecs_pass_take_parameters(tecs_graph_pass *pass, const float *values, uint32_t count);

/// Moves what the game declared, with its shaders, into `kept`, and leaves the engine's own.
void tecs_graph_set_aside(tecs_graph *kept);
/// Drops what was declared since, and moves `kept` back.
void tecs_graph_bring_back(const tecs_graph *kept);
/// For a graph that stays set aside.
void tecs_graph_free_shaders(tecs_graph *kept);

#endif
