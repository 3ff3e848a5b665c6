/// The command line of a game that is a program of its own.
#ifndef TECS_APP_GAME_FLAGS_H
#define TECS_APP_GAME_FLAGS_H

#include "app/flags.h"

/// False, with the exit code, if it printed help or a misuse and the game is not to run.
bool tecs_game_flags_parse(tecs_run_flags *flags, int argc, char **argv, int *code);

#endif
