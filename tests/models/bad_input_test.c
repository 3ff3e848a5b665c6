/// Files that are refused, and what is said of them.
#include "models/document.h"

#include <stdio.h>

#define TRIANGLE "'attributes':{'POSITION':0}"
#define ASSET "{'asset':{'version':'2.0'},"
#define CLIP(sampler, path)                                                            \
    "'nodes':[{}],'animations':[{'samplers':[{" sampler "}],'channels':[{'sampler':0," \
    "'target':{'node':0,'path':'" path "'}}]}]"

typedef struct refusal {
    const char *text;
    const char *message;
} refusal;

static void assert_source_refused(tecs_gltf_source source, const char *message)
{
    int64_t before = live_allocations();
    assert_refused(tecs_gltf_read(&source), message);
    assert_contains(tecs_last_error(), "cannot read model 'test.gltf': ");
    assert_int_equal(live_allocations(), before);
}

TEST(a_bad_reference_is_refused_by_its_path)
{
    static const refusal cases[] = {
        {ONE_MESH(TRIANGLE ",'indices':1"),
            "meshes[0].primitives[0].indices: index 2 is 3, and there are 3 vertices"},
        {ONE_MESH(TRIANGLE ",'indices':99"), "primitives[0].indices: there is no accessors[99]"},
        {ONE_MESH(TRIANGLE ",'indices':-1"), "indices: it must be a whole number"},
        {ONE_MESH(TRIANGLE ",'indices':5"), "indices: 2 vertices do not make whole triangles"},
        {ONE_MESH(TRIANGLE ",'material':0"), "material: there is no materials[0]"},
        {ONE_MESH("'attributes':{'POSITION':4}"), "accessors[4]: element 1 is NaN"},
        {ONE_MESH("'attributes':{'POSITION':3}"), "POSITION: the elements of accessors[3] have 4"},
        {ONE_MESH("'attributes':{'POSITION':0,'NORMAL':6}"), "NORMAL: it has 2 elements"},
        {ONE_MESH("'attributes':{'POSITION':0,'JOINTS_0':2}"), "WEIGHTS_0: it is missing"},
        {"'skins':[{'joints':[0]}],'nodes':[{'mesh':0,'skin':0}],'meshes':[{'primitives':[{"
         "'attributes':{'POSITION':0,'JOINTS_0':2,'WEIGHTS_0':3}}]}]",
            "nodes[0].skin: it has 1 joints, and meshes[0].primitives[0].attributes.JOINTS_0 names "
            "joint 5"},
        {"'skins':[{'joints':[0,1]}],'nodes':[{}]", "skins[0].joints[1]: there is no nodes[1]"},
        {"'nodes':[{'children':[1]},{'children':[0]}]", "nodes[0].children: they lead back"},
        {"'nodes':[{},{'children':[1]}]", "nodes[1].children: they lead back"},
        {"'nodes':[{'children':[2]},{'children':[2]},{}]", "nodes[1].children[0]: nodes[2] is"},
        {"'nodes':[{'scale':[1,1e300,1]}]", "nodes[0].scale[1]: it is too large"},
        {"'nodes':[{'rotation':[0,0,1]}]", "nodes[0].rotation: it has 3 numbers"},
        {"'nodes':{}", "nodes: it must be an array"},
        {"'scenes':[{'nodes':[0]}]", "scenes[0].nodes[0]: there is no nodes[0]"},
        {"'extensionsRequired':['KHR_draco_mesh_compression']",
            "extensionsRequired[0]: KHR_draco_mesh_compression is not supported"},
        {CLIP("'input':5,'output':6", "scale"), "samplers[0].input: time 1 is before"},
        {CLIP("'input':1,'output':6", "scale"), "samplers[0].output: it has 2 elements"},
        {CLIP("'input':1,'output':0", "colour"), "channels[0].target.path: 'colour'"},
        {"'images':[{'bufferView':0}],'textures':[{'source':0}],"
         "'materials':[{'emissiveTexture':{'index':0}}]",
            "images[0]: cannot decode image"},
    };
    begin_triangle();
    ADD_BYTES("SCALAR", 0, 1, 3);
    ADD_BYTES("VEC4", 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0);
    ADD_FLOATS("VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    ADD_FLOATS("VEC3", 0, 0, 0, NAN, 0, 0, 0, 1, 0);
    ADD_BYTES("SCALAR", 1, 0);
    ADD_FLOATS("VEC3", 0, 0, 1, 0, 0, 1);
    for (size_t index = 0; index < TECS_COUNT_OF(cases); index++) {
        assert_source_refused(document_source(cases[index].text), cases[index].message);
    }
}

TEST(an_accessor_must_fit_its_data)
{
    static const refusal cases[] = {
        {"'bufferView':0,'count':4", "accessors[1]: it ends at byte 48, and bufferViews[0] has 36"},
        {"'bufferView':0,'count':3,'byteOffset':4294967295", "accessors[1]: it ends at byte"},
        {"'bufferView':0,'count':4000000000", "accessors[1].count: it must be a whole number"},
        {"'count':50000000", "accessors[1].count: it must be a whole number from 1 to 65536"},
        {"'bufferView':7,'count':1", "accessors[1].bufferView: there is no bufferViews[7]"},
        {"'count':3,'sparse':{'count':1,'values':{'bufferView':0},"
         "'indices':{'bufferView':0,'byteOffset':12,'componentType':5125}}",
            "accessors[1].sparse.indices: entry 0 is 1065353216, and there are 3"},
    };
    for (size_t index = 0; index < TECS_COUNT_OF(cases); index++) {
        char members[256];
        (void)snprintf(
            members, sizeof members, "'type':'VEC3','componentType':5126,%s", cases[index].text);
        begin_triangle();
        add_accessor_text(members);
        assert_source_refused(document_source("'nodes':[]"), cases[index].message);
    }
}

#define BUFFER(uri) ASSET "'buffers':[{'byteLength':40,'uri':'" uri "'}]}"

TEST(a_buffer_is_a_whole_file_or_inline_data)
{
    static const refusal cases[] = {
        {BUFFER("the data.bin"), "buffers[0]: its data is cut off at 36 of 40 bytes"},
        {BUFFER("https://example.invalid/a.bin"),
            "buffers[0].uri: 'https://example.invalid/a.bin' is neither"},
        {BUFFER("file:a.bin"), "is neither a path"},
        {BUFFER("//example.invalid/a.bin"), "is neither a path"},
        {BUFFER("%2Fa.bin"), "is neither a path"},
        {BUFFER("a%00.bin"), "it is not the name of a file"},
        {BUFFER("parts\\\\100%.bin"), "buffers[0].uri: asked for 'parts/100%.bin'"},
        {BUFFER("data:text/plain,abc"), "inline data must be base64"},
        {BUFFER("data:;base64,!!"), "buffers[0].uri: "},
        {ASSET "'buffers':[{'byteLength':4}]}", "buffers[0].uri: it is missing"},
        {ASSET "'buffers':[{'byteLength':36,'uri':'the data.bin'}],"
               "'bufferViews':[{'buffer':0,'byteOffset':8,'byteLength':32}]}",
            "bufferViews[0]: it ends at byte 40"},
        {"{'asset':{'version':'1.0'}}", "asset.version: it is '1.0'"},
        {"[]", "asset.version: it is missing"},
        {ASSET, "line 1"},
        {"", "it is empty"},
    };
    begin_triangle();
    for (size_t index = 0; index < TECS_COUNT_OF(cases); index++) {
        assert_source_refused(text_source(cases[index].text), cases[index].message);
    }
}

static tecs_gltf_source rich_source(void)
{
    begin_triangle();
    ADD_BYTES("SCALAR", 0, 1, 2);
    ADD_BYTES("VEC4", 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
    ADD_FLOATS("VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    ADD_FLOATS("VEC2", 0, 0, 1, 0, 0, 1);
    return document_source(
        "'skins':[{'joints':[0,1]}],'nodes':[{'mesh':0,'skin':0,'children':[1]},{'name':'a'}],"
        "'meshes':[{'primitives':[{'indices':1,'targets':[{'POSITION':0}],'attributes':{'POSITION':"
        "0,"
        "'JOINTS_0':2,'WEIGHTS_0':3,'TEXCOORD_0':4,'TEXCOORD_1':4,'COLOR_0':3}}]}],"
        "'animations':[{'samplers':[{'input':1,'output':3}],'channels':[{'sampler':0,"
        "'target':{'node':1,'path':'rotation'}}]}]");
}

TEST(a_damaged_glb_loads_or_is_refused_and_a_cut_one_is_refused)
{
    tecs_buffer glb = {0};
    tecs_buffer binary = {0};
    tecs_gltf_source source = rich_source();
    assert_ok(tecs_gltf_import(&source, NULL, &glb, &binary));
    source.bytes = glb.bytes;
    for (source.size = 0; source.size < glb.size; source.size++) {
        assert_source_refused(source, source.size >= 4 ? "cut off" : "JSON");
    }
    uint32_t loaded = 0;
    for (size_t at = 0; at < glb.size; at++) {
        uint8_t original = glb.bytes[at];
        for (const char *change = "059\xFF"; *change != '\0'; change++) {
            glb.bytes[at] = (uint8_t)*change;
            tecs_model_data *data = tecs_gltf_read(&source);
            loaded += data != NULL;
            tecs_model_data_release(data);
        }
        glb.bytes[at] = original;
    }
    assert_in_range(loaded, 1, glb.size * 2);
    tecs_buffer_free(&glb);
    tecs_buffer_free(&binary);
}

TEST(running_out_of_memory_leaks_nothing)
{
    tecs_gltf_source source = rich_source();
    int64_t before = live_allocations();
    tecs_model_data *data = NULL;
    int64_t successes = 0;
    for (; data == NULL; successes++) {
        assert_int_equal(live_allocations(), before);
        fail_allocation_after(successes);
        data = tecs_gltf_read(&source);
        fail_allocation_after(-1);
        assert_true(data != NULL || tecs_last_result() == TECS_ERR_MEMORY);
    }
    tecs_model_data_release(data);
    assert_true(successes > 5);
}

SUITE(bad_input, MODEL_CASE(a_bad_reference_is_refused_by_its_path),
    MODEL_CASE(an_accessor_must_fit_its_data), MODEL_CASE(a_buffer_is_a_whole_file_or_inline_data),
    MODEL_CASE(a_damaged_glb_loads_or_is_refused_and_a_cut_one_is_refused),
    MODEL_CASE(running_out_of_memory_leaks_nothing));
