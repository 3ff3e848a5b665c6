/// Gives ids to the names of resources, for every world of the process.
#include "base/lock.h"
#include "base/names.h"
#include "ecs/arguments.h"
#include "tecs/ecs/resource.h"

static tecs_lock lock = TECS_LOCK_INITIALIZER;
static tecs_names keys;

static tecs_resource_key look_up_key(const char *name, bool add)
{
    tecs_lock_acquire(&lock);
    uint32_t id = tecs_names_find(&keys, name);
    if (id == 0 && add) {
        id = tecs_names_add(&keys, name);
    }
    tecs_lock_release(&lock);
    return (tecs_resource_key){id};
}

tecs_resource_key tecs_resource_key_intern(const char *name)
{
    if (!tecs_is_name(name)) {
        tecs_fail(TECS_ERR_ARGUMENT, "a resource key needs a name that is not empty");
        return (tecs_resource_key){0};
    }
    return look_up_key(name, true);
}

tecs_resource_key tecs_resource_key_find(const char *name)
{
    return name != NULL ? look_up_key(name, false) : (tecs_resource_key){0};
}

const char *tecs_resource_key_name(tecs_resource_key key)
{
    tecs_lock_acquire(&lock);
    const char *name = tecs_names_get(&keys, key.id);
    tecs_lock_release(&lock);
    return name;
}
