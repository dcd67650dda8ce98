/* Starts a program as ESP-IDF does. */
#include <unistd.h>

void app_main(void);

/* No one is watching, so the example need not pause. */
int usleep(useconds_t useconds) {
    (void)useconds;
    return 0;
}

int main(void) {
    app_main();
    return 0;
}
