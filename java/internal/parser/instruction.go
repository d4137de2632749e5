package parser

import (
	"slices"

	cf "github.com/goblet-jit/goblet/java/classfile"
)

// parseInstruction builds one instruction of the current block, and returns the next to build.
func (p *Parser) parseInstruction(index int32) int32 {
	if in := &p.f.Instructions[index]; !p.moveValues(&in.Instruction) {
		p.moveTo(index)
		if p.compareAndBranch() {
			return index + 2
		}
		p.perform(&in.Instruction)
		if (in.Op == cf.OpNewarray || in.Op == cf.OpAnewarray) && p.b.Reachable() {
			return p.fillLiteral(index + 1)
		}
	}
	return index + 1
}

// moveValues handles the instructions that compute nothing, and so need no position.
func (p *Parser) moveValues(in *cf.Instruction) bool {
	f, b := p.f, p.b
	switch op := in.Op; op {
	case cf.OpNop, cf.OpGoto, cf.OpRet:
	case cf.OpIload, cf.OpLload, cf.OpFload, cf.OpDload, cf.OpAload:
		p.push(b.Get(f.local(int(in.Index))))
	case cf.OpIstore, cf.OpLstore, cf.OpFstore, cf.OpDstore, cf.OpAstore:
		p.store(int(in.Index), p.pop())
	case cf.OpAconstNull:
		p.push(b.Null())
	case cf.OpSipush, cf.OpLconst0, cf.OpLconst1, cf.OpFconst0, cf.OpFconst1, cf.OpFconst2, cf.OpDconst0, cf.OpDconst1:
		p.push(b.Const(simpleConstant(in)))
	case cf.OpJsr:
		p.push(p.int32(in.Next))
	case cf.OpPop, cf.OpPop2:
		f.stack = f.stack[:len(f.stack)-1-int(op-cf.OpPop)]
	case cf.OpDup, cf.OpDupX1, cf.OpDupX2, cf.OpDup2, cf.OpDup2X1, cf.OpDup2X2:
		f.duplicate(op.Duplicates())
	case cf.OpSwap:
		slices.Reverse(f.stack[len(f.stack)-2:])
	default:
		return false
	}
	return true
}

func (p *Parser) perform(in *cf.Instruction) {
	switch op := in.Op; {
	case cf.OpIadd <= op && op <= cf.OpDcmpg:
		p.compute(in)
	case op.IsConditional():
		p.branch(p.condition(op), p.probability())
	case cf.OpIaload <= op && op <= cf.OpSaload:
		array, index := p.popTwo()
		p.push(p.Emitter.ArrayLoad(p, op.Kind(), array, index))
	case op == cf.OpAastore && p.prune():
	case cf.OpIastore <= op && op <= cf.OpSastore:
		value := p.pop()
		array, index := p.popTwo()
		if op == cf.OpBastore && p.Methods.storesBoolean(p.f.Declared, in.PC) {
			value = p.confine(cf.Boolean, value)
		}
		p.Emitter.ArrayStore(p, op.Kind(), array, index, value)
	case cf.OpGetstatic <= op && op <= cf.OpPutfield:
		p.accessField(in)
	case op.IsInvoke():
		p.invoke(in)
	case cf.OpIreturn <= op && op <= cf.OpReturn:
		p.returnFromMethod()
	case op == cf.OpTableswitch || op == cf.OpLookupswitch:
		p.switchOn(p.pop())
	default:
		p.performOnObjects(in)
	}
}
