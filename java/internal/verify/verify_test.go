package verify

import (
	"errors"
	"io/fs"
	"strings"
	"testing"

	"github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/jasm"
)

func verifyOne(t *testing.T, hierarchy Hierarchy, major uint16, m jasm.Method) error {
	t.Helper()
	m.MaxStack, m.MaxLocals = 4, 4
	class, err := classfile.Parse(jasm.Class{Name: "T", Major: major, Methods: []jasm.Method{m}}.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	_, err = Class(class, hierarchy)
	return err
}

func wantReason(t *testing.T, err error, code, want string) {
	t.Helper()
	if e, ok := errors.AsType[*Error](err); !ok || !strings.Contains(e.Reason, want) {
		t.Errorf("%s\n\tgives %v, want %q", code, err, want)
	}
}

func TestIllTypedCodeIsRefusedByBothVerifiers(t *testing.T) {
	_, hierarchy := openJDK(t)
	const object, text = "java/lang/Object", "java/lang/String"
	for code, want := range map[string]string{
		"iload_0, areturn":                      "areturn in a method that returns int",
		"aload_1, ireturn":                      "needs int, and finds java.lang.Object",
		"aload_0, arraylength, ireturn":         "aload finds int in local 0",
		"aload_1, arraylength, ireturn":         "needs an array",
		"iload_2, ireturn":                      "finds no value in local 2",
		"iload 9, ireturn":                      "names local 9 of 4",
		"iadd, ireturn":                         "finds the stack empty",
		"lconst_0, lconst_0, iconst_0, ireturn": "grows past its limit",
		"lconst_0, pop, ireturn":                "does not fit the values",
		"lconst_0, iconst_0, swap, ireturn":     "does not fit the values",
		"iconst_0, lconst_0, dup_x1, ireturn":   "does not fit the values",
		"lconst_0, lstore_2, iconst_0, istore_3, lload_2, l2i, ireturn": "finds no value in local 2",
		"iconst_0":               "runs off the end",
		"bytes 167 0 1, ireturn": "where no instruction starts",
		"bytes 254":              "unknown opcode 254",
		"bytes 17 0":             "cut short",
		"ldc 1, ireturn":         "cannot load constant 1",
		"aload_1, athrow":        "needs java.lang.Throwable",
		"iconst_1, newarray 8, iconst_0, iaload, ireturn":                                   "needs an array of int, and finds byte[]",
		"iconst_1, newarray 10, iconst_0, aaload, athrow":                                   "needs an array of reference",
		"iconst_1, newarray 3, arraylength, ireturn":                                        "cannot make 1 dimensions",
		"aload_1, invokevirtual " + text + ".length:()I, ireturn":                           "needs java.lang.String",
		"aload_1, getfield " + text + ".hash:I, ireturn":                                    "needs java.lang.String",
		"new " + object + ", invokevirtual " + object + ".hashCode:()I, ireturn":            "finds the unconstructed object from 0",
		"new " + text + ", invokespecial " + object + ".<init>:()V, iconst_0, ireturn":      "is given to a constructor of java.lang.Object",
		"aload_1, invokespecial " + object + ".<init>:()V, iconst_0, ireturn":               "needs an unconstructed",
		"invokestatic " + text + ".<clinit>:()V, iconst_0, ireturn":                         "cannot call constant",
		"aconst_null, invokespecial " + text + ".length:()I, ireturn":                       "no superclass or direct superinterface",
		"aload_1, invokevirtual " + object + ".clone:()L" + object + ";, iconst_0, ireturn": "protected java.lang.Object.clone",
		"a: iconst_0, b: ireturn, catch a b b " + text:                                      "which is not Throwable",
	} {
		for _, major := range []uint16{49, 52} {
			wantReason(t, verifyOne(t, hierarchy, major, jasm.Method{Name: "f", Descriptor: "(IL" + object + ";)I", Code: code}), code, want)
		}
	}
	constructor := jasm.Method{Name: "<init>", Descriptor: "()V", Instance: true, Code: "return"}
	wantReason(t, verifyOne(t, hierarchy, 52, constructor), "an empty constructor", "without calling super()")
}

func TestInferenceMergesPaths(t *testing.T) {
	_, hierarchy := openJDK(t)
	for code, want := range map[string]string{
		"iload_0, ifeq end, iconst_0, end: return":                               "paths meet with",
		"iload_0, ifeq a, iconst_0, goto end, a: fconst_0, end: return":          "on the stack",
		"loop: iload_0, pop, aconst_null, astore_0, goto loop":                   "finds no value in local 0",
		"a: fconst_0, fstore_0, nop, b: return, h: iload_0, return, catch a b h": "finds no value in local 0",
		"ret 0": "outside any subroutine",
		"jsr s, return, s: astore_1, iconst_0, istore_1, ret 1": "the address that its jsr left",
		"jsr s, return, s: astore_1, aload_1, athrow":           "finds a return address",
		"iload_0, lookupswitch e 2 e 1 e, e: return":            "not in increasing order",
	} {
		wantReason(t, verifyOne(t, hierarchy, 49, jasm.Method{Name: "f", Descriptor: "(I)V", Code: code}), code, want)
	}
}

func TestStackMapsAreChecked(t *testing.T) {
	_, hierarchy := openJDK(t)
	method := jasm.Method{Name: "f", Descriptor: "(I)V", Code: "iload_0, ifeq end, nop, end: return"}
	for frames, want := range map[string]string{
		"\x00\x00":                 "no stack map frame at 5",
		"\x00\x01\x02":             "does not fit the code",
		"\x00\x01\x45\x01":         "the stack has 0 slots",
		"\x00\x01\xfc\x00\x05\x02": "local 1 holds no value",
		"\x00\x01\xf8\x00\x05":     "drops more locals",
		"\x00\x01\x80":             "is reserved",
		"\x00\x02\x05":             "end too early",
		"\x00\x01\xff\x00\x05\x00\x01\x08\x00\x00": "where there is none",
	} {
		method.StackMap = []byte(frames)
		wantReason(t, verifyOne(t, hierarchy, 52, method), method.Code, want)
		if err := verifyOne(t, hierarchy, 50, method); err != nil {
			t.Errorf("version 50 does not fall back on inference: %v", err)
		}
	}
	method.StackMap = []byte("\x00\x01\x05")
	if err := verifyOne(t, hierarchy, 52, method); err != nil {
		t.Error(err)
	}
}

func TestAMissingClassIsNotAVerifyError(t *testing.T) {
	_, hierarchy := openJDK(t)
	err := verifyOne(t, hierarchy, 52, jasm.Method{Name: "f", Descriptor: "(LGone;)V", Code: "aload_0, athrow"})
	if !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}
