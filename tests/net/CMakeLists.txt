# Sockets, child processes and HTTP. Every server is started by its test, on loopback.
find_package(OpenSSL 3 REQUIRED)
find_package(ZLIB REQUIRED)

add_executable(web_server server/identity.c server/main.c server/request.c server/routes.c)
tecs_configure_target(web_server)
set_target_properties(web_server PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
target_link_libraries(web_server PRIVATE tecs::ecs OpenSSL::SSL ZLIB::ZLIB)

tecs_add_test(net SOURCES net_test.c support.c ../base/scratch.c LIBRARIES tecs::engine LABELS threads)
target_compile_definitions(test_net PRIVATE WEB_SERVER="$<TARGET_FILE:web_server>")
add_dependencies(test_net web_server)

file(GLOB files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *_test.lua)
foreach(file IN LISTS files)
    string(REGEX REPLACE "^(.*)_test\\.lua$" "lua_net_\\1" name "${file}")
    add_test(NAME ${name} COMMAND tecs run ${file} -- $<TARGET_FILE:web_server> $<TARGET_FILE:tecs>
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    set_tests_properties(${name} PROPERTIES TIMEOUT 300)
endforeach()
