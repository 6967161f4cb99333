package plan

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
	"slices"

	"github.com/purser-dev/purser/api/v1beta1"
)

// The keys that the types give their values.
const (
	KeyToken    = "token"
	KeyUsername = "username"
	KeyPassword = "password"
	KeyContent  = "content"
)

// Characters expands a character set. A range has to ascend within the lower-case letters, the capitals or the
// digits; any other hyphen stands for itself.
func Characters(set v1beta1.CharacterSet) []rune {
	text := []rune(set)
	var expanded []rune
	for i := 0; i < len(text); i++ {
		from, to := text[i], text[i]
		if i+2 < len(text) && text[i+1] == '-' && isRange(from, text[i+2]) {
			to, i = text[i+2], i+2
		}
		for r := from; r <= to; r++ {
			expanded = append(expanded, r)
		}
	}
	slices.Sort(expanded)
	return slices.Compact(expanded)
}

func isRange(from, to rune) bool {
	within := func(first, last rune) bool { return first <= from && from < to && to <= last }
	return within('a', 'z') || within('A', 'Z') || within('0', '9')
}

// Random draws length characters from a set that is not empty, each with the same chance.
func Random(random io.Reader, length v1beta1.ValueLength, set v1beta1.CharacterSet) ([]byte, error) {
	characters := Characters(set)
	// Draws beyond the last whole multiple would favour the first characters.
	limit := 1 << 16 / len(characters) * len(characters)
	drawn := make([]rune, 0, length)
	for len(drawn) < int(length) {
		var draw [2]byte
		if _, err := io.ReadFull(random, draw[:]); err != nil {
			return nil, fmt.Errorf("reading randomness: %w", err)
		}
		if n := int(binary.BigEndian.Uint16(draw[:])); n < limit {
			drawn = append(drawn, characters[n%len(characters)])
		}
	}
	return []byte(string(drawn)), nil
}

// generate makes the value of a Token or Basic entry. A username in old is kept.
func generate(random io.Reader, entry v1beta1.SecretEntry, old Data) (Data, error) {
	if entry.Type == v1beta1.SecretToken {
		options := cmp.Or(entry.Token, &v1beta1.TokenOptions{})
		token, err := Random(random, cmp.Or(options.Length, 54), cmp.Or(options.Characters, "bcdfghjklmnpqrstvwxz2456789"))
		return Data{KeyToken: token}, err
	}
	options := cmp.Or(entry.Basic, &v1beta1.BasicOptions{})
	password, err := Random(random, cmp.Or(options.PasswordLength, 16), cmp.Or(options.PasswordCharacters, "A-Za-z0-9"))
	username := old[KeyUsername]
	if err == nil && len(username) == 0 {
		username, err = Random(random, cmp.Or(options.UsernameLength, 8), cmp.Or(options.UsernameCharacters, "a-z"))
	}
	return Data{KeyUsername: username, KeyPassword: password}, err
}
