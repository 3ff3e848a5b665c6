/// The inspector: page.html, with the files that it names set into it by the build.
#ifndef TECS_DEBUG_INSPECTOR_PAGE_H
#define TECS_DEBUG_INSPECTOR_PAGE_H

#include <stddef.h>

extern const unsigned char tecs_inspector_page[];
extern const size_t tecs_inspector_page_size;

#endif
