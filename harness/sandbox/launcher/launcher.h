/* Runs one program under limits and reports, as a line of JSON on descriptor 3, what it used. */
#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define REPORT_FD 3
#define LENGTH(array) (sizeof(array) / sizeof(*(array)))

struct limits {
  long long cpu_ms, wall_ms, memory_kib, output_bytes, stack_kib;
};

struct usage {
  double cpu_ms, wall_ms;
  long long memory_kib, stack_kib;
  int status;
  const char *stopped_for;
};

/* main.c */
_Noreturn void fail(const char *step);

/* watch.c */
double clock_ms(clockid_t clock);
struct usage watch(pid_t child, int signals, const struct limits *limits);

/* scratch.c */
void remove_scratch(const char *path);
