static tecs_buffer bytes;
