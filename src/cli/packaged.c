/// What the executable does once `tecs package` has named it for a game.
#include "app/game_flags.h"
#include "app/package.h"
#include "base/memory.h"
#include "cli/commands.h"

#include <string.h>

int tecs_run_packaged(int argc, char **argv)
{
    tecs_run_flags flags;
    int code = TECS_EXIT_FAILURE;
    if (!tecs_game_flags_parse(&flags, argc, argv, &code)) {
        return code;
    }
    char **words = tecs_allocate_zeroed((size_t)argc + 2, sizeof *words);
    if (words != NULL) {
        memcpy((void *)words, (void *)argv, (size_t)argc * sizeof *words);
        words[0] = (char *)tecs_package_game_folder();
        code = tecs_command_run(words);
    }
    tecs_free((void *)words);
    return code;
}
