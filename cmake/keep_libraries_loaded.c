/// Linked into every program that is built with AddressSanitizer.
///
/// Vulkan drivers and Xlib keep memory in globals. Once such a library is unloaded, the leak check
/// takes that memory for lost. So nothing is unloaded.
#include <dlfcn.h>

__attribute__((visibility("default"))) int dlclose(void *handle)
{
    (void)handle;
    return 0;
}

/// Lavapipe loses some compiled shader variants as a device closes, such as those of a lit frame.
/// A GPU object that the renderer leaked would be reported by the validation layer.
const char *__lsan_default_suppressions(void);
__attribute__((weak, visibility("default"))) const char *__lsan_default_suppressions(void)
{
    return "leak:libvulkan_lvp.so\nleak:libLLVM\n";
}
