package javafuzz

import "strings"

// grammar gives the ways to write each kind of phrase, separated by "#" or a
// line break. In a way, <kind> stands for a phrase, $ for a number unlike those around it, and @ for the counter of the
// innermost loop. A way that starts with "*" opens a loop, and one that starts
// with "^" is only for the inside of one. Ways that are listed twice are likelier.
//
// Every phrase compiles wherever its kind may stand, and ends soon: no way
// declares a variable that another uses, and only a loop assigns its counter.
var grammar = map[string]string{
	"int": `<int> + <int> # <int> - <int> # <int> * <int> # <int> & <int> # <int> | <int> # <int> ^ <int> # -<int> # ~<int>
		<int> + <intc> # <int> * <intc> # <int> & <intc> # <int> << <count> # <int> >> <count> # <int> >>> <count>
		<int> / <divisor> # <int> % <divisor> # <boolean> ? <int> : <int> # <boolean> ? 1 : 0
		(int) <long> # (int) <double> # (int) <float> # (int) (byte) <int> # (int) (short) <int> # (int) (char) <int>
		ia[<index>] # ib[<index>] # (int) ba[<index>] # bb[<index>] & 255 # (int) ca[<index>] # (int) sa[<index>] # (int) la[<index>]
		<node>.i # (int) <node>.b # (int) <node>.c # (int) <node>.s # <node>.apply(<int>) # <node>.bump(<divisor>) # count++
		Math.<extreme>(<int>, <int>) # Math.abs(<int>) # Math.<floored>(<int>, <divisor>) # Math.<exact>(<int> >> 1, <int> >> <count>)
		Integer.<bits>(<int>) # Long.<counted>(<long>) # Integer.<turn>(<int>, <count>) # Integer.<order>(<int>, <int>) # Long.<order>(<long>, <long>)
		Integer.<unsigned>(<int>, <divisor>) # Double.compare(<double>, <double>) # Float.floatToIntBits(<float>) # Math.round(<float>)
		(<ivar> << <count>) | (<ivar> >>> <count>) # (i0 << i1) | (i0 >>> -i1) # (i1 ^ (i1 >> 31)) - (i1 >> 31)
		(ba[i2 & 3] & 255) | (ba[(i2 & 3) + 1] & 255) << 8 | (ba[(i2 & 3) + 2] & 255) << 16 | ba[(i2 & 3) + 3] << 24
		Integer.valueOf(<int>).intValue() # new Pair(<int>, <long>).first() # twice(<op>, <int>) # descend(<int> & 7, <int>)
		new int[] {<int>, <int>, <int>}[<int> & 1] # new int[<int> % 5 + 3].length # ((Twig) <twig>).i
		<string>.<measure>() # <string>.indexOf(<string>) # <string>.indexOf(<int> & 127, <index>) # <string>.compareTo(<string>)
		java.util.Arrays.mismatch(ia, ib) # java.util.Arrays.hashCode(<array>)
		switch (<int> & 3) { case 0 -> <int>; case 2 -> <int>; default -> <int>; }`,
	"long": `<long> + <long> # <long> - <long> # <long> * <long> # <long> & <long> # <long> | <long> # <long> ^ <long> # -<long> # ~<long>
		<long> << <count> # <long> >> <count> # <long> >>> <count> # <long> / <divisor> # <long> % <divisor> # <long> / (<long> | 1)
		(long) <int> # (long) <int> # <int> & 0xffffffffL # (long) <double> # (long) <float> # <boolean> ? <long> : <long>
		la[<index>] # <node>.l # total # hash(<node>) # new Pair(<int>, <long>).second() # Long.valueOf(<long>).longValue()
		Math.<extreme>(<long>, <long>) # Math.abs(<long>) # Math.multiplyHigh(<long>, <long>) # Math.<floored>(<long>, (long) <divisor>)
		Math.<exact>(<long> >> 1, <long> >> <count>) # Long.<turn>(<long>, <count>) # (long) Long.<bits>(<long>)
		Long.<unsigned>(<long>, <divisor>) # bits(<double>) # Math.round(<double>)`,
	"double": `<double> + <double> # <double> - <double> # <double> * <double> # <double> / <double> # <double> % <double> # -<double>
		(double) <int> # (double) <long> # (double) <float> # da[<index>] # <node>.d # <boolean> ? <double> : <double>
		Math.<extreme>(<double>, <double>) # Math.<rounding>(<double>) # Math.fma(<double>, <double>, <double>)`,
	"float": `<float> + <float> # <float> - <float> # <float> * <float> # <float> / <float> # <float> % <float> # -<float>
		(float) <int> # (float) <long> # (float) <double> # fa[<index>] # <node>.f # Math.<extreme>(<float>, <float>) # Math.abs(<float>)`,
	"boolean": `<int> <relation> <int> # <ivar> <relation> <intc> # <ivar> <relation> <ivar> # <long> <relation> <long> # <double> <relation> <double>
		<float> <relation> <float> # (<int> & <intc>) == 0 # i2 >= 0 && i2 < ib.length # !<boolean> # <boolean> && <boolean> # <boolean> || <boolean>
		<boolean> ^ <boolean> # <nvar> == <node> # <node>.next == null # <node> instanceof Twig # <node> instanceof Leaf # <node>.z
		<string>.equals(<string>) # java.util.Arrays.equals(ba, bb) # Double.isNaN(<double>)`,
	"node": `new Node(<int>) # (Node) new Twig(<int>) # (Node) new Leaf(<int>, <node>) # <boolean> ? <node> : <node> # na[<int> & 3]
		<nvar> # <nvar> # <nvar> # <nvar> # <nvar> # n2.next == null ? n1 : n2.next`,
	"twig":   `(Node) new Leaf(<int>, null) # <nvar> instanceof Twig ? n0 : new Twig(1) # <boolean> ? n1 : new Twig(2)`,
	"op":     `(Op) <node> # (Op) x -> x * <intc> # (Op) Integer::bitCount # (Op) new Node(<int>)::apply`,
	"string": `STRINGS[<int> & 3] # t0.substring(Math.min(t0.length(), <int> & 7)) # "n" + <int> # t0 + (char) (<int> & 511) # Long.toHexString(<long>)`,
	"index":  `^@ # ^@ # ^@ # ^@ # ^@ + 1 # ^ia.length - 1 - @ # <int> & 7 # <int> & (ia.length - 1) # (<int> >>> 1) % ia.length`,
	"count":  `<int> # 1 # 3 # 8 # 16 # 24 # 31 # 32 # 63`,
	"divisor": `<int> | 1 # (<int> & 15) + 1 # (<int> & 15) + 1 # <int> & 63 # i2 + 1
		2 # 3 # 7 # 8 # 10 # -1 # -5 # 641 # 65536 # Integer.MIN_VALUE`,

	"statement": `<ivar> = <int>; # <ivar> += <int>; # <ivar> ^= <int>; # <lvar> = <long>; # <lvar> += <long>; # d0 += <double>; # f0 = <float>;
		b0 += <int>; # s0 >>>= <count>; # c0 -= <int>; # z0 ^= <boolean>; # t0 = <string>; # total += <long>; # <nvar> = <node>; # n2 = new Node(<int>);
		<store> # <store> # <node>.<ifield> += <int>; # <nvar>.<ifield> = (byte) <int>; # <nvar>.d = <double>; # <nvar>.f -= <float>; # <nvar>.z = <boolean>;
		<nvar>.next = <node>; # na[<int> & 3] = <node>; # if (<boolean>) kept = <nvar>; # litter(<int>); # ib = <boolean> ? ia : ib;
		System.arraycopy(<ints>, <int> & 3, <ints>, <int> & 3, <int> & 7); # java.util.Arrays.fill(ba, <int> & 3, 4 + (i2 & 3), b0); # ia = ia.clone();
		if (<boolean>) {<block>} # if (<boolean>) {<block>} else {<block>} # if (<boolean>) {<block>} else {<block>}
		if (<boolean> && <boolean>) return <long>; # if (<boolean> && <boolean>) throw new Oops(<int>); # ^if (<boolean>) break; # ^if (<boolean>) continue;
		switch (<int> & 7) { case 0: <block> break; case 1: case 5: <block> case 2: <block> break; default: <block> }
		switch (<ivar>) { case Integer.MIN_VALUE: <block> break; case 1: <block> case 255: <block> }
		try {<block>} catch (<caught> e$) { i0 += code(e$); <block>} # try {<block>} catch (RuntimeException e$) {<block>} finally {<block>}
		try {<block>} finally {<block>} # synchronized (<node>) {<block>} # synchronized (<nvar>) {<block>}
		*for (<range>) {<block>} # *for (<range>) {<trip>} # *for (<range>) {<trip>} # *for (<range>) {<trip> <trip>}
		*for (@ = i0; @ != 0; @ &= @ - 1) { i1++; } # *for (@ = <int>; @ != 0; @ >>>= 1) { i2 += @ & 1; } # *for (@ = 0; @ < (i1 & 63); @++) { l0 += @; }
		*for (@ = Integer.MAX_VALUE - (i2 & 7); @ > 0; @++) {<block>} # *{ @ = 0; do {<block>} while (++@ < (i2 & 7)); }`,
	"range": `@ = 0; @ < ia.length; @++ # @ = 0; @ < ia.length; @++ # @ = 1; @ < ba.length - 1; @++ # @ = ia.length - 1; @ >= 0; @--
		@ = i2 & 7; @ <= ib.length - 2; @ += 2 # @ = 0; @ < (i1 & 15); @++ # @ = 0; @ != 4; ++@`,
	"store": `ia[<index>] = <int>; # ib[<index>] += <int>; # ba[<index>] = (byte) <int>; # bb[<index>] ^= <int>; # ca[<index>] = (char) <int>;
		sa[<index>] = (short) <int>; # la[<index>] = <long>; # da[<index>] = <double>; # fa[<index>] *= <float>;`,
	"trip": `<cell> = (byte) <lane>; # <cell> += <lane>; # ia[@] = <lane>; # fa[@] = fa[@] * f0 + <lane>; # d0 += da[@]; # <store>
		i0 += <lane>; # i1 ^= <lane>; # l0 += <lane>; # i0 = Math.<extreme>(i0, <lane>); # i1 = 31 * i1 + <lane>;
		if (<lane> <relation> <lane>) i0++; # if (<lane> <relation> <lane>) <cell> = b0; # if (<lane> <relation> <lane>) { i0 = @; break; }
		if (<cell> != <cell>) return @; # if (ia[@] <relation> i1) { i1 = ia[@]; i0 = @; }`,
	"lane": `<cell> # <cell> # <cell> # <cell> & 255 # <lane> + <lane> # <lane> - <lane> # <lane> * <lane> # <lane> ^ <intc> # <lane> >> 3 # <lane> >>> 1
		<lane> / <divisor> # Math.<extreme>(<lane>, <lane>) # Math.abs(<lane>) # <lane> <relation> <lane> ? <lane> : <lane> # i2 # (int) b0`,
	"block": `<statement> # <statement> # <statement> <statement> # <statement> <statement> <statement>`,
}

// leaves end a phrase that has grown deep enough. The first one is the plainest.
var leaves = map[string]string{
	"int": `i0 # i1 # i2 # i0 # i1 # <intc> # (int) b0 # (int) s0 # (int) c0 # ^@`, "long": `l0 # l1 # <longc>`, "boolean": `z0 # i0 < i1 # i2 > 3`,
	"double": `d0 # d0 # 0.0 # -0.0 # 0.5 # 1e18 # Double.NaN`, "float": `f0 # f0 # 0f # -1f # 0.1f # 16777216f`,
	"node": `n0 # n1 # n2 # n2`, "twig": `n0`, "op": `(Op) n0`, "string": `t0 # "dog" # "ab"`, "index": `0 # ^@ # i2 & 7`, "count": `1 # 5 # i1`, "divisor": `3 # 16`,
	"statement": `; # i0++; # i1 += i2; # l0 ^= i1; # n2.i++;`, "block": `; # <statement>`, "store": `ia[0] = i0;`, "trip": `i0 += ia[@];`, "lane": `(int) ia[@] # (int) <cell>`,
}

// words are the kinds that are no expression or statement, or have no parts.
var words = map[string]string{
	"ivar": `i0 # i1 # i2`, "lvar": `l0 # l1`, "nvar": `n0 # n1 # n2 # n2`, "ifield": `i # i # l # b # s`, "ints": `ia # ib`, "array": `ia # ba # ca # sa`,
	"cell":     `ia[@] # ib[@] # ba[@] # bb[@] # sa[@] # ia[@ + 1] # ba[ba.length - 1 - @]`,
	"intc":     `0 # 1 # (-1) # 2 # 3 # 7 # 8 # 31 # 100 # 127 # 255 # 65535 # 0x55555555 # (-16) # Integer.MAX_VALUE # Integer.MIN_VALUE`,
	"longc":    `0L # 1L # (-1L) # 255L # 0xffffffffL # 0x100000000L # 0x9e3779b97f4a7c15L # Long.MAX_VALUE # Long.MIN_VALUE`,
	"relation": `< # <= # > # >= # == # !=`, "extreme": `min # max`, "floored": `floorDiv # floorMod`, "exact": `addExact # subtractExact # multiplyExact`,
	"bits":    `bitCount # numberOfLeadingZeros # numberOfTrailingZeros # reverse # reverseBytes # highestOneBit # lowestOneBit # signum`,
	"counted": `bitCount # numberOfLeadingZeros # numberOfTrailingZeros # signum # hashCode`, "turn": `rotateLeft # rotateRight`,
	"order": `compare # compareUnsigned`, "unsigned": `divideUnsigned # remainderUnsigned`, "rounding": `abs # sqrt # floor # ceil # rint # signum`,
	"measure": `length # hashCode`, "caught": `RuntimeException # RuntimeException # Oops # ArithmeticException # IndexOutOfBoundsException # NullPointerException`,
}

func ways(list string) (all []string) {
	for line := range strings.Lines(list) {
		all = append(all, strings.Split(strings.TrimSpace(line), " # ")...)
	}
	return all
}
