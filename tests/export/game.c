#include <stdio.h>

#include "piece_dealer.h"

static int32_t roll(void *generator, int32_t sides) {
    int64_t *state = (int64_t *)generator;
    *state = *state * 48271 % 2147483647;
    return (int32_t)(*state * sides / 2147483647);
}

int main(void) {
    int64_t state = 2026;
    for (int game = 0; game < 100; game++) {
        piece_dealer dealer;
        piece_dealer_start(&dealer, roll, &state);
        for (int dealt = 0; dealt < 200; dealt++) printf("%s ", piece_name(piece_dealer_next(&dealer)));
        printf("\n");
    }
    return 0;
}
