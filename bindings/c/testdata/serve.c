// The driver of the shared cases: it answers each line of its input through the library.
#include <stdio.h>
#include <stdlib.h>
#include "quarry.h"

int main(void) {
    char *line = NULL;
    size_t room = 0;
    while (getline(&line, &room, stdin) > 0) {
        char *answer = quarry_call(line);
        puts(answer);
        quarry_free(answer);
    }
    free(line);
}
