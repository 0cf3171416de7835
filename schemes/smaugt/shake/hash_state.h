#ifndef SMAUGT_HASH_STATE_H
#define SMAUGT_HASH_STATE_H

#include "sha3/sha3.h"

typedef sponge hash_state;

#endif
