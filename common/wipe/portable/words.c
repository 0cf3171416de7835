#include "wipe/wipe.h"

void wipe_words(void *secret, size_t bytes)
{
    ct_wipe(secret, bytes);
}
