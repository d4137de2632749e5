package nodes

import (
	"math/bits"

	"github.com/goblet-jit/goblet/nodes/stamp"
)

// useLink threads an input onto the list of its value's uses.
type useLink struct {
	user       ID
	prev, next uint32
}

func (g *Graph) link(user ID, input uint32) {
	value := g.inputs[input]
	if value == None {
		return
	}
	r := &g.nodes[value]
	g.links[input] = useLink{user: user, next: r.firstUse}
	g.links[r.firstUse].prev = input
	r.firstUse = input
	r.uses++
}

func (g *Graph) unlink(input uint32) {
	value := g.inputs[input]
	if value == None {
		return
	}
	r, l := &g.nodes[value], g.links[input]
	if l.prev == 0 {
		r.firstUse = l.next
	} else {
		g.links[l.prev].next = l.next
	}
	g.links[l.next].prev = l.prev
	r.uses--
	g.known.live = 0
	g.inputs[input] = None
	switch r.uses {
	case 0:
		g.Enqueue(value)
	case 1: // Rules that need a value's only use may now apply.
		g.Enqueue(g.links[r.firstUse].user)
	}
}

// attach makes a provisional node a user of its inputs.
func (g *Graph) attach(n ID) {
	r := &g.nodes[n]
	for input, end := r.firstInput, r.firstInput+r.inputs(); input < end; input++ {
		g.link(n, input)
	}
}

func (g *Graph) setInput(n ID, input uint32, value ID) {
	if g.inputs[input] == value {
		return
	}
	g.unlink(input)
	g.inputs[input] = value
	g.link(n, input)
	g.Enqueue(n)
}

// SetArg changes a node's i-th argument. On a floating node that changes what
// all its users see.
func (g *Graph) SetArg(n ID, i int, value ID) { g.setInput(n, g.nodes[n].firstInput+uint32(i), value) }

// SetAnchor changes the anchor of an Anchored node.
func (g *Graph) SetAnchor(n, anchor ID) { g.SetArg(n, g.NumArgs(n), anchor) }

// SetState changes the state of a Stateful node.
func (g *Graph) SetState(n, state ID) { g.SetArg(n, int(g.nodes[n].inputs())-1, state) }

// SetAux changes a node's payload.
func (g *Graph) SetAux(n ID, aux uint64) {
	g.nodes[n].aux, g.known.live = aux, 0
	if g.Is(n, Terminator) {
		g.reshaped()
	}
	g.Enqueue(n)
}

// SetStamp changes the stamp of a phi, or of a node whose maker declares it.
// The stamp must hold wherever the node's inputs would let it stand.
func (g *Graph) SetStamp(n ID, s stamp.Stamp) {
	if s != g.Stamp(n) {
		g.storeStamp(n, s)
		g.Enqueue(n)
		g.EnqueueUsers(n)
	}
}

// roomFor returns the capacity of a growing run of this length.
func roomFor(length int) int { return max(2, 1<<bits.Len(uint(max(length, 1)-1))) }

// AppendPhiArg gives a phi its argument for a new predecessor.
func (g *Graph) AppendPhiArg(phi, value ID) {
	r := &g.nodes[phi]
	if count := int(r.args); count == roomFor(count) {
		old := r.firstInput
		r.firstInput = g.reserveInputs(roomFor(count + 1))
		for i := range r.args {
			g.inputs[r.firstInput+i] = g.inputs[old+i]
			g.link(phi, r.firstInput+i)
			g.unlink(old + i)
		}
	}
	g.inputs[r.firstInput+r.args] = value
	g.link(phi, r.firstInput+r.args)
	r.args++
	g.Enqueue(phi)
}

// ReplaceUses makes every user of old use value instead, which must not depend on old.
func (g *Graph) ReplaceUses(old, value ID) {
	for old != value && g.nodes[old].firstUse != 0 {
		use := g.nodes[old].firstUse
		user := g.links[use].user
		g.setInput(user, use, value)
		if g.Floats(user) { // Rules look two nodes deep and more.
			g.enqueueFewUsers(user)
		}
	}
}

// Replace gives old's users the value and removes old.
func (g *Graph) Replace(old, value ID) {
	if old != value {
		g.ReplaceUses(old, value)
		g.Remove(old)
	}
}

// Remove deletes a node whose value nothing uses, but not a Begin or a
// terminator. What was anchored to it goes to the nearest anchor before it,
// below which everything that made it needless still holds.
func (g *Graph) Remove(n ID) {
	if g.Is(n, Anchoring) && g.Uses(n) > 0 {
		g.releaseDependents(n)
	}
	if !g.Floats(n) {
		g.unchain(n)
	}
	g.erase(n)
}

// releaseDependents also serves the tests around n that cannot fail, or the dependents would pass through each in turn.
func (g *Graph) releaseDependents(n ID) {
	needless := func(test ID) bool {
		return test == n || (g.Op(test) == Guard || g.Op(test) == Speculate) && g.Op(g.Arg(test, 0)) == Const && g.Aux(g.Arg(test, 0)) != 0
	}
	first, anchor := n, g.AnchorBefore(n)
	for needless(anchor) {
		first, anchor = anchor, g.AnchorBefore(anchor)
	}
	for at := first; at != None; at = g.Next(at) {
		if needless(at) {
			g.ReplaceUses(at, anchor)
		} else if g.Is(at, Anchoring) {
			return
		}
	}
}

// erase drops a node's inputs. It keeps its type and stamp, for users that are dead too.
func (g *Graph) erase(n ID) {
	r := &g.nodes[n]
	for input, end := r.firstInput, r.firstInput+r.inputs(); input < end; input++ {
		g.unlink(input)
	}
	r.op, r.opIndex, r.traits, r.args, r.block = Invalid, 0, 0, 0, NoBlock
}

// Enqueue asks for another look at a node. Every edit does so by itself.
func (g *Graph) Enqueue(n ID) {
	r := &g.nodes[n]
	if r.asMade = false; n < g.seen && !r.queued {
		r.queued = true
		g.queue = append(g.queue, n)
	}
}

// EnqueueUsers enqueues every user of a node.
func (g *Graph) EnqueueUsers(n ID) {
	for user := range g.Users(n) {
		g.Enqueue(user)
	}
}

// enqueueFewUsers leaves out widely used nodes, which would make edits quadratic.
func (g *Graph) enqueueFewUsers(n ID) {
	const few = 8
	if g.Uses(n) <= few {
		g.EnqueueUsers(n)
	}
}

// NextChanged returns a node that is new or was enqueued since it was last
// returned, or None. New nodes come first, inputs before their users.
func (g *Graph) NextChanged() ID {
	for int(g.seen) < len(g.nodes) {
		g.seen++
		if n := g.seen - 1; g.Op(n) != Invalid {
			return n
		}
	}
	for g.queueHead < len(g.queue) {
		n := g.queue[g.queueHead]
		g.queueHead++
		g.nodes[n].queued = false
		if g.Op(n) != Invalid {
			return n
		}
	}
	g.queue, g.queueHead = g.queue[:0], 0
	return None
}
