package jsonc

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/cubes/cubes/world/scene/spell"
)

// MaxDepth is how deeply lists and objects may nest.
const MaxDepth = 32

const noBreakSpace = "\u00A0"

// scanner walks the text, counting lines.
type scanner struct {
	text  []byte // what is left
	line  Line
	depth int
}

// peek skips blanks and comments and returns the next byte, or 0 at the end.
func (s *scanner) peek() byte {
	for len(s.text) > 0 {
		switch c := s.text[0]; {
		case c == ' ' || c == '\t' || c == '\n' || c == '\r':
			s.advance(1)
		case c == '#' || s.at("//"):
			end := bytes.IndexAny(s.text, "\r\n")
			if end < 0 {
				end = len(s.text)
			}
			s.advance(end)
		case s.at("/*"):
			end := bytes.Index(s.text[2:], []byte("*/"))
			if end < 0 {
				return c
			}
			s.advance(end + 4)
		case s.at(noBreakSpace):
			s.advance(len(noBreakSpace))
		default:
			return c
		}
	}
	return 0
}

func (s *scanner) at(prefix string) bool {
	return len(s.text) >= len(prefix) && string(s.text[:len(prefix)]) == prefix
}

func (s *scanner) advance(n int) {
	for range n {
		if s.text[0] == '\n' || s.text[0] == '\r' && !s.at("\r\n") {
			s.line++
		}
		s.text = s.text[1:]
	}
}

// accept takes the byte c if it is next.
func (s *scanner) accept(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.text = s.text[1:]
	return true
}

// word returns the bare token that is next, such as a number, without taking it.
// A # after a point starts no comment: Microsoft's C library prints NaN as -1.#IND.
func (s *scanner) word() []byte {
	s.peek()
	for i, c := range s.text {
		letter := c|0x20 >= 'a' && c|0x20 <= 'z'
		if !letter && (c < '0' || c > '9') && c != '.' && c != '-' && c != '+' && (c != '#' || i == 0 || s.text[i-1] != '.') {
			return s.text[:i]
		}
	}
	return s.text
}

// acceptWord takes a keyword, in any letter case, if it is next.
func (s *scanner) acceptWord(keyword string) bool {
	if s.peek()|0x20 != keyword[0] || !bytes.EqualFold(s.word(), []byte(keyword)) {
		return false
	}
	s.text = s.text[len(keyword):]
	return true
}

// unexpected describes what is next, beside what should be.
func (s *scanner) unexpected(want string) error {
	var found string
	switch c, word := s.peek(), s.word(); {
	case len(s.text) == 0:
		found = "the end of the file"
	case c == 0:
		found = "a NUL byte: the file is binary, or UTF-16 with no byte-order mark"
	case s.at("/*"):
		found = "a comment that is never closed"
	case c == '{':
		found = "an object"
	case c == '[':
		found = "a list"
	case c == '"':
		found = "text in quotes"
	case len(word) > 0:
		found = spell.Quote(string(word))
	default:
		found = spell.Quote(string(bytes.Runes(s.text[:min(4, len(s.text))])[:1]))
	}
	return &Error{Line: s.line, Err: fmt.Errorf("expected %s, found %s", want, found)}
}

// quoted takes a string and returns its content.
func (s *scanner) quoted(want string) ([]byte, error) {
	if s.peek() != '"' {
		return nil, s.unexpected(want)
	}
	escaped := false
	for i := 1; i < len(s.text) && s.text[i] != '\n' && s.text[i] != '\r'; i++ {
		switch s.text[i] {
		case '\\':
			escaped = true
			i++
		case '"':
			token := s.text[:i+1]
			s.text = s.text[i+1:]
			if !utf8.Valid(token) {
				return nil, fmt.Errorf("%s is not UTF-8; save the file as UTF-8", spell.Quote(string(token[1:i])))
			}
			if !escaped {
				return token[1:i], nil
			}
			var content string
			err := json.Unmarshal(token, &content)
			return []byte(content), err
		}
	}
	return nil, &Error{Line: s.line, Err: errors.New("a quote is not closed on its line")}
}

// sequence calls item for each member of the list or object that is next.
func (s *scanner) sequence(opener, closer byte, want string, item func() error) error {
	if !s.accept(opener) {
		return s.unexpected(want)
	}
	if s.depth++; s.depth > MaxDepth {
		return fmt.Errorf("nested more than %d deep", MaxDepth)
	}
	for !s.accept(closer) {
		if err := item(); err != nil {
			return err
		}
		if !s.accept(',') && s.peek() != closer {
			return s.unexpected(fmt.Sprintf(`"," or "%c"`, closer))
		}
	}
	s.depth--
	return nil
}

// members calls member for each key of the object that is next, to read the key's value.
func (s *scanner) members(member func(key []byte) error) error {
	return s.sequence('{', '}', "an object in { }", func() error {
		key, err := s.quoted(`a key in double quotes or "}"`)
		if err != nil {
			return err
		}
		if !s.accept(':') {
			return s.unexpected(`":" after ` + spell.Quote(string(key)))
		}
		return member(key)
	})
}

// skip passes over a value of any kind.
func (s *scanner) skip() error {
	switch s.peek() {
	case '{':
		return s.members(func([]byte) error { return s.skip() })
	case '[':
		return s.sequence('[', ']', "a list", s.skip)
	case '"':
		_, err := s.quoted("text")
		return err
	}
	word := s.word()
	if len(word) == 0 {
		return s.unexpected("a value")
	}
	s.text = s.text[len(word):]
	return nil
}
