// Loaded into Surety and the gits that it starts. It counts their changes to files and the programs
// that they start, and brings about $FAULT at the step numbered $FAULT_AT.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

static _Atomic long *count;
static long at, jump;
static pid_t victim;

__attribute__((constructor)) static void start(void) {
  const char *fault = getenv("FAULT");
  int file = open(getenv("FAULT_COUNTER"), O_RDWR);
  count = mmap(NULL, sizeof *count, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  close(file);
  at = atol(getenv("FAULT_AT"));
  // Surety is started as the leader of a session.
  victim = !strcmp(fault, "KILL") ? getsid(0) : !strcmp(fault, "KILL_GROUP") ? -getsid(0) : 0;
  jump = 400L * 24 * 3600 * (!strcmp(fault, "CLOCK_AHEAD") - !strcmp(fault, "CLOCK_BEHIND"));
}

static void step(void) {
  if (count && ++*count == at && victim) kill(victim, SIGKILL);
}

#define BEFORE(type, name, parameters, arguments) \
  type name parameters {                          \
    step();                                       \
    return REAL(name) arguments;                  \
  }

BEFORE(ssize_t, pwrite, (int file, const void *bytes, size_t size, off_t to), (file, bytes, size, to))
BEFORE(ssize_t, pwrite64, (int file, const void *bytes, size_t size, off64_t to), (file, bytes, size, to))
BEFORE(int, fsync, (int file), (file))
BEFORE(int, rename, (const char *from, const char *to), (from, to))
BEFORE(int, link, (const char *from, const char *to), (from, to))
BEFORE(int, unlink, (const char *path), (path))

ssize_t write(int file, const void *bytes, size_t size) {
  struct stat kind;
  if (fstat(file, &kind) == 0 && S_ISREG(kind.st_mode)) step();
  return REAL(write)(file, bytes, size);
}

int posix_spawn(pid_t *child, const char *path, const posix_spawn_file_actions_t *actions,
                const posix_spawnattr_t *attributes, char *const words[], char *const variables[]) {
  int result = REAL(posix_spawn)(child, path, actions, attributes, words, variables);
  step();
  return result;
}

int clock_gettime(clockid_t clock, struct timespec *time) {
  static __typeof__(&clock_gettime) real;
  if (!real) real = REAL(clock_gettime);
  int result = real(clock, time);
  if (clock == CLOCK_REALTIME && count && *count >= at) time->tv_sec += jump;
  return result;
}
