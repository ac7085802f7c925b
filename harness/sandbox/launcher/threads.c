/* What /proc says of a program's threads. Its first may end before the others, and then says nothing. */
#include "launcher.h"

bool read_text(const char *path, char *text, size_t size) {
  int file = open(path, O_RDONLY | O_CLOEXEC);
  ssize_t length = file < 0 ? 0 : read(file, text, size - 1);
  if (file >= 0) close(file);
  text[MAX(0, length)] = 0;
  return length > 0;
}

long long field_in(const char *status, const char *name) {
  const char *line = strstr(status, name);
  return line ? strtoll(line + strlen(name), NULL, 10) : 0;
}

static bool read_thread(pid_t child, pid_t thread, const char *name, char *text, size_t size) {
  char path[64];
  sprintf(path, "/proc/%d/task/%d/%s", child, thread, name);
  return read_text(path, text, size);
}

/* Nothing for a process that has gone. */
DIR *open_threads(pid_t child) {
  char path[32];
  sprintf(path, "/proc/%d/task", child);
  DIR *threads = opendir(path);
  if (!threads && errno != ENOENT && errno != ESRCH) fail("read /proc");
  return threads;
}

pid_t next_thread(DIR *threads) {
  for (struct dirent *entry; threads && (entry = readdir(threads));) {
    pid_t thread = (pid_t)strtol(entry->d_name, NULL, 10);
    if (thread) return thread;
  }
  return 0;
}

static bool is_alive(pid_t child, pid_t thread, char *status, size_t size) {
  return read_thread(child, thread, "status", status, size) && strstr(status, "\nVmRSS:");
}

/* Reads the status of a thread that still has the program's memory, and gives its number; 0 if there is none. */
pid_t read_status(pid_t child, char *status, size_t size) {
  if (is_alive(child, child, status, size)) return child;
  DIR *threads = open_threads(child);
  pid_t thread;
  while ((thread = next_thread(threads)) && !is_alive(child, thread, status, size)) continue;
  if (threads) closedir(threads);
  return thread;
}

/* The longest that any one thread has been ready to run with no core to run on. */
double longest_wait_ms(pid_t child) {
  DIR *threads = open_threads(child);
  double longest_ns = 0;
  char text[96];
  for (pid_t thread; (thread = next_thread(threads));) {
    const char *second = read_thread(child, thread, "schedstat", text, sizeof text) ? strchr(text, ' ') : NULL;
    if (second) longest_ns = MAX(longest_ns, strtod(second, NULL));
  }
  if (threads) closedir(threads);
  return longest_ns / 1e6;
}
