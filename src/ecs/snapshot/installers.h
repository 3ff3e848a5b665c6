/// Plugins that a load installs by itself, since their data would otherwise be skipped and lost.
#ifndef TECS_ECS_SNAPSHOT_INSTALLERS_H
#define TECS_ECS_SNAPSHOT_INSTALLERS_H

#include "tecs/ecs/snapshot.h"

typedef struct tecs_snapshot_installer {
    const char *key; ///< Of the handler that `install` adds.
    tecs_result (*install)(tecs_world *world);
    const struct tecs_snapshot_installer *next;
} tecs_snapshot_installer;

/// For every world. It must last as long as the process. Adding it again does nothing.
void tecs_snapshot_add_installer(tecs_snapshot_installer *installer);

/// Runs the installer of that key, if there is one.
tecs_result tecs_snapshot_install_for(tecs_world *world, const char *key);

#endif
