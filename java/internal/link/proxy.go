package link

import (
	"fmt"
	"strings"

	"github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/synth"
)

const proxyClass = "java/lang/reflect/Proxy"

// Proxy defines a subclass of java.lang.reflect.Proxy. Each of its methods, given as a name and a
// descriptor, passes its position and its boxed arguments to the dispatch method of Proxy's patch.
func (l *Linker) Proxy(interfaces []*class.Class, methods []string) (*class.Class, error) {
	names := make([]string, len(interfaces))
	for i, c := range interfaces {
		names[i] = c.Name
	}
	c := synth.NewClass(classfile.Public|hiddenFlags, fmt.Sprint("goblet/$Proxy", l.serial.Add(1)), proxyClass, names...)
	for position, method := range methods {
		at := strings.IndexByte(method, '(')
		c.Method(classfile.Public|classfile.Final, method[:at], method[at:], func(code *synth.Code) {
			code.This()
			code.Int(position)
			code.Int(len(code.Params))
			code.Type(classfile.OpAnewarray, objectClass)
			for i, descriptor := range code.Params {
				code.Op(classfile.OpDup)
				code.Int(i)
				code.Param(i)
				code.Convert(descriptor, synth.Object)
				code.Op(classfile.OpAastore)
			}
			code.Virtual(proxyClass, "dispatch", "(I["+synth.Object+")"+synth.Object)
			code.Convert(synth.Object, code.Result)
			code.Return()
		})
	}
	return l.Loader.DefineHidden(c.Bytes(), true)
}
