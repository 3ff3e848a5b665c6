/// Writes a table of scores in a scope, and reads it back.
#include <stdio.h>
#include <string.h>
#include <tecs/io.h>

/// A game would get this from `tecs_files_writable_path`.
static const char path[] = "example-scores.txt";

static tecs_result write_scores(tecs_scope *scope, TECS_MAYBE_UNUSED void *user)
{
    static const char *const lines[] = {"Ada 300\n", "Brin 200\n", "Cho 100\n"};
    tecs_writer *writer = tecs_files_open_write(path);
    TECS_TRY(tecs_scope_own_writer(scope, writer));
    for (size_t index = 0; index < TECS_COUNT_OF(lines); index++) {
        TECS_TRY(tecs_writer_write(writer, lines[index], strlen(lines[index])));
    }
    return TECS_OK;
}

static tecs_result run(void)
{
    TECS_TRY(tecs_scoped("write scores", write_scores, NULL));
    tecs_buffer text = {0};
    TECS_TRY(tecs_files_read(path, NULL, &text));
    printf("%s", (const char *)text.bytes);
    tecs_buffer_free(&text);
    return tecs_files_remove(path);
}

int main(void)
{
    tecs_result result = run();
    if (result != TECS_OK) {
        (void)fprintf(stderr, "%s\n", tecs_last_error());
    }
    tecs_io_shutdown();
    return result != TECS_OK;
}
