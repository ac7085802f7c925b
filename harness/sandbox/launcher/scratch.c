#include "launcher.h"

static DIR *open_folder(int parent, const char *name) {
  int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  return folder < 0 ? NULL : fdopendir(folder);
}

static const char *next_name(DIR *folder) {
  for (struct dirent *entry; (entry = readdir(folder));) {
    if (strcmp(entry->d_name, ".") && strcmp(entry->d_name, "..")) return entry->d_name;
  }
  return NULL;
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
void remove_scratch(const char *path) {
  for (bool progressed = true; progressed && rmdir(path);) {
    DIR *top = open_folder(AT_FDCWD, path);
    if (!top) return;
    progressed = false;
    for (const char *name; (name = next_name(top));) progressed |= remove_step(dirfd(top), name);
    closedir(top);
  }
}
