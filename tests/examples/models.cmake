tecs_add_lua_example(gltf3d/main.lua --offscreen --width 320 --height 180 --frames 2)
tecs_add_lua_example(animated3d/main.lua --offscreen --width 320 --height 180 --frames 2)
if(TARGET tecs)
    add_test(NAME example_imported_model_looks_the_same
        COMMAND sh "${PROJECT_SOURCE_DIR}/tests/models/import_and_view.sh" $<TARGET_FILE:tecs>
            "${CMAKE_CURRENT_SOURCE_DIR}/gltf3d/chess.glb")
endif()
