file(GLOB sources CONFIGURE_DEPENDS *.c)
tecs_add_test(models SOURCES ${sources}
    LIBRARIES tecs::engine ecs_test_support PkgConfig::MAP_CODECS meshoptimizer::meshoptimizer)
target_compile_definitions(test_models PRIVATE
    TECS_EXAMPLES_FOLDER="${PROJECT_SOURCE_DIR}/examples")
