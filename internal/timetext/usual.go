package timetext

import "encoding/binary"

// usual is a fast path for numeric. It reads a date and a clock to the second,
// as RFC 3339 writes them, or else takes nothing.
func (c *cursor) usual(r *reading) bool {
	const length = len("2024-03-09T14:30:00")
	if len(c.text) < length || c.text[10] != 'T' {
		return false
	}
	text := []byte(c.text[:length])
	tens, units := text[0]-'0', text[1]-'0'
	date, isDate := threeNumbers(binary.LittleEndian.Uint64(text[2:]), '-')
	clock, isClock := threeNumbers(binary.LittleEndian.Uint64(text[11:]), ':')
	if tens > 9 || units > 9 || !isDate || !isClock {
		return false
	}
	r.year, r.month, r.day = 100*int(10*tens+units)+int(byte(date)), int(byte(date>>24)), int(byte(date>>48))
	r.hour, r.minute, r.second = int(byte(clock)), int(byte(clock>>24)), int(byte(clock>>48))
	c.at, r.hasClock = length, true
	return true
}

// threeNumbers reads eight bytes such as "14:30:00". Each number comes back where its first digit was.
func threeNumbers(w uint64, separator byte) (numbers uint64, ok bool) {
	const digits, separators = 0x0101_00_0101_00_0101, 0x0000_01_0000_01_0000
	w ^= digits*'0' | separators*uint64(separator)
	// Adding so much sets the high bit of a digit above 9, and of a separator above 0.
	const excess, highs = digits*(0x80-10) | separators*0x7F, (digits | separators) * 0x80
	return w*10 + w>>8, (w+excess|w)&highs == 0
}
