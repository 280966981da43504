/* Quarry: learn tile maps, generate new ones, prove them playable, and chase on them. */
#ifndef QUARRY_H
#define QUARRY_H

#ifdef __cplusplus
extern "C" {
#endif

/*
 * Answers one request. Both are JSON in UTF-8, ended by a zero byte; the manual's page on the
 * protocol lists the calls. The answer is never NULL: a bad request, even NULL, gets an answer
 * with an "error". Give each answer to quarry_free once.
 *
 * Any thread may call this at any time. Handles belong to the process. To stop a long call, send
 * {"call": "cancel", "target": ID} from another thread.
 */
char *quarry_call(const char *request);

/* Frees an answer. NULL is allowed. */
void quarry_free(char *answer);

#ifdef __cplusplus
}
#endif

#endif
