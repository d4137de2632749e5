package parser

import (
	"slices"

	"github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/emit"
	"github.com/goblet-jit/goblet/java/internal/vm"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/plugins"
	"github.com/goblet-jit/goblet/snippets"
)

func pluginKey(m *class.Method) plugins.Method {
	return plugins.Method{Owner: m.Holder.Name, Name: m.Name, Signature: m.Descriptor}
}

// isBulky reports whether a plugin builds loops over arrays, which take long to compile.
func isBulky(plugin *plugins.Entry) bool {
	switch plugin.Name {
	case "arraycopy", "clone":
		return true
	case "getChar", "putChar":
		return false
	}
	takesArray := func(param plugins.Param) bool { return param.Element != nodes.Void }
	return !plugin.Required && slices.ContainsFunc(plugin.Params, takesArray)
}

// leastHeat returns how hot a call must be to get a plugin's code for itself.
func leastHeat(plugin *plugins.Entry) float64 {
	switch {
	case !isBulky(plugin):
		return 0
	case plugin.Name == "clone": // It has no code to share.
		return warmHeat
	}
	return hotHeat
}

// pluginFor returns the plugin for a call. A cool call does without a bulky one: see enterPlugin.
func (p *Parser) pluginFor(m *class.Method, heat float64) *plugins.Entry {
	if plugin := p.Plugins.Lookup(pluginKey(m)); plugin != nil && heat >= leastHeat(plugin) {
		return plugin
	}
	return nil
}

func (p *Parser) callByPlugin(c *call) (result nodes.ID, done bool) {
	plugin := p.pluginFor(c.target, p.heat())
	if plugin == nil && c.target.Name == "arraycopy" && p.heat() > 0 && p.pluginFor(c.target, hotHeat) != nil {
		shared, err := p.Emitter.SharedCopy(p.b, c.target, c.args)
		if err == nil && shared != p.f.Declared {
			return p.callOut(p.Runtime.Callee(shared), c.args), true
		}
		plugin = p.pluginFor(c.target, hotHeat)
	}
	if plugin != nil {
		return p.applyPlugin(plugin, c.target, c.args)
	}
	return nodes.None, c.target.Flags.Has(classfile.Native) && !p.linked(p.Plugins.Missing(pluginKey(c.target)))
}

// enterPlugin starts an optimized method with its own bulky plugin, if it has one,
// so that all cool calls share that code. What the plugin leaves goes on to the bytecode.
func (p *Parser) enterPlugin(args []nodes.ID) {
	f := p.f
	plugin := p.Plugins.Lookup(pluginKey(f.Declared))
	if !p.Optimize || plugin == nil || !isBulky(plugin) {
		return
	}
	f.bytecode = p.b.Label()
	if result, done := p.applyPlugin(plugin, f.Declared, args); done {
		p.returnFromFunction(result)
	}
	p.b.Bind(f.bytecode)
}

func (p *Parser) applyPlugin(plugin *plugins.Entry, m *class.Method, args []nodes.ID) (result nodes.ID, done bool) {
	result, done, err := plugin.Apply(plugins.Site{
		Builder: p.b, Args: args, Result: vm.TypeOf(m.Result), Snippets: p.Snippets, Frontend: p,
	})
	switch {
	case err != nil:
		p.b.Fail(err)
		return nodes.None, true
	case done:
		p.note("plugin %v", m)
	default:
		p.note("the plugin of %v declined", m)
	}
	return result, done
}

// Ordinary builds the call that a plugin stands for, on a path that the plugin expects to be rare.
func (p *Parser) Ordinary() nodes.ID {
	switch f := p.f; {
	case f.block == nil:
		p.b.Jump(f.bytecode)
	case p.speculates():
		p.deoptimize(reasonPlugin)
	case p.initializeHolder():
		return p.callOut(p.Runtime.Callee(f.call.target), f.call.args)
	}
	return nodes.None
}

// Array gives a plugin the elements of an array that is not null.
func (p *Parser) Array(array nodes.ID, element nodes.Type) snippets.Slice {
	return emit.Elements(p.b, array, element)
}
