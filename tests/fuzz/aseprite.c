/// Reads an Aseprite export.
#include "formats/aseprite.h"
#include "fuzz/target.h"

bool fuzz_read(const uint8_t *bytes, size_t size)
{
    tecs_aseprite *exported = tecs_aseprite_read((const char *)bytes, size, "fuzzed.json");
    bool is_read = exported != NULL;
    tecs_aseprite_free(exported);
    return is_read;
}
