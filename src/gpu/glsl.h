/// Compiling a game's GLSL while it runs, with `glslc` as a process.
///
/// Results are kept by a hash of the source, so the same text is compiled once. A pack holds those
/// results, and a game that has loaded one needs no compiler for them.
#ifndef TECS_GPU_GLSL_H
#define TECS_GPU_GLSL_H

#include "gpu/shader.h"

/// The most bytes in one file of a game's GLSL.
#define TECS_GLSL_MAX_SOURCE_SIZE (1U << 20)

typedef struct tecs_glsl_file {
    const char *name; ///< As an `#include` spells it. No part of the hash.
    const char *text; ///< May start with a byte-order mark, and may have CRLF.
    const char *path; ///< What errors call it; null for `name`.
} tecs_glsl_file;

/// `#include "NAME"` takes one of `files`, or else the engine's own file: anything in shaders/, or
/// a header of src/ whose name ends in layout.h. So a file here replaces the engine's of that name.
typedef struct tecs_glsl_desc {
    const char *main; ///< Found in the same way. It ends in .vert, .frag or .comp.
    const tecs_glsl_file *files;
    uint32_t file_count;
} tecs_glsl_desc;

/// Blocks until it is done, and needs no GPU. The caller frees `compiled->code` with `tecs_free`;
/// `compiled->name` is `desc->main`. A mistake in the source gives `TECS_ERR_FORMAT` and the
/// compiler's "PATH:LINE: error: ..." lines.
tecs_result tecs_glsl_compile(const tecs_glsl_desc *desc, tecs_shader_entry *compiled);

#endif
