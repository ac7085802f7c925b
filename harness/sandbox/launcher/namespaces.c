/* What a test runner gets where the kernel lets anyone make namespaces. This runs in the child, which is their first process. */
#include "launcher.h"
#include <net/if.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/socket.h>

/* The kernel's numbers, spelled out because headers lag behind it. */
enum { SET_MOUNT_ATTRIBUTES = 442, READ_ONLY = 1, WITH_ALL_BELOW = 0x8000 };

static bool raise_loopback(void) {
  struct ifreq device = {.ifr_name = "lo", .ifr_flags = IFF_UP | IFF_LOOPBACK | IFF_RUNNING};
  int handle = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
  return handle >= 0 && !ioctl(handle, SIOCSIFFLAGS, &device);
}

static bool set_mount(const char *path, int flags, uint64_t set, uint64_t cleared) {
  uint64_t attributes[4] = {set, cleared};
  return !syscall(SET_MOUNT_ATTRIBUTES, AT_FDCWD, path, flags, attributes, sizeof attributes);
}

/* Landlock does not cover a file's permissions or times. A read-only mount does. */
static bool freeze_all_but(const char *scratch) {
  if (mount(scratch, scratch, NULL, MS_BIND, NULL) || !set_mount("/", WITH_ALL_BELOW, READ_ONLY, 0)) return false;
  if (!set_mount(scratch, 0, 0, READ_ONLY)) fail("mount");
  return true;
}

/* Landlock can grant /proc/self only to a process that exists. So children get a /proc that has nothing else to tell. */
static bool mount_own_proc(void) {
  if (mount("proc", "/proc", "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC, NULL)) return false;
  DIR *entries = opendir("/proc");
  bool is_covered = entries != NULL;
  for (struct dirent *entry; is_covered && (entry = readdir(entries));) {
    char path[sizeof "/proc/" + sizeof entry->d_name];
    sprintf(path, "/proc/%s", entry->d_name);
    if (strchr(".1", entry->d_name[0]) || entry->d_type == DT_LNK || is_public_file(path)) continue;
    is_covered = entry->d_type == DT_DIR ? !mount("none", path, "tmpfs", MS_RDONLY, NULL)
                                         : !mount("/dev/null", path, NULL, MS_BIND, NULL);
  }
  if (entries) closedir(entries);
  return is_covered;
}

struct isolation isolate(void) {
  if (!raise_loopback()) return (struct isolation){0};
  char scratch[PATH_MAX];
  if (!getcwd(scratch, sizeof scratch)) fail("scratch folder");
  struct isolation isolation = {.has_namespaces = true, .has_own_proc = mount_own_proc()};
  isolation.is_rest_read_only = freeze_all_but(scratch);
  /* The old working folder lies under the new mount. */
  if (chdir(scratch)) fail("scratch folder");
  return isolation;
}
