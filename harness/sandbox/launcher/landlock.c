/* Which files a program may touch. The numbers are the kernel's, spelled out because headers lag behind it. */
#include "launcher.h"

enum { CREATE_RULESET = 444, ADD_RULE = 445, RESTRICT_SELF = 446, ASK_VERSION = 1, PATH_BENEATH = 1 };
enum {
  EXECUTE = 1 << 0, WRITE_FILE = 1 << 1, READ_FILE = 1 << 2, READ_DIR = 1 << 3, REMOVE_DIR = 1 << 4,
  REMOVE_FILE = 1 << 5, MAKE_DIR = 1 << 7, MAKE_REG = 1 << 8, MAKE_SYM = 1 << 12, REFER = 1 << 13, TRUNCATE = 1 << 14,
};
#define FILE_RIGHTS (EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE)
#define WRITING (WRITE_FILE | TRUNCATE)
#define SCRATCH_RIGHTS (READ_FILE | READ_DIR | WRITING | REMOVE_DIR | REMOVE_FILE | MAKE_DIR | MAKE_REG | REFER)

static const char *const PUBLIC_FILES[] = {
    "/dev/zero",       "/dev/random",      "/dev/urandom",      "/etc/ld.so.cache", "/etc/localtime",
    "/proc/cpuinfo",   "/proc/meminfo",    "/proc/stat",        "/proc/uptime",     "/proc/loadavg",
    "/proc/self/stat", "/proc/self/statm", "/proc/self/status", "/proc/self/maps",  "/sys/devices/system/cpu/online",
};

static int ruleset;
static uint64_t handled;

int landlock_version(void) {
  return (int)syscall(CREATE_RULESET, NULL, 0, ASK_VERSION);
}

bool is_public_file(const char *path) {
  size_t at = 0;
  while (at < LENGTH(PUBLIC_FILES) && strcmp(PUBLIC_FILES[at], path) != 0) at++;
  return at < LENGTH(PUBLIC_FILES);
}

static void grant_open(int file, uint64_t rights) {
  struct stat kind;
  if (file < 0 || fstat(file, &kind) || S_ISSOCK(kind.st_mode)) return;
  struct __attribute__((packed)) {
    uint64_t rights;
    int32_t file;
  } rule = {rights & handled & (S_ISDIR(kind.st_mode) ? ~0ULL : FILE_RIGHTS), file};
  /* A file in memory takes no rule, and needs none. */
  if (syscall(ADD_RULE, ruleset, PATH_BENEATH, &rule, 0) && errno != EBADFD) fail("Landlock rule");
}

/* The descriptor stays open in the launcher: /proc would otherwise drop the inode that the rule is tied to. */
static void grant(const char *path, uint64_t rights) {
  grant_open(open(path, O_PATH | O_CLOEXEC), rights);
}

void confine_files(const struct order *order, struct isolation isolation) {
  int version = landlock_version();
  if (version < 1) fail("Landlock");
  int rights_known = version >= 5 ? 16 : version >= 3 ? 15 : version == 2 ? 14 : 13;
  handled = (1ULL << rights_known) - 1;
  ruleset = (int)syscall(CREATE_RULESET, &handled, sizeof handled, 0);
  if (ruleset < 0) fail("Landlock");

  for (size_t i = 0; i < LENGTH(PUBLIC_FILES); i++) grant(PUBLIC_FILES[i], READ_FILE);
  for (char **path = order->readable; *path; path++) grant(*path, EXECUTE | READ_FILE | READ_DIR);
  grant("/dev/null", READ_FILE | WRITING);
  if (isolation.has_own_proc) grant("/proc", READ_FILE | READ_DIR);
  /* A link gives no more right to what it leads to. */
  grant(".", SCRATCH_RIGHTS | (order->is_tree ? EXECUTE | MAKE_SYM : 0));
  grant(order->writable, SCRATCH_RIGHTS);
  /* For opening them again as /dev/stdin, /dev/stdout and /dev/stderr. */
  grant_open(0, READ_FILE);
  grant_open(1, WRITING);
  grant_open(2, WRITING);
  if (syscall(RESTRICT_SELF, ruleset, 0)) fail("Landlock");
}
