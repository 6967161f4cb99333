package app

import (
	"fmt"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

// unmapProgram gives up the program's own pages, and those still in use come back from the page cache. Starting
// touches every library in the binary, the sandbox's etcd among them, and most are never run again.
func unmapProgram() {
	program, err := os.Executable()
	if err != nil {
		return
	}
	smaps, err := os.ReadFile("/proc/self/smaps")
	if err != nil {
		return
	}
	for _, m := range pristineMappings(string(smaps), program) {
		_, _, _ = unix.Syscall(unix.SYS_MADVISE, m.start, m.end-m.start, unix.MADV_DONTNEED) // A refusal only costs memory.
	}
}

type mapping struct{ start, end uintptr }

// pristineMappings returns the read-only mappings of a file that are as the file has them. One that the loader has
// relocated has anonymous pages, whose content would be lost.
func pristineMappings(smaps, file string) (found []mapping) {
	var current mapping
	candidate := false
	for line := range strings.Lines(smaps) {
		var next mapping
		var rights string
		if _, err := fmt.Sscanf(line, "%x-%x %s", &next.start, &next.end, &rights); err == nil {
			current, candidate = next, !strings.Contains(rights, "w") && strings.HasSuffix(line, " "+file+"\n")
		} else if fields := strings.Fields(line); len(fields) > 1 && (fields[0] == "Anonymous:" || fields[0] == "Swap:") {
			candidate = candidate && fields[1] == "0"
			if candidate && fields[0] == "Swap:" {
				found = append(found, current)
			}
		}
	}
	return found
}
