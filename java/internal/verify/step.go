package verify

import (
	"slices"
	"strings"

	cf "github.com/goblet-jit/goblet/java/classfile"
)

// effects gives the operands and the result of each opcode that only handles primitives.
var effects = [256]string{
	cf.OpNop: ">", cf.OpGoto: ">", cf.OpSipush: ">I", cf.OpLconst0: ">J", cf.OpLconst1: ">J",
	cf.OpFconst0: ">F", cf.OpFconst1: ">F", cf.OpFconst2: ">F", cf.OpDconst0: ">D", cf.OpDconst1: ">D",
	cf.OpIadd: "II>I", cf.OpLadd: "JJ>J", cf.OpFadd: "FF>F", cf.OpDadd: "DD>D",
	cf.OpIsub: "II>I", cf.OpLsub: "JJ>J", cf.OpFsub: "FF>F", cf.OpDsub: "DD>D",
	cf.OpImul: "II>I", cf.OpLmul: "JJ>J", cf.OpFmul: "FF>F", cf.OpDmul: "DD>D",
	cf.OpIdiv: "II>I", cf.OpLdiv: "JJ>J", cf.OpFdiv: "FF>F", cf.OpDdiv: "DD>D",
	cf.OpIrem: "II>I", cf.OpLrem: "JJ>J", cf.OpFrem: "FF>F", cf.OpDrem: "DD>D",
	cf.OpIneg: "I>I", cf.OpLneg: "J>J", cf.OpFneg: "F>F", cf.OpDneg: "D>D",
	cf.OpIshl: "II>I", cf.OpLshl: "JI>J", cf.OpIshr: "II>I", cf.OpLshr: "JI>J", cf.OpIushr: "II>I", cf.OpLushr: "JI>J",
	cf.OpIand: "II>I", cf.OpLand: "JJ>J", cf.OpIor: "II>I", cf.OpLor: "JJ>J", cf.OpIxor: "II>I", cf.OpLxor: "JJ>J",
	cf.OpI2l: "I>J", cf.OpI2f: "I>F", cf.OpI2d: "I>D", cf.OpL2i: "J>I", cf.OpL2f: "J>F", cf.OpL2d: "J>D",
	cf.OpF2i: "F>I", cf.OpF2l: "F>J", cf.OpF2d: "F>D", cf.OpD2i: "D>I", cf.OpD2l: "D>J", cf.OpD2f: "D>F",
	cf.OpI2b: "I>I", cf.OpI2c: "I>I", cf.OpI2s: "I>I",
	cf.OpLcmp: "JJ>I", cf.OpFcmpl: "FF>I", cf.OpFcmpg: "FF>I", cf.OpDcmpl: "DD>I", cf.OpDcmpg: "DD>I",
	cf.OpIfeq: "I>", cf.OpIfne: "I>", cf.OpIflt: "I>", cf.OpIfge: "I>", cf.OpIfgt: "I>", cf.OpIfle: "I>",
	cf.OpIfIcmpeq: "II>", cf.OpIfIcmpne: "II>", cf.OpIfIcmplt: "II>",
	cf.OpIfIcmpge: "II>", cf.OpIfIcmpgt: "II>", cf.OpIfIcmple: "II>",
	cf.OpTableswitch: "I>", cf.OpLookupswitch: "I>",
}

// step applies the current instruction to the frame.
func (c *checker) step() {
	switch op := c.in.Op; {
	case effects[op] != "":
		c.applyEffect(effects[op])
	case cf.OpIload <= op && op <= cf.OpAload:
		c.push(c.readLocal(op.Kind()))
	case cf.OpIstore <= op && op <= cf.OpAstore:
		c.storeLocal(op.Kind())
	case cf.OpIaload <= op && op <= cf.OpSaload:
		c.pop(intType)
		c.push(c.popArray(op.Kind()))
	case cf.OpIastore <= op && op <= cf.OpSastore:
		c.pop(c.ofKind(op.Kind()))
		c.pop(intType)
		c.popArray(op.Kind())
	case cf.OpDup <= op && op <= cf.OpDup2X2:
		c.duplicate(op.Duplicates())
	case cf.OpIreturn <= op && op <= cf.OpReturn:
		c.checkReturn(op.Kind())
	case cf.OpGetstatic <= op && op <= cf.OpPutfield:
		c.accessField()
	case op.IsInvoke():
		c.invoke()
	default:
		c.stepOther()
	}
}

func (c *checker) stepOther() {
	switch in := c.in; in.Op {
	case cf.OpAconstNull:
		c.push(nullType)
	case cf.OpLdc, cf.OpLdc2W:
		c.loadConstant()
	case cf.OpIinc:
		c.readLocal(cf.Int)
	case cf.OpPop:
		c.discard(1)
	case cf.OpPop2:
		c.discard(2)
	case cf.OpSwap:
		if c.wholeValues(1) && c.wholeValues(2) {
			slices.Reverse(c.stack[len(c.stack)-2:])
		}
	case cf.OpIfAcmpeq, cf.OpIfAcmpne:
		c.popReference()
		c.popReference()
	case cf.OpIfnull, cf.OpIfnonnull, cf.OpMonitorenter, cf.OpMonitorexit:
		c.popReference()
	case cf.OpJsr:
		c.push(firstReturnAddress + vtype(in.Next))
	case cf.OpRet:
		// Only inference accepts it, and checks its address.
	case cf.OpNew:
		c.allocate()
	case cf.OpNewarray, cf.OpAnewarray, cf.OpMultianewarray:
		c.allocateArray()
	case cf.OpArraylength:
		if array := c.popAny(); array != nullType && !isArray(c.name(array)) {
			c.mismatch(array, "an array")
		}
		c.push(intType)
	case cf.OpAthrow:
		c.pop(c.named(throwableName))
	case cf.OpCheckcast:
		c.pop(c.named(objectName))
		c.push(c.classAt(in.Index))
	case cf.OpInstanceof:
		c.pop(c.named(objectName))
		c.classAt(in.Index)
		c.push(intType)
	}
}

func (c *checker) applyEffect(effect string) {
	operands, result, _ := strings.Cut(effect, ">")
	for i := len(operands) - 1; i >= 0; i-- {
		c.pop(primitive(cf.Kind(operands[i])))
	}
	if result != "" {
		c.push(primitive(cf.Kind(result[0])))
	}
	if c.in.Op == cf.OpLookupswitch {
		c.checkKeyOrder()
	}
}

func (c *checker) checkKeyOrder() {
	for i := 1; i < c.in.Cases(); i++ {
		previous, _ := c.body.Case(c.in, i-1)
		if key, _ := c.body.Case(c.in, i); key <= previous {
			c.fail("the keys of lookupswitch are not in increasing order")
		}
	}
}

func (c *checker) ofKind(kind cf.Kind) vtype {
	if kind == cf.Reference {
		return c.named(objectName)
	}
	return primitive(kind)
}

func (c *checker) readLocal(kind cf.Kind) vtype {
	found := c.local(int(c.in.Index))
	if kind == cf.Reference && !found.isReference() || kind != cf.Reference && found != primitive(kind) {
		c.fail("%v finds %s in local %d", c.in.Op, c.describe(found), c.in.Index)
	}
	return found
}

func (c *checker) storeLocal(kind cf.Kind) {
	var value vtype
	if kind != cf.Reference {
		value = c.pop(primitive(kind))
	} else if value = c.popAny(); !value.isReference() && !value.isReturnAddress() {
		c.mismatch(value, "a reference")
	}
	c.setLocal(int(c.in.Index), value)
}

// popArray pops an array of the given kind and returns the type of its elements.
func (c *checker) popArray(kind cf.Kind) vtype {
	array := c.popAny()
	name := c.name(array)
	switch {
	case array == nullType && kind == cf.Reference:
		return nullType
	case array == nullType:
	case isArray(name) && (cf.KindOf(name[1:]) == kind || kind == cf.Byte && name == "[Z"):
		if name == "[Z" && c.in.Op == cf.OpBastore {
			c.facts.BooleanStores[Place{c.method, c.in.PC}] = true
		}
		return c.described(name[1:])
	default:
		c.mismatch(array, "an array of "+kind.String())
	}
	return primitive(kind)
}

func (c *checker) checkReturn(kind cf.Kind) {
	result := cf.Result(c.method.Descriptor)
	switch {
	case cf.KindOf(result).OnStack() != kind:
		c.fail("%v in a method that returns %s", c.in.Op, cf.SourceType(result))
	case kind != cf.Void:
		c.pop(c.described(result))
	case c.thisIsRaw:
		c.fail("the constructor returns without calling super() or this()")
	}
}

func (c *checker) classAt(index uint16) vtype {
	name, err := c.class.Pool.ClassName(index)
	if !c.accept(err) {
		name = objectName
	}
	return c.named(name)
}

func (c *checker) loadConstant() {
	t := c.constantType(c.in.Index)
	if t == top || t.isWide() != (c.in.Op == cf.OpLdc2W) {
		c.fail("%v cannot load constant %d", c.in.Op, c.in.Index)
	}
	c.push(t)
}

func (c *checker) constantType(index uint16) vtype {
	pool := &c.class.Pool
	switch tag := pool.Tag(index); {
	case tag == cf.TagString:
		return c.named("java/lang/String")
	case tag == cf.TagClass && c.class.Major >= versionClassConstants:
		return c.named("java/lang/Class")
	case tag == cf.TagMethodHandle:
		return c.named("java/lang/invoke/MethodHandle")
	case tag == cf.TagMethodType:
		return c.named("java/lang/invoke/MethodType")
	case tag == cf.TagDynamic:
		if constant, err := pool.Dynamic(index); c.accept(err) {
			return c.described(constant.Descriptor)
		}
	}
	if kind, _, err := pool.Number(index); err == nil {
		return primitive(kind)
	}
	return top
}

func (c *checker) allocate() {
	raw := firstRaw + vtype(c.in.PC)
	if class := c.classAt(c.in.Index); isArray(c.name(class)) {
		c.fail("new names the array type %s", c.describe(class))
	}
	if slices.Contains(c.stack, raw) {
		c.fail("the last object from this new is still on the stack")
	}
	c.replace(raw, top)
	c.push(raw)
}

func (c *checker) allocateArray() {
	name, dimensions := "["+string(rune(c.in.ElementKind())), 1
	switch c.in.Op {
	case cf.OpAnewarray:
		name = "[" + cf.DescriptorOf(c.name(c.classAt(c.in.Index)))
	case cf.OpMultianewarray:
		name, dimensions = c.name(c.classAt(c.in.Index)), int(c.in.Value)
	}
	if dimensions == 0 || !cf.ValidFieldType(name) || !strings.HasPrefix(name, strings.Repeat("[", dimensions)) {
		c.fail("%v cannot make %d dimensions of %s", c.in.Op, dimensions, name)
		return
	}
	for range dimensions {
		c.pop(intType)
	}
	c.push(c.named(name))
}
