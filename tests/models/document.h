/// Puts small glTF files together. In their text, ' stands for ".
#ifndef TECS_TESTS_MODELS_DOCUMENT_H
#define TECS_TESTS_MODELS_DOCUMENT_H

#include "ecs/support.h"
#include "formats/gltf/gltf.h"

enum {
    BYTE = 5120,
    UNSIGNED_BYTE,
    SHORT,
    UNSIGNED_SHORT,
    UNSIGNED_INT = 5125,
    FLOAT,
};

/// Draws mesh 0, which has these members in its one primitive.
#define ONE_MESH(primitive) "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{" primitive "}]}]"

/// Forgets the views and accessors, each of which is numbered from 0 as it is added.
void begin_document(void);
/// `members` go in beside the offset and the length, each after a comma.
void add_view(const void *bytes, size_t size, const char *members);
void add_accessor_text(const char *members);
/// An accessor with a view of its own.
void add_accessor(const char *type, uint32_t component, const void *bytes, size_t size);
#define ADD_FLOATS(type, ...) \
    add_accessor(type, FLOAT, (const float[]){__VA_ARGS__}, sizeof((const float[]){__VA_ARGS__}))
#define ADD_BYTES(type, ...)                                          \
    add_accessor(type, UNSIGNED_BYTE, (const uint8_t[]){__VA_ARGS__}, \
        sizeof((const uint8_t[]){__VA_ARGS__}))

/// Begins with accessor 0 as the corners (0, 0, 0), (1, 0, 0) and (0, 1, 0).
void begin_triangle(void);

/// The views and accessors, then `members`. Its buffer is the only file, "the data.bin".
tecs_gltf_source document_source(const char *members);
/// The same for a whole text.
tecs_gltf_source text_source(const char *text);

/// Fails the test unless it loads. The result lasts until the next call, or the test's end.
tecs_model_data *read_source(tecs_gltf_source source);
#define read_document(members) read_source(document_source(members))

int document_tear_down(void **state);
#define MODEL_CASE(name) cmocka_unit_test_setup_teardown(name, world_set_up, document_tear_down)

void assert_floats_near(const float *actual, const float *expected, size_t count);
#define assert_floats(actual, ...)                                            \
    assert_floats_near((const float *)(actual), (const float[]){__VA_ARGS__}, \
        sizeof((const float[]){__VA_ARGS__}) / sizeof(float))

/// The first vertex at that place.
uint32_t vertex_at(const tecs_gltf_chunk *chunk, float x, float y);

/// Calls `visit` for each file with the extension under TECS_CORPUS and the examples.
uint32_t visit_files(const char *extension, void (*visit)(const char *path));
/// The result lasts as that of `read_source` does.
tecs_model_data *read_file(const char *path);

#endif
