package obj

import (
	"bytes"
	"unicode"
	"unicode/utf8"
)

// scanner walks the text by lines and words.
type scanner struct {
	text      []byte // after this line
	whole     []byte // this line
	rest      []byte // of this line, without its comment or final backslash
	continued bool   // this line ends in a backslash
	line      int
}

// nextLine moves past an LF, a CR or both, and reports whether a line is there.
func (s *scanner) nextLine() bool {
	if len(s.text) == 0 {
		return false
	}
	end := 0
	for end < len(s.text) && s.text[end] != '\n' && s.text[end] != '\r' {
		end++
	}
	s.whole = s.text[:end]
	s.rest, s.continued = bytes.CutSuffix(bytes.TrimSpace(cutComment(s.whole, isOutsideNumber)), []byte(`\`))
	s.text = bytes.TrimPrefix(bytes.TrimPrefix(s.text[end:], []byte("\r")), []byte("\n"))
	s.line++
	return true
}

// cutComment returns a line up to the first # that starts a comment.
func cutComment(line []byte, starts func(before, after []byte) bool) []byte {
	for i, c := range line {
		if c == '#' && starts(line[:i], line[i+1:]) {
			return line[:i]
		}
	}
	return line
}

// isOutsideNumber is false after a decimal mark: Microsoft's C library prints NaN as -1.#IND.
func isOutsideNumber(before, _ []byte) bool {
	return len(before) == 0 || !bytes.ContainsAny(before[len(before)-1:], ".,")
}

// isOutsideName is true between blanks: 3ds Max calls its materials "Material #25".
func isOutsideName(before, after []byte) bool {
	last, _ := utf8.DecodeLastRune(before)
	next, _ := utf8.DecodeRune(after)
	return unicode.IsSpace(last) && (len(after) == 0 || unicode.IsSpace(next))
}

// name returns all of the line after its keyword, which may be several words.
func (s *scanner) name() string {
	line := scanner{rest: cutComment(s.whole, isOutsideName)}
	line.word()
	return string(bytes.TrimSpace(line.rest))
}

// word takes the line's next word, which is empty at its end.
func (s *scanner) word() []byte {
	start := s.span(0, true)
	end := s.span(start, false)
	word := s.rest[start:end]
	s.rest = s.rest[end:]
	return word
}

// span returns where a run of blanks, or of other characters, ends.
// A byte-order mark is a blank, since joining files leaves one in the middle.
func (s *scanner) span(from int, blank bool) int {
	for from < len(s.rest) {
		r, size := utf8.DecodeRune(s.rest[from:])
		if (unicode.IsSpace(r) || r == '\uFEFF') != blank {
			break
		}
		from += size
	}
	return from
}

// argument is like word, but follows a final backslash to the next line.
func (s *scanner) argument() []byte {
	for {
		if word := s.word(); len(word) > 0 || !s.continued || !s.nextLine() {
			return word
		}
	}
}

func countLines(text []byte) int {
	return 1 + bytes.Count(text, []byte("\n")) + bytes.Count(text, []byte("\r")) - bytes.Count(text, []byte("\r\n"))
}
