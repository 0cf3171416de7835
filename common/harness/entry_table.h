/* What the entry tables of all kinds share. */
#ifndef ENTRY_TABLE_H
#define ENTRY_TABLE_H

#include <stddef.h>
#include <stdint.h>

#include "api.h"

#ifndef API_PREFIX
#define API_PREFIX
#endif
#define PASTE(a, b)  a##b
#define EXPAND(a, b) PASTE(a, b)
#define API(name)    EXPAND(API_PREFIX, name)

typedef void (*any_function)(void);

#endif
