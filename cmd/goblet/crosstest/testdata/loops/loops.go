// Package loops has the loops of Loops.java, as a Go programmer would write them.
package loops

import "math/bits"

func editDistance(letter byte, t []byte, above, row []int32) {
	for j := 1; j <= len(t); j++ {
		replace := above[j-1]
		if letter != t[j-1] {
			replace++
		}
		row[j] = min(replace, min(above[j], row[j-1])+1)
	}
}

// The conversions round each product, as Java does. Without them Go fuses it with the sum.
func butterflies(re, im, cos, sin []float64, base, half, stride int) {
	for k := range half {
		p, q := base+k, base+k+half
		c, s := cos[k*stride], sin[k*stride]
		x, y := float64(re[q]*c)+float64(im[q]*s), float64(im[q]*c)-float64(re[q]*s)
		re[q] = re[p] - x
		im[q] = im[p] - y
		re[p] += x
		im[p] += y
	}
}

func matrixProduct(x, y [][]float64, i, j, n int) (sum float64) {
	for k := range n {
		sum += float64(x[i][k] * y[k][j])
	}
	return sum
}

func shaRounds(s, w, k []uint32) {
	a, b, c, d, e, f, g, h := s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7]
	for t := range 64 {
		first := h + (bits.RotateLeft32(e, -6) ^ bits.RotateLeft32(e, -11) ^ bits.RotateLeft32(e, -25)) + (e&f ^ ^e&g) + k[t] + w[t]
		second := (bits.RotateLeft32(a, -2) ^ bits.RotateLeft32(a, -13) ^ bits.RotateLeft32(a, -22)) + (a&b ^ a&c ^ b&c)
		h, g, f, e = g, f, e, d+first
		d, c, b, a = c, b, a, first+second
	}
	s[0], s[1], s[2], s[3] = s[0]+a, s[1]+b, s[2]+c, s[3]+d
	s[4], s[5], s[6], s[7] = s[4]+e, s[5]+f, s[6]+g, s[7]+h
}

func sieve(marks []bool, p, n int) {
	for m := p * p; m < n; m += p {
		marks[m] = true
	}
}
