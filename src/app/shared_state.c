#include "app/shared_state.h"

#include "assets/watcher.h"
#include "base/memory.h"
#include "gfx2d/settings.h"
#include "render/graph.h"
#include "tecs/gfx/clip.h"
#include "tecs/gfx/layer.h"
#include "tecs/gfx/lighting.h"

struct tecs_shared_state {
    tecs_buffer layers, clips;
    tecs_light_color ambient;
    bool has_shadows, has_bloom;
    tecs_shadows shadows;
    tecs_bloom bloom;
    tecs_graph graph;
};

static void free_state(tecs_shared_state *kept)
{
    tecs_buffer_free(&kept->layers);
    tecs_buffer_free(&kept->clips);
    tecs_free(kept);
}

tecs_shared_state *tecs_shared_state_set_aside(void)
{
    tecs_shared_state *kept = TECS_NEW(tecs_shared_state);
    if (kept == NULL) {
        return NULL;
    }
    if (tecs_layers_save(&kept->layers) != TECS_OK || tecs_clips_save(&kept->clips) != TECS_OK) {
        free_state(kept);
        return NULL;
    }
    tecs_layers_reset();
    for (uint32_t region = 1; region <= TECS_MAX_CLIPS; region++) {
        (void)tecs_clip_clear_region(region);
    }
    kept->ambient = tecs_lighting_ambient();
    kept->has_shadows = tecs_lighting_shadows(&kept->shadows);
    kept->has_bloom = tecs_lighting_bloom(&kept->bloom);
    tecs_lighting_reset();
    tecs_graph_set_aside(&kept->graph);
    tecs_effects_offer_names();
    tecs_watcher_set_handlers_aside();
    return kept;
}

void tecs_shared_state_bring_back(tecs_shared_state *kept)
{
    tecs_layers_restore(&kept->layers);
    tecs_clips_restore(&kept->clips);
    // These values were accepted before.
    (void)tecs_lighting_set_ambient(kept->ambient.r, kept->ambient.g, kept->ambient.b);
    (void)tecs_lighting_set_shadows(kept->has_shadows ? &kept->shadows : NULL);
    (void)tecs_lighting_set_bloom(kept->has_bloom ? &kept->bloom : NULL);
    tecs_graph_bring_back(&kept->graph);
    tecs_effects_take_back_names();
    tecs_watcher_settle_handlers(true);
    free_state(kept);
}

void tecs_shared_state_drop(tecs_shared_state *kept)
{
    tecs_graph_free_shaders(&kept->graph);
    tecs_watcher_settle_handlers(false);
    free_state(kept);
}
