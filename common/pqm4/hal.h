/* As much of pqm4's hal.h as implementations use, for messages and timers that they have left in. */
#ifndef PQM4_HAL_H
#define PQM4_HAL_H

#include <stdint.h>
#include <stdlib.h>

void hal_send_str(const char *text); /* goes nowhere */
uint64_t hal_get_time(void);         /* always 0: the harness does the timing */

#endif
