/// Loads a snapshot into a world that has the engine's plugins, then updates and saves that.
#include "base/checksum.h"
#include "ecs/snapshot/format.h"
#include "ecs/snapshot_support.h"
#include "fuzz/target.h"
#include "tecs/tecs.h"

/// Otherwise nearly every input would stop at the checksum.
static void mend_header(char *bytes, size_t size)
{
    tecs_snapshot_header header;
    if (size >= sizeof header) {
        memcpy(&header, bytes, sizeof header);
        header.size = size;
        header.checksum = tecs_checksum(bytes + sizeof header, size - sizeof header);
        memcpy(bytes, &header, sizeof header);
    }
}

static tecs_result install_plugins(void)
{
    TECS_TRY(tecs_gfx_install(world));
    TECS_TRY(tecs_physics_install(world, NULL));
    TECS_TRY(tecs_sequence_install(world));
    TECS_TRY(tecs_text_install(world));
    TECS_TRY(tecs_tiled_install(world));
    return tecs_ui_install(world, NULL);
}

bool fuzz_read(const uint8_t *bytes, size_t size)
{
    fuzz_require(world_set_up(NULL) == 0, "a world is made");
    sampler_define();
    fuzz_require(install_plugins() == TECS_OK, "the plugins install");
    char *mended = fuzz_copy(bytes, size);
    mend_header(mended, size);
    bool is_loaded = tecs_snapshot_load(world, mended, size, NULL) == TECS_OK;
    // Odd values may fail either of these, which is no fault.
    uint64_t hash = 0;
    if (is_loaded && tecs_world_update(world, 0.3) == TECS_OK) {
        (void)tecs_world_hash(world, &hash);
    }
    tecs_free(mended);
    fuzz_require(world_tear_down(NULL) == 0, "the world is destroyed");
    return is_loaded;
}
