version: 1
languages:
  cpp:
    compile: [g++, -O2, -std=c++17, -o, "{out}/program", "{files}"]
  shell:
    name: Shell
    extensions: [.sh]
    compile: [sh, -n, "{files}"]
    run: [sh, "{entry}", "{memory}", "{stack}", "{out}"]
    selfTest: echo ok
    headers: [.inc]
    entryPattern: read
    outOfMemory: out of memory
    locate: [-c, echo /bin/sh]
    readable: [lib]
    routineRefusal: start a process
