/* Makes a million calls from four threads, and prints the peak memory early and at the end. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include "quarry.h"

enum { THREADS = 4, CALLS_IN_ROUND = 5 };

/* Sends a request, and returns the number after some text that its answer must have. */
static long ask(const char *request, const char *wanted) {
    char *answer = quarry_call(request);
    char *found = strstr(answer, wanted);
    if (found == NULL) {
        fprintf(stderr, "%s gives %s\n", request ? request : "NULL", answer);
        exit(1);
    }
    long number = atol(found + strlen(wanted));
    quarry_free(answer);
    return number;
}

static void *work(void *rounds) {
    char request[100];
    for (long i = 0; i < *(long *)rounds; i++) {
        long match = ask("{\"call\": \"match\", \"map\": {\"text\": \"......\"}, \"pursuers\": 1}", "\"match\":");
        snprintf(request, sizeof request, "{\"call\": \"view\", \"match\": %ld}", match);
        ask(request, "\"moves\":");
        snprintf(request, sizeof request, "{\"call\": \"free\", \"handle\": %ld}", match);
        ask(request, "\"held\":");
        ask(request, "has been freed");
        ask(NULL, "\"error\":");
    }
    return NULL;
}

static long peak_after(long calls) {
    long rounds = calls / THREADS / CALLS_IN_ROUND;
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        pthread_create(&threads[i], NULL, work, &rounds);
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
    }
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

int main(void) {
    long early = peak_after(100000);
    long late = peak_after(900000);
    quarry_free(NULL);
    printf("%ld %ld\n", early, late);
}
