/// Linked into every program that is built with AddressSanitizer.
///
/// Vulkan drivers and Xlib keep memory in globals. Once such a library is unloaded, the leak check
/// takes that memory for lost. With nothing unloaded, it needs no list of leaks to ignore.
#include <dlfcn.h>

__attribute__((visibility("default"))) int dlclose(void *handle)
{
    (void)handle;
    return 0;
}
