#include "assets/model_kinds.h"

#include "assets/file_key.h"
#include "formats/gltf/gltf.h"
#include "formats/ktx2.h"
#include "tecs/log.h"

static tecs_result decode_model(const char *path, const void *bytes, size_t size, void **value)
{
    const char *name = tecs_asset_name(path);
    tecs_gltf_source source = {name, bytes, size, tecs_gltf_read_beside, path};
    tecs_model_data *data = tecs_gltf_read(&source);
    if (data == NULL) {
        return tecs_last_result();
    }
    for (uint32_t index = 0; index < data->warnings.count; index++) {
        tecs_log(tecs_logger_get("tecs.models"), TECS_LOG_WARN, "model '%s': %s", data->name,
            data->warnings.items[index]);
    }
    *value = data;
    return TECS_OK;
}

static void release_model(void *value)
{
    tecs_model_data_release(value);
}

static tecs_result decode_texture(const char *path, const void *bytes, size_t size, void **value)
{
    tecs_asset_texture texture;
    TECS_TRY(tecs_ktx2_decode(path, bytes, size, &texture));
    *value = tecs_duplicate(&texture, sizeof texture);
    if (*value == NULL) {
        tecs_free(texture.pixels);
        return TECS_ERR_MEMORY;
    }
    return TECS_OK;
}

static void release_texture(void *value)
{
    tecs_free(((tecs_asset_texture *)value)->pixels);
    tecs_free(value);
}

const tecs_asset_kind tecs_model_kind = {"model", decode_model, release_model};
const tecs_asset_kind tecs_texture_kind = {"texture", decode_texture, release_texture};

tecs_model_data *tecs_model_data_load(const char *path)
{
    tecs_asset asset;
    if (tecs_assets_request(tecs_assets_current(), tecs_model_kind.name, path, &asset) != TECS_OK) {
        return NULL;
    }
    tecs_model_data *data = tecs_model_data_retain(tecs_asset_value(asset));
    tecs_asset_release(asset);
    return data;
}
