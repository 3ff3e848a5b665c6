add_library(audio_support STATIC support.c)
tecs_configure_target(audio_support)
target_include_directories(audio_support PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(audio_support PUBLIC app_fixture PkgConfig::SNDFILE)

tecs_add_test(audio_mixer SOURCES mixer_test.c LIBRARIES audio_support)
tecs_add_test(audio_formats SOURCES formats_test.c LIBRARIES audio_support)
tecs_add_test(audio_device SOURCES device_test.c LIBRARIES audio_support LABELS threads)
target_link_options(test_audio_device PRIVATE "LINKER:--wrap=pthread_mutex_lock")
