/// Turns the rows of a program into instructions.
#include "sequence/rows.h"

typedef struct compiler {
    tecs_program *program;
    bool from_data;
    uint32_t depth;
} compiler;

static const char *const ops[] = {"call", "emit", "wait", "waitSteps", "waitSignal", "waitQuery",
    "loop", "fork", "join", "parallel", "playTween", "waitTween", "await", "eval", NULL};

static tecs_result compile_list(compiler *self, const tecs_datum *rows, const char *member);

static tecs_result add(compiler *self, tecs_instruction instruction)
{
    return tecs_array_push(&self->program->instructions, instruction) ? TECS_OK : TECS_ERR_MEMORY;
}

static tecs_result compile_message(compiler *self, const tecs_datum *row, tecs_opcode opcode)
{
    static const tecs_datum no_arguments = {.kind = TECS_DATUM_TABLE};
    tecs_instruction instruction = {.opcode = opcode, .data = &no_arguments};
    TECS_TRY(tecs_row_name(row, opcode == TECS_OP_CALL ? "action" : "name", &instruction.name));
    if (tecs_row_has(row, "args")) {
        instruction.data = tecs_datum_get(row, "args");
        TECS_TRY(tecs_row_check_list(instruction.data, "args"));
    }
    return add(self, instruction);
}

static tecs_result compile_wait(compiler *self, const tecs_datum *row, tecs_opcode opcode)
{
    static const char *const conditions[] = {"any", "empty", NULL};
    tecs_instruction instruction = {.opcode = opcode};
    if (opcode == TECS_OP_WAIT) {
        TECS_TRY(tecs_row_number(row, "seconds", 0, TECS_LONGEST_SECONDS, &instruction.amount));
    } else if (opcode == TECS_OP_WAIT_STEPS) {
        TECS_TRY(tecs_row_whole(row, "steps", 0, &instruction.amount));
    } else if (opcode == TECS_OP_WAIT_SIGNAL || opcode == TECS_OP_WAIT_QUERY) {
        TECS_TRY(tecs_row_name(row, "name", &instruction.name));
    }
    if (opcode == TECS_OP_WAIT_QUERY) {
        uint32_t condition = 0;
        TECS_TRY(tecs_row_choice(row, "condition", conditions, &condition));
        instruction.until_empty = condition == 1;
    }
    return add(self, instruction);
}

/// Adds `first`, the rows and `last`. The first jumps past the last, and the last to the rows.
static tecs_result compile_block(compiler *self, tecs_instruction first, const tecs_datum *rows,
    const char *member, tecs_instruction last)
{
    uint32_t position = self->program->instructions.count;
    TECS_TRY(tecs_row_check_depth(self->depth));
    TECS_TRY(add(self, first));
    self->depth++;
    TECS_TRY(compile_list(self, rows, member));
    self->depth--;
    last.jump = position + 1;
    TECS_TRY(add(self, last));
    self->program->instructions.items[position].jump = self->program->instructions.count;
    return TECS_OK;
}

static tecs_result compile_loop(compiler *self, const tecs_datum *row, tecs_opcode opcode)
{
    tecs_instruction first = {
        .opcode = opcode, .depth = self->depth, .endless = !tecs_row_has(row, "count")};
    if (!first.endless) {
        TECS_TRY(tecs_row_whole(row, "count", 0, &first.amount));
    }
    tecs_instruction last = first;
    last.opcode = TECS_OP_REPEAT;
    return compile_block(self, first, tecs_datum_get(row, "nodes"), ".nodes", last);
}

static tecs_result compile_branch(compiler *self, const tecs_datum *rows, const char *member)
{
    return compile_block(self, (tecs_instruction){.opcode = TECS_OP_FORK}, rows, member,
        (tecs_instruction){.opcode = TECS_OP_END});
}

static tecs_result compile_forks(compiler *self, const tecs_datum *row, tecs_opcode opcode)
{
    if (opcode == TECS_OP_FORK) {
        return compile_branch(self, tecs_datum_get(row, "nodes"), ".nodes");
    }
    const tecs_datum *blocks = tecs_datum_get(row, "blocks");
    TECS_TRY(tecs_row_check_list(blocks, "blocks"));
    for (uint32_t index = 0; index < blocks->count; index++) {
        if (compile_branch(self, &blocks->items[index], "") != TECS_OK) {
            tecs_rows_prepend_path(".blocks", index);
            return tecs_last_result();
        }
    }
    return add(self, (tecs_instruction){.opcode = opcode});
}

static tecs_result read_target(const tecs_datum *row, const char **binding)
{
    const tecs_datum *target = tecs_datum_get(row, "target");
    *binding = target->text;
    return target->kind == TECS_DATUM_BINDING ? TECS_OK
                                              : tecs_row_optional_name(row, "target", binding);
}

static tecs_result compile_play(compiler *self, const tecs_datum *row, tecs_opcode opcode)
{
    tecs_instruction instruction = {.opcode = opcode};
    const tecs_datum *params = tecs_datum_get(row, "params");
    TECS_TRY(tecs_row_name(row, "timeline", &instruction.name));
    TECS_TRY(read_target(row, &instruction.binding));
    if (params->kind != TECS_DATUM_NIL) {
        TECS_TRY(tecs_row_check_keys(params, "mode count speed delay channel"));
    }
    TECS_TRY(tecs_timeline_params_read(params, &instruction.timeline));
    TECS_TRY(tecs_row_optional_name(params, "channel", &instruction.channel));
    return add(self, instruction);
}

static tecs_result compile_hook(compiler *self, const tecs_datum *row, tecs_opcode opcode)
{
    if (self->from_data) {
        return tecs_fail(TECS_ERR_ARGUMENT, "data cannot await or eval; define this one in code");
    }
    bool awaits = opcode == TECS_OP_AWAIT;
    tecs_instruction instruction = {
        .opcode = opcode, .data = tecs_datum_get(row, awaits ? "key" : "data")};
    TECS_TRY(tecs_row_name(row, awaits ? "provider" : "name", &instruction.name));
    TECS_TRY(read_target(row, &instruction.binding));
    return add(self, instruction);
}

static tecs_result compile_row(compiler *self, const tecs_datum *row)
{
    // In the order of `ops`.
    static const struct {
        tecs_result (*compile)(compiler *self, const tecs_datum *row, tecs_opcode opcode);
        tecs_opcode opcode;
        const char *keys;
    } forms[] = {
        {compile_message, TECS_OP_CALL, "op action args"},
        {compile_message, TECS_OP_EMIT, "op name args"},
        {compile_wait, TECS_OP_WAIT, "op seconds"},
        {compile_wait, TECS_OP_WAIT_STEPS, "op steps"},
        {compile_wait, TECS_OP_WAIT_SIGNAL, "op name"},
        {compile_wait, TECS_OP_WAIT_QUERY, "op name condition"},
        {compile_loop, TECS_OP_LOOP, "op count nodes"},
        {compile_forks, TECS_OP_FORK, "op nodes"},
        {compile_wait, TECS_OP_JOIN, "op"},
        {compile_forks, TECS_OP_JOIN, "op blocks"},
        {compile_play, TECS_OP_PLAY_TWEEN, "op timeline target params"},
        {compile_wait, TECS_OP_WAIT_TWEEN, "op"},
        {compile_hook, TECS_OP_AWAIT, "op provider target key"},
        {compile_hook, TECS_OP_EVAL, "op name data"},
    };
    uint32_t op = 0;
    TECS_TRY(tecs_row_choice(row, "op", ops, &op));
    TECS_TRY(tecs_row_check_keys(row, forms[op].keys));
    return forms[op].compile(self, row, forms[op].opcode);
}

static tecs_result compile_list(compiler *self, const tecs_datum *rows, const char *member)
{
    TECS_TRY(tecs_row_check_list(rows, "the steps"));
    for (uint32_t index = 0; index < rows->count; index++) {
        if (compile_row(self, &rows->items[index]) != TECS_OK) {
            tecs_rows_prepend_path(member, index);
            return tecs_last_result();
        }
    }
    return TECS_OK;
}

tecs_result tecs_compile_steps(tecs_program *program, bool from_data)
{
    compiler self = {.program = program, .from_data = from_data};
    TECS_TRY(compile_list(&self, program->rows, ""));
    return add(&self, (tecs_instruction){.opcode = TECS_OP_END});
}
