/// The room and the camera with which `tecs view` shows a model, whose radius they take to be 1.
#ifndef TECS_CLI_VIEW_MODEL_H
#define TECS_CLI_VIEW_MODEL_H

#include "cli/view.h"
#include "tecs/gfx3d/model.h"

/// The lanes that light the room.
tecs_meshes_options tecs_studio_options(void);
/// Adds the floor, and the lamps that shiny surfaces reflect.
tecs_result tecs_studio_set_up(tecs_world *world);

typedef struct tecs_orbit {
    tecs_vector3 subject; ///< The size of what stands at the origin.
    float yaw, pitch;
    float distance; ///< As a share of that which frames the subject.
} tecs_orbit;

void tecs_orbit_reset(tecs_orbit *orbit);
/// Takes the mouse and the keys, and places the camera.
void tecs_orbit_steer(tecs_orbit *orbit, tecs_app *app, float dt);

#endif
