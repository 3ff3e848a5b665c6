target_sources(tecs_engine PRIVATE
    camera.c
    pose.c
    scene.c
)
