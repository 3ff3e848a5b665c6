/// Gives the paths of clips and the names of groups ids that hold for the whole process.
#include "audio/audio.h"

#include "assets/file_key.h"
#include "base/lock.h"
#include "base/names.h"

typedef struct name_list {
    const char *kind;
    tecs_names names;
} name_list;

static tecs_lock lock = TECS_LOCK_INITIALIZER;
static name_list clips = {.kind = "clip"};
static name_list groups = {.kind = "group"};

/// 0 on failure.
static uint32_t add(name_list *list, const char *name)
{
    if (list->names.by_id.count == TECS_MAX_AUDIO_NAMES) {
        tecs_fail(TECS_ERR_LIMIT, "audio %s '%s': there are already %u", list->kind, name,
            TECS_MAX_AUDIO_NAMES);
        return 0;
    }
    return tecs_names_add(&list->names, name);
}

static uint32_t look_up(name_list *list, const char *name, bool adding)
{
    if (name == NULL || name[0] == '\0') {
        tecs_fail(TECS_ERR_ARGUMENT, "an audio %s needs a name", list->kind);
        return 0;
    }
    tecs_lock_acquire(&lock);
    uint32_t id = tecs_names_find(&list->names, name);
    if (id == 0 && adding) {
        id = add(list, name);
    }
    tecs_lock_release(&lock);
    return id;
}

static const char *name_at(const name_list *list, uint32_t id)
{
    tecs_lock_acquire(&lock);
    const char *name = tecs_names_get(&list->names, id);
    tecs_lock_release(&lock);
    return name;
}

tecs_audio_clip tecs_audio_clip_id(const char *path)
{
    return (tecs_audio_clip){look_up(&clips, tecs_asset_name_as_given(path), true)};
}

uint32_t tecs_audio_group_id(const char *name)
{
    return look_up(&groups, name, true);
}

uint32_t tecs_audio_find_group(const char *name)
{
    return look_up(&groups, name, false);
}

static const char *clip_name_of(uint32_t id)
{
    return name_at(&clips, id);
}

static tecs_result clip_id_of(const char *name, uint32_t *id)
{
    *id = tecs_audio_clip_id(name).id;
    return *id != 0 ? TECS_OK : tecs_last_result();
}

static const char *group_name_of(uint32_t id)
{
    return name_at(&groups, id);
}

static tecs_result group_id_of(const char *name, uint32_t *id)
{
    *id = tecs_audio_group_id(name);
    return *id != 0 ? TECS_OK : tecs_last_result();
}

const tecs_name_table tecs_audio_clip_names = {"sound", clip_name_of, clip_id_of};
const tecs_name_table tecs_audio_group_names = {"soundGroup", group_name_of, group_id_of};
