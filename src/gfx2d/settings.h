/// Putting the process's layers, clip regions and effects back as they were.
#ifndef TECS_GFX2D_SETTINGS_H
#define TECS_GFX2D_SETTINGS_H

#include "tecs/buffer.h"

/// Each fills an empty buffer with what the call after it takes.
tecs_result tecs_layers_save(tecs_buffer *saved);
void tecs_layers_restore(const tecs_buffer *saved);
tecs_result tecs_clips_save(tecs_buffer *saved);
void tecs_clips_restore(const tecs_buffer *saved);

/// Lets a new effect take the name of any that exists now. Their ids stay good.
void tecs_effects_offer_names(void);
/// Forgets the effects that were made since, and gives the names back.
void tecs_effects_take_back_names(void);

#endif
