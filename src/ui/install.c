/// Gives a world its UI: the options, the queries and the two systems.
#include "tecs/gfx/draw.h"
#include "tecs/gfx/layer.h"
#include "tecs/gfx/text.h"
#include "ui/describe.h"
#include "ui/widgets/widgets.h"

static const char resource_name[] = "tecs.ui";

static const tecs_ui_options defaults = {.width = 800,
    .height = 450,
    .pixel_density = 1,
    .layer = TECS_MAX_LAYERS,
    .first_clip = 1,
    .last_clip = TECS_MAX_CLIPS,
    .wheel_step = 40,
    .drag_threshold = 4};

typedef tecs_ui_options tecs_described;
static const tecs_field option_fields[] = {
    TECS_RANGE_FIELD(width, "width", FLT_MIN, TECS_UI_MAX_LENGTH),
    TECS_RANGE_FIELD(height, "height", FLT_MIN, TECS_UI_MAX_LENGTH),
    TECS_RANGE_FIELD(pixel_density, "pixelDensity", 1.0 / 64, 64),
    TECS_RANGE_FIELD(layer, "layer", 1, TECS_MAX_LAYERS),
    TECS_RANGE_FIELD(first_clip, "firstClip", 1, TECS_MAX_CLIPS),
    TECS_RANGE_FIELD(last_clip, "lastClip", 1, TECS_MAX_CLIPS),
    TECS_UI_SIZE_FIELD(wheel_step, "wheelStep"),
    TECS_UI_SIZE_FIELD(drag_threshold, "dragThreshold"),
};
const tecs_struct tecs_ui_options_layout =
    TECS_LAYOUT(tecs_ui_options, "ui.install", option_fields, &defaults);

tecs_ui *tecs_ui_of(const tecs_world *world)
{
    return world != NULL ? tecs_resource_get(world, tecs_resource_key_find(resource_name)) : NULL;
}

tecs_ui *tecs_ui_require(const tecs_world *world)
{
    tecs_ui *ui = tecs_ui_of(world);
    if (ui == NULL) {
        tecs_fail(TECS_ERR_STATE, "this world has no UI; install it first");
    }
    return ui;
}

#define OR_DEFAULT(member) .member = given.member != 0 ? given.member : defaults.member

static tecs_ui_options with_defaults(const tecs_ui_options *options)
{
    tecs_ui_options given = options != NULL ? *options : defaults;
    return (tecs_ui_options){OR_DEFAULT(width), OR_DEFAULT(height), OR_DEFAULT(pixel_density),
        OR_DEFAULT(layer), OR_DEFAULT(first_clip), OR_DEFAULT(last_clip), OR_DEFAULT(wheel_step),
        OR_DEFAULT(drag_threshold), .input = given.input, .input_layer = given.input_layer};
}

static bool same_options(const void *first, const void *second)
{
    tecs_ui_options one = with_defaults(first);
    tecs_ui_options other = with_defaults(second);
    return one.width == other.width && one.height == other.height &&
        one.pixel_density == other.pixel_density && one.layer == other.layer &&
        one.first_clip == other.first_clip && one.last_clip == other.last_clip &&
        one.wheel_step == other.wheel_step && one.drag_threshold == other.drag_threshold &&
        one.input == other.input && one.input_layer.id == other.input_layer.id;
}

static void release(void *user)
{
    tecs_ui *ui = user;
    tecs_ui_stop_listening(ui);
    if (ui->node_query != NULL) {
        tecs_query_destroy(ui->node_query);
    }
    tecs_ui_free_nodes(ui);
    tecs_array_free(&ui->scopes);
    tecs_free(ui->composition);
    tecs_free(ui);
}

static tecs_result settle(tecs_world *world, double dt, void *user)
{
    (void)world, (void)dt;
    return tecs_ui_settle(user);
}

static tecs_result lay_out(tecs_world *world, double dt, void *user)
{
    (void)world, (void)dt;
    tecs_ui *ui = user;
    uint64_t placements = ui->placements;
    TECS_TRY(tecs_ui_dress_widgets(ui));
    TECS_TRY(tecs_ui_update(ui));
    return ui->placements != placements ? tecs_ui_follow_typing(ui) : TECS_OK;
}

static tecs_query *query_of(tecs_ui *ui, tecs_component component, tecs_rows_fn on_removed)
{
    return tecs_query_create(ui->world,
        &(tecs_query_desc){.name = tecs_component_describe(component)->name,
            .read = {component},
            .type = TECS_QUERY_UNFILTERED,
            .on_removed = on_removed,
            .user = ui});
}

static tecs_result attach(tecs_ui *ui)
{
    ui->node_query = query_of(ui, TECS_ID(tecs_ui_style), tecs_ui_remove_nodes);
    ui->interaction_query = query_of(ui, TECS_ID(tecs_ui_interaction), NULL);
    ui->viewport_query = query_of(ui, TECS_ID(tecs_ui_scroll), NULL);
    ui->widget_query = query_of(ui, TECS_ID(tecs_ui_widget), NULL);
    if (ui->node_query == NULL || ui->interaction_query == NULL || ui->viewport_query == NULL ||
        ui->widget_query == NULL) {
        return tecs_last_result();
    }
    TECS_TRY(tecs_system_add(ui->world,
        &(tecs_system_desc){.name = "tecs.UiInteraction",
            .phase = TECS_PHASE_RENDER_FIRST,
            .tick = settle,
            .before = (const char *[]){"tecs.UiLayout", NULL},
            .user = ui}));
    // The barrier publishes what observers have just staged.
    TECS_TRY(tecs_system_add(ui->world,
        &(tecs_system_desc){.name = "tecs.UiLayout",
            .phase = TECS_PHASE_RENDER_FIRST,
            .tick = lay_out,
            .commit_before = true,
            .user = ui}));
    TECS_TRY(tecs_ui_join_snapshots(ui));
    return tecs_ui_listen(ui);
}

static tecs_result install(tecs_world *world, const void *given)
{
    tecs_ui_options options = with_defaults(given);
    TECS_TRY(tecs_struct_check(&tecs_ui_options_layout, &options));
    if (options.first_clip > options.last_clip) {
        return tecs_fail(TECS_ERR_ARGUMENT, "ui.install: firstClip is %u, above lastClip, %u",
            options.first_clip, options.last_clip);
    }
    TECS_TRY(tecs_gfx_install(world));
    TECS_TRY(tecs_text_install(world));
    TECS_TRY(tecs_ui_register_components());
    if (tecs_ui_of(world) != NULL) {
        return tecs_fail(TECS_ERR_STATE, "ui.install: an earlier attempt failed part of the way");
    }
    tecs_resource_key key = tecs_resource_key_intern(resource_name);
    tecs_ui *ui = key.id != 0 ? TECS_NEW(tecs_ui) : NULL;
    if (ui == NULL) {
        return TECS_ERR_MEMORY;
    }
    ui->world = world;
    ui->options = options;
    ui->options.input = options.input != NULL ? options.input : tecs_input_of(world);
    ui->theme = tecs_ui_get_theme(NULL);
    if (tecs_resource_set(world, key, ui, release) != TECS_OK) {
        release(ui);
        return tecs_last_result();
    }
    TECS_TRY(attach(ui));
    tecs_layer_desc layer = tecs_layer_sorted(TECS_SORT_Z);
    layer.screen_space = true;
    layer.unlit = true;
    layer.overlay = true;
    return tecs_layer_configure(options.layer, &layer);
}

tecs_result tecs_ui_install(tecs_world *world, const tecs_ui_options *options)
{
    static const tecs_plugin plugin = {"tecs.ui", install, same_options, sizeof *options};
    return tecs_plugin_install(world, &plugin, options);
}

tecs_result tecs_ui_resize(tecs_world *world, float width, float height, float density)
{
    tecs_ui *ui = tecs_ui_require(world);
    if (ui == NULL) {
        return tecs_last_result();
    }
    tecs_ui_options options = ui->options;
    options.width = width;
    options.height = height;
    options.pixel_density = density;
    tecs_struct layout = tecs_ui_options_layout;
    layout.name = "ui.resize";
    TECS_TRY(tecs_struct_check(&layout, &options));
    ui->options = options;
    return TECS_OK;
}

uint64_t tecs_ui_layouts(const tecs_world *world)
{
    const tecs_ui *ui = tecs_ui_of(world);
    return ui != NULL ? ui->layouts : 0;
}
