#include "ecs/snapshot/installers.h"

#include "base/lock.h"

#include <string.h>

static tecs_lock lock = TECS_LOCK_INITIALIZER;
static const tecs_snapshot_installer *first;

static const tecs_snapshot_installer *find(const char *key)
{
    const tecs_snapshot_installer *installer = first;
    while (installer != NULL && strcmp(installer->key, key) != 0) {
        installer = installer->next;
    }
    return installer;
}

void tecs_snapshot_add_installer(tecs_snapshot_installer *installer)
{
    tecs_lock_acquire(&lock);
    if (find(installer->key) == NULL) {
        installer->next = first;
        first = installer;
    }
    tecs_lock_release(&lock);
}

tecs_result tecs_snapshot_install_for(tecs_world *world, const char *key)
{
    tecs_lock_acquire(&lock);
    const tecs_snapshot_installer *installer = find(key);
    tecs_lock_release(&lock);
    return installer != NULL ? installer->install(world) : TECS_OK;
}
