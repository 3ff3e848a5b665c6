/// Assets from C: kinds of a game's own, threads, hooks and a failing allocator.
#include "app/fixture.h"
#include "base/file.h"
#include "base/memory.h"
#include "formats/image.h"
#include "tecs/io/files.h"

#include <SDL3/SDL.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static atomic_bool gate_is_open;
static atomic_int decoded, released;
static pthread_t decoder;

/// The value is the length of the file. It holds up its thread until the gate opens.
static tecs_result decode_length(const char *path, const void *bytes, size_t size, void **value)
{
    (void)path;
    (void)bytes;
    while (!atomic_load(&gate_is_open)) {
        SDL_Delay(1);
    }
    if (atomic_fetch_add(&decoded, 1) == 0) {
        decoder = pthread_self();
    }
    *value = tecs_duplicate(&size, sizeof size);
    return *value != NULL ? TECS_OK : TECS_ERR_MEMORY;
}

static void release_length(void *value)
{
    released++;
    tecs_free(value);
}

static const tecs_asset_kind length_kind = {"length", decode_length, release_length};

static tecs_assets *start_with_lengths(bool open)
{
    gate_is_open = open;
    decoded = 0;
    released = 0;
    assert_ok(tecs_assets_add_kind(&length_kind));
    start_headless();
    scratch_write("a", "four");
    return tecs_app_assets(app);
}

static void write_png(const char *path)
{
    uint8_t pixel[] = {1, 2, 3, 4};
    void *bytes = NULL;
    size_t size = 0;
    assert_ok(tecs_png_encode(&(tecs_bitmap){1, 1, pixel}, &bytes, &size));
    assert_ok(tecs_file_write_atomic(path, bytes, size));
    tecs_free(bytes);
}

static void a_kind_of_ones_own_is_decoded_once_on_another_thread(void **state)
{
    (void)state;
    tecs_assets *assets = start_with_lengths(true);
    assert_ptr_equal(assets, tecs_assets_current());
    tecs_asset first;
    tecs_asset second;
    assert_ok(tecs_assets_start(assets, "length", "a", &first));
    assert_ok(tecs_assets_request(assets, "length", "a", &second));
    assert_int_equal(first.id, second.id);
    assert_int_equal(*(const size_t *)tecs_asset_value(first), 4);
    assert_int_equal(decoded, 1);
    assert_false(pthread_equal(decoder, pthread_self()));

    tecs_asset_release(first);
    assert_int_equal(released, 0);
    tecs_asset_release(first);
    tecs_asset_release(first);
    assert_int_equal(released, 1);
    assert_null(tecs_asset_value(first));

    tecs_asset_kind rival = length_kind;
    assert_int_equal(tecs_assets_add_kind(&rival), TECS_ERR_EXISTS);
    assert_int_equal(tecs_assets_request(NULL, "bytes", "a", &first), TECS_ERR_ARGUMENT);
}

static void busy_decoders_hold_up_no_file_and_their_queue_is_bounded(void **state)
{
    (void)state;
    static tecs_asset stuck[5000];
    tecs_assets *assets = start_with_lengths(false);
    size_t count = 0;
    tecs_result result = TECS_OK;
    for (; result == TECS_OK && count < TECS_COUNT_OF(stuck); count++) {
        char name[32];
        (void)snprintf(name, sizeof name, "file %zu", count);
        if (count < 16) {
            scratch_write(name, "x");
        }
        result = tecs_assets_start(assets, "length", name, &stuck[count]);
    }
    assert_int_equal(result, TECS_ERR_LIMIT);

    tecs_asset text;
    assert_ok(tecs_assets_request(assets, "document", "a", &text));
    assert_string_equal((const char *)((const tecs_buffer *)tecs_asset_value(text))->bytes, "four");
    tecs_asset_release(text);

    while (count > 0) {
        tecs_asset_release(stuck[--count]);
    }
    assert_int_equal(tecs_assets_pending(assets), 0);
    gate_is_open = true;
    assert_ok(tecs_app_stop(app));
    assert_in_range(decoded, 0, 8);
    assert_int_equal(released, decoded);
}

static tecs_result load_in_hook(const void *value, void *user)
{
    (void)value;
    *(tecs_image *)user = tecs_image_load("hook.png", NULL);
    return TECS_OK;
}

static tecs_result spawn_hooked(tecs_world *own, double dt, void *component)
{
    (void)dt;
    int value = 0;
    tecs_entity entity = tecs_spawn(own, &(tecs_value){*(tecs_component *)component, &value}, 1);
    return entity != 0 ? TECS_OK : tecs_last_result();
}

static void a_load_in_a_component_hook_blocks_rather_than_parks(void **state)
{
    (void)state;
    static tecs_image image;
    write_png("hook.png");
    tecs_component hooked = tecs_component_register(&(tecs_component_desc){.name = "Hooked",
        .layout = {.name = "Hooked", .size = sizeof(int), .alignment = _Alignof(int)},
        .hooks = {.validate = load_in_hook, .user = &image}});
    start_headless();
    add_system(TECS_PHASE_UPDATE, spawn_hooked, &hooked);
    bool finished = false;
    assert_ok(tecs_world_try_update(world, 0, &finished));
    assert_true(finished);
    assert_int_equal(tecs_image_state_of(image), TECS_IMAGE_RESIDENT);
}

static void *load_image(void *name)
{
    (void)tecs_image_load("any.png", &(tecs_image_options){.name = name});
    return NULL;
}

static void any_thread_may_load_an_image(void **state)
{
    (void)state;
    static char *const names[] = {"one", "two", "three"};
    write_png("any.png");
    pthread_t threads[TECS_COUNT_OF(names)];
    for (size_t i = 0; i < TECS_COUNT_OF(names); i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, load_image, names[i]), 0);
    }
    for (size_t i = 0; i < TECS_COUNT_OF(names); i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
        assert_int_equal(tecs_image_size_of(tecs_image_id(names[i])).width, 1);
    }
}

static size_t thread_count(void)
{
    int count = 0;
    SDL_free((void *)SDL_GlobDirectory("/proc/self/task", "*", 0, &count));
    return (size_t)count;
}

static void watching_and_checkpoints_start_no_thread(void **state)
{
    (void)state;
    start_headless();
    size_t before = thread_count();
    start((tecs_app_desc){
        .name = "game", .headless = true, .max_frames = 9, .watch = true, .checkpoint = "state"});
    assert_ok(tecs_app_stage_checkpoint(app, "kept", 4));
    PUSH(.kind = TECS_EVENT_APP_DID_ENTER_BACKGROUND);
    step();
    assert_in_range(thread_count(), 1, before);
    tecs_path path;
    assert_ok(tecs_files_writable_path("state", &path));
    assert_string_equal(scratch_read(path.text), "kept");
}

static tecs_allocator usual;
static atomic_int allocations_left;

static void *allocate_unless_chosen(size_t size, size_t alignment, void *user)
{
    bool chosen = atomic_fetch_sub(&allocations_left, 1) == 1;
    return chosen ? NULL : usual.allocate(size, alignment, user);
}

static void any_allocation_of_a_load_may_fail(void **state)
{
    (void)state;
    write_png("scarce.png");
    usual = tecs_allocator_get();
    tecs_allocator scarce = usual;
    scarce.allocate = allocate_unless_chosen;
    int failures = 0;
    assert_ok(tecs_allocator_set(&scarce));
    for (int chosen = 1, left = 0; left <= 0; chosen++) {
        start_headless();
        allocations_left = chosen;
        tecs_asset asset;
        bool loaded =
            tecs_assets_request(tecs_assets_current(), "image", "scarce.png", &asset) == TECS_OK &&
            tecs_assets_reload(tecs_assets_current(), asset) == TECS_OK &&
            tecs_image_load("scarce.png", NULL).id != 0;
        left = atomic_exchange(&allocations_left, 0);
        if (!loaded) {
            assert_contains(tecs_last_error(), "memory");
            failures++;
        }
        assert_int_equal(tecs_assets_pending(tecs_assets_current()), 0);
        tecs_asset_release(asset);
    }
    assert_ok(tecs_app_stop(app));
    assert_ok(tecs_allocator_set(&usual));
    assert_true(failures > 10);
}

static void a_pipe_is_refused_rather_than_waited_for(void **state)
{
    (void)state;
    tecs_assets *assets = start_with_lengths(true);
    assert_int_equal(mkfifo("pipe", 0600), 0);
    tecs_asset asset;
    assert_int_equal(tecs_assets_request(assets, "length", "pipe", &asset), TECS_ERR_IO);
    assert_non_null(strstr(tecs_last_error(), "is a pipe or a device"));
}

static void an_asset_path_loads_under_a_relative_root(void **state)
{
    (void)state;
    tecs_assets *assets = start_with_lengths(true);
    assert_int_equal(mkdir("art", 0700), 0);
    scratch_write("art/b", "seven..");
    assert_int_equal(setenv("TECS_ASSETS", "art", 1), 0);
    tecs_path path;
    tecs_asset asset;
    assert_ok(tecs_files_asset_path("b", &path));
    tecs_result result = tecs_assets_request(assets, "length", path.text, &asset);
    assert_int_equal(unsetenv("TECS_ASSETS"), 0);
    assert_ok(result);
    assert_int_equal(*(const size_t *)tecs_asset_value(asset), 7);
    tecs_asset_release(asset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        app_test(a_kind_of_ones_own_is_decoded_once_on_another_thread),
        app_test(busy_decoders_hold_up_no_file_and_their_queue_is_bounded),
        app_test(a_load_in_a_component_hook_blocks_rather_than_parks),
        app_test(any_thread_may_load_an_image),
        app_test(watching_and_checkpoints_start_no_thread),
        app_test(any_allocation_of_a_load_may_fail),
        app_test(a_pipe_is_refused_rather_than_waited_for),
        app_test(an_asset_path_loads_under_a_relative_root),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
