package nodes

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// tokens is what remains of one line of the text form. After a fault it is
// empty, and its methods return zero values.
type tokens struct {
	rest []string
	err  error
}

// tokenize splits at spaces and commas, and around "(", ")", "=" and "->". "#" starts a comment.
func tokenize(line string, buffer []string) tokens {
	separates := func(c rune) bool { return unicode.IsSpace(c) || c == ',' }
	t := tokens{rest: buffer[:0]}
	for {
		line = strings.TrimLeftFunc(line, separates)
		length := 1
		switch {
		case line == "" || line[0] == '#':
			return t
		case line[0] == '"':
			quoted, err := strconv.QuotedPrefix(line)
			if err != nil {
				return tokens{err: errors.New("a quoted string is malformed")}
			}
			length = len(quoted)
		case strings.HasPrefix(line, "->"):
			length = len("->")
		case !strings.Contains("()=", line[:1]):
			ends := "()#="
			if n := len(t.rest); n > 0 && t.rest[n-1] == "=" && n != 2 {
				ends = "()#" // An attribute's value, such as a stamp, may have its own "=".
			}
			if length = strings.IndexFunc(line, func(c rune) bool { return separates(c) || strings.ContainsRune(ends, c) }); length < 0 {
				length = len(line)
			}
		}
		t.rest, line = append(t.rest, line[:length]), line[length:]
	}
}

func (t *tokens) fail(err error) {
	if t.err == nil && err != nil {
		t.err, t.rest = err, nil
	}
}

func (t *tokens) unexpected(want, found string) {
	if found == "" {
		t.fail(fmt.Errorf("expected %s, but the line ends", want))
	}
	t.fail(fmt.Errorf("expected %s, found %.40q", want, found))
}

func (t *tokens) more() bool { return len(t.rest) > 0 }

func (t *tokens) peek(i int) string {
	if i < len(t.rest) {
		return t.rest[i]
	}
	return ""
}

func (t *tokens) next() string {
	token := t.peek(0)
	t.rest = t.rest[min(1, len(t.rest)):]
	return token
}

func (t *tokens) take(token string) bool {
	found := t.peek(0) == token
	if found {
		t.next()
	}
	return found
}

func (t *tokens) expect(token string) {
	if !t.take(token) {
		t.unexpected(strconv.Quote(token), t.peek(0))
	}
}

func (t *tokens) quoted() string {
	token := t.next()
	text, err := strconv.Unquote(token)
	if err != nil {
		t.unexpected("a quoted string", token)
	}
	return text
}

// decimal keeps strconv from reading a leading zero as octal.
func decimal(token string) int {
	if strings.ContainsAny(token, "xX") {
		return 0
	}
	return 10
}

func (t *tokens) signed(token string, bits int) int64 {
	value, err := strconv.ParseInt(token, decimal(token), bits)
	if err != nil {
		t.unexpected(fmt.Sprintf("a signed %d-bit integer", bits), token)
	}
	return value
}

func (t *tokens) unsigned(token string, bits int) uint64 {
	value, err := strconv.ParseUint(token, decimal(token), bits)
	if err != nil {
		t.unexpected(fmt.Sprintf("an unsigned %d-bit integer", bits), token)
	}
	return value
}

// index reads a name such as p3, whose number is below the limit.
func (t *tokens) index(prefix string, limit int) uint32 {
	token := t.next()
	digits, ok := strings.CutPrefix(token, prefix)
	number, err := strconv.ParseUint(digits, 10, 32)
	if !ok || err != nil || int(number) >= limit {
		t.unexpected(fmt.Sprintf("one of %s0 to %s%d", prefix, prefix, limit-1), token)
		return 0
	}
	return uint32(number)
}

func parseType(token string) (Type, bool) {
	lane, count, _ := strings.Cut(token, "x")
	lanes, _ := strconv.Atoi(count)
	for scalar := Bool; scalar <= Ref; scalar++ {
		t := scalar.Vector(lanes)
		if strings.HasPrefix(lane, "mask") && scalar.IsInt() {
			t = t.Mask()
		}
		if t.valid() && t.String() == token {
			return t, true
		}
	}
	return Void, false
}

func (t *tokens) types() (types []Type) {
	for t.expect("("); t.err == nil && !t.take(")"); {
		token := t.next()
		typ, ok := parseType(token)
		if !ok {
			t.unexpected("a type", token)
		}
		types = append(types, typ)
	}
	return types
}

func (t *tokens) signature() Signature {
	params := t.types()
	t.expect("->")
	return Signature{params, t.types()}
}

func (t *tokens) constant(typ Type) uint64 {
	token := t.next()
	nan, isNaN := strings.CutPrefix(token, "nan:")
	switch {
	case typ == Bool:
		value, err := strconv.ParseBool(token)
		if err != nil {
			t.unexpected("true or false", token)
		}
		return boolBits(value)
	case typ.IsFloat() && isNaN:
		return t.unsigned(nan, typ.Width())
	case typ.IsFloat():
		value, err := strconv.ParseFloat(token, typ.Width())
		if err != nil {
			t.unexpected("a number that fits in "+typ.String(), token)
		}
		return typ.FloatBits(value)
	case strings.HasPrefix(token, "-"):
		return typ.Truncate(uint64(t.signed(token, typ.Width())))
	}
	return t.unsigned(token, typ.Width())
}
