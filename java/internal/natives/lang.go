package natives

import (
	"math"

	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/heap"
	"github.com/goblet-jit/goblet/java/internal/strictmath"
	"github.com/goblet-jit/goblet/java/internal/vm"
)

var objectNatives = table{
	{"getClass", func(s *System, a args) (value, error) { return object(s.Mirror(s.ClassOf(a.Ref(0)))) }},
	{"clone", clone},
	{"notify", requireMonitor},
	{"notifyAll", requireMonitor},
	{"wait", wait},
}

func clone(s *System, a args) (value, error) {
	if c := s.ClassOf(a.Ref(0)); !c.IsArray() {
		if cloneable, err := s.Loader.Load("java/lang/Cloneable"); err != nil || !c.IsSubtypeOf(cloneable) {
			return 0, vm.Exception("java/lang/CloneNotSupportedException", "%v", c)
		}
	}
	if err := s.Reserve(s.Heap.SizeOf(a.Ref(0))); err != nil {
		return 0, err
	}
	return value(s.Heap.Clone(a.Ref(0))), nil
}

var stringNatives = table{
	{"intern", func(s *System, a args) (value, error) { return value(s.Intern(a.Ref(0))), nil }},
	{"isBigEndian", nothing},
}

func sameBits(_ *System, a args) (value, error) { return value(a[0]), nil }

var mathNatives = table{
	{"floatToRawIntBits", sameBits},
	{"intBitsToFloat", sameBits},
	{"doubleToRawLongBits", sameBits},
	{"longBitsToDouble", sameBits},
	{"sqrt", func(_ *System, a args) (value, error) { return apply(math.Sqrt, a) }},
	{"sin", func(_ *System, a args) (value, error) { return apply(strictmath.Sin, a) }},
	{"cos", func(_ *System, a args) (value, error) { return apply(strictmath.Cos, a) }},
	{"tan", func(_ *System, a args) (value, error) { return apply(strictmath.Tan, a) }},
	{"asin", func(_ *System, a args) (value, error) { return apply(strictmath.Asin, a) }},
	{"acos", func(_ *System, a args) (value, error) { return apply(strictmath.Acos, a) }},
	{"atan", func(_ *System, a args) (value, error) { return apply(strictmath.Atan, a) }},
	{"sinh", func(_ *System, a args) (value, error) { return apply(strictmath.Sinh, a) }},
	{"cosh", func(_ *System, a args) (value, error) { return apply(strictmath.Cosh, a) }},
	{"tanh", func(_ *System, a args) (value, error) { return apply(strictmath.Tanh, a) }},
	{"log", func(_ *System, a args) (value, error) { return apply(strictmath.Log, a) }},
	{"log1", func(_ *System, a args) (value, error) { return apply(strictmath.Log10, a) }}, // less its 0
	{"log1p", func(_ *System, a args) (value, error) { return apply(strictmath.Log1p, a) }},
	{"expm1", func(_ *System, a args) (value, error) { return apply(strictmath.Expm1, a) }},
	{"atan2", func(_ *System, a args) (value, error) {
		return vm.Double(strictmath.Atan2(a.Double(0), a.Double(1))), nil
	}},
	{"IEEEremainder", func(_ *System, a args) (value, error) {
		return vm.Double(strictmath.Remainder(a.Double(0), a.Double(1))), nil
	}},
}

func apply(f func(float64) float64, a args) (value, error) { return vm.Double(f(a.Double(0))), nil }

var throwableNatives = table{
	{"fillInStackTrace", func(s *System, a args) (value, error) { return value(a[0]), s.FillInStackTrace(a.Ref(0)) }},
	{"getExtendedNPEMessage", nothing},
	{"initStackTraceElements([Ljava/lang/StackTraceElement;Ljava/lang/Throwable;", func(s *System, a args) (value, error) {
		return 0, s.describeFrames(a.Ref(0), s.GetRef(a.Ref(1), "backtrace"))
	}},
	{"initStackTraceElements", func(s *System, a args) (value, error) { return 0, s.describeFrames(a.Ref(0), a.Ref(1)) }},
}

func (s *System) describeFrames(elements, backtrace heap.Ref) error {
	for i, frame := range s.Backtrace(backtrace) {
		element, holder := elements.Refs()[i], frame.Method.Holder
		for field, text := range map[string]string{
			"declaringClass": holder.String(), "methodName": frame.Method.Name, "fileName": frame.File(), "moduleName": s.ModuleOf(holder),
		} {
			if text == "" {
				continue
			}
			literal, err := s.Literal(text)
			if err != nil {
				return err
			}
			s.SetRef(element, field, literal.Object.Get())
		}
		if *s.IntField(element, "lineNumber") = int32(frame.Line); frame.Line == 0 {
			*s.IntField(element, "lineNumber") = -1
		}
	}
	return nil
}

var machineNatives = table{
	{"initialize", nothing},
	{"initializeFromArchive", nothing},
	{"isDumpingClassList", nothing},
	{"isDumpingArchive", nothing},
	{"isSharingEnabled", nothing},
	{"getCDSConfigStatus", nothing},
	{"needsClassInitBarrier", nothing},
	{"isPreviewEnabled", yes},
	// Any seed but 0 makes the order of Set.of and Map.of the same in every run.
	{"getRandomSeedForDumping", func(*System, args) (value, error) { return 0x5eed, nil }},
	{"getNanoTimeAdjustment", nanoTimeAdjustment},
	{"latestUserDefinedLoader", nothing},
	{"getStackAccessControlContext", nothing},
	{"getInheritedAccessControlContext", nothing},
	{"getProtectionDomain", nothing},
	{"ensureMaterializedForStackWalk", nothing},
	{"VMSupportsCS8", yes},
	{"isSupported", nothing},
	{"getCPUFeatures", func(s *System, _ args) (value, error) { return object(s.NewString("")) }},
	{"getMaxLaneCount", func(s *System, a args) (value, error) {
		return vm.Int(s.VectorBytes >> class.Shift(s.Mirrored(a.Ref(0)).Kind)), nil
	}},
	{"getCallerClass", callerClass},
	{"getClassAccessFlags", classFlags},
	{"areNestMates", func(s *System, a args) (value, error) {
		return vm.Bool(s.nestHost(s.Mirrored(a.Ref(0))) == s.nestHost(s.Mirrored(a.Ref(1)))), nil
	}},
	{"hasStaticInitializer", func(s *System, a args) (value, error) {
		file := s.Mirrored(a.Ref(0)).File
		return vm.Bool(file != nil && file.Method("<clinit>", "()V") != nil), nil
	}},
}

// callerClass returns the class that called the innermost method, looking past reflection. A call
// from Go counts as the method's own.
func callerClass(s *System, _ args) (value, error) {
	var caller *class.Class
	for frame := range s.Frames {
		first, holder := caller == nil, frame.Method.Holder
		if caller = holder; !first && holder.Name != "java/lang/reflect/Method" && holder.Package() != "goblet" {
			break
		}
	}
	return object(s.Mirror(caller))
}
