/// Runs the C blocks of the page that is named, each in a new headless application.
#include <string.h>

#include "program.h"

int argc = 4;
char *argv[] = {"manual", "--headless", "--frames", "3", NULL};

typedef struct block_run {
    const manual_block *block;
    tecs_world *world;
} block_run;

/// The manual leaves out most checks of results, so a failure shows only as the last error.
static tecs_result run_statements(tecs_scope *scope, void *user)
{
    const block_run *run = user;
    tecs_fail(TECS_ERR_TIMEOUT, "nothing failed");
    TECS_TRY(run->block->run(run->world, scope));
    // A socket that is polled with nothing to read times out too.
    return tecs_last_result() == TECS_ERR_TIMEOUT ? TECS_OK : tecs_last_result();
}

static tecs_result install(tecs_world *world, tecs_app *app, void *user)
{
    (void)app;
    block_run *run = user;
    run->world = world;
    return tecs_scoped("block", run_statements, run);
}

static bool passes(const manual_block *block)
{
    block_run run = {.block = block};
    if (block->is_program) {
        return run_statements(NULL, &run) == TECS_OK;
    }
    tecs_app_desc desc = {
        .plugin = install,
        .user = &run,
        .audio.output = TECS_AUDIO_SIMULATED,
        .log_level = TECS_LOG_WARN,
    };
    return tecs_app_main(argc, argv, &desc) == 0;
}

int main(int count, char **arguments)
{
    int passed = 0;
    for (const manual_block *block = blocks; count == 2 && block->page != NULL; block++) {
        if (strcmp(block->page, arguments[1]) != 0) {
            continue;
        }
        if (!passes(block)) {
            printf("%s:%d: %s\n", block->page, block->line, tecs_last_error());
            return EXIT_FAILURE;
        }
        passed++;
    }
    return passed > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
