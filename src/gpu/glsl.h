/// Compiling a game's GLSL while it runs, with `glslc` as a process.
///
/// Results are kept by a hash of the source, so the same text is compiled once. A pack holds those
/// results, and a game that has loaded one needs no compiler for them.
#ifndef TECS_GPU_GLSL_H
#define TECS_GPU_GLSL_H

#include "gpu/shader.h"
#include "tecs/buffer.h"
#include "tecs/path.h"

/// The most bytes in one file of a game's GLSL.
#define TECS_GLSL_MAX_SOURCE_SIZE (1U << 20)

typedef struct tecs_glsl_file {
    const char *name; ///< As an `#include` spells it.
    const char *text; ///< May start with a byte-order mark, and may have CRLF.
    const char *path; ///< What errors call it; null for `name`. No part of the hash.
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

/// The same for several, whose compilers run side by side. It reports the first failure, after
/// which the caller still frees the code of each.
tecs_result tecs_glsl_compile_all(
    const tecs_glsl_desc *descs, uint32_t count, tecs_shader_entry *compiled);

/// Reads a game's shader file, and has the watcher report its changes under the kind "shader".
/// `path` starts at the asset root. `file` gets the absolute path, as a change will name it.
/// The caller frees `*text`.
tecs_result tecs_glsl_read(const char *path, tecs_path *file, char **text);

/// Appends a pack of every result that the process holds.
tecs_result tecs_glsl_pack_write(tecs_buffer *pack);

/// Takes in a pack's results. `name` is for messages.
tecs_result tecs_glsl_pack_read(const char *name, const void *bytes, size_t size);

/// Frees every result.
void tecs_glsl_forget(void);

#endif
