/// A retained user interface made of entities: flexbox layout, scrolling, focus and widgets.
///
///     tecs_ui_install(world, NULL);
///     tecs_entity root = TECS_SPAWN(world, TECS_DEFAULT(tecs_ui_root));
///     tecs_entity play = tecs_ui_spawn_button(world, &(tecs_ui_button_desc){root, "Play"});
///     tecs_observe(world, &(tecs_observer_desc){play, tecs_ui_event_type(), on_play});
#ifndef TECS_UI_H
#define TECS_UI_H

#include "tecs/ui/events.h"
#include "tecs/ui/layout.h"
#include "tecs/ui/style.h"
#include "tecs/ui/widgets.h"

#endif
