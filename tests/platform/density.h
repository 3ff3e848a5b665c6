/// Sets the pixel density that SDL reports, since X11 has no windows of a high density.
#ifndef TECS_TESTS_PLATFORM_DENSITY_H
#define TECS_TESTS_PLATFORM_DENSITY_H

extern float pixel_density;

#endif
