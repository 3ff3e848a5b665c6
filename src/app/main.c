/// The body of a C game's `main`.
#include "app/flags.h"

#include "base/path.h"

#include <stdio.h>

static tecs_result parse(tecs_run_flags *flags, int argc, char **argv)
{
    static char *const no_words[] = {NULL};

    TECS_TRY(tecs_run_flags_parse(flags, argc > 0 ? argv + 1 : no_words));
    return flags->entry == NULL ? TECS_OK : tecs_run_flags_refuse_word(flags->entry);
}

int tecs_app_main(int argc, char **argv, const tecs_app_desc *desc)
{
    const char *program = argc > 0 ? tecs_path_name(argv[0]) : "tecs";
    tecs_run_flags flags;
    if (parse(&flags, argc, argv) != TECS_OK) {
        return tecs_report_misuse(program);
    }
    if (flags.help) {
        printf("usage: %s [flags] [-- ARGS]\n\n", program);
        tecs_run_flags_print_help();
        return TECS_EXIT_SUCCESS;
    }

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
