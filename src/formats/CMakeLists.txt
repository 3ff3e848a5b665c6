find_package(PkgConfig REQUIRED)
pkg_check_modules(IMAGE_CODECS REQUIRED IMPORTED_TARGET GLOBAL libpng libturbojpeg>=2.1)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson>=2.11)
target_link_libraries(tecs_engine PRIVATE PkgConfig::IMAGE_CODECS PkgConfig::JANSSON)

target_sources(tecs_engine PRIVATE
    base64.c
    image.c
    jpeg.c
    json.c
    json_write.c
    png.c
    text.c
)
