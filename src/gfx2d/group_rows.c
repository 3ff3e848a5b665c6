/// Turns an entity's columns and its source's description into an owner and its data.
#include "gfx2d/group_rows.h"

#include "base/checksum.h"
#include "base/compiler.h"
#include "gfx2d/layout.h"
#include "tecs/ecs.h"

enum {
    WIDEST_FIELD = (1 << (16 - TECS_FIELD_EDGE_BITS)) - 1,
};

_Static_assert(sizeof(tecs_part) == TECS_PART_WORDS * sizeof(uint32_t), "as in GLSL");

const void *tecs_group_value(const tecs_group_run *run, uint32_t row)
{
    tecs_component component = run->source->component();
    const char *column = tecs_archetype_read(run->archetype, component);
    return column + row * tecs_component_describe(component)->layout.size;
}

uint32_t tecs_group_feature(const tecs_group_source *source)
{
    return source->kind == TECS_GROUP_TILES ? TECS_FEATURE_TILES : TECS_FEATURE_LISTS;
}

/// Returns what the shaders need for it.
static uint32_t add_description(tecs_look *look, const tecs_group *group)
{
    uint32_t content = TECS_FEATURE_IMAGES | TECS_FEATURE_REGIONS;
    look->flags |= (group->image.id <= TECS_MAX_IMAGES ? group->image.id : 0) |
        (group->is_blended ? TECS_LOOK_BLENDED : 0) | (group->is_seamless ? TECS_LOOK_SEAMLESS : 0);
    if (group->shading == TECS_PART_ALPHA) {
        look->surface |= TECS_MATERIAL_GLYPH_ALPHA;
        content |= TECS_FEATURE_MATERIALS;
    } else if (group->shading == TECS_PART_FIELD) {
        uint32_t range = TECS_MIN(TECS_MAX(group->field_range, 1), WIDEST_FIELD);
        look->surface |=
            TECS_MATERIAL_FIELD | range << (TECS_SURFACE_PARAM_SHIFT + TECS_FIELD_EDGE_BITS);
        content |= TECS_FEATURE_FIELDS;
    }
    return content | (look->flags & TECS_LOOK_BLENDED ? TECS_FEATURE_BLENDED : TECS_CONTENT_OPAQUE);
}

static tecs_owner owner_of(const tecs_columns *columns, uint32_t row, const tecs_group *group)
{
    const tecs_transform2d *now = &columns->transforms[row];
    tecs_owner owner = {
        .transform = *now, .previous = {now->x, now->y, now->rotation}, .parallax = {1.0F, 1.0F}};
    if (columns->previous != NULL) {
        owner.previous = columns->previous[row];
    }
    if (columns->pivots != NULL) {
        owner.origin = (tecs_point){
            columns->pivots[row].x * group->width, columns->pivots[row].y * group->height};
    }
    if (columns->parallaxes != NULL) {
        owner.parallax = (tecs_point){columns->parallaxes[row].x, columns->parallaxes[row].y};
    }
    owner.caster_height = tecs_caster_height(columns, row);
    return owner;
}

static tecs_result update_data(
    tecs_groups *groups, const tecs_sender *sender, tecs_group_row *known, const tecs_group *group)
{
    uint32_t word_count = group->count > 0 ? group->size / sizeof(uint32_t) : 0;
    groups->word_count = groups->word_count - known->word_count + word_count;
    known->word_count = word_count;
    if (word_count == 0) {
        return TECS_OK;
    }
    uint64_t checksum = tecs_checksum(group->data, group->size);
    if (checksum == known->checksum && tecs_word_store_holds(&groups->store, known->room)) {
        return TECS_OK;
    }
    known->checksum = checksum;
    TECS_TRY(tecs_word_store_put(&groups->store, sender, &known->room, group->data, word_count));
    groups->is_store_full |= !tecs_word_store_holds(&groups->store, known->room);
    return TECS_OK;
}

/// Without what only an entity's own quad has.
static tecs_columns shared_columns(const tecs_archetype *archetype)
{
    tecs_columns columns = tecs_columns_of(archetype);
    columns.sprites = NULL;
    columns.materials = NULL;
    columns.has_playback = false;
    return columns;
}

tecs_result tecs_group_rows_update(
    tecs_groups *groups, const tecs_sender *sender, tecs_group_run *run, tecs_row_range rows)
{
    const tecs_entity *entities = tecs_archetype_entities(run->archetype);
    tecs_columns columns = shared_columns(run->archetype);
    tecs_look looks[TECS_CHANGE_BLOCK_ROWS];
    uint32_t content = tecs_group_feature(run->source) |
        (tecs_pack_looks(&columns, rows, looks) &
            ~(TECS_CONTENT_OPAQUE | TECS_FEATURE_BLENDED | TECS_FEATURE_GEOMETRY |
                TECS_FEATURE_PREVIOUS));
    for (uint32_t row = rows.first; row < rows.first + rows.count; row++) {
        tecs_group_row *known = &run->rows.items[row];
        int32_t layer = TECS_MIN(TECS_MAX(columns.transforms[row].layer, 1), TECS_MAX_LAYERS);
        tecs_group group = {.zoom = groups->zooms[layer - 1]};
        TECS_TRY(run->source->describe(
            groups->world, entities[row], tecs_group_value(run, row), &group));
        TECS_TRY(update_data(groups, sender, known, &group));

        tecs_owner owner = owner_of(&columns, row, &group);
        owner.first_word = known->room.first;
        owner.look = looks[row - rows.first];
        known->content = content | add_description(&owner.look, &group);
        tecs_owners_set(&groups->owners, known->owner, &owner);

        bool is_hidden = known->word_count == 0 || (owner.look.flags & TECS_LOOK_HIDDEN);
        known->count = is_hidden ? 0 : TECS_MIN(group.count, TECS_MOST_GROUP_PARTS);
        known->reach =
            tecs_reach_of(&owner, (tecs_bounds){group.left, group.top, group.right, group.bottom});
        known->spawn_order = tecs_spawn_order(groups->world, entities[row]);
        known->family = run->source->rank != NULL ? group.family : 0;
    }
    return TECS_OK;
}
