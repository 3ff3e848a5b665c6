/// The body of a C game's `main`.
#include "app/game_flags.h"

#include "app/package.h"
#include "base/path.h"

#include <stdio.h>

static tecs_result parse(tecs_run_flags *flags, int argc, char **argv)
{
    static char *const no_words[] = {NULL};

    TECS_TRY(tecs_run_flags_parse(flags, argc > 0 ? argv + 1 : no_words));
    return flags->entry == NULL ? TECS_OK : tecs_run_flags_refuse_word(flags->entry);
}

static const char *program_name(int argc, char **argv)
{
    return argc > 0 ? tecs_path_name(argv[0]) : "tecs";
}

bool tecs_game_flags_parse(tecs_run_flags *flags, int argc, char **argv, int *code)
{
    const char *program = program_name(argc, argv);
    if (tecs_package_open() != TECS_OK) {
        (void)fprintf(stderr, "%s: %s\n", program, tecs_last_error());
        *code = TECS_EXIT_FAILURE;
        return false;
    }
    if (parse(flags, argc, argv) != TECS_OK) {
        *code = tecs_report_misuse(program);
        return false;
    }
    if (flags->help) {
        printf("usage: %s [flags] [-- ARGS]\n\n", program);
        tecs_run_flags_print_help();
        *code = TECS_EXIT_SUCCESS;
    }
    return !flags->help;
}

int tecs_app_main(int argc, char **argv, const tecs_app_desc *desc)
{
    const char *program = program_name(argc, argv);
    tecs_run_flags flags;
    int code = TECS_EXIT_FAILURE;
    if (!tecs_game_flags_parse(&flags, argc, argv, &code)) {
        return code;
    }
    tecs_package_use_project_assets();

    tecs_app_desc options = desc != NULL ? *desc : (tecs_app_desc){0};
    options.name = options.name != NULL ? options.name : program;
    tecs_run_flags_apply(&flags, &options);
    tecs_app *app = tecs_app_create(&options);
    if (app == NULL) {
        (void)fprintf(stderr, "%s: %s\n", program, tecs_last_error());
        return TECS_EXIT_FAILURE;
    }
    tecs_result result = tecs_app_run(app);
    (void)tecs_app_destroy(app);
    return result == TECS_OK ? TECS_EXIT_SUCCESS : TECS_EXIT_FAILURE;
}
