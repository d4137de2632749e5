package java

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/policy"
)

// TierStats sums up the work of one compiler: methods, bytes of bytecode and seconds.
type TierStats = policy.TierStats

// Stats says what a Runtime has done so far.
type Stats struct {
	policy.Stats
	// Allocated counts the bytes of all objects made, and Collections the collector's runs.
	Allocated   uint64 `json:"allocated"`
	Collections int    `json:"collections"`
}

// Stats returns the sums so far. No call may be in progress.
func (r *Runtime) Stats() Stats {
	heap := r.vm.Heap.Stats()
	return Stats{Stats: r.policy.Stats(), Allocated: heap.Allocated, Collections: heap.Collections}
}

// HasClass reports whether there is a class file for a name such as "java.lang.String".
func (r *Runtime) HasClass(name string) bool {
	_, _, err := r.vm.Path.Find(classfile.InternalName(name))
	return err == nil
}

// Compiled describes the code of one method. If a whole class could not be loaded or verified, Name is empty.
type Compiled struct {
	Class        string `json:"class"`
	Name         string `json:"name"`
	Descriptor   string `json:"descriptor"`
	Instructions int    `json:"instructions"`

	// Err says why there is no code.
	Err error `json:"-"`
	// Missing lists the classes that were needed and are not there, and Unsupported the features
	// that goblet lacks. The code reports either when it gets to the place.
	Missing     []string `json:"-"`
	Unsupported []string `json:"-"`
}

// note files an error of linking under Missing or Unsupported, and reports whether it is one of those.
func (c *Compiled) note(err error) bool {
	if link, ok := errors.AsType[*class.LinkError](err); ok && link.Missing != "" {
		c.Missing = append(c.Missing, classfile.SourceName(link.Missing))
		return true
	}
	unsupported, ok := errors.AsType[*class.UnsupportedError](err)
	if ok {
		c.Unsupported = append(c.Unsupported, unsupported.Feature)
	}
	return ok
}

// CompileClasses optimizes every method of the named classes on all cores, and runs none.
// It takes classes as initialized and prunes no path. report gets the methods
// of one class at a time, in the order of the names, on the caller's goroutine.
func (r *Runtime) CompileClasses(ctx context.Context, names []string, report func([]Compiled)) error {
	var workers sync.WaitGroup
	defer workers.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	results := make([]chan []Compiled, len(names))
	for i := range results {
		results[i] = make(chan []Compiled, 1)
	}
	var taken atomic.Int64
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := taken.Add(1) - 1; i < int64(len(names)); i = taken.Add(1) - 1 {
				results[i] <- r.compileClass(ctx, names[i])
			}
		})
	}
	for _, result := range results {
		methods := <-result
		if err := ctx.Err(); err != nil {
			return err
		}
		report(methods)
	}
	return nil
}

func (r *Runtime) compileClass(ctx context.Context, name string) (methods []Compiled) {
	if ctx.Err() != nil {
		return nil
	}
	whole := Compiled{Class: classfile.SourceName(name)}
	c, err := r.loadVerified(name, &whole)
	if err != nil && len(whole.Missing) == 0 {
		whole.Err = err
	}
	if err != nil || len(whole.Missing) > 0 {
		methods = append(methods, whole)
	}
	if err != nil {
		return methods
	}
	for _, m := range c.Methods {
		if body, err := m.Body(); err == nil && body.Code == nil {
			continue
		}
		outcome, err := r.policy.Assemble(ctx, m, nil)
		compiled := Compiled{Class: whole.Class, Name: m.Name, Descriptor: m.Descriptor, Instructions: outcome.Instructions, Err: err}
		for _, err := range outcome.Unlinked {
			compiled.note(err)
		}
		methods = append(methods, compiled)
	}
	return methods
}

// loadVerified loads a class. Since none of its code will run, it may do without
// classes that only its verification needs; those are noted in whole.
func (r *Runtime) loadVerified(name string, whole *Compiled) (*class.Class, error) {
	c, err := r.vm.Loader.Load(classfile.InternalName(name))
	if err != nil {
		whole.note(err)
		return nil, err
	}
	if err := r.policy.Verify(c); err != nil && !whole.note(err) {
		return nil, err
	}
	return c, nil
}

// Explain compiles a method as CompileClasses does, and tells an observer of every step. The parser's
// notes, on plugins and inlining, come under the phase "parse". If the method is overloaded,
// its name must be followed by its descriptor, as in "abs(I)I". A wrong name is a *UsageError.
func (r *Runtime) Explain(ctx context.Context, className, method string, observer goblet.Observer) error {
	c, err := r.loadVerified(className, new(Compiled))
	if err != nil {
		return &UsageError{Err: err}
	}
	var found []string
	var chosen *class.Method
	for _, m := range c.Methods {
		if method == m.Name || method == m.Name+m.Descriptor {
			chosen, found = m, append(found, m.Name+m.Descriptor)
		}
	}
	switch {
	case chosen == nil:
		return &UsageError{Err: fmt.Errorf("%v has no method %s", c, method)}
	case len(found) > 1:
		return &UsageError{Err: fmt.Errorf("%v.%s is overloaded: name one of %s", c, method, strings.Join(found, ", "))}
	}
	if body, err := chosen.Body(); err == nil && body.Code == nil {
		return &UsageError{Err: fmt.Errorf("%v has no bytecode", chosen)}
	}
	_, err = r.policy.Assemble(ctx, chosen, &observer)
	return err
}
