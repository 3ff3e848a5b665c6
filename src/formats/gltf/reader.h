/// What the steps of reading a glTF file share.
#ifndef TECS_FORMATS_GLTF_READER_H
#define TECS_FORMATS_GLTF_READER_H

#include "formats/gltf/gltf.h"
#include "formats/gltf/value.h"

#define TECS_GLTF_BC3_EXTENSION "TECS_texture_bc3"

#define TECS_GLB_MAGIC 0x46546C67U ///< "glTF"
#define TECS_GLB_JSON 0x4E4F534AU
#define TECS_GLB_BINARY 0x004E4942U
#define TECS_GLB_HEADER_SIZE 12U
#define TECS_GLB_CHUNK_HEADER_SIZE 8U

typedef struct tecs_gltf_view {
    const uint8_t *bytes;
    uint32_t size;
    uint32_t stride; ///< 0 if its elements are packed.
} tecs_gltf_view;

/// Checked to lie within its views.
typedef struct tecs_gltf_accessor {
    const uint8_t *bytes; ///< Null stands for zeroes.
    uint32_t stride;
    uint32_t count;
    uint32_t width; ///< Components in an element.
    uint32_t type;  ///< Of a component, by OpenGL's number.
    bool normalized;
    uint32_t sparse_count, sparse_index_type;
    const uint8_t *sparse_indices, *sparse_values;
    float *kept; ///< Its floats, once the rig has them.
} tecs_gltf_accessor;

/// The chunks of a mesh, which is read when a node first draws it.
typedef struct tecs_gltf_mesh {
    bool is_read;
    uint32_t first_chunk, chunk_count;
} tecs_gltf_mesh;

typedef struct tecs_gltf_reader {
    const tecs_gltf_source *source;
    tecs_model_data *data;
    tecs_arena memory;  ///< Until the file is read.
    tecs_arena scratch; ///< Until the next primitive.
    uint64_t spent;     ///< Of the bytes that a file may decode to.

    tecs_gltf_value root;
    struct {
        tecs_gltf_value buffers, views, accessors, images, samplers, textures, materials, meshes,
            nodes, skins, scenes, animations;
    } lists;

    tecs_gltf_view embedded; ///< A GLB's binary chunk.
    TECS_ARRAY(void *) files;
    uint64_t buffer_size; ///< Of them all.
    tecs_gltf_view *views;
    tecs_gltf_accessor *accessors;
    tecs_gltf_mesh *meshes;
} tecs_gltf_reader;

/// Reads everything into `reader->data`. Close it however this ends.
tecs_result tecs_gltf_open(tecs_gltf_reader *reader, const tecs_gltf_source *source);
void tecs_gltf_close(tecs_gltf_reader *reader);

/// Counts bytes against the limit, so that a small file cannot ask for endless memory or time.
tecs_result tecs_gltf_spend(tecs_gltf_reader *reader, uint64_t size);

/// Spends and allocates zeroed items. `items` is the address of a pointer.
tecs_result tecs_gltf_take(
    tecs_gltf_reader *reader, tecs_arena *arena, void *items, uint64_t count, size_t item_size);
#define TECS_GLTF_TAKE(reader, arena, pointer, count) \
    tecs_gltf_take(reader, arena, &(pointer), count, sizeof *(pointer))

/// Copies the member "name", if there is one.
tecs_result tecs_gltf_name(const tecs_gltf_value *owner, tecs_arena *arena, const char **name);

/// Notes something that is left out. Each `message` is kept once, with its first place.
tecs_result tecs_gltf_warn(
    tecs_gltf_reader *reader, const tecs_gltf_value *owner, const char *key, const char *message);

/// The bytes that the member "uri" stands for. They last as long as the reader.
tecs_result tecs_gltf_read_uri(
    tecs_gltf_reader *reader, const tecs_gltf_value *owner, tecs_gltf_view *bytes);

/// The file of an image, wherever it is.
tecs_result tecs_gltf_image_file(tecs_gltf_reader *reader, uint32_t index, tecs_gltf_view *file);

/// The accessor that a member names, or null if it is absent. Its elements must have from `least`
/// to `most` components.
tecs_result tecs_gltf_find_accessor(const tecs_gltf_reader *reader, const tecs_gltf_value *owner,
    const char *key, uint32_t least, uint32_t most, tecs_gltf_accessor **accessor);

/// Every component, as a finite float.
tecs_result tecs_gltf_read_floats(tecs_gltf_reader *reader, const tecs_gltf_accessor *accessor,
    tecs_arena *arena, float **floats);
/// The same for an accessor of unsigned whole numbers, in scratch memory.
tecs_result tecs_gltf_read_wholes(
    tecs_gltf_reader *reader, const tecs_gltf_accessor *accessor, uint32_t **wholes);
/// Fills `accessor->kept`.
tecs_result tecs_gltf_keep_floats(tecs_gltf_reader *reader, tecs_gltf_accessor *accessor);

// The steps, in order.

tecs_result tecs_gltf_read_buffers(tecs_gltf_reader *reader);
tecs_result tecs_gltf_read_accessors(tecs_gltf_reader *reader);
tecs_result tecs_gltf_read_nodes(tecs_gltf_reader *reader);
tecs_result tecs_gltf_read_skins(tecs_gltf_reader *reader);
tecs_result tecs_gltf_read_clips(tecs_gltf_reader *reader);
tecs_result tecs_gltf_read_materials(tecs_gltf_reader *reader);
tecs_result tecs_gltf_read_scene(tecs_gltf_reader *reader);

/// Adds the chunks of one primitive.
tecs_result tecs_gltf_read_primitive(tecs_gltf_reader *reader, const tecs_gltf_value *primitive);

#endif
