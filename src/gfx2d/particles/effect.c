/// Checks effects, and keeps them by name.
#include "gfx2d/particles/effect.h"

#include "base/array.h"
#include "base/lock.h"
#include "base/map.h"
#include "gfx2d/settings.h"
#include "tecs/gfx/animation.h"

#include <math.h>
#include <string.h>

/// Its description points at its own curve, gradient and texts.
typedef struct effect_record {
    tecs_effect_desc desc;
    tecs_curve size;
    tecs_gradient color;
    uint32_t id;
    struct effect_record *replaced; ///< What had the name before.
} effect_record;

static const double shortest_loop = 0.001;

static tecs_lock lock = TECS_LOCK_INITIALIZER;
static TECS_ARRAY(effect_record *) records;
static tecs_map by_name;
static uint32_t last_replaceable_id;

static tecs_result check_schedule(const tecs_effect_schedule *schedule)
{
    if (schedule->looping && schedule->duration > 0.0 && schedule->duration < shortest_loop) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "schedule: a loop's duration must be at least %g", shortest_loop);
    }
    for (uint32_t index = 0; index < TECS_MAX_BURSTS; index++) {
        if (schedule->duration > 0.0 && schedule->bursts[index].time > schedule->duration) {
            return tecs_fail(TECS_ERR_ARGUMENT,
                "schedule: burst %u is at %g, after the duration of %g", index + 1,
                schedule->bursts[index].time, schedule->duration);
        }
    }
    return TECS_OK;
}

static tecs_result check_initial(const tecs_effect_initial *initial)
{
    const tecs_struct *layout = tecs_struct_field(&tecs_effect_layout, "initial")->nested;
    for (uint32_t index = 0; index < layout->field_count; index++) {
        const tecs_field *field = &layout->fields[index];
        const tecs_range *range = (const void *)((const char *)initial + field->offset);
        if (field->nested == &tecs_range_layout && range->min > range->max) {
            return tecs_fail(TECS_ERR_ARGUMENT, "initial: %s has min %g above max %g", field->name,
                (double)range->min, (double)range->max);
        }
    }
    if (initial->lifetime.min < FLT_MIN) {
        return tecs_fail(TECS_ERR_ARGUMENT, "initial: lifetime is %g; it must be above 0",
            (double)initial->lifetime.min);
    }
    return TECS_OK;
}

static tecs_result check_update(const tecs_effect_update *update)
{
    for (uint32_t index = 0; index < TECS_CURVE_SAMPLES; index++) {
        if (update->size != NULL && !isfinite(update->size->samples[index])) {
            return tecs_fail(TECS_ERR_ARGUMENT, "update: the size curve is not finite");
        }
        if (update->color != NULL) {
            TECS_TRY(tecs_struct_check(&tecs_color_layout, &update->color->samples[index]));
        }
    }
    return TECS_OK;
}

static tecs_result check_render(const tecs_effect_render *render)
{
    TECS_TRY(
        tecs_struct_check(&tecs_component_describe(TECS_ID(tecs_sprite))->layout, &render->sprite));
    if (render->material != NULL && tecs_material_id(render->material) == TECS_NO_MATERIAL) {
        return tecs_last_result();
    }
    if (render->sheet.id == 0) {
        return render->tag == NULL ? TECS_OK
                                   : tecs_fail(TECS_ERR_ARGUMENT, "render: a tag needs a sheet");
    }
    tecs_animation animation;
    return tecs_animation_of(render->sheet, render->tag, NULL, &animation);
}

static tecs_result check(const tecs_effect_desc *desc)
{
    TECS_TRY(tecs_struct_check(&tecs_effect_layout, desc));
    TECS_TRY(check_schedule(&desc->schedule));
    TECS_TRY(check_initial(&desc->initial));
    TECS_TRY(check_update(&desc->update));
    return check_render(&desc->render);
}

static const char *copy_text(const char *text, char **free_space)
{
    if (text == NULL) {
        return NULL;
    }
    size_t size = strlen(text) + 1;
    *free_space += size;
    return memcpy(*free_space - size, text, size);
}

static size_t size_of_text(const char *text)
{
    return text != NULL ? strlen(text) + 1 : 0;
}

/// One block, with the texts at its end.
static effect_record *copy_effect(const tecs_effect_desc *desc)
{
    effect_record *record = tecs_allocate(sizeof *record + size_of_text(desc->name) +
        size_of_text(desc->render.material) + size_of_text(desc->render.tag));
    if (record == NULL) {
        return NULL;
    }
    char *free_space = (char *)(record + 1);
    const tecs_effect_update *update = &desc->update;
    record->desc = *desc;
    record->desc.name = copy_text(desc->name, &free_space);
    record->desc.render.material = copy_text(desc->render.material, &free_space);
    record->desc.render.tag = copy_text(desc->render.tag, &free_space);
    record->desc.update.size = &record->size;
    record->desc.update.color = &record->color;
    for (uint32_t index = 0; index < TECS_CURVE_SAMPLES; index++) {
        record->size.samples[index] = update->size != NULL ? update->size->samples[index] : 1.0F;
        record->color.samples[index] =
            update->color != NULL ? update->color->samples[index] : tecs_tint_from_rgba(UINT32_MAX);
    }
    return record;
}

static tecs_result add(const tecs_effect_desc *desc, tecs_effect *effect)
{
    effect_record *replaced = tecs_map_get_named(&by_name, desc->name);
    if (replaced != NULL && replaced->id > last_replaceable_id) {
        return tecs_fail(TECS_ERR_EXISTS, "that name is taken");
    }
    if (records.count == TECS_MAX_EFFECTS) {
        return tecs_fail(TECS_ERR_LIMIT, "there are %u effects already", TECS_MAX_EFFECTS);
    }
    effect_record *record = copy_effect(desc);
    if (record == NULL || !tecs_array_make_room(&records) ||
        !tecs_map_set_named(&by_name, record->desc.name, record)) {
        tecs_free(record);
        return TECS_ERR_MEMORY;
    }
    tecs_array_append(&records, record);
    record->id = records.count;
    record->replaced = replaced;
    effect->id = record->id;
    return TECS_OK;
}

tecs_effect tecs_effect_create(const tecs_effect_desc *desc)
{
    tecs_effect effect = {0};
    if (desc == NULL || desc->name == NULL || desc->name[0] == '\0') {
        (void)tecs_fail(TECS_ERR_ARGUMENT, "an effect needs a name");
        return effect;
    }
    tecs_result result = check(desc);
    if (result == TECS_OK) {
        tecs_lock_acquire(&lock);
        result = add(desc, &effect);
        tecs_lock_release(&lock);
    }
    if (result != TECS_OK) {
        (void)tecs_fail(result, "effect '%s': %s", desc->name, tecs_last_error());
    }
    return effect;
}

void tecs_effects_offer_names(void)
{
    tecs_lock_acquire(&lock);
    last_replaceable_id = records.count;
    tecs_lock_release(&lock);
}

void tecs_effects_take_back_names(void)
{
    tecs_lock_acquire(&lock);
    while (records.count > last_replaceable_id) {
        effect_record *record = records.items[--records.count];
        tecs_map_remove_named(&by_name, record->desc.name);
        if (record->replaced != NULL) {
            // The removal left room.
            (void)tecs_map_set_named(&by_name, record->replaced->desc.name, record->replaced);
        }
        tecs_free(record);
    }
    tecs_lock_release(&lock);
}

tecs_effect tecs_effect_find(const char *name)
{
    tecs_lock_acquire(&lock);
    const effect_record *record = name != NULL ? tecs_map_get_named(&by_name, name) : NULL;
    tecs_lock_release(&lock);
    return (tecs_effect){record != NULL ? record->id : 0};
}

const tecs_effect_desc *tecs_effect_describe(tecs_effect effect)
{
    tecs_lock_acquire(&lock);
    bool exists = effect.id > 0 && effect.id <= records.count;
    const tecs_effect_desc *desc = exists ? &records.items[effect.id - 1]->desc : NULL;
    tecs_lock_release(&lock);
    return desc;
}

static const char *name_of(uint32_t id)
{
    const tecs_effect_desc *desc = tecs_effect_describe((tecs_effect){id});
    return desc != NULL ? desc->name : NULL;
}

static tecs_result id_of(const char *name, uint32_t *id)
{
    *id = tecs_effect_find(name).id;
    return *id != 0 ? TECS_OK : tecs_fail(TECS_ERR_NOT_FOUND, "no effect is named '%s'", name);
}

const tecs_name_table tecs_effect_names = {"effect", name_of, id_of};
