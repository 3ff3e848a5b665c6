/// The process's programs, by name and version.
#include "base/lock.h"
#include "base/map.h"
#include "sequence/rows.h"

/// All the programs of one name.
typedef struct lineage {
    tecs_program *newest_added;
    const tecs_program *current;
} lineage;

static tecs_lock lock = TECS_LOCK_INITIALIZER;
static tecs_map lineages;

void tecs_program_free(tecs_program *program)
{
    if (program != NULL) {
        tecs_array_free(&program->instructions);
        tecs_array_free(&program->entries);
        tecs_buffer_free(&program->storage);
        tecs_free(program->name);
        tecs_free(program);
    }
}

static tecs_result choose_clock(tecs_program *program, tecs_clock clock)
{
    if ((unsigned)clock > TECS_CLOCK_PRESENTATION) {
        return tecs_fail(TECS_ERR_ARGUMENT, "%d is not a clock", (int)clock);
    }
    if (program->is_timeline && clock == TECS_CLOCK_FRAME) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "a timeline cannot use the frame clock; use presentation or fixed");
    }
    tecs_clock usual = program->is_timeline ? TECS_CLOCK_PRESENTATION : TECS_CLOCK_FIXED;
    program->clock = clock != TECS_CLOCK_DEFAULT ? clock : usual;
    return TECS_OK;
}

static tecs_result fill(
    tecs_program *program, tecs_program_kind kind, tecs_clock clock, const tecs_datum *rows)
{
    program->is_timeline = kind == TECS_PROGRAM_TIMELINE;
    TECS_TRY(choose_clock(program, clock));
    program->rows = tecs_datum_copy(rows != NULL ? rows : &tecs_datum_nil, &program->storage);
    if (program->rows == NULL) {
        return tecs_last_result();
    }
    return program->is_timeline ? tecs_compile_timeline(program)
                                : tecs_compile_steps(program, kind == TECS_PROGRAM_DATA);
}

tecs_program *tecs_program_compile(
    const char *name, tecs_program_kind kind, tecs_clock clock, const tecs_datum *rows)
{
    tecs_rows_clear_path();
    if (name == NULL || name[0] == '\0') {
        tecs_fail(TECS_ERR_ARGUMENT, "a sequence or timeline needs a name that is not empty");
        return NULL;
    }
    tecs_program *program = TECS_NEW(tecs_program);
    if (program == NULL) {
        return NULL;
    }
    program->name = tecs_duplicate_string(name);
    tecs_result result = program->name != NULL ? fill(program, kind, clock, rows) : TECS_ERR_MEMORY;
    if (result != TECS_OK) {
        tecs_fail(result, "%s%s: %s", name, tecs_compile_failure_path(), tecs_last_error());
        tecs_program_free(program);
        return NULL;
    }
    return program;
}

static bool are_equal(const tecs_program *first, const tecs_program *second)
{
    return first->version == second->version && first->clock == second->clock &&
        first->is_timeline == second->is_timeline && tecs_datum_equal(first->rows, second->rows);
}

static lineage *require_lineage(const tecs_program *program)
{
    lineage *found = tecs_map_get_named(&lineages, program->name);
    if (found == NULL && tecs_map_reserve(&lineages, lineages.count + 1)) {
        found = TECS_NEW(lineage);
        if (found != NULL) {
            tecs_map_set_named(&lineages, program->name, found);
        }
    }
    return found;
}

/// A program with no version yet becomes the next one.
static const tecs_program *add(tecs_program *program)
{
    lineage *all = require_lineage(program);
    if (all == NULL) {
        return NULL;
    }
    bool defines = program->version == 0 || all->current == NULL;
    if (program->version == 0) {
        program->version = all->current != NULL ? all->current->version + 1 : 1;
    }
    const tecs_program *known = all->newest_added;
    while (known != NULL && !are_equal(known, program)) {
        known = known->earlier;
    }
    if (known == NULL) {
        program->earlier = all->newest_added;
        all->newest_added = program;
        known = program;
    }
    if (defines) {
        all->current = known;
    }
    return known;
}

const tecs_program *tecs_program_adopt(tecs_program *program)
{
    tecs_lock_acquire(&lock);
    const tecs_program *known = add(program);
    tecs_lock_release(&lock);
    if (known != program) {
        tecs_program_free(program);
    }
    return known;
}

const tecs_program *tecs_program_define(
    const char *name, tecs_program_kind kind, tecs_clock clock, const tecs_datum *rows)
{
    tecs_program *program = tecs_program_compile(name, kind, clock, rows);
    return program != NULL ? tecs_program_adopt(program) : NULL;
}

const tecs_program *tecs_sequence_define_data(
    const char *name, tecs_clock clock, const tecs_datum *rows)
{
    return tecs_program_define(name, TECS_PROGRAM_DATA, clock, rows);
}

const tecs_program *tecs_program_find(const char *name)
{
    tecs_lock_acquire(&lock);
    const lineage *all = name != NULL ? tecs_map_get_named(&lineages, name) : NULL;
    const tecs_program *current = all != NULL ? all->current : NULL;
    tecs_lock_release(&lock);
    return current;
}

const char *tecs_program_name(const tecs_program *program)
{
    return program != NULL ? program->name : NULL;
}

uint32_t tecs_program_version(const tecs_program *program)
{
    return program != NULL ? program->version : 0;
}
