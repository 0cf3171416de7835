/* pqm4's sendfn.h. Like hal_send_str, these send nothing. */
#ifndef PQM4_SENDFN_H
#define PQM4_SENDFN_H

#include "hal.h"

#define send_unsigned(label, value)   (hal_send_str(label), (void)(value))
#define send_unsignedll(label, value) send_unsigned(label, value)

#endif
