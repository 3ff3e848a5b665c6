/// Loads and stores a field of any number type as a double.
#include "base/reflect.h"

#include <math.h>
#include <string.h>

bool tecs_type_is_number(tecs_type type)
{
    return (type >= TECS_TYPE_INT8 && type <= TECS_TYPE_BOOL) || type == TECS_TYPE_ENTITY;
}

#define LOAD_AS(Type, element) ((double)*(Type *)memcpy(&(Type){0}, element, sizeof(Type)))

double tecs_number_load(tecs_type type, const void *element)
{
    switch (type) {
    case TECS_TYPE_INT8:
        return LOAD_AS(int8_t, element);
    case TECS_TYPE_UINT8:
    case TECS_TYPE_BOOL:
        return LOAD_AS(uint8_t, element);
    case TECS_TYPE_INT16:
        return LOAD_AS(int16_t, element);
    case TECS_TYPE_UINT16:
        return LOAD_AS(uint16_t, element);
    case TECS_TYPE_INT32:
        return LOAD_AS(int32_t, element);
    case TECS_TYPE_UINT32:
    case TECS_TYPE_NAMED:
    case TECS_TYPE_ENUM:
        return LOAD_AS(uint32_t, element);
    case TECS_TYPE_INT64:
        return LOAD_AS(int64_t, element);
    case TECS_TYPE_UINT64:
    case TECS_TYPE_ENTITY:
        return LOAD_AS(uint64_t, element);
    case TECS_TYPE_FLOAT:
        return LOAD_AS(float, element);
    case TECS_TYPE_DOUBLE:
        return LOAD_AS(double, element);
    default:
        return 0;
    }
}

static int64_t clamp_signed(double number, int64_t lowest, int64_t highest)
{
    if (isnan(number)) {
        return 0;
    }
    if (number <= (double)lowest) {
        return lowest;
    }
    return number >= (double)highest ? highest : (int64_t)number;
}

static uint64_t clamp_unsigned(double number, uint64_t highest)
{
    if (isnan(number) || number <= 0) {
        return 0;
    }
    return number >= (double)highest ? highest : (uint64_t)number;
}

#define STORE_AS(Type, element, value) memcpy(element, &(Type){(Type)(value)}, sizeof(Type))

void tecs_number_store(tecs_type type, void *element, double number)
{
    switch (type) {
    case TECS_TYPE_INT8:
        STORE_AS(int8_t, element, clamp_signed(number, INT8_MIN, INT8_MAX));
        break;
    case TECS_TYPE_UINT8:
        STORE_AS(uint8_t, element, clamp_unsigned(number, UINT8_MAX));
        break;
    case TECS_TYPE_BOOL:
        STORE_AS(bool, element, number != 0);
        break;
    case TECS_TYPE_INT16:
        STORE_AS(int16_t, element, clamp_signed(number, INT16_MIN, INT16_MAX));
        break;
    case TECS_TYPE_UINT16:
        STORE_AS(uint16_t, element, clamp_unsigned(number, UINT16_MAX));
        break;
    case TECS_TYPE_INT32:
        STORE_AS(int32_t, element, clamp_signed(number, INT32_MIN, INT32_MAX));
        break;
    case TECS_TYPE_UINT32:
    case TECS_TYPE_NAMED:
    case TECS_TYPE_ENUM:
        STORE_AS(uint32_t, element, clamp_unsigned(number, UINT32_MAX));
        break;
    case TECS_TYPE_INT64:
        STORE_AS(int64_t, element, clamp_signed(number, INT64_MIN, INT64_MAX));
        break;
    case TECS_TYPE_UINT64:
    case TECS_TYPE_ENTITY:
        STORE_AS(uint64_t, element, clamp_unsigned(number, UINT64_MAX));
        break;
    case TECS_TYPE_FLOAT:
        STORE_AS(float, element, number);
        break;
    case TECS_TYPE_DOUBLE:
        STORE_AS(double, element, number);
        break;
    default:
        break;
    }
}
