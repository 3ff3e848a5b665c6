/// What a snapshot keeps of a UI besides its components, and what a load forgets.
///
/// The data is little-endian: a version, a count, and for each clip region in use its number and
/// its viewport. Those numbers end up in `Clip` components, and so in the world's hash.
#include "ecs/snapshot/reader.h"
#include "ecs/snapshot/sink.h"
#include "ui/widgets/widgets.h"

#include <string.h>

enum {
    VERSION = 1,
    CLAIM_SIZE = sizeof(uint32_t) + sizeof(tecs_entity),
};

static tecs_entity holder_of(const tecs_ui *ui, uint32_t region)
{
    const tecs_ui_node *node = ui->region_holders[region];
    return node != NULL ? node->entity : ui->region_claims[region];
}

static tecs_result save(tecs_world *world, tecs_buffer *out, void *user)
{
    (void)world;
    uint32_t count = 0;
    for (uint32_t region = 1; region <= TECS_MAX_CLIPS; region++) {
        count += holder_of(user, region) != 0;
    }
    if (count == 0) {
        return TECS_OK;
    }
    tecs_sink sink;
    tecs_sink_start(&sink, out, false);
    tecs_sink_u32(&sink, VERSION);
    tecs_sink_u32(&sink, count);
    for (uint32_t region = 1; region <= TECS_MAX_CLIPS; region++) {
        if (holder_of(user, region) != 0) {
            tecs_sink_u32(&sink, region);
            tecs_sink_u64(&sink, holder_of(user, region));
        }
    }
    return sink.result;
}

static tecs_result read_claims(const tecs_snapshot_data *data, tecs_entity *claims)
{
    tecs_reader reader = {.bytes = data->bytes, .size = data->size};
    uint32_t version = tecs_reader_u32(&reader);
    if (version != VERSION) {
        return tecs_fail(TECS_ERR_FORMAT,
            "the snapshot's UI has version %u, and this release reads version %d", version,
            VERSION);
    }
    for (uint32_t left = tecs_reader_count(&reader, CLAIM_SIZE); left > 0; left--) {
        uint32_t region = tecs_reader_u32(&reader);
        if (region > TECS_MAX_CLIPS) {
            return tecs_reader_fail(&reader, "a clip region of its UI is damaged");
        }
        claims[region] = tecs_reader_u64(&reader);
    }
    return tecs_reader_result(&reader);
}

static tecs_result validate(tecs_world *world, const tecs_snapshot_data *data, void *user)
{
    (void)world, (void)user;
    tecs_entity claims[TECS_MAX_CLIPS + 1];
    return read_claims(data, claims);
}

static tecs_result load(tecs_world *world, const tecs_snapshot_data *data, void *user)
{
    (void)world;
    tecs_ui *ui = user;
    return read_claims(data, ui->region_claims);
}

/// The loaded entities may have the old ids, but none of them is hovered, held or focused.
static tecs_result forget_interaction(tecs_world *world, const void *payload, void *user)
{
    (void)world, (void)payload;
    tecs_ui *ui = user;
    for (size_t index = 0; index < TECS_COUNT_OF(ui->pointers); index++) {
        const tecs_ui_pointer *pointer = &ui->pointers[index];
        ui->pointers[index] =
            (tecs_ui_pointer){.in_use = index == 0 && pointer->in_use, .at = pointer->at};
    }
    ui->focus = 0;
    ui->scopes.count = 0;
    ui->to_reveal = 0;
    ui->since = 0;
    ui->is_newly_loaded = true;
    memset(ui->region_claims, 0, sizeof ui->region_claims);
    ui->dressed_at = 0;
    return tecs_ui_follow_typing(ui);
}

tecs_result tecs_ui_join_snapshots(tecs_ui *ui)
{
    TECS_TRY(tecs_observe(ui->world,
        &(tecs_observer_desc){
            .event = TECS_ON_SNAPSHOT_LOAD_START, .run = forget_interaction, .user = ui}));
    return tecs_snapshot_add_handler(ui->world,
        &(tecs_snapshot_handler){
            .name = "tecs.ui", .save = save, .validate = validate, .load = load, .user = ui});
}
