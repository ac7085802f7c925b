/* The folder that a program runs in. Only root could mount one of a fixed size, so its size is watched instead. */
#include "launcher.h"
#include <sys/statvfs.h>

#define MOST_DEPTH 32

static char *path;

struct room {
  long long bytes, entries;
};

static DIR *open_folder(int parent, const char *name) {
  int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  return folder < 0 ? NULL : fdopendir(folder);
}

static const char *next_name(DIR *folder) {
  for (struct dirent *entry; (entry = readdir(folder));) {
    if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) return entry->d_name;
  }
  return NULL;
}

void prepare_scratch(void) {
  free(path);
  /* A time of zero shows that nothing was ever made in it. */
  if (!(path = getcwd(NULL, 0)) || utimensat(AT_FDCWD, ".", (struct timespec[2]){{0}}, 0)) fail("scratch folder");
}

/* Another program may fill the disk and be gone again before the harness could look. */
bool is_disk_full(void) {
  struct statvfs disk;
  if (statvfs(".", &disk)) return false;
  if (disk.f_files > 0 && disk.f_ffree == 0) return true;
  return disk.f_blocks > 0 && (geteuid() == 0 ? disk.f_bfree : disk.f_bavail) == 0;
}

static bool take(struct room *room, const struct stat *file) {
  room->bytes -= S_ISREG(file->st_mode) ? file->st_size : 0;
  return room->bytes >= 0 && --room->entries >= 0;
}

/* A folder that cannot be looked into counts as too large. NOLINTNEXTLINE(misc-no-recursion): MOST_DEPTH ends it. */
static bool folder_fits(int parent, const char *name, int depth, struct room *room) {
  DIR *folder = open_folder(parent, name);
  if (!folder) return errno != EACCES;
  bool fits = depth <= MOST_DEPTH;
  struct stat file;
  for (const char *inner; fits && (inner = next_name(folder));) {
    if (fstatat(dirfd(folder), inner, &file, AT_SYMLINK_NOFOLLOW)) fits = errno != EACCES;
    else fits = take(room, &file) && (!S_ISDIR(file.st_mode) || folder_fits(dirfd(folder), inner, depth + 1, room));
  }
  closedir(folder);
  return fits;
}

static bool is_stream(const struct stat *file) {
  struct stat stream;
  for (int descriptor = 0; descriptor <= 2; descriptor++) {
    if (!fstat(descriptor, &stream) && stream.st_dev == file->st_dev && stream.st_ino == file->st_ino) return true;
  }
  return false;
}

/* A deleted file keeps its space for as long as it is open. */
static bool deleted_files_fit(pid_t child, struct room *room) {
  char name[32];
  sprintf(name, "/proc/%d/fd", child);
  DIR *folder = open_folder(AT_FDCWD, name);
  bool fits = true;
  struct stat file;
  for (const char *number; folder && fits && (number = next_name(folder));) {
    bool is_deleted = !fstatat(dirfd(folder), number, &file, 0) && file.st_nlink == 0;
    if (is_deleted && !is_stream(&file)) fits = take(room, &file);
  }
  if (folder) closedir(folder);
  return fits;
}

/* Or for as long as it is mapped, and then its size cannot be seen at all. */
static bool maps_deleted_file(pid_t child) {
  char name[32], line[8192];
  sprintf(name, "/proc/%d/maps", child);
  FILE *maps = fopen(name, "re");
  bool found = false;
  while (maps && !found && fgets(line, sizeof line, maps)) {
    found = strstr(line, path) && strstr(line, " (deleted)");
  }
  if (maps) fclose(maps);
  return found;
}

bool is_scratch_overfull(const pid_t *processes, size_t count, const struct limits *limits) {
  struct stat top;
  if (!stat(".", &top) && top.st_mtime == 0) return false;
  struct room room = {limits->scratch_bytes, limits->scratch_entries};
  bool fits = folder_fits(AT_FDCWD, ".", 0, &room);
  for (size_t i = 0; fits && i < count; i++) fits = deleted_files_fit(processes[i], &room) && !maps_deleted_file(processes[i]);
  return !fits;
}

/* Removes a file or an empty folder. A full folder's subfolders move to the top, so depth needs no recursion. */
static bool remove_step(int top, const char *name) {
  static unsigned moved;
  if (!unlinkat(top, name, 0) || !unlinkat(top, name, AT_REMOVEDIR)) return true;
  if (errno != ENOTEMPTY || fchmodat(top, name, 0700, 0)) return false;
  DIR *folder = open_folder(top, name);
  if (!folder) return false;
  bool progressed = false;
  for (const char *inner; (inner = next_name(folder));) {
    char new_name[48];
    sprintf(new_name, ".removing-%d-%u", getpid(), moved++);
    if (!unlinkat(dirfd(folder), inner, 0)) progressed = true;
    else if (errno == EISDIR && !fchmodat(dirfd(folder), inner, 0700, 0))
      progressed |= !renameat(dirfd(folder), inner, top, new_name);
  }
  closedir(folder);
  return progressed;
}

/* The launcher does this itself, since the harness may have been killed. */
void remove_scratch(void) {
  for (bool progressed = true; progressed && rmdir(path);) {
    DIR *top = open_folder(AT_FDCWD, path);
    if (!top) return;
    progressed = false;
    for (const char *name; (name = next_name(top));) progressed |= remove_step(dirfd(top), name);
    closedir(top);
  }
}
