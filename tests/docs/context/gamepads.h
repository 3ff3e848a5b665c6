static tecs_input *input;

static tecs_result set_up(tecs_world *world)
{
    input = tecs_input_of(world);
    return TECS_OK;
}
