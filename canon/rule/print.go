package rule

import (
	"math"
	"strconv"
	"strings"

	"github.com/goblet-jit/goblet/nodes"
)

// String returns the rule's name and equation.
func (r *Rewrite) String() string { return r.Name + ": " + r.Equation() }

// Equation returns the rule in Java's notation, as in "x / c -> x >> log2(c) if nonNegative(x), powerOfTwo(c)".
// A u after an operator makes it unsigned, and W is the width.
func (r *Rewrite) Equation() string {
	var result string
	if r.Procedure != nil {
		result = "{" + r.Procedure.Summary + "}"
	} else {
		result = r.Result.String()
	}
	equation := join(r.Patterns()) + " -> " + result
	if len(r.Conditions) > 0 {
		equation += " if " + join(r.Conditions)
	}
	return equation
}

func join(terms []*Term) string {
	texts := make([]string, len(terms))
	for i, t := range terms {
		texts[i] = t.String()
	}
	return strings.Join(texts, ", ")
}

// String returns the term in the notation of [Rewrite.Equation].
func (t *Term) String() string {
	text, _ := t.text()
	return text
}

// operand returns the term's text, in parentheses if it has an infix operator.
func (t *Term) operand() string {
	text, infix := t.text()
	if infix {
		return "(" + text + ")"
	}
	return text
}

var factNames = [...]string{"lo", "hi", "ulo", "uhi", "ones", "mayOnes", "notNaN"}

func (t *Term) text() (text string, infix bool) {
	if t == nil {
		return "?", false
	}
	switch t.Kind {
	case KindOp:
		return t.opText()
	case KindInt:
		if t.Types == Bools {
			return strconv.FormatBool(t.Value != 0), false
		}
		if value := int64(t.Value); value < 255 {
			return strconv.FormatInt(value, 10), false
		}
		return "0x" + strconv.FormatUint(t.Value, 16), false
	case KindFloat:
		text = strconv.FormatFloat(math.Float64frombits(t.Value), 'g', -1, 64)
		if !strings.ContainsAny(text, ".eIN") {
			text += ".0"
		}
		return text, false
	case KindMinValue:
		return "MIN", false
	case KindWidth:
		if t.Args[0] == nil {
			return "W", false
		}
		return t.call("width"), false
	case KindFact:
		return t.call(factNames[t.Value]), false
	case KindSingle:
		return t.call("single"), false
	case KindAs:
		if t.Types&(t.Types-1) == 0 {
			return t.Args[0].operand() + ":" + firstType(t.Types).String(), false
		}
		return t.Args[0].text()
	case KindLike:
		return t.Args[1].text()
	}
	text = t.Symbol.Name
	for i, arg := range t.Operands() {
		text = strings.ReplaceAll(text, "$"+strconv.Itoa(i+1), arg.String())
	}
	return text, false
}

func (t *Term) call(name string) string { return name + "(" + join(t.Operands()) + ")" }

func (t *Term) opText() (text string, infix bool) {
	x, y := t.Args[0], t.Args[1]
	switch {
	case x == nil:
	case t.Op == nodes.Select:
		return x.operand() + " ? " + y.operand() + " : " + t.Args[2].operand(), true
	case t.Op == nodes.Neg && x.Op == nodes.Neg:
		return "-(" + x.String() + ")", false
	case t.Op == nodes.Neg:
		return "-" + x.operand(), false
	case t.Op == nodes.Not && x.Op == nodes.Eq:
		return x.Args[0].operand() + " != " + x.Args[1].operand(), true
	case t.Op == nodes.Not && x.isBool():
		return "!" + x.operand(), false
	case t.Op == nodes.Not:
		return "~" + x.operand(), false
	}
	name, infix := notation(t.Op)
	if infix {
		return x.operand() + " " + name + " " + y.operand(), true
	}
	return t.call(name), false
}

func (t *Term) isBool() bool {
	if t == nil {
		return false
	}
	switch t = t.Bare(); t.Op {
	case nodes.And, nodes.Or, nodes.Xor, nodes.Not:
		return t.Args[0].isBool()
	}
	sig, _ := signatureOf(t.Op)
	return t.Types == Bools || sig.result == Bools
}

func notation(op nodes.Op) (name string, infix bool) {
	for _, entry := range operators {
		if entry.op == op {
			return entry.text, true
		}
	}
	return op.String(), false
}

var operators = [...]struct {
	op   nodes.Op
	text string
}{
	{nodes.Add, "+"}, {nodes.Sub, "-"}, {nodes.Mul, "*"}, {nodes.Div, "/"}, {nodes.Rem, "%"},
	{nodes.UDiv, "/u"}, {nodes.URem, "%u"}, {nodes.And, "&"}, {nodes.Or, "|"}, {nodes.Xor, "^"},
	{nodes.Shl, "<<"}, {nodes.Shr, ">>"}, {nodes.UShr, ">>>"},
	{nodes.Eq, "=="}, {nodes.Lt, "<"}, {nodes.Le, "<="}, {nodes.Below, "<u"},
}
