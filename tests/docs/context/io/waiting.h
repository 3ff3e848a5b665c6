static const char path[] = "level2.txt";
static char header[16];
static tecs_buffer map, items;

static tecs_result load_level(tecs_world *world, double dt, void *user);

static tecs_result build_level(tecs_world *world, const tecs_buffer *text)
{
    return text->size > 0 ? TECS_OK : tecs_fail(TECS_ERR_FORMAT, "the level is empty");
}

static tecs_result load_map(void *bytes)
{
    return tecs_files_read("map.txt", NULL, bytes);
}

static tecs_result load_items(void *bytes)
{
    return tecs_files_read("items.txt", NULL, bytes);
}

static tecs_result set_up(tecs_world *world)
{
    tecs_system_desc loading = {.phase = TECS_PHASE_UPDATE, .tick = load_level};
    return tecs_system_add(world, &loading);
}
