/// Finds room for images among the atlas's tiles and copies them there.
#include "gfx2d/atlas.h"

#include "base/compiler.h"
#include "gfx2d/image.h"
#include "gfx2d/layout.h"

enum {
    TILE_SIDE = 1 << TECS_TILE_BITS,
    TILES_PER_ROW = 1 << TECS_PAGE_TILE_BITS,
    TILES_PER_PAGE = TILES_PER_ROW * TILES_PER_ROW,
    /// The array layers that every Vulkan device allows.
    MOST_PAGES = 256,
    MOST_TILES = MOST_PAGES * TILES_PER_PAGE,
    /// Tile 0 holds the white texel of missing images.
    RESERVED_TILES = 1,
};

typedef struct table_entry {
    uint32_t place;
    uint32_t shape;
} table_entry;

static uint32_t tiles_across(uint32_t pixels)
{
    return (pixels + TILE_SIDE - 1) / TILE_SIDE;
}

/// Such an image has a tile before its own, which says where its maps are.
static bool is_mapped(const tecs_image_record *record)
{
    const tecs_material_maps *maps = &record->maps;
    return record->bitmap.rgba != NULL &&
        (maps->normal_map.id != 0 || maps->emission_map.id != 0 || maps->orm_map.id != 0);
}

static uint32_t tiles_of(const tecs_image_record *record)
{
    return tiles_across(record->bitmap.width) * tiles_across(record->bitmap.height) +
        is_mapped(record);
}

static uint32_t first_tile_of(
    const tecs_atlas *atlas, const tecs_image_store *store, uint32_t index)
{
    return atlas->spaces.items[index].first_tile + is_mapped(&store->records.items[index]);
}

/// Each band of tiles is one copy, or more where it runs over the edge of a page.
static tecs_result write_tiles(
    const tecs_atlas *atlas, tecs_staging *staging, const tecs_bitmap *bitmap, uint32_t tile)
{
    size_t pitch = (size_t)bitmap->width * TECS_BITMAP_PIXEL_SIZE;
    for (uint32_t y = 0; y < bitmap->height; y += TILE_SIDE) {
        for (uint32_t x = 0; x < bitmap->width;) {
            uint32_t column = tile % TILES_PER_ROW;
            SDL_GPUTextureRegion region = {
                .texture = atlas->pages.handle,
                .layer = tile / TILES_PER_PAGE,
                .x = column * TILE_SIDE,
                .y = tile % TILES_PER_PAGE / TILES_PER_ROW * TILE_SIDE,
                .w = TECS_MIN(bitmap->width - x, (TILES_PER_ROW - column) * TILE_SIDE),
                .h = TECS_MIN(bitmap->height - y, TILE_SIDE),
                .d = 1,
            };
            const uint8_t *pixels = bitmap->rgba + y * pitch + (size_t)x * TECS_BITMAP_PIXEL_SIZE;
            TECS_TRY(tecs_staging_write_texture(staging, &region, pixels, pitch));
            x += region.w;
            tile += tiles_across(region.w);
        }
    }
    return TECS_OK;
}

static tecs_result write_patches(
    const tecs_atlas *atlas, tecs_staging *staging, const tecs_image_record *record, uint32_t tile)
{
    _Static_assert(TECS_PATCH_ROWS == TILE_SIDE, "a patched band is a band of tiles");
    const tecs_bitmap *whole = &record->bitmap;
    for (uint32_t y = 0; y < whole->height; y += TILE_SIDE) {
        tecs_bitmap band = {whole->width, TECS_MIN(whole->height - y, TILE_SIDE),
            whole->rgba + (size_t)y * whole->width * TECS_BITMAP_PIXEL_SIZE};
        if (record->patches[y / TILE_SIDE] > atlas->version) {
            TECS_TRY(write_tiles(atlas, staging, &band, tile));
        }
        tile += tiles_across(whole->width);
    }
    return TECS_OK;
}

/// Gives every image the tiles it needs, after those in use. False if they do not fit.
static bool find_spaces(tecs_atlas *atlas, const tecs_image_store *store)
{
    for (uint32_t index = 0; index < store->records.count; index++) {
        tecs_atlas_space *space = &atlas->spaces.items[index];
        uint32_t needed = tiles_of(&store->records.items[index]);
        if (needed > space->tile_count) {
            if (needed > atlas->tile_capacity - atlas->tiles_used) {
                return false;
            }
            *space = (tecs_atlas_space){atlas->tiles_used, needed};
            atlas->tiles_used += needed;
        }
    }
    return true;
}

/// Half as much again as is needed, so that starting afresh stays rare.
static tecs_result make_pages(tecs_atlas *atlas, SDL_GPUDevice *device, uint64_t needed)
{
    if (needed > MOST_TILES) {
        return tecs_fail(TECS_ERR_LIMIT,
            "the resident images have more than %u pixels in all; release some",
            (uint32_t)MOST_TILES * TILE_SIDE * TILE_SIDE);
    }
    uint32_t wanted = (uint32_t)TECS_MIN(needed + needed / 2, MOST_TILES);
    uint32_t rows = TECS_MIN((wanted + TILES_PER_ROW - 1) / TILES_PER_ROW, TILES_PER_ROW);
    tecs_gpu_texture_desc desc = {
        .format = SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM,
        .usage = SDL_GPU_TEXTUREUSAGE_SAMPLER,
        .width = TILES_PER_ROW * TILE_SIDE,
        .height = rows * TILE_SIDE,
        .layers = (wanted + TILES_PER_PAGE - 1) / TILES_PER_PAGE,
    };
    TECS_TRY(tecs_gpu_texture_replace(device, &atlas->pages, &desc));
    atlas->tile_capacity = desc.layers * rows * TILES_PER_ROW;
    return TECS_OK;
}

/// Packs the images into new pages, which takes back the tiles of released and outgrown ones.
static tecs_result start_afresh(
    tecs_atlas *atlas, tecs_staging *staging, const tecs_image_store *store)
{
    uint64_t needed = RESERVED_TILES;
    for (uint32_t index = 0; index < store->records.count; index++) {
        needed += tiles_of(&store->records.items[index]);
        atlas->spaces.items[index] = (tecs_atlas_space){0};
    }
    TECS_TRY(make_pages(atlas, staging->device, needed));
    atlas->tiles_used = RESERVED_TILES;
    atlas->version = 0;
    (void)find_spaces(atlas, store);

    uint8_t white[TECS_BITMAP_PIXEL_SIZE] = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX};
    return write_tiles(atlas, staging, &(tecs_bitmap){1, 1, white}, 0);
}

static table_entry entry_of(const tecs_image_record *record, uint32_t first_tile)
{
    const tecs_bitmap *bitmap = &record->bitmap;
    if (bitmap->rgba == NULL) {
        return (table_entry){0};
    }
    uint32_t wrap = record->address;
    return (table_entry){
        .place = first_tile | (tiles_across(bitmap->width) - 1) << TECS_PLACE_PITCH_SHIFT,
        .shape = (bitmap->width - 1) | (bitmap->height - 1) << TECS_SHAPE_SIDE_BITS |
            wrap << TECS_SHAPE_WRAP_X_SHIFT | wrap << TECS_SHAPE_WRAP_Y_SHIFT |
            (record->filter == TECS_FILTER_LINEAR ? TECS_SHAPE_LINEAR : 0) |
            (is_mapped(record) ? TECS_SHAPE_MAPPED : 0),
    };
}

static tecs_result write_table(
    tecs_atlas *atlas, tecs_staging *staging, const tecs_image_store *store)
{
    atlas->image_count = store->records.count + 1;
    TECS_TRY(tecs_gpu_buffer_reserve(staging->device, &atlas->table,
        SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_READ,
        (atlas->spaces.capacity + (size_t)1) * sizeof(table_entry)));
    table_entry *table =
        tecs_staging_for_buffer(staging, &atlas->table, 0, atlas->image_count * sizeof *table);
    if (table == NULL) {
        return tecs_last_result();
    }
    table[0] = (table_entry){0};
    for (uint32_t index = 0; index < store->records.count; index++) {
        table_entry entry =
            entry_of(&store->records.items[index], first_tile_of(atlas, store, index));
        table[index + 1] = entry;
        if (entry.shape & TECS_SHAPE_MAPPED) {
            atlas->features |= TECS_FEATURE_MAPS;
        }
        if ((entry.shape & ~TECS_SHAPE_MAPPED) >> TECS_SHAPE_WRAP_X_SHIFT != 0) {
            atlas->features |= TECS_FEATURE_FILTERING;
        }
    }
    return TECS_OK;
}

/// Does nothing unless the image or one of its maps has changed.
static tecs_result write_map_places(
    const tecs_atlas *atlas, tecs_staging *staging, const tecs_image_store *store, uint32_t index)
{
    const tecs_image_record *record = &store->records.items[index];
    const tecs_image maps[TECS_MAP_COUNT] = {[TECS_MAP_NORMAL] = record->maps.normal_map,
        [TECS_MAP_EMISSION] = record->maps.emission_map,
        [TECS_MAP_ORM] = record->maps.orm_map};
    uint32_t places[TECS_MAP_COUNT] = {0};
    uint64_t version = record->version;
    for (uint32_t map = 0; map < TECS_MAP_COUNT; map++) {
        if (maps[map].id == 0) {
            continue;
        }
        const tecs_image_record *other = &store->records.items[maps[map].id - 1];
        version = TECS_MAX(version, other->version);
        if (other->bitmap.width == record->bitmap.width &&
            other->bitmap.height == record->bitmap.height) {
            places[map] = first_tile_of(atlas, store, maps[map].id - 1);
        }
    }
    tecs_bitmap texels = {TECS_MAP_COUNT, 1, (uint8_t *)places};
    return version > atlas->version
        ? write_tiles(atlas, staging, &texels, atlas->spaces.items[index].first_tile)
        : TECS_OK;
}

static tecs_result copy_changes(
    tecs_atlas *atlas, tecs_staging *staging, const tecs_image_store *store)
{
    if (!tecs_array_reserve(&atlas->spaces, store->records.count)) {
        return TECS_ERR_MEMORY;
    }
    while (atlas->spaces.count < store->records.count) {
        tecs_array_append(&atlas->spaces, (tecs_atlas_space){0});
    }
    if (!atlas->is_filled || !find_spaces(atlas, store)) {
        TECS_TRY(start_afresh(atlas, staging, store));
    }
    for (uint32_t index = 0; index < store->records.count; index++) {
        const tecs_image_record *record = &store->records.items[index];
        uint32_t tile = first_tile_of(atlas, store, index);
        if (record->version > atlas->version) {
            TECS_TRY(write_tiles(atlas, staging, &record->bitmap, tile));
        } else if (record->patches != NULL) {
            TECS_TRY(write_patches(atlas, staging, record, tile));
        }
        if (is_mapped(record)) {
            TECS_TRY(write_map_places(atlas, staging, store, index));
        }
    }
    return write_table(atlas, staging, store);
}

tecs_result tecs_atlas_update(tecs_atlas *atlas, tecs_staging *staging)
{
    const tecs_image_store *store = tecs_images_lock();
    tecs_result result = TECS_OK;
    if (!atlas->is_filled || atlas->version != store->version) {
        result = copy_changes(atlas, staging, store);
        atlas->version = store->version;
        atlas->is_filled = result == TECS_OK;
    }
    tecs_images_unlock();
    return result;
}

void tecs_atlas_free(SDL_GPUDevice *device, tecs_atlas *atlas)
{
    tecs_gpu_texture_free(device, &atlas->pages);
    tecs_gpu_buffer_free(device, &atlas->table);
    tecs_array_free(&atlas->spaces);
}
