static tecs_entity entity;

static tecs_result set_up(tecs_world *world)
{
    entity = TECS_SPAWN(world, TECS_DEFAULT(tecs_size2d));
    return TECS_OK;
}
