static void jump(void)
{
}

static tecs_result open_dropped(tecs_world *world, const void *event, void *user)
{
    return TECS_OK;
}
