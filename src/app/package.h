/// Finding the package around the executable, and gathering shaders for one that is being made.
#ifndef TECS_APP_PACKAGE_H
#define TECS_APP_PACKAGE_H

#include "tecs/error.h"

/// If the executable is in a package, marks the process as packaged, loads the shader pack and sets
/// the asset root. A repeat does nothing.
tecs_result tecs_package_open(void);

/// Gives a game in C that is not packaged the asset root that its package will have: the `assets`
/// of the project around its executable, or else of the one around the working directory.
void tecs_package_use_project_assets(void);

/// The folder of the game's files. Only for a packaged game.
const char *tecs_package_game_folder(void);

#endif
