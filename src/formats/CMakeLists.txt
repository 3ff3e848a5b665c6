find_package(PkgConfig REQUIRED)
pkg_check_modules(IMAGE_CODECS REQUIRED IMPORTED_TARGET GLOBAL libpng libturbojpeg>=2.1)
target_link_libraries(tecs_engine PRIVATE PkgConfig::IMAGE_CODECS)

target_sources(tecs_engine PRIVATE
    image.c
    jpeg.c
    png.c
)
