/// The subcommands of `tecs`. Each takes the words after its name, which end with null, and returns
/// the exit code.
#ifndef TECS_CLI_COMMANDS_H
#define TECS_CLI_COMMANDS_H

int tecs_command_import(char *const *words);
int tecs_command_run(char *const *words);
int tecs_command_mcp(char *const *words);
int tecs_command_view(char *const *words);

/// For one that is written in Lua: calls the module's function of the command's name with the words
/// and a function that makes a path absolute.
int tecs_run_scripted(const char *module, const char *command, char *const *words);

/// Takes the place of them all in a packaged game.
int tecs_run_packaged(int argc, char **argv);

#endif
