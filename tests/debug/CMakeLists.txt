# The debug server. Each test listens on a free port of loopback, with a home folder of its own.
# clients/run.sh checks it with the official SDK and a browser, and needs Node.
tecs_add_test(mcp SOURCES mcp_test.c LIBRARIES app_fixture)

foreach(name protocol tools bridge)
    add_test(NAME lua_mcp_${name} COMMAND tecs run ${name}_test.lua -- $<TARGET_FILE:tecs>
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
endforeach()

foreach(test mcp lua_mcp_protocol lua_mcp_tools lua_mcp_bridge)
    set(home "${CMAKE_CURRENT_BINARY_DIR}/${test}_home")
    set_tests_properties(${test} PROPERTIES TIMEOUT 300
        ENVIRONMENT "HOME=${home};XDG_DATA_HOME=${home};TECS_MCP_TOKEN=;SDL_AUDIO_DRIVER=dummy")
endforeach()
