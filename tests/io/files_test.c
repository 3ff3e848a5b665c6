/// Files when things go wrong: full disks, stalled pipes, quitting and lack of memory.
#include "io/files.h"
#include "io/support.h"
#include "tecs/app.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static char large[200000];

TEST(a_full_disk_is_reported_by_each_way_of_writing)
{
    scratch_write("small", "x");
    assert_fails(tecs_files_write("/dev/full", "x", 1), TECS_ERR_IO, "'/dev/full': no space left");
    assert_fails(tecs_files_append("/dev/full", "x", 1), TECS_ERR_IO, "no space left");
    assert_fails(tecs_files_copy("small", "/dev/full"), TECS_ERR_IO, "no space left");

    tecs_writer *writer = tecs_files_open_write("/dev/full");
    assert_ok(tecs_writer_write(writer, "held", 4));
    assert_fails(tecs_writer_flush(writer), TECS_ERR_IO, "no space left");
    assert_fails(tecs_writer_write(writer, "more", 4), TECS_ERR_IO, "an earlier write failed");
    assert_fails(tecs_writer_destroy(writer), TECS_ERR_IO, "an earlier write failed");
}

TEST(an_atomic_write_that_runs_out_of_room_keeps_the_old_bytes)
{
    scratch_write("save", "old");
    struct rlimit before;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &before), 0);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, before.rlim_max}), 0);
    tecs_result plain = tecs_files_write("cut", large, sizeof large);
    tecs_result atomic = tecs_files_write_atomic("save", large, sizeof large);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &before), 0);
    assert_int_equal(plain, TECS_ERR_IO);
    assert_int_equal(atomic, TECS_ERR_IO);
    assert_contains(tecs_last_error(), "too large");
    assert_string_equal(scratch_read("save"), "old");

    tecs_file_list list = {0};
    assert_ok(tecs_files_list(".", &list));
    assert_int_equal(list.count, 2);
    tecs_file_list_free(&list);
}

static tecs_result read_too_much(void *user, void *bytes, size_t capacity, size_t *count)
{
    (void)user;
    (void)bytes;
    *count = capacity + 1;
    return TECS_OK;
}

TEST(a_reader_that_counts_more_than_there_was_room_for_fails)
{
    tecs_buffer contents = {0};
    tecs_reader *reader = tecs_reader_create(&(tecs_reader_desc){.read = read_too_much});
    assert_fails(tecs_reader_read_all(reader, 16, &contents), TECS_ERR_CALLBACK, "counted more");
    assert_int_equal(contents.size, 0);
    assert_ok(tecs_reader_destroy(reader));
    tecs_buffer_free(&contents);
}

TEST(a_failed_read_leaves_the_buffer_as_it_was)
{
    tecs_buffer contents = {0};
    scratch_write("huge", "text");
    assert_ok(tecs_files_read("huge", NULL, &contents));
    assert_int_equal(truncate("huge", (off_t)TECS_MAX_FILE_SIZE + 1), 0);
    assert_fails(tecs_files_read("huge", NULL, &contents), TECS_ERR_LIMIT, "larger than the limit");
    assert_fails(tecs_files_read("absent", NULL, &contents), TECS_ERR_NOT_FOUND, "'absent'");
    assert_fails(tecs_files_read(NULL, NULL, &contents), TECS_ERR_ARGUMENT, "path");
    assert_string_equal((const char *)contents.bytes, "text");
    tecs_buffer_free(&contents);
}

static tecs_result read_pipe(UNUSED void *user)
{
    tecs_buffer contents = {0};
    TECS_TRY(tecs_files_read("pipe", NULL, &contents));
    note("%s", (const char *)contents.bytes);
    tecs_buffer_free(&contents);
    return TECS_OK;
}

TEST(a_slow_file_keeps_the_update_parked_until_it_is_read)
{
    assert_int_equal(mkfifo("pipe", 0600), 0);
    add_waiter(read_pipe, NULL);
    for (int turn = 0; turn < 5; turn++) {
        assert_false(try_update());
        tecs_io_poll(0.002);
    }
    assert_ok(tecs_files_write("pipe", "at last", 7));
    assert_ok(finish_update());
    assert_journal("at last");
}

static tecs_result read_byte(void *reader)
{
    char byte = 0;
    size_t count = 0;
    return tecs_reader_read(reader, &byte, 1, &count);
}

TEST(destroying_a_reader_ends_the_wait_on_it)
{
    assert_int_equal(mkfifo("pipe", 0600), 0);
    tecs_reader *reader = tecs_files_open_read("pipe");
    add_waiter(read_byte, reader);
    assert_false(try_update());
    assert_ok(tecs_reader_destroy(reader));
    assert_fails(finish_update(), TECS_ERR_STATE, "closed during the wait");
}

static tecs_result save(UNUSED void *user)
{
    return tecs_files_write_atomic("save", "progress", 8);
}

TEST(a_write_that_has_begun_survives_cancellation)
{
    add_waiter(save, NULL);
    assert_false(try_update());
    assert_ok(tecs_world_shutdown(world));
    assert_string_equal(scratch_read("save"), "progress");
}

static tecs_result open_things_and_stall(tecs_scope *scope, void *stalled)
{
    TECS_TRY(tecs_scope_own(scope, "first", note_close));
    tecs_writer *writer = tecs_files_open_write("journal");
    TECS_TRY(tecs_scope_own_writer(scope, writer));
    TECS_TRY(tecs_writer_write(writer, "held", 4));
    TECS_TRY(tecs_scope_own_reader(scope, tecs_files_open_read("journal")));
    TECS_TRY(tecs_scope_own(scope, "second", note_close));
    *(bool *)stalled = true;
    return tecs_io_batch((tecs_io_call[]){{read_pipe, NULL}, {sleep_forever, NULL}}, 2);
}

static tecs_result stall(UNUSED tecs_world *owner, UNUSED double dt, void *stalled)
{
    return tecs_scoped("loading", open_things_and_stall, stalled);
}

TEST(quitting_while_parked_closes_everything_in_reverse)
{
    assert_int_equal(mkfifo("pipe", 0600), 0);
    uint32_t descriptors = count_descriptors();
    bool stalled = false;
    tecs_app *app = tecs_app_create(&(tecs_app_desc){.headless = true});
    assert_ok(tecs_system_add(tecs_app_world(app),
        &(tecs_system_desc){.phase = TECS_PHASE_UPDATE, .tick = stall, .user = &stalled}));
    assert_ok(tecs_system_add(tecs_app_world(app),
        &(tecs_system_desc){.phase = TECS_PHASE_SHUTDOWN, .tick = note_tick, .user = "shutdown"}));
    assert_ok(tecs_app_start(app));
    while (!stalled) {
        assert_true(tecs_app_step(app));
    }
    assert_true(count_descriptors() > descriptors);
    tecs_app_request_quit(app);
    assert_ok(tecs_app_run(app));
    assert_journal("second first shutdown");
    assert_string_equal(scratch_read("journal"), "held");
    assert_int_equal(count_descriptors(), descriptors);
    assert_ok(tecs_app_destroy(app));
}

static tecs_result copy_in_scope(tecs_scope *scope, UNUSED void *user)
{
    tecs_reader *reader = tecs_files_open_read("from");
    TECS_TRY(tecs_scope_own_reader(scope, reader));
    tecs_writer *writer = tecs_files_open_write("to");
    TECS_TRY(tecs_scope_own_writer(scope, writer));
    return tecs_io_transfer(reader, writer, NULL);
}

static tecs_result use_everything(UNUSED void *user)
{
    TECS_TRY(tecs_scoped("copy", copy_in_scope, NULL));
    TECS_TRY(tecs_files_copy("to", "again"));
    tecs_file_list list = {0};
    TECS_TRY(tecs_files_glob(".", NULL, &list));
    tecs_file_list_free(&list);
    tecs_buffer contents = {0};
    TECS_TRY(tecs_files_read("again", NULL, &contents));
    note("%s", (const char *)contents.bytes);
    tecs_buffer_free(&contents);
    return TECS_OK;
}

TEST(any_allocation_may_fail_without_a_leak)
{
    scratch_write("from", "bytes");
    int64_t live = live_allocations();
    tecs_result result = TECS_ERR_MEMORY;
    int64_t successes = 0;
    for (; result == TECS_ERR_MEMORY; successes++) {
        fail_allocation_after(successes);
        result = tecs_io_batch(&(tecs_io_call){use_everything, NULL}, 1);
        fail_allocation_after(-1);
        tecs_io_shutdown();
        assert_int_equal(live_allocations(), live);
    }
    assert_ok(result);
    assert_true(successes > 10);
    assert_journal("bytes");
}

static void note_read(const char *path, const char *kind)
{
    note("%s:%s", path, kind);
}

TEST(a_read_is_announced_even_if_it_fails)
{
    tecs_files_set_read_hook(note_read);
    assert_int_equal(tecs_files_read("absent", "image", &(tecs_buffer){0}), TECS_ERR_NOT_FOUND);
    tecs_files_set_read_hook(NULL);
    assert_journal("absent:image");
}

TEST(a_glob_does_not_follow_links_in_circles)
{
    assert_ok(tecs_files_create_directory("a"));
    assert_int_equal(symlink("..", "a/up"), 0);
    tecs_file_list list = {0};
    assert_ok(tecs_files_glob(".", NULL, &list));
    assert_int_equal(list.count, 2);
    assert_string_equal(list.names[1], "a/up");
    tecs_file_list_free(&list);
    assert_ok(tecs_files_remove("a/up"));
    assert_true(tecs_files_is_directory("a"));
}

TEST(the_games_directories_follow_its_identity_and_the_environment)
{
    tecs_path path;
    assert_non_null(getcwd(path.text, sizeof path.text));
    assert_int_equal(setenv("XDG_DATA_HOME", path.text, 1), 0);
    assert_int_equal(setenv("XDG_CACHE_HOME", path.text, 1), 0);
    tecs_files_set_default_identity(NULL, "Pong");
    assert_ok(tecs_files_writable_path("save", &path));
    assert_contains(path.text, "/tecs/Pong/save");
    assert_true(tecs_files_is_directory("tecs/Pong"));

    assert_ok(tecs_files_set_identity("Studio", "../Pong"));
    tecs_files_set_default_identity(NULL, "Other");
    assert_ok(tecs_files_cache_path(NULL, &path));
    assert_contains(path.text, "/Studio/_._Pong/");
    assert_true(tecs_files_is_directory("Studio/_._Pong"));

    assert_int_equal(setenv("TECS_ASSETS", "art", 1), 0);
    assert_ok(tecs_files_asset_path("hero.png", &path));
    assert_int_equal(unsetenv("TECS_ASSETS"), 0);
    assert_string_equal(path.text, "art/hero.png");
}

SUITE(files, IO_CASE(a_full_disk_is_reported_by_each_way_of_writing),
    IO_CASE(an_atomic_write_that_runs_out_of_room_keeps_the_old_bytes),
    IO_CASE(a_reader_that_counts_more_than_there_was_room_for_fails),
    IO_CASE(a_failed_read_leaves_the_buffer_as_it_was),
    IO_CASE(a_slow_file_keeps_the_update_parked_until_it_is_read),
    IO_CASE(destroying_a_reader_ends_the_wait_on_it),
    IO_CASE(a_write_that_has_begun_survives_cancellation),
    IO_CASE(quitting_while_parked_closes_everything_in_reverse),
    IO_CASE(any_allocation_may_fail_without_a_leak), IO_CASE(a_read_is_announced_even_if_it_fails),
    IO_CASE(a_glob_does_not_follow_links_in_circles),
    IO_CASE(the_games_directories_follow_its_identity_and_the_environment));
