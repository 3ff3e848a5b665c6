/// The UI in a world, through the C API. The Lua tests cover each rule of its behaviour.
#include "ecs/support.h"
#include "tecs/gfx.h"
#include "ui/random_tree.h"
#include "ui/ui.h"

enum {
    NODES = 40
};

static tecs_entity install_root(void)
{
    assert_ok(tecs_ui_install(world, NULL));
    return SPAWN(TECS_DEFAULT(tecs_ui_root));
}

static tecs_entity add_box(tecs_entity parent, float width, float height)
{
    return SPAWN(CHILD_OF(parent), TECS_DEFAULT(tecs_ui_paint), TECS_DEFAULT(tecs_material),
        TECS_VALUE(tecs_ui_style, {.width = tecs_ui_px(width), .height = tecs_ui_px(height)}));
}

static void toggle(tecs_entity entity, tecs_component component)
{
    bool has = tecs_has(world, entity, component);
    assert_ok(
        has ? tecs_remove(world, entity, component) : tecs_set(world, entity, component, NULL));
}

/// A parent always comes earlier in the list, so there is no cycle.
static void edit_at_random(tecs_entity *nodes, uint64_t *random)
{
    uint32_t index = 1 + next_random(random, NODES - 1);
    tecs_entity parent = nodes[next_random(random, index)];
    tecs_entity node = nodes[index];
    parent = tecs_is_alive(world, parent) ? parent : nodes[0];
    uint32_t choice = next_random(random, 20);
    if (!tecs_is_alive(world, node)) {
        nodes[index] = add_box(parent, 30, 20);
    } else if (choice < 9) {
        *TECS_GET_MUT(world, node, tecs_ui_style) = random_style(random);
    } else if (choice < 12) {
        set(node, CHILD_OF(parent));
    } else if (choice < 14) {
        set(node, TECS_VALUE(tecs_ui_scroll, {7, (float)next_random(random, 50)}));
    } else if (choice < 19) {
        const tecs_component optional[] = {TECS_ID(tecs_ui_scroll), TECS_ID(tecs_ui_paint),
            TECS_ID(tecs_relative_transform2d), TECS_ID(tecs_ui_scrollbar), TECS_ID(tecs_disabled)};
        toggle(node, optional[choice - 14]);
    } else {
        assert_ok(tecs_despawn(world, node));
    }
    commit();
}

TEST(edits_give_what_a_fresh_layout_does)
{
    uint64_t random = 7;
    tecs_entity nodes[NODES] = {install_root()};
    for (int round = 0; round < 1500; round++) {
        for (uint32_t edits = 1 + next_random(&random, 3); edits > 0; edits--) {
            edit_at_random(nodes, &random);
        }
        update(0);
        if (round % 3 != 0) {
            continue;
        }
        tecs_buffer saved = {0};
        tecs_world *fresh = tecs_world_create(NULL);
        assert_ok(tecs_ui_install(fresh, NULL));
        assert_ok(tecs_snapshot_save(world, NULL, &saved));
        assert_ok(tecs_snapshot_load(fresh, saved.bytes, saved.size, NULL));
        assert_ok(tecs_world_update(fresh, 0));
        for (int index = 0; index < NODES; index++) {
            const tecs_ui_layout *ours = TECS_GET(world, nodes[index], tecs_ui_layout);
            if (ours != NULL) {
                const tecs_transform2d *at = TECS_GET(world, nodes[index], tecs_transform2d);
                const tecs_transform2d *other = TECS_GET(fresh, nodes[index], tecs_transform2d);
                assert_memory_equal(
                    ours, TECS_GET(fresh, nodes[index], tecs_ui_layout), sizeof *ours);
                assert_true(fabsf(at->scale_x - other->scale_x) < 0.01F);
                assert_true(at->scale_x == 0 || hypotf(at->x - other->x, at->y - other->y) < 0.01F);
            }
        }
        assert_ok(tecs_world_destroy(fresh));
        tecs_buffer_free(&saved);
    }
}

TEST(a_very_deep_tree_needs_no_deep_stack)
{
    tecs_entity root = install_root();
    tecs_entity parent = root;
    for (int level = 0; level < 30000; level++) {
        parent = SPAWN(CHILD_OF(parent),
            TECS_VALUE(
                tecs_ui_style, {.flex_direction = level % 2, .padding.left = tecs_ui_px(1)}));
    }
    tecs_entity leaf = add_box(parent, 10, 20);
    set(leaf, TECS_DEFAULT(tecs_ui_interaction));
    update(0);
    assert_true(TECS_GET(world, leaf, tecs_transform2d)->x == 30005);
    assert_int_equal(tecs_ui_hit(world, 30001, 1), leaf);
    assert_true(tecs_ui_of(world)->steps < 5 * 30000);
    assert_ok(tecs_despawn(world, root));
    update(0);
    assert_int_equal(tecs_ui_of(world)->nodes.count, 0);
}

TEST(idle_frames_do_nothing_and_an_edit_little)
{
    tecs_entity root = install_root();
    tecs_entity leaf = 0;
    for (int row = 0; row < 30; row++) {
        tecs_entity parent = SPAWN(CHILD_OF(root), TECS_DEFAULT(tecs_ui_style));
        for (int column = 0; column < 30; column++) {
            leaf = add_box(parent, 4, 4);
        }
    }
    checked_entity(tecs_ui_spawn_text_field(world, &(tecs_ui_text_field_desc){.parent = root}));
    checked_entity(tecs_ui_spawn_slider(world, &(tecs_ui_slider_desc){.parent = root}));
    tecs_entity other = SPAWN(POSITION(0, 0));
    update(0);
    update(0);
    const tecs_ui *ui = tecs_ui_of(world);
    uint64_t work = ui->steps + ui->placements;
    uint64_t writes = tecs_world_write_counter(world);
    update(0.1);
    assert_int_equal(tecs_world_write_counter(world), writes);
    TECS_GET_MUT(world, other, Position)->x++;
    tecs_mark_dirty(world, leaf, TECS_ID(tecs_ui_style));
    update(0.1);
    assert_int_equal(ui->steps + ui->placements, work);
    assert_int_equal(tecs_ui_layouts(world), 1);

    TECS_GET_MUT(world, leaf, tecs_ui_style)->height.value = 9;
    update(0);
    assert_in_range(ui->steps + ui->placements - work, 2, 12);
    assert_true(TECS_GET(world, leaf, tecs_ui_layout)->height == 9);
}

TEST(wild_values_are_named_and_can_be_mended)
{
    tecs_entity box = add_box(install_root(), 10, 10);
    set(box, TECS_DEFAULT(tecs_ui_scroll));
    update(0);
    TECS_GET_MUT(world, box, tecs_ui_style)->padding.top = tecs_ui_px(NAN);
    assert_fails(tecs_world_update(world, 0), TECS_ERR_ARGUMENT, "entity 2");
    *TECS_GET_MUT(world, box, tecs_ui_style) = (tecs_ui_style){.justify_content = 99};
    assert_fails(tecs_world_update(world, 0), TECS_ERR_ARGUMENT, "justifyContent");
    *TECS_GET_MUT(world, box, tecs_ui_style) =
        (tecs_ui_style){.width = tecs_ui_percent(1e7F), .aspect_ratio = FLT_MIN, .flex_grow = 1e7F};
    TECS_GET_MUT(world, box, tecs_ui_scroll)->y = NAN;
    update(0);
    assert_true(isfinite(TECS_GET(world, box, tecs_ui_layout)->height));
    assert_true(TECS_GET(world, box, tecs_ui_scroll)->y == 0);
}

TEST(a_cycle_is_an_error)
{
    tecs_entity root = install_root();
    tecs_entity outer = add_box(root, 10, 10);
    tecs_entity inner = add_box(outer, 10, 10);
    set(inner, TECS_DEFAULT(tecs_ui_interaction));
    update(0);
    assert_ok(tecs_ui_focus(world, inner, NULL));
    set(outer, CHILD_OF(inner));
    assert_fails(tecs_world_update(world, 0), TECS_ERR_STATE, "its own ancestor");
    assert_int_equal(tecs_ui_focused(world), 0);
    set(outer, CHILD_OF(root));
    update(0);
    assert_int_equal(tecs_ui_hit(world, 5, 5), inner);
}

TEST(an_update_that_runs_out_of_memory_is_made_up_for)
{
    for (int64_t successes = 0;; successes++) {
        replace_world((tecs_world_desc){0});
        tecs_entity root = install_root();
        update(0);
        tecs_entity last = 0;
        for (int index = 0; index < 10; index++) {
            last = add_box(root, 10, 10);
        }
        commit();
        fail_allocation_after(successes);
        tecs_result result = tecs_world_update(world, 0);
        fail_allocation_after(-1);
        uint64_t allocations = allocation_count();
        update(0);
        assert_true(TECS_GET(world, last, tecs_ui_layout)->x == 90);
        if (result == TECS_OK) {
            assert_true(successes >= 10);
            assert_int_equal(allocation_count(), allocations);
            return;
        }
        assert_int_equal(result, TECS_ERR_MEMORY);
    }
}

static tecs_result reveal_survivor(tecs_rows *rows)
{
    return tecs_ui_reveal(rows->world, *(const tecs_entity *)rows->user, TECS_UI_REVEAL_NEAREST);
}

TEST(the_ui_can_be_used_while_its_nodes_are_leaving)
{
    tecs_entity root = install_root();
    tecs_entity leaver = add_box(root, 10, 10);
    tecs_entity survivor = add_box(root, 10, 10);
    QUERY(.read = {TECS_ID(tecs_ui_style)}, .on_removed = reveal_survivor, .user = &survivor);
    update(0);
    TECS_GET_MUT(world, leaver, tecs_ui_style)->width.value = 20;
    assert_ok(tecs_despawn(world, leaver));
    update(0);
    assert_int_equal(tecs_ui_of(world)->nodes.count, 2);
    assert_true(TECS_GET(world, survivor, tecs_ui_layout)->x == 0);
}

static tecs_result count_and_consume(tecs_world *own, const void *payload, void *user)
{
    const tecs_ui_event *event = payload;
    if (event->kind == TECS_UI_ACTIVATE && ++*(int *)user == 2) {
        tecs_ui_consume(own, event);
    }
    return TECS_OK;
}

TEST(a_world_without_input_can_be_driven)
{
    assert_refused(tecs_ui_spawn_button(world, &(tecs_ui_button_desc){0}), "no UI");
    tecs_entity box =
        tecs_ui_spawn_checkbox(world, &(tecs_ui_checkbox_desc){install_root(), "On", false, NULL});
    int activations = 0;
    OBSERVE(box, tecs_ui_event_type(), count_and_consume, .user = &activations);
    update(0);
    for (int click = 0; click < 2; click++) {
        tecs_platform_event event = {TECS_EVENT_MOUSE_DOWN, .x = 5, .y = 5, .button = 1};
        assert_ok(tecs_ui_handle(world, &event));
        event.kind = TECS_EVENT_MOUSE_UP;
        assert_ok(tecs_ui_handle(world, &event));
        assert_true(TECS_GET(world, box, tecs_ui_checkbox)->checked);
    }
    assert_int_equal(activations, 2);
}

SUITE(ui_world, CASE(edits_give_what_a_fresh_layout_does),
    CASE(a_very_deep_tree_needs_no_deep_stack), CASE(idle_frames_do_nothing_and_an_edit_little),
    CASE(wild_values_are_named_and_can_be_mended), CASE(a_cycle_is_an_error),
    CASE(an_update_that_runs_out_of_memory_is_made_up_for),
    CASE(the_ui_can_be_used_while_its_nodes_are_leaving),
    CASE(a_world_without_input_can_be_driven));
