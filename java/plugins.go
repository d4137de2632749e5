package java

import "github.com/goblet-jit/goblet/plugins"

// Plugins returns the plugins for the JDK's methods, sorted by method, each with whether this runtime uses it.
func (r *Runtime) Plugins() []plugins.Entry { return r.policy.Plugins().All() }
