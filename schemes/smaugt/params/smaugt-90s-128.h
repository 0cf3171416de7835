/* Version 4.0 on AES and SHA-2. */
#define AES_AND_SHA2 1
#include "params/smaugt-v4-128.h"
