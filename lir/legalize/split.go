package legalize

import (
	"fmt"
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

// A splitter makes the pieces of each wide value from those of its inputs. The wide nodes are left to die.
type splitter struct {
	*nodes.Graph
	limit  int
	pieces [][]nodes.ID // of each original node that is wide; they are of one type
	pos    nodes.Pos
}

func (s *splitter) isWide(t nodes.Type) bool { return t.IsVector() && t.Size() > s.limit }

// pieceOf returns the widest type with t's lanes that fits.
func (s *splitter) pieceOf(t nodes.Type) nodes.Type {
	if !s.isWide(t) {
		return t
	}
	return t.Vector(t.Lanes() * s.limit / t.Size())
}

func (s *splitter) run() error {
	var flow nodes.Flow
	flow.Compute(s.Graph)
	s.pieces = make([][]nodes.ID, s.Len())
	order := s.Linear(&flow)
	for _, n := range order {
		wide := s.isWide(s.Type(n)) || slices.ContainsFunc(s.Args(n), func(arg nodes.ID) bool { return s.isWide(s.Type(arg)) })
		if !wide {
			continue
		}
		s.pos = s.Pos(n)
		if err := s.split(n); err != nil {
			return fmt.Errorf("splitting %v: %w", n, err)
		}
	}
	for _, n := range order {
		if s.Op(n) == nodes.Phi && s.isWide(s.Type(n)) {
			s.fillPhis(n)
		}
	}
	return nil
}

func (s *splitter) split(n nodes.ID) error {
	switch op := s.Op(n); {
	case op == nodes.Phi:
		piece := s.pieceOf(s.Type(n))
		for range s.Type(n).Lanes() / piece.Lanes() {
			s.pieces[n] = append(s.pieces[n], s.NewPhi(s.BlockOf(n), piece, make([]nodes.ID, s.NumArgs(n))...))
		}
	case op == nodes.State || op == nodes.Fields || op == nodes.Guard || op == nodes.Trap:
		for i := range s.NumArgs(n) {
			if arg := s.Arg(n, i); s.isWide(s.Type(arg)) && s.Op(arg) != nodes.Const {
				s.SetArg(n, i, s.lanes(arg, 0, s.Type(arg).Lanes()))
			}
		}
	case s.Is(n, nodes.Accesses) && op < nodes.NumBuiltinOps:
		return s.splitAccess(n)
	case !s.Floats(n) || op == nodes.Param || op == nodes.Result || op >= nodes.NumBuiltinOps && !s.Type(n).IsVector():
		return fmt.Errorf("%s cannot work on a vector of over %d bytes", s.Info(n).Name, s.limit)
	case op == nodes.Reduce:
		s.ReplaceUses(n, s.reduce(n))
	case op == nodes.MaskBits:
		s.ReplaceUses(n, s.maskBits(s.Arg(n, 0)))
	default:
		s.splitValue(n)
	}
	return nil
}

func (s *splitter) fillPhis(phi nodes.ID) {
	for p, piece := range s.pieces[phi] {
		count := s.Type(piece).Lanes()
		for i := range s.NumArgs(phi) {
			value := piece // on an edge that is never taken
			if arg := s.Arg(phi, i); s.pieces[arg] != nil {
				value = s.lanes(arg, p*count, count)
			}
			s.SetArg(piece, i, value)
		}
	}
}

func (s *splitter) make(op nodes.Op, t nodes.Type, aux int, args ...nodes.ID) nodes.ID {
	return s.Make(nodes.Spec{Op: op, Type: t, Aux: uint64(aux), Pos: s.pos}, args...)
}

// lanes returns count lanes of an original node, from a multiple of count. One lane is a scalar.
func (s *splitter) lanes(n nodes.ID, first, count int) nodes.ID {
	pieces := []nodes.ID{n}
	if s.isWide(s.Type(n)) {
		pieces = s.pieces[n]
	}
	each := s.Type(pieces[0]).Lanes()
	if count >= each {
		return s.join(s.Type(n).Vector(count), pieces[first/each:][:count/each])
	}
	piece, op := pieces[first/each], nodes.Part
	if s.Op(piece) == nodes.Const {
		return s.make(nodes.Const, s.Type(n).Vector(count), int(s.Aux(piece)))
	}
	if count == 1 {
		op = nodes.ExtractLane
	}
	return s.make(op, s.Type(n).Vector(count), first%each/count, piece)
}

func (s *splitter) join(t nodes.Type, pieces []nodes.ID) nodes.ID {
	switch half := t.Vector(t.Lanes() / 2); {
	case len(pieces) == 1:
		return pieces[0]
	case len(pieces) == t.Lanes():
		return s.make(nodes.Lanes, t, 0, pieces...)
	default:
		return s.make(nodes.Concat, t, 0, s.join(half, pieces[:len(pieces)/2]), s.join(half, pieces[len(pieces)/2:]))
	}
}

func (s *splitter) splitAccess(n nodes.ID) error {
	t, spec := s.AccessType(n), s.Spec(n)
	piece := s.pieceOf(t)
	for first := 0; first < t.Lanes(); first += piece.Lanes() {
		access, err := advance(s.Access(n), first*t.Lane().Size())
		if err != nil {
			return err
		}
		args := slices.Clone(s.Args(n))
		for i := 2; i < len(args); i++ { // the value and the mask
			args[i] = s.lanes(args[i], first, piece.Lanes())
		}
		if spec.Aux = access.Aux(); spec.Type != nodes.Void {
			spec.Type = piece
		}
		s.pieces[n] = append(s.pieces[n], s.InsertBefore(n, spec, args...))
	}
	if spec.Type == nodes.Void {
		s.Remove(n)
	} else { // so that a volatile one is swept too
		s.SetAux(n, nodes.Access{}.Aux())
	}
	return nil
}

// splitValue computes a floating node in runs of lanes that are short enough for it and all its arguments.
func (s *splitter) splitValue(n nodes.ID) {
	t := s.Type(n)
	count := s.pieceOf(t).Lanes()
	if op := s.Op(n); op != nodes.Repack {
		for _, arg := range s.Args(n) {
			if s.isWide(s.Type(arg)) {
				count = min(count, s.pieceOf(s.Type(arg)).Lanes())
			}
		}
	}
	var pieces []nodes.ID
	for first := 0; first < t.Lanes(); first += count {
		pieces = append(pieces, s.piece(n, first, count))
	}
	if s.pieces[n] = pieces; !s.isWide(t) {
		s.ReplaceUses(n, s.join(t, pieces))
	}
}

// piece computes count lanes of a floating node.
func (s *splitter) piece(n nodes.ID, first, count int) nodes.ID {
	spec, args := s.Spec(n), slices.Clone(s.Args(n))
	whole, index := spec.Type, int(spec.Aux)
	t := whole.Vector(count)
	switch spec.Op {
	case nodes.Broadcast:
		if count == 1 {
			return args[0]
		}
	case nodes.Lanes:
		return s.join(t, args[first:][:count])
	case nodes.ExtractLane, nodes.Part:
		return s.lanes(args[0], index*whole.Lanes()+first, count)
	case nodes.Concat:
		half := whole.Lanes() / 2
		return s.lanes(args[first/half], first%half, count)
	case nodes.InsertLane:
		if index < first || index >= first+count {
			return s.lanes(args[0], first, count)
		} else if count == 1 {
			return args[1]
		}
		spec.Aux -= uint64(first)
	case nodes.Shuffle:
		return s.shuffle(args[0], s.lanes(args[1], first, count))
	case nodes.Repack:
		return s.repack(t, args[0], first*whole.Lane().Size())
	case nodes.MaskConvert:
		if count == 1 {
			return s.lanes(args[0], first, 1)
		}
	}
	for i, arg := range args {
		if s.Type(arg).IsVector() {
			args[i] = s.lanes(arg, first, count)
		}
	}
	spec.Type = t
	return s.Make(spec, args...)
}
