/// Whole-file reads and atomic writes.
#include "base/file.h"
#include "base/memory.h"
#include "base/scratch.h"

#include <dirent.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static int count_entries(void)
{
    DIR *folder = opendir(".");
    int count = -2;
    while (readdir(folder) != NULL) {
        count++;
    }
    closedir(folder);
    return count;
}

static void written_bytes_read_back(void **state)
{
    (void)state;
    assert_int_equal(tecs_file_write_atomic("größe 1.bin", "a\0b", 3), TECS_OK);
    tecs_file_contents contents;
    assert_int_equal(tecs_file_read("größe 1.bin", 3, &contents), TECS_OK);
    assert_int_equal(contents.size, 3);
    assert_memory_equal(contents.bytes, "a\0b", 4);
    tecs_free(contents.bytes);
    assert_int_equal(count_entries(), 1);
}

static void an_empty_file_reads_as_an_empty_string(void **state)
{
    (void)state;
    assert_int_equal(tecs_file_write_atomic("empty", NULL, 0), TECS_OK);
    tecs_file_contents contents;
    assert_int_equal(tecs_file_read("empty", 0, &contents), TECS_OK);
    assert_string_equal(contents.bytes, "");
    tecs_free(contents.bytes);
}

static void a_file_past_the_limit_is_refused(void **state)
{
    (void)state;
    scratch_write("four", "1234");
    tecs_file_contents contents;
    assert_int_equal(tecs_file_read("four", 3, &contents), TECS_ERR_LIMIT);
    assert_contains(tecs_last_error(), "'four': it is larger than the limit of 3 bytes");
    assert_int_equal(tecs_file_read("/dev/zero", 100000, &contents), TECS_ERR_LIMIT);
    assert_null(contents.bytes);
}

static void errors_name_the_path_and_the_cause(void **state)
{
    (void)state;
    tecs_file_contents contents;
    assert_int_equal(tecs_file_read("absent", 10, &contents), TECS_ERR_NOT_FOUND);
    assert_string_equal(tecs_last_error(), "cannot read 'absent': No such file or directory");
    assert_int_equal(tecs_file_read(".", 10, &contents), TECS_ERR_IO);
    assert_string_equal(tecs_last_error(), "cannot read '.': Is a directory");
    assert_int_equal(tecs_file_write_atomic("absent/save", "x", 1), TECS_ERR_NOT_FOUND);
    assert_contains(tecs_last_error(), "cannot write 'absent/save'");
    assert_int_equal(tecs_file_write_atomic(NULL, "x", 1), TECS_ERR_ARGUMENT);
}

static void a_failed_write_leaves_the_old_file_and_no_other(void **state)
{
    (void)state;
    scratch_write("save", "old");
    struct rlimit before;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &before), 0);
    (void)signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, before.rlim_max}), 0);
    tecs_result result = tecs_file_write_atomic("save", "too long to fit", 15);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &before), 0);

    assert_int_equal(result, TECS_ERR_IO);
    assert_string_equal(scratch_read("save"), "old");
    assert_int_equal(count_entries(), 1);
}

static void replacing_follows_a_link_and_keeps_permissions(void **state)
{
    (void)state;
    scratch_write("save", "old");
    assert_int_equal(chmod("save", 0600), 0);
    assert_int_equal(symlink("save", "link"), 0);
    assert_int_equal(tecs_file_write_atomic("link", "new", 3), TECS_OK);

    struct stat status;
    assert_int_equal(stat("save", &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
    assert_string_equal(scratch_read("save"), "new");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(written_bytes_read_back),
        scratch_test(an_empty_file_reads_as_an_empty_string),
        scratch_test(a_file_past_the_limit_is_refused),
        scratch_test(errors_name_the_path_and_the_cause),
        scratch_test(a_failed_write_leaves_the_old_file_and_no_other),
        scratch_test(replacing_follows_a_link_and_keeps_permissions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
