/// Remembers answers about nodes, and keeps the recursion within the stack.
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

static const tecs_flex_memo *recall(const tecs_flex_node *node, const tecs_flex_memo *wanted)
{
    for (uint32_t index = 0; index < node->memo_count; index++) {
        const tecs_flex_memo *memo = &node->memos[index];
        if (memo->question == wanted->question && same_space(&memo->space, &wanted->space)) {
            return memo;
        }
    }
    return NULL;
}

static void remember(tecs_flex_node *node, const tecs_flex_memo *memo)
{
    if (memo->question == TECS_FLEX_ARRANGE) {
        node->is_arranged = true;
        node->arranged_in = memo->space;
        return;
    }
    node->memos[node->next_memo++] = *memo;
    node->memo_count = TECS_MAX(node->memo_count, node->next_memo);
    node->next_memo %= TECS_FLEX_MEMOS;
}

tecs_flex_range tecs_flex_ask(
    tecs_flex_pass *pass, tecs_flex_node *node, tecs_flex_question question, tecs_flex_space space)
{
    request asked = {pass, node, {.question = question, .space = space}};
    if (question == TECS_FLEX_ARRANGE) {
        if (node->is_arranged && same_space(&node->arranged_in, &space)) {
            return asked.memo.answer;
        }
    } else {
        const tecs_flex_memo *memo = recall(node, &asked.memo);
        if (memo != NULL) {
            return memo->answer;
        }
    }
    if (pass->result == TECS_OK) {
        work_out_deeper(&asked);
    }
    node->stale = false;
    if (pass->result == TECS_OK) {
        remember(node, &asked.memo);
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
    tecs_flex_pass pass = {0};
    tecs_flex_ask(&pass, root, TECS_FLEX_ARRANGE, tecs_flex_item_space(root));
    *steps += pass.steps;
    return pass.result;
}
