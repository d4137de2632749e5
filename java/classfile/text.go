package classfile

import "unicode/utf16"

// validModifiedUTF8 checks the encoding of JVMS 4.4.7.
func validModifiedUTF8(text []byte) bool {
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c-1 < 0x7F {
			continue
		}
		if c < 0xC0 || c >= 0xF0 {
			return false
		}
		for range continuationBytes(c) {
			if i++; i == len(text) || text[i]&0xC0 != 0x80 {
				return false
			}
		}
	}
	return true
}

func continuationBytes(first byte) int {
	switch {
	case first < 0x80:
		return 0
	case first < 0xE0:
		return 1
	}
	return 2
}

// UTF16 decodes modified UTF-8 into the chars of a Java string.
func UTF16(text string) []uint16 {
	chars := make([]uint16, 0, len(text))
	for i := 0; i < len(text); i++ {
		more := continuationBytes(text[i])
		c := uint16(text[i] & [...]byte{0x7F, 0x1F, 0x0F}[more])
		for ; more > 0 && i+1 < len(text); more-- {
			i++
			c = c<<6 | uint16(text[i]&0x3F)
		}
		chars = append(chars, c)
	}
	return chars
}

// GoString converts modified UTF-8 to UTF-8. A lone surrogate becomes U+FFFD.
func GoString(text string) string {
	for i := range len(text) {
		if text[i] == 0xC0 || text[i] == 0xED {
			return string(utf16.Decode(UTF16(text)))
		}
	}
	return text
}
