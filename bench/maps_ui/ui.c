/// What an edit, an idle frame and depth cost the UI. Each side times a whole world update.
#include "tecs/ui.h"
#include "cases.h"
#include "support/bench.h"
#include "tecs/ecs.h"
#include "tecs/gfx/draw.h"

#include <stdlib.h>

enum {
    ROWS = 100,
    COLUMNS = 99,
    LEAVES = ROWS * COLUMNS,
    EDITS = 50,
    IDLE_FRAMES = 1000,
};

typedef struct scene {
    tecs_world *world;
    tecs_entity leaves[LEAVES];
    uint32_t leaf_count;
    uint32_t turn;
} scene;

static tecs_entity add(scene *made, tecs_entity parent, tecs_ui_style style, tecs_value more)
{
    tecs_entity node = TECS_SPAWN(
        made->world, TECS_VALUE(tecs_child_of, {parent}), TECS_VALUE(tecs_ui_style, style), more);
    bench_require(node != 0, tecs_last_error());
    return node;
}

static void add_leaf(scene *made, tecs_entity parent)
{
    tecs_ui_style style = {.width = tecs_ui_px(8), .height = tecs_ui_px(8)};
    tecs_entity leaf = add(made, parent, style, TECS_DEFAULT(tecs_ui_paint));
    bench_ok(TECS_ADD(made->world, leaf, tecs_material));
    made->leaves[made->leaf_count++] = leaf;
}

static scene *begin_scene(tecs_entity *root)
{
    scene *made = calloc(1, sizeof *made);
    if (made == NULL) {
        abort();
    }
    made->world = tecs_world_create(NULL);
    bench_ok(tecs_ui_install(made->world, &(tecs_ui_options){.width = 1920, .height = 1080}));
    *root = TECS_SPAWN(made->world, TECS_DEFAULT(tecs_ui_root),
        TECS_VALUE(tecs_ui_style, {.flex_direction = TECS_UI_COLUMN}));
    return made;
}

static void step(scene *made)
{
    bench_ok(tecs_world_update(made->world, 1.0 / 60));
}

/// 10,000 nodes under the root: rows of painted leaves.
static scene *make_grid(void)
{
    tecs_entity root;
    scene *made = begin_scene(&root);
    for (int row = 0; row < ROWS; row++) {
        tecs_entity parent = add(made, root, tecs_ui_style_default(), TECS_DEFAULT(tecs_ui_layout));
        for (int column = 0; column < COLUMNS; column++) {
            add_leaf(made, parent);
        }
    }
    step(made);
    return made;
}

/// As many leaves, all in one wrapping container, whose lines have room for one to grow.
static scene *make_flat(void)
{
    tecs_entity root;
    scene *made = begin_scene(&root);
    tecs_ui_style style = tecs_ui_style_default();
    style.flex_wrap = TECS_UI_WRAP;
    style.width = tecs_ui_px(COLUMNS * 8 + 7);
    tecs_entity parent = add(made, root, style, TECS_DEFAULT(tecs_ui_layout));
    for (int leaf = 0; leaf < LEAVES; leaf++) {
        add_leaf(made, parent);
    }
    step(made);
    return made;
}

/// Rows and wrapping columns in turn, each sized by its content and aligned by baseline.
static scene *make_chain(int depth)
{
    tecs_entity parent;
    scene *made = begin_scene(&parent);
    for (int level = 0; level < depth; level++) {
        tecs_ui_style style = tecs_ui_style_default();
        style.flex_direction = level % 2 == 0 ? TECS_UI_ROW : TECS_UI_COLUMN;
        style.flex_wrap = level % 3 == 0 ? TECS_UI_WRAP : TECS_UI_NOWRAP;
        style.align_items = level % 4 == 0 ? TECS_UI_ALIGN_BASELINE : TECS_UI_ALIGN_STRETCH;
        style.flex_grow = 1;
        parent = add(made, parent, style, TECS_DEFAULT(tecs_ui_layout));
        add_leaf(made, parent);
    }
    step(made);
    return made;
}

/// Gives the leaf a width that it did not have, which moves the rest of its row.
static void resize_leaf(scene *made, uint32_t index)
{
    tecs_ui_style *style = TECS_GET_MUT(made->world, made->leaves[index], tecs_ui_style);
    style->width.value = style->width.value == 8 ? 9 : 8;
}

static void edit_one_at_a_time(void *state)
{
    scene *made = state;
    for (int edit = 0; edit < EDITS; edit++) {
        resize_leaf(made, ++made->turn * 7919 % made->leaf_count);
        step(made);
    }
}

static void edit_all(void *state)
{
    scene *made = state;
    for (uint32_t index = 0; index < made->leaf_count; index++) {
        resize_leaf(made, index);
    }
    step(made);
}

static void edit_all_repeatedly(void *state)
{
    for (int edit = 0; edit < EDITS; edit++) {
        edit_all(state);
    }
}

static void idle(void *state)
{
    scene *made = state;
    uint64_t layouts = tecs_ui_layouts(made->world);
    for (int frame = 0; frame < IDLE_FRAMES; frame++) {
        step(made);
    }
    bench_require(tecs_ui_layouts(made->world) == layouts, "idle frames lay nothing out");
}

static void check(void *state)
{
    const scene *made = state;
    for (uint32_t index = 0; index < made->leaf_count; index++) {
        tecs_entity leaf = made->leaves[index];
        bench_require(TECS_GET(made->world, leaf, tecs_transform2d)->scale_x ==
                TECS_GET(made->world, leaf, tecs_ui_style)->width.value,
            "each leaf is as wide as its style says");
    }
}

static void destroy(void *state)
{
    bench_ok(tecs_world_destroy(((scene *)state)->world));
    free(state);
}

static bench_side side(scene *made, void (*run)(void *))
{
    return (bench_side){.run = run, .check = check, .destroy = destroy, .state = made};
}

void bench_ui(void)
{
    if (bench_wants("ui_edit")) {
        bench_compare((bench_case){"ui_edit", "full layout", "us", EDITS, 0.05, 5},
            side(make_grid(), edit_one_at_a_time), side(make_grid(), edit_all_repeatedly));
    }
    if (bench_wants("ui_siblings")) {
        bench_compare((bench_case){"ui_siblings", "full layout", "us", EDITS, 0, 0},
            side(make_flat(), edit_one_at_a_time), side(make_flat(), edit_all_repeatedly));
    }
    if (bench_wants("ui_idle")) {
        bench_compare((bench_case){"ui_idle", "two nodes", "ns", IDLE_FRAMES, 0, 0},
            side(make_grid(), idle), side(make_chain(1), idle));
    }
    if (bench_wants("ui_depth")) {
        bench_compare((bench_case){"ui_depth", "a tenth as deep", "us", 1, 0, 0},
            side(make_chain(400), edit_all), side(make_chain(40), edit_all));
    }
}
