/// The tree of phases: the builtin ones and a world's own.
#include "ecs/schedule/internal.h"

#include <string.h>

#define LAST_BUILTIN_LEAF TECS_PHASE_POST_SHUTDOWN

static const char *const builtin_names[TECS_PHASE_ALL_GROUPS + 1] = {NULL, "PreStartup", "Startup",
    "PostStartup", "Ingress", "First", "PreUpdate", "FixedFirst", "FixedPreUpdate", "FixedUpdate",
    "FixedPostUpdate", "FixedLast", "Update", "PostUpdate", "RenderFirst", "PreRender", "Render",
    "PostRender", "RenderLast", "Last", "PreShutdown", "Shutdown", "PostShutdown", "StartupGroup",
    "MainGroup", "FixedUpdateGroup", "RenderGroup", "ShutdownGroup", "AllGroups"};

/// Each entry is its own index. The leaves under any builtin phase are one stretch of this.
static const tecs_phase builtin_leaves[LAST_BUILTIN_LEAF + 1] = {
    0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22};

static const tecs_phase main_children[] = {TECS_PHASE_INGRESS, TECS_PHASE_FIRST,
    TECS_PHASE_PRE_UPDATE, TECS_PHASE_FIXED_UPDATE_GROUP, TECS_PHASE_UPDATE, TECS_PHASE_POST_UPDATE,
    TECS_PHASE_RENDER_GROUP, TECS_PHASE_LAST};

static const tecs_phase all_children[] = {
    TECS_PHASE_STARTUP_GROUP, TECS_PHASE_MAIN_GROUP, TECS_PHASE_SHUTDOWN_GROUP};

static const struct {
    tecs_phase first_leaf;
    tecs_phase last_leaf;
    const tecs_phase *children; ///< Null if those are the leaves.
    uint32_t child_count;
} builtin_groups[TECS_PHASE_ALL_GROUPS + 1] = {
    [TECS_PHASE_STARTUP_GROUP] = {TECS_PHASE_PRE_STARTUP, TECS_PHASE_POST_STARTUP, NULL, 0},
    [TECS_PHASE_MAIN_GROUP] = {TECS_PHASE_INGRESS, TECS_PHASE_LAST, main_children,
        TECS_COUNT_OF(main_children)},
    [TECS_PHASE_FIXED_UPDATE_GROUP] = {TECS_PHASE_FIXED_FIRST, TECS_PHASE_FIXED_LAST, NULL, 0},
    [TECS_PHASE_RENDER_GROUP] = {TECS_PHASE_RENDER_FIRST, TECS_PHASE_RENDER_LAST, NULL, 0},
    [TECS_PHASE_SHUTDOWN_GROUP] = {TECS_PHASE_PRE_SHUTDOWN, TECS_PHASE_POST_SHUTDOWN, NULL, 0},
    [TECS_PHASE_ALL_GROUPS] = {TECS_PHASE_PRE_STARTUP, TECS_PHASE_POST_SHUTDOWN, all_children,
        TECS_COUNT_OF(all_children)},
};

static bool is_builtin(tecs_phase phase)
{
    return phase > TECS_PHASE_NONE && phase <= TECS_PHASE_ALL_GROUPS;
}

static tecs_phase_record builtin_record(tecs_phase phase)
{
    tecs_phase_record record = {.name = builtin_names[phase]};
    if (phase <= LAST_BUILTIN_LEAF) {
        record.leaves = &builtin_leaves[phase];
        record.leaf_count = 1;
        return record;
    }
    record.leaves = &builtin_leaves[builtin_groups[phase].first_leaf];
    record.leaf_count = builtin_groups[phase].last_leaf - builtin_groups[phase].first_leaf + 1;
    bool nested = builtin_groups[phase].children != NULL;
    record.children = nested ? builtin_groups[phase].children : record.leaves;
    record.child_count = nested ? builtin_groups[phase].child_count : record.leaf_count;
    return record;
}

void tecs_phases_init(tecs_schedule *schedule)
{
    for (tecs_phase phase = TECS_PHASE_PRE_STARTUP; is_builtin(phase); phase++) {
        schedule->builtin_phases[phase] = builtin_record(phase);
    }
}

static void free_lists(tecs_phase_record *record)
{
    tecs_array_free(&record->systems);
    tecs_array_free(&record->order);
}

void tecs_phases_free(tecs_schedule *schedule)
{
    for (tecs_phase phase = TECS_PHASE_PRE_STARTUP; is_builtin(phase); phase++) {
        free_lists(&schedule->builtin_phases[phase]);
    }
    for (uint32_t index = 0; index < schedule->custom_phases.count; index++) {
        free_lists(schedule->custom_phases.items[index]);
    }
    tecs_array_free(&schedule->custom_phases);
    tecs_arena_free(&schedule->phase_memory);
}

tecs_phase_record *tecs_phase_record_of(const tecs_world *world, tecs_phase phase)
{
    tecs_schedule *schedule = tecs_schedule_of(world);
    if (schedule == NULL) {
        return NULL;
    }
    if (is_builtin(phase)) {
        return &schedule->builtin_phases[phase];
    }
    uint32_t index = (uint32_t)phase - TECS_PHASE_FIRST_CUSTOM;
    return index < schedule->custom_phases.count ? schedule->custom_phases.items[index] : NULL;
}

tecs_phase_record *tecs_phase_require(const tecs_world *world, tecs_phase phase)
{
    tecs_phase_record *record = tecs_phase_record_of(world, phase);
    if (record == NULL) {
        tecs_fail(TECS_ERR_ARGUMENT, "phase %d is not registered in this world", (int)phase);
    }
    return record;
}

/// `TECS_PHASE_NONE` after the last.
static tecs_phase next_phase(const tecs_world *world, tecs_phase after)
{
    tecs_phase next = after == TECS_PHASE_ALL_GROUPS ? TECS_PHASE_FIRST_CUSTOM : after + 1;
    return tecs_phase_record_of(world, next) != NULL ? next : TECS_PHASE_NONE;
}

tecs_phase tecs_schedule_next_leaf(const tecs_world *world, tecs_phase after)
{
    tecs_phase phase = next_phase(world, after);
    while (phase != TECS_PHASE_NONE && tecs_phase_record_of(world, phase)->child_count > 0) {
        phase = next_phase(world, phase);
    }
    return phase;
}

tecs_phase tecs_schedule_find_phase(const tecs_world *world, const char *name)
{
    tecs_phase phase = next_phase(world, TECS_PHASE_NONE);
    while (phase != TECS_PHASE_NONE && strcmp(tecs_phase_name(world, phase), name) != 0) {
        phase = next_phase(world, phase);
    }
    return phase;
}

static tecs_result check_new_phase(
    const tecs_world *world, const char *name, const tecs_phase *children, uint32_t child_count)
{
    TECS_TRY(tecs_schedule_check(world, "register a phase"));
    if (!tecs_is_name(name)) {
        return tecs_fail(TECS_ERR_ARGUMENT, "a phase needs a name that is not empty");
    }
    if (tecs_schedule_find_phase(world, name) != TECS_PHASE_NONE) {
        return tecs_fail(TECS_ERR_EXISTS, "phase '%s' is already registered", name);
    }
    for (uint32_t index = 0; index < child_count; index++) {
        if (children == NULL || tecs_phase_record_of(world, children[index]) == NULL) {
            return tecs_fail(TECS_ERR_ARGUMENT,
                "phase '%s': child %u is not a registered phase; register children first", name,
                index + 1);
        }
    }
    return TECS_OK;
}

static bool lists(const tecs_phase *phases, uint32_t count, tecs_phase phase)
{
    for (uint32_t index = 0; index < count; index++) {
        if (phases[index] == phase) {
            return true;
        }
    }
    return false;
}

/// Children may share leaves, which still run once.
static uint32_t gather_leaves(
    const tecs_world *world, const tecs_phase_record *group, tecs_phase *leaves)
{
    uint32_t count = 0;
    for (uint32_t index = 0; index < group->child_count; index++) {
        const tecs_phase_record *child = tecs_phase_record_of(world, group->children[index]);
        for (uint32_t leaf = 0; leaf < child->leaf_count; leaf++) {
            if (!lists(leaves, count, child->leaves[leaf])) {
                leaves[count++] = child->leaves[leaf];
            }
        }
    }
    return count;
}

tecs_phase tecs_phase_register(
    tecs_world *world, const char *name, const tecs_phase *children, uint32_t child_count)
{
    if (check_new_phase(world, name, children, child_count) != TECS_OK) {
        return TECS_PHASE_NONE;
    }
    tecs_schedule *schedule = world->schedule;
    tecs_arena *memory = &schedule->phase_memory;
    uint32_t most_leaves = child_count > 0 ? LAST_BUILTIN_LEAF + schedule->custom_phases.count : 1;
    tecs_phase_record *record = TECS_ARENA_NEW(memory, tecs_phase_record, 1);
    tecs_phase *phases = TECS_ARENA_NEW(memory, tecs_phase, (size_t)child_count + most_leaves);
    const char *kept_name = tecs_arena_copy_string(memory, name);
    if (record == NULL || phases == NULL || kept_name == NULL ||
        !tecs_array_make_room(&schedule->custom_phases)) {
        return TECS_PHASE_NONE;
    }
    tecs_phase phase = TECS_PHASE_FIRST_CUSTOM + schedule->custom_phases.count;
    tecs_phase *leaves = phases + child_count;
    *record = (tecs_phase_record){
        .name = kept_name, .children = phases, .child_count = child_count, .leaves = leaves};
    if (child_count > 0) {
        memcpy(phases, children, child_count * sizeof *children);
        record->leaf_count = gather_leaves(world, record, leaves);
    } else {
        leaves[record->leaf_count++] = phase;
    }
    tecs_array_append(&schedule->custom_phases, record);
    return phase;
}

/// Zeroed for an unknown phase. A builtin one needs no world.
static tecs_phase_record describe(const tecs_world *world, tecs_phase phase)
{
    if (is_builtin(phase)) {
        return builtin_record(phase);
    }
    const tecs_phase_record *record = tecs_phase_record_of(world, phase);
    return record != NULL ? *record : (tecs_phase_record){0};
}

const char *tecs_phase_name(const tecs_world *world, tecs_phase phase)
{
    return describe(world, phase).name;
}

tecs_phase tecs_phase_child(const tecs_world *world, tecs_phase phase, uint32_t index)
{
    tecs_phase_record record = describe(world, phase);
    return index < record.child_count ? record.children[index] : TECS_PHASE_NONE;
}

tecs_result tecs_phase_set_enabled(tecs_world *world, tecs_phase phase, bool enabled)
{
    TECS_TRY(tecs_schedule_check(world, "enable or disable a phase"));
    const tecs_phase_record *record = tecs_phase_require(world, phase);
    if (record == NULL) {
        return TECS_ERR_ARGUMENT;
    }
    for (uint32_t index = 0; index < record->leaf_count; index++) {
        tecs_phase_record_of(world, record->leaves[index])->disabled = !enabled;
    }
    return TECS_OK;
}

bool tecs_phase_is_enabled(const tecs_world *world, tecs_phase leaf)
{
    const tecs_phase_record *record = tecs_phase_record_of(world, leaf);
    for (uint32_t index = 0; record != NULL && index < record->leaf_count; index++) {
        if (!tecs_phase_record_of(world, record->leaves[index])->disabled) {
            return true;
        }
    }
    return false;
}
