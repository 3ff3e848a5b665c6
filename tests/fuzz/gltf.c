/// Reads a glTF or GLB file. Any file that it names holds the same bytes as it does.
#include "formats/gltf/gltf.h"
#include "fuzz/target.h"

static tecs_result read_same(const void *user, const char *path, tecs_file_contents *contents)
{
    (void)path;
    const tecs_gltf_source *source = user;
    *contents = (tecs_file_contents){fuzz_copy(source->bytes, source->size), source->size};
    return TECS_OK;
}

bool fuzz_read(const uint8_t *bytes, size_t size)
{
    tecs_gltf_source source = {"fuzzed.gltf", bytes, size, read_same, &source};
    tecs_model_data *model = tecs_gltf_read(&source);
    bool is_read = model != NULL;
    tecs_model_data_release(model);
    return is_read;
}
