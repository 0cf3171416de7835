/* pqm4's AES for public data: by table look-up, so its addresses give away the key and the data. */
#ifndef PQM4_AES_PUBLICINPUTS_H
#define PQM4_AES_PUBLICINPUTS_H

#include "aes.h"

AES_DECLARE(aes128, _publicinputs, 60);
AES_DECLARE(aes192, _publicinputs, 60);
AES_DECLARE(aes256, _publicinputs, 60);

#endif
