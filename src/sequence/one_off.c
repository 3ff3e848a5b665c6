/// One-off tweens. All that move the same properties share a timeline of one second, and each has
/// its own speed, values and easing.
#include "sequence/sequencer.h"

#include <stdio.h>

enum {
    TRANSFORM_PROPERTIES = TECS_TWEEN_PROPERTY_COUNT - 1,
    MOST_ENTRIES = 3,
};

/// In the order of `tecs_tween_property`.
static const char *const field_names[] = {"x", "y", "rotation", "scaleX", "scaleY", "a"};

static bool has_property(uint32_t properties, uint32_t index)
{
    return (properties >> index & 1) != 0;
}

static const tecs_program *define_timeline(uint32_t properties)
{
    tecs_tween_entry entries[MOST_ENTRIES] = {0};
    uint32_t count = 0;
    uint32_t fields = TECS_TWEEN_FIELDS;
    for (uint32_t index = 0; index < TECS_TWEEN_PROPERTY_COUNT; index++) {
        if (!has_property(properties, index)) {
            continue;
        }
        bool is_transform = index < TRANSFORM_PROPERTIES;
        if (fields == TECS_TWEEN_FIELDS || !is_transform) {
            entries[count++] = (tecs_tween_entry){.kind = TECS_TWEEN_TO,
                .seconds = 1,
                .target.component = is_transform ? "Transform2D" : "Tint"};
            fields = 0;
        }
        entries[count - 1].target.fields[fields++] = field_names[index];
    }
    char name[32];
    (void)snprintf(name, sizeof name, "tecs.tween.%u", properties);
    tecs_tween_entry all = {.kind = TECS_TWEEN_PARALLEL, .entries = {entries, count}};
    tecs_program *timeline =
        tecs_timeline_compile(name, TECS_CLOCK_PRESENTATION, (tecs_tween_entries){&all, 1});
    if (timeline == NULL) {
        return NULL;
    }
    timeline->version = 1;
    return tecs_program_adopt(timeline);
}

static tecs_result check_tween(const tecs_tween_desc *desc, const double *values)
{
    if (desc->properties == 0 || desc->properties >> TECS_TWEEN_PROPERTY_COUNT != 0) {
        return tecs_fail(TECS_ERR_ARGUMENT,
            "a tween needs one or more of x, y, rotation, scaleX, scaleY and alpha");
    }
    if (!(desc->seconds > 0 && desc->seconds <= TECS_LONGEST_SECONDS)) {
        return tecs_fail(TECS_ERR_ARGUMENT,
            "a tween's seconds must be above 0 and at most %g, got %g", TECS_LONGEST_SECONDS,
            desc->seconds);
    }
    for (uint32_t index = 0; index < TECS_TWEEN_PROPERTY_COUNT; index++) {
        if (has_property(desc->properties, index) && !(fabs(values[index]) <= FLT_MAX)) {
            return tecs_fail(TECS_ERR_ARGUMENT, "a tween's %s must be finite, got %g",
                index < TRANSFORM_PROPERTIES ? field_names[index] : "alpha", values[index]);
        }
    }
    return TECS_OK;
}

/// The tracks' fields are the properties, in order.
static void set_values(tecs_player *player, uint32_t properties, const double *values)
{
    tecs_track *track = player->tracks.items;
    uint32_t field = 0;
    for (uint32_t index = 0; index < TECS_TWEEN_PROPERTY_COUNT; index++) {
        if (has_property(properties, index)) {
            track->values[field++] = values[index];
            if (field == track->target->count) {
                track++;
                field = 0;
            }
        }
    }
}

static tecs_player *play_tween(
    tecs_sequencer *self, tecs_entity entity, const tecs_tween_desc *desc)
{
    const double values[] = {
        desc->x, desc->y, desc->rotation, desc->scale_x, desc->scale_y, desc->alpha};
    const tecs_easing *easing =
        desc->easing != NULL ? tecs_easing_find(desc->easing) : tecs_easing_linear;
    if (easing == NULL || check_tween(desc, values) != TECS_OK) {
        return NULL;
    }
    const tecs_program **timeline = &self->one_offs[desc->properties];
    if (*timeline == NULL && (*timeline = define_timeline(desc->properties)) == NULL) {
        return NULL;
    }
    tecs_play_desc play = {
        .owner = entity, .timeline.speed = TECS_MIN(1 / desc->seconds, TECS_LONGEST_SECONDS)};
    tecs_player *player = tecs_sequencer_play(self, *timeline, &play);
    if (player != NULL) {
        player->easing = easing;
        set_values(player, desc->properties, values);
    }
    return player;
}

tecs_playback tecs_tween(tecs_world *world, tecs_entity entity, const tecs_tween_desc *desc)
{
    static const tecs_tween_desc nothing = {0};
    tecs_sequencer *self = tecs_sequencer_require(world);
    const tecs_player *player =
        self != NULL ? play_tween(self, entity, desc != NULL ? desc : &nothing) : NULL;
    return player != NULL ? tecs_player_handle(player) : (tecs_playback){0};
}
