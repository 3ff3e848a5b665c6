/// Loggers, levels, the sink and the JSON mirror.
#include "base/scratch.h"
#include "tecs/log.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

enum {
    THREAD_COUNT = 4,
    LINES_PER_THREAD = 500,
    LONG_LINE = 20000,
};

static int line_count;
static char last_line[2 * LONG_LINE];

static void capture(tecs_log_level level, const char *logger, const char *message, void *user)
{
    (void)user;
    line_count++;
    (void)snprintf(
        last_line, sizeof last_line, "%s %s %s", tecs_log_level_name(level), logger, message);
    tecs_log(NULL, TECS_LOG_CRITICAL, "a sink that logs must not deadlock");
}

static int set_up(void **state)
{
    line_count = 0;
    tecs_log_set_sink(capture, NULL);
    return (int)tecs_log_set_level(TECS_LOG_INFO) | scratch_enter(state);
}

static void a_name_has_one_logger(void **state)
{
    (void)state;
    tecs_logger *logger = tecs_logger_get("game.ai");
    assert_ptr_equal(logger, tecs_logger_get("game.ai"));
    assert_ptr_not_equal(logger, tecs_logger_get("game.net"));
    assert_string_equal(tecs_logger_name(logger), "game.ai");
    assert_null(tecs_logger_get(""));
    assert_null(tecs_logger_get(NULL));
}

static void lines_below_the_level_are_dropped(void **state)
{
    (void)state;
    tecs_logger *logger = tecs_logger_get("game");
    tecs_log(logger, TECS_LOG_DEBUG, "hidden");
    assert_int_equal(line_count, 0);
    assert_int_equal(tecs_logger_set_level(logger, TECS_LOG_DEBUG), TECS_OK);
    tecs_log(logger, TECS_LOG_DEBUG, "shown %d", 7);
    assert_string_equal(last_line, "debug game shown 7");
    assert_false(tecs_logger_enabled(tecs_logger_get("other"), TECS_LOG_DEBUG));
    assert_int_equal(tecs_logger_set_level(logger, (tecs_log_level)8), TECS_ERR_ARGUMENT);
}

static void the_shared_level_resets_every_logger(void **state)
{
    (void)state;
    tecs_logger *logger = tecs_logger_get("game");
    assert_int_equal(tecs_logger_set_level(logger, TECS_LOG_TRACE), TECS_OK);
    assert_int_equal(tecs_log_set_level(TECS_LOG_ERROR), TECS_OK);
    assert_false(tecs_logger_enabled(logger, TECS_LOG_WARN));
    assert_true(tecs_logger_enabled(logger, TECS_LOG_ERROR));
    assert_false(tecs_logger_enabled(tecs_logger_get("made later"), TECS_LOG_WARN));
}

static void a_null_logger_is_the_engines(void **state)
{
    (void)state;
    tecs_log(NULL, TECS_LOG_WARN, "careful");
    assert_string_equal(last_line, "warn tecs careful");
}

static void a_long_line_arrives_whole(void **state)
{
    (void)state;
    tecs_log(NULL, TECS_LOG_INFO, "%*s", LONG_LINE, "end");
    assert_int_equal(strlen(last_line), strlen("info tecs ") + LONG_LINE);
}

static void the_file_holds_flushed_json_lines(void **state)
{
    (void)state;
    scratch_write("log.jsonl", "stale\n");
    assert_int_equal(tecs_log_open_file("log.jsonl"), TECS_OK);
    assert_int_equal(tecs_log_open_file("absent/log.jsonl"), TECS_ERR_NOT_FOUND);
    tecs_log(tecs_logger_get("game"), TECS_LOG_ERROR, "\"é\"\\\n\t\xff\xed\xa0\x80");

    const char *text = scratch_read("log.jsonl");
    assert_memory_equal(text, "{\"time\":", 8);
    assert_string_equal(text + 8 + strspn(text + 8, "0123456789."),
        ",\"level\":\"error\",\"logger\":\"game\","
        "\"message\":\"\\\"é\\\"\\\\\\n\\u0009\\ufffd\\ufffd\\ufffd\\ufffd\"}\n");

    tecs_log_close_file();
    tecs_log(NULL, TECS_LOG_ERROR, "later");
    assert_null(strstr(scratch_read("log.jsonl"), "later"));
}

static void *log_many(void *unused)
{
    for (int i = 0; i < LINES_PER_THREAD; i++) {
        char name[32];
        (void)snprintf(name, sizeof name, "worker.%d", i % 16);
        tecs_log(tecs_logger_get(name), TECS_LOG_WARN, "line %d", i);
        (void)tecs_log_set_level(TECS_LOG_INFO);
    }
    return unused;
}

static void threads_lose_no_line(void **state)
{
    (void)state;
    pthread_t threads[THREAD_COUNT];
    for (int i = 0; i < THREAD_COUNT; i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, log_many, NULL), 0);
    }
    for (int i = 0; i < THREAD_COUNT; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    }
    assert_int_equal(line_count, THREAD_COUNT * LINES_PER_THREAD);
}

#define log_test(test) cmocka_unit_test_setup_teardown(test, set_up, scratch_leave)

int main(void)
{
    const struct CMUnitTest tests[] = {
        log_test(a_name_has_one_logger),
        log_test(lines_below_the_level_are_dropped),
        log_test(the_shared_level_resets_every_logger),
        log_test(a_null_logger_is_the_engines),
        log_test(a_long_line_arrives_whole),
        log_test(the_file_holds_flushed_json_lines),
        log_test(threads_lose_no_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
