// Package vectorapi compiles jdk.incubator.vector to vector nodes.
//
// The JDK funnels that API into the methods of VectorSupport, which take the operation, the classes and the
// lane count as arguments. Where inlining has made those constant, a plugin unboxes the operands, builds the
// nodes and boxes the result. Escape analysis then removes the boxes. Otherwise the plugin declines, and the
// JDK's scalar code runs. A few methods of the API itself have plugins too, where the JDK goes lane by lane.
package vectorapi

import (
	"github.com/goblet-jit/goblet/java/internal/parser"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/plugins"
)

const (
	support = "jdk/internal/vm/vector/VectorSupport"
	api     = "jdk/incubator/vector/"

	// Parts of descriptors.
	nested     = "L" + support + "$"
	tClass     = "Ljava/lang/Class;"
	tObject    = "Ljava/lang/Object;"
	tFunction  = "Ljava/util/function/Function;"
	tFunction2 = "Ljava/util/function/BiFunction;"
	tPayload   = nested + "VectorPayload;"
	tVector    = nested + "Vector;"
	tMask      = nested + "VectorMask;"
	tShuffle   = nested + "VectorShuffle;"
	tSpecies   = nested + "VectorSpecies;"
	// The shape of a vector is its class, maybe its mask's class, the class of its elements, and their count.
	tShape       = tClass + tClass + "I"
	tMaskedShape = tClass + tShape
)

// A method is one of VectorSupport's. Its roles have a letter for each parameter that matters:
//
//	o  the operation's code     c  the class        k  the mask's class    e  the elements' class
//	n  the lane count           x  an operand       m  a mask, or null     _  ignored
//
// One of the API's own has no c, e and n: see findSpecies.
type method struct {
	name, params, result string
	roles                string
	build                func(*operation) (result nodes.ID, ok bool)
}

// methods has those of JDK 17, those that are the same in 25, and then those of 25.
var methods = []method{
	{"broadcastCoerced", tShape + "J" + tSpecies + nested + "BroadcastOperation;", tObject, "cenx", (*operation).broadcast},
	{"load", tShape + tObject + "J" + tObject + "I" + tSpecies + nested + "LoadOperation;", tObject, "cenxx", (*operation).load},
	{"store", tShape + tObject + "J" + tVector + tObject + "I" + nested + "StoreVectorOperation;", "V", "cenxxx", (*operation).store},
	{"unaryOp", "I" + tShape + tObject + tFunction, tObject, "ocenx", (*operation).lanewise},
	{"binaryOp", "I" + tShape + tObject + tObject + tFunction2, tObject, "ocenxx", (*operation).lanewise},
	{"ternaryOp", "I" + tShape + tObject + tObject + tObject + nested + "TernaryOperation;", tObject, "ocenxxx", (*operation).lanewise},
	{"broadcastInt", "I" + tShape + tVector + "I" + nested + "VectorBroadcastIntOp;", tVector, "ocenxx", (*operation).lanewise},
	{"compare", "I" + tMaskedShape + tVector + tVector + nested + "VectorCompareOp;", tMask, "ockenxx", (*operation).compare},
	{"test", "I" + tShape + tObject + tObject + tFunction2, "Z", "ocenx", (*operation).test},
	{"reductionCoerced", "I" + tShape + tVector + tFunction, "J", "ocenx", (*operation).reduce},
	{"maskReductionCoerced", "I" + tShape + tObject + nested + "VectorMaskOp;", "I", "ocenx", (*operation).reduceMask},
	{"extract", tShape + tVector + "I" + nested + "VecExtractOp;", "J", "cenxx", (*operation).extract},
	{"rearrangeOp", tMaskedShape + tVector + tShuffle + nested + "VectorRearrangeOp;", tVector, "c_enxx", (*operation).rearrangeByBytes},
	{"shuffleToVector", tClass + tClass + tClass + tShuffle + "I" + nested + "ShuffleToVectorOperation;", tObject, "ce_xn", (*operation).shuffleToVector},
	{"storeWithMap", tShape + tClass + tObject + "J" + tVector + tVector + tObject + "I[II" + nested + "StoreVectorOperationWithMap;",
		"V", "cen____xxxxx", (*operation).scatter},
	{"shuffleIota", tClass + tClass + tSpecies + "IIII" + nested + "ShuffleIotaOperation;", tShuffle, "ec_nxxx", (*operation).shuffleIota},
	{"loadWithMap", tShape + tClass + tObject + "J" + tVector + tObject + "I[II" + tSpecies + nested + "LoadVectorOperationWithMap;",
		tVector, "cen____xxxx", (*operation).gather},

	{"blend", tMaskedShape + tVector + tVector + tMask + nested + "VectorBlendOp;", tVector, "c_enxxx", (*operation).blend},
	{"convert", "I" + tShape + tShape + tPayload + tSpecies + nested + "VectorConvertOp;", tPayload, "oxxxcenx", (*operation).convert},
	{"insert", tShape + tVector + "IJ" + nested + "VecInsertOp;", tVector, "cenxxx", (*operation).insert},
	{"indexVector", tShape + tVector + "I" + tSpecies + nested + "IndexOperation;", tVector, "cenxx", (*operation).addIndex},

	{"fromBitsCoerced", tShape + "JI" + tSpecies + nested + "FromBitsCoercedOperation;", tPayload, "cenxo", (*operation).broadcast},
	{"load", tShape + tObject + "JZ" + tObject + "J" + tSpecies + nested + "LoadOperation;", tPayload, "cenxx", (*operation).load},
	{"store", tShape + tObject + "JZ" + tPayload + tObject + "J" + nested + "StoreVectorOperation;", "V", "cenxx_x", (*operation).store},
	{"loadMasked", tMaskedShape + tObject + "JZ" + tMask + "I" + tObject + "J" + tSpecies + nested + "LoadVectorMaskedOperation;",
		tVector, "c_enxx_m", (*operation).load},
	{"loadWithMap", tMaskedShape + tClass + tObject + "J" + tVector + tMask + tObject + "I[II" + tSpecies + nested + "LoadVectorOperationWithMap;",
		tVector, "c_en____mxxxx", (*operation).gather},
	{"storeWithMap", tMaskedShape + tClass + tObject + "J" + tVector + tVector + tMask + tObject + "I[II" + nested + "StoreVectorOperationWithMap;",
		"V", "c_en____xmxxxx", (*operation).scatter},
	{"storeMasked", tMaskedShape + tObject + "JZ" + tVector + tMask + tObject + "J" + nested + "StoreVectorMaskedOperation;",
		"V", "c_enxx_xm", (*operation).store},
	{"unaryOp", "I" + tMaskedShape + tVector + tMask + nested + "UnaryOperation;", tVector, "oc_enxm", (*operation).lanewise},
	{"binaryOp", "I" + tMaskedShape + tPayload + tPayload + tMask + nested + "BinaryOperation;", tPayload, "oc_enxxm", (*operation).lanewise},
	{"ternaryOp", "I" + tMaskedShape + tVector + tVector + tVector + tMask + nested + "TernaryOperation;", tVector, "oc_enxxxm", (*operation).lanewise},
	{"broadcastInt", "I" + tMaskedShape + tVector + "I" + tMask + nested + "VectorBroadcastIntOp;", tVector, "oc_enxxm", (*operation).lanewise},
	{"compare", "I" + tMaskedShape + tVector + tVector + tMask + nested + "VectorCompareOp;", tMask, "ockenxxm", (*operation).compare},
	{"test", "I" + tShape + tMask + tMask + tFunction2, "Z", "ocenx", (*operation).test},
	{"reductionCoerced", "I" + tMaskedShape + tVector + tMask + nested + "ReductionOperation;", "J", "oc_enxm", (*operation).reduce},
	{"maskReductionCoerced", "I" + tShape + tMask + nested + "VectorMaskOp;", "J", "ocenx", (*operation).reduceMask},
	{"extract", tShape + tPayload + "I" + nested + "VecExtractOp;", "J", "cenxx", (*operation).extract},
	{"rearrangeOp", tClass + tMaskedShape + tVector + tShuffle + tMask + nested + "VectorRearrangeOp;", tVector, "c__enxxm", (*operation).rearrange},
	{"selectFromOp", tMaskedShape + tVector + tVector + tMask + nested + "VectorSelectFromOp;", tVector, "c_enxxm", (*operation).selectFrom},
	{"indexPartiallyInUpperRange", tShape + "JJ" + nested + "IndexPartiallyInUpperRangeOperation;", tMask, "cenxx", (*operation).indexBelow},
}

// RegisterPlugins adds the Vector API's plugins. They need a parser as their front end.
func RegisterPlugins(r *plugins.Registrar) {
	const instance, static, mask, species = true, false, "L" + api + "VectorMask;", "L" + api + "VectorSpecies;"
	add := func(owner string, receiver bool, m method) {
		r.Add(plugins.Plugin{
			Method: plugins.Method{Owner: owner, Name: m.name, Signature: "(" + m.params + ")" + m.result},
			Origin: "vectorapi", Receiver: receiver, Build: m.apply,
		})
	}
	for _, m := range methods {
		add(support, static, m)
	}
	add(api+"AbstractMask", instance, method{"toLong", "", "J", "m", (*operation).toLong})
	add(api+"AbstractMask", instance, method{"laneIsSet", "I", "Z", "mx", (*operation).laneIsSet})
	add(api+"AbstractMask", instance, method{"indexInRange", "II", mask, "mxx", (*operation).indexInRange})
	add(api+"AbstractMask", instance, method{"intoArray", "[ZI", "V", "mxx", (*operation).intoBooleans})
	add(api+"VectorMask", static, method{"fromLong", species + "J", mask, "_x", (*operation).fromLong})
	add(api+"AbstractShuffle", instance, method{"wrapIndexes", "", "L" + api + "VectorShuffle;", "x", (*operation).wrapIndexes})
	for _, lane := range []string{"Byte", "Short", "Int", "Long", "Float", "Double"} {
		for _, size := range []string{"64", "128", "256", "512"} {
			owner := api + lane + size + "Vector$" + lane + size + "Mask"
			add(owner, instance, method{"defaultMaskCast", "L" + api + "AbstractSpecies;", mask, "m", (*operation).castMask})
		}
	}
	for _, a := range []struct{ vector, name, array string }{
		{"Byte", "Array", "[B"}, {"Short", "Array", "[S"}, {"Short", "CharArray", "[C"}, {"Int", "Array", "[I"},
		{"Long", "Array", "[J"}, {"Float", "Array", "[F"}, {"Double", "Array", "[D"},
	} {
		owner, params := api+a.vector+"Vector", a.array+"I"+mask
		add(owner, static, method{"from" + a.name, species + params, "L" + owner + ";", "_xxm", within(owner, (*operation).fromArray)})
		add(owner, instance, method{"into" + a.name, params, "V", "_xxm", within(owner, (*operation).intoArray)})
	}
	r.Add(plugins.Plugin{
		Method: plugins.Method{Owner: api + "AbstractVector", Name: "sameSpecies", Signature: "(Ljdk/incubator/vector/Vector;)Z"},
		Origin: "vectorapi", Receiver: true, Build: sameClass,
	})
	r.Add(plugins.Plugin{
		Method: plugins.Method{Owner: api + "AbstractMask", Name: "sameSpecies", Signature: "(" + tClass + "Ljdk/incubator/vector/Vector;)Z"},
		Origin: "vectorapi", Receiver: true, Build: hasClass,
	})
}

// within declines a species of other lanes than a method's own, which raw types can bring to it.
func within(owner string, build func(*operation) (nodes.ID, bool)) func(*operation) (nodes.ID, bool) {
	return func(o *operation) (nodes.ID, bool) {
		if !extends(o.class, owner) {
			return nodes.None, false
		}
		return build(o)
	}
}

// sameClass and hasClass compare class words, which fold with the boxes, where the JDK compares Class objects.
func sameClass(call *plugins.Call) bool {
	p, ok := call.Frontend.(*parser.Parser)
	if ok {
		call.Push(call.Builder.Eq(p.Emitter.ClassID(p, call.Args[0]), p.Emitter.ClassID(p, call.NonNull(call.Args[1]))))
	}
	return ok
}

func hasClass(call *plugins.Call) bool {
	p, ok := call.Frontend.(*parser.Parser)
	if !ok {
		return false
	}
	c := p.Emitter.ConstantClass(call.Builder, call.Args[1])
	if c != nil {
		call.Push(call.Builder.Eq(p.Emitter.ClassID(p, call.Args[0]), call.Builder.Int(nodes.I32, int64(c.ID))))
	}
	return c != nil
}

func (m method) apply(call *plugins.Call) bool {
	o, ok := decode(call, m.roles)
	if !ok {
		return false
	}
	result, ok := m.build(o)
	if ok && result != nodes.None {
		call.Push(result)
	}
	return ok
}
