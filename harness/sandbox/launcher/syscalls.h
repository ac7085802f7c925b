/* The system calls that a confined program may make, and the refusals worth telling its author about. */
#define CALL(name) __NR_##name

/* Harmless whatever their arguments, or covered by Landlock. Any call that is not in this file fails with ENOSYS. */
static const int ALLOWED[] = {
    CALL(read), CALL(readv), CALL(pread64), CALL(preadv), CALL(write), CALL(writev), CALL(pwrite64), CALL(pwritev),
    CALL(openat), CALL(close), CALL(lseek), CALL(dup), CALL(dup3), CALL(pipe2), CALL(eventfd2), CALL(ftruncate),
    CALL(fsync), CALL(fdatasync), CALL(sendfile), CALL(copy_file_range), CALL(fstat), CALL(newfstatat), CALL(statx),
    CALL(statfs), CALL(fstatfs), CALL(faccessat), CALL(fadvise64), CALL(readlinkat), CALL(getdents64), CALL(getcwd), CALL(chdir),
    CALL(fchdir), CALL(mkdirat), CALL(unlinkat), CALL(renameat), CALL(renameat2), CALL(umask),
    CALL(brk), CALL(mmap), CALL(munmap), CALL(mremap), CALL(mprotect), CALL(madvise), CALL(msync), CALL(membarrier),
    CALL(pkey_alloc), CALL(pkey_free), CALL(pkey_mprotect),
    CALL(futex), CALL(set_robust_list), CALL(set_tid_address), CALL(rseq), CALL(sched_yield), CALL(sched_getaffinity),
    CALL(sched_getparam), CALL(sched_getscheduler), CALL(sched_get_priority_max), CALL(sched_get_priority_min),
    CALL(epoll_create1), CALL(epoll_ctl), CALL(epoll_pwait), CALL(ppoll), CALL(pselect6),
    CALL(rt_sigaction), CALL(rt_sigprocmask), CALL(rt_sigreturn), CALL(rt_sigsuspend), CALL(rt_sigtimedwait),
    CALL(sigaltstack), CALL(restart_syscall), CALL(exit), CALL(exit_group), CALL(wait4), CALL(waitid),
    CALL(clock_gettime), CALL(clock_getres), CALL(clock_nanosleep), CALL(nanosleep), CALL(gettimeofday), CALL(times),
    CALL(setitimer), CALL(getitimer), CALL(getrusage), CALL(getrlimit), CALL(getrandom), CALL(getcpu), CALL(sysinfo),
    CALL(uname), CALL(capget), CALL(getpid), CALL(getppid), CALL(gettid), CALL(getuid), CALL(geteuid), CALL(getgid),
    CALL(getegid), CALL(getgroups), CALL(getresuid), CALL(getresgid), CALL(getpriority), CALL(getsockname),
    CALL(getsockopt), CALL(setresuid), CALL(setresgid),
#ifdef __x86_64__
    CALL(open), CALL(creat), CALL(stat), CALL(lstat), CALL(access), CALL(readlink), CALL(getdents), CALL(mkdir),
    CALL(rmdir), CALL(unlink), CALL(rename), CALL(dup2), CALL(pipe), CALL(poll), CALL(select), CALL(epoll_create),
    CALL(epoll_wait), CALL(arch_prctl), CALL(time), CALL(alarm), CALL(pause), CALL(getpgrp),
#endif
};

/* A tree may also talk over the sockets that it has, and link and lock files. */
static const int ALLOWED_IN_TREE[] = {
    CALL(sendmsg), CALL(recvmsg), CALL(sendto), CALL(recvfrom), CALL(sendmmsg), CALL(recvmmsg), CALL(shutdown),
    CALL(setsockopt), CALL(getpeername), CALL(getpgid), CALL(getsid), CALL(symlinkat), CALL(linkat), CALL(flock),
#ifdef __x86_64__
    CALL(symlink), CALL(link),
#endif
};

/* With namespaces, these reach only its own network and its own processes. */
static const int ALLOWED_IN_NAMESPACES[] = {
    CALL(bind), CALL(listen), CALL(accept), CALL(accept4), CALL(connect), CALL(kill), CALL(tkill), CALL(tgkill),
    CALL(setsid), CALL(setpgid),
};

/* Where all but the scratch folder is mounted read-only. */
static const int ALLOWED_IN_SCRATCH[] = {
    CALL(fchmod), CALL(fchmodat), CALL(utimensat), CALL(truncate),
#ifdef __x86_64__
    CALL(chmod), CALL(utime), CALL(utimes),
#endif
};

static const unsigned LOCKING_FCNTLS[] = {F_GETLK, F_SETLK, F_SETLKW};
static const unsigned ALLOWED_FCNTLS[] = {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL};
static const unsigned ALLOWED_IOCTLS[] = {FIONBIO, FIONREAD, FIOCLEX, FIONCLEX};
static const unsigned ALLOWED_PRCTLS[] = {PR_SET_NAME, PR_GET_NAME};

#define MOST_CALLS 12
static const struct {
  const char *act;
  int calls[MOST_CALLS];
} REFUSALS[] = {
#ifdef __x86_64__
#define ON_X86(...) __VA_ARGS__
#else
#define ON_X86(...)
#endif
    {"open a socket", {CALL(socket), CALL(connect), CALL(bind)}},
    {"start a process", {CALL(clone), CALL(execve), CALL(execveat), ON_X86(CALL(fork), CALL(vfork))}},
    {"signal another process", {CALL(kill), CALL(tkill), CALL(tgkill), CALL(rt_sigqueueinfo)}},
    {"trace another process", {CALL(ptrace), CALL(process_vm_readv), CALL(process_vm_writev)}},
    {"change a process's priority", {CALL(setpriority)}},
    {"make a link", {CALL(linkat), CALL(symlinkat), ON_X86(CALL(link), CALL(symlink))}},
    {"change a file's permissions, owner, times or size",
     {CALL(fchmodat), CALL(fchownat), CALL(utimensat), CALL(truncate),
      ON_X86(CALL(chmod), CALL(chown), CALL(lchown), CALL(utime), CALL(utimes))}},
};
