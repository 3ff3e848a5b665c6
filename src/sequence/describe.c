/// Writes the steps and entries of C as rows, which the compilers then check.
#include "sequence/program.h"

enum {
    MOST_MEMBERS = 6
};

typedef struct writer {
    tecs_arena arena;
    tecs_result result;
} writer;

static tecs_datum text(const char *key, const char *value)
{
    tecs_datum_kind kind = value != NULL ? TECS_DATUM_STRING : TECS_DATUM_NIL;
    return (tecs_datum){.kind = kind, .key = key, .text = value};
}

static tecs_datum number(const char *key, double value)
{
    return (tecs_datum){.kind = TECS_DATUM_NUMBER, .key = key, .number = value};
}

static tecs_datum unless_zero(const char *key, double value)
{
    return value != 0 ? number(key, value) : tecs_datum_nil;
}

static tecs_datum named(const char *key, tecs_datum value)
{
    value.key = key;
    return value;
}

static tecs_datum mode_of(tecs_repeat_mode mode)
{
    bool is_known = (unsigned)mode <= TECS_REPEAT_PING_PONG;
    return is_known ? text("mode", tecs_repeat_mode_names[mode]) : number("mode", mode);
}

/// Room for a table's items, or null.
static tecs_datum *start_table(writer *self, tecs_datum *table, uint32_t count)
{
    tecs_datum *items = TECS_ARENA_NEW(&self->arena, tecs_datum, count);
    *table = (tecs_datum){.kind = TECS_DATUM_TABLE, .items = items};
    if (items == NULL) {
        self->result = TECS_ERR_MEMORY;
    }
    return items;
}

/// A table of those members that are not nil.
static tecs_datum table_of(writer *self, const tecs_datum members[MOST_MEMBERS])
{
    tecs_datum table;
    tecs_datum *items = start_table(self, &table, MOST_MEMBERS);
    for (uint32_t index = 0; items != NULL && index < MOST_MEMBERS; index++) {
        if (members[index].kind != TECS_DATUM_NIL) {
            items[table.count++] = members[index];
        }
    }
    return table;
}

#define TABLE(...) table_of(self, (const tecs_datum[MOST_MEMBERS]){__VA_ARGS__})

static tecs_datum describe_steps(writer *self, tecs_steps steps, uint32_t depth);

static tecs_datum describe_play(writer *self, const tecs_step *step)
{
    const tecs_timeline_params *given = &step->timeline;
    tecs_datum params = TABLE(mode_of(given->mode), unless_zero("count", given->count),
        text("channel", step->channel), unless_zero("speed", given->speed),
        unless_zero("delay", given->delay));
    return TABLE(text("op", "playTween"), text("timeline", step->name),
        text("target", step->binding), named("params", params));
}

static tecs_datum describe_step(writer *self, const tecs_step *step, uint32_t depth)
{
    tecs_datum name = text("name", step->name);
    tecs_datum nodes = named("nodes", describe_steps(self, step->steps, depth + 1));
    switch (step->kind) {
    case TECS_STEP_CALL:
        return TABLE(text("op", "call"), named("action", name), named("args", step->data));
    case TECS_STEP_EMIT:
        return TABLE(text("op", "emit"), name, named("args", step->data));
    case TECS_STEP_WAIT:
        return TABLE(text("op", "wait"), number("seconds", step->seconds));
    case TECS_STEP_WAIT_STEPS:
        return TABLE(text("op", "waitSteps"), number("steps", step->count));
    case TECS_STEP_WAIT_SIGNAL:
        return TABLE(text("op", "waitSignal"), name);
    case TECS_STEP_WAIT_ANY:
        return TABLE(text("op", "waitQuery"), name, text("condition", "any"));
    case TECS_STEP_WAIT_EMPTY:
        return TABLE(text("op", "waitQuery"), name, text("condition", "empty"));
    case TECS_STEP_LOOP:
        return TABLE(text("op", "loop"), number("count", step->count), nodes);
    case TECS_STEP_FOREVER:
        return TABLE(text("op", "loop"), nodes);
    case TECS_STEP_FORK:
        return TABLE(text("op", "fork"), nodes);
    case TECS_STEP_JOIN:
        return TABLE(text("op", "join"));
    case TECS_STEP_PLAY_TWEEN:
        return describe_play(self, step);
    case TECS_STEP_WAIT_TWEEN:
        return TABLE(text("op", "waitTween"));
    case TECS_STEP_AWAIT:
        return TABLE(text("op", "await"), named("provider", name), text("target", step->binding),
            named("key", step->data));
    case TECS_STEP_EVAL:
        return TABLE(text("op", "eval"), name, named("data", step->data));
    }
    return TABLE(number("op", step->kind));
}

/// A list that is too deep, or has a count but no items, becomes nil, which the compiler refuses.
static tecs_datum describe_steps(writer *self, tecs_steps steps, uint32_t depth)
{
    if (depth > TECS_MAX_SEQUENCE_DEPTH || (steps.items == NULL && steps.count > 0)) {
        return tecs_datum_nil;
    }
    tecs_datum list;
    tecs_datum *rows = start_table(self, &list, steps.count);
    for (; rows != NULL && list.count < steps.count; list.count++) {
        rows[list.count] = describe_step(self, &steps.items[list.count], depth);
    }
    return list;
}

static tecs_datum describe_names(writer *self, const tecs_tween_fields *fields)
{
    const char *const *names = fields->fields;
    return named("fields",
        TABLE(text(NULL, names[0]), text(NULL, names[1]), text(NULL, names[2]),
            text(NULL, names[3])));
}

static tecs_datum describe_source(writer *self, const tecs_tween_source *source)
{
    tecs_tween_fields values = tecs_tween_fields_expand(source->values);
    return named("source",
        TABLE(text("component", values.component), describe_names(self, &values),
            text("key", source->key), text("relationship", source->relationship),
            unless_zero("tracked", source->tracked)));
}

static tecs_datum describe_motion(writer *self, const tecs_tween_entry *entry, const char *op)
{
    tecs_tween_fields fields = tecs_tween_fields_expand(entry->target);
    uint32_t count = tecs_tween_fields_count(&fields);
    tecs_datum target = text(NULL, fields.component);
    if (count > 0) {
        target = TABLE(named("component", target), describe_names(self, &fields),
            unless_zero("angle", fields.angle));
    }
    tecs_datum values[MOST_MEMBERS] = {0};
    for (uint32_t index = 0; index < count; index++) {
        values[index] = number(NULL, entry->values[index]);
    }
    tecs_datum goal = entry->kind == TECS_TWEEN_TRACK ? describe_source(self, &entry->source)
                                                      : named("values", table_of(self, values));
    return TABLE(text("op", op), number("duration", entry->seconds), text("easing", entry->easing),
        named("target", target), goal);
}

static tecs_datum describe_entries(writer *self, tecs_tween_entries entries, uint32_t depth);

static tecs_datum describe_entry(writer *self, const tecs_tween_entry *entry, uint32_t depth)
{
    tecs_datum entries = named("entries", describe_entries(self, entry->entries, depth + 1));
    switch (entry->kind) {
    case TECS_TWEEN_TO:
        return describe_motion(self, entry, "tweenTo");
    case TECS_TWEEN_ADJUST:
        return describe_motion(self, entry, "tweenAdjust");
    case TECS_TWEEN_TRACK:
        return describe_motion(self, entry, "tweenTrack");
    case TECS_TWEEN_WAIT:
        return TABLE(text("op", "tweenWait"), number("duration", entry->seconds));
    case TECS_TWEEN_EMIT:
        return TABLE(text("op", "tweenEmit"), text("name", entry->name));
    case TECS_TWEEN_RUN:
        return TABLE(text("op", "tweenRun"), entries, mode_of(entry->mode),
            unless_zero("count", entry->count));
    case TECS_TWEEN_PARALLEL:
        return TABLE(text("op", "tweenParallel"), entries);
    }
    return TABLE(number("op", entry->kind));
}

static tecs_datum describe_entries(writer *self, tecs_tween_entries entries, uint32_t depth)
{
    if (depth > TECS_MAX_SEQUENCE_DEPTH || (entries.items == NULL && entries.count > 0)) {
        return tecs_datum_nil;
    }
    tecs_datum list;
    tecs_datum *rows = start_table(self, &list, entries.count);
    for (; rows != NULL && list.count < entries.count; list.count++) {
        rows[list.count] = describe_entry(self, &entries.items[list.count], depth);
    }
    return list;
}

/// Frees the writer.
static tecs_program *compile(
    writer *self, const char *name, tecs_program_kind kind, tecs_clock clock, tecs_datum rows)
{
    tecs_program *program =
        self->result == TECS_OK ? tecs_program_compile(name, kind, clock, &rows) : NULL;
    tecs_arena_free(&self->arena);
    return program;
}

const tecs_program *tecs_sequence_define(const char *name, tecs_clock clock, tecs_steps steps)
{
    writer self = {0};
    tecs_datum rows = describe_steps(&self, steps, 0);
    tecs_program *program = compile(&self, name, TECS_PROGRAM_STEPS, clock, rows);
    return program != NULL ? tecs_program_adopt(program) : NULL;
}

tecs_program *tecs_timeline_compile(const char *name, tecs_clock clock, tecs_tween_entries entries)
{
    writer self = {0};
    tecs_datum rows = describe_entries(&self, entries, 0);
    return compile(&self, name, TECS_PROGRAM_TIMELINE, clock, rows);
}

const tecs_program *tecs_timeline_define(
    const char *name, tecs_clock clock, tecs_tween_entries entries)
{
    tecs_program *program = tecs_timeline_compile(name, clock, entries);
    return program != NULL ? tecs_program_adopt(program) : NULL;
}
