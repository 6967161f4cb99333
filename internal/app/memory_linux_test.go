package app

import (
	"slices"
	"testing"
)

func TestOnlyPristinePagesAreGivenUp(t *testing.T) {
	const smaps = `00400000-00800000 r-xp 00000000 fe:00 12   /bin/purser
Anonymous:             0 kB
Swap:                  0 kB
00800000-00900000 r--p 00400000 fe:00 12   /bin/purser
Anonymous:             4 kB
Swap:                  0 kB
00900000-00a00000 r--p 00500000 fe:00 12   /bin/purser
Anonymous:             0 kB
Swap:                  4 kB
00a00000-00b00000 rw-p 00600000 fe:00 12   /bin/purser
Anonymous:             0 kB
Swap:                  0 kB
00b00000-00c00000 r-xp 00000000 fe:00 13   /usr/bin/purser
Anonymous:             0 kB
Swap:                  0 kB
`
	if got := pristineMappings(smaps, "/bin/purser"); !slices.Equal(got, []mapping{{0x400000, 0x800000}}) {
		t.Errorf("got %x", got)
	}
}

func TestGarbageHasTheSameRoomInLargerHeaps(t *testing.T) {
	for live, want := range map[uint64]int{0: 100, heapRoom: 100, 2 * heapRoom: 50, 100 * heapRoom: leastGrowth} {
		if got := growth(live); got != want {
			t.Errorf("%d live bytes: want GOGC=%d, got %d", live, want, got)
		}
	}
}
