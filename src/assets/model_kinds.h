/// The kinds of asset that 3D content is made from.
#ifndef TECS_ASSETS_MODEL_KINDS_H
#define TECS_ASSETS_MODEL_KINDS_H

#include "tecs/assets.h"

extern const tecs_asset_kind tecs_model_kind;
extern const tecs_asset_kind tecs_texture_kind;

#endif
