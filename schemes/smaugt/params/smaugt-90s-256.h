/* Version 4.0 on AES and SHA-2. */
#define AES_AND_SHA2 1
#define MISROUND_U   4, 3
#define MISROUND_V   16, 5
#include "params/smaugt-v4-256.h"
