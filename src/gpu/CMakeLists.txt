include(TecsShaders)
tecs_embed_shaders(tecs_engine)
tecs_embed_shader_sources(tecs_engine)

tecs_add_sources(tecs_engine)
