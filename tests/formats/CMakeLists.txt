tecs_add_test(image_formats SOURCES image_test.c
    LIBRARIES tecs::engine ecs_test_support PkgConfig::IMAGE_CODECS)

tecs_add_test(corpus SOURCES corpus_test.c LIBRARIES tecs::engine ecs_test_support SDL3::SDL3)
target_compile_definitions(test_corpus PRIVATE
    TECS_EXAMPLES_FOLDER="${PROJECT_SOURCE_DIR}/examples")
tecs_add_test(data SOURCES data_test.c ../base/scratch.c LIBRARIES tecs::engine)
