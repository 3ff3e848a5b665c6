/// Reads a KTX2 texture.
#include "formats/ktx2.h"
#include "fuzz/target.h"

bool fuzz_read(const uint8_t *bytes, size_t size)
{
    tecs_asset_texture texture;
    bool is_read = tecs_ktx2_decode("fuzzed.ktx2", bytes, size, &texture) == TECS_OK;
    tecs_free(texture.pixels);
    return is_read;
}
