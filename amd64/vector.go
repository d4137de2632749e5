package amd64

import "github.com/goblet-jit/goblet/nodes"

func (t *Target) supportsVector(nodes.Op, nodes.Type) bool     { return false }
func (t *Target) supportsVectorNode(nodes.View, nodes.ID) bool { return false }
func (s *selector) selectVector(n nodes.ID)                    { s.Unsupported(n) }

// VectorBytes returns the size of the widest vector, or 0 if there are none.
func (t *Target) VectorBytes() int { return 0 }
