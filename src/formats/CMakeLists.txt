find_package(PkgConfig REQUIRED)
pkg_check_modules(IMAGE_CODECS REQUIRED IMPORTED_TARGET GLOBAL libpng libturbojpeg>=2.1)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson>=2.11)
pkg_check_modules(FONTS REQUIRED IMPORTED_TARGET GLOBAL freetype2 harfbuzz)
pkg_check_modules(SNDFILE REQUIRED IMPORTED_TARGET GLOBAL sndfile)
pkg_check_modules(MAP_CODECS REQUIRED IMPORTED_TARGET GLOBAL expat zlib libzstd)
target_link_libraries(tecs_engine PRIVATE
    PkgConfig::IMAGE_CODECS PkgConfig::JANSSON PkgConfig::FONTS PkgConfig::SNDFILE
    PkgConfig::MAP_CODECS)

find_package(meshoptimizer REQUIRED)
set_target_properties(meshoptimizer::meshoptimizer PROPERTIES IMPORTED_GLOBAL TRUE)
find_path(TECS_STB_FOLDER stb_dxt.h PATH_SUFFIXES stb REQUIRED)
target_link_libraries(tecs_engine PRIVATE meshoptimizer::meshoptimizer)
target_include_directories(tecs_engine SYSTEM PRIVATE "${TECS_STB_FOLDER}")

tecs_add_sources(tecs_engine)
