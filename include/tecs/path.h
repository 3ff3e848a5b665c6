/// Room for a path.
#ifndef TECS_PATH_H
#define TECS_PATH_H

#define TECS_PATH_CAPACITY 4096

typedef struct tecs_path {
    char text[TECS_PATH_CAPACITY];
} tecs_path;

#endif
