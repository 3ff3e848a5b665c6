/// What a glTF file may hold, and what the reader makes of it.
#include "formats/image.h"
#include "models/document.h"

TEST(interleaved_and_normalised_accessors_are_read)
{
    const struct {
        float position[3];
        int8_t normal[4];
        uint16_t uv[2];
        uint8_t color[4];
    } vertices[] = {{{0, 0, 0}, {0, 0, 127}, {0, 0}, {255, 0, 0}},
        {{1, 0, 0}, {0, -128, 0}, {65535, 13107}, {0, 51, 0}},
        {{0, 1, 0}, {0, 0, 127}, {0, 65535}, {0, 0, 255}}};
    begin_document();
    add_view(vertices, sizeof vertices, ",'byteStride':24");
#define STREAM "'bufferView':0,'count':3,"
    add_accessor_text(STREAM "'type':'VEC3','componentType':5126");
    add_accessor_text(
        STREAM "'type':'VEC3','componentType':5120,'normalized':true,'byteOffset':12");
    add_accessor_text(
        STREAM "'type':'VEC2','componentType':5123,'normalized':true,'byteOffset':16");
    add_accessor_text(
        STREAM "'type':'VEC3','componentType':5121,'normalized':true,'byteOffset':20");
    tecs_model_data *data = read_document(
        ONE_MESH("'attributes':{'POSITION':0,'NORMAL':1,'TEXCOORD_0':2,'COLOR_0':3}"));
    const tecs_gltf_chunk *chunk = data->chunks.items;
    size_t vertex = vertex_at(chunk, 1, 0);
    assert_floats(chunk->vertices[vertex].normal, 0, -1, 0);
    assert_floats(chunk->vertices[vertex].uv, 1, 0.2F);
    assert_floats(chunk->colors + vertex * 4, 0, 0.2F, 0, 1);
    assert_true(tecs_model_data_describe(data).needs.vertex_colors);
    assert_false(tecs_model_data_describe(data).needs.skinning);
}

TEST(a_sparse_accessor_overrides_a_view_or_zeroes)
{
    begin_triangle();
    add_view((const uint8_t[]){2}, 1, "");
    add_view((const float[]){0, 5, 0}, 12, "");
#define SPARSE                                                                                    \
    "'type':'VEC3','componentType':5126,'count':3,'sparse':{'count':1,'indices':{'bufferView':1," \
    "'componentType':5121},'values':{'bufferView':2}}"
    add_accessor_text("'bufferView':0," SPARSE);
    add_accessor_text(SPARSE);
    const tecs_gltf_chunk *chunk =
        read_document(ONE_MESH("'attributes':{'POSITION':1},'targets':[{'POSITION':2}]"))
            ->chunks.items;
    const float *moves = chunk->targets[0].deltas[0];
    assert_floats(moves + (size_t)vertex_at(chunk, 0, 5) * 3, 0, 5, 0);
    assert_floats(moves + (size_t)vertex_at(chunk, 1, 0) * 3, 0, 0, 0);
}

TEST(strips_and_fans_keep_their_winding)
{
    begin_document();
    ADD_FLOATS("VEC3", 0, 1, 0, 0, 0, 0, 1, 1, 0, 1, 0, 0, 2, 1, 0);
    ADD_BYTES("SCALAR", 1, 3, 4, 2, 0);
    const char *const meshes[] = {ONE_MESH("'attributes':{'POSITION':0},'mode':5"),
        ONE_MESH("'attributes':{'POSITION':0},'indices':1,'mode':6")};
    for (size_t index = 0; index < TECS_COUNT_OF(meshes); index++) {
        const tecs_gltf_chunk *chunk = read_document(meshes[index])->chunks.items;
        assert_int_equal(chunk->index_count, 9);
        assert_int_equal(chunk->vertex_count, 5);
        for (uint32_t vertex = 0; vertex < chunk->vertex_count; vertex++) {
            assert_floats(chunk->vertices[vertex].normal, 0, 0, 1);
        }
    }
}

TEST(inline_data_loads_after_a_byte_order_mark)
{
    tecs_model_data *data = read_source(text_source(
        "\xEF\xBB\xBF{'asset':{'version':'2.0'},\r\n'buffers':[{'byteLength':36,'uri':'data:"
        "application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA'}],"
        "'bufferViews':[{'buffer':0,'byteLength':36}],'accessors':[{'bufferView':0,'count':3,"
        "'type':'VEC3','componentType':5126}]," ONE_MESH("'attributes':{'POSITION':0}") "}"));
    assert_int_not_equal(vertex_at(data->chunks.items, 1, 0), vertex_at(data->chunks.items, 0, 1));
    assert_int_equal(data->material_count, 1);
    assert_floats(data->materials[0].base, 1, 1, 1, 1);
}

TEST(materials_keep_their_factors_samplers_and_transforms)
{
    void *png = NULL;
    size_t size = 0;
    assert_ok(tecs_png_encode(&(tecs_bitmap){1, 1, (uint8_t[]){9, 8, 7, 6}}, &png, &size));
    begin_triangle();
    add_view(png, size, "");
    tecs_free(png);
    tecs_model_data *data = read_document(ONE_MESH(
        "'attributes':{'POSITION':0},'material':0") ","
                                                    "'images':[{'bufferView':1}],'samplers':[{'"
                                                    "wrapS':33071,'wrapT':33648,'magFilter':9728}],"
                                                    "'textures':[{'source':0,'sampler':0}],'"
                                                    "materials':[{'name':'Glass','alphaMode':'"
                                                    "BLEND',"
                                                    "'doubleSided':true,'emissiveFactor':[1,0.5,0],"
                                                    "'extensions':{'KHR_materials_unlit':{},"
                                                    "'KHR_materials_emissive_strength':{'"
                                                    "emissiveStrength':4}},"
                                                    "'normalTexture':{'index':0,'scale':2},'"
                                                    "pbrMetallicRoughness':{'roughnessFactor':0.25,"
                                                    "'baseColorTexture':{'index':0,'extensions':{'"
                                                    "KHR_texture_transform':"
                                                    "{'offset':[1,2],'rotation':3,'scale':[4,5]}}}}"
                                                    "}]");
    const tecs_gltf_material *glass = data->materials;
    const tecs_gltf_map *map = &glass->maps[TECS_GLTF_BASE_COLOR];
    assert_string_equal(tecs_model_data_material(data, 0)->name, "Glass");
    assert_null(tecs_model_data_material(data, 1));
    assert_int_equal(glass->editable.model, 1);
    assert_near(glass->editable.roughness, 0.25);
    assert_near(glass->normal_scale, 2);
    assert_floats(glass->emissive, 4, 2, 0);
    assert_floats(map->offset, 1, 2);
    assert_near(map->rotation, 3);
    assert_floats(map->scale, 4, 5);
    assert_true(
        map->wrap_u == TECS_GLTF_CLAMP && map->wrap_v == TECS_GLTF_MIRROR && map->is_nearest);
    assert_memory_equal(data->images[0].texture.pixels, "\x09\x08\x07\x06", 4);
    tecs_model_needs needs = tecs_model_data_describe(data).needs;
    assert_true(needs.transparency && needs.double_sided && !needs.bc3);
}

TEST(points_lines_and_a_second_uv_set_are_skipped_with_a_warning)
{
    begin_triangle();
    ADD_FLOATS("VEC2", 0, 0, 1, 0, 0, 1);
    tecs_model_summary summary = tecs_model_data_describe(read_document(
        ONE_MESH("'attributes':{'POSITION':0},'mode':0},{'attributes':{'POSITION':0},'mode':1},{"
                 "'attributes':{'POSITION':0,'TEXCOORD_1':1}")));
    assert_int_equal(summary.primitive_count, 1);
    assert_int_equal(summary.warning_count, 2);
    assert_string_equal(
        summary.warnings[0], "meshes[0].primitives[0].mode: points and lines are skipped");
    assert_contains(summary.warnings[1], "primitives[2].attributes.TEXCOORD_1");
}

TEST(only_the_default_scene_is_drawn)
{
    begin_triangle();
    tecs_model_data *data =
        read_document("'scene':1,'scenes':[{'nodes':[0]},{'nodes':[2]}],"
                      "'nodes':[{'mesh':0},{'mesh':0},{'mesh':0,'children':[1]}],"
                      "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}]");
    assert_int_equal(data->chunks.count, 1);
    assert_int_equal(data->parts.count, 2);
    assert_int_equal(data->parts.items[0].node, 1);
    assert_int_equal(data->parts.items[1].node, 2);
}

static void assert_loads(const char *path)
{
    assert_true(tecs_model_data_describe(read_file(path)).triangle_count > 0);
}

TEST(every_model_at_hand_loads)
{
    uint32_t count = visit_files(".glb", assert_loads) + visit_files(".gltf", assert_loads);
    print_message("%u models loaded\n", count);
    assert_true(count > 0);
}

SUITE(reading, MODEL_CASE(interleaved_and_normalised_accessors_are_read),
    MODEL_CASE(a_sparse_accessor_overrides_a_view_or_zeroes),
    MODEL_CASE(strips_and_fans_keep_their_winding),
    MODEL_CASE(inline_data_loads_after_a_byte_order_mark),
    MODEL_CASE(materials_keep_their_factors_samplers_and_transforms),
    MODEL_CASE(points_lines_and_a_second_uv_set_are_skipped_with_a_warning),
    MODEL_CASE(only_the_default_scene_is_drawn), MODEL_CASE(every_model_at_hand_loads));
