// The driver of the shared cases: it answers each line of its input through the library.
#include <stdio.h>
#include "quarry.h"

int main(void) {
    static char line[16 << 20]; // Windows has no getline
    while (fgets(line, sizeof line, stdin) != NULL) {
        char *answer = quarry_call(line);
        puts(answer);
        quarry_free(answer);
    }
}
