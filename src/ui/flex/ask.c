/// Remembers answers about nodes, and keeps the recursion within the stack.
#include "base/array.h"
#include "base/fiber.h"
#include "ui/flex/internal.h"

#include <string.h>

/// Nothing is known of the caller's stack, so few levels go on it. Deeper ones continue on fibers,
/// which leave each level 16 KiB: several times what it takes under a sanitizer.
enum {
    LEVELS_ON_FIRST_STACK = 48,
    LEVELS_ON_A_FIBER = TECS_FIBER_STACK_SIZE / (16 << 10),
};

typedef struct request {
    tecs_flex_pass *pass;
    tecs_flex_node *node;
    tecs_flex_memo memo;
} request;

static void work_out(void *user)
{
    request *asked = user;
    asked->memo.answer =
        tecs_flex_answer(asked->pass, asked->node, asked->memo.question, &asked->memo.space);
}

static void work_out_deeper(request *asked)
{
    tecs_flex_pass *pass = asked->pass;
    pass->steps++;
    pass->depth++;
    if (pass->depth % LEVELS_ON_A_FIBER != LEVELS_ON_FIRST_STACK) {
        work_out(asked);
    } else {
        tecs_fiber *fiber = tecs_fiber_take(work_out, asked);
        if (fiber == NULL) {
            pass->result = TECS_ERR_MEMORY;
        } else {
            tecs_fiber_resume(fiber);
        }
    }
    pass->depth--;
}

/// By their bytes, so that NaN equals itself.
static bool same_space(const tecs_flex_space *first, const tecs_flex_space *second)
{
    return memcmp(first, second, sizeof *first) == 0;
}

static tecs_flex_memo *memo_at(tecs_flex_node *node, uint32_t index)
{
    return index < TECS_FLEX_MEMOS ? &node->memos[index] : &node->spill[index - TECS_FLEX_MEMOS];
}

static tecs_flex_memo *recall(tecs_flex_node *node, const tecs_flex_memo *wanted)
{
    for (uint32_t index = 0; index < node->memo_count; index++) {
        tecs_flex_memo *memo = memo_at(node, index);
        if (memo->question == wanted->question && same_space(&memo->space, &wanted->space)) {
            return memo;
        }
    }
    return NULL;
}

/// Never gives up an answer that this pass has used. A cache of fixed size would, and working the
/// same answers out again at every level takes time that is exponential in depth.
static tecs_flex_memo *find_room(const tecs_flex_pass *pass, tecs_flex_node *node)
{
    uint32_t count = node->memo_count;
    if (count == TECS_FLEX_MEMOS + node->spill_capacity) {
        for (uint32_t index = 0; index < count; index++) {
            if (memo_at(node, index)->used_in != pass->id) {
                return memo_at(node, index);
            }
        }
        if (!tecs_array_grow((void *)&node->spill, &node->spill_capacity, node->spill_capacity + 1,
                sizeof *node->spill)) {
            return NULL;
        }
    }
    return memo_at(node, node->memo_count++);
}

static tecs_result remember(
    const tecs_flex_pass *pass, tecs_flex_node *node, const tecs_flex_memo *memo)
{
    if (memo->question == TECS_FLEX_ARRANGE) {
        node->is_arranged = true;
        node->arranged_in = memo->space;
        return TECS_OK;
    }
    tecs_flex_memo *room = find_room(pass, node);
    if (room == NULL) {
        return TECS_ERR_MEMORY;
    }
    *room = *memo;
    return TECS_OK;
}

void tecs_flex_release(tecs_flex_node *node)
{
    tecs_free(node->spill);
}

tecs_flex_range tecs_flex_ask(
    tecs_flex_pass *pass, tecs_flex_node *node, tecs_flex_question question, tecs_flex_space space)
{
    request asked = {pass, node, {.question = question, .space = space, .used_in = pass->id}};
    if (question == TECS_FLEX_ARRANGE) {
        if (node->is_arranged && same_space(&node->arranged_in, &space)) {
            return asked.memo.answer;
        }
        node->is_arranged = false;
    } else {
        tecs_flex_memo *memo = recall(node, &asked.memo);
        if (memo != NULL) {
            memo->used_in = pass->id;
            return memo->answer;
        }
    }
    if (pass->result == TECS_OK) {
        work_out_deeper(&asked);
    }
    node->stale = false;
    if (pass->result == TECS_OK) {
        pass->result = remember(pass, node, &asked.memo);
    }
    return asked.memo.answer;
}

tecs_result tecs_flex_lay_out(tecs_flex_node *root, float width, float height, uint64_t *steps)
{
    const float viewport[2] = {tecs_flex_snap(width), tecs_flex_snap(height)};
    tecs_flex_resolve_box(root, viewport);
    tecs_flex_box *box = &root->item.box;
    for (int axis = 0; axis < 2; axis++) {
        box->minimum[axis] = 0;
        box->maximum[axis] = INFINITY;
        root->at[axis] = 0;
        root->size[axis] = tecs_flex_clamp(box, axis, viewport[axis]);
        root->item.size[axis] = root->size[axis];
        for (int side = 0; side < 2; side++) {
            root->border[axis][side] = tecs_flex_resolve_border(
                tecs_flex_side(&root->style.border, axis, side), viewport[TECS_X]);
        }
    }
    root->item.definite_height = root->size[TECS_Y];
    tecs_flex_pass pass = {.id = (uint32_t)*steps};
    tecs_flex_ask(&pass, root, TECS_FLEX_ARRANGE, tecs_flex_item_space(root));
    *steps += pass.steps;
    return pass.result;
}
