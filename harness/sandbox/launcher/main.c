#include "launcher.h"
#include <sys/signalfd.h>

/* Also used by the child until it becomes the program, when the descriptor closes. */
_Noreturn void fail(const char *step) {
  dprintf(REPORT_FD, "{\"error\":\"%s: %s\"}\n", step, strerror(errno));
  _exit(1);
}

static int probe(void) {
  struct rlimit stack;
  if (getrlimit(RLIMIT_STACK, &stack)) return 1;
  printf("{\"maxStackKiB\":%llu,\"landlock\":%d}\n", (unsigned long long)stack.rlim_max / 1024, landlock_version());
  return 0;
}

static int catch_signals(void) {
  sigset_t handled;
  sigemptyset(&handled);
  const int numbers[] = {SIGCHLD, SIGTERM, SIGINT, SIGHUP, SIGPIPE};
  for (size_t i = 0; i < LENGTH(numbers); i++) sigaddset(&handled, numbers[i]);
  sigprocmask(SIG_BLOCK, &handled, NULL);
  int signals = signalfd(-1, &handled, SFD_CLOEXEC);
  if (signals < 0) fail("signalfd");
  return signals;
}

/* A descriptor that the harness inherited from its own parent must not reach the program. */
static void close_inherited(void) {
  DIR *open_files = opendir("/proc/self/fd");
  if (!open_files) fail("read /proc");
  for (struct dirent *entry; (entry = readdir(open_files));) {
    int descriptor = (int)strtol(entry->d_name, NULL, 10);
    if (descriptor > REPORT_FD && descriptor != dirfd(open_files)) close(descriptor);
  }
  closedir(open_files);
  fcntl(REPORT_FD, F_SETFD, FD_CLOEXEC);
}

/* launcher probe | launcher serve FOLDER | launcher ORDER..., in the scratch folder and with the program's streams. */
int main(int count, char **args) {
  if (count == 2 && !strcmp(args[1], "probe")) return probe();
  close_inherited();
  int signals = catch_signals();
  if (count == 3 && !strcmp(args[1], "serve")) return serve(args[2], signals);
  /* The program's variables come with a mark in front, so that one such as LD_PRELOAD does nothing to the launcher. */
  for (char **variable = environ; *variable; variable++) *variable += **variable == '_';
  struct order order = {.environment = environ};
  if (!parse_order(args + 1, &order)) return 2;
  struct usage usage = carry_out(&order, signals);
  char report[MOST_REPORT_BYTES];
  dprintf(REPORT_FD, "{%s}\n", describe(&usage, report));
  return 0;
}
