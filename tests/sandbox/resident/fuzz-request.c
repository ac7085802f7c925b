/* A libFuzzer target for the launcher's request parser. .ci/launcher builds and runs it. */
#include "../../../harness/sandbox/launcher/launcher.h"
#include <assert.h>

/* Follows every pointer, so that AddressSanitizer sees one that leads astray. */
static size_t length_of(char **words) {
  size_t length = 0;
  for (; *words; words++) length += strlen(*words) + 1;
  return length;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  char *text = memcpy(malloc(length), bytes, length);
  struct request request;
  if (parse_request(text, length, &request)) {
    const struct order *order = &request.order;
    assert(length_of(order->environment) + length_of(order->readable) + length_of(order->command) < length);
    assert(order->command[0] && strlen(order->writable) < length && !strchr(request.scratch, '/'));
    assert(order->is_confined || (!order->may_fork && memmem(bytes, length, "unconfined", strlen("unconfined"))));
    assert(order->limits.memory_kib * 1024 >= 0 && order->limits.stack_kib * 1024 >= 0);
  }
  free(request.words);
  free(text);
  return 0;
}
