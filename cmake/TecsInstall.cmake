# Installation and the archive. Both can be moved, since the engine's libraries go with them.

include(CMakePackageConfigHelpers)

set(generated "${PROJECT_BINARY_DIR}/installed")
set(package_folder lib/cmake/tecs)

# tecs_write_config(FOLDER INCLUDE) writes the CMake package for headers in INCLUDE.
function(tecs_write_config folder include)
    configure_file("${PROJECT_SOURCE_DIR}/cmake/tecsConfig.cmake.in" "${folder}/tecsConfig.cmake" @ONLY)
    write_basic_package_version_file("${folder}/tecsConfigVersion.cmake"
        COMPATIBILITY AnyNewerVersion)
endfunction()

tecs_write_config("${generated}" "\${_tecs_prefix}/include")
configure_file("${PROJECT_SOURCE_DIR}/cmake/tecs-ecs.pc.in" "${generated}/tecs-ecs.pc" @ONLY)

install(TARGETS tecs_ecs ARCHIVE DESTINATION lib)
install(DIRECTORY include/tecs DESTINATION include)
install(FILES "${generated}/tecsConfig.cmake" "${generated}/tecsConfigVersion.cmake"
    DESTINATION ${package_folder})
install(FILES "${generated}/tecs-ecs.pc" DESTINATION lib/pkgconfig)
install(FILES LICENSE README.md DESTINATION share/doc/tecs)
install(DIRECTORY docs DESTINATION share/doc/tecs)

# The build tree is a package as well, so that a game can use it without installing.
tecs_write_config("${PROJECT_BINARY_DIR}/${package_folder}" "${PROJECT_SOURCE_DIR}/include")

if(TECS_BUILD_ENGINE)
    get_target_property(linked tecs_engine LINK_LIBRARIES)
    list(REMOVE_ITEM linked tecs_ecs)
    list(TRANSFORM linked REPLACE "^(PkgConfig::.*)" "$<TARGET_PROPERTY:\\1,INTERFACE_LINK_LIBRARIES>")
    if(SDL3_LIBRARY)
        list(TRANSFORM linked REPLACE "^SDL3::.*" "${SDL3_LIBRARY}")
    else()
        list(TRANSFORM linked REPLACE "^SDL3::.*" "SDL3")
    endif()
    list(TRANSFORM linked REPLACE "^([a-z]+::.*)" "$<TARGET_FILE:\\1>")
    list(FILTER linked EXCLUDE REGEX "^::@")
    file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/${package_folder}/tecsLibraries.cmake"
        CONTENT "set(_tecs_libraries \"${linked}\")\n")

    install(TARGETS tecs_engine ARCHIVE DESTINATION lib)
    install(DIRECTORY examples DESTINATION share/tecs)
    install(FILES lua/tecs/simple.lua DESTINATION share/tecs RENAME tuaecs.lua)
    # Gives the install and `tecs package` room to write their own search paths.
    set_property(TARGET tecs APPEND PROPERTY BUILD_RPATH "$ORIGIN/../lib/tecs")
    install(CODE "set(script \"${PROJECT_SOURCE_DIR}/cmake/finish-install.lua\")")
    install(CODE [[
        get_filename_component(prefix "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}" ABSOLUTE)
        execute_process(COMMAND "$<TARGET_FILE:tecs>" run "${script}" --
            "$<TARGET_FILE:tecs>" "${prefix}" COMMAND_ERROR_IS_FATAL ANY)
    ]])
endif()

set(CPACK_GENERATOR TGZ)
string(TOLOWER "tecs-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}"
    CPACK_PACKAGE_FILE_NAME)
include(CPack)
