tecs_add_test(image_formats SOURCES image_test.c
    LIBRARIES tecs::engine ecs_test_support PkgConfig::IMAGE_CODECS)
