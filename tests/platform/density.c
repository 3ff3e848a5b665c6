/// Replaces SDL's function for a window's pixel density.
#include "platform/density.h"

#include <SDL3/SDL_video.h>

float pixel_density = 1;

float SDL_GetWindowPixelDensity(SDL_Window *window)
{
    (void)window;
    return pixel_density;
}
