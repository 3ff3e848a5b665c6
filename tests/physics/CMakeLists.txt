tecs_add_test(physics SOURCES physics_test.c LIBRARIES tecs::engine ecs_test_support)
