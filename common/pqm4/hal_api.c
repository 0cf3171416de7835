#include "pqm4/hal.h"

void hal_send_str(const char *text)
{
    (void)text;
}

uint64_t hal_get_time(void)
{
    return 0;
}
