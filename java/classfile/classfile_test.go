package classfile_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/jasm"
)

func sample() []byte {
	return jasm.Class{Name: "p/Sample", Major: 49, Methods: []jasm.Method{{
		Name: "f", Descriptor: "(I[Ljava/lang/String;)J", MaxStack: 2, MaxLocals: 400,
		Code: "a: iconst_m1, bipush -7, istore_3, wide iinc 300 -999, lookupswitch a -5 b, b: goto_w a",
	}}}.Bytes()
}

func Example() {
	class, _ := classfile.Parse(sample())
	method := class.Methods[0]
	fmt.Println(class.Name, class.Release(), slices.Collect(classfile.Parameters(method.Descriptor)), classfile.Result(method.Descriptor))
	code, _ := method.Code()
	for pc := 0; pc < len(code.Bytes); {
		in, _ := code.Decode(pc)
		fmt.Println(pc, in.Op, in.Index, in.Value)
		if in.Op == classfile.OpLookupswitch {
			fmt.Println(code.Case(in, in.Cases()-1))
		}
		pc = int(in.Next)
	}
	// Output:
	// p/Sample 5 [I [Ljava/lang/String;] J
	// 0 sipush 0 -1
	// 1 sipush 0 -7
	// 3 istore 3 0
	// 4 iinc 300 -999
	// 10 lookupswitch 0 0
	// -5 28
	// 28 goto 0 0
}

func TestAFileOfAnyOtherLengthIsDamaged(t *testing.T) {
	whole := sample()
	for size := range len(whole) + 2 {
		_, err := classfile.Parse(append(whole, 0)[:size])
		if _, damaged := errors.AsType[*classfile.FormatError](err); damaged == (size == len(whole)) {
			t.Errorf("%d of %d bytes: %v", size, len(whole), err)
		}
	}
}

func TestDescriptors(t *testing.T) {
	for descriptor, want := range map[string]bool{
		"()V": true, "(La);[[J)La/b;": true, "(" + strings.Repeat("J", 127) + "I)V": true,
		"": false, "V": false, "()": false, "(V)V": false, "()[V": false, "(L;)V": false, "(La//b;)V": false, "(La.b;)V": false,
		"(La)V": false, "()II": false, "I)V": false, "(" + strings.Repeat("J", 128) + ")V": false,
		"()" + strings.Repeat("[", 256) + "I": false,
	} {
		if classfile.ValidMethodType(descriptor) != want {
			t.Errorf("ValidMethodType(%q) is not %v", descriptor, want)
		}
	}
}

func TestModifiedUTF8(t *testing.T) {
	const text = "a\xc0\x80\xc3\xa9\xe2\x82\xac\xed\xa0\xbd\xed\xb8\x80"
	if got, want := classfile.UTF16(text), []uint16{'a', 0, 0xE9, 0x20AC, 0xD83D, 0xDE00}; !slices.Equal(got, want) {
		t.Errorf("got %x, want %x", got, want)
	}
	if got := classfile.GoString(text); got != "a\x00é€😀" {
		t.Errorf("got %q", got)
	}
}
