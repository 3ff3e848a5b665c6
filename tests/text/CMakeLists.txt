tecs_add_test(text SOURCES drawing_test.c layout_test.c main.c
    LIBRARIES gfx_test_support PkgConfig::FONTS)
