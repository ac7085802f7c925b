/* What a test runner and all that it started have used, together. The launcher adopts those whose parents have gone. */
#include "launcher.h"

/* Its own time, and that of the children that it has waited for. */
static double cpu_ms_of(pid_t process) {
  char path[32], text[1024];
  sprintf(path, "/proc/%d/stat", process);
  char *rest = read_text(path, text, sizeof text) ? strrchr(text, ')') : NULL;
  double ticks = 0;
  /* After the name, these are the 12th to 15th fields. */
  for (int field = 1; field <= 15 && rest && (rest = strchr(rest + 1, ' ')); field++) {
    if (field >= 12) ticks += strtod(rest, NULL);
  }
  return ticks * 1e3 / (double)sysconf(_SC_CLK_TCK);
}

static void add_process(struct tree *tree, pid_t process) {
  char status[8192];
  read_status(process, status, sizeof status);
  /* The pages of a program's own file are shared among its copies, and so are left out. */
  tree->memory_kib += field_in(status, "\nRssAnon:") + field_in(status, "\nRssShmem:") + field_in(status, "\nVmSwap:") +
                      field_in(status, "\nVmPTE:");
  tree->threads += MAX(1, field_in(status, "\nThreads:"));
  tree->cpu_ms += cpu_ms_of(process);
  tree->processes[tree->count++] = process;
}

static void add_children(struct tree *tree, pid_t parent) {
  DIR *threads = open_threads(parent);
  for (pid_t thread; (thread = next_thread(threads));) {
    char path[64], text[8 * MOST_PROCESSES];
    sprintf(path, "/proc/%d/task/%d/children", parent, thread);
    if (!read_text(path, text, sizeof text) && parent == getpid()) fail("list processes, which needs CONFIG_PROC_CHILDREN");
    pid_t child;
    for (char *rest = text; tree->count < MOST_PROCESSES && (child = (pid_t)strtol(rest, &rest, 10));)
      add_process(tree, child);
  }
  if (threads) closedir(threads);
}

void measure_tree(struct tree *tree) {
  *tree = (struct tree){0};
  add_children(tree, getpid());
  for (size_t i = 0; i < tree->count; i++) add_children(tree, tree->processes[i]);
}
