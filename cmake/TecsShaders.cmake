# Compiles every shader in shaders/ to SPIR-V and embeds them in a target as tecs_shader_pack.

find_program(TECS_GLSLC glslc REQUIRED)

function(tecs_embed_shaders target)
    set(source_dir "${PROJECT_SOURCE_DIR}/shaders")
    set(output_dir "${PROJECT_BINARY_DIR}/shaders")
    file(MAKE_DIRECTORY "${output_dir}")
    file(GLOB shaders CONFIGURE_DEPENDS RELATIVE "${source_dir}"
        "${source_dir}/*.comp" "${source_dir}/*.vert" "${source_dir}/*.frag")

    foreach(shader IN LISTS shaders)
        set(words "${output_dir}/${shader}.inc")
        add_custom_command(OUTPUT "${words}"
            COMMAND "${TECS_GLSLC}" -O -Werror -mfmt=c -I "${PROJECT_SOURCE_DIR}/src"
                -MD -MF "${words}.d" -o "${words}" "${source_dir}/${shader}"
            DEPENDS "${source_dir}/${shader}"
            DEPFILE "${words}.d"
            COMMENT "Compiling shader ${shader}"
            VERBATIM)
        list(APPEND outputs "${words}")
        string(MAKE_C_IDENTIFIER "${shader}" array)
        string(APPEND arrays "static const uint32_t ${array}[] =\n#include \"${shader}.inc\"\n;\n")
        string(APPEND entries
            "    {\"${shader}\", SDL_GPU_SHADERFORMAT_SPIRV, ${array}, sizeof ${array}},\n")
    endforeach()

    file(CONFIGURE OUTPUT "${output_dir}/pack.c" CONTENT [[
#include "gpu/shader.h"
${arrays}
const tecs_shader_entry tecs_shader_pack[] = {
${entries}    {0},
};
]])
    add_custom_target(tecs_shaders DEPENDS ${outputs})
    add_dependencies(${target} tecs_shaders)
    target_sources(${target} PRIVATE "${output_dir}/pack.c")
    set_source_files_properties("${output_dir}/pack.c" TARGET_DIRECTORY ${target}
        PROPERTIES OBJECT_DEPENDS "${outputs}")
endfunction()

# Embeds the shaders' text too, which a game's own GLSL is compiled into while it runs.
function(tecs_embed_shader_sources target)
    set(root "${PROJECT_SOURCE_DIR}")
    set(output "${PROJECT_BINARY_DIR}/shaders/sources.c")
    file(GLOB files CONFIGURE_DEPENDS RELATIVE "${root}"
        "${root}/shaders/*.*" "${root}/src/*/*layout.h" "${root}/src/gpu/kernel_sizes.h")
    list(TRANSFORM files PREPEND "${root}/" OUTPUT_VARIABLE paths)
    add_custom_command(OUTPUT "${output}"
        COMMAND "${CMAKE_COMMAND}" "-DROOT=${root}" "-DFILES=${files}" "-DOUTPUT=${output}"
            -P "${root}/cmake/EmbedGlsl.cmake"
        DEPENDS ${paths} "${root}/cmake/EmbedGlsl.cmake"
        COMMENT "Embedding the shaders' text"
        VERBATIM)
    add_custom_target(tecs_shader_sources DEPENDS "${output}")
    add_dependencies(${target} tecs_shader_sources)
    target_sources(${target} PRIVATE "${output}")
endfunction()
