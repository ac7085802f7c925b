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
#include <sys/param.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define REPORT_FD 3
#define MOST_OPEN_FILES 512
/* On a busy machine, a program gets up to this many times its limit on the clock. */
#define MOST_PATIENCE 10
#define LENGTH(array) (sizeof(array) / sizeof(*(array)))

struct limits {
  long long cpu_ms, wall_ms, memory_kib, output_bytes, stack_kib, scratch_bytes, scratch_entries, threads;
};

/* Shared with the child until it becomes the program. */
struct run {
  struct limits limits;
  bool is_confined, may_fork;
  const char *writable;
  int signals, listener;
};

struct usage {
  double cpu_ms, wall_ms, waited_ms;
  bool was_disk_full;
  long long memory_kib, stack_kib;
  int status;
  const char *stopped_for;
};

/* main.c */
_Noreturn void fail(const char *step);

/* watch.c */
struct usage watch(pid_t child, const struct run *run);

/* threads.c */
pid_t read_status(pid_t child, char *status, size_t size);
double longest_wait_ms(pid_t child);

/* scratch.c */
bool is_disk_full(void);
void prepare_scratch(void);
bool is_scratch_overfull(pid_t child, const struct limits *limits);
void remove_scratch(void);

/* landlock.c */
int landlock_version(void);
void confine_files(char **readable, const char *writable);

/* seccomp.c */
int confine_calls(uint32_t exec_key, bool may_fork);
void refuse_next_call(int listener);
void report_refusals(void);
