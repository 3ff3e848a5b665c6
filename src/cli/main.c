/// The `tecs` executable: picks a subcommand.
#include "app/flags.h"
#include "cli/commands.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    const char *summary;
    int (*run)(char *const *words);
} commands[] = {
    {"run", "Run a game or a Lua script", tecs_command_run},
    {"view", "Open a map or a sprite sheet", tecs_command_view},
    {"check", "Find faults in a project's use of components", tecs_command_check},
    {"explore", "List a project's components, systems and queries", tecs_command_explore},
};

static void print_usage(FILE *stream)
{
    (void)fputs("usage: tecs COMMAND [arguments]\n\n", stream);
    for (size_t i = 0; i < TECS_COUNT_OF(commands); i++) {
        (void)fprintf(stream, "  %-11s %s\n", commands[i].name, commands[i].summary);
    }
    (void)fputs("  --version   Show the version\n"
                "  --help      Show this text; after a command, that command's\n",
        stream);
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        print_usage(stderr);
        return TECS_EXIT_MISUSE;
    }
    const char *word = argv[1];
    for (size_t i = 0; i < TECS_COUNT_OF(commands); i++) {
        if (strcmp(word, commands[i].name) == 0) {
            return commands[i].run(argv + 2);
        }
    }
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0) {
        print_usage(stdout);
        return TECS_EXIT_SUCCESS;
    }
    if (strcmp(word, "--version") == 0) {
        puts("tecs " TECS_VERSION);
        return TECS_EXIT_SUCCESS;
    }
    tecs_fail(TECS_ERR_ARGUMENT, "there is no command '%s'", word);
    return tecs_report_misuse("tecs");
}
