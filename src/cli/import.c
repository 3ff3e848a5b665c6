/// `tecs import`: writes a copy of a model whose textures are BC3.
#include "app/flags.h"
#include "base/path.h"
#include "cli/commands.h"
#include "formats/gltf/gltf.h"
#include "tecs/io/files.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static const char command[] = "tecs import";

static const char help[] =
    "usage: tecs import MODEL OUT\n\n"
    "Writes a copy of a .gltf or .glb model whose textures are BC3 in KTX2, with all their mips.\n"
    "They take a quarter of the GPU's memory, and need no decoding. OUT is one .glb file, or a\n"
    ".gltf with its data beside it in OUT.bin. To draw it, give the option meshes\n"
    "textureFormat = TEXTURE_BC3.";

static bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot != NULL && strcasecmp(dot, extension) == 0;
}

static tecs_result check_arguments(char *const *words)
{
    if (words[0] == NULL || words[1] == NULL || words[2] != NULL) {
        (void)tecs_fail(TECS_ERR_ARGUMENT, "give a model, and where to write its copy");
        return TECS_ERR_ARGUMENT;
    }
    if (!has_extension(words[1], ".glb") && !has_extension(words[1], ".gltf")) {
        return tecs_fail(TECS_ERR_ARGUMENT, "'%s' must end with .glb or .gltf", words[1]);
    }
    tecs_path from;
    tecs_path to;
    if (tecs_path_resolve(&from, words[0]) == TECS_OK &&
        tecs_path_resolve(&to, words[1]) == TECS_OK && strcmp(from.text, to.text) == 0) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "BC3 loses detail, so the copy may not replace '%s'", words[0]);
    }
    return TECS_OK;
}

static tecs_result write_copy(
    const tecs_gltf_source *source, const char *path, tecs_buffer *document, tecs_buffer *binary)
{
    char binary_path[TECS_PATH_CAPACITY + sizeof ".bin"];
    (void)snprintf(binary_path, sizeof binary_path, "%s.bin", path);
    bool is_glb = has_extension(path, ".glb");
    TECS_TRY(
        tecs_gltf_import(source, is_glb ? NULL : tecs_path_name(binary_path), document, binary));
    if (!is_glb && binary->size > 0) {
        TECS_TRY(tecs_file_write_atomic(binary_path, binary->bytes, binary->size));
    }
    return tecs_file_write_atomic(path, document->bytes, document->size);
}

static tecs_result import(const char *from, const char *to)
{
    tecs_file_contents file;
    TECS_TRY(tecs_file_read(from, TECS_MAX_FILE_SIZE, &file));
    tecs_gltf_source source = {from, file.bytes, file.size, tecs_gltf_read_beside, from};
    tecs_buffer document = {0};
    tecs_buffer binary = {0};
    tecs_result result = write_copy(&source, to, &document, &binary);
    tecs_buffer_free(&document);
    tecs_buffer_free(&binary);
    tecs_free(file.bytes);
    return result;
}

int tecs_command_import(char *const *words)
{
    for (char *const *word = words; *word != NULL; word++) {
        if (tecs_is_help_flag(*word)) {
            puts(help);
            return TECS_EXIT_SUCCESS;
        }
    }
    if (check_arguments(words) != TECS_OK) {
        return tecs_report_misuse(command);
    }
    if (import(words[0], words[1]) != TECS_OK) {
        (void)fprintf(stderr, "tecs: %s\n", tecs_last_error());
        return TECS_EXIT_FAILURE;
    }
    return TECS_EXIT_SUCCESS;
}
