#include "launcher.h"
#include <linux/capability.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/signalfd.h>

#define LIMIT_COUNT 8
#define COMPLAINT_BYTES 16384

/* Also used by the child until it becomes the program, when the descriptor closes. */
_Noreturn void fail(const char *step) {
  dprintf(REPORT_FD, "{\"error\":\"%s: %s\"}\n", step, strerror(errno));
  _exit(1);
}

static void lower_limit(int resource, rlim_t wanted, bool is_final) {
  struct rlimit limit;
  if (getrlimit(resource, &limit)) fail("getrlimit");
  limit.rlim_cur = MIN(wanted, limit.rlim_max);
  if (is_final) limit.rlim_max = limit.rlim_cur;
  if (setrlimit(resource, &limit)) fail("setrlimit");
}

static void set_limit(int resource, rlim_t wanted) { lower_limit(resource, wanted, true); }

static void set_limits(const struct limits *limits, bool may_fork) {
  set_limit(RLIMIT_CORE, 0);
  /* Solutions often ask for more stack, which counts as memory anyway. A compiler's children are not watched. */
  lower_limit(RLIMIT_STACK, limits->stack_kib * 1024, may_fork);
  /* One byte more than allowed, so that going over shows. */
  set_limit(RLIMIT_FSIZE, MAX(limits->output_bytes, limits->scratch_bytes) + 1);
  /* Only a backstop: watch() stops the program sooner. */
  set_limit(RLIMIT_CPU, limits->cpu_ms / 1000 + 5);
  /* If the machine runs short all the same, the kernel should kill this process first. */
  int score = open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC);
  dprintf(score, "1000");
}

/* Root keeps its user id but none of its powers, and cannot win them back. */
static void drop_privileges(void) {
  struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
  struct __user_cap_data_struct none[2] = {{0}};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || syscall(SYS_capset, &header, none)) fail("capset");
}

static _Noreturn void become(struct run *run, char **readable, char **command, pid_t launcher) {
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  if (setpgid(0, 0)) fail("setpgid");
  if (prctl(PR_SET_PDEATHSIG, SIGKILL) || getppid() != launcher) fail("prctl");
  set_limits(&run->limits, run->may_fork);
  if (!run->is_confined) {
    execvp(command[0], command);
    fail("exec");
  }
  /* The filter lets one exec through: the one that carries this key as a spare argument. */
  uint32_t exec_key;
  if (syscall(SYS_getrandom, &exec_key, sizeof exec_key, 0) < 0) fail("getrandom");
  drop_privileges();
  confine_files(readable, run->writable);
  /* Only the first process is watched, so its children get a limit of their own. */
  if (run->may_fork) set_limit(RLIMIT_DATA, run->limits.memory_kib * 1024);
  set_limit(RLIMIT_NOFILE, MOST_OPEN_FILES);
  run->listener = confine_calls(exec_key, run->may_fork);
  syscall(SYS_execve, command[0], command, environ, (unsigned long)exec_key);
  fail("exec");
}

static int probe(void) {
  struct rlimit stack;
  if (getrlimit(RLIMIT_STACK, &stack)) return 1;
  printf("{\"maxStackKiB\":%llu,\"landlock\":%d}\n", (unsigned long long)stack.rlim_max / 1024, landlock_version());
  return 0;
}

static void report(const struct usage *usage) {
  char ending[64], stop[64] = "";
  if (WIFEXITED(usage->status)) sprintf(ending, "\"exitCode\":%d,\"signal\":null", WEXITSTATUS(usage->status));
  else sprintf(ending, "\"exitCode\":null,\"signal\":%d", WTERMSIG(usage->status));
  if (usage->stopped_for) sprintf(stop, ",\"stoppedFor\":\"%s\"", usage->stopped_for);
  report_refusals();
  if (usage->was_disk_full) dprintf(REPORT_FD, "{\"wasDiskFull\":true}\n");
  if (usage->waited_ms > 0) dprintf(REPORT_FD, "{\"waitedMs\":%.3f}\n", usage->waited_ms);
  dprintf(REPORT_FD, "{\"cpuMs\":%.3f,\"wallMs\":%.3f,\"memoryKiB\":%lld,\"stackKiB\":%lld,%s%s}\n", usage->cpu_ms,
          usage->wall_ms, usage->memory_kib, usage->stack_kib, ending, stop);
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
    if (atoi(entry->d_name) >= REPORT_FD) fcntl(atoi(entry->d_name), F_SETFD, FD_CLOEXEC);
  }
  closedir(open_files);
}

/* While the launcher holds a copy of a pipe, the other end cannot see that the program has closed its own. */
static void release_pipes(void) {
  struct stat stream;
  for (int descriptor = 0; descriptor <= 1; descriptor++) {
    if (!fstat(descriptor, &stream) && S_ISFIFO(stream.st_mode)) dup2(open("/dev/null", O_RDWR | O_CLOEXEC), descriptor);
  }
}

/* launcher MODE LIMIT... WRITABLE [READABLE...] -- PROGRAM [ARGUMENT...], in the scratch folder.
   MODE is unconfined, confined, or compiler: confined, but free to start processes in its own group. */
int main(int count, char **args) {
  if (count == 2 && !strcmp(args[1], "probe")) return probe();
  char **numbers = args + 2, **readable = numbers + LIMIT_COUNT + 1, **separator = readable;
  if (count < LIMIT_COUNT + 5) return 2;
  while (*separator && strcmp(*separator, "--")) separator++;
  if (!*separator) return 2;
  *separator = NULL;

  struct run *run = mmap(NULL, sizeof *run, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (run == MAP_FAILED) fail("mmap");
  run->limits = (struct limits){atoll(numbers[0]), atoll(numbers[1]), atoll(numbers[2]), atoll(numbers[3]),
                                atoll(numbers[4]), atoll(numbers[5]), atoll(numbers[6]), atoll(numbers[7])};
  run->is_confined = strcmp(args[1], "unconfined");
  run->may_fork = !strcmp(args[1], "compiler");
  run->writable = numbers[LIMIT_COUNT];
  run->listener = -1;
  run->signals = catch_signals();
  close_inherited();
  prepare_scratch();
  /* A compiler that fills the disk frees it again at once. This keeps room for it to say what happened. */
  if (run->may_fork) fallocate(2, FALLOC_FL_KEEP_SIZE, 0, COMPLAINT_BYTES);

  /* Descriptors are shared until the exec, which is how the child's seccomp listener gets here. */
  pid_t launcher = getpid(), child = syscall(SYS_clone, CLONE_FILES | CLONE_VFORK | SIGCHLD, 0, 0, 0, 0);
  if (child < 0) fail("fork");
  if (child == 0) become(run, readable, separator + 1, launcher);
  release_pipes();
  struct usage usage = watch(child, run);
  remove_scratch();
  report(&usage);
  return 0;
}
