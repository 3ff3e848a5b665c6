/// The flags that `tecs run` and C games share.
#ifndef TECS_APP_FLAGS_H
#define TECS_APP_FLAGS_H

#include "tecs/app.h"

enum {
    TECS_EXIT_SUCCESS,
    TECS_EXIT_FAILURE,
    TECS_EXIT_MISUSE,
};

/// Zero means not given. Strings are borrowed from the command line.
typedef struct tecs_run_flags {
    const char *entry; ///< The one word that is not a flag.
    bool help;
    bool headless;
    bool offscreen;
    bool debug;
    bool watch;
    uint32_t frames;
    uint32_t width, height;
    int32_t mcp_port; ///< As in `tecs_app_desc`.
    const char *screenshot;
    const char *record, *replay;
    const char *title;
    char *const *arguments; ///< What follows `--`, ending with null.
} tecs_run_flags;

/// `words` ends with null and does not include the program's name.
tecs_result tecs_run_flags_parse(tecs_run_flags *flags, char *const *words);

/// Fails with the message for a word that is neither a flag nor the entry.
tecs_result tecs_run_flags_refuse_word(const char *word);

/// Lays the flags that were given over `desc`.
void tecs_run_flags_apply(const tecs_run_flags *flags, tecs_app_desc *desc);

/// Prints a line about each flag to standard output.
void tecs_run_flags_print_help(void);

bool tecs_is_help_flag(const char *word);

/// Prints the last error with a pointer to `command --help`, and returns the exit code for misuse.
int tecs_report_misuse(const char *command);

#endif
