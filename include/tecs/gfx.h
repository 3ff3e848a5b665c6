/// Everything that draws. Link `tecs::engine`.
///
/// Y points down, angles are radians, and colours are sRGB values from 0 to 1 that are blended as
/// they are.
#ifndef TECS_GFX_H
#define TECS_GFX_H

#include "tecs/gfx/animation.h"
#include "tecs/gfx/camera.h"
#include "tecs/gfx/camera3d.h"
#include "tecs/gfx/clip.h"
#include "tecs/gfx/draw.h"
#include "tecs/gfx/font.h"
#include "tecs/gfx/image.h"
#include "tecs/gfx/layer.h"
#include "tecs/gfx/lighting.h"
#include "tecs/gfx/material.h"
#include "tecs/gfx/particles.h"
#include "tecs/gfx/passes.h"
#include "tecs/gfx/pose.h"
#include "tecs/gfx/renderer.h"
#include "tecs/gfx/sheet.h"
#include "tecs/gfx/text.h"
#include "tecs/gfx/tiles.h"
#include "tecs/gfx/transform3d.h"
#include "tecs/gfx/types.h"
#include "tecs/gfx/view.h"

#endif
