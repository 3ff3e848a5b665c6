#include "models/document.h"

#include "tecs/io/files.h"
#include "tecs/io/wait.h"

#include <stdio.h>
#include <stdlib.h>

static tecs_buffer binary;
static char views[4096];
static char accessors[4096];
static char whole_text[16384];
static uint32_t view_count;
static tecs_model_data *latest;

void begin_document(void)
{
    binary.size = 0;
    view_count = 0;
    views[0] = '\0';
    accessors[0] = '\0';
}

void add_view(const void *bytes, size_t size, const char *members)
{
    size_t used = strlen(views);
    (void)snprintf(views + used, sizeof views - used,
        "%s{'buffer':0,'byteOffset':%zu,'byteLength':%zu%s}", used > 0 ? "," : "", binary.size,
        size, members);
    assert_ok(tecs_buffer_append(&binary, bytes, size));
    view_count++;
}

void add_accessor_text(const char *members)
{
    size_t used = strlen(accessors);
    (void)snprintf(
        accessors + used, sizeof accessors - used, "%s{%s}", used > 0 ? "," : "", members);
}

void add_accessor(const char *type, uint32_t component, const void *bytes, size_t size)
{
    size_t side = type[0] == 'S' ? 1 : (size_t)(type[3] - '0');
    size_t width = type[0] == 'M' ? side * side : side;
    size_t component_size = component >= UNSIGNED_INT ? 4 : 1 + (component >= SHORT);
    char members[256];
    (void)snprintf(members, sizeof members,
        "'bufferView':%u,'type':'%s','componentType':%u,'count':%zu,'normalized':%s", view_count,
        type, component, size / width / component_size,
        component < UNSIGNED_INT ? "true" : "false");
    add_accessor_text(members);
    add_view(bytes, size, "");
}

void begin_triangle(void)
{
    begin_document();
    ADD_FLOATS("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
}

static tecs_result read_binary(const void *user UNUSED, const char *path, tecs_file_contents *file)
{
    if (strcmp(path, "the data.bin") != 0) {
        return tecs_fail(TECS_ERR_NOT_FOUND, "asked for '%s'", path);
    }
    *file = (tecs_file_contents){tecs_duplicate(binary.bytes, binary.size), binary.size};
    return file->bytes != NULL ? TECS_OK : TECS_ERR_MEMORY;
}

tecs_gltf_source text_source(const char *text)
{
    memmove(whole_text, text, strlen(text) + 1);
    for (char *quote; (quote = strchr(whole_text, '\'')) != NULL;) {
        *quote = '"';
    }
    return (tecs_gltf_source){"test.gltf", whole_text, strlen(whole_text), read_binary, NULL};
}

tecs_gltf_source document_source(const char *members)
{
    (void)snprintf(whole_text, sizeof whole_text,
        "{'asset':{'version':'2.0'},'buffers':[{'uri':'the%%20data.bin','byteLength':%zu}],"
        "'bufferViews':[%s],'accessors':[%s],%s}",
        binary.size, views, accessors, members);
    return text_source(whole_text);
}

tecs_model_data *read_source(tecs_gltf_source source)
{
    tecs_model_data_release(latest);
    latest = tecs_gltf_read(&source);
    assert_string_equal(error_if(latest == NULL), "");
    return latest;
}

tecs_model_data *read_file(const char *path)
{
    tecs_file_contents file;
    assert_ok(tecs_file_read(path, TECS_MAX_FILE_SIZE, &file));
    read_source((tecs_gltf_source){path, file.bytes, file.size, tecs_gltf_read_beside, path});
    tecs_free(file.bytes);
    return latest;
}

int document_tear_down(void **state)
{
    tecs_model_data_release(latest);
    latest = NULL;
    tecs_buffer_free(&binary);
    return world_tear_down(state);
}

void assert_floats_near(const float *actual, const float *expected, size_t count)
{
    for (size_t index = 0; index < count; index++) {
        if (!(fabsf(actual[index] - expected[index]) <= 1e-4F)) {
            fail_msg("number %zu is %g, not %g", index, actual[index], expected[index]);
        }
    }
}

uint32_t vertex_at(const tecs_gltf_chunk *chunk, float x, float y)
{
    for (uint32_t index = 0; index < chunk->vertex_count; index++) {
        if (chunk->vertices[index].position[0] == x && chunk->vertices[index].position[1] == y) {
            return index;
        }
    }
    fail_msg("no vertex is at %g, %g", x, y);
    return 0;
}

static uint32_t visit_folder(const char *folder, const char *extension, void (*visit)(const char *))
{
    tecs_file_list files = {0};
    uint32_t found = 0;
    assert_ok(tecs_files_glob(folder, NULL, &files));
    for (size_t index = 0; index < files.count; index++) {
        const char *dot = strrchr(files.names[index], '.');
        if (dot != NULL && strcmp(dot, extension) == 0) {
            tecs_path path;
            (void)snprintf(path.text, sizeof path.text, "%s/%s", folder, files.names[index]);
            visit(path.text);
            found++;
        }
    }
    tecs_file_list_free(&files);
    tecs_io_shutdown();
    return found;
}

uint32_t visit_files(const char *extension, void (*visit)(const char *path))
{
    const char *corpus = getenv("TECS_CORPUS");
    uint32_t found = visit_folder(TECS_EXAMPLES_FOLDER, extension, visit);
    return found +
        (corpus != NULL && corpus[0] != '\0' ? visit_folder(corpus, extension, visit) : 0);
}
