// Preloaded into a process, this fails or kills it at a chosen file operation, SQLite's included.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char kinds[256], place[PATH_MAX];
static int to_skip, error;
static long bad_byte;

// After `skip` operations of these kinds on paths that start with `prefix`, each one fails with
// `errno_value`, or kills the process if that is 0. With a `byte`, only reads of that byte fail.
void arm(const char *which, const char *prefix, int skip, int errno_value, long byte) {
  snprintf(kinds, sizeof kinds, "%s", which);
  snprintf(place, sizeof place, "%s", prefix);
  to_skip = skip, error = errno_value, bad_byte = byte;
}

static int fails(const char *kind, const char *path) {
  if (!strstr(kinds, kind) || strncmp(path, place, strlen(place)) || to_skip-- > 0) return 0;
  if (!error) raise(SIGKILL);
  errno = error;
  return 1;
}

static int fails_on(const char *kind, int descriptor) {
  char link[64], path[PATH_MAX] = "";
  snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
  return readlink(link, path, sizeof path - 1) > 0 && fails(kind, path);
}

static int fails_to_read(int descriptor, long from, size_t size) {
  int covers = bad_byte < 0 || (from <= bad_byte && bad_byte < from + (long)size);
  return covers && fails_on("read", descriptor);
}

static int fails_to_flush(int descriptor) {
  struct stat status;
  fstat(descriptor, &status);
  return fails_on(S_ISDIR(status.st_mode) ? "flush-folder" : "flush-file", descriptor);
}

#define REAL(name) ((long (*)())dlsym(RTLD_NEXT, #name))
#define WRAP(type, name, parameters, failing, ...) \
  type name parameters { return (failing) ? -1 : (type)REAL(name)(__VA_ARGS__); }

WRAP(ssize_t, read, (int d, void *b, size_t n), fails_to_read(d, lseek(d, 0, SEEK_CUR), n), d, b, n)
WRAP(ssize_t, pread64, (int d, void *b, size_t n, off64_t at), fails_to_read(d, at, n), d, b, n, at)
WRAP(ssize_t, write, (int d, const void *b, size_t n), fails_on("write", d), d, b, n)
WRAP(ssize_t, pwrite64, (int d, const void *b, size_t n, off64_t at), fails_on("write", d), d, b, n,
     at)
WRAP(ssize_t, sendfile64, (int to, int from, off64_t *at, size_t n),
     fails_on("write", to) || fails_to_read(from, 0, n), to, from, at, n)
WRAP(int, ftruncate64, (int d, off64_t size), fails_on("name", d), d, size)
WRAP(int, mkdir, (const char *path, mode_t mode), fails("write", path), path, mode)
WRAP(int, rmdir, (const char *path), fails("name", path), path)
WRAP(int, unlink, (const char *path), fails("name", path), path)
WRAP(int, unlinkat, (int d, const char *path, int flags), fails_on("name", d), d, path, flags)
WRAP(int, rename, (const char *from, const char *to), fails("name", to), from, to)
WRAP(int, flock, (int d, int how), fails_on("lock", d), d, how)

// A killed process loses nothing that it has written, so no test has to wait for the disk.
int fsync(int descriptor) { return -fails_to_flush(descriptor); }
int fdatasync(int descriptor) { return -fails_to_flush(descriptor); }

int open64(const char *path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  int mode = va_arg(rest, int);
  va_end(rest);
  return fails("open", path) ? -1 : (int)REAL(open64)(path, flags, mode);
}

int fcntl64(int descriptor, int command, ...) {
  va_list rest;
  va_start(rest, command);
  void *argument = va_arg(rest, void *);
  va_end(rest);
  if ((command == F_SETLK || command == F_GETLK) && fails_on("lock", descriptor)) return -1;
  return (int)REAL(fcntl64)(descriptor, command, argument);
}
