#include "base/names.h"

uint32_t tecs_names_find(const tecs_names *names, const char *name)
{
    return (uint32_t)(uintptr_t)tecs_map_get_named(&names->ids, name);
}

uint32_t tecs_names_add(tecs_names *names, const char *name)
{
    uint32_t id = names->by_id.count + 1;
    char *copy = tecs_duplicate_string(name);
    if (copy == NULL || !tecs_array_make_room(&names->by_id) ||
        !tecs_map_set_named(&names->ids, copy, (void *)(uintptr_t)id)) {
        tecs_free(copy);
        return 0;
    }
    tecs_array_append(&names->by_id, copy);
    return id;
}

const char *tecs_names_get(const tecs_names *names, uint32_t id)
{
    return id >= 1 && id <= names->by_id.count ? names->by_id.items[id - 1] : NULL;
}
