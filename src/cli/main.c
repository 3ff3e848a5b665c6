/// The `tecs` executable: picks a subcommand.
#include "app/flags.h"
#include "app/package.h"
#include "base/packaged.h"
#include "cli/commands.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    const char *summary;
    int (*run)(char *const *words);
    const char *module; ///< For a command that is written in Lua.
} commands[] = {
    {"new", "Make a project", NULL, "tecs.internal.shipping.commands"},
    {"run", "Run a game or a Lua script", tecs_command_run, NULL},
    {"view", "Open a map, a sprite sheet or a model", tecs_command_view, NULL},
    {"import", "Copy a model, with compressed textures", tecs_command_import, NULL},
    {"check", "Find faults in a project's use of components", NULL,
        "tecs.internal.analysis.commands"},
    {"explore", "List a project's components, systems and queries", NULL,
        "tecs.internal.analysis.commands"},
    {"types", "Write definitions for a Lua editor", NULL, "tecs.internal.types"},
    {"mcp", "Connect an MCP client to a running game", tecs_command_mcp, NULL},
    {"package", "Make a folder that runs the game elsewhere", NULL,
        "tecs.internal.shipping.commands"},
    {"check-package", "List what is wrong with a package", NULL, "tecs.internal.shipping.commands"},
};

static void print_usage(FILE *stream)
{
    (void)fputs("usage: tecs COMMAND [arguments]\n\n", stream);
    for (size_t i = 0; i < TECS_COUNT_OF(commands); i++) {
        (void)fprintf(stream, "  %-14s %s\n", commands[i].name, commands[i].summary);
    }
    (void)fputs("  --version      Show the version\n"
                "  --help         Show this text; after a command, that command's\n",
        stream);
}

int main(int argc, char **argv)
{
    if (tecs_package_open() != TECS_OK || tecs_is_packaged()) {
        return tecs_run_packaged(argc, argv);
    }
    if (argc < 2) {
        print_usage(stderr);
        return TECS_EXIT_MISUSE;
    }
    const char *word = argv[1];
    for (size_t i = 0; i < TECS_COUNT_OF(commands); i++) {
        if (strcmp(word, commands[i].name) == 0) {
            return commands[i].run != NULL ? commands[i].run(argv + 2)
                                           : tecs_run_scripted(commands[i].module, word, argv + 2);
        }
    }
    if (tecs_is_help_flag(word) || strcmp(word, "help") == 0) {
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
