package generate

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/ssa"
)

// translateSnippets gives every snippet and node its template, the text that package snippets specializes.
func (g *generator) translateSnippets() {
	program := g.buildSSA()
	for _, f := range g.local {
		if f.role != snippet && f.role != nodeOp {
			continue
		}
		t := &translator{generator: g, f: f, names: map[ssa.Value]string{}}
		t.header()
		if f.role == snippet {
			t.body(program.FuncValue(f.object))
		}
		f.code = t.text.String()
	}
}

// buildSSA builds the snippets alone: the rest of the package need not be well typed.
func (g *generator) buildSSA() *ssa.Program {
	program := ssa.NewProgram(g.pkg.Fset, 0)
	for pkg := range packages.Postorder([]*packages.Package{g.pkg}) {
		if pkg != g.pkg {
			program.CreatePackage(pkg.Types, nil, nil, true)
		}
	}
	file := &ast.File{}
	for _, f := range g.local {
		switch f.role {
		case snippet:
			file.Decls = append(file.Decls, f.decl)
		case nodeOp:
			file.Decls = append(file.Decls, &ast.FuncDecl{Name: f.decl.Name, Type: f.decl.Type})
		}
	}
	info := *g.pkg.TypesInfo
	info.InitOrder = nil
	program.CreatePackage(g.pkg.Types, []*ast.File{file}, &info, false).Build()
	return program
}

// A translator writes the template of one function.
type translator struct {
	*generator
	f      *function
	layout *layout
	names  map[ssa.Value]string
	count  int       // of numbered values
	pos    token.Pos // the last one known
	text   strings.Builder
}

func (t *translator) line(parts ...string) { t.text.WriteString(strings.Join(parts, " ") + "\n") }

func parameterName(parameter *types.Var, index int) string {
	if parameter.Name() == "" || parameter.Name() == "_" {
		return "%." + strconv.Itoa(index)
	}
	return "%" + parameter.Name()
}

func (t *translator) header() {
	signature := t.f.signature()
	for parameter := range signature.TypeParams().TypeParams() {
		t.line("type", parameter.Obj().Name(), strings.Join(typeSet(parameter.Constraint()), " "))
	}
	for i, parameter := range slices.Collect(signature.Params().Variables()) {
		verb := "param"
		if t.f.isConstant(parameter) {
			verb = "const"
		}
		t.line(verb, parameterName(parameter, i), typeName(parameter.Type()))
	}
	for result := range signature.Results().Variables() {
		t.line("result", typeName(result.Type()))
	}
	if t.f.unchecked {
		t.line("unchecked")
	}
}

func (t *translator) body(fn *ssa.Function) {
	t.pos, t.layout = fn.Pos(), findLoops(fn)
	for i, parameter := range fn.Params {
		t.names[parameter] = parameterName(t.f.signature().Params().At(i), i)
	}
	t.findUnrolledLoops(fn)
	t.layout.place(fn, nil)
	for _, block := range t.layout.blocks {
		switch loop := t.layout.loops[block]; {
		case loop == nil:
			t.line(t.label(block) + ":")
		case loop.unrolled:
			t.line(t.label(block)+":", "unroll", t.label(loop.last))
		default:
			t.line(t.label(block)+":", "loop", t.label(loop.last))
		}
		for _, instruction := range block.Instrs {
			if instruction.Pos().IsValid() {
				t.pos = instruction.Pos()
			}
			t.instruction(instruction)
		}
	}
}

func (t *translator) findUnrolledLoops(fn *ssa.Function) {
	for _, block := range fn.DomPreorder() {
		for _, instruction := range block.Instrs {
			call, ok := instruction.(*ssa.Call)
			if ok && calleeOf(call) != nil && primitive(calleeOf(call)) == "Unroll" && !t.layout.unroll(block) {
				t.errorf(call.Pos(), "node.Unroll must be the first statement of a loop that can repeat")
			}
		}
	}
}

func (t *translator) label(block *ssa.BasicBlock) string {
	return "b" + strconv.Itoa(slices.Index(t.layout.blocks, block))
}

func (t *translator) fresh() string {
	t.count++
	return "%" + strconv.Itoa(t.count-1)
}

// operand spells a value: a name such as %3, or a constant such as 1:uint32.
func (t *translator) operand(value ssa.Value) string {
	switch value := value.(type) {
	case *ssa.Const:
		return t.literal(value)
	case *ssa.Extract:
		return t.operand(value.Tuple) + "." + strconv.Itoa(value.Index)
	case *ssa.ChangeType:
		if typeName(value.Type()) == typeName(value.X.Type()) {
			return t.operand(value.X)
		}
	}
	if t.names[value] == "" {
		t.names[value] = t.fresh()
	}
	return t.names[value]
}

func (t *translator) literal(c *ssa.Const) string {
	name := scalarName(c.Type())
	switch {
	case name == "":
		t.errorf(t.pos, "the zero value of %s is outside the snippet subset", t.describe(c.Type()))
		return ""
	case c.Value == nil:
		return "0:" + name
	case c.Value.Kind() == constant.Float && constant.ToInt(c.Value).Kind() != constant.Int || strings.HasPrefix(name, "float"):
		return strconv.FormatFloat(c.Float64(), 'g', -1, 64) + ":" + name
	case c.Value.Kind() == constant.Bool:
		return c.Value.String() + ":" + name
	}
	return constant.ToInt(c.Value).ExactString() + ":" + name
}

// emit writes an instruction that defines a value, or none if result is nil.
func (t *translator) emit(result ssa.Value, verb string, operands ...ssa.Value) {
	var parts []string
	if result != nil {
		parts = t.destinations(result)
	}
	parts = append(parts, verb)
	for _, operand := range operands {
		parts = append(parts, t.operand(operand))
	}
	t.line("\t" + strings.Join(parts, " "))
}

func (t *translator) destinations(result ssa.Value) (names []string) {
	tuple, ok := result.Type().(*types.Tuple)
	if !ok {
		return []string{t.operand(result), "="}
	}
	for i := range tuple.Len() {
		names = append(names, t.operand(result)+"."+strconv.Itoa(i))
	}
	if names != nil {
		names = append(names, "=")
	}
	return names
}

var unaryVerbs = map[token.Token]string{token.SUB: "negate", token.NOT: "not", token.XOR: "not"}

func (t *translator) instruction(instruction ssa.Instruction) {
	switch in := instruction.(type) {
	case *ssa.Extract, *ssa.IndexAddr, *ssa.MakeInterface:
		// These are written where they are used.
	case *ssa.BinOp:
		if scalarName(in.X.Type()) == "" {
			t.errorf(t.pos, "comparing values of type %s is outside the snippet subset", t.describe(in.X.Type()))
		}
		t.line("\t"+t.operand(in), "=", t.operand(in.X), in.Op.String(), t.operand(in.Y))
	case *ssa.UnOp:
		if in.Op == token.MUL {
			t.access(in, "load", in.X)
		} else {
			t.emit(in, unaryVerbs[in.Op], in.X)
		}
	case *ssa.Store:
		t.access(nil, "store", in.Addr, in.Val)
	case *ssa.ChangeType:
		if typeName(in.Type()) != typeName(in.X.Type()) {
			t.convert(in, in.X)
		}
	case *ssa.Convert:
		t.convert(in, in.X)
	case *ssa.MultiConvert:
		t.convert(in, in.X)
	case *ssa.Slice:
		t.slice(in)
	case *ssa.Call:
		t.call(in)
	case *ssa.Phi:
		t.phi(in)
	case *ssa.Jump:
		t.line("\tjump", t.label(in.Block().Succs[0]))
	case *ssa.If:
		t.line("\tif", t.operand(in.Cond), t.label(in.Block().Succs[0]), t.label(in.Block().Succs[1]))
	case *ssa.Return:
		t.emit(nil, "return", in.Results...)
	case *ssa.Panic:
		t.line("\tpanic")
	default:
		t.errorf(t.pos, "%s is outside the snippet subset", instruction)
	}
}

func (t *translator) phi(phi *ssa.Phi) {
	parts := []string{"\t" + t.operand(phi), "=", "phi"}
	for i, edge := range phi.Edges {
		parts = append(parts, t.label(phi.Block().Preds[i]), t.operand(edge))
	}
	t.line(parts...)
}

func (t *translator) convert(result, from ssa.Value) {
	if !isScalar(result.Type()) || !isScalar(from.Type()) {
		t.errorf(t.pos, "converting %s to %s is outside the snippet subset", t.describe(from.Type()), t.describe(result.Type()))
	}
	t.emit(result, "convert["+typeName(result.Type())+"]", from)
}

func (t *translator) access(result ssa.Value, verb string, address ssa.Value, stored ...ssa.Value) {
	element, ok := address.(*ssa.IndexAddr)
	if !ok {
		t.errorf(t.pos, "a pointer is outside the snippet subset")
		return
	}
	t.emit(result, verb, append([]ssa.Value{element.X, element.Index}, stored...)...)
}

func (t *translator) slice(in *ssa.Slice) {
	operands := []ssa.Value{in.X, in.Low}
	if in.Low == nil {
		operands[1] = ssa.NewConst(constant.MakeInt64(0), types.Typ[types.Int])
	}
	if in.High != nil {
		operands = append(operands, in.High)
	}
	t.emit(in, "slice", operands...)
}

// calleeOf returns the declared function that a call names, or nil.
func calleeOf(call *ssa.Call) *types.Func {
	if callee := call.Call.StaticCallee(); callee != nil {
		if object, ok := callee.Object().(*types.Func); ok {
			return object.Origin()
		}
	}
	return nil
}

func (t *translator) call(call *ssa.Call) {
	args := call.Call.Args
	if builtin, ok := call.Call.Value.(*ssa.Builtin); ok {
		t.emit(call, strings.ToLower(builtin.Name()), args...)
		return
	}
	callee := calleeOf(call)
	if callee == nil {
		t.emit(call, "invoke"+typeList(resultTypes(call)), append([]ssa.Value{call.Call.Value}, args...)...)
		return
	}
	typeArgs := typeList(call.Call.StaticCallee().TypeArgs())
	switch name := primitive(callee); {
	case name == "":
		t.emit(call, "call "+t.use(t.functions[callee])+typeArgs, args...)
	case name == "Unroll":
	case callee.Pkg().Path() == "math/bits" && basicName(call.Type()) == "int":
		count := t.fresh() // has the operand's type, as the node does
		t.line("\t"+count, "=", name, t.operand(args[0]))
		t.line("\t"+t.operand(call), "= convert[int]", count)
	default:
		t.emit(call, name+typeArgs, args...)
	}
}

func resultTypes(call *ssa.Call) (results []types.Type) {
	for result := range call.Call.Signature().Results().Variables() {
		results = append(results, result.Type())
	}
	return results
}

func typeList(list []types.Type) string {
	names := make([]string, len(list))
	for i, t := range list {
		names[i] = scalarName(t)
	}
	return bracketed(names)
}

func bracketed(names []string) string {
	if len(names) == 0 {
		return ""
	}
	return "[" + strings.Join(names, ",") + "]"
}

// use records a callee and returns its name in the template.
func (t *translator) use(callee *function) string {
	if !slices.Contains(t.f.callees, callee) {
		t.f.callees = append(t.f.callees, callee)
	}
	return t.imports.qualify(callee.object.Pkg(), callee.object.Name())
}
