/* Generates under a hail of signals, whose handler is set after the library has loaded and needs more stack than a goroutine has. */
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>
#include "quarry.h"

static void on_alarm(int number) {
    volatile char room[16000];
    for (size_t i = 0; i < sizeof room; i++) {
        room[i] = (char)number;
    }
}

int main(void) {
    const char *request = "{\"call\": \"generate\", \"model\": 1, \"width\": 12, \"height\": 8, \"rules\": [{\"rule\": \"walk\"}]}";
    quarry_free(quarry_call("{\"call\": \"learn\", \"examples\": [{\"text\": \"######\\n#....#\\n#.##.#\\n#....#\\n######\"}]}"));
    char *expected = quarry_call(request);

    signal(SIGALRM, on_alarm);
    usleep(2000);
    quarry_free(quarry_call(NULL));
    struct itimerval often = {{0, 200}, {0, 200}};
    setitimer(ITIMER_REAL, &often, NULL);
    for (int i = 0; i < 100; i++) {
        char *answer = quarry_call(request);
        if (strcmp(answer, expected) != 0) {
            fprintf(stderr, "got %s\n", answer);
            return 1;
        }
        quarry_free(answer);
    }
}
