/// Snapshots in files: those of earlier releases, and saves that are cut short.
#include "ecs/snapshot_support.h"

#include <glob.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define PATH "slot 1.save"

enum {
    MANY = 2000,
    DISK_SIZE = 4096
};

/// Players keep their saves, so every later release must load these files as they are.
/// Never regenerate them: a new version of the format adds files of its own.
TEST(every_release_must_load_the_version_1_files)
{
    const char *paths[] = {FIXTURES "/snapshot-v1.bin", FIXTURES "/snapshot-v1-filtered.bin"};
    sampler_define();
    for (size_t index = 0; index < TECS_COUNT_OF(paths); index++) {
        tecs_snapshot_prelude prelude;
        assert_ok(tecs_snapshot_load_file(world, paths[index], &prelude));
        assert_int_equal(prelude.version, 1);
        sampler_check();
        assert_ok(tecs_snapshot_load_file(world, paths[0], NULL));
        take_journal();
    }
}

TEST(a_file_holds_the_same_bytes_as_a_buffer_and_errors_name_it)
{
    spawn_numbered(3, NULL);
    save();
    assert_ok(tecs_snapshot_save_file(world, NULL, PATH));
    assert_memory_equal(scratch_read(PATH), saved.bytes, saved.size);
    assert_memory_equal(saved.bytes, "TECSSNAP\1\0\0\0", 12);

    assert_fails(tecs_snapshot_load_file(world, "absent", NULL), TECS_ERR_NOT_FOUND, "absent");
    assert_fails(
        tecs_snapshot_save_file(world, NULL, "no/folder"), TECS_ERR_NOT_FOUND, "no/folder");
    scratch_write(PATH, "return {}");
    assert_fails(tecs_snapshot_load_file(world, PATH, NULL), TECS_ERR_FORMAT,
        PATH ": this is not a Tecs snapshot");
}

static void die(int signal_number UNUSED)
{
    (void)raise(SIGKILL);
}

/// Saves in a child whose files cannot pass `limit` bytes, and returns its wait status.
static int save_in_a_child(rlim_t limit, void (*at_the_limit)(int))
{
    pid_t child = fork();
    if (child == 0) {
        (void)signal(SIGXFSZ, at_the_limit);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){limit, limit});
        _exit(tecs_snapshot_save_file(world, NULL, PATH));
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return status;
}

/// Writes the earlier file, then makes the world larger. Returns the hash of what the file holds.
static uint64_t save_and_grow(void)
{
    spawn_numbered(3, NULL);
    assert_ok(tecs_snapshot_save_file(world, NULL, PATH));
    uint64_t hash = world_hash();
    spawn_numbered(MANY, NULL);
    return hash;
}

TEST(a_process_killed_while_saving_leaves_the_earlier_file_whole)
{
    uint64_t hash = save_and_grow();
    save();
    const rlim_t kill_points[] = {0, 1, DISK_SIZE, saved.size - 1};
    for (size_t index = 0; index < TECS_COUNT_OF(kill_points); index++) {
        load();
        int status = save_in_a_child(kill_points[index], die);
        assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
        assert_ok(tecs_snapshot_load_file(world, PATH, NULL));
        assert_int_equal(world_hash(), hash);
    }
    load();
    assert_int_equal(save_in_a_child(saved.size, die), 0);
    assert_ok(tecs_snapshot_load_file(world, PATH, NULL));
    assert_int_equal(entity_count(), MANY + 3);
}

TEST(a_full_disk_is_reported_and_leaves_only_the_earlier_file)
{
    uint64_t hash = save_and_grow();
    int status = save_in_a_child(DISK_SIZE, SIG_IGN);
    assert_true(WIFEXITED(status) && WEXITSTATUS(status) == TECS_ERR_IO);
    assert_ok(tecs_snapshot_load_file(world, PATH, NULL));
    assert_int_equal(world_hash(), hash);
    glob_t temporary;
    assert_int_equal(glob(".*.tmp", 0, NULL, &temporary), GLOB_NOMATCH);
}

static int set_up(void **state)
{
    return scratch_enter(state) | world_set_up(state);
}

static int tear_down(void **state)
{
    return world_tear_down(state) | scratch_leave(state);
}

#define FILE_CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

SUITE(snapshot_file, CASE(every_release_must_load_the_version_1_files),
    FILE_CASE(a_file_holds_the_same_bytes_as_a_buffer_and_errors_name_it),
    FILE_CASE(a_process_killed_while_saving_leaves_the_earlier_file_whole),
    FILE_CASE(a_full_disk_is_reported_and_leaves_only_the_earlier_file));
