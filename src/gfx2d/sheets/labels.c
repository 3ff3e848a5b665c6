#include "gfx2d/sheets/labels.h"

#include "base/array.h"
#include "base/lock.h"
#include "base/map.h"
#include "tecs/gfx/sheet.h"

static tecs_lock lock = TECS_LOCK_INITIALIZER;
static TECS_ARRAY(char *) texts;
static tecs_map ids; ///< By text, each stored as a pointer.

const tecs_name_table tecs_tag_names = {"tag", tecs_label_text, tecs_label_intern};
const tecs_name_table tecs_slice_names = {"slice", tecs_label_text, tecs_label_intern};

static tecs_result add(const char *text, uint32_t *id)
{
    if (texts.count == TECS_MAX_LABELS) {
        return tecs_fail(
            TECS_ERR_LIMIT, "'%s': tags and slices have %u names already", text, TECS_MAX_LABELS);
    }
    char *copy = tecs_duplicate_string(text);
    if (copy == NULL || !tecs_array_make_room(&texts) ||
        !tecs_map_set_named(&ids, copy, (void *)(uintptr_t)(texts.count + 1))) {
        tecs_free(copy);
        return TECS_ERR_MEMORY;
    }
    tecs_array_append(&texts, copy);
    *id = texts.count;
    return TECS_OK;
}

tecs_result tecs_label_intern(const char *text, uint32_t *id)
{
    tecs_lock_acquire(&lock);
    *id = (uint32_t)(uintptr_t)tecs_map_get_named(&ids, text);
    tecs_result result = *id == 0 ? add(text, id) : TECS_OK;
    tecs_lock_release(&lock);
    return result;
}

uint32_t tecs_label_find(const char *text)
{
    tecs_lock_acquire(&lock);
    uint32_t id = text != NULL ? (uint32_t)(uintptr_t)tecs_map_get_named(&ids, text) : 0;
    tecs_lock_release(&lock);
    return id;
}

const char *tecs_label_text(uint32_t id)
{
    tecs_lock_acquire(&lock);
    const char *text = id > 0 && id <= texts.count ? texts.items[id - 1] : NULL;
    tecs_lock_release(&lock);
    return text;
}
