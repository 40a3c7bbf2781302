package components_test

import (
	"fmt"

	"example.com/maid/components"
)

func ExampleARGB_Unpack() {
	a, r, g, b := components.ARGB(0x80123456).Unpack()
	fmt.Printf("%#x %#x %#x %#x\n", a, r, g, b)
	// Output: 0x80 0x12 0x34 0x56
}

func ExampleColorkey_Matches() {
	black, pink := components.Colorkey(0), components.Colorkey(0xff00ff)
	fmt.Println(black.Matches(0, 0, 0), black.Matches(1, 0, 0))
	fmt.Println(pink.Matches(0xff, 0, 0xff), pink.Matches(0xfe, 0, 0xff))
	fmt.Println(components.NoColorkey.Matches(0xff, 0xff, 0xff))
	// Output:
	// true false
	// true false
	// false
}
