static tecs_entity hero;

static tecs_result set_up(tecs_world *world)
{
    hero = TECS_SPAWN(world, TECS_DEFAULT(tecs_transform2d));
    return TECS_OK;
}
