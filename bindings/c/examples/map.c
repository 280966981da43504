#include <stdio.h>
#include "quarry.h"

static void ask(const char *request) {
    char *answer = quarry_call(request);
    puts(answer);
    quarry_free(answer);
}

int main(void) {
    ask("{\"call\": \"learn\", \"examples\": [{\"text\": \"######\\n#....#\\n#.##.#\\n#....#\\n######\"}]}");
    ask("{\"call\": \"generate\", \"model\": 1, \"width\": 12, \"height\": 8, \"seed\": 1,"
        " \"rules\": [{\"rule\": \"walk\"}], \"name\": \"level.txt\"}");
}
