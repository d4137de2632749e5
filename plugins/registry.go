package plugins

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/hashicorp/go-multierror"

	"github.com/goblet-jit/goblet/nodes"
)

// Optional is the name that disables all plugins that are not required.
const Optional = "plugins"

// Config describes the compiler that a registry serves.
type Config struct {
	// Target is the CPU. Without one, no op and no feature is taken to exist.
	Target Target
	// Disable lists the plugins to leave out: as Owner.Name with or without the signature, by their
	// Origin, or as Optional. A dot may stand for a slash in the owner.
	// Other names are ignored, since they may be those of rules or phases.
	Disable []string
	// Declare, if set, returns a method's types, against which its plugin's are checked.
	Declare func(m Method, receiver bool) (params []Param, result nodes.Type, err error)
}

// Status says whether a registered plugin is used.
type Status uint8

// The statuses of plugins.
const (
	Installed Status = iota
	Disabled
	// Unavailable means that the CPU lacks what the plugin needs.
	Unavailable
)

func (s Status) String() string { return [...]string{"installed", "disabled", "unavailable"}[s] }

// An Entry is a plugin in a registry.
type Entry struct {
	Plugin
	Status Status
	target Target
}

// IsNamed reports whether a name in Config.Disable covers the plugin.
func (p *Plugin) IsNamed(name string) bool {
	if name == Optional && !p.Required || name != "" && name == p.Origin {
		return true
	}
	name = strings.TrimSuffix(name, p.Signature)
	return strings.HasSuffix(name, p.Name) && strings.ReplaceAll(name, "/", ".") == strings.ReplaceAll(p.Owner, "/", ".")+"."+p.Name
}

// A Registrar collects plugins for NewRegistry.
type Registrar struct {
	config  Config
	entries map[Method]*Entry
	errs    *multierror.Error
}

// A Registry is an immutable table of plugins. The nil Registry is empty.
type Registry struct{ entries map[Method]*Entry }

// NewRegistry returns the plugins that some functions, such as a generated RegisterPlugins, add.
// It reports every duplicate or mistyped one at once.
func NewRegistry(config Config, register ...func(*Registrar)) (*Registry, error) {
	if config.Target == nil {
		config.Target = noTarget{}
	}
	r := Registrar{config: config, entries: make(map[Method]*Entry, 256)}
	for _, add := range register {
		add(&r)
	}
	if err := r.errs.ErrorOrNil(); err != nil {
		return nil, err
	}
	return &Registry{r.entries}, nil
}

type noTarget struct{}

func (noTarget) Supports(nodes.Op, nodes.Type) bool { return false }
func (noTarget) HasFeature(string) bool             { return false }
func (noTarget) VectorBytes() int                   { return 0 }

// Add registers a plugin.
func (r *Registrar) Add(p Plugin) {
	entry := &Entry{Plugin: p, target: r.config.Target}
	if err := r.check(&entry.Plugin); err != nil {
		r.errs = multierror.Append(r.errs, fmt.Errorf("plugin %v from %s: %w", p.Method, p.origin(), err))
	}
	switch {
	case slices.ContainsFunc(r.config.Disable, entry.IsNamed):
		entry.Status = Disabled
	case p.Available != nil && !p.Available(r.config.Target):
		entry.Status = Unavailable
	}
	r.entries[p.Method] = entry
}

func (p *Plugin) origin() string { return cmp.Or(p.Origin, "an unnamed origin") }

func (r *Registrar) check(p *Plugin) error {
	switch earlier := r.entries[p.Method]; {
	case earlier != nil:
		return fmt.Errorf("the method already has one from %s", earlier.origin())
	case p.Name == "" || p.Build == nil:
		return errors.New("it needs a name and a Build function")
	case r.config.Declare == nil:
		return nil
	}
	params, result, err := r.config.Declare(p.Method, p.Receiver)
	switch {
	case err != nil:
		return err
	case p.Params != nil && !slices.EqualFunc(p.Params, params, Param.admits):
		return fmt.Errorf("it takes %v, but the method takes %v", p.Params, params)
	case p.Result != nodes.Void && p.Result != result:
		return fmt.Errorf("it returns %v, but the method returns %v", p.Result, result)
	}
	return nil
}

func (p Param) admits(declared Param) bool {
	return p.Type == nodes.Void || p.Type == declared.Type && (p.Element == nodes.Void || p.Element == declared.Element)
}

// Lookup returns a method's plugin if it is installed, and otherwise nil.
func (r *Registry) Lookup(m Method) *Entry {
	if r != nil {
		if entry := r.entries[m]; entry != nil && entry.Status == Installed {
			return entry
		}
	}
	return nil
}

// Missing returns a NotInstalledError if a method's plugin is required but not installed, and otherwise nil.
// A front end makes calls of such a method fail with it.
func (r *Registry) Missing(m Method) error {
	if r != nil {
		if entry := r.entries[m]; entry != nil && entry.Required && entry.Status != Installed {
			return NotInstalled(m.String())
		}
	}
	return nil
}

// All returns every registered plugin, sorted by method.
func (r *Registry) All() (all []Entry) {
	if r == nil {
		return nil
	}
	for _, entry := range r.entries {
		all = append(all, *entry)
	}
	sort.Slice(all, func(i, j int) bool {
		a, b := &all[i], &all[j]
		return cmp.Or(cmp.Compare(a.Owner, b.Owner), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Signature, b.Signature)) < 0
	})
	return all
}
