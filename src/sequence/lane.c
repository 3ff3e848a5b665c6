/// The loop over a clock's timelines. Most ticks of most timelines only glide, and that is done
/// here, straight into the columns.
#include "ecs/storage/dirty.h"
#include "sequence/sequencer.h"

/// The column that the latest glide wrote, which the next one most likely writes too.
typedef struct destination {
    const tecs_access *target;
    uint32_t archetype;
    char *data;
    size_t size;
    uint64_t *block_writes;
    uint64_t stamp;
} destination;

/// One with no target if the archetype has no short way to the component.
static TECS_NOINLINE destination find_destination(
    const tecs_store *store, uint32_t archetype_id, const tecs_access *target)
{
    tecs_archetype *archetype = store->archetypes.items[archetype_id];
    const tecs_shortcut *shortcut = tecs_find_shortcut(archetype, target->component.id);
    if (shortcut == NULL) {
        return (destination){0};
    }
    tecs_column *column = &archetype->columns[shortcut->column];
    return (destination){target, archetype_id, shortcut->data, shortcut->size, column->block_writes,
        tecs_mark_column(archetype, column)};
}

static TECS_ALWAYS_INLINE void write_field(
    char *component, const tecs_glide *glide, uint32_t index, double eased)
{
    const tecs_field_access *field = &glide->target->fields[index];
    double value = glide->from[index] + glide->change[index] * eased;
    *(float *)(void *)(component + field->offset) = (float)tecs_field_access_clamp(field, value);
}

/// Returns the first glide that needs more than this.
static tecs_glide *glide_while_simple(
    const tecs_store *store, tecs_glide *glide, const tecs_glide *end, double dt)
{
    const tecs_entity_index index = store->index;
    destination to = {0};
    for (; glide < end; glide++) {
        double time = glide->time + dt * glide->speed;
        const tecs_entry *entry = tecs_index_match(&index, glide->owner);
        if (TECS_UNLIKELY(time >= glide->until || entry == NULL ||
                entry->word >= tecs_state_bits(TECS_ENTRY_QUEUED_MOVE))) {
            break;
        }
        if (TECS_LIKELY(glide->target != NULL)) {
            if (TECS_UNLIKELY(to.target != glide->target || to.archetype != entry->place)) {
                to = find_destination(store, entry->place, glide->target);
                if (to.target == NULL) {
                    break;
                }
            }
            uint32_t row = entry->word & TECS_ROW_MASK;
            double eased = tecs_glide_eased(glide, time);
            write_field(to.data + row * to.size, glide, 0, eased);
            if (glide->target->count > 1) {
                write_field(to.data + row * to.size, glide, 1, eased);
            }
            to.block_writes[row / TECS_CHANGE_BLOCK_ROWS] = to.stamp;
        }
        glide->time = time;
    }
    return glide;
}

static void close_holes(tecs_clock_state *clock)
{
    uint32_t kept = 0;
    for (uint32_t place = 0; place < clock->lane.count; place++) {
        tecs_player *player = clock->lane.items[place];
        if (player != NULL) {
            player->lane_place = kept;
            clock->lane.items[kept] = player;
            clock->glides.items[kept++] = clock->glides.items[place];
        }
    }
    clock->lane.count = kept;
    clock->glides.count = kept;
    clock->lane_holes = 0;
}

void tecs_lane_advance(tecs_sequencer *self, tecs_clock_state *clock, double dt)
{
    if (clock->lane_holes > clock->lane.count / 8) {
        close_holes(clock);
    }
    if (clock->lane.count == 0 || dt <= 0) {
        return;
    }
    dt = TECS_MIN(dt, TECS_LONGEST_SECONDS);
    const tecs_store *store = tecs_world_store(self->world);
    tecs_glide *glide = clock->glides.items;
    const tecs_glide *end = glide + clock->glides.count;
    for (; (glide = glide_while_simple(store, glide, end, dt)) < end; glide++) {
        tecs_player *player = clock->lane.items[glide - clock->glides.items];
        if (player != NULL && !player->is_held) {
            tecs_timeline_advance(self, player, glide, glide->time + dt * glide->speed);
        }
    }
}
