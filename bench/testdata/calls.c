// Makes the requests on its input through the library. It prints the microseconds of CPU time that
// they take, but for the first few, whose number is its argument.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include "quarry.h"

int main(int argc, char **argv) {
    int untimed = argc > 1 ? atoi(argv[1]) : 0;
    char *text = NULL;
    size_t room = 0;
    if (getdelim(&text, &room, 0, stdin) < 0) return 1;
    clock_t start = 0;
    for (char *line = strtok(text, "\n"); line; line = strtok(NULL, "\n")) {
        if (untimed-- == 0) start = clock();
        char *answer = quarry_call(line);
        if (strncmp(answer, "{\"id\":null,\"result\"", 19) != 0) {
            fputs(answer, stderr);
            return 1;
        }
        quarry_free(answer);
    }
    printf("%.0f\n", (clock() - start) * 1e6 / CLOCKS_PER_SEC);
}
