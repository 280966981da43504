#include <stdio.h>
#include "quarry.h"

int main(void) {
    quarry_free(quarry_call("{\"call\": \"learn\", \"examples\": [{\"text\": \"######\\n#....#\\n#.##.#\\n#....#\\n######\"}]}"));
    char *answer = quarry_call("{\"call\": \"generate\", \"model\": 1, \"width\": 12, \"height\": 8, \"seed\": 1,"
                               " \"rules\": [{\"rule\": \"walk\"}], \"name\": \"level.txt\"}");
    puts(answer);
    quarry_free(answer);
}
