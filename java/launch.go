package java

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/heap"
)

// instanceMainRelease is the first in which main may be an instance method, or take no arguments.
const instanceMainRelease = 25

// Main runs a class's main method as the java command does, shutdown hooks included. An uncaught
// exception goes to Java's handler, which prints it, and gives an *ExitError with the code 1.
func (r *Runtime) Main(ctx context.Context, className string, args []string) error {
	err := r.enter(ctx, func() error { return r.runMain(ctx, className, args) })
	uncaught, isException := errors.AsType[*Exception](err)
	if err != nil && !isException {
		return err
	}
	err = r.enter(ctx, func() (err error) {
		if isException {
			r.vm.PastHeapLimit(func() { _, err = r.launcher(ctx, "uncaught", "(Ljava/lang/Throwable;)V", uncaught.Object) })
		}
		// A program that has added a hook has loaded this class.
		if err == nil && r.vm.Loader.Loaded("Ljava/lang/Shutdown;") != nil {
			_, err = r.launcher(ctx, "shutDown", "()V")
		}
		return err
	})
	if err == nil && isException {
		return &ExitError{Code: 1, Uncaught: uncaught}
	}
	return err
}

func (r *Runtime) runMain(ctx context.Context, className string, args []string) error {
	c, err := r.class(className)
	if err != nil {
		return err
	}
	modern := r.vm.Path.JDK.Release() >= instanceMainRelease
	m, arguments := c.FindMethod("main", "(["+stringType+")V"), []any{args}
	if m == nil && modern {
		m, arguments = c.FindMethod("main", "()V"), nil
	}
	if m == nil || !m.IsStatic() && !modern {
		return usage("%v has no method static void main(String[])", c)
	}
	if err := r.vm.Initialize(ctx, c); err != nil {
		return err
	}
	var receiver *Object
	if !m.IsStatic() {
		if receiver, err = r.NewObject(ctx, className); err != nil {
			return err
		}
	}
	_, err = r.invoke(ctx, m, receiver, arguments)
	return err
}

// CallText is Call for a command line. It parses the arguments for the method's parameters, which
// may be primitives, strings, and arrays of those with commas between their elements, and returns
// the result as String.valueOf or Arrays.toString would.
func (r *Runtime) CallText(ctx context.Context, className, method string, args []string) (text string, void bool, err error) {
	err = r.enter(ctx, func() error {
		c, err := r.class(className)
		if err != nil {
			return err
		}
		m, values, err := chooseForText(c, method, args)
		if err != nil {
			return err
		}
		if err := r.vm.Initialize(ctx, m.Holder); err != nil {
			return err
		}
		bits, err := r.invokeForBits(ctx, m, nil, values)
		if void = m.Result == class.Void; err == nil && !void {
			text, err = r.format(ctx, bits, m.Result)
		}
		return err
	})
	return text, void, err
}

func chooseForText(c *class.Class, method string, args []string) (*class.Method, []any, error) {
	methods, err := overloads(c, method, staticMethod)
	if err != nil {
		return nil, nil, err
	}
	values := make([]any, len(args))
	parseAll := func(parameters []string) (total int) {
		if len(parameters) != len(args) {
			return misfit
		}
		for i, parameter := range parameters {
			if values[i] = parseArgument(args[i], parameter); values[i] == nil {
				return misfit
			}
			// Text is taken as Java would take it in source, if it can be.
			total += strings.IndexByte("ZIJDFSBCL[", parameter[0])
		}
		return total
	}
	m, err := cheapest(methods, strings.Join(args, ", "), parseAll)
	if err == nil {
		parseAll(parametersOf(m))
	}
	return m, values, err
}

// parseArgument returns nil if the text is no value of the type.
func parseArgument(text, descriptor string) any {
	switch descriptor {
	case stringType, "Ljava/lang/CharSequence;":
		return text
	case "[" + stringType:
		return parseList(text, func(s string) (string, error) { return s, nil })
	case "[I":
		return parseList(text, parseInteger[int32])
	case "[J":
		return parseList(text, parseInteger[int64])
	case "[S":
		return parseList(text, parseInteger[int16])
	case "[B":
		return parseList(text, parseInteger[int8])
	case "[D":
		return parseList(text, parseFloat[float64])
	case "[F":
		return parseList(text, parseFloat[float32])
	case "[Z":
		return parseList(text, parseBoolean)
	case "[C":
		return utf16.Encode([]rune(text))
	case "I":
		return valid(parseInteger[int32](text))
	case "J":
		return valid(parseInteger[int64](text))
	case "S":
		return valid(parseInteger[int16](text))
	case "B":
		return valid(parseInteger[int8](text))
	case "D":
		return valid(parseFloat[float64](text))
	case "F":
		return valid(parseFloat[float32](text))
	case "Z":
		return valid(parseBoolean(text))
	case "C":
		if chars := utf16.Encode([]rune(text)); len(chars) == 1 {
			return chars[0]
		}
	}
	return nil
}

func valid[T any](value T, err error) any {
	if err != nil {
		return nil
	}
	return value
}

func parseList[T any](text string, parse func(string) (T, error)) any {
	list := []T{}
	for item := range strings.FieldsFuncSeq(text, func(c rune) bool { return c == ',' }) {
		value, err := parse(item)
		if err != nil {
			return nil
		}
		list = append(list, value)
	}
	return list
}

func parseInteger[T int8 | int16 | int32 | int64](text string) (T, error) {
	base := 10
	if strings.Contains(text, "0x") {
		base = 0
	}
	n, err := strconv.ParseInt(text, base, 64)
	if err == nil && int64(T(n)) != n {
		err = strconv.ErrRange
	}
	return T(n), err
}

func parseFloat[T float32 | float64](text string) (T, error) {
	bits := 64
	if _, single := any(T(0)).(float32); single {
		bits = 32
	}
	x, err := strconv.ParseFloat(text, bits)
	return T(x), err
}

func parseBoolean(text string) (bool, error) {
	if !slices.Contains([]string{"true", "false"}, text) {
		return false, strconv.ErrSyntax
	}
	return text == "true", nil
}

// format prints integers itself, which spares most calls from loading any of the JDK.
func (r *Runtime) format(ctx context.Context, bits uint64, k class.Kind) (string, error) {
	switch {
	case k == class.Char:
		return string(rune(bits)), nil
	case k == class.Boolean:
		return strconv.FormatBool(bits != 0), nil
	case k == class.Long:
		return strconv.FormatInt(int64(bits), 10), nil
	case k.OnStack() == class.Int:
		return strconv.Itoa(int(int32(bits))), nil
	case r.vm.Path.JDK == nil:
		return "", usage("printing a result of type %v takes a JDK", k)
	}
	descriptor := string(rune(k))
	var result *Object
	if k == class.Reference {
		if descriptor = classfile.DescriptorOf("java/lang/Object"); bits == 0 {
			return "null", nil
		}
		result = r.handle(heap.Ref(bits))
		defer result.Release()
	}
	m, err := r.vm.StaticMethod(ctx, "goblet/Launcher", "format", "("+descriptor+")"+stringType)
	if err != nil {
		return "", err
	}
	if result != nil {
		bits = uint64(result.cell.Get())
	}
	text, err := r.vm.Invoke(ctx, m, bits)
	return r.vm.GoString(heap.Ref(text)), err
}
