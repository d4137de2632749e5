package classfile

import "fmt"

// An Opcode is the first byte of an instruction.
type Opcode uint8

// The opcodes of JVMS chapter 6, in numeric order.
const (
	OpNop Opcode = iota
	OpAconstNull
	OpIconstM1
	OpIconst0
	OpIconst1
	OpIconst2
	OpIconst3
	OpIconst4
	OpIconst5
	OpLconst0
	OpLconst1
	OpFconst0
	OpFconst1
	OpFconst2
	OpDconst0
	OpDconst1
	OpBipush
	OpSipush
	OpLdc
	OpLdcW
	OpLdc2W
	OpIload
	OpLload
	OpFload
	OpDload
	OpAload
	OpIload0
	OpIload1
	OpIload2
	OpIload3
	OpLload0
	OpLload1
	OpLload2
	OpLload3
	OpFload0
	OpFload1
	OpFload2
	OpFload3
	OpDload0
	OpDload1
	OpDload2
	OpDload3
	OpAload0
	OpAload1
	OpAload2
	OpAload3
	OpIaload
	OpLaload
	OpFaload
	OpDaload
	OpAaload
	OpBaload
	OpCaload
	OpSaload
	OpIstore
	OpLstore
	OpFstore
	OpDstore
	OpAstore
	OpIstore0
	OpIstore1
	OpIstore2
	OpIstore3
	OpLstore0
	OpLstore1
	OpLstore2
	OpLstore3
	OpFstore0
	OpFstore1
	OpFstore2
	OpFstore3
	OpDstore0
	OpDstore1
	OpDstore2
	OpDstore3
	OpAstore0
	OpAstore1
	OpAstore2
	OpAstore3
	OpIastore
	OpLastore
	OpFastore
	OpDastore
	OpAastore
	OpBastore
	OpCastore
	OpSastore
	OpPop
	OpPop2
	OpDup
	OpDupX1
	OpDupX2
	OpDup2
	OpDup2X1
	OpDup2X2
	OpSwap
	OpIadd
	OpLadd
	OpFadd
	OpDadd
	OpIsub
	OpLsub
	OpFsub
	OpDsub
	OpImul
	OpLmul
	OpFmul
	OpDmul
	OpIdiv
	OpLdiv
	OpFdiv
	OpDdiv
	OpIrem
	OpLrem
	OpFrem
	OpDrem
	OpIneg
	OpLneg
	OpFneg
	OpDneg
	OpIshl
	OpLshl
	OpIshr
	OpLshr
	OpIushr
	OpLushr
	OpIand
	OpLand
	OpIor
	OpLor
	OpIxor
	OpLxor
	OpIinc
	OpI2l
	OpI2f
	OpI2d
	OpL2i
	OpL2f
	OpL2d
	OpF2i
	OpF2l
	OpF2d
	OpD2i
	OpD2l
	OpD2f
	OpI2b
	OpI2c
	OpI2s
	OpLcmp
	OpFcmpl
	OpFcmpg
	OpDcmpl
	OpDcmpg
	OpIfeq
	OpIfne
	OpIflt
	OpIfge
	OpIfgt
	OpIfle
	OpIfIcmpeq
	OpIfIcmpne
	OpIfIcmplt
	OpIfIcmpge
	OpIfIcmpgt
	OpIfIcmple
	OpIfAcmpeq
	OpIfAcmpne
	OpGoto
	OpJsr
	OpRet
	OpTableswitch
	OpLookupswitch
	OpIreturn
	OpLreturn
	OpFreturn
	OpDreturn
	OpAreturn
	OpReturn
	OpGetstatic
	OpPutstatic
	OpGetfield
	OpPutfield
	OpInvokevirtual
	OpInvokespecial
	OpInvokestatic
	OpInvokeinterface
	OpInvokedynamic
	OpNew
	OpNewarray
	OpAnewarray
	OpArraylength
	OpAthrow
	OpCheckcast
	OpInstanceof
	OpMonitorenter
	OpMonitorexit
	OpWide
	OpMultianewarray
	OpIfnull
	OpIfnonnull
	OpGotoW
	OpJsrW
)

var opcodes = [256]struct {
	name   string
	format format
}{
	OpNop:             {"nop", noOperand},
	OpAconstNull:      {"aconst_null", noOperand},
	OpIconstM1:        {"iconst_m1", noOperand},
	OpIconst0:         {"iconst_0", noOperand},
	OpIconst1:         {"iconst_1", noOperand},
	OpIconst2:         {"iconst_2", noOperand},
	OpIconst3:         {"iconst_3", noOperand},
	OpIconst4:         {"iconst_4", noOperand},
	OpIconst5:         {"iconst_5", noOperand},
	OpLconst0:         {"lconst_0", noOperand},
	OpLconst1:         {"lconst_1", noOperand},
	OpFconst0:         {"fconst_0", noOperand},
	OpFconst1:         {"fconst_1", noOperand},
	OpFconst2:         {"fconst_2", noOperand},
	OpDconst0:         {"dconst_0", noOperand},
	OpDconst1:         {"dconst_1", noOperand},
	OpBipush:          {"bipush", signedByte},
	OpSipush:          {"sipush", signedShort},
	OpLdc:             {"ldc", byteIndex},
	OpLdcW:            {"ldc_w", shortIndex},
	OpLdc2W:           {"ldc2_w", shortIndex},
	OpIload:           {"iload", localIndex},
	OpLload:           {"lload", localIndex},
	OpFload:           {"fload", localIndex},
	OpDload:           {"dload", localIndex},
	OpAload:           {"aload", localIndex},
	OpIload0:          {"iload_0", impliedLoad},
	OpIload1:          {"iload_1", impliedLoad},
	OpIload2:          {"iload_2", impliedLoad},
	OpIload3:          {"iload_3", impliedLoad},
	OpLload0:          {"lload_0", impliedLoad},
	OpLload1:          {"lload_1", impliedLoad},
	OpLload2:          {"lload_2", impliedLoad},
	OpLload3:          {"lload_3", impliedLoad},
	OpFload0:          {"fload_0", impliedLoad},
	OpFload1:          {"fload_1", impliedLoad},
	OpFload2:          {"fload_2", impliedLoad},
	OpFload3:          {"fload_3", impliedLoad},
	OpDload0:          {"dload_0", impliedLoad},
	OpDload1:          {"dload_1", impliedLoad},
	OpDload2:          {"dload_2", impliedLoad},
	OpDload3:          {"dload_3", impliedLoad},
	OpAload0:          {"aload_0", impliedLoad},
	OpAload1:          {"aload_1", impliedLoad},
	OpAload2:          {"aload_2", impliedLoad},
	OpAload3:          {"aload_3", impliedLoad},
	OpIaload:          {"iaload", noOperand},
	OpLaload:          {"laload", noOperand},
	OpFaload:          {"faload", noOperand},
	OpDaload:          {"daload", noOperand},
	OpAaload:          {"aaload", noOperand},
	OpBaload:          {"baload", noOperand},
	OpCaload:          {"caload", noOperand},
	OpSaload:          {"saload", noOperand},
	OpIstore:          {"istore", localIndex},
	OpLstore:          {"lstore", localIndex},
	OpFstore:          {"fstore", localIndex},
	OpDstore:          {"dstore", localIndex},
	OpAstore:          {"astore", localIndex},
	OpIstore0:         {"istore_0", impliedStore},
	OpIstore1:         {"istore_1", impliedStore},
	OpIstore2:         {"istore_2", impliedStore},
	OpIstore3:         {"istore_3", impliedStore},
	OpLstore0:         {"lstore_0", impliedStore},
	OpLstore1:         {"lstore_1", impliedStore},
	OpLstore2:         {"lstore_2", impliedStore},
	OpLstore3:         {"lstore_3", impliedStore},
	OpFstore0:         {"fstore_0", impliedStore},
	OpFstore1:         {"fstore_1", impliedStore},
	OpFstore2:         {"fstore_2", impliedStore},
	OpFstore3:         {"fstore_3", impliedStore},
	OpDstore0:         {"dstore_0", impliedStore},
	OpDstore1:         {"dstore_1", impliedStore},
	OpDstore2:         {"dstore_2", impliedStore},
	OpDstore3:         {"dstore_3", impliedStore},
	OpAstore0:         {"astore_0", impliedStore},
	OpAstore1:         {"astore_1", impliedStore},
	OpAstore2:         {"astore_2", impliedStore},
	OpAstore3:         {"astore_3", impliedStore},
	OpIastore:         {"iastore", noOperand},
	OpLastore:         {"lastore", noOperand},
	OpFastore:         {"fastore", noOperand},
	OpDastore:         {"dastore", noOperand},
	OpAastore:         {"aastore", noOperand},
	OpBastore:         {"bastore", noOperand},
	OpCastore:         {"castore", noOperand},
	OpSastore:         {"sastore", noOperand},
	OpPop:             {"pop", noOperand},
	OpPop2:            {"pop2", noOperand},
	OpDup:             {"dup", noOperand},
	OpDupX1:           {"dup_x1", noOperand},
	OpDupX2:           {"dup_x2", noOperand},
	OpDup2:            {"dup2", noOperand},
	OpDup2X1:          {"dup2_x1", noOperand},
	OpDup2X2:          {"dup2_x2", noOperand},
	OpSwap:            {"swap", noOperand},
	OpIadd:            {"iadd", noOperand},
	OpLadd:            {"ladd", noOperand},
	OpFadd:            {"fadd", noOperand},
	OpDadd:            {"dadd", noOperand},
	OpIsub:            {"isub", noOperand},
	OpLsub:            {"lsub", noOperand},
	OpFsub:            {"fsub", noOperand},
	OpDsub:            {"dsub", noOperand},
	OpImul:            {"imul", noOperand},
	OpLmul:            {"lmul", noOperand},
	OpFmul:            {"fmul", noOperand},
	OpDmul:            {"dmul", noOperand},
	OpIdiv:            {"idiv", noOperand},
	OpLdiv:            {"ldiv", noOperand},
	OpFdiv:            {"fdiv", noOperand},
	OpDdiv:            {"ddiv", noOperand},
	OpIrem:            {"irem", noOperand},
	OpLrem:            {"lrem", noOperand},
	OpFrem:            {"frem", noOperand},
	OpDrem:            {"drem", noOperand},
	OpIneg:            {"ineg", noOperand},
	OpLneg:            {"lneg", noOperand},
	OpFneg:            {"fneg", noOperand},
	OpDneg:            {"dneg", noOperand},
	OpIshl:            {"ishl", noOperand},
	OpLshl:            {"lshl", noOperand},
	OpIshr:            {"ishr", noOperand},
	OpLshr:            {"lshr", noOperand},
	OpIushr:           {"iushr", noOperand},
	OpLushr:           {"lushr", noOperand},
	OpIand:            {"iand", noOperand},
	OpLand:            {"land", noOperand},
	OpIor:             {"ior", noOperand},
	OpLor:             {"lor", noOperand},
	OpIxor:            {"ixor", noOperand},
	OpLxor:            {"lxor", noOperand},
	OpIinc:            {"iinc", increment},
	OpI2l:             {"i2l", noOperand},
	OpI2f:             {"i2f", noOperand},
	OpI2d:             {"i2d", noOperand},
	OpL2i:             {"l2i", noOperand},
	OpL2f:             {"l2f", noOperand},
	OpL2d:             {"l2d", noOperand},
	OpF2i:             {"f2i", noOperand},
	OpF2l:             {"f2l", noOperand},
	OpF2d:             {"f2d", noOperand},
	OpD2i:             {"d2i", noOperand},
	OpD2l:             {"d2l", noOperand},
	OpD2f:             {"d2f", noOperand},
	OpI2b:             {"i2b", noOperand},
	OpI2c:             {"i2c", noOperand},
	OpI2s:             {"i2s", noOperand},
	OpLcmp:            {"lcmp", noOperand},
	OpFcmpl:           {"fcmpl", noOperand},
	OpFcmpg:           {"fcmpg", noOperand},
	OpDcmpl:           {"dcmpl", noOperand},
	OpDcmpg:           {"dcmpg", noOperand},
	OpIfeq:            {"ifeq", shortBranch},
	OpIfne:            {"ifne", shortBranch},
	OpIflt:            {"iflt", shortBranch},
	OpIfge:            {"ifge", shortBranch},
	OpIfgt:            {"ifgt", shortBranch},
	OpIfle:            {"ifle", shortBranch},
	OpIfIcmpeq:        {"if_icmpeq", shortBranch},
	OpIfIcmpne:        {"if_icmpne", shortBranch},
	OpIfIcmplt:        {"if_icmplt", shortBranch},
	OpIfIcmpge:        {"if_icmpge", shortBranch},
	OpIfIcmpgt:        {"if_icmpgt", shortBranch},
	OpIfIcmple:        {"if_icmple", shortBranch},
	OpIfAcmpeq:        {"if_acmpeq", shortBranch},
	OpIfAcmpne:        {"if_acmpne", shortBranch},
	OpGoto:            {"goto", shortBranch},
	OpJsr:             {"jsr", shortBranch},
	OpRet:             {"ret", localIndex},
	OpTableswitch:     {"tableswitch", switchTable},
	OpLookupswitch:    {"lookupswitch", switchTable},
	OpIreturn:         {"ireturn", noOperand},
	OpLreturn:         {"lreturn", noOperand},
	OpFreturn:         {"freturn", noOperand},
	OpDreturn:         {"dreturn", noOperand},
	OpAreturn:         {"areturn", noOperand},
	OpReturn:          {"return", noOperand},
	OpGetstatic:       {"getstatic", shortIndex},
	OpPutstatic:       {"putstatic", shortIndex},
	OpGetfield:        {"getfield", shortIndex},
	OpPutfield:        {"putfield", shortIndex},
	OpInvokevirtual:   {"invokevirtual", shortIndex},
	OpInvokespecial:   {"invokespecial", shortIndex},
	OpInvokestatic:    {"invokestatic", shortIndex},
	OpInvokeinterface: {"invokeinterface", indexAndTwoBytes},
	OpInvokedynamic:   {"invokedynamic", indexAndTwoBytes},
	OpNew:             {"new", shortIndex},
	OpNewarray:        {"newarray", byteIndex},
	OpAnewarray:       {"anewarray", shortIndex},
	OpArraylength:     {"arraylength", noOperand},
	OpAthrow:          {"athrow", noOperand},
	OpCheckcast:       {"checkcast", shortIndex},
	OpInstanceof:      {"instanceof", shortIndex},
	OpMonitorenter:    {"monitorenter", noOperand},
	OpMonitorexit:     {"monitorexit", noOperand},
	OpWide:            {"wide", widePrefix},
	OpMultianewarray:  {"multianewarray", indexAndByte},
	OpIfnull:          {"ifnull", shortBranch},
	OpIfnonnull:       {"ifnonnull", shortBranch},
	OpGotoW:           {"goto_w", longBranch},
	OpJsrW:            {"jsr_w", longBranch},
}

// String returns the opcode's mnemonic.
func (op Opcode) String() string {
	if name := opcodes[op].name; name != "" {
		return name
	}
	return fmt.Sprintf("opcode %d", uint8(op))
}

// IsConditional reports whether the opcode is a two-way branch.
func (op Opcode) IsConditional() bool {
	return OpIfeq <= op && op <= OpIfAcmpne || op == OpIfnull || op == OpIfnonnull
}

// IsInvoke reports whether the opcode calls a method.
func (op Opcode) IsInvoke() bool { return OpInvokevirtual <= op && op <= OpInvokedynamic }

// FallsThrough reports whether the next instruction can run directly after this one.
func (op Opcode) FallsThrough() bool {
	return !(OpGoto <= op && op <= OpReturn || op == OpAthrow || op == OpGotoW || op == OpJsrW)
}

// Kind returns what a load, store or return moves, in a local variable or an array.
// baload and bastore, which also serve arrays of boolean, give Byte. Any other opcode gives Void.
func (op Opcode) Kind() Kind {
	const order = "IJFDLBCS"
	switch {
	case OpIload <= op && op <= OpAload:
		return Kind(order[op-OpIload])
	case OpIstore <= op && op <= OpAstore:
		return Kind(order[op-OpIstore])
	case OpIaload <= op && op <= OpSaload:
		return Kind(order[op-OpIaload])
	case OpIastore <= op && op <= OpSastore:
		return Kind(order[op-OpIastore])
	case OpIreturn <= op && op <= OpAreturn:
		return Kind(order[op-OpIreturn])
	}
	return Void
}

// Duplicates returns how many stack slots a dup instruction copies, and below how many others.
func (op Opcode) Duplicates() (slots, skipped int) {
	return int(op-OpDup)/3 + 1, int(op-OpDup) % 3
}
