/// What `tecs view` needs of each kind of file that it opens.
#ifndef TECS_CLI_VIEW_H
#define TECS_CLI_VIEW_H

#include "tecs/app.h"

typedef struct tecs_viewing {
    const char *path; ///< From the asset root.
    /// It is drawn whole at 1:1 over a transparent background, as for an export.
    bool is_exact;
    tecs_extent size;   ///< For that. `open` sets it, or leaves it zeroed if it has none.
    tecs_bounds bounds; ///< Of flat content.
    tecs_point grabbed; ///< The point of it that the mouse holds.
    const tecs_meshes_options *meshes; ///< For solid content. `open` sets it.
    uint32_t handle;                   ///< The viewer's own.
} tecs_viewing;

typedef struct tecs_viewer {
    const char *kind;
    const char *extensions; ///< In lower case, with a space after each.
    /// Loads the file, before there is a window.
    tecs_result (*open)(tecs_viewing *viewing);
    /// Spawns the content and a camera.
    tecs_result (*show)(tecs_app *app, tecs_viewing *viewing);
    void (*close)(tecs_viewing *viewing); ///< Optional.
} tecs_viewer;

extern const tecs_viewer tecs_map_viewer;
extern const tecs_viewer tecs_sheet_viewer;
extern const tecs_viewer tecs_model_viewer;

/// -1, 0 or 1, by which of two keys are down.
float tecs_viewing_axis(const tecs_input *input, tecs_key less, tecs_key more);

/// Sets the bounds of flat content, and with them its size.
void tecs_viewing_set_bounds(tecs_viewing *viewing, tecs_bounds bounds);

/// Spawns a 2D camera that frames the bounds, and that the mouse and the keys move.
tecs_result tecs_viewing_add_camera2d(tecs_app *app, tecs_viewing *viewing);

#endif
