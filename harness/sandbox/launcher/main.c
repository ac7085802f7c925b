#include "launcher.h"
#include <sys/signalfd.h>

/* Also used by the child until it becomes the program, when the descriptor closes. */
_Noreturn void fail(const char *step) {
  dprintf(REPORT_FD, "{\"error\":\"%s: %s\"}\n", step, strerror(errno));
  _exit(1);
}

static void set_limit(int resource, rlim_t wanted) {
  struct rlimit limit;
  if (getrlimit(resource, &limit)) fail("getrlimit");
  if (wanted < limit.rlim_max) limit.rlim_max = wanted;
  limit.rlim_cur = limit.rlim_max;
  if (setrlimit(resource, &limit)) fail("setrlimit");
}

static _Noreturn void become(char **command, const struct limits *limits, pid_t launcher) {
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  if (setpgid(0, 0)) fail("setpgid");
  set_limit(RLIMIT_CORE, 0);
  set_limit(RLIMIT_STACK, limits->stack_kib * 1024);
  /* One byte more than allowed, so that going over shows. */
  set_limit(RLIMIT_FSIZE, limits->output_bytes + 1);
  /* Only a backstop: watch() stops the program sooner. */
  set_limit(RLIMIT_CPU, limits->cpu_ms / 1000 + 5);
  if (prctl(PR_SET_PDEATHSIG, SIGKILL) || getppid() != launcher) fail("prctl");
  execvp(command[0], command);
  fail("exec");
}

static int probe(void) {
  struct rlimit stack;
  if (getrlimit(RLIMIT_STACK, &stack)) return 1;
  printf("{\"maxStackKiB\":%llu}\n", (unsigned long long)stack.rlim_max / 1024);
  return 0;
}

static void report(const struct usage *usage) {
  char ending[64], stop[64] = "";
  if (WIFEXITED(usage->status)) sprintf(ending, "\"exitCode\":%d,\"signal\":null", WEXITSTATUS(usage->status));
  else sprintf(ending, "\"exitCode\":null,\"signal\":%d", WTERMSIG(usage->status));
  if (usage->stopped_for) sprintf(stop, ",\"stoppedFor\":\"%s\"", usage->stopped_for);
  dprintf(REPORT_FD, "{\"cpuMs\":%.3f,\"wallMs\":%.3f,\"memoryKiB\":%lld,\"stackKiB\":%lld,%s%s}\n", usage->cpu_ms,
          usage->wall_ms, usage->memory_kib, usage->stack_kib, ending, stop);
}

/* launcher CPU_MS WALL_MS MEMORY_KIB OUTPUT_BYTES STACK_KIB -- PROGRAM [ARGUMENT...], in the scratch folder. */
int main(int count, char **args) {
  if (count == 2 && !strcmp(args[1], "probe")) return probe();
  if (count < 8) return 2;
  struct limits limits = {atoll(args[1]), atoll(args[2]), atoll(args[3]), atoll(args[4]), atoll(args[5])};
  char *scratch = getcwd(NULL, 0);
  if (!scratch || fcntl(REPORT_FD, F_SETFD, FD_CLOEXEC)) fail("start");

  sigset_t handled;
  sigemptyset(&handled);
  const int numbers[] = {SIGCHLD, SIGTERM, SIGINT, SIGHUP, SIGPIPE};
  for (size_t i = 0; i < LENGTH(numbers); i++) sigaddset(&handled, numbers[i]);
  sigprocmask(SIG_BLOCK, &handled, NULL);
  int signals = signalfd(-1, &handled, SFD_CLOEXEC);
  if (signals < 0) fail("signalfd");

  pid_t launcher = getpid(), child = fork();
  if (child < 0) fail("fork");
  if (child == 0) become(args + 7, &limits, launcher);
  struct usage usage = watch(child, signals, &limits);
  remove_scratch(scratch);
  report(&usage);
  return 0;
}
