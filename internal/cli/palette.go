package cli

import (
	"cmp"
	"io"
	"os"

	"golang.org/x/term"

	"github.com/purser-dev/purser/internal/inspect"
)

var levelWords = map[inspect.Level]string{
	inspect.Stalled: "stalled", inspect.NotReady: "not ready", inspect.Attention: "attention", inspect.Unknown: "unknown", inspect.OK: "ready",
}

// palette colours text, but only for a terminal.
type palette struct{ terminal, colour bool }

func paletteFor(out io.Writer) palette {
	file, ok := out.(*os.File)
	terminal := ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
	return palette{terminal: terminal, colour: terminal && os.Getenv("NO_COLOR") == ""}
}

// level adds the same number of bytes for every level, and for none, so that a table's columns stay aligned.
func (p palette) level(level inspect.Level, text string) string {
	if !p.colour {
		return text
	}
	codes := map[inspect.Level]string{inspect.Stalled: "31", inspect.NotReady: "31", inspect.Attention: "33", inspect.OK: "32"}
	return "\x1b[" + cmp.Or(codes[level], "39") + "m" + text + "\x1b[0m"
}

// newScreen is what goes between one output and the next.
func (p palette) newScreen(first bool) string {
	switch {
	case p.terminal:
		return "\x1b[H\x1b[2J"
	case first:
		return ""
	}
	return "\n"
}
