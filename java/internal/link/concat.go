package link

import (
	"strings"

	"github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/synth"
)

const builderClass = "java/lang/StringBuilder"

// The tags in a concatenation's recipe.
const (
	nextArgument = "\x01"
	nextConstant = "\x02"
)

func concatenate(s *site, code *synth.Code) {
	recipe := strings.Repeat(nextArgument, len(code.Params))
	if s.bootstrap.Name != "makeConcat" {
		recipe = keep(s, s.next(), s.pool.StringLiteral)
	}
	if strings.Count(recipe, nextArgument) != len(code.Params) || classfile.KindOf(code.Result) != classfile.Reference {
		s.refuse("the recipe of a concatenation does not fit its type")
		return
	}
	code.Construct(builderClass)
	for param := 0; recipe != ""; {
		length := 1
		switch recipe[:1] {
		case nextArgument:
			code.Param(param)
			appendValue(code, code.Params[param])
			param++
		case nextConstant:
			appendText(code, keep(s, s.next(), s.pool.StringLiteral))
		default:
			length = strings.IndexAny(recipe+nextArgument, nextArgument+nextConstant)
			appendText(code, recipe[:length])
		}
		recipe = recipe[length:]
	}
	returnBuilt(code)
}

// appendValue appends the value on the stack to the StringBuilder below it.
func appendValue(code *synth.Code, descriptor string) {
	switch k := classfile.KindOf(descriptor); {
	case k == classfile.Byte || k == classfile.Short:
		descriptor = "I"
	case k == classfile.Reference && descriptor != stringType:
		descriptor = synth.Object
	}
	code.Virtual(builderClass, "append", "("+descriptor+")L"+builderClass+";")
}

func appendText(code *synth.Code, text string) {
	code.String(text)
	appendValue(code, stringType)
}

func returnBuilt(code *synth.Code) {
	code.Virtual(builderClass, "toString", "()"+stringType)
	code.Convert(stringType, code.Result)
	code.Return()
}
