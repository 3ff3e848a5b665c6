/// Defines the component `Animation`, and the calls that make and read one.
#include "gfx2d/sheets/labels.h"
#include "gfx2d/sheets/playback.h"
#include "scene/describe.h"
#include "tecs/ecs.h"

#include <stdio.h>
#include <string.h>

enum {
    LIST_CAPACITY = 240
};

static void require_sprite(tecs_component_desc *desc)
{
    TECS_REQUIRE(desc, TECS_DEFAULT(tecs_sprite));
}

static const tecs_animation looping = {.speed = 1.0F, .loop = true, .playing = true};
TECS_DEFINE_COMPONENT(tecs_animation, "Animation", &looping, require_sprite,
    TECS_NAMED_FIELD(sheet, "sheet", &tecs_sheet_names),
    TECS_NAMED_FIELD(tag, "tag", &tecs_tag_names), TECS_FINITE_FIELD(speed, "speed"),
    TECS_FIELD(loop), TECS_FIELD(playing), TECS_FIELD_AS(base_loop, "baseLoop"),
    TECS_FINITE_FIELD(base_speed, "baseSpeed"), TECS_FIELD_AS(base_step, "baseStep"),
    TECS_FINITE_FIELD(base_time, "baseTime"));

TECS_DEFINE_TAG(tecs_animation_events, "AnimationEvents");

#define tecs_described tecs_animation_options
static const tecs_field option_fields[] = {
    TECS_FINITE_FIELD(speed, "speed"),
    TECS_FIELD(loop),
    TECS_FIELD(playing),
    TECS_RANGE_FIELD(time, "time", 0, FLT_MAX),
};
#undef tecs_described

static const tecs_animation_options default_options = {1.0F, true, true, 0.0};
const tecs_struct tecs_animation_options_layout =
    TECS_LAYOUT(tecs_animation_options, "animation", option_fields, &default_options);

tecs_animation_options tecs_animation_defaults(void)
{
    return default_options;
}

static tecs_event event_named(const char *name)
{
    typedef tecs_animation_event tecs_described;
    static const tecs_field fields[] = {
        TECS_ENTITY_FIELD(entity),
        TECS_NAMED_FIELD(sheet, "sheet", &tecs_sheet_names),
        TECS_NAMED_FIELD(tag, "tag", &tecs_tag_names),
    };
    tecs_event event = tecs_event_find(NULL, name);
    if (event.id == 0) {
        event = tecs_event_register(&(tecs_event_desc){
            .name = name, .layout = TECS_LAYOUT(tecs_animation_event, name, fields, NULL)});
    }
    // Another thread may have got there first.
    return event.id != 0 ? event : tecs_event_find(NULL, name);
}

tecs_event tecs_animation_looped(void)
{
    return event_named("AnimationLooped");
}

tecs_event tecs_animation_completed(void)
{
    return event_named("AnimationCompleted");
}

static tecs_result refuse_tag(tecs_sheet sheet, const char *sheet_name, const char *name)
{
    char list[LIST_CAPACITY] = "";
    tecs_sheet_tag tag;
    for (uint32_t index = 0; tecs_sheet_tag_at(sheet, index, &tag); index++) {
        size_t used = strlen(list);
        (void)snprintf(list + used, sizeof list - used, "%s%s", used > 0 ? ", " : "", tag.name);
    }
    return tecs_fail(TECS_ERR_NOT_FOUND, "sheet '%s' has no tag '%s'; it has %s", sheet_name, name,
        list[0] != '\0' ? list : "none");
}

tecs_result tecs_animation_of(tecs_sheet sheet, const char *tag,
    const tecs_animation_options *options, tecs_animation *animation)
{
    const char *sheet_name = tecs_sheet_describe(sheet).name;
    if (sheet_name == NULL || animation == NULL) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "an animation needs a sheet and a place for the result");
    }
    if (tag != NULL && !tecs_sheet_has_tag(sheet, tag)) {
        return refuse_tag(sheet, sheet_name, tag);
    }
    options = options != NULL ? options : &default_options;
    TECS_TRY(tecs_struct_check(&tecs_animation_options_layout, options));
    *animation = (tecs_animation){
        .sheet = sheet,
        .tag = tecs_label_find(tag),
        .speed = options->speed,
        .loop = options->loop,
        .playing = options->playing,
        .base_loop = options->loop,
        .base_time = options->time,
    };
    return TECS_OK;
}

tecs_result tecs_animation_play(tecs_world *world, tecs_entity entity, tecs_sheet sheet,
    const char *tag, const tecs_animation_options *options)
{
    tecs_animation animation;
    TECS_TRY(tecs_animation_of(sheet, tag, options, &animation));
    return tecs_set(world, entity, TECS_ID(tecs_animation), &animation);
}

bool tecs_animation_restart(tecs_world *world, tecs_entity entity)
{
    tecs_animation *animation = TECS_GET_MUT(world, entity, tecs_animation);
    if (animation != NULL) {
        animation->playing = true;
        animation->base_speed = 0.0F;
        animation->base_time = 0.0;
    }
    return animation != NULL;
}

uint32_t tecs_animation_frame_of(const tecs_world *world, tecs_entity entity)
{
    const tecs_animation *animation = TECS_GET(world, entity, tecs_animation);
    if (animation == NULL) {
        return 0;
    }
    tecs_animation_clock clock = tecs_animation_clock_of(world);
    uint32_t frame = 0;
    tecs_sheets_lock();
    const tecs_tag *tag = tecs_animation_tag(animation);
    if (tag != NULL) {
        uint32_t phase =
            tecs_phase_line_at(tecs_animation_line(animation, tag, clock), clock.steps);
        frame = tecs_tag_frame_at(tecs_sheets_get(animation->sheet)->contents, tag, phase);
    }
    tecs_sheets_unlock();
    return frame;
}

double tecs_animation_time_of(const tecs_world *world, tecs_entity entity)
{
    const tecs_animation *animation = TECS_GET(world, entity, tecs_animation);
    if (animation == NULL) {
        return 0.0;
    }
    tecs_animation_clock clock = tecs_animation_clock_of(world);
    tecs_sheets_lock();
    const tecs_tag *tag = tecs_animation_tag(animation);
    double time = tag != NULL ? tecs_animation_time(animation, tag, clock) : 0.0;
    tecs_sheets_unlock();
    return time;
}
