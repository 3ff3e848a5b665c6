/// Turns the rows of a timeline into entries at their places in time.
#include "sequence/rows.h"

#include <float.h>
#include <string.h>

enum {
    MOST_ENTRIES = 65536
};

/// Anything shorter is lengthened, so that no entry hides in the tolerance of times.
static const double shortest_seconds = 1e-6;

/// In the order of `tecs_tween_kind`.
static const char *const ops[] = {"tweenTo", "tweenAdjust", "tweenTrack", "tweenWait", "tweenEmit",
    "tweenRun", "tweenParallel", NULL};

static const char *const shorthands[] = {"transform.x", "transform.y", "transform.xy",
    "transform.rotation", "transform.rotationShortest", "transform.scaleX", "transform.scaleY",
    "transform.scaleXY", "color.a", "color.rgba", NULL};

static const tecs_tween_fields expansions[] = {
    {"Transform2D", {"x"}, false},
    {"Transform2D", {"y"}, false},
    {"Transform2D", {"x", "y"}, false},
    {"Transform2D", {"rotation"}, false},
    {"Transform2D", {"rotation"}, true},
    {"Transform2D", {"scaleX"}, false},
    {"Transform2D", {"scaleY"}, false},
    {"Transform2D", {"scaleX", "scaleY"}, false},
    {"Tint", {"a"}, false},
    {"Tint", {"r", "g", "b", "a"}, false},
};

/// Where the next entry goes.
typedef struct position {
    tecs_program *program;
    double time;
    uint32_t depth;
    uint32_t repeats; ///< How many of the runs around it repeat.
} position;

static tecs_result compile_list(
    position *at, const tecs_datum *rows, const char *member, bool together);

tecs_tween_fields tecs_tween_fields_expand(tecs_tween_fields fields)
{
    bool is_shorthand = fields.component != NULL && fields.fields[0] == NULL;
    for (size_t index = 0; is_shorthand && shorthands[index] != NULL; index++) {
        if (strcmp(shorthands[index], fields.component) == 0) {
            return expansions[index];
        }
    }
    return fields;
}

uint32_t tecs_tween_fields_count(const tecs_tween_fields *fields)
{
    uint32_t count = 0;
    while (count < TECS_TWEEN_FIELDS && fields->fields[count] != NULL) {
        count++;
    }
    return count;
}

static tecs_result read_fields(const tecs_datum *table, tecs_tween_fields *fields)
{
    const tecs_datum *names = tecs_datum_get(table, "fields");
    TECS_TRY(tecs_row_name(table, "component", &fields->component));
    TECS_TRY(tecs_row_check_list(names, "fields"));
    bool fits = names->count >= 1 && names->count <= TECS_TWEEN_FIELDS;
    for (uint32_t index = 0; fits && index < names->count; index++) {
        fields->fields[index] = names->items[index].text;
        fits = names->items[index].kind == TECS_DATUM_STRING;
    }
    if (!fits) {
        return tecs_fail(TECS_ERR_ARGUMENT, "fields must be 1 to %d names", TECS_TWEEN_FIELDS);
    }
    fields->angle = tecs_datum_get(table, "angle")->number != 0;
    return TECS_OK;
}

static tecs_result read_target(const tecs_datum *row, tecs_tween_fields *target)
{
    const tecs_datum *table = tecs_datum_get(row, "target");
    if (table->kind == TECS_DATUM_TABLE) {
        TECS_TRY(tecs_row_check_keys(table, "component fields angle"));
        return read_fields(table, target);
    }
    uint32_t shorthand = 0;
    TECS_TRY(tecs_row_choice(row, "target", shorthands, &shorthand));
    *target = expansions[shorthand];
    return TECS_OK;
}

static tecs_result read_source(const tecs_datum *row, tecs_cue *entry)
{
    const tecs_datum *table = tecs_datum_get(row, "source");
    tecs_tween_source *source = &entry->source;
    TECS_TRY(tecs_row_check_keys(table, "component fields key relationship tracked"));
    TECS_TRY(read_fields(table, &source->values));
    TECS_TRY(tecs_row_optional_name(table, "key", &source->key));
    TECS_TRY(tecs_row_optional_name(table, "relationship", &source->relationship));
    source->tracked = tecs_datum_get(table, "tracked")->number != 0;
    uint32_t count = tecs_tween_fields_count(&source->values);
    if (count != entry->field_count) {
        return tecs_fail(TECS_ERR_ARGUMENT, "the target has %u fields, but the source has %u",
            entry->field_count, count);
    }
    return TECS_OK;
}

static tecs_result read_values(const tecs_datum *row, tecs_cue *entry)
{
    const tecs_datum *values = tecs_datum_get(row, "values");
    TECS_TRY(tecs_row_check_list(values, "values"));
    bool fits = values->count == entry->field_count;
    for (uint32_t index = 0; fits && index < values->count; index++) {
        entry->values[index] = values->items[index].number;
        fits =
            values->items[index].kind == TECS_DATUM_NUMBER && fabs(entry->values[index]) <= FLT_MAX;
    }
    if (!fits) {
        return tecs_fail(TECS_ERR_ARGUMENT, "the target takes %u finite number%s",
            entry->field_count, entry->field_count > 1 ? "s" : "");
    }
    return TECS_OK;
}

/// Adds an entry that starts at the position and lasts `seconds`, and moves past it.
static tecs_result add(position *at, tecs_cue entry, double seconds)
{
    if (at->program->entries.count >= MOST_ENTRIES) {
        return tecs_fail(TECS_ERR_LIMIT, "a timeline has at most %d entries", MOST_ENTRIES);
    }
    entry.depth = at->repeats;
    entry.start = at->time;
    at->time += seconds;
    entry.end = at->time;
    return tecs_array_push(&at->program->entries, entry) ? TECS_OK : TECS_ERR_MEMORY;
}

static tecs_result read_duration(const tecs_datum *row, double *seconds)
{
    TECS_TRY(tecs_row_number(row, "duration", DBL_MIN, TECS_LONGEST_SECONDS, seconds));
    *seconds = TECS_MAX(*seconds, shortest_seconds);
    return TECS_OK;
}

static tecs_result compile_motion(position *at, const tecs_datum *row, tecs_tween_kind kind)
{
    tecs_cue entry = {.kind = kind, .track = at->program->track_count++};
    double seconds = 0;
    const char *easing = NULL;
    TECS_TRY(read_duration(row, &seconds));
    TECS_TRY(tecs_row_optional_name(row, "easing", &easing));
    entry.easing = easing != NULL ? tecs_easing_find(easing) : tecs_easing_linear;
    if (entry.easing == NULL) {
        return tecs_last_result();
    }
    TECS_TRY(read_target(row, &entry.target));
    entry.field_count = tecs_tween_fields_count(&entry.target);
    TECS_TRY(kind == TECS_TWEEN_TRACK ? read_source(row, &entry) : read_values(row, &entry));
    return add(at, entry, seconds);
}

static tecs_result compile_wait(position *at, const tecs_datum *row, tecs_tween_kind kind)
{
    (void)kind;
    double seconds = 0;
    TECS_TRY(read_duration(row, &seconds));
    at->time += seconds;
    return TECS_OK;
}

static tecs_result compile_emit(position *at, const tecs_datum *row, tecs_tween_kind kind)
{
    tecs_cue entry = {.kind = kind};
    TECS_TRY(tecs_row_name(row, "name", &entry.name));
    at->program->emits = true;
    return add(at, entry, 0);
}

/// The entries of a run that repeats keep a time of their own.
static tecs_result compile_repeats(
    position *at, const tecs_datum *rows, tecs_timeline_params repeat)
{
    tecs_program *program = at->program;
    uint32_t index = program->entries.count;
    position inner = {program, 0, at->depth, at->repeats + 1};
    TECS_TRY(add(at, (tecs_cue){.kind = TECS_TWEEN_RUN, .repeat = repeat}, 0));
    TECS_TRY(compile_list(&inner, rows, ".entries", false));
    if (inner.time == 0) {
        return tecs_fail(TECS_ERR_ARGUMENT, "what repeats must take some time");
    }
    at->time += inner.time * repeat.count;
    tecs_cue *run = &program->entries.items[index];
    run->end = at->time;
    run->pass_length = inner.time;
    run->inner_count = program->entries.count - index - 1;
    return TECS_OK;
}

static tecs_result compile_group(position *at, const tecs_datum *row, tecs_tween_kind kind)
{
    const tecs_datum *rows = tecs_datum_get(row, "entries");
    tecs_timeline_params repeat;
    TECS_TRY(tecs_row_check_depth(at->depth));
    TECS_TRY(tecs_timeline_params_read(row, &repeat));
    if (repeat.count == 0) {
        return tecs_fail(TECS_ERR_ARGUMENT, "a run inside a timeline must end; give it a count");
    }
    at->depth++;
    TECS_TRY(repeat.count > 1 ? compile_repeats(at, rows, repeat)
                              : compile_list(at, rows, ".entries", kind == TECS_TWEEN_PARALLEL));
    at->depth--;
    return TECS_OK;
}

static tecs_result compile_row(position *at, const tecs_datum *row)
{
    static const struct {
        tecs_result (*compile)(position *at, const tecs_datum *row, tecs_tween_kind kind);
        const char *keys;
    } forms[] = {
        {compile_motion, "op duration easing target values"},
        {compile_motion, "op duration easing target values"},
        {compile_motion, "op duration easing target source"},
        {compile_wait, "op duration"},
        {compile_emit, "op name"},
        {compile_group, "op entries mode count"},
        {compile_group, "op entries"},
    };
    uint32_t op = 0;
    TECS_TRY(tecs_row_choice(row, "op", ops, &op));
    TECS_TRY(tecs_row_check_keys(row, forms[op].keys));
    TECS_TRY(forms[op].compile(at, row, (tecs_tween_kind)(TECS_TWEEN_TO + op)));
    if (at->time > TECS_LONGEST_SECONDS) {
        return tecs_fail(
            TECS_ERR_LIMIT, "a timeline lasts at most %g seconds", TECS_LONGEST_SECONDS);
    }
    return TECS_OK;
}

static tecs_result compile_list(
    position *at, const tecs_datum *rows, const char *member, bool together)
{
    TECS_TRY(tecs_row_check_list(rows, "the entries"));
    double start = at->time;
    double end = start;
    for (uint32_t index = 0; index < rows->count; index++) {
        at->time = together ? start : end;
        if (compile_row(at, &rows->items[index]) != TECS_OK) {
            tecs_rows_prepend_path(member, index);
            return tecs_last_result();
        }
        end = TECS_MAX(end, at->time);
    }
    at->time = end;
    return TECS_OK;
}

tecs_result tecs_compile_timeline(tecs_program *program)
{
    position at = {.program = program};
    TECS_TRY(compile_list(&at, program->rows, "", false));
    program->length = at.time;
    return TECS_OK;
}
