/// The subcommands of `tecs`. Each takes the words after its name, which end with null, and returns
/// the exit code.
#ifndef TECS_CLI_COMMANDS_H
#define TECS_CLI_COMMANDS_H

int tecs_command_run(char *const *words);
int tecs_command_view(char *const *words);
int tecs_command_check(char *const *words);
int tecs_command_explore(char *const *words);

#endif
